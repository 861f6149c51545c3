import asyncio
from contextlib import suppress
from datetime import UTC, datetime
from types import SimpleNamespace

from bot.platform.connection import Connection


async def test_a_question_that_outlives_its_cancellation_ends_quietly():
    asking = []

    async def query_members(**options):
        asking.append(asyncio.current_task())
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()

    guild = SimpleNamespace(shard_id=0, me=SimpleNamespace(id=1), query_members=query_members)
    connection = Connection(None, lambda seconds: None, lambda: None)
    connection.note_click(SimpleNamespace(created_at=datetime.now(UTC), guild=guild))
    await asyncio.sleep(0)

    connection.opened(0)

    assert await asyncio.gather(*asking, return_exceptions=True) == [None]
