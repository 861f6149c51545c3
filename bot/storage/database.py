"""The one connection, and whole transactions on it."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.storage import copies, faults, files, schema
from engine.refusals import Reason, Refusal

log = logging.getLogger(__name__)

# A statement, and the rows to run it for.
Write = tuple[str, Sequence[Sequence[Any]]]
# Short, since a click queued behind a locked database must still be answered in time.
BUSY_SECONDS = 0.25


class Database:
    """Each read or transaction is one job for the connection's thread, so none can interleave."""

    def __init__(self, connection: aiosqlite.Connection, held: AsyncExitStack, path: Path) -> None:
        self._connection = connection
        self._held = held
        self.path = path

    @classmethod
    async def open(cls, path: Path) -> Self:
        path = files.real(path)
        schema.check_place(path)
        async with AsyncExitStack() as held:
            held.enter_context(files.claimed(path))
            await asyncio.to_thread(_prepare, path)
            connection = await held.enter_async_context(
                aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE")
            )
            await connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            )
            # The first read makes the write-ahead log.
            await connection.execute_fetchall("PRAGMA user_version")
            held.enter_context(files.log_marked(path))
            return cls(connection, held.pop_all(), path)

    async def close(self) -> None:
        await self._held.aclose()

    async def read(self, query: str, *parameters: object) -> list[Any]:
        return list(await self._connection.execute_fetchall(query, parameters))

    async def write(self, *writes: Write) -> None:
        """All of it or none of it. A full disk, or a locked or damaged file, is a `Refusal`."""
        # aiosqlite's public calls take a trip to its thread for each statement, which costs a
        # fifth of the cards a second.
        inside: Any = self._connection
        try:
            await inside._execute(_transact, inside._conn, writes)
        except sqlite3.DatabaseError as error:
            if not (isinstance(error, sqlite3.OperationalError) or faults.is_damage(error)):
                raise
            cause = faults.explain(error, self.path, "cannot be written")
            log.error("Nothing was saved: %s", cause)
            raise Refusal(Reason.NOT_SAVED) from None

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds old copies of what was just erased."""
        await self.read("PRAGMA wal_checkpoint(TRUNCATE)")


def _prepare(path: Path) -> None:
    files.remove_partial_copies(path.parent)
    if schema.migrate(path):
        log.info(
            "Created a new, empty database: %s. If you expected your old one, stop the bot and "
            "check its folder and KWIKSLAG_DATABASE.",
            path,
        )
    else:
        log.info("Database: %s", path)
    copies.make_private(path)


def _transact(connection: sqlite3.Connection, writes: Sequence[Write]) -> None:
    with connection:
        for statement, rows in writes:
            if rows:
                connection.executemany(statement, rows)
