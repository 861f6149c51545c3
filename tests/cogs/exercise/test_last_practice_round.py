"""Practice ends with one round in which each table takes the pile itself."""

import re

import pytest

from tests.bot.wording.test_catalogues import hints
from tests.playing import (
    agree_on,
    in_threads,
    move_on,
    open_exercise,
    play_cards,
    play_out,
    silent_round,
)

PRACTISE = "Practise taking the pile"


async def last_round(world, count=6, cards=0, **options):
    trainer, players = await open_exercise(world, count, **options)
    groups = await move_on(world, trainer, players)
    await play_cards(groups[0], cards)
    await trainer.click(await trainer.click(trainer.panel, PRACTISE), "Confirm")
    return trainer, players, groups


@pytest.mark.parametrize("cards", [0, 2, 4])
async def test_each_table_decides_one_round_and_then_rests(world, cards):
    trainer, _, (first, second) = await last_round(world, cards=cards)
    assert "Still in their last round: tables 1, 2." in trainer.panel.text
    assert all("Last practice round" in player.panel.text for player in first + second)

    assert len(await play_out(first)) == 3 - cards % 3
    assert all("Take the pile" in player.panel.labels for player in first)
    await agree_on(first, first[0])

    assert all("Practice is over" in p.panel.text and not p.panel.cards for p in first)
    assert "wins set" not in first[0].panel.text + world.text(first[0].thread)
    assert "Still in its last round: table 2." in trainer.panel.text
    await first[0].show_hand()
    assert not first[0].panel.cards


async def test_people_may_still_talk_and_read_the_rules_and_get_no_hint(world):
    _, _, ((ann, bob, cat), _) = await last_round(world)
    seen = [ann.panel.everything]
    await play_out([ann, bob, cat])
    await ann.point_at(ann)
    await bob.point_at(bob)
    seen.append(cat.panel.everything)
    await world.wait(3 * 120 + 1)

    assert "Practice is over" in cat.panel.text
    assert ann.may(ann.thread, "send_messages_in_threads")
    assert "Following suit" in (await ann.click(ann.panel, "Read the rules")).text
    shown = [*seen, cat.panel.everything, *(m.everything for m in world.messages(ann.thread))]
    assert [found[0] for text in shown if (found := hints("en").search(text))] == []


@pytest.mark.settings(object_seconds=8)
async def test_a_pile_stays_open_three_times_as_long_as_in_the_games(world):
    _, _, ((ann, *others), _) = await last_round(world)
    await play_out([ann, *others])
    await ann.point_at(ann)

    await world.wait(23)
    assert "Object" in others[0].panel.labels
    await world.wait(2)
    assert "Practice is over" in others[0].panel.text


async def test_the_round_counts_nowhere_and_the_games_start_as_usual(world):
    world.allow_slow_work()
    trainer, players, (first, second) = await last_round(world, games=1)
    await silent_round(first)
    await play_out(second)
    await world.restart()

    group, _ = await move_on(world, trainer, players)
    for _ in range(2):
        await silent_round(group)
    assert group[0].panel.cards and "practice" not in group[0].panel.text.lower()

    await trainer.click(await trainer.slash("tournament stop"), "Confirm")
    rounds = world.files(await trainer.slash("tournament report"), "rounds.csv")
    assert len(rounds.splitlines()) == 1 + 2
    assert not world.rows("SELECT * FROM totals WHERE scope = 'all'")


async def test_the_trainers_watch_shows_no_card_of_it(world):
    trainer, _, (group, _) = await last_round(world)
    await trainer.click(await trainer.open_more(), "Watch")

    played = await play_out(group)
    await group[0].point_at(group[0])

    assert not any(card in trainer.panel.everything for _, card in played)


async def test_a_second_press_and_a_press_in_a_pause_change_nothing(world):
    trainer, players = await open_exercise(world)
    await move_on(world, trainer, players)
    await trainer.click(trainer.panel, PRACTISE)
    confirm = trainer.panel.id_of("Confirm")
    await trainer.click(trainer.panel, "Cancel")
    await trainer.click(await trainer.open_more(), "Pause")

    assert "press Resume first" in (await trainer.press(trainer.panel, confirm)).text
    await trainer.click(trainer.panel, "Resume")
    await world.at_once(*[(trainer, trainer.panel, confirm)] * 2)

    assert world.state.practising_pile and not world.state.game


async def test_someone_who_arrives_in_it_reads_the_rules_and_plays_in_game_1(world):
    trainer, players, (first, second) = await last_round(world)
    await silent_round(first)
    await silent_round(second)
    lou = world.member("Lou")

    await lou.click(world.find("Join"), "Join")
    assert "Following suit" in (await lou.slash("rules", lou.thread)).text
    assert "Lou" in trainer.panel.text
    await move_on(world, trainer, [*players, lou])

    assert lou.panel.cards


@pytest.mark.settings(turn_seconds=30)
async def test_a_table_stops_waiting_for_someone_who_has_not_come(world):
    trainer, players = await open_exercise(world)
    await trainer.press_next()
    (absent, *group), _ = in_threads(world, players)
    for player in group:
        await player.show_hand()

    await trainer.click(await trainer.click(trainer.panel, PRACTISE), "Confirm")
    await world.wait(1)
    await play_out(group)

    assert all("Take the pile" in player.panel.labels for player in group)
    assert re.search(f"Not arrived: .*{absent.name}", trainer.panel.text)
