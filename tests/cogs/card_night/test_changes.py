import re

import pytest

from tests.card_nights import begun, hand, lobby, open_lobby, places, play_game, titled
from tests.days import DAY, HOUR
from tests.playing import pinged

WEEK = 7 * DAY


def starts(world):
    return int(re.search(r"<t:(\d+):F>", lobby(world).text)[1])


async def weekly(world, **options):
    await world.member("Max", manage_guild=True).slash("server timezone", zone="UTC")
    options = {"name": "Cup", "starts": "friday 20:00", "repeat": "weekly", "games": 1} | options
    return await open_lobby(world, **options)


async def change(host, which, *texts):
    panel = await host.click(await host.slash("tournament panel"), "Change")
    await host.click(panel, which)
    return await host.fill_in(*texts)


async def hold(world, players):
    """Waits for the lobby's time, and plays its one game."""
    for player in players:
        await player.click(lobby(world), "Join")
    await world.wait(starts(world) - world.now + 1)
    for player in players:
        await player.click(lobby(world), "Show hand")
    await play_game(players, 1)


def listed(world):
    events = world.env.backend.get_guild(world.guild.id).scheduled_events.values()
    return [(event.name, event.scheduled_start_time[:16], event.status) for event in events]


async def test_one_night_is_moved_and_its_series_goes_on_as_before(world):
    host, players = await weekly(world)
    usual = starts(world)

    answer = await change(host, "This night only", "Early cup", "thursday 19:00", "1", "4")
    await world.restart()

    assert "Later ones stay" in answer.text and "3 players stay signed up" in answer.text
    assert starts(world) == usual - DAY - HOUR and "Ann, Bob, Cat" in lobby(world).text
    [told] = titled(world, "<@")
    assert "Early cup · New time" in told.text and f"<t:{starts(world)}:F>" in told.text
    assert pinged(world, world.channel) == {player.id for player in players}
    await hold(world, players)
    assert starts(world) == usual + WEEK and lobby(world).text.startswith("Cup")
    assert "tables of 3" in (await host.slash("tournament panel")).text


async def test_a_change_for_every_week_lasts(world):
    host, players = await weekly(world, games=2)
    usual = starts(world)

    await change(host, "Every week", "League night", "saturday 20:00", "1")
    await hold(world, players)

    assert starts(world) == usual + DAY + WEEK
    assert lobby(world).text.startswith("League night") and "1 quick game" in lobby(world).text


async def test_a_series_that_is_moved_back_to_a_skipped_week_goes_on(world):
    host, players = await weekly(world)
    await hold(world, players)
    second = starts(world)
    await host.click(
        await host.click(await host.slash("tournament panel"), "Skip this week"), "Confirm"
    )

    await change(host, "Every week", None, f"<t:{second}:F>")
    await hold(world, players)

    assert starts(world) == second + WEEK


async def test_a_new_name_pings_nobody(world):
    host, _ = await open_lobby(world, starts="in 2 hours")

    await change(host, "Name, time or size", "*Cup*")

    assert lobby(world).stored.embeds[0]["title"] == r"\*Cup\*"
    assert not pinged(world, world.channel)


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (("Kept", "whenever"), "could not be read"),
        (("Kept", ""), "needs a start time"),
        (("Kept", None, "21"), "1 to 20"),
        (("Kept", None, None, "²"), "3 to 6"),
    ],
)
async def test_a_refused_form_changes_nothing_and_keeps_what_was_typed(world, texts, cause):
    host, _ = await weekly(world)

    answer = await change(host, "This night only", *texts)
    assert cause in answer.text and lobby(world).text.startswith("Cup")

    await host.click(answer, "Try again")
    assert host.form["name"] == "Kept"


async def test_repeating_can_be_switched_off_and_on(world):
    host, players = await weekly(world)
    panel = await host.slash("tournament panel")

    for label, repeats in (
        ("Stop repeating", False),
        ("Repeat weekly", True),
        ("Stop repeating", False),
    ):
        await host.click(await host.click(panel, "Change"), label)
        assert ("every week" in lobby(world).text) == repeats
    await hold(world, players)

    assert not world.bot.manager.live()


async def test_a_week_is_skipped_once_after_asking_and_its_sign_ups_are_told(world):
    host, players = await weekly(world)
    usual = starts(world)
    question = await host.click(await host.slash("tournament panel"), "Skip this week")
    assert starts(world) == usual
    confirm = question.id_of("Confirm")

    await host.press(question, confirm)
    await world.wait(5)
    await host.press(question, confirm)

    assert starts(world) == usual + WEEK and "Ann, Bob, Cat" in lobby(world).text
    await world.wait(usual + HOUR - world.now)
    [told] = titled(world, "<@")
    assert "Skipped this week" in told.text
    assert pinged(world, world.channel) == {player.id for player in players}


@pytest.mark.parametrize(("label", "goes_on"), [("Stop this night only", True), ("Confirm", False)])
async def test_a_night_in_play_is_stopped_with_or_without_its_series(world, label, goes_on):
    host, _ = await weekly(world)
    await world.wait(starts(world) - world.now + 1)

    await host.click(await host.slash("tournament stop"), label)

    assert bool(world.bot.manager.live()) == goes_on


async def test_a_night_that_has_begun_cannot_be_changed(world):
    host, _ = await open_lobby(world)
    await host.click(
        await host.click(await host.slash("tournament panel"), "Change"), "Name, time or size"
    )
    form = host.result
    await host.slash("tournament next")

    host.result = form
    assert "has begun" in (await host.fill_in("Late")).text


async def test_a_removed_player_stays_out_of_the_series_until_the_host_lets_them_in(world):
    host, players = await weekly(world, count=4)
    *others, dan = players

    assert "Only this" in (await others[0].slash("table remove", player=dan)).text
    answer = await host.slash("table remove", player=dan)
    assert f"<@{dan.id}> is out of Cup" in answer.text and "Dan" not in lobby(world).text
    await hold(world, others)
    assert "were removed" in (await dan.click(lobby(world), "Join")).text

    await host.click(await host.slash("tournament panel"), "Let removed players back in")
    assert "signed up" in (await dan.click(lobby(world), "Join")).text


async def test_a_player_is_removed_in_mid_play_and_the_table_plays_on(world):
    host, players = await begun(world, games=2)
    *others, cat = players
    await play_game(players, 1, cards=4)
    old = hand(cat)
    refresh = old.id_of("Refresh")

    answer = await host.slash("table remove", player=cat)
    for refused in (await cat.press(old, refresh), await cat.click(lobby(world), "Join")):
        assert "were removed" in refused.text
    await host.click(answer, "Let them back in")
    await play_game(others, 1)
    await play_game(others, 2)

    assert titled(world, "Final standings")


async def test_whoever_discord_lets_use_the_command_hosts_and_steers_only_their_own(world):
    host, other = world.member("Hal"), world.member("Ida")
    [answer] = await world.commands_at_once("tournament open", host)

    assert "Change" in answer.labels
    assert "Only this" in (await other.press(lobby(world), answer.id_of("Change"))).text
    moderator = world.member("Mona", manage_messages=True)
    await moderator.click(await moderator.press(lobby(world), answer.id_of("Stop")), "Confirm")
    assert not world.bot.manager.live()


async def test_sign_ups_get_one_reminder_whatever_restarts(world):
    _, players = await open_lobby(world, starts="in 2 hours")
    await world.wait(104 * 60)
    assert not titled(world, "<@")

    await world.wait(2 * 60)
    await world.kill(down_for=60)
    await world.wait(10 * 60)

    [reminder] = titled(world, "<@")
    assert "Starting soon" in reminder.text
    assert pinged(world, world.channel) == {player.id for player in players}


async def test_a_night_that_starts_at_once_has_no_reminder(world):
    await open_lobby(world, starts="in 10 minutes")

    await world.wait(9 * 60)

    assert not titled(world, "<@")


async def test_a_role_is_pinged_once_for_each_weeks_lobby(world):
    role = world.guild.create_role("Cards", mentionable=True)
    host, players = await weekly(world, ping=role)
    sent = [c for c in world.calls("POST", "/messages") if c.json["allowed_mentions"].get("roles")]
    assert len(sent) == 1

    await world.delete(lobby(world))
    await host.slash("tournament panel")
    await hold(world, players)

    sent = [c for c in world.calls("POST", "/messages") if c.json["allowed_mentions"].get("roles")]
    assert len(sent) == 2 and f"<@&{role.id}>" in lobby(world).text


async def test_a_role_that_the_host_could_not_mention_is_refused(world):
    role = world.guild.create_role("Staff")
    await world.set_overwrites(world.channel, world.guild, mention_everyone=False)

    answer = await world.member("Hal", manage_events=True).slash("tournament open", ping=role)

    assert "may not mention that role yourself" in answer.text and not world.messages()


async def test_the_servers_event_follows_a_nights_changes_start_and_end(world):
    host, players = await weekly(world)
    assert listed(world) == [("Cup", "2026-01-02T20:00", 1)]

    await change(host, "This night only", "Late cup", "friday 21:00")
    await world.kill()
    assert listed(world) == [("Late cup", "2026-01-02T21:00", 1)]
    await world.wait(starts(world) - world.now + 1)
    assert listed(world)[0][2] == 2
    for player in players:
        await player.click(lobby(world), "Show hand")
    await play_game(players, 1)
    assert listed(world) == [("Late cup", "2026-01-02T21:00", 3), ("Cup", "2026-01-09T20:00", 1)]

    await host.click(await host.slash("tournament stop"), "Confirm")
    assert listed(world)[1][2] == 4


async def test_an_event_whose_record_was_lost_is_not_made_twice(world):
    await weekly(world)

    await world.stop()
    world.rows("DELETE FROM rooms WHERE name = 'listing'")
    await world.restart()

    assert len(listed(world)) == 1


async def test_a_refused_event_is_told_to_the_host_and_holds_nothing_up(world):
    world.fail("*", "/guilds/*/scheduled-events*", 403, 50013)
    host, players = await weekly(world)
    first = starts(world)

    assert "Create Events" in (await host.slash("tournament panel")).text
    await hold(world, players)

    assert starts(world) == first + WEEK and "refus" not in hand(players[0]).text


async def test_the_next_morning_two_presses_give_the_podium_and_ones_own_games(world):
    _, players = await begun(world, games=2)
    for game in (1, 2):
        await play_game(players, game)
    [podium] = titled(world, "Final standings")
    assert re.findall(r"(\d+) points", podium.text) == ["9", "6", "3"]
    await world.restart(down_for=12 * HOUR)
    ann = players[0]

    page = await ann.click(await ann.slash("standings"), "Last tournament")
    assert places(page.text) == places(podium.text)
    games = await ann.click(page, "My games")

    rounds = re.findall(r"Game \d of 2 · (\d) rounds? · par", games.text)
    own = "SELECT rounds FROM totals WHERE scope = 'all' AND user_id = ?"
    assert len(rounds) == 2 and world.rows(own, ann.id) == [(sum(map(int, rounds)),)]
