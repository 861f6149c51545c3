"""Card nights and exercises are tournaments: their entrants play games at many tables."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, Generic, Self, TypeVar

from engine.errors import Reason, UserError, require
from engine.match import MatchState
from engine.players import Level, Person, Player, new_computer
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.step import Step
from engine.table.state import Presence

MAX_ENTRANTS = 250
ABANDONED_SECONDS = 24 * 60 * 60

E = TypeVar("E", bound="BaseEntrant")
T = TypeVar("T", bound="Tournament[Any]")


@dataclass(frozen=True, slots=True)
class BaseEntrant:
    """`path` holds a (game, table) pair for each seat that they have had."""

    player: Player
    path: tuple[tuple[int, int], ...] = ()
    presence: Presence = Presence.HERE

    @property
    def playing(self) -> bool:
        return self.presence is Presence.HERE


@dataclass(frozen=True, kw_only=True)
class Tournament(MatchState, Generic[E]):
    """`touched` is when a person last acted, other than at a table."""

    seed: int
    touched: float
    game: int = 0
    entrants: tuple[E, ...] = ()

    @property
    @abstractmethod
    def in_lobby(self) -> bool: ...

    @abstractmethod
    def new_entrant(self, player: Player) -> E: ...

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(entrant.player for entrant in self.entrants)

    @property
    def abandoned_at(self) -> float:
        return max([self.touched, *(table.touched for table in self.tables)]) + ABANDONED_SECONDS

    def find(self, user: int) -> E | None:
        return next((e for e in self.entrants if e.player.user == user), None)

    def entrant(self, user: int) -> E:
        if (entrant := self.find(user)) is None:
            raise UserError(Reason.NOT_ENTERED)
        return entrant

    def why_unseated(self, user: int) -> Reason:
        entrant = self.find(user)
        return Reason.NOT_STARTED if entrant and entrant.playing else Reason.NOT_ENTERED

    def with_entrant(self, entrant: E, **changes: Any) -> Self:
        number = entrant.player.number
        changed = (replace(e, **changes) if e.player.number == number else e for e in self.entrants)
        return replace(self, entrants=tuple(changed))

    def renamed(self, person: Person) -> Self:
        return super().renamed(person)._with_user(person.user, name=person.name)

    def without(self, user: int) -> Self:
        return super().without(user)._with_user(user, user=None, name="")

    def _with_user(self, user: int, /, **changes: Any) -> Self:
        if (entrant := self.find(user)) is None:
            return self
        return self.with_entrant(entrant, player=replace(entrant.player, **changes))


def add_computer(tournament: T, step: Step) -> T:
    require(tournament.in_lobby, Reason.NOT_NOW)
    require(len(tournament.entrants) < MAX_ENTRANTS, Reason.TOURNAMENT_FULL)
    entrant = tournament.new_entrant(new_computer(Level.NORMAL, tournament.players))
    return replace(tournament, entrants=(*tournament.entrants, entrant))


def remove_computer(tournament: T, step: Step) -> T:
    computers = [entrant for entrant in tournament.entrants if entrant.player.computer]
    require(tournament.in_lobby and computers, Reason.NOT_NOW)
    entrants = tuple(entrant for entrant in tournament.entrants if entrant is not computers[-1])
    return replace(tournament, entrants=entrants)


def table_count(player_count: int, table_size: int, *, least: int) -> int:
    """Return the number of tables whose size comes nearest to `table_size`."""
    return min(
        possible_table_counts(player_count, least),
        key=lambda count: abs(player_count / count - table_size),
    )


def possible_table_counts(player_count: int, least: int) -> range:
    return range(max(least, ceil(player_count / MAX_SEATS)), player_count // MIN_SEATS + 1)
