"""An exercise survives what people do by mistake."""

import pytest

from bot.platform import permissions
from tests.playing import (
    move_on,
    open_exercise,
    seat_latecomer,
    silenced,
    silent_tournament,
)


async def test_someone_about_to_enter_is_not_shown_the_casual_sheet(world):
    await open_exercise(world)
    sue = world.member("Sue")
    assert "Ace" not in (await sue.slash("rules")).text
    assert "Ace" in (await sue.slash("rules", world.guild.create_text_channel("other"))).text


async def test_a_solo_game_never_takes_a_trainers_commands(world):
    trainer, _ = await open_exercise(world)
    await trainer.slash("tournament solo")
    assert "Learning" in (await trainer.slash("tournament next")).text
    await trainer.click(await trainer.slash("tournament stop"), "Confirm")
    await trainer.slash("table leave")
    await trainer.click(await trainer.slash("tournament reveal"), "Confirm")
    assert "kWikslag" in world.text()

    await trainer.slash("tournament create")
    assert "An earlier reveal" in trainer.answers[0].text


@pytest.mark.settings(turn_seconds=30)
async def test_idling_over_the_rules_does_not_hand_the_first_game_to_a_stand_in(world):
    trainer, (ann, *_) = await open_exercise(world)
    await trainer.slash("tournament next")
    await world.wait(600)
    assert "stand-in" in world.board(ann.thread).text
    await trainer.slash("tournament next")
    assert "stand-in" not in (await ann.show_hand()).text


async def test_a_latecomer_whose_seat_is_taken_back_gets_another(world):
    trainer, _, ((ann, *_), _) = await silent_tournament(world, 12, table_size=6)
    await ann.click(await ann.slash("table leave"), "Confirm")
    late = await seat_latecomer(world)
    await late.click(late.panel, "Call the trainer")
    assert "Calling you: Lou.\n⏳ Waiting for a seat: Lou." in trainer.panel.text

    await ann.click(world.find("Join"), "Join")

    assert late.table == 3 and late.panel.cards


async def test_the_bell_waits_for_a_hall_that_is_slow_to_come(world):
    trainer, _ = await open_exercise(world, minutes=1)
    world.fail("POST", "/guilds/*/channels", 503)
    for _ in range(2):
        await trainer.slash("tournament next")
    await world.wait(300)
    world.mend()
    await world.wait(31)

    assert "Game 1 of 2" in world.board(world.hall).text and not world.threads
    await world.wait(120)
    assert "Game 2 of 2" in trainer.panel.text


async def test_join_lets_a_player_back_into_a_thread_that_they_left(world):
    trainer, (ann, *_) = await open_exercise(world)
    await trainer.slash("tournament next")
    thread = ann.thread
    world.env.backend.remove_thread_member(thread.id, ann.id)
    await ann.click(world.find("Join"), "Join")
    assert ann.sees(thread)


async def test_deleting_the_channel_afterwards_stops_the_tournament(world):
    trainer, *_ = await silent_tournament(world, games=1)
    for _ in range(2):
        await trainer.slash("tournament next")
    await world.delete(world.halls[0])
    assert not world.halls
    assert "start again with" in (await trainer.slash("tournament panel")).text


async def test_a_locked_thread_is_reopened(world):
    trainer, (ann, *_) = await open_exercise(world)
    await trainer.slash("tournament next")
    world.env.backend.edit_channel(ann.thread.id, {}, thread_metadata={"locked": True})
    await world.env.settle()
    assert world.calls("PATCH", str(ann.thread.id))[-1].json == {"archived": False, "locked": False}


async def test_the_silence_starts_without_the_permissions_that_made_the_hall(world):
    trainer, players = await open_exercise(world)
    await trainer.slash("tournament next")
    await world.bot_holds(permissions.TO_PLAY)

    group, _ = await move_on(world, trainer, players)

    assert "Manage Channels" in trainer.panel.text and group[0].panel.cards
    assert silenced(group[0], world.hall) and "threads are still there" in trainer.panel.text

    await world.bot_holds(permissions.ALL_NEEDED)
    assert not world.threads and "⚠️" not in trainer.panel.text


async def test_standings_sent_just_before_a_crash_are_known_again_in_a_later_phase(world):
    trainer, *_ = await silent_tournament(world, games=1)
    world.fail("POST", "/channels/*/messages", 503)
    await trainer.slash("tournament next")
    (unsent,) = world.rows("SELECT * FROM outbox")
    world.mend()
    await world.wait(60)
    await trainer.slash("tournament next")

    world.rows("INSERT INTO outbox VALUES (?, ?, ?, ?, ?)", *unsent)
    await world.restart()

    assert world.text().count("Final standings") == 1
