"""Stores ratings. They change in the same transaction as the set that causes the change."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.matches.records import Match
from bot.storage import results
from bot.storage.database import Database, Write
from bot.storage.rankings import Ranking
from engine.events import Event, RatingChange
from engine.match import MatchState
from engine.rating import Record

# More points than this could not be told apart in a chart.
MAX_CHART_POINTS = 200


class PastRating(NamedTuple):
    sets: int
    rating: int
    at: float


async def rate_sets(
    database: Database, match: Match, state: MatchState, events: Sequence[Event], time_of_day: float
) -> tuple[dict[int, RatingChange], list[Write]]:
    """Return what the sets among the events change, by player number, and the writes for that."""
    server, rated = match.server, state.rated(events)
    users = {player.number: player.user for player in state.players} if rated else {}
    before: dict[int, Record] = {}
    after: dict[int, Record] = {}
    changes, writes = {}, []
    for outcome, weight in rated:
        if (user := users[outcome.player]) is None:
            continue
        if user not in before:
            before[user] = after[user] = await record_of(database, server, user)
        new = after[user] = after[user].with_set(outcome, weight)
        change = new.rating - before[user].rating
        changes[outcome.player] = RatingChange(outcome.player, new.rating, change)
        writes += rating_writes(server, user, new, time_of_day)
    gained = {user: after[user] - before[user] for user in after}
    return changes, [*writes, results.ratings_write(state.event_id(match.id), gained)]


def rating_writes(server: int, user: int, record: Record, time_of_day: float) -> list[Write]:
    """After a void there are fewer sets, and the chart forgets the points beyond them."""
    own, rated = "server_id = ? AND user_id = ?", record.sets > 0
    row = server, user, record.rating, record.sets, record.weight, record.above_par
    point = server, user, record.sets, record.rating, time_of_day
    return [
        (f"DELETE FROM ratings WHERE {own}", [(server, user)]),
        (f"DELETE FROM past_ratings WHERE {own} AND sets >= ?", [(server, user, record.sets)]),
        ("INSERT INTO ratings VALUES (?, ?, ?, ?, ?, ?)", [row] if rated else []),
        ("INSERT INTO past_ratings VALUES (?, ?, ?, ?, ?)", [point] if rated else []),
    ]


async def record_of(database: Database, server: int, user: int) -> Record:
    query = "SELECT sets, weight, total FROM ratings WHERE server_id = ? AND user_id = ?"
    return next((Record(*row) for row in await database.read(query, server, user)), Record())


def ranking(database: Database, server: int) -> Ranking:
    return Ranking(database, "ratings", "rating", server)


async def past_of(database: Database, server: int, user: int, sets: int) -> list[PastRating]:
    """Return evenly spaced past ratings, including the first and the latest."""
    gap = 1 + sets // MAX_CHART_POINTS
    wanted = {1, *range(gap, sets, gap), sets}
    rows = await database.read(
        "SELECT sets, rating, made_at FROM past_ratings WHERE server_id = ? AND user_id = ? "
        f"AND sets IN ({', '.join('?' * len(wanted))}) ORDER BY sets",
        server,
        user,
        *wanted,
    )
    return [PastRating(*row) for row in rows]
