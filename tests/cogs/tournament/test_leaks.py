"""Roundabout ways to a second sheet."""

import pytest

from tests.playing import open_tournament, silent_tournament

SHEET = "Winning a round"


async def confirm(member, command):
    return await member.click(await member.slash(command), "Confirm")


def hashes(world):
    return world.rows('SELECT 1 FROM games WHERE snapshot LIKE \'%"forgotten":["%\'')


@pytest.mark.parametrize("ending", ["tournament stop", "tournament reveal"])
async def test_an_entrant_who_is_forgotten_gets_no_second_sheet(world, ending):
    trainer, (ann, *_), _ = await silent_tournament(world, games=1)
    other = world.guild.create_text_channel("other")
    await confirm(ann, "forget-me")
    await world.restart()

    await ann.click(world.find("Join", world.hall), "Join")
    await ann.slash("rules", other)
    await ann.slash("table start", other)
    menu = await trainer.choose(await trainer.slash("tournament panel"), ann)
    await trainer.click(menu, "Give a seat")

    seen = "".join(world.text(channel, ann) for channel in (world.channel, world.hall, other))
    assert SHEET not in seen and ann.id not in world.state.names
    assert not world.rows("SELECT 1 FROM games WHERE instr(snapshot, ?)", str(ann.id))
    assert hashes(world)

    await trainer.slash("tournament next")
    await confirm(trainer, ending)
    assert SHEET in (await ann.slash("rules", other)).text and not hashes(world)


async def test_someone_forgotten_in_the_lobby_may_join_again(world):
    _, (ann, *_) = await open_tournament(world)
    await confirm(ann, "forget-me")

    assert "You are in" in (await ann.click(world.find("Join"), "Join")).text
