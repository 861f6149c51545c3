"""A card night's lobby waits for days, and is never ended, moved or made untrue unasked."""

import re
from datetime import timedelta

import discord
import pytest

from bot.platform.permissions import TO_PLAY
from tests.card_nights import lobby, open_lobby, play_game, titled
from tests.playing import pinged

HOUR, DAY, WEEK = 3600, 86400, 7 * 86400


def starts(message):
    return int(re.search(r"<t:(\d+):F>", message.text)[1])


def lobbies(world, channel=None):
    return [message for message in world.messages(channel) if "Start" in message.labels]


async def weekly(world, channel=None, starts="in 6 days"):
    await world.member("Max", manage_guild=True).slash("server timezone", zone="UTC")
    return await open_lobby(world, 3, channel, games=1, starts=starts, repeat="weekly", name="Cup")


async def play_night(world, players, channel=None):
    for player in players:
        await player.click(lobby(world, channel), "Show hand")
    await play_game(players, 1)


def set_date(monkeypatch, days):
    true = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: true() + timedelta(days=days))


@pytest.mark.parametrize("way", ["lobby", "panel", "command"])
async def test_starting_early_asks_and_keeps_the_week_with_its_sign_ups(world, way):
    host, players = await weekly(world)
    planned = starts(lobby(world))
    if way == "command":
        question = await host.slash("tournament next")
    else:
        shown = lobby(world) if way == "lobby" else await host.slash("tournament panel")
        question = await host.click(shown, "Start")
    assert question.private and starts(question) == planned and lobbies(world)

    await host.click(question, "Confirm")
    await play_night(world, players)

    assert titled(world, "Final standings")
    assert starts(lobby(world)) == planned and "Ann, Bob, Cat" in lobby(world).text
    await world.wait(6 * DAY)
    await play_night(world, players)
    assert starts(lobby(world)) == planned + WEEK and "0 players" in lobby(world).text


async def test_a_single_night_that_is_started_early_is_held_once(world):
    host, players = await open_lobby(world, games=1, starts="in 6 days")
    question = await host.slash("tournament next")
    assert "not be held at that time" in question.text

    await host.click(question, "Confirm")
    await play_night(world, players)

    assert not world.bot.manager.live() and host.id not in pinged(world, world.channel)


@pytest.mark.parametrize(("command", "done"), [("stop", "stopped"), ("next", "started")])
async def test_a_moderator_is_told_whose_it_is_and_the_host_is_pinged(world, command, done):
    host, _ = await weekly(world)
    moderator = world.member("Mod", manage_events=True)

    question = await moderator.slash(f"tournament {command}")
    assert "run by Hal, who will be told" in question.text
    await moderator.click(question, "Confirm")

    (told,) = titled(world, f"<@{host.id}>")
    assert f"<@{moderator.id}> has {done} Cup" in told.text
    assert host.id in told.stored.mention_user_ids


async def test_a_host_who_calls_off_their_own_is_not_pinged(world):
    host, _ = await weekly(world)

    question = await host.slash("tournament stop")
    await host.click(question, "Confirm")

    assert not pinged(world, world.channel) and "stopped" in world.text()


async def test_a_lobby_without_a_time_waits_for_its_host(world):
    host, players = await open_lobby(world, games=1)
    await world.wait(3 * DAY)

    await host.click(lobby(world), "Start")
    await play_night(world, players)

    assert titled(world, "Final standings")


async def test_two_series_at_one_minute_with_ids_that_end_alike_both_go_on(world):
    other = world.guild.create_text_channel("other")
    await world.member("Max", manage_guild=True).slash("server timezone", zone="UTC")
    host = world.member("Hal", manage_events=True)
    when = f"<t:{world.env.now().timestamp() + HOUR:.0f}:F>"
    for channel in (world.channel, other):
        await world.wait(1)
        await host.slash("tournament open", channel, starts=when, repeat="weekly")
    first, second = (match.id for match in world.bot.manager.live())
    assert first % 2**22 == second % 2**22

    await world.wait(HOUR)

    assert starts(lobby(world)) == starts(lobby(world, other)) > world.env.now().timestamp()
    assert [match.state.in_lobby for match in world.bot.manager.live()] == [True] * 2


@pytest.mark.parametrize("later", [600, 12 * HOUR])
@pytest.mark.parametrize("moment", ["lobby", "in play"])
async def test_a_restore_after_the_night_was_played_leaves_one_true_lobby(world, moment, later):
    _, players = await weekly(world, starts="in 1 hour")
    backup = world.back_up()
    await world.wait(HOUR)
    if moment == "in play":
        backup = world.back_up()
    await play_night(world, players)
    await players[0].click(lobby(world), "Join")
    posted, next_week = len(world.messages()), lobby(world).id

    await world.restore(backup, down_for=later)

    (only,) = lobbies(world)
    assert only.id == next_week and "0 players" in only.text and len(world.messages()) == posted
    assert "called off" not in world.text() and "ended early" not in world.text()
    await players[1].click(only, "Join")
    assert "1 player\nBob" in only.text


async def test_a_restore_weeks_later_finds_the_present_weeks_lobby(world):
    await weekly(world, starts="in 1 hour")
    backup = world.back_up()
    for seconds in (2 * HOUR, WEEK):
        await world.restart(down_for=seconds)
    posted = len(world.messages())

    await world.restore(backup, down_for=DAY)

    assert len(lobbies(world)) == 1 and len(world.messages()) == posted


async def test_a_restore_brings_back_a_lobby_that_was_called_off_by_mistake(world):
    host, _ = await weekly(world)
    backup = world.back_up()
    await host.click(await host.slash("tournament stop"), "Confirm")

    await world.restore(backup, down_for=2 * HOUR)

    (only,) = lobbies(world)
    assert "Ann, Bob, Cat" in only.text


@pytest.mark.parametrize("days", [365, -365])
async def test_the_machines_date_moves_no_weekly_series_and_ends_no_game(world, monkeypatch, days):
    host, players = await weekly(world, starts="in 2 hours")
    other = world.guild.create_text_channel("other")
    await host.click(await host.slash("table start", other, computers=2), "Deal")
    planned = starts(lobby(world))
    set_date(monkeypatch, days)

    await world.restart(down_for=60)

    assert starts(lobby(world)) == planned and (await host.slash("hand", other)).cards
    await world.wait(2 * HOUR)
    assert pinged(world, world.channel) == {player.id for player in players}
    assert not await world.bot.fetch_application_emojis()


@pytest.mark.parametrize(("at_leaving", "afterwards"), [(0, 365), (-365, 0)])
async def test_the_machines_date_erases_no_server(world, monkeypatch, at_leaving, afterwards):
    await world.member("Max", manage_guild=True).slash("server timezone", zone="UTC")
    await world.stop()
    world.env.backend.remove_guild(world.guild.id)
    for days in (at_leaving, afterwards):
        with monkeypatch.context() as patch:
            set_date(patch, days)
            await world.restart()
    assert world.rows("SELECT * FROM servers")

    await world.restart(down_for=31 * DAY)

    assert not world.rows("SELECT * FROM servers")


@pytest.mark.parametrize("noticed", ["within the hour", "at its time", "at Start", "at a restart"])
async def test_whoever_leaves_the_server_goes_off_the_list_and_is_not_mentioned(world, noticed):
    host, (ann, *others) = await open_lobby(world, 4, starts="in 150 minutes")
    await world.wait(2 * HOUR + 600 if noticed == "at its time" else 600)
    await world.leave_server(ann)

    if noticed == "at Start":
        await host.click(await host.click(lobby(world), "Start"), "Confirm")
    elif noticed == "at a restart":
        await world.restart()
    else:
        await world.wait(1200 if noticed == "at its time" else HOUR)

    assert "Bob, Cat, Dan" in lobby(world).text and "Ann" not in lobby(world).text
    if noticed.startswith("at ") and noticed != "at a restart":
        assert pinged(world, world.channel) == {player.id for player in others}


async def test_a_lobby_whose_host_has_left_the_server_can_be_started_by_a_moderator(world):
    host, players = await open_lobby(world, games=1)
    await world.leave_server(host)
    await world.wait(HOUR)
    assert "Hal" not in lobby(world).text and "a moderator presses" in lobby(world).text

    await world.member("Mod", manage_events=True).click(lobby(world), "Start")
    await play_night(world, players)

    assert titled(world, "Final standings")


async def test_a_deleted_lobby_is_posted_again(world):
    await weekly(world)
    await world.delete(lobby(world))

    await world.wait(HOUR)

    assert "Ann, Bob, Cat" in lobby(world).text


async def set_thread(world, thread, **status):
    world.env.backend.edit_channel(thread.id, {}, thread_metadata=status)
    await world.env.settle()


async def test_an_archived_thread_is_opened_again(world):
    thread = await world.open_thread()
    await weekly(world, thread)

    await set_thread(world, thread, archived=True)

    assert not world.env.backend.get_channel(thread.id).thread_metadata.archived


async def locked(world, thread, blocked):
    await set_thread(world, thread, locked=blocked, archived=False)


async def locked_and_archived(world, thread, blocked):
    await set_thread(world, thread, locked=blocked, archived=blocked)


async def muted(world, thread, blocked):
    lacking = discord.Permissions(send_messages_in_threads=blocked)
    await world.bot_holds(TO_PLAY & ~lacking)


async def hidden(world, thread, blocked):
    await world.set_overwrites(world.channel, world.bot.user, view_channel=not blocked)


BLOCKS = [locked, locked_and_archived, muted, hidden]


@pytest.mark.parametrize("block", BLOCKS)
async def test_a_start_waits_until_the_bot_can_call_the_players(world, block):
    thread = await world.open_thread()
    host, players = await weekly(world, thread, starts="in 3 hours")
    await world.bot_holds(TO_PLAY)
    await block(world, thread, True)
    await world.wait(3 * HOUR + 1200)
    panel = await host.click(await host.slash("tournament panel"), "1")
    assert "cannot start by itself" in panel.text

    await block(world, thread, False)

    assert pinged(world, thread) == {player.id for player in players}
    assert "called off" not in world.text(thread)


@pytest.mark.parametrize("block", BLOCKS)
async def test_a_series_outlasts_a_week_in_which_the_bot_could_not_post(world, block):
    thread = await world.open_thread()
    await weekly(world, thread, starts="in 1 hour")
    planned = starts(lobby(world, thread))
    await world.bot_holds(TO_PLAY)
    await block(world, thread, True)
    await world.wait(4 * HOUR)

    await block(world, thread, False)
    await world.wait(HOUR)

    (only,) = lobbies(world, thread)
    assert starts(only) == planned + WEEK and "too few" not in world.text(thread)


async def test_stopping_a_night_that_was_started_early_says_that_its_own_week_goes_too(world):
    host, _ = await weekly(world)
    planned = starts(lobby(world))
    await host.click(await host.slash("tournament next"), "Confirm")

    question = await host.slash("tournament stop")

    assert "The series ends" in question.text and starts(question) == planned
