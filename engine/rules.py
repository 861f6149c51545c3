"""The rules say which cards may be played, and which one wins."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from engine.cards import DECK, Card, Rank, Suit
from engine.differences import DIFFERENCES
from engine.differences.ace import Ace
from engine.differences.difference import Difference, V
from engine.differences.ten import Ten
from engine.differences.wins import Wins

MIN_SEATS = 3
MAX_SEATS = 6


@dataclass(frozen=True, slots=True)
class Rules:
    """Each of `DIFFERENCES` has a field. Rules are stored, so a new field needs a default."""

    ace: Ace
    thumbs: Suit | None
    ten: Ten = Ten.UNDER_JACK
    wins: Wins = Wins.HIGHEST

    def value(self, difference: Difference[V]) -> V:
        value: V = getattr(self, difference.field)
        return value

    def strength(self, card: Card) -> int:
        """Return a card's place within its suit, where the greater wins."""
        return _weakest_first(self).index(card.rank)


def hand_size(seats: int) -> int:
    return len(DECK) // seats


def playable(hand: Sequence[Card], played: Sequence[Card]) -> tuple[Card, ...]:
    """On every sheet, follow the opening suit if you can, and otherwise play anything."""
    following = tuple(card for card in hand if played and card.suit is played[0].suit)
    return following or tuple(hand)


def winning_card(played: Sequence[Card], rules: Rules) -> Card:
    return max(rivals_in(played, rules), key=rules.strength)


def rivals_in(played: Sequence[Card], rules: Rules) -> Sequence[Card]:
    """Return the cards that could win: the opening suit's, unless the sheet says otherwise."""
    rivals: Sequence[Card] = [card for card in played if card.suit is played[0].suit]
    for difference in DIFFERENCES:
        rivals = difference.rivals(rules.value(difference), played, rivals)
    return rivals


@cache
def rank_order(rules: Rules) -> tuple[Rank, ...]:
    """Return the ranks from low to high."""
    ranks: Sequence[Rank] = tuple(Rank)
    for difference in DIFFERENCES:
        ranks = difference.order(rules.value(difference), ranks)
    return tuple(ranks)


@cache
def _weakest_first(rules: Rules) -> Sequence[Rank]:
    ranks: Sequence[Rank] = rank_order(rules)
    for difference in DIFFERENCES:
        ranks = difference.strength(rules.value(difference), ranks)
    return ranks


def differences_among(rules: Collection[Rules]) -> list[Difference[Any]]:
    return [d for d in DIFFERENCES if len({each.value(d) for each in rules}) > 1]
