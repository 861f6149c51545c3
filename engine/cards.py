from enum import StrEnum
from typing import NamedTuple


class Suit(StrEnum):
    CLUBS = "♣"
    SPADES = "♠"
    DIAMONDS = "♦"
    HEARTS = "♥"


class Rank(StrEnum):
    """Which rank beats which is for a sheet to say: see `Rules.strength`."""

    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read what `str` writes, such as `10♥`."""
        return cls(Rank(text[:-1]), Suit(text[-1:]))

    def __str__(self) -> str:
        return self.rank + self.suit


DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)


def cards(text: str) -> tuple[Card, ...]:
    """Read cards separated by spaces."""
    return tuple(Card.parse(word) for word in text.split())
