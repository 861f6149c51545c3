"""Whoever already knows a sheet is taught that one again, or is named to the trainer."""

import re

import pytest

from engine.sheets import CLASSIC
from tests.card_nights import begun, open_lobby, play_game
from tests.card_nights import lobby as night_lobby
from tests.playing import dealt_table, in_threads, play_cards

NAMED = "have played before"
TITLES = ["Kwikslag", "kWikslag", "kwIkslag", "kwiKslag", "kwikSlag", "kwiksLag", "kwikslAg"]


async def confirm(member, command, channel=None):
    return await member.click(await member.slash(command, channel), "Confirm")


async def create(world, players, **options):
    trainer = world.member("Tess", manage_events=True)
    await trainer.slash("tournament create", **{"games": 2, "minutes": 0} | options)
    for player in players:
        await player.click(world.find("Join"), "Join")
    return trainer


async def title_learned(world, player):
    sheet = await player.click(world.find("Read the rules", player.thread), "Read the rules")
    return sheet.text.partition("\n")[0]


def newcomers(world, count):
    return [world.member(f"New{number}") for number in range(count)]


async def reads_the_rules(world, room):
    ann = world.member("Ann")
    await ann.slash("rules", room)
    return ann


async def reads_at_a_table(world, room):
    await world.member("Host").slash("table start", room)
    ann = world.member("Ann")
    await ann.click(world.find("Join", room), "Join")
    await ann.click(ann.panel, "Rules")
    await ann.slash("table leave", room)
    return ann


async def plays_at_a_table(world, room):
    players = await dealt_table(world, channel=room)
    await play_cards(players, 3)
    await confirm(players[0], "table stop", room)
    return players[0]


async def reads_in_a_card_nights_lobby(world, room):
    _, (ann, *_) = await open_lobby(world, channel=room)
    await ann.click(night_lobby(world, room), "Rules")
    return ann


async def plays_a_card_night(world, room):
    _, players = await begun(world, channel=room, games=1)
    await play_game(players, 1)
    return players[0]


async def sets_the_servers_sheet(world, room):
    ann = world.member("Ann", manage_guild=True)
    await ann.slash("server sheet", room)
    return ann


@pytest.mark.parametrize(
    "learn",
    [
        reads_the_rules,
        reads_at_a_table,
        plays_at_a_table,
        reads_in_a_card_nights_lobby,
        plays_a_card_night,
        sets_the_servers_sheet,
    ],
)
async def test_whoever_knows_the_servers_sheet_is_seated_where_it_is_taught(world, learn):
    room = world.guild.create_text_channel("room")
    await world.member("Max", manage_guild=True).slash("server sheet", number=6)
    ann = await learn(world, room)
    await world.restart()

    trainer = await create(world, [ann], computers=20, table_size=3)
    await trainer.slash("tournament next")

    assert await title_learned(world, ann) == "kwiksLag"
    assert NAMED not in trainer.panel.text


@pytest.mark.parametrize("erased_before", [False, True])
async def test_a_restore_does_not_forget_who_has_read_the_rules_since(world, erased_before):
    room = world.guild.create_text_channel("room")
    await world.member("Max", manage_guild=True).slash("server sheet", number=6)
    ann = world.member("Ann")
    if erased_before:
        await ann.slash("rules", room)
    backup = world.back_up()
    if erased_before:
        await confirm(ann, "forget-me")
    await ann.slash("rules", room)
    await world.restore(backup)

    trainer = await create(world, [ann], computers=20, table_size=3)
    await trainer.slash("tournament next")

    assert await title_learned(world, ann) == "kwiksLag"


async def test_reading_between_leaving_and_joining_again_counts(world):
    room = world.guild.create_text_channel("room")
    players = world.members(3)
    trainer = await create(world, players, computers=18, table_size=3)
    for player in players:
        await player.click(world.find("Join"), "Leave")
        await player.slash("rules", room)
        await player.click(world.find("Join"), "Join")

    await trainer.slash("tournament next")

    assert [await title_learned(world, player) for player in players] == ["Kwikslag"] * 3


async def test_those_for_whom_there_is_no_room_are_named_before_and_after_the_start(world):
    players = [*world.members(6), *newcomers(world, 2)]
    for player in players[:6]:
        await player.slash("rules")
    trainer = await create(world, players)
    assert f"{NAMED}, and could not be seated to suit that" in trainer.panel.text
    assert "guide): Fay." in trainer.panel.text

    await trainer.slash("tournament next")

    assert in_threads(world, players) == [players[:5], players[5:]]
    assert "guide): Fay." in trainer.panel.text
    assert re.search("Fay · .*🎓 has played before", (await trainer.open_more()).text)


async def test_the_trainers_own_seating_wins_and_the_trainer_is_told(world):
    ann, *others = world.members(6)
    await ann.slash("rules")
    trainer = await create(world, others)
    await trainer.click(await trainer.open_more(), "Seating")
    page = await trainer.click(trainer.answers[-1], "Next table")

    await trainer.click(await trainer.choose(page, ann), "Back")

    assert "guide): Ann." in trainer.panel.text


@pytest.mark.parametrize("steps", [1, 2], ids=["learning", "silence"])
@pytest.mark.parametrize("way_in", ["Join", "Give a seat"])
async def test_a_latecomer_gets_the_sheet_that_they_know(world, steps, way_in):
    await world.member("Max", manage_guild=True).slash("server sheet", number=3)
    lou = world.member("Lou")
    await lou.slash("rules")
    trainer = await create(world, newcomers(world, 9), table_size=3)
    for _ in range(steps):
        await trainer.slash("tournament next")

    if way_in == "Give a seat":
        await trainer.click(await trainer.choose(await trainer.open_more(), lou), "Give a seat")
    look = await lou.click(world.find("Join"), "Join")

    assert look.text.startswith("kwIkslag\n")


@pytest.mark.parametrize("count", [8, 9, 20])
async def test_after_a_stopped_exercise_everyone_keeps_their_sheet(world, count):
    players = world.members(count)
    trainer = await create(world, players)
    await trainer.slash("tournament next")
    first = [await title_learned(world, player) for player in players]
    await confirm(trainer, "tournament stop")

    await trainer.slash("tournament create")
    for player in reversed(players):
        await player.click(world.find("Join"), "Join")
    await trainer.slash("tournament next")

    assert [await title_learned(world, player) for player in players] == first


async def test_after_a_reveal_nobody_has_rules_to_keep(world):
    players = world.members(6)
    trainer = await create(world, players)
    await trainer.slash("tournament next")
    await confirm(trainer, "tournament stop")
    await confirm(trainer, "tournament reveal")

    await trainer.slash("tournament create", pack="veterans")
    for player in players:
        await player.click(world.find("Join"), "Join")

    assert "6 players" in trainer.panel.text and NAMED not in trainer.panel.text


@pytest.mark.parametrize(("number", "title"), list(enumerate(TITLES, 1)))
async def test_a_solo_teaches_the_servers_own_sheet(world, number, title):
    await world.member("Max", manage_guild=True).slash("server sheet", number=number)
    sol = world.member("Sol", manage_events=True)

    sheet = await sol.click(await sol.slash("tournament solo"), "Read the rules")

    assert sheet.text.startswith(f"{title}\n")
    assert len({sheet.rules for sheet in world.state.sheets}) == 3


async def test_forgetting_a_person_forgets_their_sheet(world):
    ann = await reads_the_rules(world, None)
    assert world.rows("SELECT user_id FROM known_sheets") == [(ann.id,)]

    await confirm(ann, "forget-me")

    assert not world.rows("SELECT 1 FROM known_sheets")


@pytest.mark.parametrize(("first", "more"), [(6, 4), (9, 1), (13, 1), (13, 2)])
async def test_newcomers_after_a_stopped_exercise_change_nobodys_sheet(world, first, more):
    players = world.members(first)
    trainer = await create(world, players)
    await trainer.slash("tournament next")
    learned = [await title_learned(world, player) for player in players]
    await confirm(trainer, "tournament stop")

    trainer = await create(world, [*players, *newcomers(world, more)])
    panel = await trainer.slash("tournament next")

    rules = {sheet.title: sheet.rules for sheet in CLASSIC}
    again = [await title_learned(world, player) for player in players]
    assert [rules[title] for title in again] == [rules[title] for title in learned]
    assert NAMED not in panel.text
