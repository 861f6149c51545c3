"""Works out which servers a process has, and whether a database belongs to them."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from math import lcm
from pathlib import Path
from typing import Self

from bot.settings import Settings, SetupError
from bot.storage import schema

_FIX = (
    "Set KWIKSLAG_SHARD_COUNT and KWIKSLAG_SHARD_IDS as they were, or build a new database "
    "from the old ones with `kwikslag reshard`."
)


@dataclass(frozen=True, slots=True)
class Shards:
    """A process runs the shards `ids` out of `count`. By default it runs all of them."""

    count: int = 1
    ids: tuple[int, ...] = (0,)

    @classmethod
    def of(cls, settings: Settings) -> Self:
        ids = tuple(sorted(set(settings.shard_ids or ())))
        count = settings.shard_count or 1
        return cls(count, ids) if 0 < len(ids) < count else cls()

    @property
    def are_all(self) -> bool:
        return len(self.ids) == self.count

    def has_server(self, server: int) -> bool:
        return (server >> 22) % self.count in self.ids

    def are_covered_by(self, others: Sequence["Shards"]) -> bool:
        """Return whether every server that these could have also belongs to one of the others."""
        period = lcm(self.count, *(other.count for other in others))
        places = (place for shard in self.ids for place in range(shard, period, self.count))
        return all(any(other.has_server(place << 22) for other in others) for place in places)

    def __str__(self) -> str:
        if self.are_all:
            return "all shards"
        noun = "shard" if len(self.ids) == 1 else "shards"
        return f"{noun} {','.join(map(str, self.ids))} of {self.count}"


def recorded_shards(connection: sqlite3.Connection) -> Shards | None:
    """Return the shards that last used a database. Earlier releases did not record them."""
    if not schema.has_table(connection, "host"):
        return None
    count, ids = connection.execute("SELECT shard_count, shard_ids FROM host").fetchone()
    return Shards(count, tuple(map(int, ids.split(",")))) if count else None


def record(connection: sqlite3.Connection, shards: Shards) -> None:
    ids = ",".join(map(str, shards.ids))
    connection.execute("UPDATE host SET shard_count = ?, shard_ids = ?", (shards.count, ids))


def servers_in(connection: sqlite3.Connection) -> list[int]:
    if not schema.has_table(connection, "servers"):
        return []
    return [server for (server,) in connection.execute("SELECT id FROM servers")]


def check_same_shards(connection: sqlite3.Connection, path: Path, shards: Shards) -> None:
    """Refuse a database that has another process's servers, or that lacks some of this one's."""
    servers = servers_in(connection)
    if foreign := [server for server in servers if not shards.has_server(server)]:
        raise SetupError(
            f"{path} holds {len(foreign)} server(s), such as {foreign[0]}, that do not belong to "
            f"this process, which has {shards}. {_FIX}"
        )
    before = recorded_shards(connection)
    if servers and before and not shards.are_covered_by([before]):
        raise SetupError(
            f"{path} is the database of {before}, but this process has {shards}, "
            f"so its other servers would start empty. {_FIX}"
        )
