"""Open, join, leave, stop and replay a casual game."""

from collections.abc import Container
from dataclasses import replace

from engine.casual.ending import close
from engine.casual.state import CasualGame
from engine.errors import Reason, require
from engine.events import Ending
from engine.players import Level, Person, Player, keyed_hash, new_computer, new_person
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.sheets import Sheet
from engine.step import Step
from engine.table import moves, seat_changes, sets
from engine.table.state import Presence, Seat, Stage, Table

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
) -> CasualGame:
    game = CasualGame(
        tables=(_new_table(step, sheet, seed, set_limit),), host=host.user, level=level
    )
    game = join(game, step, person=host)
    for _ in range(computers):
        game = add_computer(game, step, user=host.user)
    return game


def _new_table(step: Step, sheet: Sheet, seed: int, set_limit: int | None) -> Table:
    return Table(
        sheet,
        (),
        seed,
        step.now,
        public_rules=True,
        keeps_seats=True,
        pauses_unattended=True,
        set_limit=set_limit,
    )


def join(game: CasualGame, step: Step, *, person: Person) -> CasualGame:
    table = _lobby(game)
    require(table.find(person.user) is None, Reason.ALREADY_SEATED)
    require(not game.has_removed(person.user), Reason.REMOVED)
    if len(table.seats) == MAX_SEATS:
        table = _without_last_computer(table)
    return game.with_table(_seat(table, step, new_person(person, table.players)))


def has_free_seat(game: CasualGame) -> bool:
    """A computer gives its seat to whoever joins."""
    return game.only_table.stage is Stage.LOBBY and seat_changes.free_seats(game.only_table) > 0


def add_computer(game: CasualGame, step: Step, *, user: int) -> CasualGame:
    table = _lobby_hosted_by(game, step, user)
    require(len(table.seats) < MAX_SEATS, Reason.NO_SEAT_FOR_COMPUTER)
    return game.with_table(_seat(table, step, new_computer(game.level, table.players)))


def remove_computer(game: CasualGame, step: Step, *, user: int) -> CasualGame:
    table = _without_last_computer(_lobby_hosted_by(game, step, user))
    return game.with_table(replace(table, touched=step.now))


def _without_last_computer(table: Table) -> Table:
    last = [seat for seat in table.seats if seat.player.computer][-1:]
    return replace(table, seats=tuple(seat for seat in table.seats if seat not in last))


def start(game: CasualGame, step: Step, *, user: int) -> CasualGame:
    table = _lobby_hosted_by(game, step, user)
    require(len(table.seats) >= MIN_SEATS, Reason.TOO_FEW)
    return game.with_table(sets.deal(replace(table, touched=step.now), step))


def leave(
    game: CasualGame, step: Step, *, user: int, presence: Presence = Presence.LEFT
) -> CasualGame:
    require(not game.over, Reason.GAME_OVER)
    table = game.only_table
    index = table.seat_of(user)
    if table.stage is Stage.LOBBY:
        seats = table.seats[:index] + table.seats[index + 1 :]
        game = game.with_table(replace(table, seats=seats, touched=step.now))
        return game if game.occupants else close(replace(game, host=None), step, Ending.ABANDONED)
    require(not table.seats[index].gone or presence is Presence.REMOVED, Reason.NOT_SEATED)
    if presence is Presence.LEFT and is_last_person(game, user):
        return close(game, step, Ending.STOPPED)
    game = game.with_table(moves.stand_in(table, step, index, presence))
    return game if game.occupants else close(game, step, Ending.STOPPED)


def pass_hosting(game: CasualGame) -> CasualGame:
    """If the host has left or has a stand-in, the first person who is present becomes host."""
    here = [seat.player.user for seat in game.only_table.seats if seat.by_person]
    return replace(game, host=here[0]) if here and game.host not in here and not game.over else game


def is_last_person(game: CasualGame, user: int) -> bool:
    """Return whether a game in play would end if this person left it."""
    return game.only_table.stage is Stage.PLAYING and game.occupants == {user}


def remove(game: CasualGame, step: Step, *, by: int, moderator: bool, user: int) -> CasualGame:
    require_host(game, by, moderator=moderator)
    table = game.only_table
    if user == by:
        return leave(game, step, user=user)
    if table.find(user) is None and game.has_removed(user):
        return game
    require(table.find(user) is not None, Reason.NO_SUCH_PLAYER)
    if table.stage is Stage.LOBBY:
        game = replace(game, barred=(*game.barred, keyed_hash(user, table.seed)))
    return leave(game, step, user=user, presence=Presence.REMOVED)


def readmit(game: CasualGame, step: Step, *, by: int, moderator: bool, user: int) -> CasualGame:
    """Undo a removal. The person comes back by themselves, with `Join` or `Show hand`."""
    require(not game.over, Reason.GAME_OVER)
    require_host(game, by, moderator=moderator)
    table = game.only_table
    seat = table.find(user)
    if seat is not None and table.seats[seat].presence is Presence.REMOVED:
        return game.with_table(table.with_seat(seat, presence=Presence.LEFT))
    barred = tuple(other for other in game.barred if other != keyed_hash(user, table.seed))
    return replace(game, barred=barred)


def remove_user(game: CasualGame, step: Step, user: int) -> CasualGame:
    """Make sure that a person has no part in this game, or in one that follows it."""
    if (seat := game.only_table.find(user)) is None:
        return game
    if game.over:
        return game.with_table(game.only_table.with_seat(seat, presence=Presence.REMOVED))
    return leave(game, step, user=user, presence=Presence.REMOVED)


def require_host(game: CasualGame, user: int, *, moderator: bool) -> None:
    require(moderator or user == game.host, Reason.NOT_HOST)


def stop(game: CasualGame, step: Step, *, by: int, moderator: bool) -> CasualGame:
    require(not game.over, Reason.GAME_OVER)
    require_host(game, by, moderator=moderator)
    return close(game, step, Ending.STOPPED)


def play_again(
    step: Step,
    *,
    old: CasualGame,
    behind: float,
    user: int,
    busy: Container[int | None],
    sheet: Sheet,
    seed: int,
) -> CasualGame:
    """Start a new game with the same seats, less anyone who is away or `busy` at another table.

    The old game's clock was `behind` the new one's by so many seconds.
    """
    require(old.over, Reason.STALE)
    last = old.only_table
    require(last.seats[last.seat_of(user)].presence is not Presence.REMOVED, Reason.REMOVED)
    late = step.reached(last.touched + behind + SEATS_KEPT_SECONDS)
    gone = late or last.ending is Ending.INTERRUPTED
    seats = tuple(
        Seat(seat.player, sheet, ready=True)
        for seat in last.seats
        if seat.player.user == user
        or seat.player.computer
        or (not gone and seat.by_person and seat.player.user not in busy)
    )
    table = replace(_new_table(step, sheet, seed, last.set_limit), seats=seats)
    table = sets.deal(table, step) if len(seats) >= MIN_SEATS else table
    return CasualGame(tables=(table,), host=user, level=old.level)


def _seat(table: Table, step: Step, player: Player) -> Table:
    require(len(table.seats) < MAX_SEATS, Reason.TABLE_FULL)
    seat = Seat(player, table.sheet, ready=True)
    return replace(table, seats=(*table.seats, seat), touched=step.now)


def _lobby(game: CasualGame) -> Table:
    require(not game.over, Reason.GAME_OVER)
    require(game.only_table.stage is Stage.LOBBY, Reason.ALREADY_DEALT)
    return game.only_table


def _lobby_hosted_by(game: CasualGame, step: Step, user: int) -> Table:
    table = _lobby(game)
    require(table.find(user) is not None, Reason.NOT_YOUR_TABLE)
    require(user == game.host or step.reached(table.touched + HOST_AWAY_SECONDS), Reason.NOT_HOST)
    return table
