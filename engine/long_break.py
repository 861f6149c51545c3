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


def apply(state: Table | Tournament, step: Step) -> Table | Tournament:
    """A casual game or a card night ends. An exercise waits, paused, for its trainer."""
    if not state.under_way:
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
