"""Every screen agrees with the totals, and the totals with the rules."""

import re

import pytest

from tests.playing import (
    dealt_table,
    open_exercise,
    open_table,
    play_cards,
    play_out,
    silent_round,
    silent_tournament,
    to_play,
)


def totals(world, player, scope="all"):
    query = "SELECT sets, rounds, sets_played FROM totals WHERE scope = ? AND user_id = ?"
    return next(iter(world.rows(query, scope, player.id)), None)


async def confirm(member, command):
    return await member.click(await member.slash(command), "Confirm")


async def test_coming_back_for_the_last_round_earns_none_of_a_stand_ins_set(world):
    ann, *others = players = await dealt_table(world)
    await ann.slash("table leave")
    while len(world.state.only_table.rounds) < 7:
        await play_cards(others, 1)
    await ann.show_hand(world.channel)
    await play_out(players)

    sets, rounds, played = totals(world, ann)
    assert "Ann wins set 1" in world.text() and (sets, played) == (0, 1) and rounds <= 2
    assert re.search(r"^Ann · \d rounds \(\d by a stand-in\)", world.text(), re.M)
    explained = await ann.click(world.find("Play again"), "What counts?")
    assert f"Ann gets 0 sets, {rounds} round" in explained.text


async def test_a_pile_taken_in_person_counts_though_a_stand_in_played_the_card(world):
    _, _, (group, _) = await silent_tournament(world)
    away = to_play(group)
    others = [player for player in group if player is not away]
    await away.click(await away.click(away.panel, "Leave"), "Confirm")
    await play_cards(others, 2)
    await away.click(world.find("Join", world.hall), "Join")

    await away.click(away.panel, "Take the pile")
    for player in others:
        await player.point_at(away)

    assert f"{away.name} · 0 sets, 1 round" in (await away.click(away.panel, "Standings")).text


async def test_the_last_person_to_leave_is_asked_and_gets_what_the_channel_says(world):
    (ann,) = await dealt_table(world, 1, computers=2, level="easy")
    await play_cards([ann], 6)

    question = await ann.slash("table leave")
    assert "End this game?" in question.text and ann.panel.cards
    await ann.click(question, "Confirm")

    result = world.messages()[-1].text
    line = re.search(r"Ann( · .*)", (await ann.slash("standings")).text)[1]
    assert "was stopped" in result and f"Ann{line}" in result and "stand-in" not in result
    assert totals(world, ann)[2] == 1


@pytest.mark.parametrize("cards", [0, 2])
async def test_a_game_stopped_before_any_round_has_no_result(world, cards):
    ann, *_ = players = await dealt_table(world)
    await play_cards(players, cards)
    await confirm(ann, "table stop")

    assert "#1" not in world.text(viewer=ann) and "This table is closed" in world.text()
    assert not world.rows("SELECT * FROM totals")


async def test_a_silent_game_counts_only_in_its_own_tournament(world):
    _, _, (group, _) = await silent_tournament(world)
    await silent_round(group)

    assert "1 round" in (await group[0].slash("standings")).text
    for scope in ("season", "all-time"):
        assert "Nobody has played yet" in (await group[0].slash("standings", scope=scope)).text


async def test_a_new_season_asks_first_and_begins_once(world):
    manager = world.member("Max", manage_guild=True)
    questions = [await manager.slash("server new-season") for _ in range(2)]
    assert "Season 1" in (await manager.slash("standings")).text

    answers = [(await manager.click(question, "Confirm")).text for question in questions]

    assert "Season 2 has begun" in answers[0] and "already" in answers[1]
    assert "Season 2" in (await manager.slash("standings")).text


async def test_a_game_counts_in_the_season_of_its_deal(world):
    manager = world.member("Max", manage_guild=True)
    ann, *_ = players = await open_table(world, sets=2)
    await confirm(manager, "server new-season")
    await ann.click(world.find("Deal"), "Deal")
    await play_cards(players, 6)
    await confirm(manager, "server new-season")
    await world.restart()
    for player in players:
        await player.slash("hand")
    await play_out(players)

    rounds = world.rows("SELECT scope, sum(rounds) FROM totals GROUP BY scope")
    assert rounds == [("all", 18), ("season 2", 18)]
    assert "Season 2" in (await ann.click(world.find("Standings"), "Standings")).text


@pytest.mark.parametrize("options", [{"season": 99}, {"scope": "tournament"}])
async def test_standings_that_do_not_exist_are_refused_in_private(world, options):
    trainer, _ = await open_exercise(world)
    assert (await trainer.slash("standings", **options)).private


async def test_the_tournament_scope_skips_a_lobby(world):
    trainer, _, (group, _) = await silent_tournament(world)
    await silent_round(group)
    await confirm(trainer, "tournament stop")
    await trainer.slash("tournament create")

    assert "1 round" in (await trainer.slash("standings", scope="tournament")).text
