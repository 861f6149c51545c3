"""The time of day is Discord's, since the machine's own date may be anything."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from datetime import datetime
from email.utils import parsedate_to_datetime

import aiohttp
import discord

from bot.platform.emojis import face_image
from bot.platform.errors import CALL_ERRORS, describe
from engine.cards import DECK

log = logging.getLogger(__name__)

RETRY_SECONDS = 15


class TimeOfDay:
    """The time is learned from the Date header of Discord's answers, and from IDs of clicks."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # From the monotonic time to the time of day.
        self._offset: float | None = None
        self._asking = 0
        self._learning = asyncio.Lock()
        # The HTTP session's own list, from its first answer on.
        self._traces: list[aiohttp.TraceConfig] = []
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._on_answer)

    @property
    def known(self) -> bool:
        return self._offset is not None

    def now(self) -> float:
        """Until it is `known`, this is only the machine's guess."""
        if self._offset is None:
            return discord.utils.utcnow().timestamp()
        return time.monotonic() + self._offset

    def note(self, stamp: datetime) -> None:
        """The stamp that was least delayed tells the time best."""
        offset = stamp.timestamp() - time.monotonic()
        self._offset = offset if self._offset is None else max(offset, self._offset)

    async def refresh(self) -> None:
        """Read it again. If the machine has slept, the monotonic time has missed that."""
        self._asking += 1
        if self.trace not in self._traces:
            self._traces.append(self.trace)
        try:
            await _until_answered(self._client.application_info)
        finally:
            self._asking -= 1

    async def learn(self) -> None:
        """Where answers carry no Date header, have Discord make an ID, which holds the time."""
        async with self._learning:
            await _until_answered(self._make_id)

    async def _make_id(self) -> None:
        if not self.known:
            image = await asyncio.to_thread(face_image, DECK[0])
            name = f"clock_{time.monotonic_ns()}"
            emoji = await self._client.create_application_emoji(name=name, image=image)
            self.note(emoji.created_at)
            await emoji.delete()

    async def _on_answer(
        self, session: aiohttp.ClientSession, context: object, answer: aiohttp.TraceRequestEndParams
    ) -> None:
        self._traces = session.trace_configs
        if self._asking and (date := answer.response.headers.get("Date")):
            self.note(parsedate_to_datetime(date))
        # Tracing every call would add about a twentieth to the cost of a card.
        if not self._asking and self.trace in self._traces:
            self._traces.remove(self.trace)


async def _until_answered(call: Callable[[], Awaitable[object]]) -> None:
    while True:
        try:
            await call()
        except CALL_ERRORS as error:
            log.warning("The clocks wait, as Discord does not tell the time: %s", describe(error))
            await asyncio.sleep(RETRY_SECONDS)
        else:
            return
