"""Stores league points, by event and as each season's sums."""

from collections.abc import Mapping

from bot.matches.records import Match
from bot.storage.database import Database, Write
from bot.storage.rankings import Ranking


def awarding(event: Match, season: int, points: Mapping[int, int]) -> list[Write]:
    """`points` is keyed by user."""
    return [
        (
            "INSERT INTO league_points VALUES (?, ?, ?)",
            [(event.id, *row) for row in points.items()],
        ),
        (
            "INSERT INTO league VALUES (?, ?, ?, ?) ON CONFLICT (user_id, server_id, season) "
            "DO UPDATE SET points = points + excluded.points",
            [(event.server, season, *row) for row in points.items()],
        ),
    ]


def ranking(database: Database, server: int, season: int) -> Ranking:
    return Ranking(database, "league", "points", "server_id = ? AND season = ?", (server, season))


async def points_from(database: Database, event: int, user: int) -> int:
    query = "SELECT points FROM league_points WHERE game_id = ? AND user_id = ?"
    return sum(points for (points,) in await database.read(query, event, user))
