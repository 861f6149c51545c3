"""What stands in the hall: everyone's mention, the board under it, and at times one summons."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

import discord

from bot.matches.records import Match
from bot.matches.rooms import HALL, home_channel, players_in, room
from bot.platform.client import Kwikslag
from bot.platform.errors import is_rejection
from bot.platform.message import Screen
from cogs.screens import hall as screens
from cogs.sync.formatters import shared_formatter
from cogs.sync.tokens import OpenPanels, PanelKey
from engine.actions import on_tournament
from engine.table.state import Presence
from engine.tournament import bell
from engine.tournament.state import Phase
from engine.tournament.views import progress

# Whoever comes later than this finds `Show hand` on the board.
SUMMONS_SECONDS = 120


@dataclass(slots=True)
class _Shown:
    """`mentioned` holds, for each absent player, how many turns they had missed when last pinged.

    `listed` are those whom the messages of the `summons` name, and `outdated` is to be deleted.
    """

    channel: int
    # Nonces differ from the last run's, whose messages may have been swept away.
    run: str = field(default_factory=lambda: secrets.token_hex(6))
    swept: bool = False
    board: Screen | None = None
    mentioned: dict[int, int] = field(default_factory=dict)
    batches: int = 0
    summons: list[int] = field(default_factory=list)
    listed: set[int] = field(default_factory=set)
    outdated: list[int] = field(default_factory=list)


class HallMessages:
    def __init__(
        self, bot: Kwikslag, panels: OpenPanels, summoned: Callable[[Match], None]
    ) -> None:
        self._bot = bot
        self._rest = bot.rest
        self._panels = panels
        self._summoned = summoned
        self._shown: dict[int, _Shown] = {}

    def doubt(self, match: Match) -> None:
        """Assume nothing about the board."""
        if shown := self._shown.get(match.id):
            shown.board = None

    def forget(self, match: Match) -> None:
        self._shown.pop(match.id, None)

    def expire_summons(self, match: Match) -> None:
        if shown := self._shown.get(match.id):
            shown.listed.clear()

    def owes_mention(self, match: Match, user: int) -> bool:
        """Whether a player without a panel has yet to be told."""
        shown = self._shown.get(match.id)
        return user in self._unreached(match) and not (shown and user in shown.mentioned)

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
        await self._summon(match, shown)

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
                await self._send(shown, "all", screens.mentions(everyone, everyone))
                shown.mentioned = dict.fromkeys(everyone, 0)
            (hall.board,) = await self._send(shown, f"b{hall.boards}", [screen])
            hall.boards += 1
            await self._bot.manager.store.save_rooms(match, HALL)
        shown.board = screen

    async def _summon(self, match: Match, shown: _Shown) -> None:
        """A new summons replaces the last, and goes itself once all whom it names are back."""
        absent = self._absent(match)
        shown.mentioned = {user: n for user, n in shown.mentioned.items() if user in absent}
        shown.listed &= absent.keys()
        new = {user: n for user, n in absent.items() if n > shown.mentioned.get(user, -1)}
        if new and not match.state.paused:
            listed = shown.listed | new.keys()
            pages = screens.summons(shared_formatter(self._bot, match), listed, new)
            try:
                sent = await self._send(shown, f"s{shown.batches}", pages)
            except discord.HTTPException as error:
                if is_rejection(error):
                    # Or their turns would wait for a mention that cannot come.
                    shown.mentioned |= new
                raise
            shown.outdated += shown.summons
            shown.summons, shown.listed, shown.batches = sent, listed, shown.batches + 1
            shown.mentioned |= new
            self._summoned(match)
        elif not shown.listed:
            shown.outdated += shown.summons
            shown.summons = []
        while shown.outdated:
            await self._rest.delete(shown.channel, shown.outdated[-1])
            shown.outdated.pop()

    async def _send(self, shown: _Shown, what: str, pages: list[Screen]) -> list[int]:
        return [
            await self._rest.send(shown.channel, screen, f"{shown.run}{what}-{number}")
            for number, screen in enumerate(pages)
        ]

    def _absent(self, match: Match) -> dict[int, int]:
        """The turns missed by each player who has missed any, or whom no panel reaches."""
        if match.tournament.phase is not Phase.SILENCE:
            return {}
        seats = (seat for table in match.state.tables for seat in table.seats if not seat.gone)
        idle = {
            seat.player.user: seat.missed
            for seat in seats
            if seat.player.user and (seat.missed or seat.presence is Presence.IDLE)
        }
        return dict.fromkeys(self._unreached(match), 0) | idle

    def _unreached(self, match: Match) -> set[int]:
        """A latecomer who has their sheet and is not yet ready is left to read it."""
        tournament = match.tournament
        if tournament.phase is not Phase.SILENCE:
            return set()
        unready = {s.player.user for t in tournament.tables for s in t.waiting if not s.ready}
        people = ((e.player.user, e.briefed) for e in tournament.entrants if e.playing)
        return {
            user
            for user, briefed in people
            if user
            and not (briefed and user in unready)
            and not self._panels.reaches(PanelKey(match.server, user), match.id)
        }
