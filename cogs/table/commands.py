"""This cog handles what a player presses or types at a table, in any kind of play."""

from functools import partial
from typing import Protocol

from discord import app_commands

from bot.matches.records import Match
from bot.platform.kind import all_kinds
from bot.platform.requests.answers import act_on_panel, show_rules
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button, with_request
from cogs.table.sheet import back_to_hand, sheet_screen, why_screen
from engine.actions import on_users_table
from engine.cards import DECK, Card
from engine.errors import Reason, UserError
from engine.events import Gesture
from engine.phrases import N_
from engine.sheets import Sheet
from engine.step import Step
from engine.table import moves
from engine.table.state import Table


class Move(Protocol):
    def __call__(self, table: Table, step: Step, *, user: int, version: int) -> Table: ...


def signed_up(request: Request) -> Match | None:
    """Return a match that the asker signed up for, preferring one under way, then one here."""
    matches = request.manager.in_progress(request.server)
    own = (match for match in matches if match.state.has_signed_up(request.user))
    return max(own, key=lambda m: (m.state.under_way, m.channel == request.channel), default=None)


def _own_or_here(request: Request) -> Match | None:
    """Return the asker's match, else one under way that they signed up for, else this channel's."""
    expecting = signed_up(request)
    running = expecting if expecting and expecting.state.under_way else None
    here = (kind.match_in_channel(request.asker) for kind in all_kinds(request.bot))
    return request.own_match or running or next(filter(None, here), expecting)


async def _just_played(request: Request) -> Match | None:
    for kind in all_kinds(request.bot):
        if match := await kind.just_played(request.asker, request.interaction.id):
            return match
    return None


async def read_public_sheet(request: Request, match: Match | None) -> Sheet:
    """Return the match's sheet or, without a match, the server's."""
    sheet = match.state.public_sheet if match else request.manager.servers.sheet(request.server)
    if sheet is None:
        raise UserError(Reason.UNKNOWN_BUTTON)
    for kind in all_kinds(request.bot):
        sheet = kind.check_sheet(request.asker, sheet)
    await request.note_sheet_read(sheet)
    return sheet


class PlayCog(RoutedCog):
    async def _move(
        self,
        request: Request,
        match: Match,
        number: int,
        version: int,
        move: Move,
        *,
        is_card: bool = False,
    ) -> bool:
        """Make the move, and return whether it was allowed."""
        taps, press = self.router.double_taps, request.interaction

        # This runs under the lock, since a second tap may arrive while the first is being saved.
        def make(table: Table, step: Step) -> Table:
            if is_card and taps.is_second(press, version):
                raise UserError(Reason.DOUBLE_TAP)
            after = move(table, step, user=request.user, version=version)
            if after.version != table.version:
                taps.note_move(press, after.version)
            return after

        return await act_on_panel(request, match, on_users_table(request.user, make, at=number))

    @app_commands.command(description=N_("Bring back your hand."))
    @with_request
    async def hand(self, request: Request) -> None:
        match = _own_or_here(request) or await _just_played(request)
        if match is None:
            raise UserError(Reason.NOT_SEATED)
        await self.router.press(request, "hand", match)

    @app_commands.command(description=N_("Read the rules, privately."))
    @with_request
    async def rules(self, request: Request) -> None:
        if match := _own_or_here(request):
            await self.router.press(request, "rules", match)
        else:
            await request.send(
                sheet_screen(request.formatter(), await read_public_sheet(request, None))
            )

    @button("play", Who.ANYONE)
    async def press_card(
        self, request: Request, match: Match, number: int, version: int, card: Card
    ) -> None:
        play = partial(moves.play_card, card=card)
        if await self._move(request, match, number, version, play, is_card=True):
            self.router.exempt_last_click(request.user)

    @button("take", Who.ANYONE)
    async def press_take(self, request: Request, match: Match, number: int, version: int) -> None:
        await self._move(request, match, number, version, partial(moves.point, target=None))

    @button("point", Who.ANYONE)
    async def press_point(
        self, request: Request, match: Match, number: int, version: int, seat: int
    ) -> None:
        await self._move(request, match, number, version, partial(moves.point, target=seat))

    @button("object", Who.ANYONE)
    async def press_object(self, request: Request, match: Match, number: int, version: int) -> None:
        await self._move(request, match, number, version, moves.object_to)

    @button("gesture", Who.ANYONE)
    async def press_gesture(self, request: Request, match: Match, shown: str) -> None:
        chosen = _GESTURES.get(shown)
        if chosen is None:
            raise UserError(Reason.UNKNOWN_BUTTON)
        gesture = partial(moves.gesture, user=request.user, shown=chosen)
        await act_on_panel(request, match, on_users_table(request.user, gesture))

    @button("rules", Who.ANYONE)
    async def press_rules(self, request: Request, match: Match) -> None:
        sheet, fmt = await read_public_sheet(request, match), request.formatter(match.id)
        if match is request.own_match:
            await show_rules(request, match, sheet_screen(fmt, sheet, back_to_hand(fmt)))
        else:
            await request.send(sheet_screen(fmt, sheet))

    @button("why", Who.ANYONE)
    async def press_why(self, request: Request, match: Match, first: Card, *others: Card) -> None:
        request.require_no_secret()
        sheet = await read_public_sheet(request, match)
        screen = why_screen(request.formatter(match.id), (first, *others), sheet.rules)
        await show_rules(request, match, screen)


_GESTURES: dict[str, Gesture | Card] = {str(shown): shown for shown in (*Gesture, *DECK)}
