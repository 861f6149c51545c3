"""An answer that comes after a deferral fills in the loading message: it is no follow-up."""

import asyncio

import pytest

from tests.playing import dealt_table, open_table, play_out


def follow_ups(world):
    return [call for call in world.calls("POST") if call.path.startswith("/webhooks")]


@pytest.fixture
def slow_down(world, monkeypatch):
    """From this call on, every request is deferred before its handler starts."""

    def slow_down():
        rename = world.bot.manager.rename

        async def slowly(*arguments):
            await asyncio.sleep(0.02)
            await rename(*arguments)

        monkeypatch.setattr("bot.platform.requests.request.DEFER_AFTER_SECONDS", 0)
        monkeypatch.setattr(world.bot.manager, "rename", slowly)

    return slow_down


@pytest.mark.parametrize(
    ("command", "words"),
    [("help", "Kwikslag"), ("hand", "not at a table"), ("table start", "You have a seat")],
    ids=["an embed", "a refusal", "a layout"],
)
async def test_a_slow_command_is_answered_in_its_loading_message(world, slow_down, command, words):
    ann = world.member("Ann")
    slow_down()
    answer = await ann.slash(command)

    assert world.calls("PATCH", "@original") and answer.private and words in answer.text
    assert not follow_ups(world)


async def test_a_file_comes_in_the_loading_message(world):
    world.allow_slow_work()
    answer = await world.member("Tess", manage_events=True).slash("tournament kit", players=6)

    assert [file["filename"] for file in answer.stored.attachments] == ["kwikslag-kit.pdf"]
    assert not follow_ups(world)


async def test_a_slow_public_answer_is_still_public(world, slow_down):
    ann = world.member("Ann")
    slow_down()
    await ann.slash("standings")

    pointer, standings = ann.answers
    assert pointer.private and "for everyone to read" in pointer.text
    assert not standings.private and "Season 1" in standings.text


async def test_a_slow_press_on_a_board_gives_a_live_panel_without_a_follow_up(world, slow_down):
    players = await dealt_table(world)
    slow_down()
    for player in players:
        await player.click(world.board(), "Show hand")

    assert len(await play_out(players)) == 27
    assert not follow_ups(world)


async def test_a_slow_press_that_needs_no_message_leaves_none_loading(world, slow_down):
    host, *_ = await open_table(world)
    slow_down()
    await host.click(world.find("Deal"), "Deal")

    assert [m.id for m in world.messages(viewer=host) if m.private] == [host.panel.id]
    assert host.panel.cards


async def test_a_slow_press_still_changes_the_public_message_that_it_turns(world, slow_down):
    ann = world.member("Ann")
    standings = await ann.slash("standings")
    slow_down()
    await ann.press(standings, f"k1:page:0:all:{ann.id}:0")

    assert [message.id for message in world.messages(viewer=ann)] == [standings.id]
    assert "All time" in standings.text


async def test_a_press_that_opens_a_table_in_a_thread_takes_no_follow_up(world):
    await open_table(world, 6)
    answer = await world.member("Gus").click(world.find("Join"), "Join")

    assert answer.private and "full or playing" in answer.text
    assert not follow_ups(world)
