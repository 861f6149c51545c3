"""Set up an exercise's tables for its learning, and anew for each game."""

from collections.abc import Sequence
from dataclasses import replace

from engine.exercise import rehearsal
from engine.exercise.state import Exercise
from engine.sheets import Sheet
from engine.step import Step
from engine.table import clocks, seat_changes, sets
from engine.table.state import Presence, Referee, Seat, Table


def with_origins(tables: Sequence[Table], groups: Sequence[Sequence[Seat]]) -> tuple[Table, ...]:
    """Return the tables with their new seats, each marked with the table that it came from."""
    was_at = {seat.player.number: t.number for t in tables for seat in t.seats + t.waiting}

    def marked(seats: Sequence[Seat], number: int) -> tuple[Seat, ...]:
        origins = (was_at[seat.player.number] for seat in seats)
        return tuple(
            replace(seat, came_from=0 if origin == number else origin)
            for seat, origin in zip(seats, origins, strict=True)
        )

    return tuple(
        replace(t, seats=marked(seats, t.number), waiting=marked(t.waiting, t.number))
        for t, seats in zip(tables, groups, strict=True)
    )


def new_table(
    exercise: Exercise,
    step: Step,
    number: int,
    sheet: Sheet,
    seats: Sequence[Seat],
    old: Table | None = None,
) -> Table:
    """Deal the first set of the present game, at a table that follows on from `old`."""
    game = exercise.game
    table = Table(
        referee=exercise.options.settle if game else Referee.SHEET,
        counts=game > 0,
        sheet=sheet,
        seats=tuple(_next_game_seat(seat, game) for seat in seats),
        seed=exercise.seed,
        touched=old.touched if old else step.now,
        number=number,
        game=game,
        set_limit=1 if exercise.solo else None,
        version=old.version if old else 0,
        waiting=tuple(_next_game_seat(seat, game) for seat in (old.waiting if old else ())),
        unattended_sets=rehearsal.unattended_sets(exercise),
    )
    table = seat_changes.seat_waiting(table)
    # A new thread, or the hall, must first appear, and each player then picks up their hand there.
    unseen = not exercise.solo and (not game or (exercise.gathering and not exercise.gather_until))
    picked_up = tuple(replace(seat, ready=not unseen) for seat in table.seats)
    step = exercise.table_step(step)
    return sets.deal(
        clocks.wait_for_players(replace(table, seats=picked_up, visible=not unseen), step), step
    )


def _next_game_seat(seat: Seat, game: int) -> Seat:
    """Game 1 is dealt to everyone: also to those who idled in practice, or came late for it."""
    presence = Presence.HERE if game == 1 and not seat.gone else seat.presence
    last_game = seat.earned if game > 1 and seat.player.user else None
    return Seat(
        seat.player,
        seat.sheet,
        presence=presence,
        ready=seat.ready or game == 1,
        calling=seat.calling,
        last_game=last_game,
        came_from=seat.came_from,
    )
