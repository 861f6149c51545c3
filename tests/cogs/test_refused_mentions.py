"""A mention that Discord refuses is sent once it is allowed, and holds up no turn meanwhile."""

import pytest

from tests.card_nights import begun, hand
from tests.playing import dealt_table, open_exercise, silent_tournament, to_play


async def casual_table(world):
    return await dealt_table(world)


async def practice_table(world):
    trainer, players = await open_exercise(world)
    await trainer.slash("tournament next")
    for player in players:
        await player.show_hand()
    return players


async def silent_table(world):
    _, players, _ = await silent_tournament(world)
    return players


async def card_night(world):
    _, players = await begun(world)
    for player in players:
        hand(player)
    return players


KINDS = [casual_table, practice_table, silent_table, card_night]


def mentions(world, player):
    stored = (m for messages in world.env.backend.messages.values() for m in messages.values())
    return {m.id for m in stored if player.id in m.ping_user_ids and not m.is_ephemeral}


@pytest.mark.parametrize("start", KINDS)
async def test_a_player_without_a_panel_is_mentioned_once_the_bot_may_post_again(world, start):
    player = to_play(await start(world))
    world.fail("POST", "/channels/*/messages", 403, 50013)
    await world.restart()
    await world.wait(60)
    earlier = mentions(world, player)

    world.mend()
    await world.wait(60)

    assert len(mentions(world, player) - earlier) == 1


@pytest.mark.parametrize("start", KINDS)
async def test_a_turn_runs_out_for_a_player_with_a_panel_whose_reminder_is_refused(world, start):
    player = to_play(await start(world))
    cards = player.panel.cards
    world.fail("POST", "/channels/*/messages", 403, 50013)

    await world.wait(world.settings.turn_seconds + 10)

    assert len(player.panel.cards) == len(cards) - 1
