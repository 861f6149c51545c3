"""League points answer who wins the season. An event is a card night or a daily deal's day."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from typing import NamedTuple

DAY_WORTH = 1
NIGHT_WORTH = 3
# Beating only computers wins no title.
PEOPLE_FOR_A_TITLE = 2


class Award(NamedTuple):
    rank: int
    points: int
    title: bool


class Prize(NamedTuple):
    """An event gives `worth` points for playing, and as many for each person who finished below."""

    worth: int
    has_title: bool = False

    def awards(self, scores: Mapping[int, float]) -> dict[int, Award]:
        """Both go by user. The higher score is the better."""
        in_order = sorted(scores.values())
        return {
            user: self._award(
                1 + len(scores) - bisect_right(in_order, score),
                self.worth * (1 + bisect_left(in_order, score)),
                len(scores),
            )
            for user, score in scores.items()
        }

    def without(self, awards: Mapping[int, Award], user: int) -> dict[int, Award]:
        """Return the others' awards as if this person had not played.

        They are not worked out afresh, since people who were erased since are missing from them.
        """
        gone = awards[user].rank
        return {
            other: self._award(
                rank - (rank > gone), points - self.worth * (rank < gone), len(awards) - 1
            )
            for other, (rank, points, _title) in awards.items()
            if other != user
        }

    def _award(self, rank: int, points: int, people: int) -> Award:
        return Award(rank, points, self.has_title and rank == 1 and people >= PEOPLE_FOR_A_TITLE)
