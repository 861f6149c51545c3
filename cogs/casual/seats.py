"""With these buttons people take, fill and give up the seats of a casual table."""

from functools import partial

from bot.matches.records import Match, is_of
from bot.platform.message import Screen
from bot.platform.requests.answers import act_on_panel, show_hand
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from bot.platform.sync.open_panels import PanelKey
from cogs.casual.table_threads import open_table_in_thread
from engine.actions import Action
from engine.casual import hosting
from engine.casual.state import CasualGame
from engine.errors import Reason, UserError


def ending_question(request: Request) -> str:
    _ = request._
    return _("End this game? What was played counts.")


async def _join_table(request: Request, match: Match[CasualGame]) -> None:
    """Whoever finds no free seat gets a similar table in a thread."""
    try:
        await act_on_panel(request, match, partial(hosting.join, person=request.person))
    except UserError as user_error:
        if user_error.reason not in (Reason.TABLE_FULL, Reason.ALREADY_DEALT):
            raise
        build = partial(
            hosting.open_table,
            host=request.person,
            sheet=request.manager.servers.sheet(request.server),
            seed=request.manager.new_seed(),
            set_limit=match.state.only_table.set_limit or 1,
            computers=0,
            level=match.state.level,
        )
        await open_table_in_thread(request, build, share=True)


async def _act_as_host(
    request: Request, match: Match[CasualGame], action: Action[CasualGame]
) -> None:
    """A press on the board opens no second panel."""
    has_panel = request.sync.panels.open.get(PanelKey(request.server, request.user), match.id)
    if has_panel and not request.in_place:
        await request.act(match, action)
        await request.defer()
    else:
        await act_on_panel(request, match, action)


class SeatsCog(RoutedCog):
    @button("join", Who.ANYONE)
    async def press_join(self, request: Request, match: Match[CasualGame]) -> None:
        if match.state.table_of(request.user) and not match.state.over:
            await show_hand(request, match)
        else:
            await _join_table(request, match)

    @button("hand", Who.ANYONE)
    @button("refresh", Who.ANYONE)
    async def press_show_hand(self, request: Request, match: Match[CasualGame], *tag: int) -> None:
        """After `Play again`, a late press of the old game's button must not take the new panel."""
        own = request.own_match
        follows = own and is_of(own, CasualGame) and own.channel == match.channel
        await show_hand(request, own if own and follows else match)

    @button("leave", Who.ANYONE)
    async def press_leave(self, request: Request, match: Match[CasualGame]) -> None:
        if hosting.is_last_person(match.state, request.user):
            await request.confirm(ending_question(request), match.id, "quit")
        else:
            await self.confirm_leaving(request, match)

    @button("quit", Who.ANYONE)
    async def confirm_leaving(self, request: Request, match: Match[CasualGame]) -> None:
        _ = request._
        await request.act(match, partial(hosting.leave, user=request.user))
        await request.show(Screen(content=_("You have left this table.")))

    @button("computer", Who.ANYONE)
    async def press_add_computer(self, request: Request, match: Match[CasualGame]) -> None:
        await _act_as_host(request, match, partial(hosting.add_computer, user=request.user))

    @button("fewer", Who.ANYONE)
    async def press_remove_computer(self, request: Request, match: Match[CasualGame]) -> None:
        await _act_as_host(request, match, partial(hosting.remove_computer, user=request.user))

    @button("deal", Who.ANYONE)
    async def press_deal(self, request: Request, match: Match[CasualGame]) -> None:
        # The cards appear where this button was.
        if request.in_place:
            dealt = match.state.only_table.version + 1
            self.router.double_taps.note_move(request.interaction, dealt)
        await _act_as_host(request, match, partial(hosting.start, user=request.user))
