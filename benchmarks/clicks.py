"""The cost of one card, against a bot whose button does nothing but edit its message."""

import asyncio
import time
from contextlib import asynccontextmanager
from statistics import median

from benchmarks.harness import Result, Watch, deal_tables, ms, p99, running
from tests.fake_discord.process import BASELINE, until

# The two bots take turns, so that a change in the machine's mood falls on both.
TURNS = 5
GAP = 0.02
# Enough to keep the bot busy while some tables wait out the guard against double taps.
AT_ONCE = 40
FAILING_CARDS = 5_000


@asynccontextmanager
async def _both(tables, pace):
    async def press(crowd, guild):
        [player] = crowd.gather(1, channel := crowd.discord.add_channel(guild), playing=False)
        message = (await player.command(channel, "button")).original
        while True:
            if crowd.resting:
                await asyncio.sleep(0.05)
            elif await (click := player.press(message, "Press")):
                crowd.answers.append(click.seconds)
                if pace:
                    await asyncio.sleep(click.made_at + pace - time.monotonic())

    async with (
        running(BASELINE) as (bare, idlers, [home]),
        running(servers=4) as (bot, crowd, guilds),
    ):
        idlers.resting = crowd.resting = True
        crowd.pace = pace
        for table in await deal_tables(crowd, guilds, tables):
            crowd.spawn(table.play_on())
            idlers.spawn(press(idlers, home))
        yield (bare, idlers), (bot, crowd)


async def _in_turns(sides, seconds):
    watches = [[] for _ in sides]
    for _ in range(TURNS):
        for (bot, crowd), side in zip(sides, watches, strict=True):
            crowd.resting = False
            await asyncio.sleep(0.3)
            side.append(await Watch(bot, crowd).after(seconds))
            crowd.resting = True
            await asyncio.sleep(0.3)
    return watches


async def answer():
    async with _both(tables=1, pace=GAP) as sides:
        turns = await _in_turns(sides, 1.5)
    bare, ours = (median(s for watch in side for s in watch.answers) for side in turns)
    found = f"{ours / bare:.1f}×: {ms(ours)} against {ms(bare)}"
    yield Result("click to answer, median, one table", "≤ 2× baseline", found, ours <= 2 * bare)


async def throughput():
    async with _both(tables=AT_ONCE, pace=0) as sides:
        clicks, cards = await _in_turns(sides, 2)
    bare = median(len(watch.answers) / watch.seconds for watch in clicks)
    ours = median(watch.cards / watch.seconds for watch in cards)
    found = f"1/{bare / ours:.1f}: {ours:.0f} cards against {bare:.0f} clicks"
    yield Result("cards a second, flat out", "≥ 1/5 of baseline", found, 5 * ours >= bare)


async def flood():
    """Others' answers, while one player presses a button fifty times a second."""
    async with running() as (bot, crowd, guilds):
        crowd.pace = 0.2
        tables = await deal_tables(crowd, guilds, 10)
        [pest] = crowd.gather(1, tables[0].channel, playing=False)
        calm = await Watch(bot, crowd).after(6)

        async def pester():
            while True:
                pest.press(tables[0].board, "Show hand")
                await asyncio.sleep(GAP)

        crowd.spawn(pester())
        flooded = await Watch(bot, crowd).after(6)
    before, during = median(calm.answers), median(flooded.answers)
    found = f"{ms(during)} against {ms(before)}; p99 {ms(p99(flooded.answers))}"
    yield Result("others' median answer in a flood", "≤ 1.5× calm", found, during <= 1.5 * before)


async def failing():
    """A tenth of all calls fail, with a server error, a rate limit or a lost connection."""
    async with running() as (bot, crowd, guilds):
        await deal_tables(crowd, guilds, AT_ONCE)
        crowd.discord.failing = 0.1
        watch = Watch(bot, crowd)
        await until(lambda: len(crowd.played) >= FAILING_CARDS, 300, every=0.5)
        missed = watch.stop().counts["missed deadlines"]
    found = f"{missed} in {watch.cards:,} cards"
    if missed:
        found += f", after this many failures each: {crowd.discord.failures_before_misses}"
    yield Result("deadlines missed when 10% of calls fail", "0", found, not missed)
