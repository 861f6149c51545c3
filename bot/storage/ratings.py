"""Stores ratings. They change in the same transaction as the set that causes the change."""

from collections.abc import Sequence
from typing import NamedTuple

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
    database: Database, server: int, state: MatchState, events: Sequence[Event], time_of_day: float
) -> tuple[dict[int, RatingChange], list[Write]]:
    """Return what the sets among the events change, by player number, and the writes for that."""
    rated = state.rated(events)
    users = {player.number: player.user for player in state.players} if rated else {}
    before: dict[int, Record] = {}
    after: dict[int, Record] = {}
    changes, rows, past = {}, [], []
    for outcome, weight in rated:
        if (user := users[outcome.player]) is None:
            continue
        if user not in before:
            before[user] = after[user] = await record_of(database, server, user)
        new = after[user] = after[user].with_set(outcome, weight)
        change = new.rating - before[user].rating
        changes[outcome.player] = RatingChange(outcome.player, new.rating, change)
        rows.append((server, user, new.rating, new.sets, new.weight, new.above_par))
        past.append((server, user, new.sets, new.rating, time_of_day))
    return changes, [
        ("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)", rows),
        ("INSERT INTO past_ratings VALUES (?, ?, ?, ?, ?)", past),
    ]


async def record_of(database: Database, server: int, user: int) -> Record:
    query = "SELECT sets, weight, total FROM ratings WHERE server_id = ? AND user_id = ?"
    return next((Record(*row) for row in await database.read(query, server, user)), Record())


def ranking(database: Database, server: int) -> Ranking:
    return Ranking(database, "ratings", "rating", "server_id = ?", (server,))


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
