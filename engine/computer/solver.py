"""Solve a deal exactly for the first seat, while every other seat plays as `normal`.

`normal` always answers the same cards in the same way, so the only choices are the first seat's:
one a round. The solver visits every position that those choices can reach.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import Card
from engine.computer.habits import EVERY_CARD, following_card, opening_card, order_of, single_cards
from engine.rules import Rules

# This many take about half a millisecond.
POSITIONS_PER_YIELD = 50


class Position(NamedTuple):
    """This is a set between two rounds. Hands are bits, and the `opener` won the last round."""

    hands: tuple[int, ...]
    opener: int


class Playout:
    """This plays the rounds of one deal, without a table."""

    def __init__(self, hands: Sequence[Sequence[Card]], opener: int, rules: Rules) -> None:
        self.order = order_of(rules)
        self.start = Position(tuple(map(self.order.bits, hands)), opener)
        self._undealt = EVERY_CARD ^ sum(self.start.hands)

    def choices(self, position: Position) -> list[int]:
        """Return the cards that the first seat may play in this round."""
        hands, opener = position
        if opener == 0:
            return single_cards(hands[0])
        first = opening_card(hands[opener], self._undealt | sum(hands), self.order.thumbs)
        return single_cards(hands[0] & self.order.suit[first] or hands[0])

    def after(self, position: Position, choice: int | None = None) -> Position:
        """Play one round. Without a `choice`, the first seat plays as `normal` too."""
        order, hands, seats = self.order, list(position.hands), len(position.hands)
        unplayed, suit, winners, leader = self._undealt | sum(hands), 0, 0, 0
        for turn in range(seats):
            seat = (position.opener + turn) % seats
            if seat == 0 and choice:
                card = choice
            elif turn:
                last = turn == seats - 1
                card = following_card(hands[seat], unplayed, order.thumbs, suit, winners, last)
            else:
                card = opening_card(hands[seat], unplayed, order.thumbs)
            hands[seat] ^= card
            unplayed ^= card
            if not turn or card & winners:
                suit, winners, leader = suit or order.suit[card], order.beats[card], seat
        return Position(tuple(hands), leader)


@dataclass(frozen=True, slots=True)
class Solution:
    """Each position has the positions that `follow` it, and the `best` rounds still to be won."""

    playout: Playout
    follow: dict[Position, list[Position]]
    best: dict[Position, int]

    def most(self, line: Sequence[Card] = ()) -> int:
        """Return the most rounds in the whole set, if the first seat begins with these cards."""
        position, won = self.playout.start, 0
        for card in line:
            position = self.playout.after(position, self.playout.order.bit[card])
            won += position.opener == 0
        return won + self.best[position]

    def mean(self, careless_share: float) -> Generator[None, None, float]:
        """Return the mean rounds of `normal`'s habits, with this share of cards at random."""
        means: dict[Position, float] = {}
        for count, (position, later) in enumerate(reversed(self.follow.items()), 1):
            worth = {each: means[each] + (each.opener == 0) for each in later}
            means[position] = sum(worth.values()) / len(later) if later else 0
            if len(later) > 1 and careless_share < 1:
                careful = worth[self.playout.after(position)]
                means[position] += (1 - careless_share) * (careful - means[position])
            if count % POSITIONS_PER_YIELD == 0:
                yield
        return means[self.playout.start]


def solve(playout: Playout) -> Generator[None, None, Solution]:
    """Yield now and then, so that the caller can do other work, and return the solution."""
    follow: dict[Position, list[Position]] = {}
    positions = [playout.start]
    while positions:
        for position in positions:
            choices = playout.choices(position) if position.hands[0] else ()
            follow[position] = [playout.after(position, card) for card in choices]
            if len(follow) % POSITIONS_PER_YIELD == 0:
                yield
        positions = list(dict.fromkeys(each for old in positions for each in follow[old]))

    best: dict[Position, int] = {}
    for position, later in reversed(follow.items()):
        best[position] = max((best[each] + (each.opener == 0) for each in later), default=0)
        if len(best) % POSITIONS_PER_YIELD == 0:
            yield
    return Solution(playout, follow, best)
