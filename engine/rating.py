"""A rating is a mean of rounds above par, allowing for the table, the opponents and luck.

Skill is 0 for par's average player, and `normal` has 1 more than `easy`. docs/ratings.md gives the
reasons, and `python -m benchmarks.ratings` measures the constants.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.events import Outcome, RatingChange
from engine.players import Level, Player
from engine.rules import Rules, hand_size

AVERAGE = 1000
POINTS_PER_SKILL = 300
# Their skill as opponents. A careless one gives the others more than it loses among careful ones.
SKILL = {Level.EASY: -0.88, Level.NORMAL: 0.28, Level.HARD: 0.35}
# By seats: the rounds per set that one point of skill is worth, with thumbs and without.
ROUNDS_PER_SKILL = {3: (0.89, 1.35), 4: (0.54, 0.87), 5: (0.27, 0.44), 6: (0.17, 0.26)}
# By seats: how much one set tells of skill, as against luck.
SET_WEIGHT = {3: 1.1, 4: 0.7, 5: 0.3, 6: 0.2}
# Everyone starts as if they had made par in sets of this weight.
START_WEIGHT = 12
# The most that all sets against one person can weigh, and all against computers alone.
PERSON_WEIGHT = 4
COMPUTERS_WEIGHT = 100
# The most skill that any two people can give a third.
MAX_SKILL_FROM_PAIR = 0.2
# All computers together count as one opponent, with this in place of a user ID.
COMPUTERS = 0


@dataclass(frozen=True, slots=True)
class Evidence:
    """`weight` is that of some sets, and `total` sums the skill shown in each times its weight."""

    weight: float = 0
    total: float = 0


@dataclass(frozen=True, slots=True)
class Record:
    """`against` is keyed by user, and need hold only the opponents in the set being rated."""

    sets: int = 0
    overall: Evidence = Evidence()
    against: Mapping[int, Evidence] = field(default_factory=dict)

    @property
    def skill(self) -> float:
        return self.overall.total / (START_WEIGHT + self.overall.weight)

    @property
    def rating(self) -> int:
        return round(AVERAGE + POINTS_PER_SKILL * self.skill)


def rate(
    outcomes: Mapping[Player, Outcome], rules: Rules, records: Mapping[int, Record]
) -> dict[int, Record]:
    """Return the new record of each user for whom this set counts."""
    seats = len(outcomes)
    with_thumbs, without_thumbs = ROUNDS_PER_SKILL[seats]

    def record_of(player: Player) -> Record:
        return records.get(player.user or COMPUTERS, Record())

    def skill_of(player: Player) -> float:
        computer = SKILL[player.level or Level.NORMAL]
        in_person = outcomes[player].own_cards / hand_size(seats)
        return in_person * record_of(player).skill + (1 - in_person) * computer

    rated = {}
    for player, outcome in outcomes.items():
        if player.user is None or outcome.rated is None:
            continue
        others = [other for other in outcomes if other != player]
        shown = (outcome.rated - outcome.par) / (with_thumbs if rules.thumbs else without_thumbs)
        shown += sum(map(skill_of, others)) / len(others)
        # Computers get no share beside a person, who could throw the set.
        people = [other.user for other in others if other.user and outcomes[other].own_cards]
        rated[player.user] = _with_set(
            record_of(player), people or [COMPUTERS], shown, SET_WEIGHT[seats]
        )
    return rated


def change(player: Player, old: Record, new: Record) -> RatingChange:
    return RatingChange(player.number, new.rating, new.rating - old.rating)


def _with_set(record: Record, opponents: list[int], shown: float, weight: float) -> Record:
    against, overall = dict(record.against), record.overall
    for opponent in opponents:
        old = against.get(opponent, Evidence())
        new = against[opponent] = _add_evidence(old, opponent, shown, weight / len(opponents))
        overall = Evidence(
            overall.weight + new.weight - old.weight, overall.total + new.total - old.total
        )
    return Record(record.sets + 1, overall, against)


def _add_evidence(old: Evidence, opponent: int, shown: float, weight: float) -> Evidence:
    """A new set partly replaces the earlier ones, so each adds less weight than the last."""
    kept = 1 - weight / (COMPUTERS_WEIGHT if opponent == COMPUTERS else PERSON_WEIGHT)
    new = Evidence(kept * old.weight + weight, kept * old.total + weight * shown)
    if opponent == COMPUTERS:
        return new
    return Evidence(
        new.weight, min(new.total, MAX_SKILL_FROM_PAIR * (START_WEIGHT / 2 + new.weight))
    )
