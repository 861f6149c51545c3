"""Seat an exercise's players at the start, and move them between games."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from enum import StrEnum, auto
from math import ceil
from random import Random

from engine.players import Player
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.sheets import Sheet
from engine.table.state import Seat
from engine.tournament import possible_table_counts, table_count

MIN_ENTRANTS = 2 * MIN_SEATS
# Two move each way when every table has at least this many.
TWO_MOVERS_FROM = 5


class Movement(StrEnum):
    RING = auto()
    LADDER = auto()


def table_counts(player_count: int, table_size: int, chosen: Collection[int]) -> list[int]:
    """Return the numbers of tables that could be filled, nearest to `table_size` first.

    `chosen` holds a table number for each person who was put at one.
    """
    least, spare = _fewest_tables(chosen), player_count - players_needed(chosen)
    counts = possible_table_counts(player_count, least)
    filled = (count for count in counts if (count - least) * MIN_SEATS <= spare)
    return sorted(filled, key=lambda count: abs(player_count / count - table_size))


def players_needed(chosen: Collection[int]) -> int:
    """Return how many players it takes to give three to every table up to the highest chosen."""
    beyond_three = sum(max(0, count - MIN_SEATS) for count in Counter(chosen).values())
    return _fewest_tables(chosen) * MIN_SEATS + beyond_three


def _fewest_tables(chosen: Collection[int]) -> int:
    return max([2, *chosen])


def spread(
    players: Sequence[Player], count: int, rng: Random, chosen: Mapping[int, int]
) -> list[list[Player]]:
    """Fill this many tables evenly, with people spread evenly too.

    `chosen` gives the table of some players, by their number. Each other joins the smallest.
    """
    drawn = sorted(rng.sample(players, len(players)), key=lambda player: player.computer)
    tables = [[p for p in drawn if chosen.get(p.number) == n] for n in range(1, count + 1)]
    for player in drawn:
        if player.number not in chosen:
            min(tables, key=len).append(player)
    return tables


def with_known_rules(
    chosen: Mapping[int, int],
    known: Mapping[int, Sheet],
    sheets: Sequence[Sheet],
    player_count: int,
) -> dict[int, int]:
    """Add to `chosen` a table that teaches each person the rules that they already know.

    A table grows to six for this, as long as every other table still gets three.
    """
    seated, even = dict(chosen), ceil(player_count / len(sheets))
    sizes = [list(chosen.values()).count(number) for number in range(1, len(sheets) + 1)]
    for player, sheet in known.items():
        spare = player_count - sum(max(size, MIN_SEATS) for size in sizes)
        most = MAX_SEATS if spare else MIN_SEATS
        # Sheets with the same rules still differ in their title, so the very same one is best.
        choices = [
            (size >= even, taught != sheet, size, index)
            for index, (size, taught) in enumerate(zip(sizes, sheets, strict=True))
            if taught.rules == sheet.rules and size < most
        ]
        if choices and player not in chosen:
            *_, index = min(choices)
            seated[player] = index + 1
            sizes[index] += 1
    return seated


def table_sizes(player_count: int, table_size: int) -> list[int]:
    """Return the sizes that `spread` gives when no table is chosen for anyone."""
    count = table_count(player_count, table_size, least=2)
    return [len(range(table, player_count, count)) for table in range(count)]


def movers(sizes: Iterable[int]) -> int:
    """Return how many players leave each table in each direction."""
    return 2 if min(sizes) >= TWO_MOVERS_FROM else 1


def move(
    tables: Sequence[Sequence[Seat]], movement: Movement, moved: Container[int], rng: Random
) -> list[list[Seat]]:
    """The best go up a table and the worst down, trading seats, so every table keeps its size.

    Among tied players, those whose number is not yet in `moved` go first, then a draw decides.
    """
    each_way = movers(map(len, tables))
    ring = movement is Movement.RING
    going_up: list[list[int]] = []
    going_down: list[list[int]] = []
    for number, seats in enumerate(tables, 1):
        candidates = _candidates(seats, 2 * each_way)
        order = [i for i in rng.sample(range(len(seats)), len(seats)) if i in candidates]
        order.sort(key=lambda i: seats[i].player.number in moved)
        best = sorted(order, key=lambda i: (-seats[i].sets, -seats[i].rounds))
        up = best[:each_way] if ring or number < len(tables) else []
        worst = sorted(order, key=lambda i: (seats[i].sets, seats[i].rounds))
        going_up.append(up)
        going_down.append([i for i in worst if i not in up][:each_way])

    after = [list(seats) for seats in tables]
    for lower, climbers in enumerate(going_up):
        upper = (lower + 1) % len(tables)
        for up_from, down_from in zip(climbers, going_down[upper], strict=False):
            after[upper][down_from] = tables[lower][up_from]
            after[lower][up_from] = tables[upper][down_from]
    return after


def _candidates(seats: Sequence[Seat], needed: int) -> list[int]:
    """Move people if there are enough, else computers and idle players too, else any seat."""
    free = [i for i, seat in enumerate(seats) if not seat.placed]
    people = [i for i in free if seats[i].by_person]
    filled = [i for i in free if not seats[i].gone]
    return next((group for group in (people, filled) if len(group) >= needed), free)


def move_alone(tables: Sequence[Sequence[Seat]]) -> list[list[Seat]]:
    """In a solo the one person goes up a table whatever their score."""
    after = [list(seats) for seats in tables]
    for lower, seats in enumerate(tables):
        upper = (lower + 1) % len(tables)
        for index, seat in enumerate(seats):
            if not seat.player.computer:
                after[lower][index], after[upper][index] = tables[upper][index], seat
    return after
