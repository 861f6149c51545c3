"""People and computers, as one match knows them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import count
from typing import NamedTuple


class Level(StrEnum):
    EASY = auto()
    NORMAL = auto()
    HARD = auto()


class Person(NamedTuple):
    user: int
    name: str


@dataclass(frozen=True, slots=True)
class Player:
    """The log knows a player by `number` alone, so erasing a person never has to touch it."""

    number: int
    user: int | None = None
    name: str = ""
    level: Level | None = None

    @property
    def computer(self) -> bool:
        return self.level is not None

    def without(self, user: int) -> "Player":
        return replace(self, user=None, name="") if self.user == user else self


def new_person(person: Person, others: Sequence[Player]) -> Player:
    name = unique_name(person.name, (other.name for other in others if not other.computer))
    return Player(_next_number(others), person.user, name)


def unique_name(name: str, others: Iterable[str]) -> str:
    """A second Sam becomes `Sam (2)`."""
    taken = {other.casefold() for other in others}
    candidates = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)


def new_computer(level: Level, others: Sequence[Player]) -> Player:
    """A computer's name is its ordinal; each language supplies the word."""
    ordinal = max((int(other.name) for other in others if other.computer), default=0) + 1
    return Player(_next_number(others), name=str(ordinal), level=level)


def _next_number(others: Iterable[Player]) -> int:
    return max((other.number for other in others), default=0) + 1
