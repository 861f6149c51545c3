"""Whether clicks can reach the bot, and what time it is on Discord.

A connection can die without closing, and discord.py then takes over a minute to notice. So before
a timer acts in a quiet spell, the gateway is asked for a sign of life.
"""

import asyncio
import logging
import time
from collections.abc import Callable

import discord

from bot.platform.errors import NO_ANSWER
from bot.tasks import Tasks

log = logging.getLogger(__name__)

QUIET_SECONDS = 5
PATIENCE_SECONDS = 2
# By then discord.py has given up a dead connection.
NOTICED_SECONDS = 120


class Connection:
    """`on_lost` is given the seconds for which it may already have been so."""

    def __init__(
        self,
        client: discord.Client,
        on_lost: Callable[[float], None],
        on_back: Callable[[], None],
    ) -> None:
        self._client = client
        self._on_lost = on_lost
        self._on_back = on_back
        self._tasks = Tasks()
        self._offset: float | None = None
        # Each of these is by shard.
        self._heard: dict[int, float] = {}
        self._closed: set[int] = set()
        self._silent: set[int] = set()
        self._back_at: dict[int, float] = {}
        self._asking: dict[int, asyncio.Task[None]] = {}
        self._answers: dict[int, bool] = {}

    def time(self) -> float:
        """The time of day. From the first click on it is Discord's, whatever the machine says."""
        if self._offset is None:
            return discord.utils.utcnow().timestamp()
        return time.monotonic() + self._offset

    @property
    def up(self) -> bool:
        return not (self._closed or self._silent)

    def note_click(self, interaction: discord.Interaction) -> None:
        # The click that was least delayed tells the time best.
        offset = interaction.created_at.timestamp() - time.monotonic()
        self._offset = max(offset, offset if self._offset is None else self._offset)
        if guild := interaction.guild:
            self._hear(guild.shard_id)
            if guild.shard_id not in self._answers:
                # Silence means something only from a gateway that is known to answer.
                self._answers[guild.shard_id] = False
                self._ask(guild)

    def opened(self, shard: int) -> None:
        self._closed.discard(shard)
        if asking := self._asking.pop(shard, None):
            asking.cancel()
            if not self._answers[shard]:
                del self._answers[shard]
        self._hear(shard)
        self._on_back()

    def closed(self, shard: int) -> None:
        self._closed.add(shard)
        self._lose()

    async def confirm(self, server: int) -> None:
        """Returns once the server's shard has been heard, or `on_lost` has been called."""
        guild = self._client.get_guild(server)
        if guild is None or guild.unavailable or not self._answers.get(shard := guild.shard_id):
            return
        if self._is_quiet(shard):
            await asyncio.wait([self._ask(guild)], timeout=PATIENCE_SECONDS)
        if self._is_quiet(shard) and shard in self._asking and shard not in self._silent:
            log.warning("Shard %s does not answer, so the clocks stand still", shard)
            self._silent.add(shard)
            self._lose()

    def is_just_back(self, guild: discord.Guild) -> bool:
        """From a silence, whose time the clock cannot give back if other shards played on."""
        back_at = self._back_at.get(guild.shard_id)
        return back_at is not None and time.monotonic() < back_at + QUIET_SECONDS

    async def close(self) -> None:
        await self._tasks.close()

    def _is_quiet(self, shard: int) -> bool:
        return time.monotonic() > self._heard[shard] + QUIET_SECONDS

    def _hear(self, shard: int) -> None:
        self._heard[shard] = time.monotonic()
        if shard in self._silent:
            self._silent.remove(shard)
            self._back_at[shard] = self._heard[shard]
            self._on_back()

    def _lose(self) -> None:
        """The shards share one clock, which must not go back past what any of them has played."""
        now = time.monotonic()
        self._on_lost(min(now - max(self._heard.values(), default=now), NOTICED_SECONDS))

    def _ask(self, guild: discord.Guild) -> asyncio.Task[None]:
        if guild.shard_id not in self._asking:
            self._asking[guild.shard_id] = self._tasks.spawn(self._await_answer(guild))
        return self._asking[guild.shard_id]

    async def _await_answer(self, guild: discord.Guild) -> None:
        """With no answer it waits for the connection to close, and if that stays open plays on."""
        shard = guild.shard_id
        try:
            # Without an intent, a bot may still ask for members by ID.
            await guild.query_members(user_ids=[guild.me.id], cache=False)
            answered = True
        except (*NO_ANSWER, discord.ConnectionClosed):
            await asyncio.sleep(NOTICED_SECONDS)
            answered = False
        # On Python 3.11 an answer that comes together with a cancellation swallows it.
        if self._asking.get(shard) is not asyncio.current_task():
            return
        del self._asking[shard], self._answers[shard]
        self._answers |= {shard: True} if answered else {}
        self._hear(shard)
