"""Backups and upkeep never make things worse."""

import pytest

from bot.storage import backups
from tests.playing import (
    dealt_table,
    move_on,
    open_exercise,
    play_cards,
    silent_round,
    silent_tournament,
    tables,
)


def back_up(world):
    backup = world.settings.database.with_name("backup.db")
    backups.back_up(world.settings.database, backup)
    return backup


async def restore(world, backup):
    await world.stop()
    backups.restore(world.settings.database, backup)
    await world.restart()


async def test_a_restore_undoes_the_bell(world):
    trainer, players, before = await silent_tournament(world)
    backup = back_up(world)
    assert await move_on(world, trainer, players) != before

    await restore(world, backup)

    for player in players:
        await player.click(player.panel, "Refresh")
    assert tables(players) == before and "Game 1" in world.board(world.hall).text
    await silent_round(before[0])


@pytest.mark.parametrize("closed_since", [False, True])
async def test_a_restore_brings_back_the_learning(world, closed_since):
    trainer, players = await open_exercise(world)
    await trainer.slash("tournament next")
    backup = back_up(world)
    await move_on(world, trainer, players)
    if closed_since:
        await trainer.click(await trainer.slash("tournament stop"), "Confirm")

    await restore(world, backup)

    assert not world.messages(world.hall)
    assert all([(await player.show_hand()).cards for player in players])
    assert "Practice" in players[0].panel.text


async def test_a_hall_made_after_the_backup_goes_with_the_restored_lobby(world):
    trainer, _ = await open_exercise(world)
    backup = back_up(world)
    await trainer.slash("tournament next")
    await restore(world, backup)

    await trainer.click(await trainer.slash("tournament stop"), "Confirm")

    assert not world.halls


async def test_a_game_in_play_goes_with_its_servers_data(world):
    await play_cards(await dealt_table(world), 4)
    world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()

    await world.restart(down_for=31 * 86400)
    await world.wait(2 * 3600)

    assert not world.bot.manager.live() and not world.rows("SELECT * FROM games")
