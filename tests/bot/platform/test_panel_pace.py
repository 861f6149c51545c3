"""In a busy bot, those who only watch get fewer edits, and nobody who must act waits."""

import pytest

from tests.playing import dealt_table, move_on, open_exercise, play_card, play_out, to_play
from tests.world import open_world


@pytest.fixture
async def busy(tmp_path, errors, monkeypatch):
    """One changing panel is a hundred times what this bot may edit. Every card is pressed."""
    monkeypatch.setattr("engine.table.clocks.ONLY_CARD_PACES", 0)
    monkeypatch.setattr("bot.platform.sync.panels.EDITS_A_PACE", 0.01)
    async with open_world(tmp_path / "test.db", pace_seconds=1) as world:
        yield world


async def test_a_watching_player_falls_behind_but_gets_their_turn_at_once(busy):
    players = await dealt_table(busy, 6)
    await play_card(players)
    played = [(await play_card(players))[1] for _ in range(3)]
    fifth = to_play(players)
    last = players[(players.index(fifth) + 1) % 6]

    assert all(card in fifth.panel.text for card in played)
    assert played[-1] not in last.panel.text
    await play_card(players)
    assert last.panel.playable and played[-1] in last.panel.text


async def test_a_watching_player_catches_up_unaided(busy):
    players = await dealt_table(busy, 6)
    played = [(await play_card(players))[1] for _ in range(3)]
    for _ in range(10):
        await busy.wait(55)

    assert all(played[-1] in player.panel.text for player in players)


async def test_everyone_sees_a_finished_round_at_once(busy):
    players = await dealt_table(busy, 6)
    played = [(await play_card(players))[1] for _ in range(6)]

    assert all(card in player.panel.text for card in played for player in players)


async def test_everyone_sees_the_end_of_the_game_at_once(busy):
    players = await dealt_table(busy, 6)
    assert len(await play_out(players)) == 24
    assert all("The game is over" in player.panel.text for player in players)


async def test_in_silent_play_nobody_falls_behind(busy):
    trainer, players = await open_exercise(busy, 8)
    await trainer.slash("tournament next")
    await busy.wait(60)
    group, _ = await move_on(busy, trainer, players)
    assert "Game 1 of 2" in group[0].panel.text
    for _ in range(3):
        _, card = await play_card(group)
        assert all(card in player.panel.everything for player in group)
