"""No clock runs while people cannot play, and none depends on the machine's date."""

from datetime import timedelta

import discord
import pytest

from tests.card_nights import begun
from tests.playing import dealt_table, open_exercise, play_card, play_out, silent_tournament

pytestmark = pytest.mark.settings(turn_seconds=45)


def cards_played(world):
    return world.rows("SELECT count(*) FROM facts WHERE kind = 'CardPlayed'")[0][0]


def set_date(monkeypatch, hours):
    true = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: true() + timedelta(hours=hours))


@pytest.mark.parametrize("hours", [-1, 2])
async def test_the_machines_date_moves_no_turn_countdown_or_board(world, monkeypatch, hours):
    players = await dealt_table(world)
    board = world.board()
    await world.wait(10)
    set_date(monkeypatch, hours)

    await play_card(players)
    assert "45 seconds for this turn" in players[1].panel.text
    await world.wait(44)
    assert cards_played(world) == 1 and world.board().id == board.id
    await world.wait(2)
    assert cards_played(world) == 2


@pytest.mark.settings(pace_seconds=1)
async def test_the_flood_limit_resets_though_the_date_goes_back(world, monkeypatch):
    ann = world.member("Ann")
    for _ in range(26):
        answer = await ann.slash("help")
    assert "too many clicks" in answer.text
    set_date(monkeypatch, -1)

    await world.wait(6)

    assert "too many clicks" not in (await ann.slash("help")).text


async def test_a_machine_that_sleeps_takes_no_time_from_a_table(world):
    ann, *_ = await dealt_table(world)
    await world.wait(5)
    await ann.click(ann.panel, "Refresh")

    await world.sleep(3000)

    await world.wait(39)
    assert cards_played(world) == 0 and "closed" not in world.text()
    await world.wait(2)
    assert cards_played(world) == 1


async def practice(world):
    trainer, _ = await open_exercise(world)
    await trainer.slash("tournament next")


async def silence_that_nobody_comes_to(world):
    trainer, _ = await open_exercise(world)
    await trainer.slash("tournament next")
    await trainer.slash("tournament next")


@pytest.mark.settings(turn_seconds=0)
@pytest.mark.parametrize(
    "begin", [dealt_table, begun, practice, silent_tournament, silence_that_nobody_comes_to]
)
async def test_with_untimed_turns_no_card_is_played_for_anyone(world, begin):
    await begin(world)

    await world.wait(3 * 3600)

    assert cards_played(world) == 0


@pytest.mark.settings(turn_seconds=0, object_seconds=0, dispute_seconds=0)
@pytest.mark.parametrize("settle", ["claim", "vote", "agree"])
@pytest.mark.parametrize("pointers", [0, 1, 2])
async def test_an_untimed_pile_waits_until_everyone_has_pointed(world, settle, pointers):
    _, _, (group, _) = await silent_tournament(world, settle=settle)
    await play_out(group)
    for player in group[:pointers]:
        await player.point_at(player)

    await world.wait(3 * 3600)

    assert not world.rows("SELECT * FROM facts WHERE kind = 'RoundEnded'")
