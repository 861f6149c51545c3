"""The buttons of a lobby, whether of a casual table or a tournament."""

from functools import partial

from bot.matches.records import Match
from bot.matches.sheet_access import known_sheet
from cogs.card_night import host_steps
from cogs.casual.table_threads import seat_beside
from cogs.exercise.lessons import at_own_table, brief_if_due, directions
from cogs.exercise.trainer_steps import on_panel
from cogs.interaction.answers import act_on_panel, answering, show_hand
from cogs.interaction.guards import Who
from cogs.interaction.leaving import leave, withdraw
from cogs.interaction.request import Request
from cogs.interaction.router import RoutedCog, button
from cogs.sync.tokens import PanelKey
from engine.actions import TableAction, on_casual, on_tournament
from engine.casual import hosting
from engine.exercise import entrants, phases
from engine.refusals import Reason, Refusal
from engine.table.state import Table


async def _enter_tournament(request: Request, match: Match) -> None:
    # Meanwhile they count as reached, or the hall would mention them while they are being answered.
    with answering(request, match):
        entrant = match.tournament.find(request.user)
        if not (entrant and entrant.playing and not match.tournament.finished):
            privileged = request.interaction.permissions.manage_threads
            known = await known_sheet(request.manager, request.server, request.user)
            enter = partial(
                entrants.enter, person=request.person, known_sheet=known, privileged=privileged
            )
            await request.act(match, on_tournament(enter))
        elif table := match.state.table_of(request.user):
            request.sync.readmit(match, table, request.user)
        if await brief_if_due(request, match):
            return
    if at_own_table(request, match):
        await show_hand(request, match)
    else:
        await request.send(directions(request, match))


async def _join_table(request: Request, match: Match) -> None:
    """Whoever finds no seat gets a table like it."""
    try:
        await act_on_panel(request, match, on_casual(partial(hosting.join, person=request.person)))
    except Refusal as refusal:
        if refusal.reason not in (Reason.TABLE_FULL, Reason.ALREADY_DEALT):
            raise
        build = partial(
            hosting.open_table,
            host=request.person,
            sheet=request.manager.servers.sheet(request.server),
            seed=request.manager.new_seed(),
            set_limit=match.casual_table.set_limit or 1,
            computers=0,
            level=match.casual_table.level,
        )
        await seat_beside(request, build, share=True)


async def _host(request: Request, match: Match, action: TableAction) -> None:
    """A press on the board opens no second panel."""
    has_panel = request.sync.panels.open.get(PanelKey(request.server, request.user), match.id)
    if has_panel and not request.in_place:
        await request.act(match, on_casual(action))
        await request.defer()
    else:
        await act_on_panel(request, match, on_casual(action))


class JoiningCog(RoutedCog):
    @button("join", Who.ANYONE)
    async def press_join(self, request: Request, match: Match, mark: int = 0) -> None:
        if match.style.runs_itself:
            await host_steps.join(request, match)
        elif match.style.secret:
            await _enter_tournament(request, match)
        elif match.state.table_of(request.user) and not match.state.over:
            await show_hand(request, match)
        else:
            await _join_table(request, match)

    @button("leave", Who.ANYONE)
    async def press_leave(self, request: Request, match: Match) -> None:
        await leave(request, match)

    @button("quit", Who.ANYONE)
    async def confirm_leaving(self, request: Request, match: Match) -> None:
        await withdraw(request, match)

    @button("computer", Who.ANYONE)
    async def press_add_computer(self, request: Request, match: Match) -> None:
        if isinstance(match.state, Table):
            await _host(request, match, partial(hosting.add_computer, user=request.user))
        else:
            await on_panel(request, match, phases.add_computer)

    @button("fewer", Who.ANYONE)
    async def press_remove_computer(self, request: Request, match: Match) -> None:
        if isinstance(match.state, Table):
            await _host(request, match, partial(hosting.remove_computer, user=request.user))
        else:
            await on_panel(request, match, phases.remove_computer)

    @button("deal", Who.ANYONE)
    async def press_deal(self, request: Request, match: Match) -> None:
        await _host(request, match, partial(hosting.start, user=request.user))
