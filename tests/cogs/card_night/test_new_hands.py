"""A new hand is an edit of the panel that a player has. Sending it anew is an extra."""

import asyncio

import pytest

from bot.platform.follow_ups import MAX_UNPROMPTED
from tests.card_nights import begun, game_of, hand, open_lobby
from tests.playing import play_card, to_play


def follow_ups(world):
    return [call for call in world.calls("POST") if call.path.startswith("/webhooks")]


async def test_in_a_crowd_all_get_their_hand_and_room_is_left_for_answers(world):
    world.allow_slow_work()
    _, players = await begun(world, 40)

    assert {game_of(player) for player in players} == {1}
    assert len(follow_ups(world)) == MAX_UNPROMPTED < 30
    assert not world.calls("DELETE")


async def test_whoever_was_left_out_and_presses_nothing_gets_a_new_panel_a_minute_later(world):
    world.allow_slow_work()
    host, players = await open_lobby(world, 24)
    first = [player.panel.id for player in players]
    await host.slash("tournament next")
    left_out = [p for p, panel in zip(players, first, strict=True) if hand(p).id == panel]
    idle = next(player for player in left_out if not player.panel.playable)
    await world.wait(61)

    await play_card([player for player in players if player.table == idle.table])

    assert hand(idle).id not in first and idle.panel.cards


@pytest.fixture
def hold_follow_ups(world, monkeypatch):
    """Follow-ups wait for two minutes, as they do behind a channel's limit."""
    send = world.bot.rest.follow_ups.send

    async def late(*arguments):
        await asyncio.sleep(120)
        return await send(*arguments)

    monkeypatch.setattr(world.bot.rest.follow_ups, "send", late)


async def test_play_does_not_wait_for_a_new_panel_and_a_panel_in_use_stays(world, hold_follow_ups):
    _, players = await begun(world)
    opener, _ = await play_card(players)
    assert to_play(players) not in (None, opener)
    in_use = opener.panel.id

    await world.wait(121)

    assert [m.id for m in world.messages(viewer=opener) if m.private] == [in_use]
    for other in set(players) - {opener}:
        old = other.panel
        assert hand(other).id > old.id and not old.cards
    assert to_play(players)
