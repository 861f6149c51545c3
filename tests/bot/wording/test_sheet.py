import pytest

from bot.wording.language import language_for
from bot.wording.sheet import why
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
