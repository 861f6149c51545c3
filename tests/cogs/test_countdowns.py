"""Discord's countdowns stand still on phones, so a wait gives its length, and warns of its end."""

import re

import pytest

from engine.table.state import Timers
from tests.card_nights import begun, hand, open_lobby, play_game
from tests.playing import (
    dealt_table,
    open_exercise,
    play_card,
    play_out,
    silent_tournament,
    to_play,
)

NEARLY_UP = "Time is nearly up"
pytestmark = pytest.mark.settings(turn_seconds=45, object_seconds=90, dispute_seconds=120)


async def casual_turn(world):
    return [to_play(await dealt_table(world)).panel, world.board()]


async def silent_turn(world):
    _, _, (group, _) = await silent_tournament(world)
    return [player.panel for player in group]


async def pile(world, *labels):
    _, _, (group, _) = await silent_tournament(world)
    await play_out(group)
    for player, label in zip(group, labels, strict=False):
        await player.click(player.panel, label)
    return [player.panel for player in group]


async def objection(world):
    return await pile(world, "Take the pile")


async def dispute(world):
    return await pile(world, "Take the pile", "Object")


async def gathering(world):
    trainer, _ = await open_exercise(world, minutes=2)
    for _ in range(2):
        await trainer.slash("tournament next")
    return [world.board(world.hall), trainer.panel]


async def bell(world):
    trainer, _, _ = await silent_tournament(world, minutes=2)
    return [world.board(world.hall), trainer.panel]


async def arrival(world):
    """Return the panel of one who has come, and the call to the others."""
    host, (ann, bob, _) = await open_lobby(world)
    await world.wait(6 * 60)
    await host.slash("tournament next")
    call = world.messages()[-1]
    await bob.click(call, "Show hand")
    return [await ann.click(call, "Show hand"), call]


async def call_to_a_card_night(world):
    return (await arrival(world))[1:]


async def panel_at_a_card_night(world):
    return (await arrival(world))[:1]


async def check(world, shown, seconds, length, warning):
    """`seconds` pass before the warning, and nothing on these messages changes until then."""
    assert all(length in message.text and ":R>" not in message.text for message in shown)
    before = [message.text for message in shown]
    await world.wait(seconds - 8)
    assert [message.text for message in shown] == before
    await world.wait(8.5)
    assert all(warning in message.text and length not in message.text for message in shown)


@pytest.mark.parametrize(
    ("wait", "seconds", "length", "warning"),
    [
        (casual_turn, 35, "45 seconds for this turn", NEARLY_UP),
        (silent_turn, 35, "45 seconds for this turn", NEARLY_UP),
        (pile, 110, "2 minutes to decide", NEARLY_UP),
        (objection, 80, "90 seconds to object", NEARLY_UP),
        (dispute, 110, "2 minutes to decide", NEARLY_UP),
        (gathering, 50, "or after 1 minute", "The clock is about to start"),
        (call_to_a_card_night, 110, "after two minutes", "Last call"),
        (panel_at_a_card_night, 110, "or after 2 minutes", "about to be dealt"),
    ],
)
async def test_a_wait_gives_its_length_and_is_edited_ten_seconds_before_its_end(
    world, wait, seconds, length, warning
):
    await check(world, await wait(world), seconds, length, warning)


@pytest.mark.settings(turn_seconds=0)
async def test_the_bell_gives_its_time_and_length_and_warns_half_a_minute_before(world):
    board, panel = await bell(world)
    assert ":t>. This game lasts 2 minutes" in board.text
    assert re.search(r"About 2 minutes are left, until <t:\d+:t>", panel.text)
    await check(world, [board], 90, "lasts 2 minutes", "within 30 seconds")
    assert "within 30 seconds" in panel.text


@pytest.mark.settings(turn_seconds=0)
async def test_a_minute_that_a_trainer_adds_is_part_of_the_length(world):
    trainer, _, _ = await silent_tournament(world, minutes=2)
    await trainer.click(await trainer.open_more(), "Add a minute")
    assert "lasts 3 minutes" in world.board(world.hall).text


@pytest.mark.settings(turn_seconds=0, pace_seconds=10)
async def test_a_card_nights_break_gives_its_length(world):
    _, players = await begun(world)
    for _ in range(27):
        await world.wait(60)
        await play_game(players, 1, cards=1)

    panels = [hand(player) for player in players]
    await check(world, panels, 110, "after a break of 2 minutes", "about to be dealt")


async def test_a_turn_that_is_played_in_time_costs_no_edit_for_the_clock(world):
    players = await dealt_table(world)
    for _ in range(6):
        before = len(world.env.http_requests)
        await world.wait(20)
        assert len(world.env.http_requests) == before
        await play_card(players)


def test_a_short_wait_warns_for_its_last_third():
    timers = Timers().with_time_limit(9, now=100)
    assert (timers.warn, timers.deadline, timers.nearly_up) == (106, 109, False)
