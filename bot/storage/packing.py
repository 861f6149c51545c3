"""Compresses the log of a finished match, which then takes about a tenth of the space.

A run of facts becomes one row of the kind `Packed`, under the ID of the last. Its data is zlib, and
holds a line for each fact: its ID, kind and JSON, with a space between them.
"""

import asyncio
import zlib

from bot.storage.database import Database

# Few enough for other servers' cards not to wait for the transaction.
FACTS_A_ROW = 1000
_LOOSE = "game_id = ? AND kind != 'Packed'"


async def pack_log(database: Database, match_id: int) -> None:
    # Read as bytes, so that a damaged fact is kept as it is.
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
