"""Erase a person from every server of this process, and repeat erasures in a backup."""

import asyncio
import re
import time
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bot.matches.manager import Manager
from bot.settings import Settings, SetupError
from bot.storage import erasures, history, schema
from bot.storage.database import Database, Write
from bot.storage.erasures import Erasure
from bot.storage.store import Store, to_json
from engine import actions
from engine.errors import Reason, UserError


class Erased(NamedTuple):
    people: int = 0
    servers: int = 0

    def __str__(self) -> str:
        return f"{self.people} person(s) and {self.servers} server(s)"


async def forget(manager: Manager, user: int) -> None:
    database = manager.store.database
    erasure = await erasures.new(database, "person", user)
    await _erase_person(manager, user, erasures.record_write([erasure]))
    await database.scrub()


async def _erase_person(manager: Manager, user: int, *last: Write) -> None:
    database = manager.store.database
    manager.store.erased.add(user)
    for server, match_id in await history.appearances(database, user):
        try:
            await manager.act(server, match_id, partial(actions.forget, user=user))
        except UserError as user_error:
            if user_error.reason is not Reason.SET_ASIDE:
                raise
            # A snapshot that cannot be read cannot be edited either.
            await database.write(("DELETE FROM games WHERE id = ?", [(match_id,)]))
    await database.write(*await erasures.person_writes(database, user), erasures.REWRITE_DUE, *last)
    for match in manager.live():
        match.posts = [p for p in match.posts if not re.search(rf"\b{user}\b", to_json(p.news))]
    manager.names.forget(user)


class _NoGateway:
    """This replaces the connection to Discord while a command edits a database."""

    knows_time = False

    def is_connected(self, server: int) -> bool:
        return False

    def time(self) -> float:
        return time.time()

    async def check_alive(self, server: int) -> None:
        """No timer runs here, so nothing asks."""


def repeat_erasures(path: Path, known: Collection[Erasure], settings: Settings) -> Erased:
    """Carry out, in a database that no bot is using, those of the erasures that it lacks."""
    with schema.opened(path) as connection:
        missing = set(known) - erasures.recorded_in(connection)
    if not missing:
        return Erased()
    try:
        # In a thread of its own, it works whether or not the caller has an event loop.
        with ThreadPoolExecutor() as thread:
            erased = thread.submit(asyncio.run, _repeat(path, missing, settings)).result()
    except UserError:
        raise SetupError("The erasures could not be repeated, so nothing was changed.") from None
    with schema.opened(path) as connection:
        connection.executescript(schema.REWRITE)
    return erased


async def _repeat(path: Path, missing: set[Erasure], settings: Settings) -> Erased:
    async with AsyncExitStack() as stack:
        database = await Database.open(path)
        stack.push_async_callback(database.close)
        stored = [server for (server,) in await database.read("SELECT id FROM servers")]
        servers = erasures.among(stored, "server", missing)
        await database.write(("DELETE FROM servers WHERE id = ?", [(s,) for s in servers]))

        store = Store(database)
        manager = Manager(settings, store, _NoGateway())
        stack.push_async_callback(manager.close)
        await manager.load()
        people = erasures.among(await erasures.possible_people(database), "person", missing)
        for user in people:
            await _erase_person(manager, user)
        await database.write(erasures.record_write(missing))
    return Erased(len(people), len(servers))
