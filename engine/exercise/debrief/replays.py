"""Choose the rounds that are worth showing to the group again."""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum, auto
from functools import cache
from itertools import permutations
from operator import attrgetter
from typing import Any, NamedTuple

from engine.differences import DIFFERENCES
from engine.differences.difference import Difference
from engine.events import RoundEnded
from engine.exercise.debrief.rounds import (
    cards_of,
    disagree,
    explainers,
    is_clash,
    objectors,
    people_in,
    round_order,
)
from engine.rules import Rules, winning_card

MAX_REPLAYS = 6
# Quiet rounds are replayed only to make up this number.
MIN_REPLAYS = 3

_BY_RANK = attrgetter("rank")


class WinningSide(StrEnum):
    """This says whose sheet named the player who got the pile."""

    LOCALS = auto()
    NEWCOMERS = auto()
    NOBODY = auto()
    UNSCORED = auto()


@dataclass(frozen=True, slots=True)
class Replay:
    """Sheets disagreed in this round. Without `objectors` it passed quietly."""

    played: RoundEnded
    cause: tuple[Difference[Any], ...]
    outcome: WinningSide
    objectors: frozenset[int]


class _Pool(IntEnum):
    """Replays are picked from the pools in this order."""

    CLASH = auto()
    COMPUTERS_CLASH = auto()
    QUIET = auto()


class _Entry(NamedTuple):
    """The best has the lowest `rank`."""

    rank: tuple[int, ...]
    replay: Replay


class Shortlist:
    """A shortlist keeps only the rounds that could still be picked.

    Among rounds of one pool, cause and outcome, a pick is the best of a table not yet shown, if
    there is one. So the best `MAX_REPLAYS` tables, with as many rounds each, are enough.
    """

    def __init__(self, homes: Mapping[int, int]) -> None:
        self._homes = homes
        self._attended = False
        self._alike: defaultdict[tuple[_Pool, object, WinningSide], dict[int, list[_Entry]]]
        self._alike = defaultdict(dict)

    def add(self, played: RoundEnded) -> None:
        """Rounds without any person count only while there are no others."""
        attended = bool(people_in(played))
        if attended and not self._attended:
            self._attended = True
            self._alike.clear()
        if attended != self._attended or not disagree(played.parts):
            return
        replay = _replay(played, self._homes)
        tables = self._alike[_pool(replay), replay.cause, replay.outcome]
        entries = tables.setdefault(played.table, [])
        insort(entries, _Entry(_rank(played), replay), key=_BY_RANK)
        del entries[MAX_REPLAYS:]
        if len(tables) > MAX_REPLAYS:
            del tables[max(tables, key=lambda table: tables[table][0].rank)]

    def pick(self) -> tuple[Replay, ...]:
        """Pick clashes among people first, then those with computers, and quiet rounds last."""
        pools: dict[_Pool, list[_Entry]] = {pool: [] for pool in _Pool}
        for (pool, _, _), tables in self._alike.items():
            pools[pool] += (entry for entries in tables.values() for entry in entries)
        picked: list[Replay] = []
        for pool, entries in pools.items():
            best_first = [entry.replay for entry in sorted(entries, key=_BY_RANK)]
            _fill(picked, best_first, MIN_REPLAYS if pool is _Pool.QUIET else MAX_REPLAYS)
        return tuple(picked)


def _pool(replay: Replay) -> _Pool:
    if not replay.objectors:
        return _Pool.QUIET
    return _Pool.CLASH if is_clash(replay.played) else _Pool.COMPUTERS_CLASH


def _fill(picked: list[Replay], pool: list[Replay], size: int) -> None:
    """Each pick is the one least like those before it, and of those the first in the pool."""
    while pool and len(picked) < size:
        shown = Counter(trait for replay in picked for trait in _traits(replay))
        likeness = [sum(shown[trait] for trait in _traits(replay)) for replay in pool]
        picked.append(pool.pop(likeness.index(min(likeness))))


def _traits(replay: Replay) -> tuple[object, ...]:
    return replay.played.table, replay.cause, replay.outcome


def _rank(played: RoundEnded) -> tuple[int, ...]:
    """Prefer more people explaining, then more sheets upheld, more people acting, earlier play."""
    upheld = {part.believes for part in people_in(played) if part.finger == part.believes}
    acted = {signal.player for signal in played.signals if signal.by_person}
    return -len(explainers(played)), -len(upheld), -len(acted), *round_order(played)


def _replay(played: RoundEnded, homes: Mapping[int, int]) -> Replay:
    backers = [part.player for part in played.parts if part.believes == played.winner]
    if played.winner is None:
        outcome = WinningSide.UNSCORED
    elif any(homes[player] == played.table for player in backers):
        outcome = WinningSide.LOCALS
    else:
        outcome = WinningSide.NEWCOMERS if backers else WinningSide.NOBODY
    return Replay(played, _cause(played), outcome, frozenset(objectors(played)))


def _cause(played: RoundEnded) -> tuple[Difference[Any], ...]:
    """A rule is a cause if taking just that rule from an opposing sheet changes the winner."""
    cards = cards_of(played)
    winners = {part.rules: winning_card(cards, part.rules) for part in played.parts}
    opposed = [(a, b) for a, b in permutations(winners, 2) if winners[a] != winners[b]]

    def matters(difference: Difference[Any]) -> bool:
        swapped = ((a, _with_rule(a, difference.field, b)) for a, b in opposed)
        return any(winning_card(cards, changed) != winners[own] for own, changed in swapped)

    return tuple(filter(matters, DIFFERENCES))


@cache
def _with_rule(rules: Rules, field: str, source: Rules) -> Rules:
    return replace(rules, **{field: getattr(source, field)})
