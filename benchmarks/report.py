"""What an exercise's stories and report cost the process. docs/performance.md has the method."""

import asyncio
import re
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import CARD_SECONDS, Result, ms
from benchmarks.report_log import MATCH, store_tournament
from bot.demo.simulator.world import MODERATOR, User
from engine.exercise.bell import MAX_TOTAL_MINUTES
from engine.tournament import MAX_ENTRANTS
from tests.engine.simulated import FIRST_USER
from tests.fake_discord.faults import FakeDiscord
from tests.fake_discord.process import BotProcess, until

WATCHED = (sys.executable, str(Path(__file__).with_name("report_watched.py")))
ORDINARY = {"people": 200, "games": 4, "table_size": 4, "rounds": 25}
# The longest exercise, at the tables that play the most rounds in it.
MOST_ROUNDS = MAX_TOTAL_MINUTES * 60 // (3 * CARD_SECONDS)
LARGEST = {"people": MAX_ENTRANTS, "games": 20, "table_size": 3, "rounds": MOST_ROUNDS // 20}
TRAINERS = 10
WAITS = {
    "loop": "longest stall",
    "processor": "stall, processor time",
    "connection": "wait for connection",
    "query": "query, there and back",
}
TOKEN_SECONDS = 15 * 60
MIB = 2**20


@asynccontextmanager
async def revealed(size):
    """A bot that has just started, and the channel of a tournament that it has on record."""
    async with FakeDiscord(rate_limits=False) as discord:
        guild = discord.add_guild()
        channel = discord.add_channel(guild)
        with TemporaryDirectory() as folder:
            bot = BotProcess(discord, folder, WATCHED)
            rounds = await store_tournament(bot.database, guild.id, channel.id, **size)
            async with bot:
                await until(lambda: len(discord.emojis) == 28 and "Watching" in bot.log)
                yield bot, channel, rounds
            assert not discord.invalid, discord.invalid


async def ask_stories(discord, channel, people):
    """Everyone presses in the same instant. Returns the seconds until the last has theirs."""
    sheets, began = discord.post(channel, {"content": "The sheets"}), time.monotonic()
    for user in range(FIRST_USER, FIRST_USER + people):
        discord.click(User("Guest", id=user), sheets, f"k1:story:{MATCH}")

    def told():
        return sum("You learned" in message.text for message in channel.messages.values())

    await until(lambda: told() == people, TOKEN_SECONDS, every=0.2)
    return time.monotonic() - began


async def ask_report(discord, channel):
    """Returns the seconds until it came, and the sizes of its files."""
    trainer = discord.add_user("Trainer")
    channel.guild.grant(trainer, MODERATOR)
    asked = discord.slash(trainer, channel, "tournament report", tournament=str(MATCH), names=True)

    def messages():
        return [m for m in (asked.original, *asked.follow_ups) if m and m.attachments]

    await until(messages, TOKEN_SECONDS, every=0.1)
    [message] = messages()
    return message.changed_at - asked.made_at, [len(file.data) for file in message.attachments]


def peak_mib(bot):
    status = Path(f"/proc/{bot.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


def longest_wait(bot, name):
    return max(float(line.split()[2]) for line in bot.log if line.startswith(f"Waited {name}"))


async def report():
    async with revealed(ORDINARY) as (bot, channel, _):
        seconds, sizes = await ask_report(bot.discord, channel)
    found = f"{seconds:.1f} s, {sum(sizes) / MIB:.1f} MiB"
    yield Result("report for 200 players", "< 10 s", found, seconds < 10)

    async with revealed(LARGEST) as (bot, channel, rounds):
        stories, *reports = await asyncio.gather(
            ask_stories(bot.discord, channel, MAX_ENTRANTS),
            *(ask_report(bot.discord, channel) for _ in range(TRAINERS)),
        )
        mib, missed = peak_mib(bot), bot.discord.counts["missed deadlines"]
    seconds, sizes = max(reports)
    yield Result("largest debrief: peak memory", "< 300 MiB", f"{mib:.0f} MiB", mib < 300)
    for name, measure in WAITS.items():
        wait = longest_wait(bot, name)
        yield Result(f"largest debrief: {measure}", "≤ 100 ms", ms(wait), wait <= 0.1)
    found = f"{rounds:,} rounds: stories {stories:.0f} s, reports {seconds:.0f} s, {missed} missed"
    yield Result("largest debrief: answers", "none missed", found, not missed)
    file, message = max(sizes) / MIB, sum(sizes) / MIB
    found = f"{file:.1f} and {message:.1f} MiB"
    yield Result(
        "largest debrief: file, message", "≤ 10, 25 MiB", found, file <= 10 and message <= 25
    )
