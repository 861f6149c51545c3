"""In a tournament a slow player is mentioned in public: a private message notifies nobody."""

import pytest

from tests.card_nights import begun, hand
from tests.playing import play_card, silent_tournament, tables, to_play

pytestmark = pytest.mark.settings(turn_seconds=60)


@pytest.fixture(params=["exercise", "card night"])
async def scene(request, world):
    """Return the channel in which two tables play, and the players of each."""
    if request.param == "exercise":
        _, _, groups = await silent_tournament(world)
        return world.hall, groups
    _, players = await begun(world, 8)
    for player in players:
        hand(player)
    return world.channel, tables(players)


def reminders(world, channel):
    return [m for m in world.messages(channel) if "Your table needs you" in m.text]


async def test_slow_players_are_mentioned_together_halfway_through_their_turn(world, scene):
    channel, groups = scene
    slow = [to_play(group) for group in groups]
    seen = [len(world.messages(channel, player)) for player in slow]
    await world.wait(20)
    assert not reminders(world, channel)

    await world.wait(11)

    (reminder,) = reminders(world, channel)
    assert set(reminder.stored.mention_user_ids) == {player.id for player in slow}
    assert [len(world.messages(channel, player)) - 1 for player in slow] == seen


async def test_a_reminder_goes_once_all_whom_it_names_have_played(world, scene):
    channel, (first, second) = scene
    await world.wait(31)

    await play_card(first)
    assert reminders(world, channel)
    await play_card(second)
    assert not reminders(world, channel)


async def test_a_player_is_mentioned_once_for_the_reminder_and_once_for_the_miss(world, scene):
    channel, (group, _) = scene
    slow, mentions = to_play(group), set()
    for _ in range(7):
        await world.wait(10)
        mentions |= {
            m.id for m in reminders(world, channel) if slow.id in m.stored.mention_user_ids
        }

    assert len(mentions) == 2


async def test_its_button_brings_back_a_panel_that_has_vanished(world, scene):
    channel, (group, _) = scene
    slow = to_play(group)
    old, held = slow.panel, len(slow.panel.cards)
    await world.wait(31)

    await slow.click(reminders(world, channel)[0], "Show hand")
    await play_card([slow])

    assert len(slow.panel.cards) == held - 1 and "moved to a newer message" in old.text


async def test_no_turn_runs_out_while_its_reminder_is_delayed(world, scene):
    world.fail("POST", "/channels/*/messages", 503)
    await world.wait(130)
    assert not world.rows("SELECT * FROM facts WHERE kind = 'CardPlayed'")


async def test_a_turn_does_run_out_if_discord_refuses_its_reminder(world, scene):
    world.fail("POST", "/channels/*/messages", 403, 50013)
    await world.wait(61)
    assert len(world.rows("SELECT * FROM facts WHERE kind = 'CardPlayed'")) == 2
