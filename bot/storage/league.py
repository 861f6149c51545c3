"""Stores each season's league points and champions, and each person's card night titles."""

from collections.abc import Mapping

from bot.matches.records import Match
from bot.storage.bans import not_banned
from bot.storage.database import Database, Write
from bot.storage.rankings import Ranking
from engine.league import Award, Prize

_OF_SEASON = "server_id = ? AND season = ?"


def award_writes(
    event: Match,
    season: int,
    prize: Prize,
    awards: Mapping[int, Award],
    scores: Mapping[int, float],
) -> list[Write]:
    """The mappings go by user."""
    return [
        ("UPDATE events SET worth = ?, has_title = ? WHERE game_id = ?", [(*prize, event.id)]),
        (
            "INSERT INTO results (game_id, user_id, score, rank, points, title) "
            "VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (game_id, user_id) "
            "DO UPDATE SET score = ?3, rank = ?4, points = ?5, title = ?6",
            [(event.id, user, scores[user], *award) for user, award in awards.items()],
        ),
        *points_writes(
            event.server, season, {user: (a.points, a.title) for user, a in awards.items()}
        ),
    ]


def points_writes(server: int, season: int, gains: Mapping[int, tuple[int, int]]) -> list[Write]:
    """`gains` holds the points and the titles to add, by user. A void makes them negative."""
    return [
        (
            "INSERT INTO league VALUES (?, ?, ?, ?, 0) ON CONFLICT (user_id, server_id, season) "
            "DO UPDATE SET points = points + excluded.points",
            [(server, season, user, points) for user, (points, _) in gains.items() if points],
        ),
        (f"DELETE FROM league WHERE {_OF_SEASON} AND points = 0", [(server, season)]),
        (
            "INSERT INTO titles VALUES (?, ?, ?) "
            "ON CONFLICT (user_id, server_id) DO UPDATE SET won = won + excluded.won",
            [(server, user, titles) for user, (_, titles) in gains.items() if titles],
        ),
    ]


def champion_write(server: int, season: int) -> Write:
    """Whoever has most points is the season's champion. Equals share the title."""
    ranked = not_banned(server)
    most = f"SELECT max(points) FROM league WHERE {_OF_SEASON} AND {ranked}"
    update = f"UPDATE league SET champion = {ranked} AND points = ({most}) WHERE {_OF_SEASON}"
    return update, [(server, season, server, season)]


def ranking(database: Database, server: int, season: int) -> Ranking:
    return Ranking(database, "league", "points", server, "season = ?", (season,))


async def champions(database: Database, server: int, season: int) -> set[int]:
    query = f"SELECT user_id FROM league WHERE {_OF_SEASON} AND champion"
    return {user for (user,) in await database.read(query, server, season)}


async def reigning(database: Database, server: int) -> set[int]:
    """Return the champions of the latest season that had any."""
    query = "SELECT season FROM league WHERE server_id = ? AND champion ORDER BY season DESC"
    latest = await database.read(f"{query} LIMIT 1", server)
    return await champions(database, server, latest[0][0]) if latest else set()


async def seasons_won(database: Database, server: int, user: int) -> list[int]:
    query = "SELECT season FROM league WHERE user_id = ? AND server_id = ? AND champion"
    return sorted(season for (season,) in await database.read(query, user, server))


async def nights_won(database: Database, server: int, user: int) -> int:
    query = "SELECT won FROM titles WHERE server_id = ? AND user_id = ?"
    return sum(won for (won,) in await database.read(query, server, user))
