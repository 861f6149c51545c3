"""Choose a day's deals. Most random deals play themselves, and those are passed over."""

from collections.abc import Generator
from dataclasses import dataclass
from random import Random

from engine.cards import DECK, Card
from engine.computer.par import CARELESS_SHARE
from engine.computer.solver import Playout, solve
from engine.rules import Rules, hand_size

SETS = 3
SEATS = 3
# Careful play, which is `normal`'s, must win this many more rounds than random cards do.
CARE_IS_WORTH = 1
# A few random lines rule out most deals, at a small part of the cost of solving them.
TRIAL_LINES = 12


@dataclass(frozen=True, slots=True)
class Deal:
    """The person has the first hand. `best` is the most rounds that any line of play wins."""

    hands: tuple[tuple[Card, ...], ...]
    opener: int
    best: int
    par: float

    def playout(self, rules: Rules) -> Playout:
        return Playout(self.hands, self.opener, rules)


def choose_deals(seed: int, rules: Rules) -> Generator[None, None, tuple[Deal, ...]]:
    """Yield now and then, as the solver does. Each seat opens one of the sets."""
    rng, size, deals = Random(seed), hand_size(SEATS), list[Deal]()
    while len(deals) < SETS:
        deck, opener = rng.sample(DECK, len(DECK)), len(deals) % SEATS
        hands = tuple(tuple(deck[seat * size : (seat + 1) * size]) for seat in range(SEATS))
        playout = Playout(hands, opener, rules)
        careful = _rounds_won(playout, None)
        trial = sum(_rounds_won(playout, rng) for _ in range(TRIAL_LINES)) / TRIAL_LINES
        yield
        if careful - trial < CARE_IS_WORTH or careful == size:
            continue
        solution = yield from solve(playout)
        best = solution.most()
        if best > careful and careful - (yield from solution.mean(1)) >= CARE_IS_WORTH:
            par = yield from solution.mean(CARELESS_SHARE)
            deals.append(Deal(hands, opener, best, round(par, 1)))
    return tuple(deals)


def _rounds_won(playout: Playout, rng: Random | None) -> int:
    """Play random cards or, without `rng`, carefully."""
    position, won = playout.start, 0
    while position.hands[0]:
        position = playout.after(position, rng.choice(playout.choices(position)) if rng else None)
        won += position.opener == 0
    return won
