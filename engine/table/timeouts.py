"""When nobody acts at a table, computers play and turns time out."""

from dataclasses import replace

from engine.cards import Card
from engine.computer import habits
from engine.events import Automatic
from engine.players import Level
from engine.step import Step, earliest
from engine.table import clocks, moves, piles, sets
from engine.table.state import Presence, Table
from engine.table.views import seat_view

MISSES_BEFORE_STAND_IN = 2


def due(table: Table) -> float | None:
    return earliest(*table.timers.times)


def advance(table: Table, step: Step) -> Table:
    """Do everything that is due, except a hard computer's move, which takes time to find."""
    while step.reached(due(table)) and searching_seat(table, step) is None:
        table = _do_next_due(table, step)
    return table


def searching_seat(table: Table, step: Step) -> int | None:
    """Return the seat of a hard computer whose move is due."""
    turn = table.turn
    hard = turn is not None and table.seats[turn].player.level is Level.HARD
    return turn if hard and step.reached(table.timers.think) else None


def play_searched_card(table: Table, step: Step, *, card: Card, version: int) -> Table:
    """Play the card that a hard computer found, unless the table has moved on meanwhile."""
    seat = searching_seat(table, step)
    if seat is None or table.version != version:
        return table
    return sets.put_card(table, step, seat, card)


def delay(table: Table, seconds: float) -> Table:
    times = (None if time is None else time + seconds for time in table.timers.times)
    deadline, remind, think, gather, warn = times
    return table.with_timers(
        deadline=deadline, remind=remind, think=think, gather=gather, warn=warn
    )


def _do_next_due(table: Table, step: Step) -> Table:
    timers = table.timers
    if step.reached(timers.gather):
        return _end_gathering(table, step)
    if step.reached(timers.warn):
        return table.with_timers(warn=None)
    if table.pile and step.reached(timers.think):
        act = piles.settle if piles.is_decided(table, table.pile) else piles.computer_signal
        return act(table, table.pile, step)
    if table.pile and step.reached(timers.deadline):
        return piles.settle(table, table.pile, step)
    if step.reached(timers.remind):
        return moves.remind(table, step, version=table.version)
    assert table.turn is not None, "only a turn or a pile has these timers"
    if step.reached(timers.think):
        is_person = table.seats[table.turn].by_person
        return _play_for(table, step, table.turn, Automatic.ONLY_CARD if is_person else None)
    return _miss_turn(table, step, table.turn)


def _end_gathering(table: Table, step: Step) -> Table:
    """A stand-in plays for whoever has not come, or the others would wait out their turns."""
    table = replace(table.with_timers(gather=None), gathering=False)
    for index, seat in enumerate(table.seats):
        user = seat.player.user
        if user and seat.by_person and not (seat.ready or step.should_extend_turn(user)):
            table = moves.stand_in(table, step, index, Presence.IDLE)
    return clocks.start_clock(table, step)


def _play_for(table: Table, step: Step, seat: int, automatic: Automatic | None) -> Table:
    level = table.seats[seat].player.level or Level.NORMAL
    card = habits.choose(seat_view(table, seat), level, table.rng("card"))
    return sets.put_card(table, step, seat, card, automatic=automatic)


def _miss_turn(table: Table, step: Step, index: int) -> Table:
    seat = table.seats[index]
    if seat.player.user is not None and step.should_extend_turn(seat.player.user):
        return clocks.start_clock(table, step)
    table = table.with_seat(index, missed=seat.missed + 1)
    if seat.missed + 1 < MISSES_BEFORE_STAND_IN:
        return _play_for(table, step, index, Automatic.MISSED_TURN)
    return moves.stand_in(_play_for(table, step, index, None), step, index, Presence.IDLE)
