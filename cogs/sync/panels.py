"""Draws the private panels: each player's hand, and each trainer's overview."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from bot.matches.records import Match
from bot.matches.rooms import HALL, number_in, room, room_name, threads_wanted
from bot.platform import permissions
from bot.platform.client import Kwikslag
from bot.platform.message import Screen
from bot.platform.publisher import Publisher
from bot.wording.language import Language
from cogs.screens import panel as screens
from cogs.screens.formatter import Formatter, as_labelled, paragraphs
from cogs.screens.trainer import HallStatus, trainer_panel
from cogs.sync import hall
from cogs.sync.tokens import OpenPanels, Panel, PanelKey
from engine.actions import on_table
from engine.table import moves
from engine.table.state import Stage, Table
from engine.table.views import seat_view
from engine.tournament.views import overview, progress_of

TRAINER_PACES = 2
LINK = "https://discord.com/channels"


class PanelSync:
    def __init__(self, bot: Kwikslag, publisher: Publisher) -> None:
        self._bot = bot
        self._publisher = publisher
        self.open = OpenPanels(bot)

    @contextmanager
    def answering(self, match: Match, key: PanelKey) -> Iterator[None]:
        """Keep other edits off a panel while it answers a click, and catch it up afterwards."""
        try:
            with self.open.answering(key):
                yield
        finally:
            panel = self.open.get(key, match.id)
            if key.trainer or not (panel and panel.shown and panel.first_drawn is match.state):
                self.refresh(match, key, urgent=True)

    def refresh(self, match: Match, key: PanelKey, *, urgent: bool) -> None:
        rest = self._bot.settings.pace_seconds * (TRAINER_PACES if key.trainer else 1)
        name = ("trainer" if key.trainer else "panel", key.user)
        job = partial(self._update, match, key)
        self._publisher.schedule(match, name, job, rest=rest, urgent=urgent)

    def refresh_table(self, match: Match, table: Table, before: Table | None) -> None:
        """Whoever must act now is first, and is not kept waiting by coalescing."""
        to_play = None if table.turn is None else table.seats[table.turn].player.user
        for_all = before is None or (table.pile is None) != (before.pile is None)
        seats = (*table.seats, *table.waiting, *(before.seats + before.waiting if before else ()))
        for user in dict.fromkeys((to_play, *(seat.player.user for seat in seats))):
            key = PanelKey(match.server, user or 0)
            if user and (user == to_play or self.open.get(key, match.id)):
                self.refresh(match, key, urgent=for_all or user == to_play)

    def refresh_trainers(self, match: Match) -> None:
        for trainer in match.tournament.trainers:
            if self.open.get(key := PanelKey(match.server, trainer.user, True), match.id):
                self.refresh(match, key, urgent=False)

    async def _update(self, match: Match, key: PanelKey) -> None:
        if self.open.busy(key):
            return
        if panel := self.open.get(key, match.id):
            screen = self.draw(match, key, panel)
            await self.open.edit(key, panel, screen)
            if not screen.rows:
                self.open.drop(key, panel.message)
        latest = self.open.get(key, match.id)
        if latest and latest is not panel:
            self.refresh(match, key, urgent=True)
        elif not latest and not key.trainer and not self.open.busy(key):
            await self._ping_if_to_play(match, key.user)

    async def _ping_if_to_play(self, match: Match, user: int) -> None:
        table = match.state.table_of(user)
        if table is None or table.turn is None or table.gathering or not table.visible:
            return
        seat = table.seats[table.turn]
        if seat.by_person and seat.player.user == user and not table.reminded:
            remind = partial(moves.remind, moment=table.moment)
            action = on_table(table.number, remind, in_pause=True)
            await self._bot.manager.act(match.server, match.id, action)

    def draw(self, match: Match, key: PanelKey, panel: Panel) -> Screen:
        """A screen without buttons is a panel's last."""
        _ = panel.language
        fmt = Formatter(_, match.id, self._bot.faces, self._bot.manager.clock.downtime)
        if key.trainer:
            return self._trainer_panel(fmt, match, panel)
        table = match.state.table_of(key.user)
        seat = table.find(key.user) if table else None
        if table is None or (seat is not None and table.seats[seat].gone):
            return Screen(text=_("You have left this table."))
        if room_for(match, table) != panel.room and table.stage is not Stage.OVER:
            return Screen(text=where_to(_, self._bot.language_of(match.server), match, table))
        if seat is None:
            return screens.waiting_panel(fmt)
        screen = screens.panel(fmt, seat_view(table, seat), progress_of(match.state))
        if panel.lacking.value:
            warning = "⚠️ " + permissions.ask_for(_, panel.lacking)
            return replace(screen, text=paragraphs(warning, screen.text))
        return screen

    def _trainer_panel(self, fmt: Formatter, match: Match, panel: Panel) -> Screen:
        _ = fmt._
        tournament = match.tournament
        wanted = threads_wanted(tournament)
        threads = {
            table.number: room(match, room_name(table)).channel for table in tournament.tables
        }
        lacking = permissions.missing(permissions.TOURNAMENT, hall.held_in(self._bot, match.server))
        status = HallStatus(
            links={n: f"{LINK}/{match.server}/{thread}" for n, thread in threads.items() if thread},
            made=sum(room(match, name).channel is not None for name in wanted),
            needed=len(wanted),
            remade=tuple(sorted({number_in(name) for name in wanted if room(match, name).remade})),
            on_trust=room(match, HALL).on_trust,
            advice="⚠️ " + permissions.ask_for(_, lacking) if lacking.value else "",
        )
        screen = trainer_panel(fmt, overview(tournament), status, panel.page)
        until = f"<t:{int(panel.expires)}:t>"
        live = _("Live until {time}; any button renews it.", time=until)
        return replace(screen, text=paragraphs(screen.text, f"*{live}*"))


def where_to(_: Language, shared: Language, match: Match, table: Table) -> str:
    thread = room(match, room_name(table)).channel
    place = f"<#{thread}>" if thread else _("Table {number}", number=table.number)
    sentence = _("You now play at {table}. Go there and press **Show hand**.", table=place)
    return as_labelled(sentence, _, shared)


def room_for(match: Match, table: Table | None) -> str:
    """A panel cannot follow its player to another thread. A solo match has none."""
    return room_name(table) if match.style.has_hall else ""
