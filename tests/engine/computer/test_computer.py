from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise
from random import Random
from statistics import fmean

import pytest

from benchmarks.computers_sets import STEP, at_random, deal_share, dealt, easy, hard, normal
from engine.cards import DECK, Card, cards
from engine.computer import search
from engine.computer.habits import order_of, single_cards
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.sheets import CLASSIC, PACKS
from engine.table import sets
from engine.table.state import Referee
from engine.table.views import seat_view

RULE_SETS = list(dict.fromkeys(sheet.rules for pack in PACKS.values() for sheet in pack.sheets))
COUNTS = range(MIN_SEATS, MAX_SEATS + 1)
HIGH_HEARTS, LOW_HEARTS, LOW_NONE = (sheet.rules for sheet in CLASSIC[:3])


@pytest.fixture
def brief_search(monkeypatch):
    monkeypatch.setattr(search, "WORK_PER_MOVE", 600)


def turns(table, strategy):
    """Yield the table and the view of the seat that is to play, for each turn of a set."""
    while table.turn is not None:
        view = seat_view(table, table.turn)
        yield table, view
        table = sets.put_card(table, STEP, view.seat, strategy(view, table.rng("card")))


def after(played, hands, rules=HIGH_HEARTS):
    """Return the next player's view, once `played` is laid from these hands."""
    table = dealt(rules, len(hands), seed=0)
    for seat, hand in enumerate(hands):
        table = table.with_seat(seat, hand=cards(hand))
    for card in cards(played):
        table = sets.put_card(table, STEP, table.turn, card)
    return seat_view(table, table.turn)


@pytest.mark.usefixtures("brief_search")
@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("rules", RULE_SETS, ids=lambda r: f"{r.ace}-{r.thumbs}-{r.ten}-{r.wins}")
def test_every_level_plays_a_legal_card_at_every_turn(rules, count):
    for others in at_random, normal:
        for table, view in turns(dealt(rules, count, seed=RULE_SETS.index(rules)), others):
            chance = table.rng("test")
            picks = {easy(view, chance), normal(view, chance), *search.best_so_far(view, chance)}
            assert picks <= set(view.playable)


@pytest.mark.usefixtures("brief_search")
@pytest.mark.parametrize("count", COUNTS)
def test_every_level_copes_with_piles_given_to_the_wrong_seat_or_to_nobody(count):
    table, chance = replace(dealt(HIGH_HEARTS, count, seed=1), referee=Referee.VOTE), Random(count)
    while table.turn is not None:
        view = seat_view(table, table.turn)
        picks = [strategy(view, chance) for strategy in (easy, normal, hard)]
        assert set(picks) <= set(view.playable)
        table = sets.put_card(table, STEP, view.seat, picks[0])
        if table.pile:
            table = sets.award(table, STEP, chance.choice([None, *range(count)]))
    assert len(table.rounds) == len(DECK) // count


@pytest.mark.usefixtures("brief_search")
@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("strategy", [easy, normal, hard])
def test_changing_the_hidden_cards_never_changes_a_choice(strategy, count):
    shuffler, changed = Random(count), 0
    for table, view in turns(dealt(HIGH_HEARTS, count, seed=2), at_random):
        seen = {*view.hand, *table.cards, *(card for r in table.rounds for card in r.cards)}
        hidden = [card for card in DECK if card not in seen]
        shuffler.shuffle(hidden)
        other = table
        for index, seat in enumerate(table.seats):
            if index != view.seat:
                other = other.with_seat(index, hand=tuple(hidden.pop() for _ in seat.hand))
        changed += other != table

        choice = strategy(seat_view(other, view.seat), other.rng("card"))

        assert choice == strategy(view, table.rng("card"))
    assert changed > 20


@pytest.mark.parametrize(
    ("rules", "played", "hand", "expected"),
    [
        (HIGH_HEARTS, "", "A♣ A♥ 9♠", "A♥"),
        (LOW_HEARTS, "", "A♣ K♠ 9♥", "K♠"),
        (HIGH_HEARTS, "", "8♣ Q♠ 9♠ 8♥ 9♥ 10♥", "9♠"),
        (HIGH_HEARTS, "10♦", "8♦ J♦ A♦", "A♦"),
        (HIGH_HEARTS, "10♦ 9♦", "8♦ J♦ A♦", "J♦"),
        (LOW_HEARTS, "Q♦", "8♦ J♦ A♦", "A♦"),
        (HIGH_HEARTS, "10♦ 9♥", "8♦ A♦ K♥", "8♦"),
        (HIGH_HEARTS, "10♦ 9♥", "8♣ 8♥ J♥ K♥", "J♥"),
        (HIGH_HEARTS, "10♦ A♥", "Q♣ 8♥", "Q♣"),
        (LOW_NONE, "10♦", "8♣ 9♥", "8♣"),
    ],
)
def test_normal_picks_the_expected_card(rules, played, hand, expected):
    view = after(played, [*played.split(), hand, "", ""][:3], rules)

    assert normal(view, Random(0)) == Card.parse(expected)


@pytest.mark.parametrize("rules", PACKS["veterans"].rules, ids=str)
def test_normal_plays_as_well_by_the_veterans_sheets(rules):
    assert fmean(deal_share(normal, at_random, rules, seed) for seed in range(200)) >= 0.35


def test_normal_wins_38_percent_against_random_players_on_sheet_one():
    assert fmean(deal_share(normal, at_random, HIGH_HEARTS, seed) for seed in range(200)) >= 0.38


@pytest.mark.parametrize("rules", dict.fromkeys(sheet.rules for sheet in CLASSIC), ids=str)
def test_normal_is_well_above_chance_against_easy_on_every_sheet(rules):
    assert fmean(deal_share(normal, easy, rules, seed) for seed in range(25)) > 0.32


@pytest.mark.parametrize("count", COUNTS)
def test_hard_samples_only_deals_that_fit_what_it_has_seen(count):
    order, chance, fitted = order_of(LOW_HEARTS), Random(0), 0
    for table, view in turns(dealt(LOW_HEARTS, count, seed=3), at_random):
        rounds = [*(finished.plays for finished in table.rounds), table.plays]
        plays = [(p.seat, p.card, each[0].card.suit) for each in rounds for p in each]
        lacks = {(seat, suit) for seat, card, suit in plays if card.suit is not suit}
        deals = [search.sample_deal(view, search.infer(view), chance) for _ in range(10)]
        for hands in (hands for hands, weight in deals if weight):
            held = [
                (seat, order.card[c]) for seat, hand in enumerate(hands) for c in single_cards(hand)
            ]
            assert [hand.bit_count() for hand in hands] == [len(s.hand) for s in table.seats]
            assert hands[view.seat] == order.bits(view.hand)
            assert len({card for _, card, *_ in held + plays}) == len(held + plays)
            assert not lacks & {(seat, card.suit) for seat, card in held}
            fitted += bool(lacks)
    assert fitted > 50


def test_hards_weights_make_every_fitting_deal_as_likely_as_another():
    view, chance, weights = after("", ["", "", "", ""]), Random(0), Counter()
    # The first card may be with seat 1 or 2, the second with 2 or 3, the third anywhere.
    odds = {1: [(1, 1), (2, 1)], 2: [(2, 1), (3, 1)], 4: [(1, 1), (2, 1), (3, 1)]}
    inference = search.Inference((0, 1, 1, 1, 0), odds, (), frozenset())
    for _ in range(4000):
        hands, weight = search.sample_deal(view, inference, chance)
        weights[tuple(hands)] += weight

    assert [w / weights.total() for w in weights.values()] == pytest.approx([1 / 3] * 3, abs=0.03)


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("rules", [HIGH_HEARTS, LOW_NONE], ids=str)
def test_hards_play_out_of_the_true_deal_ends_as_a_table_of_normals_does(rules, count):
    order = order_of(rules)
    for seed in range(5):
        ends = []
        for table, view in turns(dealt(rules, count, seed), normal):
            assert not search.infer(view).erratic
            hands = [order.bits(seat.hand) for seat in table.seats]
            card = normal(view, Random(0))
            position = search.Position.of(view)
            ends.append(position.play_out(hands, order.bit[card], frozenset(), Random(0)))
        over = sets.put_card(table, STEP, view.seat, card)
        assert ends == [[seat.rounds for seat in over.seats]] * len(ends)


def test_hard_notices_a_player_who_held_back_a_winning_card():
    view = after("10♦ 8♦ 9♦ J♦ A♦", ["10♦ J♦", "8♦ A♦", "9♦ 8♣"])

    assert search.infer(view).erratic == {1}


def test_hard_beats_normal_players_by_choosing_other_cards(monkeypatch):
    monkeypatch.setattr(search, "WORK_PER_MOVE", 4000)

    assert fmean(deal_share(hard, normal, LOW_NONE, seed) for seed in range(30)) > 0.27


def test_hard_yields_often_and_does_not_search_a_forced_card(monkeypatch):
    sampled, sample_deal = [], search.sample_deal
    monkeypatch.setattr(
        search, "sample_deal", lambda *given: sampled.append(1) or sample_deal(*given)
    )
    _, first = next(turns(dealt(HIGH_HEARTS, 4, seed=0), normal))
    _, last = next(islice(turns(dealt(HIGH_HEARTS, 4, seed=0), normal), 27, None))

    assert list(search.best_so_far(last, Random(0))) == list(last.hand)
    assert not sampled
    done = [len(sampled) for _ in search.best_so_far(first, Random(0))]
    assert done[-1] > 50
    assert max(later - earlier for earlier, later in pairwise(done)) < 10
