from dataclasses import fields, replace
from itertools import pairwise, permutations

import pytest

from engine.cards import DECK, Card, Suit, cards
from engine.differences import DIFFERENCES
from engine.differences.ace import Ace
from engine.rules import Rules, differences_among, playable, winning_card
from engine.sheets import CLASSIC, PACKS, Pack, quiz, sheets_for

HIGH_HEARTS, LOW_HEARTS = Rules(Ace.HIGHEST, Suit.HEARTS), Rules(Ace.LOWEST, Suit.HEARTS)
HIGH_NONE, LOW_NONE = Rules(Ace.HIGHEST, None), Rules(Ace.LOWEST, None)


@pytest.mark.parametrize(
    ("played", "winners"),
    [
        ("9♠ K♠ 10♠", "K♠ K♠ K♠ K♠"),
        ("A♣ 8♣ K♦", "A♣ 8♣ A♣ 8♣"),
        ("Q♦ 8♥ K♦", "8♥ 8♥ K♦ K♦"),
        ("A♠ A♥ 8♥ 9♠", "A♥ 8♥ A♠ 9♠"),
        ("A♦ K♣ K♠", "A♦ A♦ A♦ A♦"),
        ("10♥ A♥ A♠", "A♥ 10♥ A♥ 10♥"),
    ],
)
def test_each_worked_round_has_the_winner_that_the_rules_give(played, winners):
    rule_sets = (HIGH_HEARTS, LOW_HEARTS, HIGH_NONE, LOW_NONE)
    assert tuple(winning_card(cards(played), rules) for rules in rule_sets) == cards(winners)


@pytest.mark.parametrize(
    ("played", "winners"),
    [
        ("9♠ K♠ 10♠", "10♠ 9♠ 9♠ K♠"),
        ("J♦ 10♦ K♦", "10♦ 10♦ J♦ K♦"),
        ("10♣ A♣ 8♠", "A♣ 10♣ 10♣ A♣"),
        ("8♦ A♥ 9♦", "A♥ A♥ A♥ A♥"),
        ("8♠ 10♥ Q♥ A♠", "10♥ 10♥ Q♥ Q♥"),
    ],
)
def test_each_veterans_sheet_picks_its_own_winner(played, winners):
    """The four sheets have the 10 over the King, the lowest winning, both, and neither."""
    found = (winning_card(cards(played), rules) for rules in PACKS["veterans"].rules)
    assert tuple(found) == cards(winners)


def test_veterans_find_the_ace_and_thumbs_alike_even_at_two_tables():
    for rules in (PACKS["veterans"].rules, PACKS["veterans"].rules[:2]):
        assert [d.field for d in differences_among(rules)] == ["ten", "wins"]


@pytest.mark.parametrize("pack", PACKS)
def test_no_other_rules_of_a_pack_pass_a_sheets_quiz(pack):
    pack = PACKS[pack]
    for own, other in permutations(set(pack.rules), 2):
        rounds = quiz(pack, own)
        assert len(rounds) == 2, (
            "a pack must vary two differences, as screens speak of two questions"
        )
        if own.thumbs or replace(other, thumbs=None) != own:
            assert any(winning_card(r, own) != winning_card(r, other) for r in rounds)


def test_follow_suit_if_you_can():
    hand = cards("8♣ A♥ K♣")
    assert playable(hand, cards("9♣ 9♥")) == cards("8♣ K♣")
    assert playable(hand, cards("9♠")) == playable(hand, ()) == hand


def test_every_card_is_parsed_from_its_own_text():
    assert len(set(DECK)) == 28
    assert [Card.parse(str(card)) for card in DECK] == list(DECK)


def test_the_classic_pack_has_the_seven_printed_sheets():
    assert [(sheet.title, sheet.rules) for sheet in CLASSIC] == [
        ("Kwikslag", HIGH_HEARTS),
        ("kWikslag", LOW_HEARTS),
        ("kwIkslag", LOW_NONE),
        ("kwiKslag", LOW_HEARTS),
        ("kwikSlag", HIGH_HEARTS),
        ("kwiksLag", HIGH_NONE),
        ("kwikslAg", LOW_NONE),
    ]


@pytest.mark.parametrize(("tables", "last"), [(4, 4), (5, 6), (7, 7), (8, 2), (9, 2), (12, 6)])
def test_the_last_table_of_a_ring_skips_a_sheet_that_matches_the_first(tables, last):
    sheets = sheets_for(PACKS["classic"], tables, ring=True)
    assert sheets == (*(CLASSIC * 2)[: tables - 1], CLASSIC[last - 1])
    assert sheets_for(PACKS["classic"], tables, ring=False) == (CLASSIC * 2)[:tables]


@pytest.mark.parametrize("pack", PACKS)
def test_neighbours_always_differ(pack):
    for tables in range(2, 85):
        sheets = sheets_for(PACKS[pack], tables, ring=True)
        assert all(a.rules != b.rules for a, b in pairwise((*sheets, sheets[0])))


def test_gentle_neighbours_differ_in_one_rule_and_wide_varies_the_suit():
    gentle = [sheet.rules for sheet in sheets_for(PACKS["gentle"], 9, ring=False)]
    assert all((a.ace != b.ace) + (a.thumbs != b.thumbs) == 1 for a, b in pairwise(gentle))
    assert {sheet.rules.thumbs for sheet in PACKS["wide"].sheets} == {*Suit, None}


def test_every_field_of_the_rules_is_a_difference():
    assert [field.name for field in fields(Rules)] == [d.field for d in DIFFERENCES]


def test_two_sheets_serve_three_tables():
    sheets = sheets_for(Pack((HIGH_HEARTS, LOW_NONE)), 3, ring=True)
    assert [sheet.rules for sheet in sheets] == [HIGH_HEARTS, LOW_NONE, HIGH_HEARTS]


def test_eight_sheets_have_eight_titles_and_a_ninth_is_refused():
    rules = (HIGH_HEARTS, LOW_NONE) * 4
    assert len({sheet.title for sheet in Pack(rules).sheets}) == 8
    with pytest.raises(ValueError, match="at most 8"):
        Pack((*rules, HIGH_NONE))


@pytest.mark.parametrize("rules", [(), (LOW_NONE,), (LOW_NONE, LOW_NONE)])
def test_a_pack_without_a_difference_is_refused(rules):
    with pytest.raises(ValueError, match="two sheets whose rules differ"):
        Pack(rules)
