"""People join and leave an exercise, and trainers add and remove computers."""

from functools import partial

from bot.matches import limits
from bot.matches.records import Match
from bot.matches.rooms import room
from bot.platform.message import Screen
from bot.platform.requests.answers import answering, show_hand
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from cogs.exercise.lessons import at_own_table, directions, show_unread_sheet
from cogs.exercise.rooms import room_name
from cogs.exercise.screens.solo import LEAVE_QUESTION
from cogs.exercise.trainer_actions import act_as_trainer
from engine.errors import Reason, require
from engine.exercise import entrants, phases
from engine.exercise.state import Exercise, Phase
from engine.exercise.trainer import by_trainer
from engine.tournament import add_computer, remove_computer


class JoiningCog(RoutedCog):
    @button("join", Who.ANYONE)
    async def press_join(self, request: Request, match: Match[Exercise]) -> None:
        # Meanwhile they count as reached, or the hall would mention them before their answer.
        with answering(request, match):
            entrant = match.state.find(request.user)
            if not (entrant and entrant.playing and not match.state.finished):
                privileged = request.interaction.permissions.manage_threads
                known = await request.known_sheet(request.user)
                enter = partial(
                    entrants.enter, person=request.person, known_sheet=known, privileged=privileged
                )
                await request.act(match, enter)
            elif (table := match.state.table_of(request.user)) and not table.game:
                # Leaving a thread goes unseen without the members intent, so they are added again.
                room(match, room_name(table)).members.discard(request.user)
                request.sync.refresh(match)
            if await show_unread_sheet(request, match):
                return
        if at_own_table(request, match):
            await show_hand(request, match)
        else:
            await request.send(directions(request, match))

    @button("leave", Who.ANYONE)
    async def press_leave(self, request: Request, match: Match[Exercise]) -> None:
        if question := _question_before_leaving(request, match):
            await request.confirm(question, match.id, "quit")
        else:
            await self.confirm_leaving(request, match)

    @button("quit", Who.ANYONE)
    async def confirm_leaving(self, request: Request, match: Match[Exercise]) -> None:
        _ = request._
        left = _("You have left the tournament.")
        if match.state.solo:
            await request.act(match, by_trainer(request.user, phases.leave_solo))
        else:
            await request.act(match, partial(entrants.withdraw, user=request.user))
        if match.state.is_occupant(request.user):
            left += " " + _("You can join other games once it is over.")
        await request.show(Screen(content=left))

    @button("computer")
    async def press_add_computer(self, request: Request, match: Match[Exercise]) -> None:
        _ = request._
        await act_as_trainer(request, match, add_computer, _("A computer was added."))

    @button("fewer")
    async def press_remove_computer(self, request: Request, match: Match[Exercise]) -> None:
        _ = request._
        await act_as_trainer(request, match, remove_computer, _("A computer was removed."))


def _question_before_leaving(request: Request, match: Match[Exercise]) -> str:
    """Return the question to confirm, or nothing if leaving costs them nothing."""
    _, exercise = request._, match.state
    if match.state.solo:
        # Its button is beside the cards, so it is easily pressed by mistake.
        slip = request.in_place and exercise.game and not exercise.over
        return _(LEAVE_QUESTION) if slip else ""
    entrant = exercise.find(request.user)
    if exercise.over or not (entrant and entrant.playing):
        limits.require_free([match], request.user)
    require(entrant, Reason.NOT_ENTERED)
    require(not exercise.finished, Reason.TOURNAMENT_OVER)
    seated = exercise.phase is not Phase.LOBBY
    return _("Leave the tournament? A stand-in takes your seat.") if seated else ""
