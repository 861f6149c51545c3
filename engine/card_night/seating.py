"""Seat players by standing, with as few repeated meetings as nearby tables allow."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, product

from engine.card_night.state import Entrant
from engine.tournament import table_count

# Nobody trades seats with someone more than this many tables away.
MAX_SWAP_DISTANCE = 3


def by_standing(in_order: Sequence[Entrant], table_size: int) -> list[list[Entrant]]:
    count = table_count(len(in_order), table_size, least=1)
    tables: list[list[int]] = [[] for _ in range(count)]
    for place in range(len(in_order)):
        tables[place * count // len(in_order)].append(place)
    met = _meetings(in_order)
    pairs = [
        (tables[n], tables[n + gap])
        for gap in range(1, MAX_SWAP_DISTANCE + 1)
        for n in range(count - gap)
    ]
    # Every trade lowers the number of repeats, so this ends.
    while sum(_swap_best_pair(upper, lower, met) for upper, lower in pairs):
        pass
    return [[in_order[place] for place in table] for table in tables]


def _meetings(entrants: Sequence[Entrant]) -> list[Counter[int]]:
    """Count how often each pair has shared a table, by their places in the standings."""
    sat_at = defaultdict(list)
    for place, entrant in enumerate(entrants):
        for game_and_table in entrant.path:
            sat_at[game_and_table].append(place)
    met: list[Counter[int]] = [Counter() for _ in entrants]
    for places in sat_at.values():
        for one, other in combinations(places, 2):
            met[one][other] += 1
            met[other][one] += 1
    return met


def _swap_best_pair(upper: list[int], lower: list[int], met: Sequence[Counter[int]]) -> bool:
    """Make the swap that avoids most repeats, if any does. Prefer players close in standing."""

    def repeats(place: int, table: list[int]) -> int:
        return sum(met[place].get(other, 0) for other in table)

    gain = {place: repeats(place, upper) - repeats(place, lower) for place in upper}
    gain |= {place: repeats(place, lower) - repeats(place, upper) for place in lower}
    # The two themselves do not meet after a swap.
    avoided, _, down, up = max(
        (gain[a] + gain[b] + 2 * met[a].get(b, 0), -abs(a - b), a, b)
        for a, b in product(upper, lower)
    )
    if avoided > 0:
        upper[upper.index(down)], lower[lower.index(up)] = up, down
    return avoided > 0
