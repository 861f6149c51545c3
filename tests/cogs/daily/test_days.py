import re
from datetime import UTC, datetime

import pytest

from tests import recount
from tests.card_nights import places
from tests.days import (
    DAY,
    HOUR,
    begin,
    day_messages,
    pass_midnight,
    play_day,
    play_on,
    result,
)


def ends(message):
    return int(re.search(r"<t:(\d+):t>", message.text)[1])


async def set_zone(world, zone):
    await world.member("Max", manage_guild=True).slash("server timezone", zone=zone)


async def test_midnight_ends_an_unfinished_try_and_brings_the_podium_and_the_points(world):
    ann, bob = world.members(2)
    await play_day(ann)
    await play_day(bob, cards=4)
    card = bob.daily.id_of(bob.daily.playable[0])

    await pass_midnight(world)
    await bob.press(bob.daily, card)

    assert "the rest counts as lost" in bob.daily.text and result(bob.daily)[0] <= 4
    assert "Your place: #2 of 2 · 1 point" in bob.daily.text
    assert "🥇 Ann" in world.text() and "🥈 Bob" in world.text()
    league = await ann.slash("standings", scope="league")
    assert places(league.text) == [(1, "Ann", "2 points"), (2, "Bob", "1 point")]
    assert world.rows("SELECT sets FROM ratings") == [(3,), (3,)]
    assert not list(world.bot.manager.in_progress(world.guild.id))


async def test_a_day_on_which_nobody_played_leaves_nothing_and_an_idle_server_costs_nothing(world):
    await world.member("Ann").slash("daily")
    assert len(world.messages()) == 1

    await pass_midnight(world)
    calls = len(world.env.http_requests)
    await world.wait(3 * DAY)

    assert world.messages() == [] and len(world.env.http_requests) == calls
    assert len(world.rows("SELECT * FROM days")) == 1


async def test_a_streak_counts_days_in_a_row(world):
    ann, streaks = world.member("Ann"), []
    for plays in (True, True, False, True):
        if plays:
            await play_day(ann)
            streaks += re.findall(r"Streak: (\d)", ann.daily.text)
        await pass_midnight(world)

    assert streaks == ["1", "2", "1"]


@pytest.mark.parametrize(("down_for", "rated"), [(3 * HOUR, 3), (3 * DAY, 1)])
async def test_only_a_break_at_the_days_end_spares_the_unplayed_sets(world, down_for, rated):
    ann = world.member("Ann")
    await play_day(ann, cards=12)

    await world.kill(down_for)
    await pass_midnight(world)

    assert world.rows("SELECT sets FROM ratings") == [(rated,)]
    assert world.rows("SELECT points FROM league") == [(1,)]
    assert "Final standings" in world.text() and len(world.messages()) == 1


async def test_a_try_goes_on_after_a_long_break_within_its_day(world):
    ann = world.member("Ann")
    await play_day(ann, cards=12)

    await world.restart(down_for=5 * HOUR)

    assert len(await play_on(ann)) == 15 and "Your place so far" in ann.daily.text


async def test_a_day_that_has_begun_keeps_its_deal_its_sheet_and_its_end(world):
    ann, bob = world.members(2)
    first, end = await play_day(ann, cards=9), ends(world.messages()[0])

    await set_zone(world, "Pacific/Kiritimati")
    await world.member("Mo", manage_guild=True).slash("server sheet", number=3)
    await world.wait(6 * HOUR)

    assert await play_day(bob, cards=9) == first
    assert ends(world.messages()[0]) == end and len(world.rows("SELECT * FROM days")) == 1


async def test_a_move_westwards_gives_no_second_deal_for_a_date(world):
    ann = world.member("Ann")
    await play_day(ann, cards=1)
    await pass_midnight(world)
    await set_zone(world, "Pacific/Honolulu")

    refused = await ann.slash("daily")
    await world.wait(10 * HOUR)

    assert "The next begins" in refused.text and "Play" not in refused.labels
    assert len((await begin(ann)).cards) == 9
    assert len(world.rows("SELECT DISTINCT date FROM days")) == 2


@pytest.mark.parametrize(("month", "day", "hours"), [(3, 28, 23), (10, 31, 25)])
async def test_a_day_on_which_the_clocks_change_ends_at_its_midnight(world, month, day, hours):
    await set_zone(world, "Europe/Amsterdam")
    began = datetime(2027, month, day - 1, 23 if hours == 23 else 22, tzinfo=UTC).timestamp()
    await world.restart(down_for=began + 60 - world.now)

    introduction = await world.member("Ann").slash("daily")

    assert ends(introduction) == began + hours * HOUR


async def test_a_deleted_message_comes_back(world):
    ann = world.member("Ann")
    await play_day(ann, cards=3)

    await world.delete(world.messages()[0])
    await play_on(ann)

    [message] = world.messages()
    assert "Ann" in message.text


async def test_the_day_goes_on_in_another_channel_when_its_own_is_deleted(world):
    ann, bob = world.members(2)
    doomed = world.guild.create_text_channel("doomed")
    await play_day(ann, doomed, cards=3)

    await world.delete(doomed)
    ann.daily = await ann.slash("daily")
    await play_on(ann)
    await play_day(bob)

    [message] = world.messages()
    assert [name for _, name, _ in places(message.text)] == ["Ann", "Bob"]


async def test_a_refused_message_is_told_to_the_player_who_plays_all_the_same(world):
    ann = world.member("Ann")
    await world.set_overwrites(world.channel, world.bot.user, send_messages=False)

    introduction = await ann.slash("daily")
    await play_day(ann)

    assert "Send Messages" in introduction.text and "Send Messages" in ann.daily.text
    assert result(ann.daily) and not world.messages()


async def test_a_manager_chooses_the_channel(world):
    ann, manager = world.member("Ann"), world.member("Max", manage_guild=True)
    chosen = world.guild.create_text_channel("daily")

    setting = await manager.slash("server daily", channel=chosen)
    await play_day(ann, cards=1)
    await pass_midnight(world)
    assert f"<#{chosen.id}>" in setting.text
    assert len(day_messages(world, chosen)) == 1 and not day_messages(world)

    await manager.click(await manager.slash("server daily"), "Use no fixed channel")
    await ann.slash("daily")
    assert len(day_messages(world)) == 1


async def test_a_channel_in_which_the_bot_cannot_post_is_refused(world):
    closed = world.guild.create_text_channel("closed")
    await world.set_overwrites(closed, world.bot.user, send_messages=False)

    answer = await world.member("Max", manage_guild=True).slash("server daily", channel=closed)

    assert "Send Messages" in answer.text and not world.rows("SELECT * FROM daily_channels")


async def test_the_standings_lead_from_today_to_earlier_days(world):
    ann, bob = world.members(2)
    await play_day(ann)
    await world.wait(2 * DAY)
    await play_day(bob)

    page = await ann.slash("standings", scope="daily")
    assert [name for _, name, _ in places(page.text)] == ["Bob"]
    await ann.click(page, "Earlier day")
    assert [name for _, name, _ in places(page.text)] == ["Ann"]
    assert "Earlier day" not in page.labels and "Later day" in page.labels


async def test_results_streaks_ratings_and_points_equal_a_recount(world):
    players = world.members(4)
    for day in range(3):
        for number, player in enumerate(players):
            if (day, number) != (1, 2):
                await play_day(player, cards=(27, 27, 27, 11)[number], pick=-(number % 2))
        await world.kill(down_for=60)
        await pass_midnight(world)

    database = world.settings.database
    assert len(recount.daily_results(database)) == 11
    assert recount.daily_results(database) == recount.stored_daily_results(database)
    assert recount.league(database) == recount.stored_league(database)
    assert recount.ratings(database) == recount.stored_ratings(database)
