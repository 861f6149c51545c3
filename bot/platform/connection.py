"""The connection knows whether a server's clicks can reach the bot.

A connection can die without closing, and discord.py then takes over a minute to notice. So before a
timer acts in a quiet spell, the gateway is probed for a sign of life.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Collection

import discord

from bot.platform.errors import NETWORK_ERRORS, describe
from bot.platform.time_of_day import TimeOfDay
from bot.tasks import Tasks

log = logging.getLogger(__name__)

QUIET_SECONDS = 5
REPLY_TIMEOUT = 2
# By then discord.py has given up a dead connection.
DEAD_CONNECTION_SECONDS = 120
# Without the members intent, a bot may still ask for this many members by ID.
MEMBERS_PER_QUERY = 100
# A shard may send 120 messages a minute, and asking for a sign of life must not wait behind these.
QUERIES_PER_MINUTE = 60
QUERY_SECONDS = 10


class Connection:
    """`on_change` is given a shard that has come or gone, and how long ago it may have gone."""

    def __init__(
        self,
        client: discord.Client,
        time_of_day: TimeOfDay,
        on_change: Callable[[int, float], None],
    ) -> None:
        self._client = client
        self._time_of_day = time_of_day
        self._on_change = on_change
        self._tasks = Tasks()
        # Each of these is by shard.
        self._last_activity: dict[int, float] = {}
        self._open: set[int] = set()
        self._silent: set[int] = set()
        self._opening: dict[int, asyncio.Task[None]] = {}
        self._probes: dict[int, asyncio.Task[None]] = {}
        self._answers_probes: dict[int, bool] = {}
        self._queried: dict[int, list[float]] = {}

    @property
    def knows_time(self) -> bool:
        return self._time_of_day.known

    def time(self) -> float:
        return self._time_of_day.now()

    def is_connected(self, server: int) -> bool:
        guild = self._client.get_guild(server)
        if guild is None or guild.unavailable or not self.knows_time:
            return False
        return guild.shard_id in self._open and guild.shard_id not in self._silent

    def note_click(self, interaction: discord.Interaction) -> None:
        self._time_of_day.note(interaction.created_at)
        if guild := interaction.guild:
            self._note_activity(guild.shard_id)
            if guild.shard_id not in self._answers_probes:
                # Silence means something only from a gateway that is known to answer.
                self._answers_probes[guild.shard_id] = False
                self._start_probe(guild)

    def opened(self, shard: int, *, needs_time: bool) -> None:
        """The shard counts as open once the time is known, since the break's length matters."""
        if probe := self._probes.pop(shard, None):
            probe.cancel()
            if not self._answers_probes[shard]:
                del self._answers_probes[shard]
        self._silent.discard(shard)
        self._note_activity(shard)
        self._begin_opening(shard, needs_time=needs_time)

    def closed(self, shard: int) -> None:
        self._cancel_opening(shard)
        self._open.discard(shard)
        self._report_lost(shard)

    async def check_alive(self, server: int) -> None:
        """Return once the server's shard has answered, or is known to be silent."""
        guild = self._client.get_guild(server)
        if (
            guild is None
            or guild.unavailable
            or not self._answers_probes.get(shard := guild.shard_id)
        ):
            return
        if self._is_quiet(shard):
            await asyncio.wait([self._start_probe(guild)], timeout=REPLY_TIMEOUT)
        if self._is_quiet(shard) and shard in self._probes and shard not in self._silent:
            log.warning("Shard %s does not answer, so the clocks stand still", shard)
            self._silent.add(shard)
            self._report_lost(shard)

    async def members_among(self, guild: discord.Guild, users: Collection[int]) -> set[int] | None:
        """Return those who are in the server, or None if the gateway cannot be asked just now."""
        batches = list(discord.utils.as_chunks(users, MEMBERS_PER_QUERY))
        now = time.monotonic()
        recent = [at for at in self._queried.get(guild.shard_id, ()) if now < at + 60]
        if len(recent) + len(batches) > QUERIES_PER_MINUTE:
            return None
        self._queried[guild.shard_id] = recent + [now] * len(batches)
        present: set[int] = set()
        try:
            async with asyncio.timeout(QUERY_SECONDS):
                for batch in batches:
                    found = await guild.query_members(user_ids=batch, limit=len(batch), cache=False)
                    present.update(member.id for member in found)
        except (*NETWORK_ERRORS, discord.ConnectionClosed) as error:
            log.warning("Could not look up members of server %s: %s", guild.id, describe(error))
            return None
        return present

    async def close(self) -> None:
        await self._tasks.close()

    def _is_quiet(self, shard: int) -> bool:
        return time.monotonic() > self._last_activity[shard] + QUIET_SECONDS

    def _note_activity(self, shard: int) -> None:
        self._last_activity[shard] = time.monotonic()
        if shard in self._silent:
            self._silent.remove(shard)
            if shard in self._open:
                self._begin_opening(shard, needs_time=True)

    def _report_lost(self, shard: int) -> None:
        now = time.monotonic()
        self._on_change(
            shard, min(now - self._last_activity.get(shard, now), DEAD_CONNECTION_SECONDS)
        )

    def _cancel_opening(self, shard: int) -> None:
        if opening := self._opening.pop(shard, None):
            opening.cancel()

    def _begin_opening(self, shard: int, *, needs_time: bool) -> None:
        async def finish() -> None:
            await self._time_of_day.refresh()
            if needs_time:
                await self._time_of_day.learn()
            self._open.add(shard)
            self._on_change(shard, 0)

        self._open.discard(shard)
        self._cancel_opening(shard)
        self._opening[shard] = self._tasks.spawn(finish())

    def _start_probe(self, guild: discord.Guild) -> asyncio.Task[None]:
        if guild.shard_id not in self._probes:
            self._probes[guild.shard_id] = self._tasks.spawn(self._probe(guild))
        return self._probes[guild.shard_id]

    async def _probe(self, guild: discord.Guild) -> None:
        """With no answer, wait for the connection to close. If it stays open, play goes on."""
        shard = guild.shard_id
        try:
            # Without an intent, a bot may still ask for members by ID.
            await guild.query_members(user_ids=[guild.me.id], cache=False)
            answered = True
        except (*NETWORK_ERRORS, discord.ConnectionClosed):
            await asyncio.sleep(DEAD_CONNECTION_SECONDS)
            answered = False
        # On Python 3.11 an answer that comes together with a cancellation swallows it.
        if self._probes.get(shard) is not asyncio.current_task():
            return
        del self._probes[shard]
        if answered:
            self._answers_probes[shard] = True
        else:
            del self._answers_probes[shard]
        self._note_activity(shard)
