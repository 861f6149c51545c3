import discord
import pytest

from bot.platform.permissions import ALL_NEEDED
from tests.card_nights import lobby, places, play_game
from tests.days import DAY, HOUR, pass_midnight, play_day
from tests.leagues import admin, holders, play_night, utc, void
from tests.playing import dealt_table, play_out

FEBRUARY = utc(2026, 2, 1)


def podiums(world, channel=None):
    return [
        m for m in world.messages(channel) if "League, season" in m.text and "standings" in m.text
    ]


def season(world):
    return world.rows("SELECT season FROM servers")[0][0]


async def monthly(world):
    manager = admin(world)
    role = world.guild.create_role("Champion")
    await manager.slash("server seasons", length="monthly", champion=role)
    return manager, role


async def test_a_season_is_manual_until_a_manager_says_otherwise(world):
    manager, players = admin(world), world.members(3)
    await play_night(world, manager, players)

    await world.restart(down_for=70 * DAY)

    assert "lasts until `/server new-season`" in (await manager.slash("server seasons")).text
    assert season(world) == 1 and not world.bot.manager.live()


async def test_the_months_last_day_counts_and_the_role_moves_to_each_champion(world):
    manager, role = await monthly(world)
    ann, bob = world.members(2)
    await world.wait(FEBRUARY - HOUR - world.now)
    await play_day(ann, cards=1)

    await world.wait(HOUR + 60)
    [podium] = podiums(world)
    assert (
        places(podium.text) == [(1, "Ann", "1 point")] and ann.id in podium.stored.mention_user_ids
    )
    assert holders(world, role) == {ann.id} and season(world) == 2

    await play_day(bob, cards=1)
    await world.wait(28 * DAY)
    assert holders(world, role) == {bob.id} and len(podiums(world)) == 2
    assert "Champion of season 1" in (await manager.slash("stats", player=ann)).text
    page = await bob.slash("standings", scope="league")
    await bob.click(await bob.click(page, "Earlier season"), "Earlier season")
    assert places(page.text) == [(1, "Ann 🏆", "1 point")]


async def test_the_month_ends_in_the_servers_zone_and_a_move_closes_no_second_season(world):
    manager, _ = await monthly(world)
    await manager.slash("server timezone", zone="Asia/Tokyo")

    await world.wait(FEBRUARY - 9 * HOUR - 60 - world.now)
    assert season(world) == 1
    await world.wait(120)
    assert season(world) == 2
    await manager.slash("server timezone", zone="Pacific/Honolulu")
    await world.wait(3 * DAY)
    assert season(world) == 2 and not world.messages()


async def test_a_close_that_was_missed_happens_once(world):
    manager, role = await monthly(world)
    await play_night(world, manager, world.members(3))

    await world.kill(down_for=95 * DAY)
    await world.kill(down_for=HOUR)
    await world.wait(DAY)

    assert len(podiums(world)) == len(holders(world, role)) == 1 and season(world) == 2


@pytest.mark.settings(turn_seconds=0)
async def test_a_night_that_runs_past_the_months_end_counts_in_it(world):
    manager, _ = await monthly(world)
    players = world.members(3)
    await world.wait(FEBRUARY - 60 - world.now)
    await manager.slash("tournament open", games=1)
    for player in players:
        await player.click(lobby(world), "Join")
    await manager.slash("tournament next")

    await world.wait(180)
    assert season(world) == 2 and not podiums(world)
    await play_game(players, 1)
    await world.wait(15)

    assert len(places(podiums(world)[0].text)) == 3


async def test_a_season_that_is_ended_by_hand_waits_for_todays_deal(world):
    manager, ann = admin(world), world.member("Ann")
    await play_day(ann, cards=1)

    await manager.click(await manager.slash("server new-season"), "Confirm")
    assert "podium follows" in world.text() and season(world) == 2
    await pass_midnight(world)

    assert places(podiums(world)[0].text) == [(1, "Ann", "1 point")]
    assert not world.bot.manager.live()


async def test_casual_play_gives_no_points_and_has_only_the_podium_of_its_totals(world):
    _, role = await monthly(world)
    await play_out(await dealt_table(world))

    await world.wait(31 * DAY)

    assert "The podium of season 1" in world.text()
    assert not world.rows("SELECT * FROM league") and not holders(world, role)


async def test_a_refused_role_is_reported_once_loses_no_title_and_comes_later(world):
    manager, role = await monthly(world)
    await play_night(world, manager, world.members(3))
    await world.bot_holds(ALL_NEEDED & ~discord.Permissions(manage_roles=True))

    await world.wait(FEBRUARY + 3 * HOUR - world.now)
    assert world.text().count("role could not be moved") == len(podiums(world)) == 1
    assert len(world.rows("SELECT * FROM league WHERE champion")) == 1

    await world.bot_holds(ALL_NEEDED)
    await world.wait(HOUR + 60)
    assert len(holders(world, role)) == 1


async def test_a_role_that_has_gained_powers_is_not_given(world):
    manager, role = await monthly(world)
    await play_night(world, manager, world.members(3))
    powers = {"permissions": discord.Permissions(ban_members=True).value}
    world.env.backend.edit_role(world.guild.id, role.id, powers)

    await world.wait(31 * DAY)

    assert "gained moderating powers" in world.text() and not holders(world, role)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("powers", "moderating powers"),
        ("powers in a channel", "moderating powers"),
        ("above the asker", "could not give that role yourself"),
        ("asker lacks Manage Roles", "could not give that role yourself"),
        ("bot lacks Manage Roles", "Manage Roles"),
        ("above the bot", "only roles below its own"),
    ],
)
async def test_an_unsuitable_role_is_refused_and_nothing_changes(world, fault, cause):
    early = world.guild.create_role("Early")
    manager = world.member(
        "Max", manage_guild=True, manage_roles=fault != "asker lacks Manage Roles"
    )
    held = discord.Permissions(kick_members=fault == "powers")
    role = early if fault == "above the asker" else world.guild.create_role("R", permissions=held)
    if fault == "powers in a channel":
        await world.set_overwrites(world.channel, role, manage_messages=True)
    elif fault == "bot lacks Manage Roles":
        await world.bot_holds(ALL_NEEDED & ~discord.Permissions(manage_roles=True))
    elif fault == "above the bot":
        role = world.guild.create_role("High", position=20)
        top = world.guild.create_role("Top", position=21)
        world.env.backend.add_member_role(world.guild.id, manager.id, top.id)
        await world.env.settle()

    answer = await manager.slash("server seasons", length="monthly", champion=role)

    assert cause in answer.text
    assert not world.rows("SELECT * FROM servers WHERE season_ends OR champion_role")


async def test_a_void_after_the_close_passes_on_the_title_and_the_role(world):
    manager, role = await monthly(world)
    players = world.members(3)
    await play_night(world, manager, players)
    await world.wait(31 * DAY)
    first, second, _ = (name for _, name, _ in places(podiums(world)[0].text))
    named = {player.name: player for player in players}

    await void(manager, "Cup", player=named[first])

    assert holders(world, role) == {named[second].id}
    assert places(podiums(world)[1].text)[0] == (1, second, "6 points")


async def test_an_erased_champion_loses_the_role(world):
    _, role = await monthly(world)
    ann = world.member("Ann")
    await play_day(ann, cards=1)
    await world.wait(31 * DAY)
    assert holders(world, role) == {ann.id}

    await ann.click(await ann.slash("forget-me"), "Confirm")

    assert not holders(world, role) and not world.rows("SELECT * FROM role_holders")


async def test_the_standings_buttons_lead_everywhere_and_to_where_each_point_came_from(world):
    manager, players = admin(world), world.members(3)
    ann = players[0]
    await play_night(world, manager, players, "Friday *cup*")
    await play_day(ann, cards=1)
    await pass_midnight(world)

    page = await ann.slash("standings")
    for label in ("Rating", "Daily deal", "All time", "Season 1", "League"):
        await ann.click(page, label)
        assert label in page.text.partition("\n")[0] and label not in page.labels
    [total] = (score for _, name, score in places(page.text) if name == "Ann")
    own = await ann.click(page, "My points")

    assert own.private and total in own.text
    assert "Daily deal · #1 · 1 point" in own.text and r"Friday \*cup\* · #" in own.text
