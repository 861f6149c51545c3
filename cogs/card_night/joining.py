"""Players sign up for a card night, show that they are present, and leave."""

from functools import partial

from bot.matches.records import Match
from bot.platform.message import Screen
from bot.platform.requests.answers import act_on_panel
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from engine.card_night import entrants
from engine.card_night.state import CardNight
from engine.errors import Reason, require


class SignUpCog(RoutedCog):
    @button("join", Who.ANYONE)
    async def press_join(self, request: Request, match: Match[CardNight], tag: int = 0) -> None:
        await act_on_panel(request, match, partial(entrants.join, person=request.person))

    @button("hand", Who.ANYONE)
    @button("refresh", Who.ANYONE)
    async def press_show_hand(self, request: Request, match: Match[CardNight], *tag: int) -> None:
        await act_on_panel(request, match, partial(entrants.arrive, user=request.user))

    @button("leave", Who.ANYONE)
    async def press_leave(self, request: Request, match: Match[CardNight]) -> None:
        _, night = request._, match.state
        require(night.find(request.user), Reason.NOT_ENTERED)
        if any(table.find(request.user) is not None for table in night.tables_in_game):
            question = _("Leave the card night? A stand-in takes your seat.")
            await request.confirm(question, match.id, "quit")
        else:
            await self.confirm_leaving(request, match)

    @button("quit", Who.ANYONE)
    async def confirm_leaving(self, request: Request, match: Match[CardNight]) -> None:
        _ = request._
        await request.act(match, partial(entrants.leave, user=request.user))
        await request.show(Screen(content=_("You have left the card night.")))
