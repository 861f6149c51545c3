"""`python -m benchmarks.ratings` measures the same things, closely."""

from dataclasses import replace
from itertools import pairwise
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.computers_sets import easy, normal
from benchmarks.ratings import ratings_after
from benchmarks.ratings_club import thrower
from engine.events import Outcome
from engine.players import Level, Player
from engine.rating import Evidence, Record, rate
from engine.sheets import CLASSIC

RULES = CLASSIC[0].rules


def a_set(rounds, *opponents):
    """User 1 wins these rounds against a par of 3. An opponent is a user or a level."""
    outcomes = {Player(1, user=1): Outcome(1, rounds, 3, 9, rounds)}
    for number, who in enumerate(opponents, 2):
        if isinstance(who, Level):
            outcomes[Player(number, level=who)] = Outcome(number, 3, 3, 0, None)
        else:
            outcomes[Player(number, user=who)] = Outcome(number, 3, 3, 9, None)
    return outcomes


def ratings(sets):
    record, found = Record(), []
    for outcomes in sets:
        record = rate(outcomes, RULES, {1: record})[1]
        found.append(record.rating)
    return found


def test_par_against_average_players_changes_nothing_and_a_round_more_gives_28_points():
    assert ratings([a_set(3, 2, 3)]) == [1000]
    # 300 points × 1 round / 0.89 × 1.1 / (12 + 1.1)
    assert ratings([a_set(4, 2, 3)]) == [1028]
    assert ratings([a_set(2, 2, 3)]) == [972]


def test_the_same_result_is_worth_more_against_better_players():
    against = [ratings([a_set(4, level, level)])[0] for level in Level]
    strong = {2: Record(50, Evidence(40, 20))}

    assert against == sorted(set(against))
    assert rate(a_set(4, 2, 3), RULES, strong)[1].rating > 1028


def test_a_stand_in_counts_as_a_normal_computer():
    stood_in = {p: replace(o, own_cards=0) if p.user != 1 else o for p, o in a_set(4, 2, 3).items()}

    assert ratings([stood_in]) == ratings([a_set(4, Level.NORMAL, Level.NORMAL)])


def test_sets_against_the_same_people_count_less_and_less():
    same = ratings([a_set(5, 2, 3)] * 100)
    strangers = ratings([a_set(5, 2 * n, 2 * n + 1) for n in range(1, 101)])

    gains = [after - before for before, after in pairwise([1000, *same])]
    assert gains == sorted(gains, reverse=True) and min(gains) == 0
    assert same[-1] == 1060 < strangers[5]


def test_a_computer_beside_a_friend_does_not_lift_the_limit():
    assert max(ratings([a_set(6, 2, Level.HARD)] * 200)) < 1060


@given(st.lists(st.integers(0, 9), max_size=30), st.integers(0, 8), st.sampled_from([3, "easy"]))
def test_fewer_rounds_never_give_a_higher_rating(earlier, rounds, third):
    third = Level(third) if third == "easy" else third
    past = [a_set(won, 2, third) for won in earlier]

    fewer, more = (ratings([*past, a_set(won, 2, third)])[-1] for won in (rounds, rounds + 1))
    assert fewer <= more


def test_neither_easy_computers_nor_friends_lift_anyone_over_good_play():
    good = fmean(ratings_after(100, normal, [Level.NORMAL] * 2, 4))
    friends = {2: thrower(0), 3: thrower(0)}

    assert max(ratings_after(100, easy, [Level.EASY] * 2, 2)) < 900 < good
    assert max(ratings_after(50, normal, friends, 2, friends=friends)) <= 1060 < good
    assert fmean(ratings_after(100, normal, [Level.EASY] * 2, 4)) == pytest.approx(good, abs=50)
