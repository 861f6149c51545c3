"""The one door into the engine, for casual tables and tournaments alike."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.events import Ending, Event
from engine.refusals import Reason, Refusal, require
from engine.step import Step, Timing
from engine.table import casual, sets, timeouts
from engine.table.state import Presence, Seat, Stage, Table
from engine.tournament import entrants, phases
from engine.tournament.state import Tournament

State = Table | Tournament
Action = Callable[[State, Step], State]
TableAction = Callable[[Table, Step], Table]
TournamentAction = Callable[[Tournament, Step], Tournament]


def apply(state: State, action: Action, step: Step) -> tuple[State, list[Event]]:
    """Do the action, then whatever has become due. Raises `Refusal`."""
    return create(partial(action, state), step)


def create(build: Callable[[Step], State], step: Step) -> tuple[State, list[Event]]:
    step = replace(step, events=[])
    state = build(step)
    if isinstance(state, Table):
        return timeouts.advance(state, step), step.events
    return entrants.reseat(phases.advance(state, step), step), step.events


def wait(state: State, step: Step) -> State:
    """The action of a timer: nothing, so that only what is due happens."""
    return state


def stop(state: State, step: Step) -> State:
    if isinstance(state, Table):
        return sets.end_game(state, step, Ending.STOPPED)
    return phases.close(state, step)


def due(state: State, timing: Timing) -> float | None:
    return timeouts.due(state, timing) if isinstance(state, Table) else phases.due(state, timing)


def on_table(number: int, action: TableAction, *, in_pause: bool = False) -> Action:
    """Aim an action at a casual table, whose number is 0, or at one table of a tournament."""

    def act(state: State, step: Step) -> State:
        if isinstance(state, Table):
            return action(state, step)
        require(in_pause or state.paused_at is None, Reason.PAUSED)
        return phases.at_table(state, step, number, action)

    return act


def on_users_table(
    user: int, action: TableAction, *, at: int | None = None, in_pause: bool = False
) -> Action:
    """Aim an action at wherever a person sits. With `at`, it is stale unless that is where."""

    def act(state: State, step: Step) -> State:
        table = table_of(state, user)
        if table is None:
            casual_table = isinstance(state, Table)
            require(not is_over(state), Reason.GAME_OVER)
            require(casual_table or state.find(user) is None, Reason.NOT_STARTED)
            raise Refusal(Reason.NOT_YOUR_TABLE if casual_table else Reason.NOT_ENTERED)
        require(at in (None, table.number), Reason.STALE)
        return on_table(table.number, action, in_pause=in_pause)(state, step)

    return act


def on_casual(action: TableAction) -> Action:
    def act(state: State, step: Step) -> State:
        if not isinstance(state, Table):
            raise Refusal(Reason.UNKNOWN_BUTTON)
        return action(state, step)

    return act


def on_tournament(action: TournamentAction, *, trainer: int | None = None) -> Action:
    """With `trainer`, the action is refused unless that user is one."""

    def act(state: State, step: Step) -> State:
        if not isinstance(state, Tournament):
            raise Refusal(Reason.UNKNOWN_BUTTON)
        if trainer is not None:
            require(state.is_trainer(trainer), Reason.NOT_TRAINER)
            state = replace(state, touched=step.now)
        return action(state, step)

    return act


def tables_of(state: State) -> tuple[Table, ...]:
    return (state,) if isinstance(state, Table) else state.tables


def table_of(state: State, user: int) -> Table | None:
    if isinstance(state, Tournament):
        return state.table_of(user)
    return None if state.find(user) is None else state


def is_over(state: State) -> bool:
    return state.stage is Stage.OVER if isinstance(state, Table) else state.closed


def occupants(state: State) -> set[int]:
    """The people whom this match keeps from any other in its server.

    A tournament holds even its drop-outs until the reveal, as a casual sheet would give it away.
    """
    if is_over(state) or (isinstance(state, Tournament) and state.revealed):
        return set()
    if isinstance(state, Table):
        return {s.player.user for s in state.seats if s.player.user and not s.gone}
    return {player.user for player in state.players if player.user}


def users_in(state: State) -> set[int]:
    """Everyone whose identity this match stores."""
    trainers = state.trainers if isinstance(state, Tournament) else ()
    return {p.user for p in state.players if p.user} | {trainer.user for trainer in trainers}


def forget(state: State, step: Step, *, user: int) -> State:
    """Take a person out of play, and wipe their name and ID. Their cards stay, as nobody's."""

    def wiped(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
        return tuple(replace(seat, player=seat.player.without(user)) for seat in seats)

    def wipe(table: Table) -> Table:
        host = None if table.host == user else table.host
        return replace(table, seats=wiped(table.seats), waiting=wiped(table.waiting), host=host)

    if isinstance(state, Table):
        if not is_over(state) and state.find(user) is not None:
            state = casual.leave(state, step, user=user, presence=Presence.REMOVED)
        elif (seat := state.find(user)) is not None:
            state = state.with_seat(seat, presence=Presence.REMOVED)
        return wipe(state)
    if state.options.solo and not state.closed:
        state = phases.close(state, step)
    if state.find(user) and not state.finished:
        state = entrants.withdraw(state, step, user=user, presence=Presence.REMOVED)
    return replace(
        state,
        trainers=tuple(trainer for trainer in state.trainers if trainer.user != user),
        entrants=tuple(replace(e, player=e.player.without(user)) for e in state.entrants),
        tables=tuple(wipe(table) for table in state.tables),
    )
