from functools import cache
from itertools import product
from random import Random
from statistics import fmean

import pytest

from benchmarks.computers_sets import STEP, at_random, normal
from engine.computer import search
from engine.computer.solver import solve
from engine.daily import playing, review
from engine.daily.deals import choose_deals
from engine.daily.state import Day
from engine.daily.views import own_view, try_view
from engine.players import Person
from engine.sheets import CLASSIC
from tests.engine.searches import result_of

# These have the four rule sets.
SHEETS = (0, 1, 2, 5)
each_sheet = pytest.mark.parametrize("sheet", SHEETS)


@cache
def day(sheet):
    deals = result_of(choose_deals(sheet, CLASSIC[sheet].rules))
    return Day(date="2027-01-01", ends=1, sheet=CLASSIC[sheet], deals=deals, season=1, key=0)


@cache
def solutions(sheet):
    return [result_of(solve(deal.playout(CLASSIC[sheet].rules))) for deal in day(sheet).deals]


def played(sheet, strategy, seed=0):
    daily = playing.begin(STEP, day=day(sheet), day_id=0, person=Person(1, "Ann"))
    rng = Random(seed)
    while not daily.over:
        table = daily.only_table
        if daily.between_sets:
            daily = playing.deal_next(daily, STEP, number=table.set_number + 1)
        else:
            card = strategy(own_view(table), rng)
            daily = playing.play_card(daily, STEP, card=card, version=table.version)
    return daily


@each_sheet
def test_in_a_chosen_deal_care_wins_a_round_and_the_best_line_wins_more(sheet):
    careful = played(sheet, normal).sets
    careless = [played(sheet, at_random, seed).sets for seed in range(60)]

    for index, deal in enumerate(day(sheet).deals):
        mean = fmean(each[index].won for each in careless)
        # Sixty lines give the mean to within a third of a round.
        assert mean + 0.65 < careful[index].won < deal.best
        assert mean - 0.35 < deal.par < careful[index].won
        assert max(each[index].won for each in careless) <= deal.best


def test_each_seat_opens_one_set():
    daily, openers = played(0, normal), []
    for index in range(3):
        openers.append(len(review.replay(daily, index, ()).plays))

    assert openers == [0, 2, 1]


@each_sheet
def test_the_cards_in_a_review_add_up_to_what_was_lost_and_the_worst_comes_first(sheet):
    for seed in range(10):
        daily = played(sheet, at_random, seed)

        costs = [card.cost for card in review.costly_cards(daily, solutions(sheet))]

        assert sum(costs) == daily.best - daily.rounds
        assert costs == sorted(costs, reverse=True)


@each_sheet
def test_following_the_better_line_wins_what_the_review_promised(sheet, monkeypatch):
    monkeypatch.setattr(search, "WORK_PER_MOVE", 600)
    daily = played(sheet, at_random)
    cards = review.costly_cards(daily, solutions(sheet))

    for costly in cards:
        solution = solutions(sheet)[costly.index]
        line = (*costly.line, result_of(review.judge(daily, costly, solution)).best)
        while (view := own_view(review.replay(daily, costly.index, line))).hand:
            line += (review.best_card(solution, line, view),)

        assert view.table.seats[0].won == costly.before
    assert cards


def test_a_card_is_an_error_only_if_hard_would_have_won_more(monkeypatch):
    monkeypatch.setattr(search, "WORK_PER_MOVE", 600)
    kinds = set()
    for sheet, strategy in product(SHEETS, (at_random, normal)):
        daily = played(sheet, strategy)
        for costly in review.costly_cards(daily, solutions(sheet)):
            solution = solutions(sheet)[costly.index]

            verdict = result_of(review.judge(daily, costly, solution))

            *_, hard = search.best_so_far(
                verdict.view, review.replay(daily, costly.index, costly.line).rng("card")
            )
            assert verdict.is_error == (solution.most((*costly.line, hard)) > costly.after)
            kinds.add(verdict.is_error)
    assert kinds == {True, False}


def test_a_view_tells_no_best_number_of_a_set_that_is_still_to_be_played():
    daily = playing.begin(STEP, day=day(0), day_id=0, person=Person(1, "Ann"))

    assert try_view(daily).sets == ()
