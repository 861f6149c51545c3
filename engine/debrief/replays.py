"""Which rounds are worth showing to the room again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import permutations
from typing import Any

from engine.debrief.rounds import cards_of, disagree, is_clash, objectors, people_in
from engine.differences import DIFFERENCES
from engine.differences.difference import Difference
from engine.events import RoundEnded
from engine.rules import winning_card

MAX_REPLAYS = 6
# Quiet rounds are replayed only to make up this number.
MIN_REPLAYS = 3


class Outcome(StrEnum):
    """Whose sheet named the player who got the pile."""

    LOCALS = auto()
    NEWCOMERS = auto()
    NOBODY = auto()
    UNSCORED = auto()


@dataclass(frozen=True, slots=True)
class Replay:
    """A round in which sheets disagreed. Without `objectors` it passed quietly."""

    played: RoundEnded
    cause: tuple[Difference[Any], ...]
    outcome: Outcome
    objectors: frozenset[int]


def pick_replays(rounds: Sequence[RoundEnded], homes: Mapping[int, int]) -> tuple[Replay, ...]:
    """Clashes among people first, then those with computers, and quiet rounds last.

    Rounds without any person are shown only in a rehearsal, where there are no others.
    """
    attended = [played for played in rounds if people_in(played)] or rounds
    replays = [_replay(played, homes) for played in attended if disagree(played.parts)]
    picked: list[Replay] = []
    _fill(picked, [r for r in replays if is_clash(r.played)], MAX_REPLAYS)
    _fill(picked, [r for r in replays if r.objectors and not is_clash(r.played)], MAX_REPLAYS)
    _fill(picked, [r for r in replays if not r.objectors], MIN_REPLAYS)
    return tuple(picked)


def _fill(picked: list[Replay], pool: list[Replay], size: int) -> None:
    """Each pick is the one least like those before it, and of those the most telling."""
    pool.sort(key=_telling, reverse=True)
    while pool and len(picked) < size:
        shown = Counter(trait for replay in picked for trait in _traits(replay))
        likeness = [sum(shown[trait] for trait in _traits(replay)) for replay in pool]
        picked.append(pool.pop(likeness.index(min(likeness))))


def _traits(replay: Replay) -> tuple[object, ...]:
    return replay.played.table, replay.cause, replay.outcome


def _telling(replay: Replay) -> tuple[int, int]:
    """How many winners people stood up for by their own sheets, then how many people acted."""
    played = replay.played
    upheld = {part.believes for part in people_in(played) if part.finger == part.believes}
    return len(upheld), len({signal.player for signal in played.signals if signal.by_person})


def _replay(played: RoundEnded, homes: Mapping[int, int]) -> Replay:
    backers = [part.player for part in played.parts if part.believes == played.winner]
    if played.winner is None:
        outcome = Outcome.UNSCORED
    elif any(homes[player] == played.table for player in backers):
        outcome = Outcome.LOCALS
    else:
        outcome = Outcome.NEWCOMERS if backers else Outcome.NOBODY
    return Replay(played, _cause(played), outcome, frozenset(objectors(played)))


def _cause(played: RoundEnded) -> tuple[Difference[Any], ...]:
    """A rule is a cause if taking just that rule from an opposing sheet changes the winner."""
    cards = cards_of(played)
    winners = {part.rules: winning_card(cards, part.rules) for part in played.parts}
    opposed = [(a, b) for a, b in permutations(winners, 2) if winners[a] != winners[b]]

    def matters(difference: Difference[Any]) -> bool:
        swapped = ((a, replace(a, **{difference.field: b.value(difference)})) for a, b in opposed)
        return any(winning_card(cards, changed) != winners[own] for own, changed in swapped)

    return tuple(filter(matters, DIFFERENCES))
