"""Compresses the log and the tables of a finished match with zlib, to a fifth of their size.

A run of facts becomes one row of the kind `Packed`, under the ID of the last. It holds a line for
each fact: its ID, kind and JSON, with a space between them. A table's snapshot becomes a blob in
its own row, so a migration that edits snapshots must unpack those.
"""

import asyncio
import zlib

from bot.storage.database import Database

# Few enough for other servers' cards not to wait for the transaction.
FACTS_A_ROW = 1000
_LOOSE = "game_id = ? AND kind != 'Packed'"


async def pack(database: Database, match_id: int) -> None:
    """Everything is read as bytes, so that damaged text is kept as it is."""
    await _pack_log(database, match_id)
    tables = await database.read(
        "SELECT CAST(snapshot AS BLOB), number FROM tables "
        "WHERE game_id = ? AND typeof(snapshot) = 'text'",
        match_id,
    )
    packed = [(zlib.compress(snapshot), match_id, number) for snapshot, number in tables]
    # A row that shrank in place would keep a whole page to itself.
    replace = (
        "INSERT OR REPLACE INTO tables "
        "SELECT game_id, number, ?, saved_at FROM tables WHERE game_id = ? AND number = ?"
    )
    await database.write((replace, packed))


def unpacked(snapshot: bytes) -> bytes:
    """Return a table's JSON, or raise `ValueError`."""
    try:
        return snapshot if snapshot.startswith(b"{") else zlib.decompress(snapshot)
    except zlib.error as error:
        raise ValueError("damaged snapshot") from error


async def _pack_log(database: Database, match_id: int) -> None:
    query = (
        "SELECT id, CAST(id || ' ' || kind || ' ' || data AS BLOB) FROM facts WHERE id IN "
        f"(SELECT id FROM facts WHERE {_LOOSE} ORDER BY id LIMIT ?) ORDER BY id"
    )
    while rows := await database.read(query, match_id, FACTS_A_ROW):
        packed = await asyncio.to_thread(zlib.compress, b"\n".join(line for _, line in rows))
        *earlier, last = (key for key, _ in rows)
        await database.write(
            ("DELETE FROM facts WHERE id = ?", [(key,) for key in earlier]),
            ("UPDATE facts SET kind = 'Packed', data = ? WHERE id = ?", [(packed, last)]),
        )
