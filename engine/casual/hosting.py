"""A casual table's comings and goings: its lobby, leaving, stopping and playing again."""

from collections.abc import Container
from dataclasses import replace

from engine.events import Ending
from engine.players import Level, Person, Player, keyed_hash, new_computer, new_person
from engine.refusals import Reason, require
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.sheets import Sheet
from engine.step import Step
from engine.table import moves, sets
from engine.table.state import Mode, Presence, Seat, Stage, Table

# After this much quiet in a lobby, anyone seated may do what the host has not.
HOST_AWAY_SECONDS = 120
# After this long, the others have gone, and playing again would only ping them.
SEATS_KEPT_SECONDS = 15 * 60


def open_table(
    step: Step,
    *,
    host: Person,
    sheet: Sheet,
    seed: int,
    set_limit: int,
    computers: int,
    level: Level,
) -> Table:
    table = Table(
        Mode.CASUAL, sheet, (), seed, step.now, host=host.user, set_limit=set_limit, level=level
    )
    table = join(table, step, person=host)
    for _ in range(computers):
        table = add_computer(table, step, user=host.user)
    return table


def join(table: Table, step: Step, *, person: Person) -> Table:
    _require_lobby(table)
    require(table.find(person.user) is None, Reason.ALREADY_SEATED)
    require(not table.has_removed(person.user), Reason.REMOVED)
    if len(table.seats) == MAX_SEATS:
        table = _without_last_computer(table)
    return _seat(table, step, new_person(person, table.players))


def has_free_seat(table: Table) -> bool:
    """A computer gives its seat to whoever joins."""
    return table.stage is Stage.LOBBY and sets.free_seats(table) > 0


def add_computer(table: Table, step: Step, *, user: int) -> Table:
    _require_hosting(table, step, user)
    require(len(table.seats) < MAX_SEATS, Reason.NO_SEAT_FOR_COMPUTER)
    return _seat(table, step, new_computer(table.level, table.players))


def remove_computer(table: Table, step: Step, *, user: int) -> Table:
    _require_hosting(table, step, user)
    return replace(_without_last_computer(table), touched=step.now)


def _without_last_computer(table: Table) -> Table:
    last = [seat for seat in table.seats if seat.player.computer][-1:]
    return replace(table, seats=tuple(seat for seat in table.seats if seat not in last))


def start(table: Table, step: Step, *, user: int) -> Table:
    _require_hosting(table, step, user)
    require(len(table.seats) >= MIN_SEATS, Reason.TOO_FEW)
    return sets.deal(replace(table, touched=step.now), step)


def leave(table: Table, step: Step, *, user: int, presence: Presence = Presence.LEFT) -> Table:
    require(table.stage is not Stage.OVER, Reason.GAME_OVER)
    index = table.seat_of(user)
    if table.stage is not Stage.LOBBY:
        require(not table.seats[index].gone or presence is Presence.REMOVED, Reason.NOT_SEATED)
        if presence is Presence.LEFT and is_last_person(table, user):
            return sets.end_game(table, step, Ending.STOPPED, by=user)
        return moves.stand_in(table, step, index, presence)
    seats = table.seats[:index] + table.seats[index + 1 :]
    people = [seat.player.user for seat in seats if seat.by_person]
    table = replace(table, seats=seats, touched=step.now)
    if not people:
        return sets.end_game(replace(table, host=None), step, Ending.ABANDONED)
    return table if table.host in people else replace(table, host=people[0])


def is_last_person(table: Table, user: int) -> bool:
    """Whether a game in play would end if this person left it."""
    return table.stage is Stage.PLAYING and table.occupants == {user}


def remove(table: Table, step: Step, *, by: int, moderator: bool, user: int) -> Table:
    require_host(table, by, moderator=moderator)
    if user == by:
        # Or a host could escape a bad set, as a removal leaves it unrated.
        return leave(table, step, user=user)
    if table.find(user) is None and table.has_removed(user):
        return table
    require(table.find(user) is not None, Reason.NO_SUCH_PLAYER)
    if table.stage is Stage.LOBBY:
        table = replace(table, barred=(*table.barred, keyed_hash(user, table.seed)))
    return leave(table, step, user=user, presence=Presence.REMOVED)


def let_in(table: Table, step: Step, *, by: int, moderator: bool, user: int) -> Table:
    """Undo a removal. The person comes back by themselves, with `Join` or `Show hand`."""
    require(not table.over, Reason.GAME_OVER)
    require_host(table, by, moderator=moderator)
    seat = table.find(user)
    if seat is not None and table.seats[seat].presence is Presence.REMOVED:
        return table.with_seat(seat, presence=Presence.LEFT)
    barred = tuple(other for other in table.barred if other != keyed_hash(user, table.seed))
    return replace(table, barred=barred)


def expel(table: Table, step: Step, user: int) -> Table:
    """Make sure that a person has no part in this table, or in a game that follows it."""
    if (seat := table.find(user)) is None:
        return table
    if table.over:
        return table.with_seat(seat, presence=Presence.REMOVED)
    return leave(table, step, user=user, presence=Presence.REMOVED)


def require_host(table: Table, user: int, *, moderator: bool) -> None:
    require(moderator or user == table.host, Reason.NOT_HOST)


def stop(table: Table, step: Step, *, by: int, moderator: bool) -> Table:
    require(table.stage is not Stage.OVER, Reason.GAME_OVER)
    require_host(table, by, moderator=moderator)
    return sets.end_game(table, step, Ending.STOPPED, by)


def play_again(
    step: Step, *, old: Table, user: int, busy: Container[int | None], sheet: Sheet, seed: int
) -> Table:
    """A new game with the same seats, less anyone who is away or `busy` at another table."""
    require(old.stage is Stage.OVER, Reason.STALE)
    require(old.seats[old.seat_of(user)].presence is not Presence.REMOVED, Reason.REMOVED)
    gone = old.ending is Ending.INTERRUPTED or step.reached(old.touched + SEATS_KEPT_SECONDS)
    seats = tuple(
        Seat(seat.player, sheet, ready=True)
        for seat in old.seats
        if seat.player.user == user
        or seat.player.computer
        or (not gone and seat.by_person and seat.player.user not in busy)
    )
    table = Table(
        Mode.CASUAL,
        sheet,
        seats,
        seed,
        step.now,
        host=user,
        set_limit=old.set_limit,
        level=old.level,
    )
    return sets.deal(table, step) if len(seats) >= MIN_SEATS else table


def _seat(table: Table, step: Step, player: Player) -> Table:
    require(len(table.seats) < MAX_SEATS, Reason.TABLE_FULL)
    seat = Seat(player, table.sheet, ready=True)
    return replace(table, seats=(*table.seats, seat), touched=step.now)


def _require_lobby(table: Table) -> None:
    require(table.stage is not Stage.OVER, Reason.GAME_OVER)
    require(table.stage is Stage.LOBBY, Reason.ALREADY_DEALT)


def _require_hosting(table: Table, step: Step, user: int) -> None:
    _require_lobby(table)
    table.seat_of(user)
    require(user == table.host or step.reached(table.touched + HOST_AWAY_SECONDS), Reason.NOT_HOST)
