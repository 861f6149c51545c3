import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from types import SimpleNamespace
from unittest.mock import AsyncMock

from bot.platform.connection import Connection
from bot.platform.time_of_day import TimeOfDay


async def test_a_probe_that_outlives_its_cancellation_ends_quietly():
    asking = []

    async def query_members(**options):
        asking.append(asyncio.current_task())
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()

    guild = SimpleNamespace(shard_id=0, me=SimpleNamespace(id=1), query_members=query_members)
    client = SimpleNamespace(application_info=AsyncMock())
    connection = Connection(client, TimeOfDay(client), lambda shard, seconds: None)
    connection.note_click(SimpleNamespace(created_at=datetime.now(UTC), guild=guild))
    await asyncio.sleep(0)

    connection.opened(0, needs_time=False)

    assert await asyncio.gather(*asking, return_exceptions=True) == [None]
