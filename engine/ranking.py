from collections.abc import Iterable
from dataclasses import dataclass

from engine.players import Player


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    player: Player
    sets: int
    rounds: int


def ranked(scores: Iterable[tuple[Player, int, int]]) -> list[Standing]:
    """Rank by sets won, then rounds won. Equal players share a rank: 1, 1, 3."""
    standings: list[Standing] = []
    in_order = sorted(scores, key=lambda score: score[1:], reverse=True)
    for place, (player, sets, rounds) in enumerate(in_order, 1):
        tied = standings and (standings[-1].sets, standings[-1].rounds) == (sets, rounds)
        standings.append(Standing(standings[-1].rank if tied else place, player, sets, rounds))
    return standings
