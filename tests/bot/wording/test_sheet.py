import pytest

from bot.wording.language import language_for
from bot.wording.sheet import sheet_parts, why
from engine.cards import Suit, cards
from engine.differences.ace import Ace
from engine.rules import Rules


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
    found = why(language_for("en"), cards(played), Rules(Ace.LOWEST, Suit.HEARTS))
    assert found == reason + " The Ace is lowest." * ace


@pytest.mark.parametrize("thumbs", [None, Suit.HEARTS])
def test_a_sheet_says_who_wins_the_game_and_gives_no_rule_that_it_later_takes_back(thumbs):
    parts = dict(sheet_parts(language_for("en"), Rules(Ace.LOWEST, thumbs)))

    assert "Most sets win the game, and then most rounds." in parts["The end of a set"]
    assert ("thumb" in parts["Winning a round"]) == bool(thumbs)
    assert "dealer" not in str(parts)
