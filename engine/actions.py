"""Every change to a match goes through `create` or `apply`, whatever its kind of play."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from engine import kinds
from engine.errors import Reason, UserError, require
from engine.events import Event
from engine.match import MatchState, Operations, TableAction
from engine.step import Step, Timing

S = TypeVar("S", bound=MatchState)
Action = Callable[[S, Step], S]


def _operations(state: S) -> Operations[S]:
    return kinds.BY_STATE[type(state)]


def apply(state: S, action: Action[S], step: Step) -> tuple[S, list[Event]]:
    """Do the action, then whatever has become due. A `UserError` leaves the state unchanged."""
    return create(partial(action, state), step)


def create(build: Callable[[Step], S], step: Step) -> tuple[S, list[Event]]:
    step = replace(step, events=[])
    state = build(step)
    return _operations(state).advance(state, step), step.events


def due(state: MatchState, timing: Timing) -> float | None:
    return _operations(state).due(state, timing)


def wait(state: S, step: Step) -> S:
    """A timer's action does nothing, so that only what is due happens."""
    return state


def abort(state: S, step: Step) -> S:
    return _operations(state).abort(state, step)


def after_long_break(state: S, step: Step) -> S:
    return _operations(state).after_long_break(state, step) if state.under_way else state


def remove_user(state: S, step: Step, *, user: int) -> S:
    return _operations(state).remove_user(state, step, user)


def forget(state: S, step: Step, *, user: int) -> S:
    """Take a person out of play, and wipe their name and ID."""
    return remove_user(state, step, user=user).without(user)


def on_table(number: int, action: TableAction, *, is_move: bool = True) -> Action[Any]:
    """Apply an action to one table. A move is refused while the match allows none."""

    def act(state: MatchState, step: Step) -> MatchState:
        if is_move and (reason := state.why_no_moves()):
            raise UserError(reason)
        return state.at_table(step, number, action)

    return act


def on_users_table(
    user: int, action: TableAction, *, at: int | None = None, is_move: bool = True
) -> Action[Any]:
    """Apply an action to the user's table. With `at`, it is stale unless they sit at that one."""

    def act(state: MatchState, step: Step) -> Any:
        table = state.table_of(user)
        if table is None:
            raise UserError(Reason.GAME_OVER if state.over else state.why_unseated(user))
        require(at in (None, table.number), Reason.STALE)
        return on_table(table.number, action, is_move=is_move)(state, step)

    return act
