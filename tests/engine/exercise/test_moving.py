"""Check who changes tables, at the bell or by a trainer's choice, and what goes with them."""

from dataclasses import replace
from random import Random

import pytest

from engine.errors import Reason, UserError
from engine.events import SetEnded, StoodIn
from engine.exercise import entrants
from engine.exercise.seating import Movement, move
from engine.players import Level, Person, Player
from engine.rules import playable
from engine.sheets import CLASSIC
from engine.step import Step
from engine.table import moves, sets
from engine.table.state import Presence, Seat
from engine.table.views import table_view
from tests.engine.simulated import TIMING, Hall, guests


def movers(*changes):
    """Return the seats that leave a table whose first seat is best and whose last is worst."""
    seats = [Seat(Player(n, user=n), CLASSIC[0], rounds=9 - n) for n in range(1, 9)]
    first = [replace(seat, **change) for seat, change in zip(seats, changes, strict=False)]
    after, _ = move([first, seats[4:]], Movement.RING, (), Random(1))
    return [seat.player.number for seat in first if seat not in after]


def computer(number):
    return {"player": Player(number, level=Level.NORMAL)}


LEFT, REMOVED, IDLE = ({"presence": p} for p in (Presence.LEFT, Presence.REMOVED, Presence.IDLE))


def test_the_best_and_the_worst_people_move():
    assert movers(LEFT, {}, {}, REMOVED) == [2, 3]
    assert movers(computer(1), {}, {}, IDLE) == [2, 3]
    assert movers({"placed": True}, {}, {}, {}) == [2, 4]


def test_with_too_few_people_computers_move_before_empty_seats_do():
    assert movers(LEFT, computer(2), {}, computer(4)) == [2, 4]
    assert movers(LEFT, LEFT, {}, LEFT) == [1, 4]


def give_round(hall, number, user):
    while (table := hall.state.table(number)).turn is not None:
        seat = table.seats[table.turn]
        card = playable(seat.hand, table.cards)[0]
        hall.at(number, moves.play_card, user=seat.player.user, card=card, version=table.version)
    for seat in table.seats:
        if seat.by_person and hall.state.table(number).version == table.version:
            target = table.seat_of(user)
            hall.at(
                number, moves.point, user=seat.player.user, target=target, version=table.version
            )


def seat_of(hall, user):
    table = hall.state.table_of(user)
    return next(seat for seat in table.seats + table.waiting if seat.player.user == user)


@pytest.fixture
def moved():
    """The leader of table 1, with four of its seven rounds, is sent to table 2."""
    hall = Hall(guests(8), games=3)
    hall.move_on()
    leader, other, *_ = hall.state.table(1).players
    for _ in range(4):
        give_round(hall, 1, leader.user)
    hall.do(entrants.transfer, user=leader.user, number=2)
    return hall, leader, other


def test_a_moved_players_piles_go_with_them(moved):
    hall, leader, _ = moved
    shown = table_view(hall.state.table(1))

    assert shown.seats[0].player.computer and not hall.of(StoodIn)
    assert (shown.seats[0].won, shown.seats[0].rounds, shown.previous) == (0, 0, None)
    assert seat_of(hall, leader.user).rounds == 4


@pytest.mark.parametrize("bell", [False, True])
def test_a_moved_players_piles_still_win_the_set(moved, bell):
    hall, leader, other = moved
    if bell:
        hall.move_on()
    else:
        for _ in range(3):
            give_round(hall, 1, other.user)

    (ended,) = (ended for ended in hall.of(SetEnded) if ended.table == 1)
    assert ended.winners == (leader.number,) and leader.number in ended.present
    seat = seat_of(hall, leader.user)
    assert (seat.last_game if bell else (seat.sets, seat.rounds)) == (1, 4)


@pytest.mark.parametrize("rounds", [0, 7], ids=["still waiting", "dealt in"])
def test_the_next_bell_leaves_a_moved_player_where_the_trainer_put_them(moved, rounds):
    hall, leader, _ = moved
    for _ in range(rounds):
        give_round(hall, 2, hall.state.table(2).players[0].user)
    hall.move_on()
    assert hall.state.table(2).find(leader.user) is not None

    give_round(hall, 2, leader.user)
    hall.move_on()
    assert seat_of(hall, leader.user).came_from == 2


@pytest.mark.parametrize("presence", [Presence.LEFT, Presence.REMOVED])
@pytest.mark.parametrize(("back_in_game", "last_game"), [(1, (1, 7)), (2, None)])
def test_a_player_who_lost_their_seat_gets_their_score_back_only_in_the_same_game(
    presence, back_in_game, last_game
):
    hall = Hall(guests(8), games=3)
    hall.move_on()
    leader, other, *_ = hall.state.table(1).players
    for _ in range(7):
        give_round(hall, 1, leader.user)
    hall.do(entrants.withdraw, user=leader.user, presence=presence)
    hall.do(entrants.enter, person=Person(2000, "Late"))
    hall.at(1, moves.mark_present, user=2000)
    for _ in range(7):
        give_round(hall, 1, other.user)
    assert hall.state.table_of(leader.user) is None

    if back_in_game == 2:
        hall.move_on()
    hall.do(entrants.enter, person=Person(leader.user, leader.name), by_trainer=True)
    if back_in_game == 1:
        hall.move_on()

    seat = seat_of(hall, leader.user)
    assert (seat.last_game, seat.earned) == (last_game, (0, 0))


@pytest.mark.parametrize(("rounds_meanwhile", "score"), [(0, (0, 4)), (3, (1, 4))])
def test_a_moved_player_who_leaves_and_comes_back_keeps_their_score(moved, rounds_meanwhile, score):
    hall, leader, other = moved
    hall.do(entrants.withdraw, user=leader.user)
    for _ in range(rounds_meanwhile):
        give_round(hall, 1, other.user)
    hall.do(entrants.enter, person=Person(leader.user, leader.name))

    assert seat_of(hall, leader.user).earned == score


def test_someone_who_was_removed_cannot_be_moved_back_in(moved):
    hall, _, other = moved
    hall.do(entrants.withdraw, user=other.user, presence=Presence.REMOVED)
    with pytest.raises(UserError, match=Reason.NOT_PLAYING.name):
        hall.do(entrants.transfer, user=other.user, number=2)


def test_a_set_cut_short_for_a_newcomer_does_not_inherit_the_last_sets_winner():
    hall = Hall(guests(1), computers=5, table_size=3)
    hall.move_on()
    (user,) = hall.state.occupants
    number = hall.state.table_of(user).number
    while hall.state.table(number).set_number < 2:
        hall.play_round(number)
    table = hall.state.table(number)
    assert table.previous and not table.rounds
    gone = table.with_seat(table.seat_of(user), presence=Presence.LEFT)
    newcomer = Seat(Player(99, user=99), CLASSIC[0], ready=True)

    table = sets.deal_in_newcomers(replace(gone, waiting=(newcomer,)), Step(0, TIMING))

    assert table.set_number == 3 and table.previous is None
