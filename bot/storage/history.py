"""These queries look up past matches. None reads a server's whole history unless asked to."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from typing import NamedTuple, TypeVar

from bot.matches.rooms import HOME
from bot.storage import totals
from bot.storage.database import Database

T = TypeVar("T")

# As many as Discord lets an option suggest.
RECENT = 25
# To SQLite, a negative limit is none.
ALL = -1
_OF_KIND = "server_id = ? AND kind = ? AND status != 'set aside'"


class PlayedMatch(NamedTuple):
    match_id: int
    name: str
    at: float


async def recent_first(fetch: Callable[[int], Awaitable[list[T]]]) -> AsyncIterator[T]:
    """Yield the list that `fetch` reads up to a limit. Most callers need only its start."""
    for each in (recent := await fetch(RECENT))[:RECENT]:
        yield each
    if len(recent) >= RECENT:
        for each in (await fetch(ALL))[RECENT:]:
            yield each


def names(database: Database, server: int, kind: str) -> AsyncIterator[tuple[int, str]]:
    """Yield the ID and name of each of a server's matches of this kind, the latest first."""
    query = f"SELECT id, name FROM games WHERE {_OF_KIND} ORDER BY id DESC LIMIT ?"
    return recent_first(lambda limit: database.read(query, server, kind, limit))


async def dealt(
    database: Database, server: int, kind: str, limit: int, *, with_totals: bool = False
) -> list[PlayedMatch]:
    """Return the matches of this kind that were dealt, the latest first."""
    has_totals = (
        "AND EXISTS (SELECT 1 FROM totals WHERE server_id = games.server_id "
        f"AND scope = '{totals.TOURNAMENT_PREFIX}' || games.id)"
    )
    query = (
        f"SELECT id, name, played_at FROM games WHERE {_OF_KIND} AND played_at IS NOT NULL "
        f"{has_totals if with_totals else ''} ORDER BY played_at DESC, id DESC LIMIT ?"
    )
    return [PlayedMatch(*row) for row in await database.read(query, server, kind, limit)]


async def was_dealt_in(
    database: Database, channels: Collection[int], *, but: Collection[str]
) -> bool:
    """Return whether a match was dealt in one of the channels, other than one of these kinds."""
    query = (
        f"SELECT 1 FROM games WHERE channel_id IN ({_listed(channels)}) "
        f"AND played_at IS NOT NULL AND kind NOT IN ({', '.join('?' * len(but))}) LIMIT 1"
    )
    return bool(await database.read(query, *but))


async def was_flagged_in(
    database: Database, server: int, kind: str, channels: Collection[int], flag: str
) -> bool:
    """Return whether a match whose snapshot has this flag set began in, or moved to, a channel."""
    moved_to = (
        "SELECT json_extract(data, '$.channel') FROM rooms "
        "WHERE game_id = games.id AND name = ? AND json_valid(data)"
    )
    here = _listed(channels)
    query = (
        f"SELECT 1 FROM games WHERE {_OF_KIND} AND CASE WHEN channel_id IN ({here}) "
        f"OR ({moved_to}) IN ({here}) THEN instr(snapshot, ?) END LIMIT 1"
    )
    return bool(await database.read(query, server, kind, HOME, f'"{flag}":true'))


async def appearances(
    database: Database, user: int, ids: range = range(2**63)
) -> list[tuple[int, int]]:
    """Return the server and ID of every match among these that names a person, latest first."""
    return await database.read(
        "SELECT server_id, id FROM appearances JOIN games ON id = game_id "
        "WHERE user_id = ? AND game_id BETWEEN ? AND ? ORDER BY game_id DESC",
        user,
        ids[0],
        ids[-1],
    )


async def last_played(database: Database, server: int, user: int, limit: int) -> list[PlayedMatch]:
    """Return the matches that a person was last dealt into, the latest first."""
    query = (
        "SELECT id, name, it.played_at FROM appearances AS it CROSS JOIN games ON id = game_id "
        "WHERE user_id = ? AND it.played_at IS NOT NULL AND server_id = ? "
        "AND status != 'set aside' ORDER BY it.played_at DESC, game_id DESC LIMIT ?"
    )
    return [PlayedMatch(*row) for row in await database.read(query, user, server, limit)]


async def matches_of(
    database: Database, server: int, user: int, kind: str, limit: int = ALL
) -> list[int]:
    """Return the matches of a rare kind that name a person, the latest first."""
    # `CROSS` makes SQLite start from the kind, and not from all that the person has played.
    query = (
        "SELECT id FROM games CROSS JOIN appearances ON id = game_id "
        f"WHERE user_id = ? AND {_OF_KIND} ORDER BY id DESC LIMIT ?"
    )
    return [key for (key,) in await database.read(query, user, server, kind, limit)]


def _listed(ids: Collection[int]) -> str:
    """A channel can have more threads than a statement can have parameters."""
    return ", ".join(f"{each:d}" for each in ids)
