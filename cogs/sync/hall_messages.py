"""What stands in the hall: everyone's mention, the board under it, and at times one summons."""

import secrets
from dataclasses import dataclass, field

import discord

from bot.matches.records import Match
from bot.matches.rooms import HALL, home_channel, players_in, room
from bot.platform.client import Kwikslag
from bot.platform.message import Screen
from cogs.exercise.screens import hall as screens
from cogs.sync.formatters import shared_formatter
from cogs.sync.summons import Summons
from engine.actions import on_tournament
from engine.exercise import bell
from engine.exercise.views import progress


@dataclass(slots=True)
class _Shown:
    channel: int
    # Nonces differ from the last run's, whose messages may have been swept away.
    run: str = field(default_factory=lambda: secrets.token_hex(6))
    swept: bool = False
    board: Screen | None = None


class HallMessages:
    def __init__(self, bot: Kwikslag, summons: Summons) -> None:
        self._bot = bot
        self._rest = bot.rest
        self._summons = summons
        self._shown: dict[int, _Shown] = {}

    def doubt(self, match: Match) -> None:
        """Assume nothing about the board."""
        if shown := self._shown.get(match.id):
            shown.board = None

    def forget(self, match: Match) -> None:
        self._shown.pop(match.id, None)

    async def update(self, match: Match) -> None:
        channel = room(match, HALL).channel
        if channel is None or match.state.over:
            return
        if (shown := self._shown.get(match.id)) is None or shown.channel != channel:
            shown = self._shown[match.id] = _Shown(channel, swept=not match.recovered)
        if not shown.swept:
            await self._sweep(match, shown)
        if not match.tournament.game:
            return
        await self._draw_board(match, shown)
        if not match.tournament.visible and room(match, HALL).channel == channel:
            await self._bot.manager.act(match.server, match.id, on_tournament(bell.show_hall))
        await self._summons.update(match, channel)

    async def _sweep(self, match: Match, shown: _Shown) -> None:
        """Whatever an earlier run left under the board, or sent after the last that was saved."""
        for message in await self._rest.own_messages(shown.channel):
            plain = message.type is discord.MessageType.default
            if plain and message.id > (room(match, HALL).board or 0):
                await self._rest.delete(shown.channel, message.id)
        shown.swept = True

    async def _draw_board(self, match: Match, shown: _Shown) -> None:
        hall = room(match, HALL)
        fmt, tournament = shared_formatter(self._bot, match), match.tournament
        screen = screens.hall_board(fmt, progress(tournament), home_channel(match))
        was, shown.board = shown.board, None
        if (
            hall.board
            and screen != was
            and not await self._rest.edit(shown.channel, hall.board, screen)
        ):
            hall.board = None
        if hall.board is None:
            if not hall.boards and tournament.in_play:
                everyone = {user for table in tournament.tables for user in players_in(table)}
                mentions = screens.mentions(everyone, everyone)
                await self._rest.send_pages(shown.channel, mentions, f"{shown.run}all")
                self._summons.note_mentioned(match, shown.channel, everyone)
            hall.board = await self._rest.send(shown.channel, screen, f"{shown.run}b{hall.boards}")
            hall.boards += 1
            await self._bot.manager.store.save_rooms(match, HALL)
        shown.board = screen
