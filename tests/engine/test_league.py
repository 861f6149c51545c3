from hypothesis import given
from hypothesis import strategies as st

from engine.league import Award, Prize


def test_everyone_gets_a_point_and_one_for_each_person_below():
    awards = Prize(1).awards({1: 13, 2: 9, 3: 13, 4: 0})

    assert [award[:2] for award in awards.values()] == [(1, 3), (3, 2), (1, 3), (4, 1)]


def test_a_night_gives_three_times_that_and_a_title_for_beating_someone():
    night = Prize(3, has_title=True)

    assert night.awards({1: 0.5, 2: -1}) == {1: Award(1, 6, True), 2: Award(2, 3, False)}
    assert night.awards({1: 0.5}) == {1: Award(1, 3, False)}


@given(st.lists(st.integers(0, 3), min_size=1, max_size=7), st.booleans())
def test_a_void_leaves_what_the_others_would_have_got_alone(scores, has_title):
    prize, by_user = Prize(3, has_title), dict(enumerate(scores))
    others = {user: score for user, score in by_user.items() if user}

    assert prize.without(prize.awards(by_user), 0) == prize.awards(others)
