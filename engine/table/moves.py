"""A person can do these things at a table once the cards are dealt."""

from dataclasses import replace

from engine.cards import Card
from engine.errors import Reason, UserError, require
from engine.events import Called, Gesture, GestureMade, Reminded, StoodIn
from engine.rules import playable
from engine.step import Step
from engine.table import clocks, piles, seat_changes, sets
from engine.table.state import Gestured, Pile, Presence, Seat, Stage, Table

# Two gestures make a sentence, such as a card and then "down". A third must wait this long.
GESTURE_SECONDS = 3
# This is per player and round. More are shown but not logged, to keep the log bounded.
MAX_LOGGED_GESTURES = 10


def play_card(table: Table, step: Step, *, user: int, card: Card, version: int) -> Table:
    last = table.last_play_of(table.seat_of(user))
    if version != table.version and last and last.automatic and last.card == card:
        # The press crossed with the timer, which did the same.
        return _record_activity(table, step, user)
    seat = _acting_seat(table, user, version)
    require(table.turn == seat, Reason.NOT_YOUR_TURN)
    hand = table.seats[seat].hand
    require(card in hand, Reason.STALE)
    require(card in playable(hand, table.cards), Reason.MUST_FOLLOW)
    return sets.put_card(_record_activity(table, step, user), step, seat, card, by_person=True)


def point(table: Table, step: Step, *, user: int, target: int | None, version: int) -> Table:
    """Point at a seat; with no `target`, take the pile."""
    seat = _acting_seat(table, user, version)
    require(target is None or 0 <= target < len(table.seats), Reason.STALE)
    table = _record_activity(table, step, user)
    return piles.point(table, _pile(table), step, seat, seat if target is None else target)


def object_to(table: Table, step: Step, *, user: int, version: int) -> Table:
    seat = _acting_seat(table, user, version)
    table = _record_activity(table, step, user)
    return piles.object_to(table, _pile(table), step, seat)


def gesture(table: Table, step: Step, *, user: int, shown: Gesture | Card) -> Table:
    seat = _acting_seat(table, user, table.version)
    require(table.silent, Reason.STALE)
    on_show = table.cards + (table.previous.cards if table.previous else ())
    require(isinstance(shown, Gesture) or shown in on_show, Reason.STALE)
    last = table.seats[seat].gestured
    first = last and last.before
    too_soon = first and first.version == table.version and step.now < first.at + GESTURE_SECONDS
    require(not too_soon, Reason.GESTURE_TOO_SOON)
    made = Gestured(shown, step.now, table.version, last and replace(last, before=None))
    table = _record_activity(table, step, user).with_seat(seat, gestured=made)
    player = table.seats[seat].player.number
    if sum(logged.player == player for logged in table.gestures) >= MAX_LOGGED_GESTURES:
        return table
    after = len(table.pile.signals) if table.pile else None
    return replace(table, gestures=(*table.gestures, GestureMade(player, shown, after)))


def call_trainer(table: Table, step: Step, *, user: int) -> Table:
    require(not table.over, Reason.NOT_NOW)
    table = mark_present(table, step, user=user)
    seat = next(seat for seat in table.seats + table.waiting if seat.player.user == user)
    step.emit(Called(table.number, seat.player.number))
    return table.with_player(seat.player, calling=True)


def mark_present(table: Table, step: Step, *, user: int) -> Table:
    """The player has picked up their hand: any stand-in gives the seat back."""
    if table.stage in (Stage.LOBBY, Stage.OVER):
        return table
    for waiting in table.waiting:
        if waiting.player.user == user:
            here = table.with_player(waiting.player, presence=Presence.HERE, missed=0, ready=True)
            return sets.deal_in_newcomers(here, step)
    index = table.seat_of(user)
    seat = table.seats[index]
    require(seat.presence is not Presence.REMOVED, Reason.REMOVED)
    require(not seat.gone or table.keeps_seats, Reason.NOT_ENTERED)
    if seat.by_person and seat.ready and not seat.missed:
        return table
    before = table
    table = table.with_seat(index, presence=Presence.HERE, missed=0, ready=True)
    table = replace(table, touched=step.now)
    if table.stage is Stage.RESTING:
        return sets.next_set(table, step)
    return _restart_clock(before, table, step, index)


def stand_in(table: Table, step: Step, index: int, presence: Presence) -> Table:
    """Hand a seat to a computer, so that the other hands keep their worth."""
    before = table
    if table.seats[index].by_person:
        left = presence is not Presence.IDLE
        step.emit(StoodIn(table.number, table.seats[index].player.number, left))
    table = table.with_seat(index, presence=presence, calling=False)
    if table.pauses_unattended:
        # The wait for someone to come back counts from now.
        table = replace(table, touched=step.now)
    return _after_person_left(before, table, step, index)


def give_seat(table: Table, step: Step, *, index: int, computer: Seat) -> Table:
    """Put a computer in the seat of a player who is moved to another table."""
    return _after_person_left(
        table, seat_changes.replace_with_computer(table, index, computer), step, index
    )


def _after_person_left(before: Table, table: Table, step: Step, index: int) -> Table:
    table = _restart_clock(before, table, step, index)
    return piles.after_departure(table, table.pile, step) if table.pile else table


def remind(table: Table, step: Step, *, version: int) -> Table:
    """Ping the player who is to play, once a turn, unless their card will play itself."""
    if table.version != version or table.turn is None or table.reminded or table.plays_itself:
        return table
    step.emit(Reminded(table.number, table.seats[table.turn].player.number, version))
    return replace(table.with_timers(remind=None), reminded=True)


def show(table: Table, step: Step, *, game: int) -> Table:
    """The players can now see this table, so its clocks may start."""
    if table.visible or table.game != game or table.over:
        return table
    return clocks.start_clock(clocks.wait_for_players(replace(table, visible=True), step), step)


def hide(table: Table, step: Step) -> Table:
    """The table's thread or hall is gone, and the hands with it: its clock waits for a new one."""
    seats = tuple(replace(seat, ready=False) for seat in table.seats)
    return clocks.start_clock(
        replace(table, seats=seats, visible=False, reminded=False).with_timers(gather=None), step
    )


def _restart_clock(before: Table, table: Table, step: Step, index: int) -> Table:
    """Restart the turn's clock only if this seat's coming or going changed whose clock it is."""
    if table.gathering:
        table = clocks.wait_for_players(table, step)
    changed_hands = (
        table.turn == index and before.seats[index].by_person != table.seats[index].by_person
    )
    if changed_hands or (before.gathering, before.attended) != (table.gathering, table.attended):
        return clocks.start_clock(table, step)
    return table


def _acting_seat(table: Table, user: int, version: int) -> int:
    seat = table.seat_of(user)
    require(not table.over and table.version == version, Reason.STALE)
    return seat


def _record_activity(table: Table, step: Step, user: int) -> Table:
    return replace(mark_present(table, step, user=user), touched=step.now)


def _pile(table: Table) -> Pile:
    if table.pile is None:
        raise UserError(Reason.STALE)
    return table.pile
