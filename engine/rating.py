"""A rating is a person's average of rounds above par. docs/ratings.md gives the reasons."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.events import Outcome, SetEnded

AVERAGE = 1000
POINTS_A_ROUND = 300
# Everyone starts as if they had made par in this many sets.
STARTING_SETS = 10
# By seats: what a set counts as. At a larger table, skill wins fewer rounds.
SET_WEIGHT = {3: 1.0, 4: 0.6, 5: 0.3, 6: 0.2}


class RatedSet(NamedTuple):
    outcome: Outcome
    weight: float


@dataclass(frozen=True, slots=True)
class Record:
    """`weight` is what a person's ranked `sets` count as, and `above_par` is the sum over them."""

    sets: int = 0
    weight: float = 0
    above_par: float = 0

    @property
    def rating(self) -> int:
        return round(AVERAGE + POINTS_A_ROUND * self.above_par / (STARTING_SETS + self.weight))

    def with_set(self, outcome: Outcome, weight: float) -> "Record":
        """Whoever pressed no card gains nothing, whatever the timer won for them."""
        gain = outcome.above_par if outcome.own_cards else min(outcome.above_par, 0)
        weight, above_par = self.weight + weight, self.above_par + gain
        # Rounding keeps the sums equal to those that anyone would get by hand.
        return Record(self.sets + 1, round(weight, 1), round(above_par, 2))

    def __sub__(self, other: "Record") -> "Record":
        weight, above_par = self.weight - other.weight, self.above_par - other.above_par
        return Record(self.sets - other.sets, round(weight, 1), round(above_par, 2))


def rated_sets(ended: SetEnded) -> list[RatedSet]:
    """A set that is cut short counts only for those who gave it up, so that this never pays."""
    outcomes = (o for o in ended.outcomes if ended.played_out or o.player in ended.given_up_by)
    return [RatedSet(outcome, SET_WEIGHT[len(ended.outcomes)]) for outcome in outcomes]
