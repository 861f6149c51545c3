"""Count what the group did, using only rounds with two or more people and only those people."""

from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from engine.events import Part, RoundEnded
from engine.exercise.debrief.rounds import decided_by_count, disagree, is_clash, people_in
from engine.table.state import Referee


@dataclass(frozen=True, slots=True)
class Tally:
    """`disagreements` are the rounds in which sheets named different winners: clashes or quiet.

    Of the last `fingers` in those rounds, some `went_along` with another's sheet against their own.
    """

    rounds: int = 0
    disagreements: int = 0
    clashes: int = 0
    fingers: int = 0
    went_along: int = 0

    @property
    def quiet(self) -> int:
        return self.disagreements - self.clashes


@dataclass(frozen=True, slots=True)
class Contest:
    """This counts whose winner got the pile. The `favourite` is the locals, or the majority.

    `by_count` of these piles were given by the bot, to most fingers.
    """

    favourite: int = 0
    challenger: int = 0
    neither: int = 0
    unscored: int = 0
    by_count: int = 0

    @property
    def total(self) -> int:
        return self.favourite + self.challenger + self.neither + self.unscored


@dataclass(frozen=True, slots=True)
class GroupFigures:
    total: Tally
    games: Mapping[int, Tally]
    newcomers: Contest
    minorities: Contest


class GroupCounter:
    """`subjects` are the players whose own choices are counted."""

    def __init__(self, homes: Mapping[int, int], subjects: Container[int], settle: Referee) -> None:
        self._homes, self._subjects, self._settle = homes, subjects, settle
        self._games: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._newcomers: Counter[str] = Counter()
        self._minorities: Counter[str] = Counter()

    def add(self, played: RoundEnded) -> None:
        if len(people := people_in(played)) < 2:
            return
        counts = self._games[played.game]
        counts["rounds"] += 1
        if not disagree(people):
            return
        counts["disagreements"] += 1
        counts["clashes"] += is_clash(played)
        sides = Counter(part.believes for part in people)
        for part in people:
            if part.finger is not None and part.player in self._subjects:
                counts["fingers"] += 1
                counts["went_along"] += part.finger != part.believes and part.finger in sides
        self._add_sides(played, people, sides)

    def _add_sides(self, played: RoundEnded, people: Sequence[Part], sides: Counter[int]) -> None:
        by_count = ["by_count"] if decided_by_count(played, self._settle) else []
        if local := next((p for p in people if self._homes[p.player] == played.table), None):
            self._newcomers.update([_side(played.winner, local.believes, sides), *by_count])
        (largest, size), (_, next_size) = sides.most_common(2)
        if size > next_size:
            self._minorities.update([_side(played.winner, largest, sides), *by_count])

    def figures(self) -> GroupFigures:
        return GroupFigures(
            total=Tally(**sum(self._games.values(), Counter())),
            games={game: Tally(**self._games[game]) for game in sorted(self._games)},
            newcomers=Contest(**self._newcomers),
            minorities=Contest(**self._minorities),
        )


def _side(winner: int | None, favoured: int, named: Container[int]) -> str:
    if winner is None:
        return "unscored"
    if winner == favoured:
        return "favourite"
    return "challenger" if winner in named else "neither"
