"""A story is one person's exercise, without the rounds that a stand-in played for them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from engine.events import Part, RoundEnded
from engine.exercise.debrief.rounds import (
    disagree,
    explainers,
    objectors,
    people_in,
    round_order,
    subjects,
)
from engine.exercise.state import Entrant, Exercise


class Visit(NamedTuple):
    game: int
    table: int
    rounds: int


@dataclass(frozen=True, slots=True)
class Story:
    """`missed` piles were theirs by their sheet but went elsewhere. `unearned` are the reverse.

    Where a pile went against their sheet, they `gave_way` if they ended up pointing at another
    player who got it, and `made_no_sign` if they made no sign. `surprise` is one such round.
    """

    path: tuple[Visit, ...]
    surprise: RoundEnded | None
    rounds: int = 0
    disagreements: int = 0
    missed: int = 0
    unearned: int = 0
    objected: int = 0
    explained: int = 0
    gave_way: int = 0
    made_no_sign: int = 0


class StoryCounter:
    def __init__(self) -> None:
        self._visits: Counter[tuple[int, int, int]] = Counter()
        self._counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
        self._surprises: dict[int, tuple[tuple[int, ...], RoundEnded]] = {}

    def add(self, played: RoundEnded) -> None:
        disagreements, objected = disagree(played.parts), objectors(played, people_only=True)
        explained = explainers(played)
        for part in people_in(played):
            me, counts = part.player, self._counts[part.player]
            self._visits[me, played.game, played.table] += 1
            counts["rounds"] += 1
            counts["disagreements"] += disagreements
            counts["objected"] += me in objected
            counts["explained"] += me in explained
            if played.winner != part.believes:
                counts["missed"] += part.believes == me
                if played.winner is not None:
                    self._add_against(played, part)

    def _add_against(self, played: RoundEnded, part: Part) -> None:
        """Someone got the pile whom this player's sheet did not name."""
        me, counts = part.player, self._counts[part.player]
        targets = [s.target for s in played.signals if s.player == me and s.by_person]
        counts["unearned"] += played.winner == me
        counts["gave_way"] += played.winner != me and targets[-1:] == [played.winner]
        counts["made_no_sign"] += not targets
        # A surprise that another sheet explains says more than one that none does.
        if any(other.believes == played.winner for other in played.parts):
            own_loss_first = (part.believes != me, *round_order(played))
            if me not in self._surprises or own_loss_first < self._surprises[me][0]:
                self._surprises[me] = own_loss_first, played

    def stories(self, exercise: Exercise) -> dict[int, Story]:
        """Return a story for every person who was given a sheet, by player number."""
        about = subjects(exercise)
        return {
            entrant.player.number: self._story(entrant)
            for entrant in exercise.entrants
            if entrant.home and entrant.player.number in about
        }

    def _story(self, entrant: Entrant) -> Story:
        me = entrant.player.number
        path = dict.fromkeys(entrant.path)
        return Story(
            path=tuple(Visit(game, table, self._visits[me, game, table]) for game, table in path),
            surprise=self._surprises[me][1] if me in self._surprises else None,
            **self._counts[me],
        )
