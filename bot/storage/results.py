"""Stores what each event gave each person. An event is a card night or a daily deal's day."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.matches.records import Match
from bot.storage.bans import not_banned
from bot.storage.database import Database, Write
from bot.storage.totals import Gain, name_column
from engine.rating import Record

_EVENTS = (
    "SELECT events.game_id, kind, games.name, events.season, date, worth, has_title "
    "FROM events JOIN games ON id = events.game_id"
)


class LeagueEvent(NamedTuple):
    """`kind` and `name` are its match's. Its `worth` is 0 until it has given points."""

    id: int
    kind: str
    name: str
    season: int
    date: str
    worth: int
    has_title: bool


class Result(NamedTuple):
    """`voided_by` is a moderator's name. It is empty if they were erased, and None unless void."""

    user: int
    name: str
    rank: int | None
    score: float | None
    points: int
    title: bool
    voided_by: str | None


def event_write(match: Match, season: int, date: str) -> Write:
    row = match.id, match.server, season, date
    return "INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?, 0, 0)", [row]


def _sums_write(
    event: int | None, columns: Sequence[str], rows: Sequence[Sequence[object]]
) -> Write:
    """Each row holds a user, and what to add to these columns of their result."""
    return (
        f"INSERT INTO results (game_id, user_id, {', '.join(columns)}) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (game_id, user_id) DO UPDATE SET "
        + ", ".join(f"{name} = {name} + excluded.{name}" for name in columns),
        [(event, *row) for row in rows] if event else [],
    )


def totals_write(match: Match, gains: Sequence[Gain]) -> Write:
    rows = [(gain.user, gain.sets, gain.rounds, gain.sets_played) for gain in gains]
    return _sums_write(match.state.event_id(match.id), ("sets", "rounds", "sets_played"), rows)


def ratings_write(event: int | None, gains: Mapping[int, Record]) -> Write:
    rows = [(user, gain.sets, gain.weight, gain.above_par) for user, gain in gains.items()]
    return _sums_write(event, ("rated_sets", "weight", "above_par"), rows)


async def events(
    database: Database, server: int, *, period: str = "", limit: int = -1
) -> list[LeagueEvent]:
    """Return those that have results and whose date begins with `period`, the latest first."""
    query = (
        f"{_EVENTS} WHERE events.server_id = ? AND date GLOB ? "
        "AND EXISTS (SELECT 1 FROM results WHERE game_id = events.game_id) "
        "ORDER BY date DESC, played_at DESC LIMIT ?"
    )
    return [LeagueEvent(*row) for row in await database.read(query, server, f"{period}*", limit)]


async def event(database: Database, server: int, event_id: int) -> LeagueEvent | None:
    query = f"{_EVENTS} WHERE events.server_id = ? AND events.game_id = ?"
    return next((LeagueEvent(*row) for row in await database.read(query, server, event_id)), None)


async def events_of(database: Database, server: int, season: int, user: int) -> list[LeagueEvent]:
    """Return those that gave a person points, void or not, the latest first."""
    query = (
        f"{_EVENTS} JOIN results AS it INDEXED BY results_by_user ON it.game_id = id "
        "WHERE user_id = ? AND events.server_id = ? AND events.season = ? AND points "
        "ORDER BY date DESC, played_at DESC"
    )
    return [LeagueEvent(*row) for row in await database.read(query, user, server, season)]


async def count(database: Database, server: int, period: str, most: int) -> int:
    """Count the results of a period, but no further than `most`."""
    query = (
        "SELECT count(*) FROM (SELECT 1 FROM events JOIN results USING (game_id) "
        "WHERE server_id = ? AND date GLOB ? LIMIT ?)"
    )
    [(found,)] = await database.read(query, server, f"{period}*", most)
    return int(found)


async def _read(database: Database, event_id: int, condition: str, *values: int) -> list[Result]:
    voider = "SELECT name FROM voids WHERE game_id = it.game_id AND number = void"
    query = (
        f"SELECT user_id, {name_column('it')}, rank, score, points, title, "
        f"CASE WHEN void THEN coalesce(({voider}), '') END "
        "FROM (SELECT * FROM events JOIN results USING (game_id)) AS it "
        f"WHERE game_id = ? AND {condition} ORDER BY void > 0, rank IS NULL, rank"
    )
    return [Result(*row) for row in await database.read(query, event_id, *values)]


async def of_event(database: Database, server: int, event_id: int) -> list[Result]:
    """Return them by rank, with the void ones last."""
    return await _read(database, event_id, not_banned(server))


async def void_ones(database: Database, server: int, event_id: int) -> list[Result]:
    return await _read(database, event_id, f"void AND {not_banned(server)}")


async def of_person(database: Database, event_id: int, user: int) -> Result | None:
    return next(iter(await _read(database, event_id, "user_id = ?", user)), None)


async def count_unvoided(database: Database, event_id: int, user: int) -> int:
    """With a `user` of 0, count everyone's."""
    query = "SELECT count(*) FROM results WHERE game_id = ?1 AND NOT void AND ?2 IN (0, user_id)"
    [(found,)] = await database.read(query, event_id, user)
    return int(found)
