"""The one connection, and whole transactions on it."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import aiosqlite
from filelock import BaseFileLock

from bot.settings import SetupError
from bot.storage import faults, files, schema
from engine.refusals import Reason, Refusal

log = logging.getLogger(__name__)

# A statement, and the rows to run it for.
Write = tuple[str, Sequence[Sequence[Any]]]
# Short, since a click queued behind a locked database must still be answered in time.
BUSY_SECONDS = 0.25


class Database:
    """Each read or transaction is one job for the connection's thread, so none can interleave."""

    def __init__(self, connection: aiosqlite.Connection, claim: BaseFileLock, path: Path) -> None:
        self._connection = connection
        self._claim = claim
        self._path = path

    @classmethod
    async def open(cls, path: Path) -> Self:
        path = files.real(path)
        schema.check_place(path)
        claim = files.claim(path)
        try:
            await asyncio.to_thread(schema.migrate, path)
        except SetupError:
            claim.release()
            raise
        connection = await aiosqlite.connect(
            path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE"
        )
        await connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        log.info("Database: %s", path)
        return cls(connection, claim, path)

    async def close(self) -> None:
        await self._connection.close()
        self._claim.release()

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
            cause = faults.explain(error, self._path, "cannot be written")
            log.error("Nothing was saved: %s", cause)
            raise Refusal(Reason.NOT_SAVED) from None

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds old copies of what was just erased."""
        await self.read("PRAGMA wal_checkpoint(TRUNCATE)")


def _transact(connection: sqlite3.Connection, writes: Sequence[Write]) -> None:
    with connection:
        for statement, rows in writes:
            if rows:
                connection.executemany(statement, rows)
