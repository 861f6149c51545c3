"""When Discord refuses, someone who can act is told, and work resumes by itself."""

import discord
import pytest

from bot.platform import permissions
from bot.wording.errors import UNEXPECTED
from tests.playing import dealt_table, open_exercise, play_card, play_out, silent_tournament


async def confirm(member, command):
    return await member.click(await member.slash(command), "Confirm")


async def test_the_log_has_discords_own_explanation(world, caplog):
    players = await dealt_table(world)
    world.env.inject_error("PATCH", "/channels/*", status=400, code=50035, message="Too\nlong")
    await play_card(players)

    assert "code 50035: Too long" in caplog.text


async def test_a_local_error_is_no_lost_answer(world, errors, monkeypatch):
    def fail(*arguments, **options):
        raise OSError("No space left on device")

    trainer, _, _ = await silent_tournament(world)
    await confirm(trainer, "tournament stop")
    monkeypatch.setattr("cogs.exercise.debriefs.Report", fail)

    assert (await trainer.slash("tournament report")).text == UNEXPECTED
    assert "Traceback" in errors.pop()


async def test_an_answer_that_discord_rejects_is_explained(world):
    ann = world.member("Ann")
    world.fail("POST", "/interactions/*", 400, 200000, times=1)

    answer = await ann.slash("standings")

    assert answer.private and "Show this to whoever runs the bot: `200000" in answer.text


async def test_a_lost_autocomplete_is_only_a_warning(world, caplog):
    trainer = world.member("Tess", manage_events=True)
    world.fail("POST", "/interactions/*", 404, 10062)

    await trainer.actor.autocomplete(world.channel, "tournament report", "tournament", "")

    assert "autocomplete was lost" in caplog.text


async def test_a_table_that_gets_no_board_closes_and_says_why(world):
    ann = world.member("Ann")
    world.fail("POST", "/channels/*/messages", 403, 50001)

    answer = await ann.slash("table start")

    assert "first mention the bot" in answer.text and "You have a seat" not in answer.text
    assert not world.bot.manager.live()


async def test_a_refused_board_and_result_are_explained_and_follow_once_allowed(world):
    ann, *_ = players = await dealt_table(world)
    world.fail("*", "/channels/*", 403, 50013)
    await play_out(players)
    assert "Ask an admin" in ann.panel.text and "Result" not in world.text()

    await world.wait(17 * 60)
    world.mend()
    await world.wait(60)

    assert world.text().count("Result") == 1 and "This table is closed" in world.text()
    assert not world.bot.manager.live()


async def test_a_finished_game_that_stays_refused_tries_rarely_and_drops_its_news(world):
    players = await dealt_table(world)
    world.fail("*", "/channels/*", 403, 50013)
    await play_out(players)
    await world.wait(2 * 3600)
    calls = len(world.env.http_requests)

    await world.wait(5 * 3600)

    assert len(world.env.http_requests) - calls == 5 and not world.rows("SELECT * FROM outbox")


async def test_a_reveal_that_was_refused_is_posted_once_allowed(world):
    trainer, _, _ = await silent_tournament(world)
    await trainer.click(await trainer.click(await trainer.open_more(), "Stop"), "Confirm")
    world.fail("POST", "/channels/*/messages", 403, 60003)
    await trainer.click(await trainer.click(trainer.panel, "Reveal"), "Confirm")
    assert "two-factor" in trainer.panel.text

    world.mend()
    await world.wait(60)

    assert world.text().count("kWikslag") == 1 and "two-factor" not in trainer.panel.text


async def test_a_message_that_can_never_be_posted_holds_up_no_other(world):
    players = await dealt_table(world)
    world.fail("POST", "/channels/*/messages", 400, 200000, times=1)
    await play_out(players)

    assert "Result" in world.text() and "200000" in players[0].panel.text
    await world.wait(60)
    assert not world.bot.manager.live()


@pytest.mark.parametrize("by_moderator", [False, True])
async def test_a_hall_that_may_not_be_removed_is_named_and_goes_later(world, by_moderator):
    trainer, _, _ = await silent_tournament(world)
    closer = world.member("Mod", manage_events=True) if by_moderator else trainer
    await world.bot_holds(permissions.TO_PLAY)

    answer = await confirm(closer, "tournament stop")
    assert f"<#{world.hall.id}> is still there" in answer.text and "Manage Channels" in answer.text
    await world.restart(down_for=86400)
    await world.wait(3 * 3600)
    assert world.halls

    await world.bot_holds(permissions.ALL_NEEDED)
    assert not world.halls
    await confirm(closer, "tournament stop")
    assert not world.bot.manager.live()


async def test_a_second_role_for_the_bot_is_noticed(world):
    trainer, _ = await open_exercise(world)
    await world.bot_holds(permissions.ALL_NEEDED & ~discord.Permissions(manage_roles=True))
    assert "Manage Roles" in trainer.panel.text

    await world.give_bot_a_role(manage_roles=True)

    assert "Manage Roles" not in trainer.panel.text
