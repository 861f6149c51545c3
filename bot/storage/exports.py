"""Reads whole standings for an export. Each row begins with a rank and a name."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.storage.bans import not_banned
from bot.storage.database import Database
from bot.storage.totals import ALL_TIME, name_column, season_scope

BySeason = Callable[[Database, int, int | None], Awaitable[list[Any]]]


def _ranked(server: int, table: str, order: str, columns: str, condition: str = "TRUE") -> str:
    return (
        f"SELECT rank() OVER (ORDER BY {order}), {name_column('it')}, {columns} "
        f"FROM {table} AS it WHERE server_id = {server:d} AND {not_banned(server)} "
        f"AND {condition} ORDER BY {order}"
    )


async def totals(database: Database, server: int, season: int | None) -> list[Any]:
    """Without a season, they are those of all time."""
    columns = "sets, rounds, max(sets, sets_played)"
    query = _ranked(server, "totals", "sets DESC, rounds DESC", columns, "scope = ?")
    return await database.read(query, season_scope(season) if season else ALL_TIME)


async def league(database: Database, server: int, season: int | None) -> list[Any]:
    query = _ranked(server, "league", "points DESC", "points, champion", "season = ?")
    return await database.read(query, season)


async def ratings(database: Database, server: int) -> list[Any]:
    return await database.read(_ranked(server, "ratings", "rating DESC", "rating, sets"))
