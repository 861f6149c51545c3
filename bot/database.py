"""The one connection, and whole transactions on it."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import aiosqlite
from filelock import BaseFileLock, FileLock, Timeout

from bot.schema import migrate
from bot.settings import SetupError
from engine.refusals import Reason, Refusal

log = logging.getLogger(__name__)

# A statement, and the rows to run it for.
Write = tuple[str, Sequence[Sequence[Any]]]
# Short, since a click queued behind a locked database must still be answered in time.
BUSY_SECONDS = 0.25


class Database:
    def __init__(self, connection: aiosqlite.Connection, claim: BaseFileLock) -> None:
        self._connection = connection
        self._claim = claim
        # Tasks share the connection, so even a read must not land inside a transaction.
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        path = path.resolve()
        claim = FileLock(f"{path}.lock", blocking=False, thread_local=False)
        try:
            claim.acquire()
        except Timeout:
            raise SetupError(f"Another Kwikslag is using {path}. Stop that one first.") from None
        except OSError as error:
            raise SetupError(
                f"{path} cannot be written ({error.strerror}). Check KWIKSLAG_DATABASE."
            ) from None
        try:
            await asyncio.to_thread(migrate, path)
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
        return cls(connection, claim)

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()
        self._claim.release()

    async def read(self, query: str, *parameters: object) -> list[Any]:
        async with self._lock:
            return list(await self._connection.execute_fetchall(query, parameters))

    async def write(self, *writes: Write) -> None:
        """All of it or none of it. A full disk or a locked file is a `Refusal`."""
        async with self._lock:
            try:
                for statement, rows in writes:
                    if rows:
                        await self._connection.executemany(statement, rows)
                await self._connection.commit()
            except BaseException as error:
                await self._connection.rollback()
                if isinstance(error, sqlite3.OperationalError):
                    log.error("Nothing was saved: %s", error)
                    raise Refusal(Reason.NOT_SAVED) from None
                raise

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds old copies of what was just erased."""
        await self.read("PRAGMA wal_checkpoint(TRUNCATE)")
