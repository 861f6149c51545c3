"""The shared code reaches a casual game through this class."""

from collections.abc import Iterable
from functools import partial

import discord

from bot.matches.records import Asker, Match
from bot.matches.rooms import HOME, players_in
from bot.platform import permissions
from bot.platform.fix_hints import with_advice
from bot.platform.formatter import Formatter
from bot.platform.kind import Kind
from bot.platform.message import Screen
from bot.platform.sync.open_panels import Panel, PanelKey
from bot.platform.sync.wanted import BOARD, Board, Wanted
from bot.wording.language import Language
from cogs.casual import lookup
from cogs.casual.board import draw_board
from cogs.casual.news import draw_news, standings_at
from cogs.casual.panel import draw
from cogs.table.results import place_among
from engine.casual import ending
from engine.casual.state import CasualGame
from engine.casual.views import casual_view
from engine.errors import Reason, require
from engine.events import Ending, News
from engine.table.state import Stage
from engine.table.views import table_view


class CasualKind(Kind[CasualGame]):
    state = CasualGame

    def require_capacity(self, match: Match[CasualGame]) -> None:
        require(not lookup.game_in(self.manager, match.server, match.channel), Reason.CHANNEL_TAKEN)

    def match_in_channel(self, asker: Asker) -> Match[CasualGame] | None:
        return lookup.game_in(self.manager, asker.server, asker.channel)

    def draw_panel(
        self, fmt: Formatter, match: Match[CasualGame], key: PanelKey, panel: Panel
    ) -> Screen:
        return with_advice(fmt._, match, draw(fmt, match.state, key.user, panel.focus.rules))

    def result_of(self, fmt: Formatter, match: Match[CasualGame], user: int) -> str:
        _, table = fmt._, match.state.only_table
        standings = standings_at(table_view(table)) if table.over and table.previous else []
        for own in (each for each in standings if each.player.user == user):
            return _("Casual game") + " · " + place_among(fmt, own.rank, len(standings))
        return ""

    def warning(self, _: Language, match: Match[CasualGame], click: discord.Interaction) -> str:
        missing = permissions.missing_to_post(click)
        at_table = click.channel_id == match.channel
        return "⚠️ " + permissions.ask_for(_, missing) if at_table and missing.value else ""

    def wanted(self, match: Match[CasualGame]) -> Iterable[Wanted]:
        game, table = match.state, match.state.only_table
        yield Wanted(
            BOARD,
            HOME,
            version=(table, game.host),
            urgent_version=(table.stage, players_in(table)) if table.set_number else None,
            board=Board(
                lambda fmt: draw_board(fmt, casual_view(game)),
                unique_buttons=(("join",), ("hand", 0)),
                in_play=table.stage is Stage.PLAYING,
                essential=True,
            ),
            news=True,
        )

    async def draw_news(self, fmt: Formatter, match: Match[CasualGame], news: News) -> list[Screen]:
        screen = draw_news(fmt, news, table_view(match.state.only_table))
        return [screen] if screen else []

    async def lose_room(self, match: Match[CasualGame], name: str) -> None:
        close = partial(ending.close, ending=Ending.NO_CHANNEL)
        await self.manager.act(match.server, match.id, close)
