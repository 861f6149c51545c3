from random import Random

import pytest

from benchmarks.computers_sets import STEP, dealt, normal
from engine.computer.solver import Playout, solve
from engine.sheets import CLASSIC
from engine.table import sets
from engine.table.views import seat_view
from tests.engine.searches import result_of

RULE_SETS = list(dict.fromkeys(sheet.rules for sheet in CLASSIC))
each_rule_set = pytest.mark.parametrize("rules", RULE_SETS, ids=lambda r: f"{r.ace}-{r.thumbs}")


def late_in_a_set(rules, seed, cards_left):
    """A real table between two rounds, and the solver's picture of what is left of its deal."""
    table, rng = dealt(rules, 3, seed), Random(seed)
    while table.plays or len(table.seats[0].hand) > cards_left:
        table = play(table, rng.choice(seat_view(table, table.turn).playable))
    whole = Playout([seat.hand for seat in dealt(rules, 3, seed).seats], 0, rules)
    hands = tuple(whole.order.bits(seat.hand) for seat in table.seats)
    whole.start = whole.start._replace(hands=hands, opener=table.turn)
    return table, whole


def play(table, card):
    return sets.put_card(table, STEP, table.turn, card)


def outcomes(table, choose):
    """The first seat's rounds after every line that `choose` allows, played at a real table."""
    if table.turn is None:
        return [table.seats[0].rounds]
    view = seat_view(table, table.turn)
    cards = choose(view) if table.turn == 0 else [normal(view, Random(0))]
    return [won for card in cards for won in outcomes(play(table, card), choose)]


def test_there_are_four_rule_sets():
    assert len(RULE_SETS) == 4


@each_rule_set
def test_the_solver_agrees_with_trying_every_line_at_a_real_table(rules):
    varied = 0
    for seed in range(12):
        table, playout = late_in_a_set(rules, seed, cards_left=5)

        every = outcomes(table, lambda view: view.playable)

        assert table.seats[0].rounds + result_of(solve(playout)).most() == max(every)
        varied += min(every) < max(every)
    assert varied >= 6


@each_rule_set
def test_no_random_line_wins_more_than_the_solver_says(rules):
    rng, table = Random(1), dealt(rules, 3, seed=7)
    playout = Playout([seat.hand for seat in table.seats], table.turn, rules)
    most = result_of(solve(playout)).most()

    won = [outcomes(table, lambda view: [rng.choice(view.playable)])[0] for _ in range(150)]

    assert most - 1 <= max(won) <= most


@each_rule_set
def test_the_mean_of_careful_play_is_what_normal_wins(rules):
    table = dealt(rules, 3, seed=3)
    playout = Playout([seat.hand for seat in table.seats], table.turn, rules)

    mean = result_of(result_of(solve(playout)).mean(0))

    assert [mean] == outcomes(table, lambda view: [normal(view, Random(0))])
