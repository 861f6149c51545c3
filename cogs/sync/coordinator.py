"""Turns each saved change into drawing jobs."""

import logging
from contextlib import suppress
from functools import partial
from math import sqrt

import discord

from bot.matches.records import Match, Rejection, Room
from bot.matches.rooms import (
    HALL,
    HOME,
    TRAINERS,
    number_in,
    players_in,
    room,
    room_for_post,
    room_name,
    table_at,
    threads_past,
    threads_wanted,
)
from bot.platform.client import Kwikslag
from bot.platform.errors import THREAD_SHUT, describe, is_channel_lost, is_rejection
from bot.platform.publisher import Job, Name, Publisher
from cogs.card_night import lobbies
from cogs.card_night.schedule import is_waiting
from cogs.exercise.hall import HallSync
from cogs.exercise.sections import Sections
from cogs.exercise.threads import ThreadSync, next_member_change
from cogs.sync.boards import BoardSync
from cogs.sync.deletions import handle_deletion
from cogs.sync.hall_messages import HallMessages
from cogs.sync.held_jobs import WAIT_JOB, HeldJobs, awaits_trainer, show_wait
from cogs.sync.kind import Kind, kind_of
from cogs.sync.open_sheets import OpenSheets
from cogs.sync.open_tournaments import OpenTournamentSync
from cogs.sync.panels import PanelSync
from cogs.sync.posts import PostSync
from cogs.sync.reach import PUBLIC_JOBS, Reach
from cogs.sync.rejections import HALL_JOB, Rejections
from cogs.sync.summons import BATCH_PACES, SUMMONS_SECONDS, Summons
from cogs.sync.tokens import PanelKey
from engine.actions import State, as_tournament, on_tournament
from engine.events import Need, Reminded
from engine.exercise import trainer
from engine.exercise.state import Phase, Tournament
from engine.exercise.views import progress_of
from engine.refusals import Refusal
from engine.table.state import Table

log = logging.getLogger(__name__)

# A server seems to allow 6 changes of thread members in 5 seconds.
MEMBER_PACES = 1
# How long an answer waits for the board that should stand above it, or for the hall to go.
PATIENCE_SECONDS = 1.2


class Sync:
    def __init__(self, bot: Kwikslag) -> None:
        self._bot = bot
        self._manager = bot.manager
        self._publisher = Publisher(
            bot.settings.pace_seconds, self._on_idle, bot.manager.strained, self._retry_clock
        )
        self._held = HeldJobs(bot)
        self.sections = Sections(bot)
        self.panels = PanelSync(bot, self._publisher, self._update_summons)
        self.sheets = OpenSheets(self._publisher, self.panels.open, self._update_summons)
        self._reach = Reach(bot, self._publisher, self.panels.open)
        self.threads = ThreadSync(bot, self._on_room_changed)
        self._rejections = Rejections(self._publisher, self._on_rejections_changed)
        self._hall = HallSync(bot, self._on_room_changed)
        self._summons = Summons(bot, self.panels.open, self.sheets, self._on_summoned)
        self._hall_messages = HallMessages(bot, self._summons)
        self._boards = BoardSync(bot)
        self._posts = PostSync(bot, self.sections)
        self._open_tournaments = OpenTournamentSync(
            bot.manager, self._boards, self._posts, self.panels, self._summons, self._schedule
        )
        # Their panels died with the last run, and go on looking live.
        self._trainers_untold = {m.id for m in bot.manager.live() if m.style.has_trainer}
        self.kinds: list[Kind] = []
        bot.manager.listener = self

    def add_kind(self, kind: Kind, *names: str) -> None:
        self.kinds.append(kind)
        self._manager.policies |= dict.fromkeys(names, kind)

    def kind_of(self, match: Match) -> Kind:
        return kind_of(self._bot, match)

    async def close(self) -> None:
        await self._publisher.close()
        await self.sheets.close()

    def publish(self, match: Match, before: State | None) -> None:
        state = match.state
        if awaits_trainer(match):
            self._trainers_untold.discard(match.id)
            self._schedule(match, WAIT_JOB, partial(show_wait, self._bot, match))
        elif isinstance(before, Tournament) and before.awaits_trainer:
            self._held.release(match)
            self.redraw(match)
            return
        if before and progress_of(before) != progress_of(state):
            before = None
        if state.style.runs_itself:
            self._open_tournaments.publish(match, as_tournament(before) if before else None)
        else:
            self._publish_rooms(match, before)
        if not state.style.secret and (before is None or state.over):
            self._tell_trainers_of_other_play(match.server)
        if state.over and not self._publisher.busy(match):
            self._on_idle(match)

    def _tell_trainers_of_other_play(self, server: int) -> None:
        for match in self._manager.in_progress(server):
            if match.style.has_trainer:
                self.panels.refresh_trainers(match)

    def _publish_rooms(self, match: Match, before: State | None) -> None:
        state = match.state
        if state.style.has_hall:
            self._publish_tournament(match, as_tournament(before) if before else None)
        elif state.style.self_guided and match.tournament.phase is not Phase.LEARNING:
            self.sheets.end_all(match)
        old = {table.number: table for table in before.tables} if before else {}
        for table in state.tables:
            if table is not (was := old.get(table.number)):
                self.panels.refresh_table(match, table, was)
                if (name := room_name(table)) != HALL:
                    self._update_room(match, name, urgent=not was or _changed_seating(was, table))
        for name in {room_for_post(match, post.news) for post in match.posts}:
            self._update_room(match, name, urgent=name != TRAINERS)

    def abandon(self, match: Match) -> None:
        self._publisher.cancel(match)
        self._forget(match)

    def reaches(self, match: Match) -> bool:
        return self._reach.reaches(match)

    def resume(self, match: Match) -> None:
        self._held.release(match)
        self.publish(match, None)
        if is_waiting(match.state):
            self._schedule(match, ("check", HOME), partial(self._look_at_lobby, match))

    async def drop_departed(self, match: Match) -> None:
        await lobbies.drop_departed(self._bot, match)

    async def check_lobby(self, match: Match) -> None:
        await self._look_at_lobby(match)
        self.redraw(match)
        self._manager.timers.review([match])

    async def _look_at_lobby(self, match: Match) -> None:
        self._reach.note_lock(match, locked=not await lobbies.reopen_thread(self._bot, match))
        self._retry_clock(match)
        await self.drop_departed(match)

    def excuses(self, server: int, user: int) -> bool:
        if self.panels.open.excused(PanelKey(server, user)):
            return True
        match = self._manager.occupying(server, user)
        # A turn does not wait for a mention that Discord is refusing.
        if match is None or any(name[0] in PUBLIC_JOBS for name in match.rejections):
            return False
        if match.style.summons and self._summons.owes_mention(match, user):
            return True
        unpinged = {post.news.player for post in match.posts if isinstance(post.news, Reminded)}
        return any(p.user == user and p.number in unpinged for p in match.state.players)

    def redraw(self, match: Match) -> None:
        """Draw everything again, trusting nothing that was on show."""
        self._boards.forget(match)
        self._hall_messages.doubt(match)
        self.publish(match, None)

    def redraw_server(self, server: int) -> None:
        for match in self._manager.in_progress(server):
            self.redraw(match)

    def catch_up(self, match: Match) -> None:
        """After a start or an absence, draw whatever was left undrawn."""
        self.redraw(match)
        if match.style.has_hall and match.recovered:
            self._schedule(match, ("sweep", HALL), partial(self.threads.delete_unrecorded, match))
        if match.id in self._trainers_untold:
            self._schedule(match, ("restart", HOME), partial(self._tell_of_restart, match))

    def update_hall(self, match: Match) -> None:
        """Make or remove the hall, and keep it as private as the lobby."""
        self._schedule(match, HALL_JOB, partial(self._hall.update, match))

    def lost(self, match: Match, name: str, channel: int) -> None:
        job = partial(self._handle_deletion, match, name, channel)
        self._publisher.schedule(match, ("lost", channel), job)

    def reopen(self, match: Match, thread: int) -> None:
        self._publisher.schedule(match, ("reopen", thread), partial(self._bot.rest.reopen, thread))

    def readmit(self, match: Match, table: Table, user: int) -> None:
        """Add a player again: without the members intent, leaving a thread goes unseen."""
        if (name := room_name(table)) != HALL:
            room(match, name).members.discard(user)
            self._update_members(match)

    async def move_home(self, match: Match, channel: int) -> None:
        """If a tournament's first channel is gone, its news goes to where the trainer is."""
        others = {here.channel for name, here in match.rooms.items() if name != HOME}
        if room(match, HOME).cleared and channel not in others:
            match.rooms[HOME] = Room(channel=channel)
            await self._manager.store.save_rooms(match, HOME)
            self.redraw(match)

    async def board_posted(self, match: Match) -> None:
        await self._publisher.finished(match, ("board", HOME), PATIENCE_SECONDS)

    async def hall_cleared(self, match: Match) -> None:
        await self._publisher.finished(match, HALL_JOB, PATIENCE_SECONDS)

    async def _tell_of_restart(self, match: Match) -> None:
        summon = on_tournament(partial(trainer.summon, need=Need.RESTARTED))
        under_way = match.tournament.in_play or match.tournament.phase is Phase.SURVEY
        if under_way and match.id in self._trainers_untold:
            await self._manager.act(match.server, match.id, summon)
        self._trainers_untold.discard(match.id)

    def _publish_tournament(self, match: Match, before: Tournament | None) -> None:
        if before is None:
            going = [*threads_past(match), *[HALL] * match.state.over]
            if channels := {room(match, name).channel for name in going}:
                self.panels.open.drop_in(channels)
        self._update_hall_messages(match, urgent=before is None)
        self.panels.refresh_trainers(match)
        if before is None or _changed_people(before, match.tournament):
            self._update_room(match, HOME, urgent=before is None)
            self._update_channels(match)

    def _update_room(self, match: Match, name: str, *, urgent: bool) -> None:
        """Its board, and then its news."""

        async def update() -> None:
            here = room(match, name)
            if name != HOME and not (here.channel and name in threads_wanted(match)):
                return
            try:
                if name != TRAINERS and not here.cleared:
                    await self._boards.update(match, name)
            except discord.HTTPException as error:
                if not is_rejection(error):
                    raise
                if match.style.one_a_channel and not (here.board or here.boards):
                    # Nobody could join a table that nobody sees.
                    log.warning("Closed %s, which got no board: %s", match, describe(error))
                    match.closed_by = Rejection(error.code, error.text)
                    await self._handle_deletion(match, HOME, here.channel)
                    return
                # News must not pile up behind a board that the bot may not touch.
                await self._posts.send(match, name)
                raise
            await self._posts.send(match, name)
            if name != HOME:
                self._update_members(match)

        if not match.style.public:
            return
        if name == TRAINERS and room(match, name).channel is None:
            self._update_channels(match)
            return
        # A lobby waits for people, who are watching for their own name.
        in_lobby = (table := table_at(match.state, number_in(name))) is None or not table.set_number
        crowd = 1 if in_lobby else sqrt(max(1, self._publisher.active["board"]))
        paces = BATCH_PACES if name == TRAINERS else self._boards.paces(match, name) * crowd
        self._schedule(match, ("board", name), update, paces=paces, urgent=urgent)

    def _update_channels(self, match: Match) -> None:
        # Jobs of their own, since Discord can keep a new thread waiting for minutes.
        self.update_hall(match)
        self._schedule(match, ("threads", HALL), partial(self.threads.make, match))
        self._schedule(match, ("past threads", HALL), partial(self.threads.delete_past, match))
        self._update_members(match)

    def _update_members(self, match: Match) -> None:
        async def change_one() -> None:
            if change := next_member_change(match):
                job = partial(self.threads.change_member, match, change)
                await self._run_in_room(match, change.thread, job)
                self.panels.refresh_trainers(match)
                self._update_members(match)

        self._schedule(match, ("members", HALL), change_one, paces=MEMBER_PACES)

    def _update_hall_messages(self, match: Match, *, urgent: bool = False) -> None:
        if (match.tournament.game or match.recovered) and not match.state.over:
            job = partial(self._hall_messages.update, match)
            urgent = urgent or self._summons.is_due(match)
            self._schedule(match, ("messages", HALL), job, paces=BATCH_PACES, urgent=urgent)

    def _update_summons(self, match: Match) -> None:
        if match.style.has_hall:
            self._update_hall_messages(match)
        elif match.style.runs_itself:
            self._open_tournaments.summon(match)

    def _on_summoned(self, match: Match) -> None:
        def expire() -> None:
            self._summons.expire(match)
            self._update_summons(match)

        self._publisher.later(match, ("summons", HALL), SUMMONS_SECONDS, expire)

    def _on_room_changed(self, match: Match, name: str) -> None:
        self._update_channels(match)
        self.panels.refresh_trainers(match)
        if name == HALL:
            self._update_hall_messages(match, urgent=True)
        else:
            self._update_room(match, HOME if room(match, name).cleared else name, urgent=True)

    def _retry_clock(self, match: Match) -> None:
        self._manager.timers.retry_out_of_reach(match.server)

    def _on_rejections_changed(self, match: Match) -> None:
        self._retry_clock(match)
        if match.style.has_trainer:
            self.panels.refresh_trainers(match)
        else:
            self.panels.refresh_users(match, match.state.names)

    def _on_idle(self, match: Match) -> None:
        async def retire() -> None:
            unfinished = self._publisher.busy(match) or match.rejections or self._held.holds(match)
            if not unfinished and self._manager.timers.may_draw(match):
                self._forget(match)
                # If this cannot be saved, the next start finds nothing left to do and tries again.
                with suppress(Refusal):
                    await self._manager.retire(match)

        if match.state.over:
            self._bot.tasks.spawn(retire())

    def _forget(self, match: Match) -> None:
        self._boards.forget(match)
        self._hall_messages.forget(match)
        self._summons.forget(match)
        self._held.forget(match)
        self._reach.forget(match)

    def _schedule(
        self, match: Match, name: Name, job: Job, *, paces: float = 0, urgent: bool = False
    ) -> None:
        """For a job in the room that `name` ends with."""
        again = partial(self._schedule, match, name, job, paces=paces)
        in_room = partial(self._run_in_room, match, str(name[1]), job)
        checked = partial(self._rejections.run, match, name, in_room, again)
        run = partial(self._held.run, match, name, checked, again)
        rest = paces * self._bot.settings.pace_seconds
        self._publisher.schedule(match, name, run, rest=rest, urgent=urgent)

    async def _run_in_room(self, match: Match, name: str, job: Job) -> None:
        """Run a job that may find its channel deleted or locked."""
        channel = room(match, name).channel
        try:
            await job()
        except discord.HTTPException as error:
            # A lobby outlasts a lock on its thread, since that may be lifted before its time.
            locked = error.code in THREAD_SHUT and is_waiting(match.state)
            if locked or not is_channel_lost(error):
                raise
            await self._handle_deletion(match, name, channel)

    async def _handle_deletion(self, match: Match, name: str, channel: int | None) -> None:
        # To a bot that has been removed from a server, all of its channels may seem deleted.
        if room(match, name).channel != channel or not self._bot.connection.serves(match.server):
            return
        if await handle_deletion(self._manager, self.panels.open, match, name):
            self.publish(match, None)


def _changed_seating(was: Table, table: Table) -> bool:
    """Changes that a board shows without waiting its turn."""
    return (was.stage, players_in(was)) != (table.stage, players_in(table)) and table.set_number > 0


def _changed_people(was: Tournament, now: Tournament) -> bool:
    """What the lobby, the hall and its threads depend on, apart from the phase."""

    def people(tournament: Tournament) -> object:
        return [(e.player, e.presence) for e in tournament.entrants], tournament.trainers

    return was.roster != now.roster and people(was) != people(now)
