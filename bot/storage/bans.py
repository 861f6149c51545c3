"""Stores who is banned from play in each server."""

from collections import defaultdict

from bot.storage.database import Database, server_write
from engine.players import keyed_hash


def not_banned(server: int) -> str:
    """Return the SQL condition that keeps banned people out of any standings."""
    return f"user_id NOT IN (SELECT user_id FROM hidden_players WHERE server_id = {server:d})"


class Bans:
    """Every click asks, so the hashes are kept in memory."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._hashes: defaultdict[int, set[str]] = defaultdict(set)

    async def load(self) -> None:
        for server, hashed in await self._database.read("SELECT server_id, hash FROM bans"):
            self._hashes[server].add(hashed)

    def is_banned(self, server: int, user: int) -> bool:
        return server in self._hashes and keyed_hash(user, server) in self._hashes[server]

    async def add(self, server: int, user: int) -> None:
        hashed = keyed_hash(user, server)
        await self._database.write(
            server_write(server),
            ("INSERT OR IGNORE INTO bans VALUES (?, ?)", [(server, hashed)]),
            ("INSERT OR IGNORE INTO hidden_players VALUES (?, ?)", [(server, user)]),
        )
        self._hashes[server].add(hashed)

    async def remove(self, server: int, user: int) -> None:
        hashed = keyed_hash(user, server)
        await self._database.write(
            ("DELETE FROM bans WHERE server_id = ? AND hash = ?", [(server, hashed)]),
            ("DELETE FROM hidden_players WHERE server_id = ? AND user_id = ?", [(server, user)]),
        )
        self._hashes[server].discard(hashed)

    def forget_server(self, server: int) -> None:
        self._hashes.pop(server, None)
