"""`kwikslag run`, which also prints each longest wait so far, for its loop and its database."""

import asyncio
import time
from collections import defaultdict

from bot.cli import main
from bot.storage.database import Database

TICK = 0.005
# Starting up is not what is measured.
SETTLE_SECONDS = 4


longest = defaultdict(float)


def note(name, seconds):
    if seconds > longest[name]:
        longest[name] = seconds
        print("Waited", name, seconds, flush=True)


async def watch_loop():
    """A stall's processor time leaves out whatever other programs added to it."""
    while True:
        wall, cpu = time.perf_counter(), time.process_time()
        await asyncio.sleep(TICK)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        note("loop", wall)
        note("processor", min(wall, cpu))


async def watch_database(database):
    """A query waits for the connection, and its result then waits for the loop."""
    while True:
        asked = time.time()
        [(ran,)] = await database.read(
            "SELECT (julianday('now') - julianday('1970-01-01')) * 86400"
        )
        note("connection", ran - asked)
        note("query", time.time() - asked)
        await asyncio.sleep(TICK)


async def watch(database):
    await asyncio.sleep(SETTLE_SECONDS)
    print("Watching", flush=True)
    await asyncio.gather(watch_loop(), watch_database(database))


async def open_watched(path, own, open_plain=Database.open):
    database = await open_plain(path, own)
    database.watcher = asyncio.create_task(watch(database))
    return database


if __name__ == "__main__":
    Database.open = open_watched
    main(["run"])
