"""Stores each server's settings, and erases a server that has removed the bot."""

import logging
from collections.abc import Callable, Collection
from dataclasses import astuple, fields

from bot.matches.records import Server
from bot.storage import erasures
from bot.storage.database import Database, server_write
from engine.sheets import CLASSIC, Sheet

log = logging.getLogger(__name__)

KEPT_DAYS = 30
_COLUMNS = [each.name for each in fields(Server)]


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[int, Server] = {}

    async def load(self) -> None:
        rows = await self._database.read(f"SELECT {', '.join(_COLUMNS)} FROM servers")
        self._known = {row[0]: Server(*row) for row in rows}

    async def all(self) -> list[int]:
        return [server for (server,) in await self._database.read("SELECT id FROM servers")]

    def __getitem__(self, server: int) -> Server:
        return self._known.get(server) or Server(server)

    def sheet(self, server: int) -> Sheet:
        """Return the sheet for the server's new casual tables and card nights."""
        return CLASSIC[self[server].sheet - 1]

    async def save(self, server: Server) -> None:
        settings = ", ".join(f"{name} = ?{n}" for n, name in enumerate(_COLUMNS, 1) if n > 1)
        await self._database.write(
            server_write(server.id),
            (f"UPDATE servers SET {settings} WHERE id = ?1", [astuple(server)]),
        )
        self._known[server.id] = server

    async def note_presence(
        self, present: Collection[int], ours: Callable[[int], bool], now: float
    ) -> list[int]:
        """Record which of our servers have left or come back. Return those due to be erased."""
        rows = await self._database.read("SELECT id, removed_at FROM servers")
        gone = {server: at for server, at in rows if ours(server) and server not in present}
        back = [(None, server) for server, at in rows if at is not None and server in present]
        noticed = [(now, server) for server, at in gone.items() if at is None]
        await self._database.write(
            ("UPDATE servers SET removed_at = ? WHERE id = ?", [*back, *noticed])
        )
        return [s for s, at in gone.items() if at is not None and now >= at + KEPT_DAYS * 86400]

    async def erase(self, server: int) -> None:
        await self._database.write(
            ("DELETE FROM servers WHERE id = ?", [(server,)]),
            erasures.record_write([await erasures.new(self._database, "server", server)]),
            erasures.REWRITE_DUE,
        )
        await self._database.scrub()
        self._known.pop(server, None)
        log.info("Erased server %s, which removed the bot %s days ago", server, KEPT_DAYS)
