"""Discord allows three edits in six seconds of a message that is over an hour old."""

import pytest

from tests.card_nights import lobby, open_lobby

PACE = 100


@pytest.mark.settings(pace_seconds=PACE)
@pytest.mark.parametrize(("age", "edited"), [(5 * 60, True), (2 * 60 * 60 + 600, False)])
async def test_only_a_young_lobby_is_edited_twice_within_two_paces(world, age, edited):
    await open_lobby(world, 0, starts="in 2 days")
    await world.wait(age)
    for member in world.members(2):
        await member.click(lobby(world), "Join")

    await world.wait(2 * PACE)
    assert "Ann" in lobby(world).text and ("Bob" in lobby(world).text) == edited
    await world.wait(PACE)
    assert "Bob" in lobby(world).text
