"""A card night that the bot gives up says why, and its series goes on."""

from unittest.mock import patch

import pytest

from tests.card_nights import lobby, open_lobby


@pytest.mark.parametrize("begun", [False, True])
async def test_a_weekly_night_comes_back_after_its_timer_has_failed(world, errors, begun):
    await world.member("Max", manage_guild=True).slash("server timezone", zone="UTC")
    _, players = await open_lobby(world, starts="in 10 minutes", repeat="weekly")
    first = lobby(world)
    if begun:
        await world.wait(601)
        for player in players:
            await player.slash("hand")
    broken = "bot.matches.timers.timed_action" if begun else "engine.card_night.games.has_enough"

    with (
        patch(broken, side_effect=RuntimeError),
        patch("bot.matches.timers.RETRY_SECONDS", 10),
    ):
        await world.wait(700)

    assert len(errors) == 3
    errors.clear()
    assert "something went wrong on our side" in first.text
    assert lobby(world).id != first.id and "It comes back every week" in lobby(world).text
