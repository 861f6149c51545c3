"""The log names the cause of what a host must fix, in one line."""

import pytest

from tests.bot.storage.mishaps import PAGE
from tests.playing import dealt_table, play_card, play_cards


async def test_the_log_names_a_second_copy_as_the_cause_of_code_40060(world, caplog):
    ann = world.member("Ann")
    world.fail("POST", "/interactions/*/callback", 400, 40060)

    await ann.actor.slash(world.channel, "help")

    [line] = caplog.messages
    assert "code 40060" in line and "a second copy of the bot is running" in line


async def wipe_tables(world):
    """Damage the file under the running bot, as a failing disk would."""
    database = world.bot.manager.store.database
    await database.scrub()
    pages = world.rows("SELECT rootpage FROM sqlite_master WHERE rootpage > 0")
    with database.path.open("r+b") as file:
        for (page,) in pages:
            file.seek((page - 1) * PAGE)
            file.write(bytes(PAGE))
    await database.read("PRAGMA shrink_memory")


async def assert_only_damage_was_logged(world, errors):
    await world.stop()
    [line] = errors
    assert "is damaged" in line and "\n" not in line
    errors.clear()


@pytest.mark.parametrize(
    "command", ["standings", "stats", "rules", "table start", "tournament report", "forget-me"]
)
async def test_a_command_on_a_damaged_database_is_refused_with_one_line(world, errors, command):
    manager = world.member("Max", manage_events=True)
    await manager.slash("table start", await world.open_thread())
    newcomer = world.member("Nel", manage_events=True)
    await wipe_tables(world)

    answer = await newcomer.slash(command)
    if "Confirm" in answer.labels:
        answer = await newcomer.click(answer, "Confirm")

    assert "cannot read its records" in answer.text or "could not be saved" in answer.text
    await assert_only_damage_was_logged(world, errors)


async def test_damage_in_mid_game_is_one_line_for_a_card_a_timer_and_the_daily_check(world, errors):
    await play_cards(players := await dealt_table(world), 2)
    await wipe_tables(world)

    await play_card(players)
    await world.wait(world.settings.turn_seconds)
    world.env.create_guild("Another")
    await world.env.settle()

    await assert_only_damage_was_logged(world, errors)


async def test_garbled_text_is_not_quoted_in_the_log(world, errors):
    await play_cards(players := await dealt_table(world), 3)
    world.rows("UPDATE totals SET name = CAST(x'ff' || name AS TEXT)")

    await players[0].slash("standings")

    assert not any(player.name in line for player in players for line in errors)
    await assert_only_damage_was_logged(world, errors)


async def test_suggestions_from_a_damaged_database_log_one_line(world, errors):
    ann = world.member("Ann")
    await wipe_tables(world)
    await ann.actor.autocomplete(world.channel, "standings", "tournament", "")
    await assert_only_damage_was_logged(world, errors)
