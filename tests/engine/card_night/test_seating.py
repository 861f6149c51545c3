from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from engine.card_night.seating import by_standing
from engine.exercise.state import Entrant
from engine.players import Player


def entrants(count):
    return [Entrant(Player(number, user=number)) for number in range(1, count + 1)]


def numbers(tables):
    return [sorted(entrant.player.number for entrant in table) for table in tables]


def after(tables, game):
    seated = ((number, entrant) for number, table in enumerate(tables, 1) for entrant in table)
    return [replace(entrant, path=(*entrant.path, (game, number))) for number, entrant in seated]


def test_players_who_have_not_met_sit_in_the_order_of_the_standings():
    assert numbers(by_standing(entrants(11), 4)) == [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11]]


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_everyone_gets_one_seat_at_a_table_of_three_to_six(size):
    for count in (*range(3, 30), 250):
        tables = numbers(by_standing(after(by_standing(entrants(count), size), 1), size))

        assert sorted(number for table in tables for number in table) == list(range(1, count + 1))
        assert 3 <= min(map(len, tables)) >= max(map(len, tables)) - 1 <= 5


@pytest.mark.parametrize(("count", "most_repeats"), [(16, 0.3), (40, 0.05), (250, 0.01)])
def test_few_meet_twice_in_six_games_and_the_leaders_stay_near_the_top(count, most_repeats):
    chance, playing, meetings = Random(1), entrants(count), Counter()
    for game in range(1, 7):
        playing.sort(key=lambda e: e.player.number + chance.gauss(0, count / 10))
        tables = by_standing(playing, 4)
        at = {entrant: number for number, table in enumerate(tables) for entrant in table}
        assert sum(abs(at[e] - place / 4) for place, e in enumerate(playing)) / count < 2
        meetings.update(pair for table in numbers(tables) for pair in combinations(table, 2))
        playing = after(tables, game)

    assert 1 - len(meetings) / meetings.total() <= most_repeats
