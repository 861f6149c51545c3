import hmac
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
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


def new_person(person: Person, others: Sequence[Player]) -> Player:
    return Player(_next_number(others), person.user, person.name)


def new_computer(level: Level, others: Sequence[Player]) -> Player:
    """A computer's stored name is its ordinal, from which screens get the name that they show."""
    ordinal = max((int(other.name) for other in others if other.computer), default=0) + 1
    return Player(_next_number(others), name=str(ordinal), level=level)


def _next_number(others: Iterable[Player]) -> int:
    return max((other.number for other in others), default=0) + 1


def keyed_hash(user: int, key: int) -> str:
    """The hash lets a match recognise someone without storing who they are."""
    return hmac.digest(str(key).encode(), str(user).encode(), "sha256").hex()
