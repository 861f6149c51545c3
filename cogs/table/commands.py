"""What a player presses at a table, whether it is casual, practising or silent."""

from functools import partial

from discord import app_commands

from bot.matches.records import Match
from bot.matches.sheet_access import sheet_to_read
from cogs.exercise.lessons import brief_if_due, pick_up_hand, show_rules, teach
from cogs.interaction.answers import act_on_panel
from cogs.interaction.guards import Who
from cogs.interaction.request import Request
from cogs.interaction.router import RoutedCog, button, served
from cogs.table.sheet import back_to_hand, sheet_screen, why_screen
from engine.actions import TableAction, on_users_table
from engine.cards import DECK, Card
from engine.events import Gesture
from engine.phrases import N_
from engine.refusals import Reason, Refusal
from engine.step import Step
from engine.table import moves
from engine.table.state import Table


async def _answer_with_sheet(request: Request, match: Match | None) -> None:
    own = request.find.own()
    stopped = own is not None and own.state.over
    if match and match.style.secret and not stopped:
        await teach(request, match)
        return
    sheet = await sheet_to_read(request.manager, request.asker, match)
    if match and match is own and not stopped:
        fmt = request.formatter(match.id)
        await show_rules(request, match, sheet_screen(fmt, sheet, back_to_hand(fmt)))
    else:
        await request.send(sheet_screen(request.formatter(), sheet))


class PlayCog(RoutedCog):
    async def _move(self, request: Request, match: Match, number: int, move: TableAction) -> bool:
        """Returns whether it was allowed."""
        taps, moved_on = self.router.double_taps, False

        def make(table: Table, step: Step) -> Table:
            nonlocal moved_on
            after = move(table, step)
            moved_on = after.moment != table.moment
            return after

        taps.begin(request.interaction)
        try:
            return await act_on_panel(request, match, on_users_table(request.user, make, at=number))
        finally:
            if not moved_on:
                taps.cancel(request.interaction)

    @app_commands.command(description=N_("Bring back your hand."))
    @served
    async def hand(self, request: Request) -> None:
        match = request.find.own_or_here() or await request.find.just_played(request.interaction.id)
        if match is None:
            raise Refusal(Reason.NOT_SEATED)
        await pick_up_hand(request, match)

    @app_commands.command(description=N_("Read the rules, privately."))
    @served
    async def rules(self, request: Request) -> None:
        await _answer_with_sheet(request, request.find.own_or_here())

    @button("hand", Who.ANYONE)
    async def press_show_hand(self, request: Request, match: Match, *mark: int) -> None:
        await pick_up_hand(request, match)

    @button("refresh", Who.ANYONE)
    async def press_refresh(self, request: Request, match: Match) -> None:
        await pick_up_hand(request, match)

    @button("play", Who.ANYONE)
    async def press_card(
        self, request: Request, match: Match, number: int, moment: int, card: Card
    ) -> None:
        play = partial(moves.play_card, user=request.user, card=card, moment=moment)
        if await self._move(request, match, number, play):
            self.router.uncount(request.user)

    @button("take", Who.ANYONE)
    async def press_take(self, request: Request, match: Match, number: int, moment: int) -> None:
        take = partial(moves.point, user=request.user, target=None, moment=moment)
        await self._move(request, match, number, take)

    @button("point", Who.ANYONE)
    async def press_point(
        self, request: Request, match: Match, number: int, moment: int, seat: int
    ) -> None:
        point = partial(moves.point, user=request.user, target=seat, moment=moment)
        await self._move(request, match, number, point)

    @button("object", Who.ANYONE)
    async def press_object(self, request: Request, match: Match, number: int, moment: int) -> None:
        await self._move(
            request, match, number, partial(moves.object_to, user=request.user, moment=moment)
        )

    @button("gesture", Who.ANYONE)
    async def press_gesture(self, request: Request, match: Match, shown: str = "") -> None:
        """On a panel that release 1.0 drew, it is picked from a menu."""
        chosen = _GESTURES.get(shown or request.chosen)
        if chosen is None:
            raise Refusal(Reason.UNKNOWN_BUTTON)
        gesture = partial(moves.gesture, user=request.user, shown=chosen)
        await act_on_panel(request, match, on_users_table(request.user, gesture))

    @button("call", Who.ANYONE)
    async def press_call(self, request: Request, match: Match) -> None:
        _ = request._
        call = on_users_table(
            request.user, partial(moves.call_trainer, user=request.user), in_pause=True
        )
        if not await brief_if_due(request, match):
            await act_on_panel(request, match, call, _("The trainer has been called."))

    @button("rules", Who.ANYONE)
    async def press_rules(self, request: Request, match: Match) -> None:
        await _answer_with_sheet(request, match)

    @button("why", Who.ANYONE)
    async def press_why(self, request: Request, match: Match, first: Card, *others: Card) -> None:
        request.require_unspoilt(match)
        sheet = await sheet_to_read(request.manager, request.asker, match)
        screen = why_screen(request.formatter(match.id), (first, *others), sheet.rules)
        await show_rules(request, match, screen)


_GESTURES: dict[str, Gesture | Card] = {str(shown): shown for shown in (*Gesture, *DECK)}
