"""People enter and leave an exercise, and a trainer may choose where they sit."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from engine.errors import Reason, UserError, require
from engine.exercise import new_tables, phases
from engine.exercise.events import Arrived
from engine.exercise.seating import Movement
from engine.exercise.state import Entrant, Exercise, Phase
from engine.players import Level, Person, keyed_hash, new_computer, new_person
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.sheets import Sheet, next_sheet
from engine.step import Step
from engine.table import moves, seat_changes, sets
from engine.table.state import Presence, Seat, Table
from engine.tournament import MAX_ENTRANTS


def enter(
    exercise: Exercise,
    step: Step,
    *,
    person: Person,
    known_sheet: Sheet | None = None,
    privileged: bool = False,
    by_trainer: bool = False,
) -> Exercise:
    """Join in any phase of play. Someone who dropped out comes back with the sheet they had."""
    require(not exercise.finished, Reason.TOURNAMENT_OVER)
    require(not exercise.is_trainer(person.user), Reason.TRAINER_PLAYS)
    require(not exercise.has_forgotten(person.user), Reason.FORGOTTEN)
    own_hash = keyed_hash(person.user, exercise.seed)
    require(by_trainer or own_hash not in exercise.barred, Reason.REMOVED)
    barred = tuple(other for other in exercise.barred if other != own_hash)
    exercise = replace(exercise, touched=step.now, barred=barred)
    if entrant := exercise.find(person.user):
        require(not entrant.playing, Reason.ALREADY_ENTERED)
        require(by_trainer or entrant.presence is not Presence.REMOVED, Reason.REMOVED)
        exercise = exercise.with_entrant(entrant, presence=Presence.HERE)
        if table := exercise.table_of(person.user):
            back = partial(_take_seat_back, user=person.user)
            return exercise.at_table(step, table.number, back)
    else:
        require(len(exercise.entrants) < MAX_ENTRANTS, Reason.TOURNAMENT_FULL)
        entrant = Entrant(
            new_person(person, exercise.players),
            briefed=False,
            privileged=privileged,
            known_sheet=known_sheet,
        )
        exercise = replace(exercise, entrants=(*exercise.entrants, entrant))
    return _seat_late(exercise, step, entrant) if exercise.in_play else exercise


def _take_seat_back(table: Table, step: Step, *, user: int) -> Table:
    seat = table.seat_of(user)
    step.emit(Arrived(table.number, table.seats[seat].player.number))
    return moves.mark_present(table.with_seat(seat, presence=Presence.IDLE), step, user=user)


def _seat_late(
    exercise: Exercise, step: Step, entrant: Entrant, seat: Seat | None = None
) -> Exercise:
    if entrant.home and exercise.phase is Phase.LEARNING:
        # Practice anywhere else would teach them a second sheet.
        require(seat_changes.free_seats(exercise.table(entrant.home)) > 0, Reason.HOME_TABLE_FULL)
        return _send_to_table(exercise, step, entrant, entrant.home, seat)
    open_tables = [table for table in exercise.tables if seat_changes.free_seats(table) > 0]
    if not open_tables:
        exercise = _add_table(exercise, step)
        open_tables = [exercise.tables[-1]]

    familiar = _tables_with_known_rules(exercise, entrant)
    learning = exercise.phase is Phase.LEARNING
    if familiar and not (learning or entrant.home):
        # In silent play everyone keeps their own rules, so any table's can be taught.
        exercise = exercise.with_entrant(entrant, home=familiar[0])
        entrant = replace(entrant, home=familiar[0])

    def need(table: Table) -> tuple[bool, int, int]:
        vacant = sum(seat.gone for seat in table.seats) - len(table.waiting)
        return learning and table.number in familiar, max(vacant, 0), seat_changes.free_seats(table)

    return _send_to_table(exercise, step, entrant, max(open_tables, key=need).number, seat)


def _tables_with_known_rules(exercise: Exercise, entrant: Entrant) -> list[int]:
    """Return the tables that teach the entrant's known rules, those with the same title first."""
    known = entrant.known_sheet
    tables = [table for table in exercise.tables if known and table.sheet.rules == known.rules]
    return [table.number for table in sorted(tables, key=lambda table: table.sheet != known)]


def reseat(exercise: Exercise, step: Step) -> Exercise:
    """Find another table for a latecomer whose seat was taken back, or taken by a mover."""
    if exercise.phase is not Phase.SILENCE:
        return exercise
    for number in [table.number for table in exercise.tables if table.waiting]:
        while seat_changes.free_seats(table := exercise.table(number)) < 0:
            entrant = next(e for e in exercise.entrants if e.player == table.waiting[-1].player)
            exercise = exercise.with_table(replace(table, waiting=table.waiting[:-1]))
            exercise = _seat_late(exercise, step, entrant, table.waiting[-1])
    return exercise


def _add_table(exercise: Exercise, step: Step) -> Exercise:
    """With every seat taken, latecomers get a new table, where computers keep them company."""
    options = exercise.options
    number = len(exercise.tables) + 1
    ring = options.movement is Movement.RING
    sheet = next_sheet(options.pack, exercise.sheets, closes_ring=ring)
    seats = []
    for _ in range(MIN_SEATS):
        exercise, seat = _enter_computer(exercise, number, sheet, at=number)
        seats.append(seat)
    table = new_tables.new_table(exercise, step, number, sheet, seats)
    return replace(exercise, tables=(*exercise.tables, table))


def _enter_computer(
    exercise: Exercise, home: int, sheet: Sheet, *, at: int
) -> tuple[Exercise, Seat]:
    player = new_computer(Level.NORMAL, exercise.players)
    entrant = Entrant(player, ((exercise.game, at),) if exercise.game else (), home=home)
    return replace(exercise, entrants=(*exercise.entrants, entrant)), Seat(player, sheet)


def _send_to_table(
    exercise: Exercise, step: Step, entrant: Entrant, number: int, seat: Seat | None
) -> Exercise:
    home = entrant.home or number
    path = (*entrant.path, (exercise.game, number)) if exercise.game else ()
    # Someone who comes back has had their sheet, so the next deal need not wait for them.
    waiting = seat or Seat(entrant.player, exercise.table(home).sheet, ready=entrant.briefed)
    step.emit(Arrived(number, entrant.player.number))

    def wait(table: Table, step: Step) -> Table:
        return sets.deal_in_newcomers(replace(table, waiting=(*table.waiting, waiting)), step)

    exercise = exercise.with_entrant(entrant, home=home, path=path)
    return exercise.at_table(step, number, wait)


def withdraw(
    exercise: Exercise, step: Step, *, user: int, presence: Presence = Presence.LEFT
) -> Exercise:
    """Drop out, or be removed. A stand-in plays the seat until a latecomer takes it."""
    require(not exercise.finished, Reason.TOURNAMENT_OVER)
    entrant = exercise.entrant(user)
    require(entrant.playing or presence is Presence.REMOVED, Reason.NOT_ENTERED)
    if exercise.phase is Phase.LOBBY:
        return replace(exercise, entrants=tuple(e for e in exercise.entrants if e != entrant))

    def vacate(table: Table, step: Step) -> Table:
        if (seat := table.find(user)) is None:
            waiting = next(other for other in table.waiting if other.player.user == user)
            return _stop_waiting(seat_changes.with_score_owed(table, waiting), step, user=user)
        return moves.stand_in(table, step, seat, presence)

    exercise = exercise.with_entrant(entrant, presence=presence)
    table = exercise.table_of(user)
    return exercise.at_table(step, table.number, vacate) if table else exercise


def remove(exercise: Exercise, step: Step, *, user: int) -> Exercise:
    """Someone whom a trainer removes stays out until a trainer gives them a seat."""
    require(exercise.find(user), Reason.NOT_PLAYING)
    if exercise.phase is Phase.LOBBY:
        barred = (*exercise.barred, keyed_hash(user, exercise.seed))
        exercise = replace(exercise, barred=barred)
    return withdraw(exercise, step, user=user, presence=Presence.REMOVED)


def remove_user(exercise: Exercise, step: Step, user: int) -> Exercise:
    if exercise.solo and not exercise.closed:
        return phases.close(exercise, step)
    if exercise.find(user) and not exercise.finished:
        return withdraw(exercise, step, user=user, presence=Presence.REMOVED)
    return exercise


def choose_table(
    exercise: Exercise, step: Step, *, people: Mapping[Person, Sheet | None], number: int
) -> Exercise:
    """Choose where people start, before the learning. Whoever has not joined yet is entered.

    `people` gives the sheet that each of them already knows, if any.
    """
    require(exercise.phase is Phase.LOBBY and not exercise.solo, Reason.NOT_NOW)
    require(1 <= number <= phases.MAX_TABLES, Reason.NO_SUCH_TABLE)
    for person, known in people.items():
        if not exercise.find(person.user):
            exercise = enter(exercise, step, person=person, known_sheet=known, by_trainer=True)
        exercise = exercise.with_entrant(exercise.entrant(person.user), chosen_table=number)
    seated = sum(entrant.chosen_table == number for entrant in exercise.entrants)
    require(seated <= MAX_SEATS, Reason.SIX_A_TABLE)
    return exercise


def clear_table(exercise: Exercise, step: Step, *, number: int) -> Exercise:
    """Those who were put at this table stay entered, and are spread like the rest."""
    require(exercise.phase is Phase.LOBBY, Reason.NOT_NOW)
    freed = (
        replace(e, chosen_table=0) if e.chosen_table == number else e for e in exercise.entrants
    )
    return replace(exercise, entrants=tuple(freed))


def transfer(exercise: Exercise, step: Step, *, user: int, number: int) -> Exercise:
    """Move a player by hand, score and all. A computer with their sheet plays out their hand."""
    # During the learning, another table would teach them a second sheet.
    require(exercise.phase is Phase.SILENCE, Reason.NOT_NOW)
    entrant, old = exercise.find(user), exercise.table_of(user)
    if entrant is None or not entrant.playing or old is None:
        raise UserError(Reason.NOT_PLAYING)
    require(old.number != number, Reason.ALREADY_SEATED)
    require(seat_changes.free_seats(exercise.table(number)) > 0, Reason.TABLE_FULL)
    seat = next(seat for seat in old.seats + old.waiting if seat.player.user == user)
    if (index := old.find(user)) is None:
        vacate = partial(_stop_waiting, user=user)
    else:
        exercise, computer = _enter_computer(exercise, entrant.home, seat.sheet, at=old.number)
        vacate = partial(moves.give_seat, index=index, computer=computer)
    exercise = exercise.at_table(step, old.number, vacate)
    moved = replace(seat, hand=(), gestured=None, last_game=None, came_from=old.number, placed=True)
    return _send_to_table(exercise, step, entrant, number, moved)


def _stop_waiting(table: Table, step: Step, *, user: int) -> Table:
    return replace(table, waiting=tuple(seat for seat in table.waiting if seat.player.user != user))
