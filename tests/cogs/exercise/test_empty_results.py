"""A tournament that ended before its first round does not hide the last one with results."""

import pytest

from tests.cogs.exercise.test_solo import press, start_games
from tests.playing import play_out, silent_round, silent_tournament

pytestmark = pytest.mark.settings(object_seconds=0, dispute_seconds=0, turn_seconds=0)


async def confirm(member, command):
    return await member.click(await member.slash(command), "Confirm")


async def short_solo(world):
    world.allow_slow_work()
    sol = world.member("Sol", manage_events=True)
    screen = await start_games(sol)
    await play_out([sol])
    await press(sol, screen, "take")
    await sol.slash("table leave")
    await confirm(sol, "tournament reveal")
    return sol


async def test_a_solo_players_report_holds_their_story(world):
    sol = await short_solo(world)

    page = world.files(await sol.slash("tournament report"), ".html")

    assert "<h2>Your story</h2>" in page and "You learned Kwikslag at table 1" in page
    assert "Game 1: 1 round at table 1" in page and "In your 1 round" in page


@pytest.mark.parametrize("reaches_game_1", [False, True])
async def test_a_solo_that_was_left_at_once_does_not_hide_the_last(world, reaches_game_1):
    sol = await short_solo(world)
    await (start_games(sol) if reaches_game_1 else sol.slash("tournament solo"))
    await sol.slash("table leave")

    report = await sol.slash("tournament report")

    assert "ended without results, so this is an earlier one" in report.text
    assert "In your 1 round" in world.files(report, ".html")


@pytest.mark.parametrize("steps", [0, 1, 2], ids=["lobby", "learning", "game 1"])
async def test_an_exercise_that_was_stopped_early_does_not_hide_the_last(world, steps):
    world.allow_slow_work()
    trainer, _, (group, _) = await silent_tournament(world, name="First")
    await silent_round(group)
    for _ in range(2):
        await confirm(trainer, "tournament stop")
    await trainer.slash("tournament create", computers=5)
    await group[0].click(world.find("Join"), "Join")
    for _ in range(steps):
        await trainer.slash("tournament next")
    await confirm(trainer, "tournament stop")

    report = await trainer.slash("tournament report")

    page = world.files(report, ".html")
    assert "an earlier one" in report.text and "First" in page and "Your story" not in page


async def test_without_an_earlier_exercise_the_report_says_why_it_is_empty(world):
    world.allow_slow_work()
    trainer, _, _ = await silent_tournament(world)
    await confirm(trainer, "tournament stop")

    assert "ended before any round" in (await trainer.slash("tournament report")).text
