"""The process is killed, or asked to stop, in the middle of play."""

import asyncio
import re
import signal
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.demo.simulator.world import clock
from cogs.card_night.screens.news import PLACES_SHOWN
from tests import recount
from tests.card_nights import places
from tests.days import DAY
from tests.fake_discord.process import until
from tests.fake_discord.scenes import PATIENCE, OpenTournament, Table, Tournament, play_daily, posts
from tests.faults.audit import Record, check_conduct
from tests.faults.sizes import FULL, KILLS
from tests.stored import query
from tests.world import plain

# The worst moment is when Discord has acted on one of these calls and the bot has not yet heard.
CALLS = (
    "create_thread",
    "send_message",
    "callback",
    "create_channel",
    "add_member",
    "delete_message",
    "delete_channel",
    "edit_message",
    "edit_by_token",
    "send_message",
    "any time",
)
OPEN_CALLS = (
    "send_message",
    "follow_up",
    "callback",
    "edit_message",
    "delete_by_token",
    "any time",
)
DAILY_CALLS = ("callback", "edit_message", "any time")
MAY_TALK = "You may talk again. Thank you for playing."


async def kill(bot, call, chance):
    """Kills at a seeded one of these calls, or else at a seeded time. Returns which it was."""
    struck = asyncio.Event()
    to_go = chance.randint(1, 30 if call in ("send_message", "callback", "edit_by_token") else 2)

    def on_call(route):
        nonlocal to_go
        to_go -= route == call
        if to_go == 0:
            bot.send(signal.SIGKILL)
            struck.set()

    bot.discord.on_call = on_call
    with suppress(TimeoutError):
        await asyncio.wait_for(struck.wait(), chance.uniform(0.5, 2 if call == "any time" else 6))
    bot.discord.on_call = lambda route: None
    await bot.stop(signal.SIGKILL)
    return call if struck.is_set() else "any time"


def what_it_is(embed):
    set_result = re.match(r"### .* (set \d)\n", embed["description"])
    return embed.get("title") or (set_result[1] if set_result else "board")


async def test_sigkill_loses_nothing_doubles_nothing_and_every_game_finishes(
    discord, crowd, kwikslag
):
    chance, moments, tournaments = Random(5), Counter(), []
    crowd.pace = 0.08
    guilds = [discord.add_guild() for _ in range(3)]

    def killing():
        return moments.total() < KILLS

    async def casual(table):
        await table.deal(sets=2, computers=4 - len(table.players))
        await table.play_on(killing)

    async def host_tournaments(guild):
        while killing():
            tournaments.append(tournament := Tournament(crowd, guild, people=9))
            await tournament.run()

    async with kwikslag(object_seconds=1, dispute_seconds=2) as bot, crowd:
        tables = [Table(crowd, guilds[0], people) for people in (4, 4, 2)]
        games = [crowd.spawn(casual(table)) for table in tables]
        games += [crowd.spawn(host_tournaments(guild)) for guild in guilds[1:]]
        for number in range(KILLS):
            moments[await kill(bot, CALLS[number % len(CALLS)], chance)] += 1
            if number % 2:
                # As after a long time down, when no nonce stops a message being sent twice.
                discord.nonces.clear()
            await bot.start()
        await asyncio.wait_for(asyncio.gather(*games), PATIENCE)
        await until(lambda: not query(bot.database, "SELECT 1 FROM games WHERE status != 'done'"))

    record = Record(bot.database)
    record.check(crowd.played)
    assert not record.unasked(crowd.played)
    check_conduct(bot)
    for table in tables:
        [(games,)] = query(
            bot.database, "SELECT count(*) FROM games WHERE channel_id = ?", table.channel.id
        )
        embeds = [m.embeds[0] for m in posts(table.channel, "") if m.embeds]
        assert Counter(map(what_it_is, embeds)) == dict.fromkeys(
            ("board", "set 1", "set 2", "Result"), games
        )
    for tournament in tournaments:
        firsts = [m.text.splitlines()[0] for m in posts(tournament.channel, "")]
        assert firsts == ["Kwikslag tournament", "Final standings", MAY_TALK]
    made = Counter((c.parent, c.name, c.topic) for c in discord.made)
    assert set(made.values()) == {1}
    assert sum(parent is None for parent, _, _ in made) == len(tournaments)
    assert not any(channel.id in discord.channels for channel in discord.made)
    print(f"\n{moments}; {sum(card.accepted for card in crowd.played)} cards acknowledged in")
    print(f"{sum(t.finished for t in tables)} casual games and {len(tournaments)} tournaments")


async def test_sigkill_loses_no_score_of_a_card_night_and_doubles_no_message(
    discord, guild, crowd, kwikslag
):
    chance, games, kills = Random(6), 20 if FULL else 3, 0
    crowd.pace = 0.08

    async with kwikslag(pace_seconds=0.05) as bot, crowd:
        scenes = [OpenTournament(crowd, guild, people) for people in (3, PLACES_SHOWN)]
        for scene in scenes:
            await scene.open(games=games)
        ends = [crowd.spawn(scene.end()) for scene in scenes]
        while kills < KILLS and not all(end.done() for end in ends):
            await kill(bot, OPEN_CALLS[kills % len(OPEN_CALLS)], chance)
            if (kills := kills + 1) % 2:
                discord.nonces.clear()
            await bot.start()
        await asyncio.gather(*ends)
        await until(lambda: not query(bot.database, "SELECT 1 FROM games WHERE status != 'done'"))

    record = Record(bot.database)
    record.check(crowd.played)
    assert not record.unasked(crowd.played)
    check_conduct(bot)
    assert recount.stored_ratings(bot.database) == recount.ratings(bot.database)
    for scene, boards in zip(scenes, (games, 0), strict=True):
        [(match,)] = query(
            bot.database, "SELECT id FROM games WHERE channel_id = ?", scene.channel.id
        )
        titles = [m.embeds[0]["title"] for m in posts(scene.channel, "Card night ·")]
        news = [f"Card night · Game {game} of {games}" for game in range(1, games)]
        assert titles == [*news, "Card night · Final standings"]
        assert len(posts(scene.channel, "wins round")) == boards
        [podium] = posts(scene.channel, "Final standings")
        assert sorted(places(plain(podium.text))) == recount.open_standings(bot.database, match)
    print(f"\n{kills} kills; {sum(card.accepted for card in crowd.played)} cards acknowledged")


async def test_sigkill_loses_no_card_of_a_daily_deal_and_doubles_no_message_or_point(
    discord, guild, crowd, kwikslag
):
    chance, days, kills = Random(7), 6 if FULL else 2, 0
    clock.ahead = (DAY / 2 - clock.now()) % DAY
    channel = discord.add_channel(guild)

    async with kwikslag(pace_seconds=0.05) as bot, crowd:
        players = crowd.gather(6, channel, playing=False)
        for day in range(1, days + 1):
            # Midnight finds the last of them in mid-set.
            tries = [
                crowd.spawn(play_daily(player, channel, 0.1, cards=12 if place == 5 else 27))
                for place, player in enumerate(players)
            ]
            while kills < KILLS * day / days and not all(each.done() for each in tries):
                await kill(bot, DAILY_CALLS[kills % len(DAILY_CALLS)], chance)
                if (kills := kills + 1) % 2:
                    discord.nonces.clear()
                await bot.start()
            await asyncio.wait_for(asyncio.gather(*tries), PATIENCE)
            await bot.stop(signal.SIGKILL)
            clock.ahead += DAY
            await bot.start()
        await until(lambda: not query(bot.database, "SELECT 1 FROM games WHERE status != 'done'"))

    record, database = Record(bot.database), bot.database
    record.check(crowd.played)
    assert not record.unasked(crowd.played)
    check_conduct(bot)
    assert len(recount.daily_results(database)) == 6 * days
    assert recount.stored_daily_results(database) == recount.daily_results(database)
    assert recount.stored_league(database) == recount.league(database)
    assert recount.stored_ratings(database) == recount.ratings(database)
    assert len(posts(channel, "")) == len(posts(channel, "Final standings")) == days
    print(f"\n{kills} kills; {sum(card.accepted for card in crowd.played)} cards acknowledged")


async def test_a_ping_cut_off_by_a_kill_is_not_mistaken_for_the_one_before(
    discord, guild, crowd, kwikslag
):
    async with kwikslag(turn_seconds=2) as bot, crowd:
        table = await Table(crowd, guild, people=1, playing=False).deal(computers=2)
        await until(lambda: posts(table.channel, "it is your turn"))
        await table.host.play_card(*next(iter(table.host.cards.items())))
        discord.failing, discord.failures = 1, [503]
        unsent = "SELECT 1 FROM outbox WHERE data NOT LIKE '%\"version\":1}'"
        await until(lambda: query(bot.database, unsent))
        await bot.stop(signal.SIGKILL)
        discord.failing, played = 0, Record(bot.database).cards()
        await bot.start()

        await until(lambda: len(posts(table.channel, "it is your turn")) == 2)
        assert Record(bot.database).cards() == played


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl-C"])
async def test_a_signal_in_mid_play_ends_the_process_cleanly(guild, crowd, kwikslag, number):
    async with kwikslag() as bot, crowd:
        for _ in range(5):
            await Table(crowd, guild).deal(sets=20)
        await until(lambda: len(crowd.played) > 100)

        assert await asyncio.wait_for(bot.stop(number), 5) == 0

    # SQLite removes its write-ahead log only when it is closed properly.
    assert not bot.database.with_suffix(".db-wal").exists()
    Record(bot.database).check(crowd.played)
    check_conduct(bot)
