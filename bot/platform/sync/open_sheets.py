"""A private message that shows rules outside a thread is replaced when its time is up."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.matches.records import Match
from bot.platform.message import Screen
from bot.platform.reply import Reply
from bot.platform.sync.jobs import Jobs
from bot.platform.sync.open_panels import OpenPanels, PanelKey
from bot.platform.sync.panels import try_private_call

CLOSING_SECONDS = 1


class OpenSheet(NamedTuple):
    """`instead` draws what takes its place."""

    match: Match
    reply: Reply
    instead: Callable[[], Screen]


class OpenSheets:
    def __init__(self, jobs: Jobs, panels: OpenPanels, on_removed: Callable[[Match], None]) -> None:
        self._on_removed = on_removed
        self._panels = panels
        self._jobs = jobs
        self._open: dict[int, OpenSheet] = {}

    def add(self, sheet: OpenSheet, seconds: float) -> None:
        message = sheet.reply.message or 0
        self._open[message] = sheet
        self._jobs.later(sheet.match, ("sheet", message), seconds, partial(self._end, message))

    def discard(self, message: int) -> None:
        """Stop tracking a message, as when it has been turned into a panel."""
        self._open.pop(message, None)

    def readers(self, match: Match) -> set[int]:
        own = (sheet for sheet in self._open.values() if sheet.match.id == match.id)
        return {sheet.reply.token.user for sheet in own}

    def end_all(self, match: Match) -> None:
        for message in [m for m, sheet in self._open.items() if sheet.match.id == match.id]:
            self._end(message)

    async def close(self) -> None:
        """Replace them all now, since the tokens that can edit them do not outlive the process."""
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                await asyncio.gather(*map(self._remove, [*self._open]), return_exceptions=True)

    def _end(self, message: int) -> None:
        if sheet := self._open.get(message):
            job = partial(self._remove, message)
            self._jobs.schedule(sheet.match, ("sheet", message), job)

    async def _remove(self, message: int) -> None:
        if sheet := self._open.get(message):
            # As a panel it would be drawn again, rules and all.
            self._panels.drop(PanelKey(sheet.match.server, sheet.reply.token.user), message)
            # A click may have made it a layout meanwhile.
            edit = sheet.reply.edit(sheet.instead().as_layout())
            await try_private_call(sheet.match, edit, retried=True)
            self.discard(message)
            self._on_removed(sheet.match)
