import pytest

from bot.wording.language import language_for
from bot.wording.sheet import sheet_parts, why_card_wins
from engine.cards import Suit, cards
from engine.differences.ace import Ace
from engine.rules import Rules
from engine.sheets import CLASSIC, PACKS


@pytest.mark.parametrize(
    ("played", "reason", "ace"),
    [
        ("9♠ K♠ 10♠", "K♠ wins: it is the highest card of the opening suit, spades.", False),
        ("10♥ A♥ A♠", "10♥ wins: it is the highest card of the opening suit, hearts.", True),
        ("A♦ K♣ K♠", "A♦ wins: nobody else played the opening suit, diamonds.", False),
        ("A♦ 8♥ K♦", "8♥ wins: hearts are thumbs, and beat every other suit.", False),
        ("A♠ A♥ 8♥", "8♥ wins: hearts are thumbs, and it is the highest of them.", True),
    ],
)
def test_a_verdict_names_the_ace_only_where_its_rank_decided(played, reason, ace):
    found = why_card_wins(language_for("en"), cards(played), Rules(Ace.LOWEST, Suit.HEARTS))
    assert found == reason + " The Ace is lowest." * ace


@pytest.mark.parametrize("thumbs", [None, Suit.HEARTS])
def test_a_sheet_says_who_wins_the_game_and_gives_no_rule_that_it_later_takes_back(thumbs):
    parts = dict(sheet_parts(language_for("en"), Rules(Ace.LOWEST, thumbs)))

    assert "Most sets win the game, and then most rounds." in parts["The end of a set"]
    assert ("thumb" in parts["Winning a round"]) == bool(thumbs)
    assert "dealer" not in str(parts)


@pytest.mark.parametrize("rules", PACKS["veterans"].rules)
def test_a_veterans_sheet_has_the_usual_parts_and_tells_only_its_own_rules(rules):
    _ = language_for("en")
    parts = dict(sheet_parts(_, rules))
    order = "8, 9, J, Q, K, 10, A" if rules.ten == "over_king" else "8, 9, 10, J, Q, K, A"
    other = "lowest" if rules.wins == "highest" else "highest"

    assert list(parts) == [heading for heading, _body in sheet_parts(_, CLASSIC[0].rules)]
    assert order in parts["The cards"]
    assert ("The 10" in parts.pop("The cards")) == (rules.ten == "over_king")
    assert f"The {rules.wins} of the opening suit wins" in parts["Winning a round"]
    assert f"the {rules.wins} wins" in parts["Thumbs"] and other not in str(parts)


@pytest.mark.parametrize(
    ("played", "reason", "ten"),
    [
        ("J♦ 10♦ K♦", "J♦ wins: it is the lowest card of the opening suit, diamonds.", True),
        ("9♦ 10♦ K♣", "9♦ wins: it is the lowest card of the opening suit, diamonds.", False),
        ("8♠ 10♥ Q♥", "Q♥ wins: hearts are thumbs, and it is the lowest of them.", True),
    ],
)
def test_a_verdict_names_the_10_only_beside_a_jack_queen_or_king(played, reason, ten):
    found = why_card_wins(language_for("en"), cards(played), PACKS["veterans"].rules[2])
    assert found == reason + " The 10 ranks just above the King." * ten
