"""The advice in an error message can be followed, and works."""

import pytest

from tests.cogs.exercise.test_empty_results import confirm, short_solo
from tests.playing import silent_tournament

pytestmark = pytest.mark.settings(object_seconds=0, dispute_seconds=0, turn_seconds=0)


async def test_hand_brings_back_a_solo_players_debrief_for_a_day(world):
    sol = await short_solo(world)
    await world.restart()

    sheets = await sol.click(await sol.slash("hand"), "Sheets")

    assert "kWikslag" in sheets.text
    await world.wait(25 * 60 * 60)
    assert "not at a table" in (await sol.slash("hand")).text


async def test_hand_leads_an_entrant_to_their_story_after_the_reveal(world):
    trainer, (ann, *_), _ = await silent_tournament(world, games=1)
    await trainer.slash("tournament next")
    await confirm(trainer, "tournament reveal")

    assert "My story" in (await ann.slash("hand")).labels


@pytest.mark.parametrize("verb", ["rules", "story", "report"])
async def test_an_old_solos_button_says_how_to_leave_the_new_one(world, verb):
    sol = await short_solo(world)
    screen = sol.answers[-1]
    old_id = screen.items[0]["custom_id"].split(":")[2]
    await sol.slash("tournament solo")

    assert "`/table leave`" in (await sol.press(screen, f"k1:{verb}:{old_id}")).text
    await sol.slash("table leave")
    assert (await sol.press(screen, f"k1:report:{old_id}")).stored.attachments


async def test_whoever_leaves_in_mid_exercise_is_told_that_they_must_wait(world):
    _, (ann, *_), _ = await silent_tournament(world)

    assert "other games once it is over" in (await confirm(ann, "table leave")).text


async def test_after_the_games_nobody_is_asked_about_a_stand_in(world):
    trainer, (ann, *_), _ = await silent_tournament(world, games=1)
    await trainer.slash("tournament next")

    assert "games of this tournament are over" in (await ann.slash("table leave")).text
