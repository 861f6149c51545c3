"""Sum up a log a few facts at a time, so that it is never held in memory whole."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from engine.events import RoundEnded, SetEnded
from engine.exercise.debrief.group import GroupCounter, GroupFigures
from engine.exercise.debrief.replays import Replay, Shortlist
from engine.exercise.debrief.rounds import counted, subjects
from engine.exercise.debrief.stories import Story, StoryCounter
from engine.exercise.state import Exercise


@dataclass(frozen=True)
class Summary:
    """Like the log it knows players only by number, so it may be kept when one is erased.

    `seats` is the most cards in any round.
    """

    rounds: int
    seats: int
    homes: Mapping[int, int]
    sets_won: Counter[int]
    rounds_won: Counter[int | None]
    group: GroupFigures
    replays: tuple[Replay, ...]
    stories: Mapping[int, Story]


class Summariser:
    """Facts may be added in any order."""

    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._homes = {entrant.player.number: entrant.home for entrant in exercise.entrants}
        self._seats = 0
        self._sets_won: Counter[int] = Counter()
        self._rounds_won: Counter[int | None] = Counter()
        self._group = GroupCounter(self._homes, subjects(exercise), exercise.options.settle)
        self._shortlist = Shortlist(self._homes)
        self._stories = StoryCounter()

    def add_rounds(self, rounds: Iterable[RoundEnded]) -> None:
        for played in counted(rounds, self._exercise):
            self._seats = max(self._seats, len(played.parts))
            self._rounds_won[played.credited] += 1
            self._group.add(played)
            self._shortlist.add(played)
            self._stories.add(played)

    def add_sets(self, sets: Iterable[SetEnded]) -> None:
        self._sets_won.update(
            player
            for ended in sets
            if ended.game
            for player in (ended.winners if self._exercise.rehearsal else ended.earned_by)
        )

    def summary(self) -> Summary:
        return Summary(
            rounds=self._rounds_won.total(),
            seats=self._seats,
            homes=self._homes,
            sets_won=self._sets_won.copy(),
            rounds_won=self._rounds_won.copy(),
            group=self._group.figures(),
            replays=self._shortlist.pick(),
            stories=self._stories.stories(self._exercise),
        )
