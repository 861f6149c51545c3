"""The one door into the engine, for casual tables and tournaments alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from engine import long_break, styles
from engine.card_night import entrants as open_entrants
from engine.card_night import games
from engine.casual import hosting
from engine.events import Ending, Event
from engine.exercise import entrants, phases
from engine.exercise.state import Tournament
from engine.refusals import Reason, Refusal, require
from engine.step import Step, Timing
from engine.table import sets, timeouts
from engine.table.state import Table

State = Table | Tournament
Action = Callable[[State, Step], State]
TableAction = Callable[[Table, Step], Table]
TournamentAction = Callable[[Tournament, Step], Tournament]

S = TypeVar("S", Table, Tournament)


@dataclass(frozen=True)
class _Operations(Generic[S]):
    """What is done to any match. These cannot be the states' methods: they import the states."""

    due: Callable[[S, Timing], float | None]
    advance: Callable[[S, Step], S]
    at_table: Callable[[S, Step, int, TableAction], S]
    stop: Callable[[S, Step], S]
    expel: Callable[[S, Step, int], S]


def _advance_tournament(tournament: Tournament, step: Step) -> Tournament:
    tournament = long_break.end_wait(tournament, step)
    if not tournament.awaits_trainer:
        tournament = phases.advance(tournament, step)
    return entrants.reseat(phases.pay_sets_owed(tournament), step)


def _tournament_due(tournament: Tournament, timing: Timing) -> float | None:
    return None if tournament.awaits_trainer else phases.due(tournament, timing)


_EXERCISE = _Operations[Tournament](
    due=_tournament_due,
    advance=_advance_tournament,
    at_table=phases.at_table,
    stop=phases.stop,
    expel=entrants.expel,
)
_OPERATIONS: dict[str, _Operations[Any]] = {
    styles.CASUAL.name: _Operations[Table](
        due=timeouts.due,
        advance=timeouts.advance,
        at_table=lambda table, step, number, action: action(table, step),
        stop=partial(sets.end_game, ending=Ending.STOPPED),
        expel=hosting.expel,
    ),
    styles.EXERCISE.name: _EXERCISE,
    styles.SOLO.name: _EXERCISE,
    styles.OPEN.name: _Operations[Tournament](
        due=games.due,
        advance=games.advance,
        at_table=phases.at_table,
        # Only a host's stop may end a weekly series, and that calls `games.close` itself.
        stop=partial(games.close, ending=Ending.FAILED),
        expel=open_entrants.expel,
    ),
}


def _operations(state: State) -> _Operations[Any]:
    return _OPERATIONS[state.style.name]


def apply(state: State, action: Action, step: Step) -> tuple[State, list[Event]]:
    """Do the action, then whatever has become due. Raises `Refusal`."""
    return create(partial(action, state), step)


def create(build: Callable[[Step], State], step: Step) -> tuple[State, list[Event]]:
    step = replace(step, events=[])
    state = build(step)
    return _operations(state).advance(state, step), step.events


def due(state: State, timing: Timing) -> float | None:
    return _operations(state).due(state, timing)


def wait(state: State, step: Step) -> State:
    """The action of a timer: nothing, so that only what is due happens."""
    return state


def stop(state: State, step: Step) -> State:
    stopped: State = _operations(state).stop(state, step)
    return stopped


def forget(state: State, step: Step, *, user: int) -> State:
    """Take a person out of play, and wipe their name and ID."""
    expelled: State = _operations(state).expel(state, step, user)
    return expelled.without(user)


def on_table(number: int, action: TableAction, *, in_pause: bool = False) -> Action:
    """Aim an action at a casual table, whose number is 0, or at one table of a tournament."""

    def act(state: State, step: Step) -> State:
        require(in_pause or not state.paused, Reason.PAUSED)
        changed: State = _operations(state).at_table(state, step, number, action)
        return changed

    return act


def on_users_table(
    user: int, action: TableAction, *, at: int | None = None, in_pause: bool = False
) -> Action:
    """Aim an action at wherever a person sits. With `at`, it is stale unless that is where."""

    def act(state: State, step: Step) -> State:
        table = state.table_of(user)
        if table is None:
            raise Refusal(Reason.GAME_OVER if state.over else state.why_unseated(user))
        require(at in (None, table.number), Reason.STALE)
        return on_table(table.number, action, in_pause=in_pause)(state, step)

    return act


def on_casual(action: TableAction) -> Action:
    return lambda state, step: action(as_casual(state), step)


def on_tournament(action: TournamentAction, *, trainer: int | None = None) -> Action:
    """With `trainer`, the action is refused unless that user is one."""

    def act(state: State, step: Step) -> State:
        state = as_tournament(state)
        if trainer is not None:
            require(state.is_trainer(trainer), Reason.NOT_TRAINER)
            state = replace(state, touched=step.now)
        return action(state, step)

    return act


def as_casual(state: State) -> Table:
    """Only a made-up button can name a match of the wrong type."""
    if not isinstance(state, Table):
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return state


def as_tournament(state: State) -> Tournament:
    if not isinstance(state, Tournament):
        raise Refusal(Reason.UNKNOWN_BUTTON)
    return state
