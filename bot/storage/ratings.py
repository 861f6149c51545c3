"""Stores ratings. They change in the same transaction as the set that causes the change."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.storage.database import Database, Write
from bot.storage.pages import PAGE_SIZE, Page, paging
from bot.storage.totals import ALL_TIME
from engine import rating
from engine.events import Event, SetEnded
from engine.match import MatchState
from engine.rating import COMPUTERS, Evidence, Record

# More points than this could not be told apart in a chart.
MAX_CHART_POINTS = 200
# Whoever has a rating also has a line in the all-time totals, which holds their name.
_FROM_RATINGS_WITH_NAMES = (
    "FROM ratings JOIN totals USING (server_id, user_id) "
    f"WHERE server_id = ? AND scope = '{ALL_TIME}'"
)


@dataclass(frozen=True, slots=True)
class RatingLine:
    rank: int
    user: int
    name: str
    rating: int
    sets: int


class PastRating(NamedTuple):
    sets: int
    rating: int
    at: float


async def rate_sets(
    database: Database, server: int, state: MatchState, events: Sequence[Event], time_of_day: float
) -> tuple[list[Event], list[Write]]:
    """Return the events with each set's rating changes filled in, and the writes to store them."""
    ended = [event for event in events if isinstance(event, SetEnded) and event.outcomes]
    if not ended:
        return list(events), []
    players = {player.number: player for player in state.players}
    records: dict[int, Record] = {}
    rated, writes = {}, []
    for each in ended:
        outcomes = {players[outcome.player]: outcome for outcome in each.outcomes}
        people = {player.user: player for player in outcomes if player.user}
        records = await _records(database, server, list(people)) | records
        new = rating.rate(outcomes, state.tables[0].sheet.rules, records)
        changes = (rating.change(people[user], records[user], new[user]) for user in new)
        rated[id(each)] = replace(each, ratings=tuple(changes))
        writes += _writes(server, new, time_of_day)
        records |= new
    return [rated.get(id(event), event) for event in events], writes


async def _records(database: Database, server: int, users: list[int]) -> dict[int, Record]:
    marks = ", ".join("?" * len(users))
    where = f"WHERE server_id = ? AND user_id IN ({marks})"
    against: defaultdict[int, dict[int, Evidence]] = defaultdict(dict)
    for user, opponent, weight, total in await database.read(
        f"SELECT user_id, opponent_id, weight, total FROM opponents {where} "
        f"AND opponent_id IN ({', '.join('?' * (len(users) + 1))})",
        *(server, *users, *users, COMPUTERS),
    ):
        against[user][opponent] = Evidence(weight, total)
    query = f"SELECT user_id, sets, weight, total FROM ratings {where}"
    return dict.fromkeys(users, Record()) | {
        user: Record(sets, Evidence(weight, total), against[user])
        for user, sets, weight, total in await database.read(query, server, *users)
    }


def _writes(server: int, records: dict[int, Record], time_of_day: float) -> list[Write]:
    each = records.items()
    return [
        (
            "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)",
            [(server, u, r.rating, r.sets, r.overall.weight, r.overall.total) for u, r in each],
        ),
        (
            "INSERT OR REPLACE INTO opponents VALUES (?, ?, ?, ?, ?)",
            [(server, u, o, e.weight, e.total) for u, r in each for o, e in r.against.items()],
        ),
        (
            "INSERT INTO past_ratings VALUES (?, ?, ?, ?, ?)",
            [(server, u, r.sets, r.rating, time_of_day) for u, r in each],
        ),
    ]


async def page_of(database: Database, server: int, number: int, asker: int) -> Page[RatingLine]:
    [(count,)] = await database.read("SELECT count(*) FROM ratings WHERE server_id = ?", server)
    number, pages = paging(count, number)
    rows = await database.read(
        "SELECT rank() OVER (ORDER BY rating DESC), user_id, name, rating, ratings.sets "
        f"{_FROM_RATINGS_WITH_NAMES} ORDER BY rating DESC LIMIT ? OFFSET ?",
        server,
        PAGE_SIZE,
        number * PAGE_SIZE,
    )
    lines = tuple(RatingLine(*row) for row in rows)
    return Page(number, pages, lines, await line_of(database, server, asker))


async def line_of(database: Database, server: int, user: int) -> RatingLine | None:
    query = f"SELECT name, rating, ratings.sets {_FROM_RATINGS_WITH_NAMES} AND user_id = ?"
    for name, own, sets in await database.read(query, server, user):
        better = "SELECT count(*) FROM ratings WHERE server_id = ? AND rating > ?"
        [(ahead,)] = await database.read(better, server, own)
        return RatingLine(ahead + 1, user, name, own, sets)
    return None


async def past_of(database: Database, server: int, line: RatingLine) -> list[PastRating]:
    """Return evenly spaced past ratings, including the first and the latest."""
    gap = 1 + line.sets // MAX_CHART_POINTS
    wanted = {1, *range(gap, line.sets, gap), line.sets}
    rows = await database.read(
        "SELECT sets, rating, made_at FROM past_ratings WHERE server_id = ? AND user_id = ? "
        f"AND sets IN ({', '.join('?' * len(wanted))}) ORDER BY sets",
        server,
        line.user,
        *wanted,
    )
    return [PastRating(*row) for row in rows]
