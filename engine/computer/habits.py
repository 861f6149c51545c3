"""The easy and normal computers choose a card without searching.

The hard computer replays `normal`'s habits many thousands of times a move, so they work on
integers: a card is one bit, a hand is several, and a stronger card is a higher bit.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from random import Random

from engine.cards import DECK, Card, Rank, Suit
from engine.players import Level
from engine.rules import Rules, winning_card
from engine.table.views import SeatView

EVERY_CARD = (1 << len(DECK)) - 1
# The suits are interleaved, so the next card up in a suit is four bits higher.
SUITS = tuple(sum(1 << 4 * place + suit for place in range(len(Rank))) for suit in range(4))


@dataclass(frozen=True, slots=True)
class Order:
    """This holds one sheet's rules as bits. `beats` gives the cards that beat a card."""

    bit: dict[Card, int]
    card: dict[int, Card]
    suit: dict[int, int]
    beats: dict[int, int]
    thumbs: int

    def bits(self, cards: Iterable[Card]) -> int:
        return sum(self.bit[card] for card in cards)


@cache
def order_of(rules: Rules) -> Order:
    bit = {card: 1 << place for place, card in enumerate(sorted(DECK, key=rules.strength))}
    suits = dict(zip(Suit, SUITS, strict=True))
    return Order(
        bit=bit,
        card={bit[card]: card for card in DECK},
        suit={bit[card]: suits[card.suit] for card in DECK},
        beats={
            bit[card]: sum(bit[c] for c in DECK if winning_card((card, c), rules) != card)
            for card in DECK
        },
        thumbs=suits[rules.thumbs] if rules.thumbs else 0,
    )


def choose(view: SeatView, level: Level, rng: Random) -> Card:
    """`easy` plays any card it may. Any other level plays by `normal`'s habits here."""
    if level is Level.EASY:
        return rng.choice(view.playable)
    order, table = order_of(view.rules), view.table
    hand, unplayed = order.bits(view.hand), unplayed_cards(view)
    if not table.plays:
        return order.card[opening_card(hand, unplayed, order.thumbs)]
    played = [play.card for play in table.plays]
    suit = order.suit[order.bit[played[0]]]
    winners = order.beats[order.bit[winning_card(played, view.rules)]]
    last = len(played) == len(table.seats) - 1
    return order.card[following_card(hand, unplayed, order.thumbs, suit, winners, last)]


def unplayed_cards(view: SeatView) -> int:
    """Return every card that is in a hand or was not dealt."""
    plays = [play for finished in view.table.rounds for play in finished.plays]
    return EVERY_CARD ^ order_of(view.rules).bits(p.card for p in (*plays, *view.table.plays))


def opening_card(hand: int, unplayed: int, thumbs: int) -> int:
    """Open with a suit's top card, thumbs first; else low, in the longest suit but thumbs."""
    if sure := hand & top_cards(unplayed):
        return sure & thumbs or 1 << sure.bit_length() - 1
    longest = 0
    for suit in SUITS:
        if suit != thumbs and (hand & suit).bit_count() > longest.bit_count():
            longest = hand & suit
    cards = longest or hand
    return cards & -cards


def following_card(
    hand: int, unplayed: int, thumbs: int, suit: int, winners: int, last: bool
) -> int:
    """Take the round if possible, following high unless nobody comes after. Else play low."""
    if cards := hand & suit:
        if (winning := cards & winners) and not last:
            return 1 << winning.bit_length() - 1
        cards = winning or cards
    else:
        plain = hand & ~thumbs
        cards = hand & winners or plain & ~top_cards(unplayed) or plain or hand
    return cards & -cards


def top_cards(cards: int) -> int:
    """Return the strongest of these cards in each suit."""
    weaker = cards >> 4 | cards >> 8
    weaker |= weaker >> 8 | weaker >> 16
    return cards & ~weaker


def single_cards(cards: int) -> list[int]:
    """Split the bits into one integer for each card, weakest first."""
    found = []
    while cards:
        found.append(cards & -cards)
        cards &= cards - 1
    return found
