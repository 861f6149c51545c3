"""What the rows share: a running bot, statistics, and the form of a result."""

import asyncio
import time
from contextlib import asynccontextmanager
from math import ceil
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from bot.platform.requests.double_taps import DOUBLE_TAP_PACES
from tests.fake_discord.faults import FakeDiscord
from tests.fake_discord.players import Crowd
from tests.fake_discord.process import BASELINE, KWIKSLAG, BotProcess, until
from tests.fake_discord.scenes import Table

CARD_SECONDS = 3
LATENCY = 0.1
TABLES_A_SERVER = 25


class Result(NamedTuple):
    measure: str
    goal: str
    found: str
    met: bool


@asynccontextmanager
async def running(command=KWIKSLAG, *, servers=1, limits=False, latency=0.0, **settings):
    """A bot with its default settings and a new database, and a crowd to play with it."""
    async with FakeDiscord(rate_limits=limits, latency=latency) as discord:
        guilds = [discord.add_guild() for _ in range(servers)]
        with TemporaryDirectory() as folder:
            async with BotProcess(discord, folder, command, **settings) as bot:
                # The card faces are uploaded at the first start only, so they are not measured.
                await until(lambda: command == BASELINE or len(discord.emojis) == 28)
                pace = settings.get("pace_seconds", 1)
                # The bot times presses in whole milliseconds.
                wait = pace and DOUBLE_TAP_PACES * pace + 0.002
                async with Crowd(discord, double_tap_seconds=wait) as crowd:
                    yield bot, crowd, guilds
                assert not discord.invalid, discord.invalid


async def deal_tables(crowd, guilds, count, *, gap=0.0):
    """Tables of four people, in games too long to end during a measurement."""
    dealing = []
    for number in range(count):
        table = Table(crowd, guilds[number % len(guilds)])
        dealing.append(crowd.spawn(table.deal(sets=20)))
        await asyncio.sleep(gap)
    return await asyncio.gather(*dealing)


class Watch:
    """What happens from now on."""

    def __init__(self, bot, crowd):
        self._process, self._crowd = psutil.Process(bot.pid), crowd
        crowd.forget()
        self._counts = crowd.discord.counts.copy()
        self._began, self._cpu = time.monotonic(), self._cpu_seconds()

    def stop(self):
        crowd = self._crowd
        self.seconds = time.monotonic() - self._began
        self.cpu = self._cpu_seconds() - self._cpu
        self.counts = crowd.discord.counts - self._counts
        # A card whose answer was deferred is played too. Each turn counts once.
        self.cards = len({card.button.rpartition(":")[0] for card in crowd.played})
        self.answers, self.handovers = list(crowd.answers), list(crowd.handovers)
        self.mib = self._process.memory_info().rss / 2**20
        return self

    async def after(self, seconds):
        await asyncio.sleep(seconds)
        return self.stop()

    def _cpu_seconds(self):
        times = self._process.cpu_times()
        return times.user + times.system


def p99(values):
    return sorted(values)[ceil(0.99 * len(values)) - 1]


def ms(seconds):
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"
