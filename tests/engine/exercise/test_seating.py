from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import Reason, UserError, require
from engine.exercise.seating import Movement, move, spread, table_counts
from engine.players import Level, Player
from engine.sheets import CLASSIC
from engine.table.state import Seat


def first_tables(everyone, table_size, chance, chosen):
    counts = table_counts(len(everyone), table_size, chosen.values())
    require(counts, Reason.SEATING_TOO_THIN)
    return spread(everyone, counts[0], chance, chosen)


def players(count):
    return [Player(n, user=n, name=str(n)) for n in range(1, count + 1)]


def scored(groups, chance):
    return [
        [Seat(p, CLASSIC[0], sets=chance.randrange(2), rounds=chance.randrange(3)) for p in group]
        for group in groups
    ]


def score(seat):
    return seat.sets, seat.rounds


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_any_number_of_players_is_spread_evenly_and_near_the_table_size(size):
    for count in range(6, 201):
        groups = first_tables(players(count), size, Random(count), {})
        sizes = [len(group) for group in groups]
        assert sorted(p.number for group in groups for p in group) == list(range(1, count + 1))
        assert len(sizes) >= 2 and 3 <= min(sizes) <= max(sizes) <= min(6, min(sizes) + 1)
        others = [count / tables for tables in range(2, count) if 3 <= count / tables <= 6]
        assert abs(count / len(sizes) - size) == min(abs(other - size) for other in others)


def test_people_are_spread_among_the_computers():
    mixed = players(3) + [replace(p, level=Level.NORMAL) for p in players(12)[3:]]
    for group in first_tables(mixed, 4, Random(1), {}):
        assert sum(not player.computer for player in group) == 1


@pytest.mark.parametrize("movement", Movement)
@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_the_best_go_up_the_worst_go_down_and_table_sizes_stay_the_same(movement, size):
    for count in range(6, 201):
        chance = Random(count)
        before = scored(first_tables(players(count), size, chance, {}), chance)
        after = move(before, movement, set(), chance)
        each_way = 2 if min(map(len, before)) >= 5 else 1
        last, ring = len(before) - 1, movement is Movement.RING

        assert list(map(len, after)) == list(map(len, before))
        assert len({seat.player for table in after for seat in table}) == count
        for number, table in enumerate(before):
            leavers = sorted((s for s in table if s not in after[number]), key=score)
            downs = each_way if ring or number > 0 else 0
            ups = each_way if ring or number < last else 0
            ranking = sorted(map(score, table))
            assert list(map(score, leavers)) == ranking[:downs] + ranking[len(table) - ups :]
            above, below = after[(number + 1) % len(after)], after[number - 1]
            assert all(seat in above or seat in below for seat in leavers)
            if last > 1:
                assert sorted(score(s) for s in leavers if s in below) == ranking[:downs]


def test_among_tied_players_those_who_have_not_moved_go_first():
    tables = [[Seat(p, CLASSIC[0]) for p in players(8)[i : i + 4]] for i in (0, 4)]
    for seed in range(20):
        after = move(tables, Movement.RING, {1, 2, 5, 6}, Random(seed))
        assert {seat.player.number for seat in after[0]} == {1, 2, 7, 8}


@given(st.lists(st.integers(0, 6), min_size=1, max_size=8), st.integers(0, 30), st.integers(3, 6))
def test_chosen_tables_are_kept_unless_no_seating_could(chosen_sizes, others, size):
    numbers = [table for table, count in enumerate(chosen_sizes, 1) for _ in range(count)]
    everyone, chosen = players(len(numbers) + others), dict(enumerate(numbers, 1))
    tables = range(1, max([2, *numbers]) + 1)

    if sum(max(3, numbers.count(table)) for table in tables) > len(everyone):
        with pytest.raises(UserError):
            first_tables(everyone, size, Random(1), chosen)
        return
    groups = first_tables(everyone, size, Random(1), chosen)

    seated = {player.number: table for table, group in enumerate(groups, 1) for player in group}
    assert chosen.items() <= seated.items() and sum(map(len, groups)) == len(seated) == len(
        everyone
    )
    assert all(3 <= len(group) <= 6 for group in groups)
