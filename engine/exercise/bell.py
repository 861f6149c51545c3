"""The bell: it is held while the players gather in the hall, warns, and then rings."""

from dataclasses import replace

from engine.exercise.state import Exercise, Phase
from engine.step import Step
from engine.table import moves
from engine.table.sets import GATHER_SECONDS
from engine.table.state import warning_time

WARNING_SECONDS = 30
# All games together. This keeps the report within one message. Two refusals repeat the number.
MAX_TOTAL_MINUTES = 120


def set_for_game(tournament: Exercise, step: Step, *, held: bool) -> Exercise:
    seconds = tournament.options.minutes * 60
    tournament = replace(tournament, game_seconds=seconds)
    if held:
        return replace(tournament, bell_held=seconds)
    return replace(tournament, bell=step.after(seconds))


def cleared(tournament: Exercise) -> Exercise:
    return replace(tournament, bell=None, bell_held=None, gather_until=None, warned=False)


def delayed(tournament: Exercise, seconds: float) -> Exercise:
    bell, gather_until = tournament.bell, tournament.gather_until
    return replace(
        tournament,
        bell=None if bell is None else bell + seconds,
        gather_until=None if gather_until is None else gather_until + seconds,
    )


def has_time_left(tournament: Exercise) -> bool:
    """Whether a timed game is being played, whose bell would ring by itself."""
    return tournament.bell is not None or bool(tournament.bell_held)


def seconds_left(tournament: Exercise) -> float | None:
    """What is left of a timed game while its clock stands still."""
    if tournament.bell is not None and tournament.paused_at is not None:
        return tournament.bell - tournament.paused_at
    return tournament.bell_held or None


def show_hall(tournament: Exercise, step: Step) -> Exercise:
    """The players can now reach their hands, so the wait for them starts."""
    if tournament.phase is not Phase.SILENCE or tournament.visible:
        return tournament
    step = tournament.table_step(step)
    return replace(
        tournament,
        tables=tuple(moves.show(table, step, game=table.game) for table in tournament.tables),
        gather_until=step.now + GATHER_SECONDS if tournament.gathering else None,
    )


def hide_hall(tournament: Exercise, step: Step) -> Exercise:
    """The hall is gone and every panel with it, so the players must gather again."""
    step = tournament.table_step(step)
    tournament = replace(tournament, tables=tuple(moves.hide(t, step) for t in tournament.tables))
    if tournament.phase is not Phase.SILENCE:
        return tournament
    left = max(tournament.bell - step.now, 1) if tournament.bell else tournament.bell_held or 0
    return replace(tournament, bell=None, bell_held=left, gather_until=None, warned=False)


def start_once_gathered(tournament: Exercise, step: Step) -> Exercise:
    if tournament.gather_until is None or tournament.paused:
        return tournament
    seats = (seat for table in tournament.tables for seat in table.seats if seat.by_person)
    if not step.reached(tournament.gather_until) and not all(seat.ready for seat in seats):
        return tournament
    return replace(cleared(tournament), bell=step.after(tournament.bell_held or 0))


def warning(tournament: Exercise) -> float | None:
    """When to say that the wait for the players, or else the game, is nearly over."""
    if tournament.warned:
        return None
    if tournament.gather_until is not None:
        return warning_time(tournament.gather_until, GATHER_SECONDS)
    return None if tournament.bell is None else tournament.bell - WARNING_SECONDS
