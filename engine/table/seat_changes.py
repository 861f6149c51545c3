"""Give seats to newcomers, and to the computers that replace people who are moved."""

from dataclasses import replace
from functools import reduce

from engine.rules import MAX_SEATS
from engine.table.state import Play, Seat, Table


def seat_waiting(table: Table) -> Table:
    """Whoever is still reading their sheet waits on, so that nobody waits for them."""
    ready = [seat for seat in table.waiting if seat.ready]
    reading = tuple(seat for seat in table.waiting if not seat.ready)
    return reduce(_admit, ready, replace(table, waiting=reading)) if ready else table


def can_admit(table: Table) -> bool:
    return any(seat.ready for seat in table.waiting) and free_seats(table) + len(table.waiting) > 0


def _admit(table: Table, newcomer: Seat) -> Table:
    """Between sets, give a newcomer a drop-out's seat, else a new one, else a computer's."""
    seats = table.seats
    vacant = [i for i, seat in enumerate(seats) if seat.gone]
    computers = [i for i, seat in enumerate(seats) if seat.player.computer]
    if vacant:
        return _replace_seat(with_score_owed(table, seats[vacant[0]]), vacant[0], newcomer)
    if len(seats) < MAX_SEATS:
        return replace(table, seats=(*seats, newcomer))
    if computers:
        return _replace_seat(table, computers[0], newcomer)
    # The seat that was meant for them has been taken back.
    return replace(table, waiting=(*table.waiting, newcomer))


def with_score_owed(table: Table, given_up: Seat) -> Table:
    """Remember what a seat earned, since its player may come back before the bell."""
    player, (sets, rounds) = given_up.player.number, given_up.earned
    return replace(
        table,
        sets_owed=table.sets_owed + (player,) * sets,
        rounds_owed=table.rounds_owed + (player,) * rounds,
    )


def free_seats(table: Table) -> int:
    """Return how many more people could be given a seat at the next deal."""
    kept = sum(not seat.gone and not seat.player.computer for seat in table.seats)
    return MAX_SEATS - kept - len(table.waiting)


def replace_with_computer(table: Table, index: int, computer: Seat) -> Table:
    """A computer plays out the hand of someone who is moved away. Their piles go with them."""
    mover = table.seats[index]
    seat = replace(computer, hand=mover.hand)
    rounds = tuple(
        replace(r, taken_along=r.taken_along or mover.player.number) if r.winner == index else r
        for r in table.rounds
    )
    plays = tuple(
        Play(index, p.card, by_person=False) if p.seat == index else p for p in table.plays
    )
    played = any(p.by_person and p.seat == index for r in table.rounds for p in r.plays)
    moved_away = table.moved_away + ((mover.player.number,) if played else ())
    return replace(
        _replace_seat(table, index, seat), rounds=rounds, plays=plays, moved_away=moved_away
    )


def _replace_seat(table: Table, index: int, seat: Seat) -> Table:
    """The last round is put away, or it would read as if the new player had been in it."""
    seats = (*table.seats[:index], seat, *table.seats[index + 1 :])
    return replace(table, seats=seats, previous=None, set_winners=())
