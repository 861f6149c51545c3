"""Leaving a match, by command or by button."""

from functools import partial

from bot.matches import limits
from bot.matches.records import Match
from bot.platform.formatter import lines
from bot.platform.message import Screen
from cogs.interaction.request import Request
from engine.actions import on_casual, on_tournament
from engine.card_night import entrants as open_entrants
from engine.casual import hosting
from engine.exercise import entrants, phases
from engine.exercise.state import Phase
from engine.phrases import N_
from engine.refusals import Reason, require
from engine.table.outcomes import is_at_stake
from engine.table.state import Table

SOLO_QUESTION = N_("Leave before the end? You cannot come back to these games.")


def ending_question(request: Request, table: Table) -> str:
    _ = request._
    cost = _("This set then counts for your rating as if you won no more rounds.")
    seat = table.find(request.user)
    at_stake = seat is not None and is_at_stake(table, seat)
    return lines(_("End this game? What was played counts."), cost * at_stake)


async def leave(request: Request, match: Match) -> None:
    """Asks first where it would end a game, or give up a seat in a tournament."""
    _, state = request._, match.state
    if isinstance(state, Table):
        last = hosting.is_last_person(state, request.user)
        question = ending_question(request, state) if last else ""
    elif match.style.self_guided:
        # Its button is beside the cards, where a finger can slip.
        slip = request.in_place and state.game and not state.over
        question = _(SOLO_QUESTION) if slip else ""
    else:
        entrant = state.find(request.user)
        still_in = entrant is not None and entrant.playing and not state.over
        require(still_in or not state.holds(request.user), limits.why_held(match))
        state.entrant(request.user)
        require(not state.finished, Reason.TOURNAMENT_OVER)
        if match.style.runs_itself:
            seated = any(table.find(request.user) is not None for table in state.tables_in_game)
        else:
            seated = state.phase is not Phase.LOBBY
        question = _("Leave the tournament? A stand-in takes your seat.") if seated else ""
    await (request.confirm(question, match.id, "quit") if question else withdraw(request, match))


async def withdraw(request: Request, match: Match) -> None:
    _ = request._
    left = _("You have left the tournament.")
    if isinstance(match.state, Table):
        action = on_casual(partial(hosting.leave, user=request.user))
        left = _("You have left this table.")
    elif match.style.runs_itself:
        action = on_tournament(partial(open_entrants.leave, user=request.user))
    elif match.style.self_guided:
        action = on_tournament(phases.leave_solo, trainer=request.user)
    else:
        action = on_tournament(partial(entrants.withdraw, user=request.user))
    await request.act(match, action)
    if match.style.has_trainer and match.state.holds(request.user):
        left += " " + _("You can join other games once it is over.")
    await request.show(Screen(content=left))
