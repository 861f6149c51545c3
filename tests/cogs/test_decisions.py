"""What a moderator or trainer decides, stays."""

import pytest

from bot.wording.errors import SENTENCES
from engine.errors import Reason
from tests.playing import dealt_table, open_exercise, open_table, play_cards, silent_tournament


@pytest.mark.parametrize("archived", [False, True])
@pytest.mark.parametrize("bot_is_off", [False, True])
async def test_a_locked_thread_stays_locked_and_its_table_closes(world, archived, bot_is_off):
    thread = await world.open_thread()
    ann, *_ = players = await dealt_table(world, 3, thread)
    await play_cards(players, 3)

    if bot_is_off:
        await world.stop()
    await world.lock(thread, archived=archived)
    if bot_is_off:
        await world.restart()
    await world.wait(601)

    assert not world.calls("PATCH", str(thread.id)) and not world.bot.manager.live()
    assert bot_is_off or "was locked" in ann.panel.text
    assert "1 round" in (await ann.slash("standings")).text


async def test_someone_removed_from_a_casual_lobby_stays_out_until_let_in(world):
    ann, bob, cat = await open_table(world)
    await ann.slash("table remove", player=bob)
    await bob.click(await bob.slash("forget-me"), "Confirm")
    await world.restart()
    assert (await bob.click(world.find("Join"), "Join")).text == SENTENCES[Reason.REMOVED]

    again = await ann.slash("table remove", player=bob)
    refused = await cat.press(world.find("Join"), again.id_of("Let them back in"))
    assert refused.text == SENTENCES[Reason.NOT_HOST]
    await ann.click(again, "Let them back in")
    assert "You have a seat" in (await bob.click(world.find("Join"), "Join")).text


async def test_someone_removed_in_mid_game_can_be_let_in_too(world):
    ann, bob, _ = await dealt_table(world)
    await ann.click(await ann.slash("table remove", player=bob), "Let them back in")

    assert (await bob.show_hand(world.channel)).cards


async def test_someone_removed_from_a_tournaments_lobby_stays_out_until_seated(world):
    trainer, (ann, *_) = await open_exercise(world, 7)
    await trainer.click(await trainer.choose(await trainer.open_more(), ann), "Remove")
    for _ in range(2):
        assert (await ann.click(world.find("Join"), "Join")).text == SENTENCES[Reason.REMOVED]
        await trainer.slash("tournament next")

    await trainer.click(await trainer.choose(await trainer.open_more(), ann), "Give a seat")
    assert world.state.table_of(ann.id)


async def test_server_sheet_without_a_number_shows_the_current_sheet(world):
    manager = world.member("Max", manage_guild=True)
    await manager.slash("server sheet", number=3)

    shown = (await manager.slash("server sheet")).text
    assert "sheet 3" in shown and "kwIkslag" in shown


@pytest.mark.parametrize("command", ["tournament create", "table start"])
async def test_nothing_is_started_in_a_hall_that_is_about_to_go(world, command):
    trainer, _, _ = await silent_tournament(world, games=1)
    await trainer.slash("tournament next")
    await trainer.click(await trainer.slash("tournament reveal"), "Confirm")

    answer = await trainer.slash(command, world.hall)

    assert answer.private and answer.text == SENTENCES[Reason.CHANNEL_WILL_GO]
    assert world.halls and len(world.bot.manager.live()) == 1


async def test_a_check_is_refused_in_the_channel_that_the_last_one_left(world):
    trainer = world.member("Tess", manage_events=True)
    world.fail("DELETE", "/channels/*", 403, 50013)
    await trainer.slash("tournament check")
    world.mend()

    answer = await trainer.slash("tournament check", world.hall)

    assert answer.text == SENTENCES[Reason.CHANNEL_WILL_GO]


async def test_a_moderator_who_stops_a_tournament_from_its_hall_is_answered_before_it_goes(world):
    await silent_tournament(world, games=1)
    moderator = world.member("Mona", administrator=True)

    question = await moderator.slash("tournament stop", world.hall)
    await moderator.click(question, "Confirm")

    assert question.text == "The tournament is stopped." and not world.halls
