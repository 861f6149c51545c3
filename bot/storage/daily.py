"""Stores the days of the daily deal, each person's results, and where the day's message goes."""

from typing import NamedTuple

from bot.matches.records import Match
from bot.storage.database import Database, Write, server_write
from bot.storage.rankings import Ranking

_OF_DAY = "server_id = ? AND date = ?"
_OF_PERSON = "server_id = ? AND user_id = ?"
_NOT_VOID = (
    "user_id NOT IN (SELECT user_id FROM days JOIN results USING (game_id) "
    f"WHERE {_OF_DAY} AND void)"
)


class Result(NamedTuple):
    date: str
    try_id: int
    rounds: int
    streak: int


def day_write(day: Match, date: str) -> Write:
    return "INSERT INTO days VALUES (?, ?, ?)", [(day.server, date, day.id)]


def day_end_write(server: int, date: str) -> Write:
    return f"UPDATE daily_results SET final = 1 WHERE {_OF_DAY}", [(server, date)]


def result_write(match: Match, date: str, user: int, rounds: int, *, final: bool) -> Write:
    """A person's first line of a day takes their streak on from the day before."""
    return (
        "INSERT INTO daily_results VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1 + coalesce(("
        "SELECT streak FROM daily_results "
        "WHERE server_id = ?1 AND user_id = ?3 AND date = date(?2, '-1 day')), 0)) "
        "ON CONFLICT (user_id, server_id, date) DO UPDATE SET rounds = ?5, final = final OR ?6",
        [(match.server, date, user, match.id, rounds, final)],
    )


async def day_of(database: Database, server: int, date: str) -> int | None:
    rows = await database.read(f"SELECT game_id FROM days WHERE {_OF_DAY}", server, date)
    return next((match_id for (match_id,) in rows), None)


async def last_date(database: Database, server: int) -> str | None:
    [(date,)] = await database.read("SELECT max(date) FROM days WHERE server_id = ?", server)
    return date and str(date)


async def neighbours(database: Database, server: int, date: str) -> tuple[str | None, str | None]:
    """Return the nearest dates before and after this one on which anyone played."""
    played = "FROM daily_results WHERE server_id = ?1 AND date"
    query = f"SELECT (SELECT max(date) {played} < ?2), (SELECT min(date) {played} > ?2)"
    [(earlier, later)] = await database.read(query, server, date)
    return earlier, later


async def scores(database: Database, server: int, date: str) -> dict[int, int]:
    """Return the rounds of everyone who has played a card, by user."""
    query = f"SELECT user_id, rounds FROM daily_results WHERE {_OF_DAY} AND {_NOT_VOID}"
    return dict(await database.read(query, server, date, server, date))


def ranking(database: Database, server: int, date: str) -> Ranking:
    finished = f"date = ? AND final = 1 AND {_NOT_VOID}"
    return Ranking(database, "daily_results", "rounds", server, finished, (date, server, date))


async def results_of(
    database: Database, server: int, user: int, first: str, last: str
) -> list[Result]:
    """Return a person's results from one date to another, the latest first."""
    query = (
        f"SELECT date, game_id, rounds, streak FROM daily_results WHERE {_OF_PERSON} "
        "AND date BETWEEN ? AND ? ORDER BY date DESC"
    )
    return [Result(*row) for row in await database.read(query, server, user, first, last)]


async def result_of(database: Database, server: int, user: int, date: str) -> Result | None:
    return next(iter(await results_of(database, server, user, date, date)), None)


async def channel_of(database: Database, server: int) -> int | None:
    query = "SELECT channel_id FROM daily_channels WHERE server_id = ?"
    return next((channel for (channel,) in await database.read(query, server)), None)


async def set_channel(database: Database, server: int, channel: int | None) -> None:
    await database.write(
        server_write(server),
        ("DELETE FROM daily_channels WHERE server_id = ?", [(server,)]),
        ("INSERT INTO daily_channels VALUES (?, ?)", [(server, channel)] if channel else []),
    )
