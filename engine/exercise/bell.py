"""The bell ends a game. Its clock starts once the players have gathered in the hall."""

from dataclasses import replace

from engine.exercise.state import Exercise, Phase
from engine.step import Step
from engine.table import moves
from engine.table.clocks import GATHER_SECONDS
from engine.table.state import warning_time

WARNING_SECONDS = 30
# This limits all games together, so the report fits one message. Two errors repeat the number.
MAX_TOTAL_MINUTES = 120


def set_for_game(exercise: Exercise, step: Step, *, held: bool) -> Exercise:
    seconds = exercise.options.minutes * 60
    exercise = replace(exercise, game_seconds=seconds)
    if held:
        return replace(exercise, bell_held=seconds)
    return replace(exercise, bell=step.after(seconds))


def cleared(exercise: Exercise) -> Exercise:
    return replace(exercise, bell=None, bell_held=None, gather_until=None, warned=False)


def delayed(exercise: Exercise, seconds: float) -> Exercise:
    bell, gather_until = exercise.bell, exercise.gather_until
    return replace(
        exercise,
        bell=None if bell is None else bell + seconds,
        gather_until=None if gather_until is None else gather_until + seconds,
    )


def has_time_left(exercise: Exercise) -> bool:
    """Return whether a timed game is being played, whose bell would ring by itself."""
    return exercise.bell is not None or bool(exercise.bell_held)


def seconds_left(exercise: Exercise) -> float | None:
    """Return the time left in a timed game whose clock is stopped."""
    if exercise.bell is not None and exercise.paused_at is not None:
        return exercise.bell - exercise.paused_at
    return exercise.bell_held or None


def show_hall(exercise: Exercise, step: Step) -> Exercise:
    """The players can now reach their hands, so the wait for them starts."""
    if exercise.phase is not Phase.SILENCE or exercise.visible:
        return exercise
    step = exercise.table_step(step)
    return replace(
        exercise,
        tables=tuple(moves.show(table, step, game=table.game) for table in exercise.tables),
        gather_until=step.now + GATHER_SECONDS if exercise.gathering else None,
    )


def hide_hall(exercise: Exercise, step: Step) -> Exercise:
    """The hall is gone and every panel with it, so the players must gather again."""
    step = exercise.table_step(step)
    exercise = replace(exercise, tables=tuple(moves.hide(t, step) for t in exercise.tables))
    if exercise.phase is not Phase.SILENCE:
        return exercise
    left = max(exercise.bell - step.now, 1) if exercise.bell else exercise.bell_held or 0
    return replace(exercise, bell=None, bell_held=left, gather_until=None, warned=False)


def start_once_gathered(exercise: Exercise, step: Step) -> Exercise:
    if exercise.gather_until is None or exercise.paused:
        return exercise
    seats = (seat for table in exercise.tables for seat in table.seats if seat.by_person)
    if not step.reached(exercise.gather_until) and not all(seat.ready for seat in seats):
        return exercise
    return replace(cleared(exercise), bell=step.after(exercise.bell_held or 0))


def warning(exercise: Exercise) -> float | None:
    """Return when to say that the wait for the players, or else the game, is nearly over."""
    if exercise.warned:
        return None
    if exercise.gather_until is not None:
        return warning_time(exercise.gather_until, GATHER_SECONDS)
    return None if exercise.bell is None else exercise.bell - WARNING_SECONDS
