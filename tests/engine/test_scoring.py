"""Check who is credited with a round or a set in the standings."""

import pytest

from engine.cards import DECK
from engine.players import Level, Player
from engine.sheets import CLASSIC
from engine.table.scoring import set_result
from engine.table.state import Play, Round, Seat, Table

ANN, BOB, COMPUTER = 1, 2, 3
PLAYERS = Player(ANN, 10, "Ann"), Player(BOB, 20, "Bob"), Player(COMPUTER, level=Level.EASY)


def result(winners):
    """Each letter is the winner of a round. In lower case, a stand-in played Ann's card."""
    rounds = tuple(
        Round(
            number,
            (Play(0, DECK[0], letter.isupper()), Play(1, DECK[1], True), Play(2, DECK[2], False)),
            "ABC".index(letter.upper()),
        )
        for number, letter in enumerate(winners, 1)
    )
    seats = tuple(Seat(player, CLASSIC[0]) for player in PLAYERS)
    return set_result(Table(CLASSIC[0], seats, 1, 0, public_rules=True, rounds=rounds))


@pytest.mark.parametrize(
    ("rounds", "winners", "credited", "played"),
    [
        ("aaaaabbbB", (ANN,), (), (ANN, BOB)),
        ("AAAAABBBb", (ANN,), (ANN,), (ANN, BOB)),
        ("AAAaaBBBC", (ANN,), (ANN,), (ANN, BOB)),
        ("AAaaaBBBC", (ANN,), (), (ANN, BOB)),
        ("AAaBBBCCC", (ANN, BOB, COMPUTER), (BOB,), (ANN, BOB)),
        ("aaaaaaaaa", (ANN,), (), (BOB,)),
        ("AAAA", (), (), (ANN, BOB)),
    ],
)
def test_a_set_is_theirs_if_their_own_rounds_match_any_other_seats(
    rounds, winners, credited, played
):
    ended = result(rounds)
    assert (ended.winners, ended.earned_by, ended.present) == (winners, credited, played)
    assert ended.stood_in == (ANN,) * rounds.count("a")
