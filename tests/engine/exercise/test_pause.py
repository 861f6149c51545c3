"""No pile is given while the exercise stands still, and its players are called back after it."""

import pytest

from engine import actions
from engine.events import Reminded
from engine.exercise import entrants, trainer
from engine.players import Person
from engine.rules import playable
from engine.table import moves
from tests.engine.simulated import Hall, guests

DEPARTURES = {
    "leaves": lambda user: (entrants.withdraw, {"user": user}),
    "is removed": lambda user: (entrants.remove, {"user": user}),
    "is banned": lambda user: (actions.remove_user, {"user": user}),
    "is erased": lambda user: (actions.forget, {"user": user}),
    "is moved": lambda user: (entrants.transfer, {"user": user, "number": 2}),
    "becomes a trainer": lambda user: (trainer.add_trainer, {"person": Person(user, "Cas")}),
}


def two_of_three_agree():
    """Return the hall, and the one player at table 1 who has not pointed at its first seat."""
    hall = Hall(guests(6), games=2, table_size=3)
    hall.move_on()
    while (table := hall.state.table(1)).turn is not None:
        seat = table.seats[table.turn]
        card = playable(seat.hand, table.cards)[0]
        hall.at(1, moves.play_card, user=seat.player.user, card=card, version=table.version)
    *agreeing, last = (player.user for player in table.players)
    for user in agreeing:
        hall.at(1, moves.point, user=user, target=0, version=table.version)
    return hall, last


def winners(hall):
    return [finished.winner for finished in hall.state.table(1).rounds]


@pytest.mark.parametrize("how", DEPARTURES)
@pytest.mark.parametrize("stop", [None, trainer.pause, actions.after_long_break])
def test_a_departure_decides_a_pile_at_once_or_when_play_resumes(how, stop):
    hall, last = two_of_three_agree()
    if stop:
        hall.do(stop)
    action, arguments = DEPARTURES[how](last)

    hall.do(action, **arguments)
    assert winners(hall) == ([] if stop else [0])

    hall.do(trainer.resume)
    assert winners(hall) == [0]


def test_whoever_was_reminded_before_a_long_break_is_reminded_again_after_it():
    hall = Hall(guests(6), games=2, table_size=3)
    for stop in (trainer.pause, actions.after_long_break):
        hall.at(1, moves.remind, version=hall.state.table(1).version)
        hall.do(stop)
        hall.do(trainer.resume)
    hall.at(1, moves.remind, version=hall.state.table(1).version)

    assert len(hall.of(Reminded)) == 2
