import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.platform.permissions import TO_PLAY
from cogs.card_night.schedule import next_start
from engine.card_night.values import Weekly
from tests.card_nights import begun, game_of, hand, lobby, open_lobby, play_game, titled
from tests.playing import open_exercise, pinged

HOUR, WEEK = 3600, 7 * 86400
ZONE = ZoneInfo("Europe/Amsterdam")


async def set_zone(world, zone="amsterdam"):
    return await world.member("Max", manage_guild=True).slash("server timezone", zone=zone)


def starts(message):
    return int(re.search(r"<t:(\d+):F>", message.text)[1])


async def show_up(world, players):
    for player in players:
        await player.click(titled(world, "<@")[-1], "Show hand")


async def test_the_answer_shows_the_time_as_understood_in_the_servers_zone(world):
    host = world.member("Hal", manage_events=True)
    assert "/server timezone" in (await host.slash("tournament open", starts="friday 8pm")).text
    assert "no single time zone" in (await set_zone(world, "Narnia")).text
    assert "Europe/Amsterdam" in (await set_zone(world)).text
    await world.restart()

    answer = await host.slash("tournament open", starts="friday 8pm")

    assert answer.private and "Friday 20:00 in Europe/Amsterdam" in answer.text
    assert f"{datetime.fromtimestamp(starts(answer), ZONE):%a %H:%M}" == "Fri 20:00"
    assert starts(lobby(world)) == starts(answer)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"starts": "5 minutes ago"}, "has passed"),
        ({"starts": "whenever"}, "could not be read"),
        ({"repeat": "weekly"}, "also fill in `starts`"),
        ({"starts": "in 1 hour", "repeat": "weekly"}, "/server timezone"),
    ],
)
async def test_an_invalid_start_time_creates_nothing(world, options, cause):
    host = world.member("Hal", manage_events=True)

    assert cause in (await host.slash("tournament open", **options)).text
    assert not world.rows("SELECT * FROM games")


async def test_sign_ups_are_pinged_at_the_start_and_need_only_the_casual_permissions(world):
    _, players = await open_lobby(world, starts="in 3 days", games=1)
    await world.bot_holds(TO_PLAY)
    await world.wait(86400)
    await world.restart(down_for=86400)
    await world.wait(86400 - 16 * 60)
    assert not pinged(world, world.channel)

    await world.wait(16 * 60 + 1)
    assert set(titled(world, "<@")[-1].stored.mention_user_ids) == {p.id for p in players}
    await show_up(world, players)
    await play_game(players, 1)

    assert len(titled(world, "<@")) == 2 and len(titled(world, "Final standings")) == 1


async def test_a_crowd_is_pinged_in_as_few_messages_as_fit(world):
    _, players = await open_lobby(world, 100, starts="in 30 minutes")

    await world.wait(1801)

    reminder, rest_of_reminder, first, last = titled(world, "<@")
    assert reminder.stored.content == first.stored.content and "soon" in rest_of_reminder.text
    assert len(first.stored.content) > 2000 - 23 and "Show hand" in last.labels
    assert pinged(world, world.channel) == {player.id for player in players}


@pytest.mark.parametrize("signed_up", [2, 3])
async def test_with_too_few_signed_up_or_there_it_is_called_off(world, signed_up):
    _, players = await open_lobby(world, signed_up, starts="in 30 minutes")
    await world.wait(1801)
    if signed_up == 3:
        await show_up(world, players[:1])
        assert "Waiting for more players" in players[0].panel.text
        await world.wait(7 * 60)

    assert world.text().count("called off, as too few came") == 2
    assert not world.bot.manager.live()


@pytest.mark.parametrize(("late", "pings", "called_off"), [(600, 1, 0), (2 * HOUR, 0, 2)])
async def test_a_start_missed_while_the_bot_was_down_is_handled_once(
    world, late, pings, called_off
):
    await open_lobby(world, starts="in 30 minutes")

    await world.restart(down_for=1800 + late)
    await world.restart()

    assert len(titled(world, "<@")) == pings
    assert world.text().count("could not start on time") == called_off


async def test_a_weekly_night_returns_after_a_podium_or_a_long_absence_until_it_is_stopped(world):
    await set_zone(world)
    host, players = await open_lobby(
        world, games=1, starts="in 1 hour", repeat="weekly", name="Cup"
    )
    first = datetime.fromtimestamp(starts(lobby(world)), ZONE)
    await world.wait(HOUR + 1)
    await show_up(world, players)
    await play_game(players, 1)
    await world.restart()

    assert starts(lobby(world)) == (first + timedelta(weeks=1)).timestamp()
    assert lobby(world).text.startswith("Cup") and "0 players" in lobby(world).text
    assert lobby(world).id > titled(world, "Final standings")[0].id
    await world.restart(down_for=3 * WEEK + 2 * HOUR)
    assert starts(lobby(world)) == (first + timedelta(weeks=4)).timestamp()

    question = await host.slash("tournament stop")
    assert "not come back" in question.text
    await host.click(question, "Confirm")
    await world.wait(2 * WEEK)
    assert world.rows("SELECT status FROM games") == [("done",)] * 3


async def test_a_restart_between_two_weeks_gives_one_successor(world):
    await set_zone(world)
    await open_lobby(world, 1, starts="in 1 hour", repeat="weekly")
    await world.wait(HOUR + 1)
    await world.stop()
    world.rows("UPDATE games SET status = 'open'")

    await world.restart()

    assert world.rows("SELECT status FROM games ORDER BY id") == [("done",), ("open",)]


@pytest.mark.parametrize(
    ("first", "following"),
    [
        ("2027-03-26 20:00", ["04-02 20:00 +0200", "04-09 20:00 +0200"]),
        ("2027-10-29 20:00", ["11-05 20:00 +0100", "11-12 20:00 +0100"]),
        ("2027-03-21 02:30", ["03-28 03:30 +0200", "04-04 02:30 +0200"]),
    ],
)
async def test_a_weekly_night_keeps_its_hour_when_the_clocks_change(first, following):
    start = datetime.fromisoformat(first).replace(tzinfo=ZONE).timestamp()
    weekly = Weekly(start, ZONE.key)
    for expected in following:
        start = next_start(weekly, start)
        assert f"{datetime.fromtimestamp(start, ZONE):%m-%d %H:%M %z}" == expected


async def test_ten_lobbies_may_wait_and_a_command_asks_which_is_meant(world):
    host = world.member("Hal", manage_events=True)
    for number in range(1, 11):
        await host.slash("tournament open", name=f"Cup {number}")
    assert "ten card nights waiting" in (await host.slash("tournament open")).text

    question = await host.slash("tournament stop")
    assert "Which tournament" in question.text and "7 · Cup 7" in question.text
    await host.click(await host.click(question, "7"), "Confirm")

    assert [m.text for m in titled(world, "Cup 7")] == ["Cup 7\nThis card night was stopped."] * 2
    assert "It starts when" in (await host.slash("tournament open")).text


async def test_one_night_runs_in_a_channel_and_the_next_waits_for_its_end(world):
    host, players = await begun(world, games=1)
    await host.slash("tournament open", name="Late", starts="in 2 minutes", computers=2)
    await players[0].click(lobby(world), "Join")
    assert "Another card night" in (await host.click(lobby(world), "Start")).text
    await world.wait(180)
    assert "once the tournament in play here is over" in lobby(world).text

    for player in players:
        await player.slash("hand")
    await play_game(players, 1)
    await world.wait(11)

    assert "Late" in titled(world, "<@")[-1].text


async def test_commands_mean_this_channels_tournament_and_else_the_exercise(world):
    night, other = (world.guild.create_text_channel(name) for name in ("night", "other"))
    host = world.member("Hal", manage_events=True)
    await host.slash("tournament open", night, name="Cup")
    assert "Which tournament" in (await host.slash("tournament next", other)).text
    trainer, _ = await open_exercise(world)

    assert "Cup" in (await trainer.slash("tournament panel", night)).text
    for channel in (world.channel, other):
        assert "Call off the tournament?" in (await trainer.slash("tournament stop", channel)).text
    await trainer.click(await trainer.slash("tournament stop"), "Confirm")
    await host.slash("tournament open", name="Vase")
    await trainer.slash("tournament create")
    assert (await trainer.slash("tournament next")).labels == ["1", "2"]


async def test_an_exercises_entrant_is_not_pinged_dealt_in_or_shown_the_rules(world):
    night = world.guild.create_text_channel("night")
    trainer, (entrant, *_) = await open_exercise(world)
    await trainer.slash("tournament next")
    others = [world.member(name) for name in ("Uma", "Vic")]
    await trainer.slash("tournament open", night, starts="in 2 minutes")
    for member in (entrant, *others):
        await member.click(lobby(world, night), "Join")

    await world.wait(121)
    for member in (entrant, *others):
        await member.click(lobby(world, night), "Show hand")
    await entrant.click(lobby(world, night), "Rules")
    await entrant.slash("rules", night)
    await world.wait(121)

    assert pinged(world, night) == {member.id for member in others}
    assert [game_of(member) for member in others] == [1, 1] and not hand(entrant).cards
    assert "The Ace is" not in world.text(night, entrant)
    assert "The Ace is" in (await others[0].slash("rules", night)).text


async def test_creating_the_exercise_points_to_card_nights(world):
    trainer = world.member("Tess", manage_events=True)

    await trainer.slash("tournament create")

    assert "trainer's exercise" in trainer.answers[0].text
    assert "/tournament open" in trainer.answers[0].text
