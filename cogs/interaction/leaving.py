"""Leaving a match, by command or by button."""

from functools import partial

from bot.matches.records import Match
from bot.platform.message import Screen
from cogs.interaction.request import Request
from engine.actions import on_casual, on_tournament
from engine.table import casual
from engine.table.state import Table
from engine.tournament import entrants, phases
from engine.tournament.state import Phase


async def leave(request: Request, match: Match) -> None:
    _ = request._
    if isinstance(match.state, Table):
        await request.act(match, on_casual(partial(casual.leave, user=request.user)))
        await request.say(_("You have left this table."))
        return
    tournament = match.state
    tournament.entrant(request.user)
    if tournament.phase is Phase.LOBBY or match.style.self_guided:
        await withdraw(request, match)
    else:
        await request.confirm(
            _("Leave the tournament? A stand-in takes your seat."), match.id, "quit"
        )


async def withdraw(request: Request, match: Match) -> None:
    _ = request._
    if match.style.self_guided:
        await request.act(match, on_tournament(phases.close, trainer=request.user))
    else:
        await request.act(match, on_tournament(partial(entrants.withdraw, user=request.user)))
    await request.show(Screen(content=_("You have left the tournament.")))
