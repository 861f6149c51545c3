"""`python -m benchmarks.ratings` measures how well the rating finds skill."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.computers_sets import STEP, dealt, easy, normal, play_card
from benchmarks.ratings import ratings_after
from engine.events import Ending, Outcome
from engine.players import Level
from engine.rating import SET_WEIGHT, Record, rated_sets
from engine.sheets import CLASSIC
from engine.table import moves, sets
from engine.table.state import Presence


def rating_after(*rounds, seats=3, pressed=1):
    """After sets in which one player won so many rounds, against a par of 3."""
    record = Record()
    for won in rounds:
        record = record.with_set(Outcome(1, won, 3, pressed), SET_WEIGHT[seats])
    return record.rating


@pytest.mark.parametrize(
    ("rounds", "seats", "rating"),
    [
        ([3], 3, 1000),
        ([4], 3, 1027),  # 1000 + 300 × 1 ÷ (10 + 1)
        ([2], 3, 973),
        ([5, 2, 4], 3, 1046),  # 1000 + 300 × 2 ÷ (10 + 3)
        ([4] * 10, 3, 1150),
        ([4] * 10, 4, 1188),  # 1000 + 300 × 10 ÷ (10 + 6)
        ([4] * 10, 5, 1231),
        ([4] * 10, 6, 1250),
    ],
)
def test_a_rating_is_the_formula_that_the_screens_give(rounds, seats, rating):
    assert rating_after(*rounds, seats=seats) == rating


@given(st.lists(st.integers(0, 9), max_size=30), st.integers(0, 8))
def test_fewer_rounds_never_give_a_higher_rating(earlier, rounds):
    assert rating_after(*earlier, rounds) < rating_after(*earlier, rounds + 1)


def test_whoever_presses_no_card_can_lose_but_not_gain():
    assert (rating_after(5, pressed=0), rating_after(2, pressed=0)) == (1000, 973)


def test_a_stopped_set_counts_for_whoever_stopped_it_or_had_left():
    table, step = dealt(CLASSIC[0].rules, 4, seed=1), replace(STEP, events=[])
    for _ in range(5):
        table, _ = play_card(table, normal)
    table = moves.stand_in(table, step, 2, Presence.LEFT)
    sets.end_game(table, step, Ending.STOPPED, by=1)

    assert [outcome.player for outcome, _ in rated_sets(step.events[-1])] == [1, 3]


def test_careful_play_is_rated_above_careless_play():
    careful, careless = (ratings_after(60, way, [Level.NORMAL] * 2, 3) for way in (normal, easy))
    assert max(careless) < 900 and min(careful) > 950
