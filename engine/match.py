"""Shared code may ask these things of any match, whatever its kind of play."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Generic, Self, TypeVar

from engine.errors import Reason, require
from engine.events import Event, News, RatingChange, SetEnded
from engine.players import Person, Player
from engine.rating import RatedSet, rated_sets
from engine.sheets import Sheet
from engine.step import Step, Timing
from engine.table.state import Table

S = TypeVar("S", bound="MatchState")
TableAction = Callable[[Table, Step], Table]


@dataclass(frozen=True, kw_only=True)
class MatchState(ABC):
    """The default answers suit a match that keeps nobody waiting, and holds nobody's seat.

    `name` is what its owner called it, if anything.
    """

    tables: tuple[Table, ...] = ()
    name: str = ""

    # Whether it counts in the season and for all time, or else has totals of its own.
    counts_in_season: ClassVar[bool] = True
    # Whether it moves ratings. Only play in which nobody chooses their opponents does.
    ranked: ClassVar[bool] = False

    @property
    @abstractmethod
    def kind(self) -> str:
        """Return the name under which the database stores this kind of match."""

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    def under_way(self) -> bool:
        """Return whether people are waiting for each other, so that a long break disrupts it."""
        return False

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(player for table in self.tables for player in table.players)

    @property
    def owners(self) -> dict[int, str]:
        """Return the names of its hosts or trainers, by user."""
        return {}

    @property
    def occupants(self) -> set[int]:
        """Return the people whom it keeps out of any other match in its server."""
        return set()

    @property
    def people_key(self) -> object:
        """This is quick to compare. While it stays equal, so do `names` and `occupants`."""
        return self.players

    def renamed(self, person: Person) -> Self:
        tables = (table.with_user(person.user, name=person.name) for table in self.tables)
        return replace(self, tables=tuple(tables))

    def without(self, user: int) -> Self:
        """Wipe a person's name, ID and rating."""
        return replace(self, tables=tuple(table.without(user) for table in self.tables))

    @property
    def names(self) -> dict[int, str]:
        """Return everyone whose identity it stores."""
        return {player.user: player.name for player in self.players if player.user} | self.owners

    @property
    def public_sheet(self) -> Sheet | None:
        """Return the sheet that anyone may read, if there is one."""
        return None

    @property
    def keeps_secret(self) -> bool:
        """Return whether its occupants must be kept from seeing any other rules."""
        return False

    def is_occupant(self, user: int) -> bool:
        return user in self.occupants

    def has_signed_up(self, user: int) -> bool:
        """Someone may have signed up without being an occupant yet."""
        return False

    def announces(self, news: News) -> bool:
        """Return whether this news is posted. If not, only panels show it."""
        return True

    def rated(self, events: Sequence[Event]) -> list[RatedSet]:
        """Return what these events add to its players' ratings."""
        ended = (event for event in events if isinstance(event, SetEnded)) if self.ranked else ()
        return [rated for each in ended for rated in rated_sets(each)]

    def event_id(self, own_id: int) -> int | None:
        """Return the ID of the match that is its event in the league, if it has one."""
        return None

    def why_busy(self, user: int, joining: "MatchState | None") -> Reason | None:
        return Reason.SEATED_ELSEWHERE if self.is_occupant(user) else None

    def why_unseated(self, user: int) -> Reason:
        return Reason.NOT_YOUR_TABLE

    def why_no_moves(self) -> Reason | None:
        return None

    def table(self, number: int) -> Table:
        index = number - self.tables[0].number if self.tables else -1
        require(0 <= index < len(self.tables), Reason.NO_SUCH_TABLE)
        return self.tables[index]

    def table_of(self, user: int) -> Table | None:
        """Return the table where a person sits, or waits for a seat."""
        for table in self.tables:
            if any(seat.player.user == user for seat in table.seats + table.waiting):
                return table
        return None

    def table_step(self, step: Step) -> Step:
        """Return the step with the time and the timing that its tables use."""
        return step

    def at_table(self, step: Step, number: int, action: TableAction) -> Self:
        return self.with_table(action(self.table(number), self.table_step(step)))

    def with_table(self, table: Table) -> Self:
        index = table.number - self.tables[0].number
        if self.tables[index] is table:
            return self
        return replace(self, tables=(*self.tables[:index], table, *self.tables[index + 1 :]))

    def with_ratings(self, changes: Mapping[int, RatingChange]) -> Self:
        return replace(self, tables=tuple(table.with_ratings(changes) for table in self.tables))


@dataclass(frozen=True)
class Operations(Generic[S]):
    """These functions cannot be methods of a kind's state, since their modules import it."""

    state: type[S]
    # Every name that `MatchState.kind` can give.
    names: tuple[str, ...]
    # Ends it after errors of the bot's own, with its results kept.
    abort: Callable[[S, Step], S]
    # Tells a host who restores a backup what it is and, unless it simply goes on, what becomes of
    # it. Where a long break would disrupt it, it is given the clause "If the bot starts after …".
    after_restore: Callable[[S, str | None], tuple[str, str | None]]
    # Gives the next deadline on its own clock.
    due: Callable[[S, Timing], float | None] = lambda state, timing: None
    # Does all that has become due. It follows every action.
    advance: Callable[[S, Step], S] = lambda state, step: state
    # Takes a person out of play, as they are banned or erased.
    remove_user: Callable[[S, Step, int], S] = lambda state, step, user: state
    # Handles a break of over an hour, after which its people have gone.
    after_long_break: Callable[[S, Step], S] = lambda state, step: state
