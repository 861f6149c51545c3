"""The store reads and writes matches: their snapshots, log, outbox and rooms."""

import logging
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from bot.matches.clock import Clock
from bot.matches.records import Match, Post, Room
from bot.storage import known_sheets, results, totals
from bot.storage.database import Database, Write, server_write
from bot.storage.packing import unpacked
from engine import kinds
from engine.errors import Reason, UserError, require
from engine.events import Dealt, Event, Fact, News, RoundEnded, SetEnded
from engine.match import MatchState
from engine.table.state import Table

log = logging.getLogger(__name__)

# A new snapshot field takes a default. Any other change raises this and brings a migration.
FORMAT = 3
# The first half repeats the condition of the partial index, so that SQLite may use it.
_IS_OPEN = "games.status != 'done' AND games.status = 'open'"
_READING = "max(saved_at, (SELECT coalesce(max(saved_at), 0) FROM tables WHERE game_id = games.id))"


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _classes_below(parent: type[News]) -> dict[str, type[News]]:
    """News is stored under the name of its class."""
    found = {parent.__name__: parent}
    for child in parent.__subclasses__():
        found |= _classes_below(child)
    return found


def to_json(value: object) -> str:
    kind: type = type(value)
    return _adapter(kind).dump_json(value).decode()


def from_json(kind: type, data: str | bytes) -> Any:
    return _adapter(kind).validate_json(data)


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        # People erased since the start. A room remembers them only until they are out of it.
        self.erased: set[int] = set()

    async def save(
        self,
        match: Match,
        before: MatchState | None,
        events: Sequence[Event],
        posts: Sequence[Post],
        *others: Write,
        now: float,
        time_of_day: float,
        reopen: bool,
    ) -> None:
        """Write the new state with its facts, totals and news, in one transaction."""
        facts = [(match.id, type(e).__name__, to_json(e)) for e in events if isinstance(e, Fact)]
        news = [(p.id, match.id, type(p.news).__name__, to_json(p.news), p.made_at) for p in posts]
        gains = totals.gains(match, events)
        dealt = any(isinstance(event, Dealt) for event in events)
        await self.database.write(
            *_snapshot_writes(match, before, now),
            *_appearance_writes(match, before),
            ("UPDATE games SET status = 'open' WHERE id = ?", [(match.id,)] if reopen else []),
            ("INSERT INTO facts (game_id, kind, data) VALUES (?, ?, ?)", facts),
            ("INSERT INTO outbox VALUES (?, ?, ?, ?, ?)", news),
            (
                "UPDATE games SET season = ?, played_at = coalesce(played_at, ?) WHERE id = ?",
                [(match.season, time_of_day, match.id)] if dealt else [],
            ),
            (
                "UPDATE appearances SET played_at = ? WHERE game_id = ? AND played_at IS NULL",
                [(time_of_day, match.id)] if dealt else [],
            ),
            totals.gains_write(match, gains),
            results.totals_write(match, gains),
            *known_sheets.sheet_writes(match, events),
            *others,
        )

    async def open_matches(self) -> list[Match]:
        return await self._load(_IS_OPEN)

    async def get(self, server: int, match_id: int) -> Match:
        found = await self._load("games.id = ? AND games.server_id = ?", match_id, server)
        if found:
            return found[0]
        known = "SELECT 1 FROM games WHERE id = ? AND server_id = ?"
        require(await self.database.read(known, match_id, server), Reason.GAME_OVER)
        raise UserError(Reason.SET_ASIDE)

    async def _load(self, condition: str, *parameters: object) -> list[Match]:
        """A match that cannot be read is set aside, and the others go on."""
        where = f"WHERE {condition} AND games.status != 'set aside'"

        async def by_match(table: str, columns: str, order: str) -> dict[int, list[Any]]:
            joined = f"FROM games JOIN {table} AS it ON it.game_id = games.id {where}"
            query = f"SELECT games.id, {columns} {joined} ORDER BY {order}"
            grouped: dict[int, list[Any]] = {}
            for match_id, *row in await self.database.read(query, *parameters):
                grouped.setdefault(match_id, []).append(row)
            return grouped

        # Read as bytes, so that damaged text fails for its own match and not for the whole query.
        tables = await by_match("tables", "CAST(it.snapshot AS BLOB)", "it.number")
        posts = await by_match("outbox", "it.id, it.kind, it.data, it.made_at", "it.rowid")
        rooms = await by_match("rooms", "it.name, it.data", "it.name")
        columns = (
            "id, server_id, channel_id, season, kind, format, CAST(snapshot AS BLOB), "
            f"{_READING}, behind"
        )
        rows = await self.database.read(
            f"SELECT {columns} FROM games {where} ORDER BY id", *parameters
        )
        matches = []
        for key, server, channel, season, kind, snapshot_format, head, reading, behind in rows:
            try:
                state = read_state(
                    kind, snapshot_format, head, [row[0] for row in tables.get(key, [])]
                )
                match = Match(key, server, channel, state, season, Clock(reading, reading, behind))
                match.rooms = {name: from_json(Room, data) for name, data in rooms.get(key, [])}
                match.posts = [
                    Post(post, from_json(_classes_below(News)[news], data), made_at, recovered=True)
                    for post, news, data, made_at in posts.get(key, [])
                ]
            except (ValueError, LookupError) as error:
                # The error's own text could quote a hand.
                cause = type(error).__name__
                log.error("Set aside game %s in server %s: unreadable (%s)", key, server, cause)
                await self.set_status(key, "set aside")
            else:
                matches.append(replace(match, recovered=True))
        return matches

    async def set_status(self, match_id: int, status: str) -> None:
        await self.database.write(
            ("UPDATE games SET status = ? WHERE id = ?", [(status, match_id)])
        )

    async def save_rooms(self, match: Match, *names: str, posted: Post | None = None) -> None:
        """Store some rooms, and with them that a post has gone out."""
        erased = self.erased - match.state.names.keys() if self.erased else set()
        rooms = [(match.id, name, to_json(_without(match.rooms[name], erased))) for name in names]
        await self.database.write(
            ("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?)", rooms),
            ("DELETE FROM outbox WHERE id = ?", [(posted.id,)] if posted else []),
        )

    async def read_log(
        self, match_id: int, kind: type[RoundEnded | SetEnded], page_size: int = 250
    ) -> AsyncIterator[list[str]]:
        """Yield the facts logged so far, oldest first. Between pages, other queries run."""
        query = (
            "SELECT id, data FROM facts WHERE game_id = ? AND kind = ? AND id > ? AND id <= ? "
            "ORDER BY id LIMIT ?"
        )
        [(last,)] = await self.database.read("SELECT max(id) FROM facts")
        seen = 0
        while page := await self.database.read(
            query, match_id, kind.__name__, seen, last, page_size
        ):
            yield [data for _, data in page]
            seen = page[-1][0]

    async def has(self, match_id: int) -> bool:
        return bool(await self.database.read("SELECT 1 FROM games WHERE id = ?", match_id))

    async def save_clock(self, match_id: int, reading: float, behind: float) -> None:
        update = "UPDATE games SET saved_at = ?, behind = ? WHERE id = ?"
        await self.database.write((update, [(reading, behind, match_id)]))

    async def save_clocks(self, matches: Sequence[Match]) -> None:
        """Without this, as after a crash, each clock goes on from its match's last change."""
        readings = [(match.clock.reading, match.id) for match in matches]
        await self.database.write(("UPDATE games SET saved_at = ? WHERE id = ?", readings))


def _without(room: Room, users: set[int]) -> Room:
    return replace(
        room, members=room.members - users, guests=room.guests - users, refused=room.refused - users
    )


def read_state(kind: str, snapshot_format: int, head: bytes, tables: Sequence[bytes]) -> MatchState:
    """Raise `ValueError` or `LookupError` if the snapshot cannot be read."""
    if snapshot_format != FORMAT:
        raise ValueError("unknown snapshot format")
    state: MatchState = from_json(kinds.BY_NAME[kind].state, head)
    state = replace(state, tables=tuple(from_json(Table, unpacked(table)) for table in tables))
    # This fails for a match that cannot do without a table that is missing.
    _ = state.over
    return state


def _head(state: MatchState) -> MatchState:
    """Each table has a row of its own, so that a card rewrites only that."""
    return replace(state, tables=())


def _snapshot_writes(match: Match, before: MatchState | None, now: float) -> list[Write]:
    """Write only the parts that changed."""
    writes: list[Write] = []
    head = _head(match.state)
    if before is None:
        row = (
            match.id,
            match.server,
            match.channel,
            match.state.kind,
            FORMAT,
            to_json(head),
            now,
            match.state.name,
        )
        writes += [
            server_write(match.server),
            ("INSERT INTO games VALUES (?, ?, ?, ?, 'open', ?, ?, ?, NULL, ?, NULL, 0)", [row]),
        ]
    elif head != _head(before):
        update = "UPDATE games SET snapshot = ?, saved_at = ?, name = ? WHERE id = ?"
        writes.append((update, [(to_json(head), now, match.state.name, match.id)]))

    old = {table.number: table for table in before.tables} if before else {}
    changed = [table for table in match.state.tables if table is not old.get(table.number)]
    gone = old.keys() - {table.number for table in match.state.tables}
    return [
        *writes,
        ("DELETE FROM tables WHERE game_id = ? AND number = ?", [(match.id, n) for n in gone]),
        (
            "INSERT INTO tables VALUES (?, ?, ?, ?) "
            "ON CONFLICT (game_id, number) "
            "DO UPDATE SET snapshot = excluded.snapshot, saved_at = excluded.saved_at",
            [(match.id, table.number, to_json(table), now) for table in changed],
        ),
    ]


def _appearance_writes(match: Match, before: MatchState | None) -> list[Write]:
    if before and before.people_key == match.state.people_key:
        return []
    was, named = set(before.names if before else ()), set(match.state.names)
    return [
        ("INSERT INTO appearances VALUES (?, ?, NULL)", [(user, match.id) for user in named - was]),
        (
            "DELETE FROM appearances WHERE user_id = ? AND game_id = ?",
            [(user, match.id) for user in was - named],
        ),
    ]
