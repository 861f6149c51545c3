"""A server has one `Day` at a time. Each person's `DailyTry` at it is a match of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.cards import Card
from engine.daily.deals import SETS, Deal
from engine.daily.events import TryEnded
from engine.events import Ending, Event, News, Outcome
from engine.match import MatchState
from engine.players import Player
from engine.rating import RatedSet
from engine.sheets import Sheet
from engine.table.state import Stage, Table

# What a set counts as in a rating. Care wins this many times more rounds in a chosen deal.
SET_WEIGHT = 1.5


@dataclass(frozen=True, kw_only=True)
class DailyMatch(MatchState):
    """`date` is written as `2027-01-31`. `ends` is a time of day, and not a reading of a clock."""

    date: str
    ends: float
    sheet: Sheet
    deals: tuple[Deal, ...]
    ending: Ending | None = None

    @property
    def best(self) -> int:
        return sum(deal.best for deal in self.deals)

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def public_sheet(self) -> Sheet:
        return self.sheet

    def announces(self, news: News) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class Day(DailyMatch):
    """Its points count in the `season` in which it began. It names nobody.

    The IDs of its tries are made with its `key`, which is wiped when it ends.
    """

    season: int
    key: int

    @property
    def kind(self) -> str:
        return "day"


@dataclass(frozen=True, slots=True)
class PlayedSet:
    """`line` holds the cards that the person played, from which all the others follow."""

    line: tuple[Card, ...]
    won: int


@dataclass(frozen=True, kw_only=True)
class DailyTry(DailyMatch):
    """Its one table holds the latest set, with the person in the first seat.

    `day` is the ID of its day's match, and `began` a time of day.
    """

    day: int
    began: float
    earlier: tuple[PlayedSet, ...] = ()

    @property
    def kind(self) -> str:
        return "daily_try"

    @property
    def only_table(self) -> Table:
        return self.tables[0]

    @property
    def person(self) -> Player:
        return self.only_table.seats[0].player

    @property
    def sets(self) -> tuple[PlayedSet, ...]:
        """Return every set that was dealt, with the latest as far as it has come."""
        table = self.only_table
        line = tuple(finished.card_of(0) for finished in table.rounds)
        return *self.earlier, PlayedSet(line, table.seats[0].rounds)

    @property
    def rounds(self) -> int:
        return sum(each.won for each in self.earlier) + self.only_table.seats[0].rounds

    @property
    def has_played(self) -> bool:
        """Return whether the person has played a card."""
        return bool(self.earlier or self.only_table.rounds)

    @property
    def between_sets(self) -> bool:
        return self.only_table.stage is Stage.RESTING

    def event_id(self, own_id: int) -> int:
        return self.day

    def rated(self, events: Sequence[Event]) -> list[RatedSet]:
        """A try is rated once, as it ends. What was not played counts as lost.

        If the bot kept the person from playing, only the sets that they finished count.
        """
        if not any(isinstance(event, TryEnded) for event in events):
            return []
        sets = (*self.sets, *[PlayedSet((), 0)] * SETS)
        return [
            RatedSet(Outcome(self.person.number, each.won, deal.par, len(each.line)), SET_WEIGHT)
            for deal, each in zip(self.deals, sets, strict=False)
            if self.ending is not Ending.INTERRUPTED or len(each.line) == len(deal.hands[0])
        ]
