"""Which cards may be played, and which one wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.cards import DECK, Card, Rank, Suit

MIN_SEATS = 3
MAX_SEATS = 6

_STRENGTH = {rank: place for place, rank in enumerate(Rank, 1)}


class Ace(StrEnum):
    HIGHEST = auto()
    LOWEST = auto()


@dataclass(frozen=True, slots=True)
class Rules:
    ace: Ace
    thumbs: Suit | None

    def strength(self, card: Card) -> int:
        """A card's place within its suit. A lowest Ace ranks under the 8."""
        return 0 if card.rank is Rank.ACE and self.ace is Ace.LOWEST else _STRENGTH[card.rank]


class Why(StrEnum):
    HIGHEST_OF_SUIT = auto()
    ONLY_OF_SUIT = auto()
    HIGHEST_THUMB = auto()
    ONLY_THUMB = auto()


@dataclass(frozen=True, slots=True)
class Verdict:
    """A sheet's answer to who won. `ace` is set when the Ace's rank decided it."""

    card: Card
    why: Why
    ace: Ace | None


def hand_size(seats: int) -> int:
    return len(DECK) // seats


def playable(hand: Sequence[Card], played: Sequence[Card]) -> tuple[Card, ...]:
    """Follow the opening suit if you can; otherwise play anything. The same on every sheet."""
    following = tuple(card for card in hand if played and card.suit is played[0].suit)
    return following or tuple(hand)


def winning_card(played: Sequence[Card], rules: Rules) -> Card:
    """Thumbs beat the opening suit, which beats the rest; within a suit the strongest wins."""
    return max(_rivals(played, rules), key=rules.strength)


def verdict(played: Sequence[Card], rules: Rules) -> Verdict:
    rivals = _rivals(played, rules)
    alone = len(rivals) == 1
    if rivals[0].suit is played[0].suit:
        why = Why.ONLY_OF_SUIT if alone else Why.HIGHEST_OF_SUIT
    else:
        why = Why.ONLY_THUMB if alone else Why.HIGHEST_THUMB
    ace_decided = not alone and any(card.rank is Rank.ACE for card in rivals)
    return Verdict(winning_card(played, rules), why, rules.ace if ace_decided else None)


def _rivals(played: Sequence[Card], rules: Rules) -> list[Card]:
    byed = any(card.suit is rules.thumbs for card in played)
    suit = rules.thumbs if byed else played[0].suit
    return [card for card in played if card.suit is suit]
