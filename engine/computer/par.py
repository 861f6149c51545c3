"""Par is the number of rounds that an average player would win with a hand, in its deal."""

from collections.abc import Sequence
from random import Random

from engine.cards import Card
from engine.computer.habits import EVERY_CARD, following_card, opening_card, order_of, single_cards
from engine.rules import Rules

PLAY_OUTS = 40
# The average player has `normal`'s habits, but picks this share of their cards at random.
CARELESS_SHARE = 0.3


def pars(
    hands: Sequence[Sequence[Card]], opener: int, rules: Rules, rng: Random
) -> tuple[float, ...]:
    """Return each seat's par, to a tenth of a round, with an average player in every seat."""
    order, random = order_of(rules), rng.random
    dealt, won = [order.bits(hand) for hand in hands], [0] * len(hands)
    last = len(hands) - 1
    for _ in range(PLAY_OUTS):
        held, unplayed, leader = dealt[:], EVERY_CARD, opener
        while held[leader]:
            first, suit, winners = leader, 0, 0
            for turn in range(last + 1):
                seat = (first + turn) % (last + 1)
                hand = held[seat]
                card = hand & suit or hand
                if card & card - 1:
                    if random() < CARELESS_SHARE:
                        card = rng.choice(single_cards(card))
                    elif turn:
                        card = following_card(
                            hand, unplayed, order.thumbs, suit, winners, turn == last
                        )
                    else:
                        card = opening_card(hand, unplayed, order.thumbs)
                held[seat] ^= card
                unplayed ^= card
                if not turn or card & winners:
                    suit, winners, leader = suit or order.suit[card], order.beats[card], seat
            won[leader] += 1
    return tuple(round(rounds / PLAY_OUTS, 1) for rounds in won)
