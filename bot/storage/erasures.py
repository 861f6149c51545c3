"""Records which people and servers were erased, so that a restore can erase them again."""

import re
import secrets
import sqlite3
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from bot.storage.database import Database, Write
from engine.players import keyed_hash

Subject = Literal["person", "server"]

REWRITE_DUE: Write = ("UPDATE host SET rewrite_due = 1", [()])
# Any table with this column holds rows about a person.
_PERSON_TABLES = (
    "SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c "
    "WHERE t.type = 'table' AND c.name = 'user_id'"
)


class Erasure(NamedTuple):
    id: str
    kind: Subject
    key: int
    hash: str


async def new(database: Database, kind: Subject, discord_id: int) -> Erasure:
    # With one key for all, a restore hashes each ID in the backup only once.
    keys = await database.read("SELECT key FROM erasures LIMIT 1")
    key = keys[0][0] if keys else secrets.randbits(63)
    return Erasure(secrets.token_hex(8), kind, key, keyed_hash(discord_id, key))


def record_write(erasures: Iterable[Erasure]) -> Write:
    return "INSERT OR IGNORE INTO erasures VALUES (?, ?, ?, ?)", list(erasures)


def recorded_in(connection: sqlite3.Connection) -> set[Erasure]:
    return {Erasure(*row) for row in connection.execute("SELECT id, kind, key, hash FROM erasures")}


def among(discord_ids: Iterable[int], kind: Subject, erasures: Collection[Erasure]) -> list[int]:
    """Return the IDs that one of the erasures was about."""
    hashes = {erasure.hash for erasure in erasures if erasure.kind == kind}
    keys = {erasure.key for erasure in erasures if erasure.kind == kind}
    return [each for each in discord_ids if any(keyed_hash(each, key) in hashes for key in keys)]


async def possible_people(database: Database) -> set[int]:
    """Return every number in the database that may be a person's ID."""
    found = set()
    for (table,) in await database.read(_PERSON_TABLES):
        found |= {user for (user,) in await database.read(f"SELECT DISTINCT user_id FROM {table}")}
    for (data,) in await database.read("SELECT data FROM rooms UNION ALL SELECT data FROM outbox"):
        found |= set(map(int, re.findall(r"\d+", data)))
    return found


async def person_writes(database: Database, user: int) -> list[Write]:
    """Return the writes that erase a person outside the snapshots."""
    rows: list[Write] = [
        (f"DELETE FROM {table} WHERE user_id = ?", [(user,)])
        for (table,) in await database.read(_PERSON_TABLES)
    ]
    # A room lists people in JSON arrays. Editing those as text also works on a damaged room.
    places = {f",{user},": ",", f"[{user},": "[", f",{user}]": "]", f"[{user}]": "[]"}
    return [
        *rows,
        ("UPDATE rooms SET data = replace(data, ?1, ?2) WHERE instr(data, ?1)", [*places.items()]),
        ("DELETE FROM outbox WHERE data GLOB ?", [(f"*[^0-9]{user}[^0-9]*",)]),
    ]
