"""The board of a casual table or of a practice thread, and a tournament's lobby."""

from dataclasses import replace
from functools import partial
from hashlib import sha256

import discord

from bot.matches.records import Match
from bot.matches.rooms import ONLY_TABLE, number_in, players_in, room, table_at
from bot.platform.client import Kwikslag
from bot.platform.message import Screen
from cogs.card_night.screens import lobby as open_lobby
from cogs.card_night.screens.board import only_table
from cogs.casual.board import board as casual_board
from cogs.exercise.screens import lobby
from cogs.exercise.screens.table import practice_board
from cogs.sync.formatters import shared_formatter
from cogs.table import board, news
from engine.actions import on_table
from engine.card_night.views import open_view
from engine.exercise.views import overview, progress
from engine.table import moves
from engine.table.state import Stage, Table
from engine.table.views import table_view

# A lone board rests this many paces between edits. With n boards busy each rests √n times as long,
# so that their share of the global rate limit grows only as √n.
BOARD_PACES = 1.5
# Discord allows three edits in six seconds of messages over an hour old. So a board in play is
# replaced before then, and an old lobby rests longer.
BOARD_LIFE_SECONDS = 55 * 60
OLD_BOARD_PACES = 2.5


class BoardSync:
    def __init__(self, bot: Kwikslag) -> None:
        self._bot = bot
        self._rest = bot.rest
        self._store = bot.manager.store
        self._shown: dict[int, dict[str, Screen]] = {}

    def forget(self, match: Match) -> None:
        """Assume nothing about what is on show."""
        self._shown.pop(match.id, None)

    def paces(self, match: Match, name: str) -> float:
        """How long this room's board rests between edits."""
        message = room(match, name).board
        return OLD_BOARD_PACES if message and self._is_old(message) else BOARD_PACES

    async def update(self, match: Match, name: str) -> None:
        table = table_at(match.state, number_in(name))
        await self._draw(match, name, room(match, name).channel or 0, table)
        if table and not table.visible:
            show = on_table(table.number, partial(moves.show, game=table.game), in_pause=True)
            await self._bot.manager.act(match.server, match.id, show)

    async def update_only_table(self, match: Match, channel: int) -> None:
        """An open tournament of one table gets a new board for each game."""
        if len(tables := match.state.tables) == 1:
            here = room(match, ONLY_TABLE)
            if here.game != tables[0].game:
                here.game, here.board = tables[0].game, None
            await self._draw(match, ONLY_TABLE, channel, tables[0])

    async def _draw(self, match: Match, name: str, channel: int, table: Table | None) -> None:
        here = room(match, name)
        screen = self._board(match, table)
        here.guests.update(screen.pings)
        shown = self._shown.setdefault(match.id, {})
        if here.board and table and table.stage is Stage.PLAYING and self._is_old(here.board):
            # Panels are shown as replies to it, so it is shrunk and not deleted.
            moved = board.replaced(shared_formatter(self._bot, match))
            await self._rest.edit(channel, here.board, moved)
            here.board = None
        if here.board is None and match.recovered:
            view = table_view(table) if table else None
            marks = board.marks(shared_formatter(self._bot, match), view)
            found = (m for m in await self._rest.own_messages(channel) if marks & button_ids(m))
            here.board = next((message.id for message in found), None)
            shown.pop(name, None)
            await self._store.save_rooms(match, name)
        if here.board and shown.pop(name, None) != screen:
            kept = await self._rest.edit(channel, here.board, replace(screen, pings=()))
            here.board = here.board if kept else None
        if here.board is None and not match.state.over:
            nonce = sha256(f"{match.id} {channel} {here.game} {here.boards}".encode()).hexdigest()[
                :20
            ]
            here.board = await self._rest.send(channel, screen, nonce)
            here.boards += 1
            await self._store.save_rooms(match, name)
        shown[name] = screen

    def _is_old(self, message: int) -> bool:
        sent = discord.utils.snowflake_time(message).timestamp()
        return self._bot.connection.time() > sent + BOARD_LIFE_SECONDS

    def _board(self, match: Match, table: Table | None) -> Screen:
        fmt = shared_formatter(self._bot, match)
        if table is None and match.style.runs_itself:
            return open_lobby.lobby(fmt, open_view(match.tournament))
        if table is None:
            return lobby.lobby(fmt, overview(match.tournament))
        if match.style.runs_itself:
            return only_table(fmt, table_view(table), match.tournament.options.games)
        if not match.style.has_hall:
            return casual_board(fmt, table_view(table))
        screen = practice_board(fmt, table_view(table), progress(match.tournament))
        # This one mention brings the whole table into its private thread.
        players = tuple(sorted(players_in(table))) if match.style.has_hall else ()
        if not players:
            return screen
        return replace(screen, content=news.welcome(fmt, players), pings=players)


def button_ids(message: discord.Message) -> set[str | None]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return {item.custom_id for row in rows for item in row.children}
