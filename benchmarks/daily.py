"""Whether the daily deal finds skill, and what it costs with a thousand people or servers."""

import asyncio
import time
from itertools import pairwise
from random import Random
from statistics import correlation, fmean, median

from benchmarks.computers_sets import STEP
from benchmarks.harness import LATENCY, Result, Watch, deal_tables, ms, p99, running
from benchmarks.ratings import PLAYERS, estimate, ranks
from benchmarks.ratings_club import Club, careless
from bot.demo.simulator.world import clock
from engine import actions
from engine.computer.par import CARELESS_SHARE
from engine.daily import playing
from engine.daily.deals import SETS, choose_deals
from engine.daily.state import Day
from engine.daily.views import own_view
from engine.players import Person
from engine.rating import Record
from engine.sheets import CLASSIC
from tests.engine.searches import result_of
from tests.fake_discord.process import until
from tests.fake_discord.scenes import play_daily, posts
from tests.stored import query

DAY_SECONDS = 24 * 60 * 60
WEEKS = 12
CROWD = 1000


def chosen_day(seed):
    """Days take the seven sheets in turn."""
    sheet = CLASSIC[seed % len(CLASSIC)]
    deals = result_of(choose_deals(seed, sheet.rules))
    return Day(date="", ends=1, sheet=sheet, deals=deals, season=1, key=0)


def play_day(day, strategy, chance):
    """Returns the rounds won, and the sets as they are rated."""
    daily = playing.begin(STEP, day=day, day_id=0, person=Person(1, "Ann"))
    while not daily.over:
        table = daily.only_table
        if daily.between_sets:
            daily = playing.deal_next(daily, STEP, number=table.set_number + 1)
            continue
        card, version = strategy(own_view(table), chance), table.version
        daily, events = actions.apply(
            daily, lambda d, s, c=card, v=version: playing.play_card(d, s, card=c, version=v), STEP
        )
    return daily.rounds, daily.rated(events)


async def skill():
    """The players are those of `benchmarks.ratings`, from careful to wholly careless."""
    chance, days, seconds = Random(1), [], []
    for seed in range(7 * WEEKS):
        began = time.process_time()
        days.append(chosen_day(seed))
        seconds.append(time.process_time() - began)
    found = f"{median(seconds):.2f} s in the median, {max(seconds):.2f} s at most in {len(days)}"
    yield Result("daily: choosing and solving", "< 1 s", found, max(seconds) < 1)

    people = [careless(1 - place / (PLAYERS - 1)) for place in range(PLAYERS)]
    played = [[play_day(day, strategy, chance) for strategy in people] for day in days]
    for length, name, goal in ((1, "day", 0.65), (7, "week", 0.9)):
        spans = (played[start : start + length] for start in range(0, len(days), length))
        scores = ([sum(day[p][0] for day in span) for p in range(PLAYERS)] for span in spans)
        found = [correlation(ranks(score), range(PLAYERS)) for score in scores]
        measure = f"daily: rank correlation, one {name}"
        yield Result(measure, f"≥ {goal}", estimate(found, 3), fmean(found) >= goal)

    for name, share in (("careful", 0), ("average", CARELESS_SHARE), ("careless", 1)):
        from_days, from_nights = _ratings(careless(share), days, chance)
        found = f"{from_days} from days, {from_nights} from nights"
        met = abs(from_days - from_nights) <= 25
        yield Result(f"daily: rating, {name} player", "within 25", found, met)


def _ratings(strategy, days, chance):
    """At night they sit with two average players."""
    record = Record()
    for day in days * 4:
        for outcome, weight in play_day(day, strategy, chance)[1]:
            record = record.with_set(outcome, weight)
    nights = []
    for sheet in CLASSIC:
        average = careless(CARELESS_SHARE)
        club = Club({1: strategy, 2: average, 3: average}, chance.getrandbits(32), sheet.rules)
        for _ in range(len(days) * SETS * 2):
            club.play(1, 2, 3)
        nights.append(club.rating(1))
    return record.rating, round(fmean(nights))


def _set_time_of_day(seconds):
    """Move the simulator's clock on, to this long after a midnight in UTC."""
    clock.ahead += (seconds - clock.now()) % DAY_SECONDS


async def finishers():
    """They begin within two and a half minutes, and play a card every 0.7 s."""
    _set_time_of_day(0)
    async with running(limits=True, latency=LATENCY) as (bot, crowd, [guild]):
        channel, edits, longest = crowd.discord.add_channel(guild), [], []
        onlooker = crowd.discord.add_user("Onlooker")
        onlooker.on_shown = lambda m: (edits.append(m.changed_at), longest.append(len(m.text)))
        channel.present.add(onlooker)
        watch, tries = Watch(bot, crowd), []
        for player in crowd.gather(CROWD, channel, playing=False):
            player.user.name = player.user.name.ljust(32, "W")
            tries.append(crowd.spawn(play_daily(player, channel, 0.6)))
            await asyncio.sleep(0.15)
        await asyncio.gather(*tries)
        await until(lambda: posts(channel, f"And {CROWD - 10} more"))
        missed = watch.stop().counts["missed deadlines"]
    found = f"{missed}; answer p99 {ms(p99(watch.answers))}, {watch.mib:.0f} MiB"
    yield Result("daily: 1,000 finish, missed deadlines", "0", found, not missed)
    gap = min(later - earlier for earlier, later in pairwise(edits))
    found = f"{len(edits) - 1} edits, at least {gap:.1f} s apart; {max(longest)} characters"
    yield Result("daily: 1,000 finish, the message", "≥ 2.5 s apart", found, gap >= 2.5)


async def midnight():
    """Each server has a day and an unfinished try. Twenty tables play on meanwhile."""
    _set_time_of_day(0)
    async with running(servers=CROWD, limits=True, latency=LATENCY) as (bot, crowd, guilds):
        crowd.pace = 1
        await deal_tables(crowd, guilds, 20, gap=0.1)
        calm = await Watch(bot, crowd).after(5)
        channels, watch = [crowd.discord.add_channel(guild) for guild in guilds], Watch(bot, crowd)

        async def begin_days(some):
            for channel in some:
                [player] = crowd.gather(1, channel, playing=False)
                await play_daily(player, channel, 0.6, cards=1)

        await asyncio.gather(*(begin_days(channels[start::8]) for start in range(8)))
        slow, quick = p99(watch.stop().handovers), p99(calm.handovers)
        found = f"next player's panel, p99: {ms(slow)} against {ms(quick)}"
        yield Result("daily: play beside choosing deals", "≤ 500 ms", found, slow <= 0.5)

        # The restart draws every message again, which is over well before midnight.
        await bot.stop()
        _set_time_of_day(-60)
        await bot.start()
        await deal_tables(crowd, guilds[20:], 20, gap=0.1)
        await asyncio.sleep(-clock.now() % DAY_SECONDS - 1)
        watch = Watch(bot, crowd)
        await until(lambda: all(posts(c, "Final standings") for c in channels), 300, every=1)
        missed = watch.stop().counts["missed deadlines"]
        [(points,)] = query(bot.database, "SELECT count(*) FROM league")
    found = (
        f"{missed}; answer p99 {ms(p99(watch.answers))}, last podium after {watch.seconds:.0f} s, "
        f"{watch.counts['global 429s']} global 429s"
    )
    met = not missed and points == CROWD
    yield Result("daily: 1,000 midnights, missed deadlines", "0", found, met)
