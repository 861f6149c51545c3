"""`Sync` makes Discord match what each kind of play wants for its matches."""

import logging
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

import discord

from bot.matches.records import DiscordError, Match
from bot.matches.rooms import HOME, home_channel, room
from bot.platform.client import Kwikslag
from bot.platform.errors import THREAD_CLOSED, describe, is_channel_lost, is_refused
from bot.platform.kind import Kind, all_kinds, kind_of
from bot.platform.sync.boards import Boards
from bot.platform.sync.jobs import Job, JobName, Jobs
from bot.platform.sync.mentions import MENTION_LIFE_SECONDS, Mentions
from bot.platform.sync.open_panels import PanelKey
from bot.platform.sync.open_sheets import OpenSheets
from bot.platform.sync.outbox import Outbox
from bot.platform.sync.panels import Panels
from bot.platform.sync.reachability import Reachability, cached_channel
from bot.platform.sync.wanted import BOARD, MENTIONS, PUBLIC_JOBS, Board, Wanted
from engine.errors import UserError
from engine.events import Reminded
from engine.match import MatchState

log = logging.getLogger(__name__)

K = TypeVar("K", bound=Kind[Any])

# How long an answer waits for a job whose result should be on screen before it.
JOB_TIMEOUT = 1.2


class Sync:
    def __init__(self, bot: Kwikslag) -> None:
        self._bot = bot
        self._manager = bot.manager
        self._jobs = Jobs(
            bot.settings.pace_seconds,
            self._on_idle,
            bot.manager.is_overloaded,
            self._on_errors_changed,
            self._retry_clocks,
        )
        self.panels = Panels(bot, self._jobs, self.refresh)
        self.sheets = OpenSheets(self._jobs, self.panels.open, self.refresh)
        self.reachability = Reachability(bot, self._jobs, self.panels.open)
        self.mentions = Mentions(bot, self.panels.open, self.sheets, self._on_mentioned)
        self._boards = Boards(bot, self.save_rooms)
        self._outbox = Outbox(bot, self.refresh)
        # What each match last wanted, by the name of the job.
        self._wanted: dict[int, dict[JobName, Wanted]] = {}
        # The matches that skipped a job while their state could not be trusted.
        self._skipped: set[int] = set()
        bot.manager.listener = self

    def add_kind(self, kind: Kind[Any]) -> None:
        self._manager.policies[kind.state] = kind

    def kind_of(self, match: Match) -> Kind[Any]:
        return kind_of(self._bot, match)

    def kind(self, wanted: type[K]) -> K:
        return next(kind for kind in all_kinds(self._bot) if isinstance(kind, wanted))

    async def close(self) -> None:
        await self._jobs.close()
        await self.sheets.close()

    def publish(self, match: Match, before: MatchState | None) -> None:
        """Without `before`, every job and panel is brought up to date at once."""
        kind = self.kind_of(match)
        if before and kind.progress(before) != kind.progress(match.state):
            before = None
        kind.note_change(match, before)
        if kind.live_panels:
            self.panels.refresh_changed(match, before)
        self.refresh(match, everything=before is None)
        if before is None or match.state.over:
            # A control panel may name the other play in its server.
            for other in self._manager.in_progress(match.server):
                self.panels.refresh_control_panels(other)
        if match.state.over and not self._jobs.busy(match):
            self._on_idle(match)

    def refresh(self, match: Match, *, everything: bool = False) -> None:
        """Ask the match's kind what it wants, and schedule the jobs that have changed."""
        self.panels.refresh_control_panels(match)
        if not self._manager.is_live(match):
            return
        kind = self.kind_of(match)
        old = {} if everything else self._wanted.get(match.id, {})
        new = self._wanted[match.id] = {(each.name, each.room): each for each in kind.wanted(match)}
        rooms_with_news = {kind.room_for(match, post.news) for post in match.posts}
        for name, wanted in new.items():
            was = old.get(name)
            urgent = (
                was is None
                or was.urgent_version != wanted.urgent_version
                or (wanted.news and wanted.room in rooms_with_news)
                or (wanted.mentions and self.mentions.is_due(match))
            )
            if urgent or wanted.mentions or (was and was.version != wanted.version):
                self._schedule(match, wanted, urgent=urgent and not wanted.batched)

    def rerun(self, match: Match, name: JobName) -> None:
        """Run a job again, since something has changed on Discord."""
        self._wanted.get(match.id, {}).pop(name, None)
        self.refresh(match)

    def redraw(self, match: Match) -> None:
        """Draw everything again, trusting nothing that was on show."""
        self._boards.forget(match)
        self.publish(match, None)

    def resume(self, match: Match) -> None:
        self._skipped.discard(match.id)
        self.publish(match, None)
        self.kind_of(match).note_resumed(match)
        home = cached_channel(self._bot, match.server, home_channel(match))
        if isinstance(home, discord.Thread) and home.locked:
            self.note_locked(match, home.id)

    def abandon(self, match: Match) -> None:
        self._jobs.cancel(match)
        self._forget(match)

    def should_extend_turn(self, server: int, user: int) -> bool:
        if self.panels.open.should_extend_turn(PanelKey(server, user)):
            return True
        match = self._manager.occupying(server, user)
        # A turn does not wait for a mention that Discord is refusing.
        if match is None or any(name[0] in PUBLIC_JOBS for name in match.discord_errors):
            return False
        if self.mentions.owes_mention(match, user):
            return True
        unpinged = {post.news.player for post in match.posts if isinstance(post.news, Reminded)}
        return any(p.user == user and p.number in unpinged for p in match.state.players)

    async def save_rooms(self, match: Match, *names: str) -> None:
        """Call this after changing a room, as that may change what is wanted."""
        self.refresh(match)
        await self._manager.store.save_rooms(match, *names)

    async def wait_for(self, match: Match, name: JobName = (BOARD, HOME)) -> None:
        await self._jobs.finished(match, name, JOB_TIMEOUT)

    def run_once(self, match: Match, name: JobName, job: Job) -> None:
        """Answer something that Discord has reported, with the same retries as any other job."""
        self._jobs.schedule(match, name, job)

    async def run_in_room(self, match: Match, name: str, job: Job) -> None:
        """Run a job that may find its channel deleted or locked."""
        channel = room(match, name).channel
        try:
            await job()
        except discord.HTTPException as error:
            locked = error.code in THREAD_CLOSED
            if not is_channel_lost(error) or (locked and self._survives_lock(match)):
                raise
            await self._lose_room(match, name, channel)

    def note_locked(self, match: Match, thread: int) -> None:
        if not self._survives_lock(match):
            self.note_lost(match, HOME, thread)

    def note_lost(self, match: Match, name: str, channel: int) -> None:
        self.run_once(match, ("lost", channel), partial(self._lose_room, match, name, channel))

    def _survives_lock(self, match: Match) -> bool:
        """A lock on the thread of a match that waits for its time may be lifted before then."""
        return self.kind_of(match).appointment(match) is not None

    async def _lose_room(self, match: Match, name: str, channel: int | None) -> None:
        # To a bot that has been removed from a server, all of its channels may seem deleted.
        if room(match, name).channel != channel or not self._bot.connection.is_connected(
            match.server
        ):
            return
        await self.kind_of(match).lose_room(match, name)
        if name == HOME:
            room(match, HOME).cleared = True
            await self._manager.store.save_rooms(match, HOME)
        # A finished match keeps a lost room on record, so its job would fail the same way again.
        if name == HOME or not match.state.over:
            self.publish(match, None)

    def _schedule(self, match: Match, wanted: Wanted, *, urgent: bool) -> None:
        name, paces = (wanted.name, wanted.room), wanted.cooldown or 0
        if wanted.board and wanted.cooldown is None:
            busy = self._jobs.active[BOARD]
            paces = self._boards.cooldown(match, wanted.room, wanted.board, busy)
        job = partial(self._run, match, name)
        cooldown = paces * self._bot.settings.pace_seconds
        self._jobs.schedule(match, name, job, cooldown=cooldown, urgent=urgent)

    async def _run(self, match: Match, name: JobName) -> None:
        """Do what is wanted by now, which may be nothing."""
        if not self._manager.timers.may_draw(match):
            self._skipped.add(match.id)
        elif wanted := self._wanted.get(match.id, {}).get(name):
            await self.run_in_room(match, wanted.room, partial(self._carry_out, match, wanted))

    async def _carry_out(self, match: Match, wanted: Wanted) -> None:
        here = room(match, wanted.room)
        if wanted.task:
            await wanted.task()
        if wanted.board and not here.cleared:
            await self._update_board(match, wanted, wanted.board)
        if wanted.news:
            await self._outbox.send(match, wanted.room)
        if (
            wanted.once_shown
            and here is room(match, wanted.room)
            and (shown := wanted.once_shown())
        ):
            await self._manager.act(match.server, match.id, shown)
        if wanted.mentions and here.channel and not here.cleared:
            await self.mentions.update(match, here.channel)

    async def _update_board(self, match: Match, wanted: Wanted, board: Board) -> None:
        here = room(match, wanted.room)
        try:
            await self._boards.update(match, wanted.room, board)
        except discord.HTTPException as error:
            if not is_refused(error):
                raise
            if board.essential and not (here.board or here.boards):
                log.warning("Closed %s, which got no board: %s", match, describe(error))
                match.closed_by = DiscordError(error.code, error.text)
                await self._lose_room(match, wanted.room, here.channel)
                return
            if wanted.news:
                # News must not pile up behind a board that the bot may not touch.
                await self._outbox.send(match, wanted.room)
            raise

    def _on_mentioned(self, match: Match) -> None:
        def expire() -> None:
            self.mentions.expire(match)
            self.refresh(match)

        self._jobs.later(match, (MENTIONS, "expiry"), MENTION_LIFE_SECONDS, expire)

    def _retry_clocks(self, match: Match) -> None:
        self._manager.timers.retry_unreachable(match.server)

    def _on_errors_changed(self, match: Match) -> None:
        self._retry_clocks(match)
        self.panels.refresh_control_panels(match)
        self.panels.refresh_users(match, match.state.names)

    def _on_idle(self, match: Match) -> None:
        async def unload() -> None:
            unfinished = self._jobs.busy(match) or match.id in self._skipped
            if not unfinished and self._manager.timers.may_draw(match):
                # If this cannot be saved, the next start finds nothing left to do and tries again.
                with suppress(UserError):
                    await self._manager.unload(match)
            if not self._manager.is_live(match):
                self._forget(match)

        if match.state.over:
            self._bot.tasks.spawn(unload())

    def _forget(self, match: Match) -> None:
        self._wanted.pop(match.id, None)
        self._skipped.discard(match.id)
        self._boards.forget(match)
        self.mentions.forget(match)
        self.reachability.forget(match)
