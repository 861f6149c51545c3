from random import Random
from statistics import fmean, pvariance

import pytest

from benchmarks.ratings_club import careless, play
from engine.cards import DECK, cards
from engine.computer.par import CARELESS_SHARE, pars
from engine.sheets import CLASSIC

HEARTS, LOW_ACE_NO_THUMBS = CLASSIC[0].rules, CLASSIC[2].rules
BY_SUIT = [DECK[start : start + 7] for start in range(0, 28, 7)]


def test_par_follows_the_sheet_and_who_opens():
    assert pars(BY_SUIT, 1, HEARTS, Random(1)) == (0, 0, 0, 7)
    assert pars(BY_SUIT, 1, LOW_ACE_NO_THUMBS, Random(1)) == (0, 7, 0, 0)


def test_par_is_a_mean_over_careful_and_careless_play():
    hands = [cards("K♠ 8♠"), cards("Q♠ 9♠"), cards("8♦ 9♦")]

    assert pars(hands, 0, HEARTS, Random(1))[2] == 0
    assert pars([cards("A♠ 8♣"), cards("K♠ 9♣"), cards("8♦ 9♦")], 0, HEARTS, Random(1)) == (1, 1, 0)
    assert 1 < pars([cards("A♠ Q♠"), cards("K♠ 9♠"), cards("8♦ 9♦")], 1, HEARTS, Random(1))[0] <= 2


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
def test_an_average_player_makes_par_and_par_explains_most_of_their_luck(seats):
    sets = [play([careless(CARELESS_SHARE)] * seats, HEARTS, seed) for seed in range(120)]
    first = [ended.outcomes[0] for ended in sets]

    for ended in sets:
        assert sum(o.par for o in ended.outcomes) == pytest.approx(28 // seats, abs=0.31)
    assert abs(fmean(o.above_par for o in first)) < 0.2
    assert pvariance([o.above_par for o in first]) < 0.45 * pvariance([o.rounds for o in first])
