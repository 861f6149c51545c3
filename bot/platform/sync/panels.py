"""`Panels` keeps each player's panel and each owner's control panel up to date."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

import discord

from bot.matches.records import Match
from bot.matches.rooms import HOME, players_in
from bot.platform.client import Kwikslag
from bot.platform.errors import describe, is_gone, is_retryable
from bot.platform.kind import kind_of
from bot.platform.sync.drawing import draw, formatter_in
from bot.platform.sync.jobs import Jobs
from bot.platform.sync.open_panels import LAST_EDIT_SECONDS, Focus, OpenPanels, Panel, PanelKey
from bot.platform.sync.panel_links import replaced_panel
from bot.platform.sync.wanted import NEWS
from engine.actions import on_table
from engine.match import MatchState
from engine.table import moves
from engine.table.clocks import FINISHED_ROUND_PACES
from engine.table.state import Stage, Table

log = logging.getLogger(__name__)

T = TypeVar("T")

PANEL = "panel"
CONTROL_PANEL_PACES = 2
# With more panels than this changing, cooldowns grow so that together they get no more edits.
EDITS_A_PACE = 100
# If the next card comes within this time, nobody could have read the finished round.
FINISHED_ROUND_DELAY_PACES = 0.25
NEWS_TIMEOUT = 1.2


class Panels:
    """`on_panel_change` is called when a player in a game may have gained or lost their panel."""

    def __init__(self, bot: Kwikslag, jobs: Jobs, on_panel_change: Callable[[Match], None]) -> None:
        self._bot = bot
        self._jobs = jobs
        self._on_panel_change = on_panel_change
        self.open = OpenPanels(bot)
        self._replaced: dict[PanelKey, Panel] = {}

    @contextmanager
    def answering(self, match: Match, key: PanelKey) -> Iterator[None]:
        """Keep other edits off a panel while it answers a click, and catch it up afterwards."""
        try:
            with self.open.answering(key):
                yield
        finally:
            self._catch_up(match, key)
            playing = self._bot.manager.occupying(key.server, key.user)
            if playing and playing is not match and not key.control:
                self.refresh(playing, key, urgent=True)

    def _catch_up(self, match: Match, key: PanelKey) -> None:
        """Play may have gone on while the answer was on its way."""
        panel, progress = self.open.get(key, match.id), kind_of(self._bot, match).progress
        drawn = panel.answered_with if panel and panel.shown else None
        if panel:
            panel.answered_with = None
        if key.control or key in self._replaced or drawn is None:
            self.refresh(match, key, urgent=True)
        elif drawn is not match.state:
            table, before = match.state.table_of(key.user), drawn.table_of(key.user)
            if table is None or progress(drawn) != progress(match.state):
                self.refresh(match, key, urgent=True)
            elif table is not before:
                self._refresh_seat(match, key, table, before)

    def add(self, match: Match, key: PanelKey, panel: Panel) -> None:
        """A panel that was just sent takes over from the person's last, unless its game is past."""
        old = self.open.get(key, match.id)
        if not (old or key.control):
            playing = self._bot.manager.occupying(key.server, key.user)
            if playing and playing is not match:
                return
        self.open.add(key, panel)
        if old and old.message != panel.message:
            self._replaced[key] = old
        if key.control:
            expire = partial(self._expire, match, key, panel)
            self._jobs.later(match, ("control panel", key.user), LAST_EDIT_SECONDS, expire)
        elif old is None:
            self._on_panel_change(match)

    def refresh(self, match: Match, key: PanelKey, *, urgent: bool, paces: float = 1) -> None:
        """A panel that is answering a click is left alone, and caught up afterwards."""
        if self.open.busy(key):
            return
        cooldown = self._bot.settings.pace_seconds * (CONTROL_PANEL_PACES if key.control else paces)
        name = ("control panel" if key.control else PANEL, key.user)
        job = partial(self._update, match, key)
        self._jobs.schedule(match, name, job, cooldown=cooldown, urgent=urgent)

    def refresh_changed(self, match: Match, before: MatchState | None) -> None:
        """Redraw the panels at the tables that differ from `before`, or without it every panel."""
        old = {table.number: table for table in before.tables} if before else {}
        for table in match.state.tables:
            if table is not (was := old.get(table.number)):
                self._refresh_table(match, table, was)
        if before is None:
            self.refresh_users(match, match.state.names)

    def _refresh_table(self, match: Match, table: Table, before: Table | None) -> None:
        """Whoever must act now comes first."""
        to_play = _to_play(table)
        seats = (*table.seats, *table.waiting, *(before.seats + before.waiting if before else ()))
        for user in dict.fromkeys((to_play, *(seat.player.user for seat in seats))):
            key = PanelKey(match.server, user or 0)
            if user and (user == to_play or self.open.get(key, match.id)):
                self._refresh_seat(match, key, table, before)
        if table.public_rules and before and table.previous is not before.previous:
            delay = FINISHED_ROUND_DELAY_PACES * self._bot.settings.pace_seconds
            show = partial(self._show_finished_round, match, table.number, table.version)
            self._jobs.later(match, ("finished round", table.number), delay, show)

    def _show_finished_round(self, match: Match, number: int, version: int) -> None:
        """Everyone sees it, however busy the bot is. It stays a while, or until their turn."""
        for table in match.state.tables:
            if (table.number, table.version, table.stage) == (number, version, Stage.PLAYING):
                keys = (PanelKey(match.server, user) for user in players_in(table))
                for key in (key for key in keys if self.open.get(key, match.id)):
                    self.refresh(match, key, urgent=True, paces=FINISHED_ROUND_PACES)

    def _refresh_seat(
        self, match: Match, key: PanelKey, table: Table, before: Table | None
    ) -> None:
        """A player who only watches the others play can wait, and waits longer in a busy bot.

        In silent play they must see fingers and gestures in time, however busy the bot is.
        """
        urgent = (
            before is None
            or _buttons_version(table) != _buttons_version(before)
            or key.user in (_to_play(table), _to_play(before))
        )
        only_watches = table.stage is Stage.PLAYING and not table.silent
        paces = max(1, self._jobs.active[PANEL] / EDITS_A_PACE) if only_watches else 1
        self.refresh(match, key, urgent=urgent, paces=paces)

    def refresh_users(self, match: Match, users: Iterable[int]) -> None:
        for user in users:
            if self.open.get(key := PanelKey(match.server, user), match.id):
                self.refresh(match, key, urgent=True)

    def refresh_control_panels(self, match: Match) -> None:
        for owner in match.state.owners:
            if self.open.get(key := PanelKey(match.server, owner, True), match.id):
                self.refresh(match, key, urgent=False)

    def _expire(self, match: Match, key: PanelKey, panel: Panel) -> None:
        panel.expiring = True
        self.refresh(match, key, urgent=True)

    async def _update(self, match: Match, key: PanelKey) -> None:
        if self.open.busy(key):
            return
        if panel := self.open.get(key, match.id):
            await self._edit(match, key, panel)
        if key in self._replaced:
            await self._mark_replaced(match, key)
        latest = self.open.get(key, match.id)
        if latest and latest is not panel:
            self.refresh(match, key, urgent=True)
        elif not (latest or key.control or self.open.busy(key)):
            await self._remind_of_turn(match, key)

    async def _edit(self, match: Match, key: PanelKey, panel: Panel) -> None:
        if self._has_new_hand(match, key, panel):
            panel.focus = Focus()
        screen = draw(self._bot, match, key, panel)
        await self.open.edit(key, panel, screen)
        if not screen.rows:
            self.open.drop(key, panel.message)
        elif self._may_resend(match, key, panel):
            job = partial(self._resend, match, key)
            self._jobs.schedule(match, ("new panel", key.user), job)

    def _may_resend(self, match: Match, key: PanelKey, panel: Panel) -> bool:
        follow_ups = self._bot.rest.follow_ups
        return self._has_new_hand(match, key, panel) and follow_ups.can_send_unprompted(
            panel.channel
        )

    def _has_new_hand(self, match: Match, key: PanelKey, panel: Panel) -> bool:
        if panel.deal == kind_of(self._bot, match).deal_number(match):
            return False
        table = match.state.table_of(key.user)
        return table is not None and table.stage is Stage.PLAYING

    async def _resend(self, match: Match, key: PanelKey) -> None:
        """Talk pushes a panel up the channel, so a new hand is also sent below it.

        This is an extra: the old panel already shows the hand, and stays live until the new one
        has arrived. It is tried once, since Discord cannot tell a repeated follow-up from another.
        """
        if len(match.state.tables) == 1:
            await self._jobs.finished(match, (NEWS, HOME), NEWS_TIMEOUT)
        old = self.open.get(key, match.id)
        if not (old and old.reply and self._may_resend(match, key, old)) or self.open.busy(key):
            return
        old.deal = kind_of(self._bot, match).deal_number(match)
        screen = draw(self._bot, match, key, old)
        new = await try_private_call(match, self._bot.rest.follow_ups.send(old.reply.token, screen))
        if new is None:
            return
        latest = self.open.get(key, match.id)
        if latest is old and not self.open.busy(key):
            self.open.move(key, new, screen)
            self._replaced[key] = old
            self.refresh(match, key, urgent=True)
        elif not (latest and latest.message == new.message):
            # They pressed the old one meanwhile, and are looking at that.
            await try_private_call(match, new.delete())

    async def _mark_replaced(self, match: Match, key: PanelKey) -> None:
        """Say that the old panel has moved, or it would go on looking live."""
        old, now = self._replaced.pop(key), self.open.get(key, match.id)
        fmt = formatter_in(old.language, self._bot, match)
        if old.reply and not (now and now.message == old.message):
            await try_private_call(match, old.reply.edit(replaced_panel(fmt, control=key.control)))
            self.open.invalidate_if_pressed(key, now)

    async def _remind_of_turn(self, match: Match, key: PanelKey) -> None:
        """A player without a panel is mentioned as soon as it is their turn."""
        table = match.state.table_of(key.user)
        if table is None or _to_play(table) != key.user:
            return
        # Whoever has yet to pick up their first hand has been mentioned for that already.
        has_come = not table.gathering or table.seats[table.seat_of(key.user)].ready
        if any(table is each for each in kind_of(self._bot, match).tables_to_mention(match)):
            self._on_panel_change(match)
        elif table.visible and has_come and not (table.reminded or table.plays_itself):
            remind = on_table(
                table.number, partial(moves.remind, version=table.version), is_move=False
            )
            await self._bot.manager.act(match.server, match.id, remind)


def _buttons_version(table: Table) -> object:
    """When this changes, everyone at the table has other buttons."""
    return table.stage, table.game, table.set_number, table.pile is None


def _to_play(table: Table) -> int | None:
    seat = None if table.turn is None else table.seats[table.turn]
    return seat.player.user if seat and seat.by_person else None


async def try_private_call(match: Match, call: Awaitable[T], *, retried: bool = False) -> T | None:
    """Make a call about a private message beside the panel. Play goes on if it fails."""
    try:
        return await call
    except discord.HTTPException as error:
        if retried and is_retryable(error):
            raise
        if not is_gone(error):
            log.warning("Discord refused a private message of %s: %s", match, describe(error))
    return None
