"""What becomes of a match that nobody could play for over an hour: its people have gone."""

from dataclasses import replace

from engine.card_night import games
from engine.events import Ending
from engine.exercise import bell
from engine.exercise.state import Phase, Tournament
from engine.step import Step
from engine.table import sets
from engine.table.state import Table
from engine.table.voiding import void

SECONDS = 60 * 60


def affects(state: Table | Tournament) -> bool:
    """A tournament's lobby, a debrief and a solo keep nobody waiting, so they stay as they are."""
    if state.over:
        return False
    if isinstance(state, Table):
        return True
    if state.style.runs_itself:
        return state.phase is not Phase.LOBBY
    under_way = state.in_play or state.phase is Phase.SURVEY
    return state.style.has_trainer and under_way and not state.awaits_trainer


def apply(state: Table | Tournament, step: Step) -> Table | Tournament:
    """A casual game or a card night ends. An exercise waits, paused, for its trainer."""
    if not affects(state):
        return state
    if isinstance(state, Table):
        return sets.end_game(void(state, step), step, Ending.INTERRUPTED)
    if state.style.runs_itself:
        return games.interrupt(state, step, Ending.INTERRUPTED)
    # Nobody has a panel any more, so the players gather again before any clock starts.
    hidden = bell.hide_hall(state, step)
    paused_at = step.now if state.paused_at is None else state.paused_at
    return replace(hidden, paused_at=paused_at, awaits_trainer=True, notices=())


def end_wait(tournament: Tournament, step: Step) -> Tournament:
    """The wait is over once a trainer has resumed, moved on, revealed or stopped."""
    if tournament.awaits_trainer and (not tournament.paused or tournament.phase is Phase.ENDED):
        return replace(tournament, awaits_trainer=False, paused_at=None, touched=step.now)
    return tournament
