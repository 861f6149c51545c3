"""Holds the one connection to the database, and runs reads and transactions on it."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.storage import copies, faults, files, schema, shards
from bot.storage.shards import Shards
from bot.tasks import Tasks
from engine.errors import Reason, UserError

log = logging.getLogger(__name__)

# A statement, and the rows to run it for.
Write = tuple[str, Sequence[Sequence[Any]]]
# Short, since a click queued behind a locked database must still be answered in time.
BUSY_SECONDS = 0.25
# Nobody can play while the file is rewritten, so a larger one waits for the next start.
REWRITTEN_LIVE_BYTES = 16 << 20
SCRUB_RETRY_SECONDS = 10
# Every click and timer meets the same fault, and would fill the log with it.
LOG_REPEAT_SECONDS = 3600


class Database:
    """Each read or transaction is one job for the connection's thread, so none can interleave."""

    def __init__(
        self, connection: aiosqlite.Connection, resources: AsyncExitStack, path: Path
    ) -> None:
        self._connection = connection
        self._resources = resources
        self._tasks = Tasks()
        self._scrub_timer: asyncio.TimerHandle | None = None
        self._next_log_time: dict[str, float] = {}
        self.path = path

    @classmethod
    async def open(cls, path: Path, own: Shards | None = None) -> Self:
        """Open and migrate the database. If `own` is given, it must belong to those shards."""
        path = files.real_path(path)
        schema.check_location(path)
        async with AsyncExitStack() as resources:
            resources.enter_context(files.claimed(path))
            await asyncio.to_thread(_prepare, path, own)
            connection = await resources.enter_async_context(
                aiosqlite.connect(path, timeout=BUSY_SECONDS, isolation_level="IMMEDIATE")
            )
            await connection.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            )
            # The first read makes the write-ahead log.
            await connection.execute_fetchall("PRAGMA user_version")
            resources.enter_context(files.wal_locked(path))
            database = cls(connection, resources.pop_all(), path)
        # The last run may have stopped before a backup let it do this.
        await database._truncate_wal()
        return database

    async def close(self) -> None:
        await self._tasks.close()
        if self._scrub_timer:
            self._scrub_timer.cancel()
        await self._resources.aclose()

    async def read(self, query: str, *parameters: object) -> list[Any]:
        """Return the rows. Raise a `UserError` if the file is damaged or cannot be read."""
        with self._logging_file_errors(Reason.NOT_READ, "Nothing was read", "cannot be read"):
            return list(await self._connection.execute_fetchall(query, parameters))

    async def write(self, *writes: Write) -> None:
        """Run one transaction. A full disk, or a locked or damaged file, is a `UserError`."""
        # aiosqlite's public calls take a trip to its thread for each statement, which costs a
        # fifth of the cards a second.
        internals: Any = self._connection
        with self._logging_file_errors(Reason.NOT_SAVED, "Nothing was saved", "cannot be written"):
            await internals._execute(_transact, internals._conn, writes)

    @contextmanager
    def _logging_file_errors(self, reason: Reason, outcome: str, failure: str) -> Iterator[None]:
        """Log a fault of the file in one line. A fault in a statement is still an exception."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            if not (isinstance(error, sqlite3.OperationalError) or faults.is_corruption(error)):
                raise
            cause, now = faults.explain(error, self.path, failure), time.monotonic()
            if now >= self._next_log_time.get(cause, now):
                self._next_log_time[cause] = now + LOG_REPEAT_SECONDS
                log.error("%s: %s", outcome, cause)
            raise UserError(reason) from None

    async def scrub(self) -> None:
        """Remove what was just erased from the file's unused space and the write-ahead log."""
        try:
            [(due, size)] = await self._connection.execute_fetchall(
                "SELECT rewrite_due, page_count * page_size "
                "FROM host, pragma_page_count, pragma_page_size"
            )
            if due and size <= REWRITTEN_LIVE_BYTES:
                await self._connection.executescript(schema.REWRITE)
        except sqlite3.Error as error:
            _warn_not_rewritten(error, self.path)
        await self._truncate_wal()

    async def _truncate_wal(self) -> None:
        """Empty the write-ahead log. If a reader such as a backup is in the way, retry later."""
        with suppress(sqlite3.Error):
            [(busy, *_)] = await self._connection.execute_fetchall(
                "PRAGMA wal_checkpoint(TRUNCATE)"
            )
            if not busy:
                return
        if self._scrub_timer:
            self._scrub_timer.cancel()
        self._scrub_timer = asyncio.get_running_loop().call_later(
            SCRUB_RETRY_SECONDS, lambda: self._tasks.spawn(self._truncate_wal())
        )


def server_write(server: int) -> Write:
    """A server gets its row with the first thing that is stored for it."""
    return "INSERT OR IGNORE INTO servers (id) VALUES (?)", [(server,)]


def _warn_not_rewritten(error: sqlite3.Error, path: Path) -> None:
    cause = faults.explain(error, path, "could not be rewritten")
    log.warning("Traces of erased data may stay until the next start: %s", cause)


def _prepare(path: Path, own: Shards | None) -> None:
    files.remove_partial_copies(path.parent)
    if own and path.exists():
        with schema.opened(path) as connection:
            schema.check_compatible(connection, path)
            shards.check_same_shards(connection, path, own)
    if schema.migrate(path):
        advice = "check the folder and KWIKSLAG_DATABASE"
        if own and not own.are_all:
            advice = "delete this file and run `kwikslag reshard`"
        log.info("Created a new, empty database: %s. If you expected your data, %s.", path, advice)
    else:
        log.info("Database: %s", path)
    copies.make_private(path)
    with schema.opened(path) as connection:
        if own:
            shards.record(connection, own)
        if connection.execute("SELECT rewrite_due FROM host").fetchone() == (1,):
            try:
                connection.executescript(schema.REWRITE)
            except sqlite3.Error as error:
                _warn_not_rewritten(error, path)


def _transact(connection: sqlite3.Connection, writes: Sequence[Write]) -> None:
    with connection:
        for statement, rows in writes:
            if rows:
                connection.executemany(statement, rows)
