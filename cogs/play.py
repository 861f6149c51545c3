"""What a player presses at a table, whether it is casual, practising or silent."""

from functools import partial

from discord import app_commands

from bot.matches.records import Match
from bot.matches.sheet_access import sheet_to_read
from cogs.interaction.answers import act_on_panel
from cogs.interaction.guards import Who
from cogs.interaction.lessons import brief_if_due, end_with_learning, pick_up_hand, teach
from cogs.interaction.request import Request
from cogs.interaction.router import RoutedCog, button, served
from cogs.screens.sheet import sheet_screen, why_screen
from engine.actions import TableAction, on_users_table
from engine.cards import DECK, Card
from engine.phrases import N_
from engine.refusals import Reason, Refusal
from engine.table import moves
from engine.table.state import Gesture


async def _move(request: Request, match: Match, number: int, move: TableAction) -> bool:
    return await act_on_panel(request, match, on_users_table(request.user, move, at=number))


async def _show_rules(request: Request, match: Match | None) -> None:
    if match and match.style.secret:
        await teach(request, match)
    else:
        sheet = sheet_to_read(request.manager, request.asker, match)
        await request.send(sheet_screen(request.formatter(), sheet))


class PlayCog(RoutedCog):
    @app_commands.command(description=N_("Bring back your hand."))
    @served
    async def hand(self, request: Request) -> None:
        match = request.find.own_or_here()
        if match is None:
            raise Refusal(Reason.NOT_SEATED)
        await pick_up_hand(request, match)

    @app_commands.command(description=N_("Read the rules, privately."))
    @served
    async def rules(self, request: Request) -> None:
        await _show_rules(request, request.find.own_or_here())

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
        if await _move(request, match, number, play):
            self.router.uncount(request.user)

    @button("take", Who.ANYONE)
    async def press_take(self, request: Request, match: Match, number: int, moment: int) -> None:
        take = partial(moves.point, user=request.user, target=None, moment=moment)
        await _move(request, match, number, take)

    @button("point", Who.ANYONE)
    async def press_point(
        self, request: Request, match: Match, number: int, moment: int, seat: int
    ) -> None:
        point = partial(moves.point, user=request.user, target=seat, moment=moment)
        await _move(request, match, number, point)

    @button("object", Who.ANYONE)
    async def press_object(self, request: Request, match: Match, number: int, moment: int) -> None:
        await _move(
            request, match, number, partial(moves.object_to, user=request.user, moment=moment)
        )

    @button("gesture", Who.ANYONE)
    async def choose_gesture(self, request: Request, match: Match) -> None:
        chosen = _GESTURES.get(request.chosen)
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
        await _show_rules(request, match)

    @button("why", Who.ANYONE)
    async def press_why(self, request: Request, match: Match, first: Card, *others: Card) -> None:
        sheet = sheet_to_read(request.manager, request.asker, match)
        reply = await request.send(why_screen(request.formatter(), (first, *others), sheet.rules))
        if match.style.self_guided:
            end_with_learning(request, match, reply)


_GESTURES: dict[str, Gesture | Card] = {str(shown): shown for shown in (*Gesture, *DECK)}
