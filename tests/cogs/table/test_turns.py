"""A missed turn, an only card, a finished round, and the order of a hand."""

import re

import pytest

from tests.card_nights import begun, hand
from tests.playing import (
    dealt_table,
    open_exercise,
    play_card,
    play_cards,
    silent_tournament,
    to_play,
)

TURN = 45
timed = pytest.mark.settings(turn_seconds=TURN)
# An only card then waits for 30 seconds, which is longer than a test sits through by itself.
slow = pytest.mark.settings(pace_seconds=10)
PLAYED_FOR_YOU = re.compile(r"Time ran out, so (\S+) was played for you")


def totals(world, player):
    query = "SELECT rounds FROM totals WHERE scope = 'all' AND user_id = ?"
    return sum(rounds for (rounds,) in world.rows(query, player.id))


async def until_an_only_card(world, players):
    """Returns whoever can play only one card."""
    while len(to_play(players).panel.playable) > 1:
        await play_card(players)
        await world.wait(6)
    return to_play(players)


@timed
async def test_a_missed_turn_is_told_and_counts_as_the_players_own(world):
    ann, *others = await dealt_table(world)
    held = set(ann.panel.cards)
    await world.wait(TURN + 1)
    (card,) = held - set(ann.panel.cards)
    await play_cards(others, 2)

    assert PLAYED_FOR_YOU.findall(ann.panel.text) == [card]
    assert not any(PLAYED_FOR_YOU.search(other.panel.text) for other in others)
    assert f"Ann wins round 1 with {card}" in world.text() and totals(world, ann) == 1
    assert "stand-in" not in world.text(viewer=ann)

    await play_card([ann])
    assert not PLAYED_FOR_YOU.search(ann.panel.text)


@timed
async def test_the_second_miss_running_brings_a_stand_in_whose_rounds_do_not_count(world):
    ann, *others = await dealt_table(world)
    for _ in range(2):
        await world.wait(TURN + 1)
        await play_cards(others, 2)

    assert "Ann wins round 2" in world.text() and totals(world, ann) == 1
    assert "A stand-in is playing for you" in ann.panel.text


@timed
async def test_a_press_of_the_card_that_the_timer_just_played_is_no_mistake(world):
    ann, *_ = await dealt_table(world)
    buttons = {card: ann.panel.id_of(card) for card in ann.panel.cards}
    await world.wait(TURN + 1)

    answer = await ann.press(ann.panel, buttons[PLAYED_FOR_YOU.search(ann.panel.text)[1]])

    assert answer.text.startswith("Waiting for Bob") and len(answer.cards) == 8
    assert not world.state.only_table.seats[0].missed


@slow
async def test_an_only_card_plays_itself_after_three_paces(world):
    players = await dealt_table(world)
    player = await until_an_only_card(world, players)
    (card,) = player.panel.playable
    assert "it will play itself" in player.panel.text

    await world.wait(15)
    assert card in player.panel.cards
    await world.wait(15)
    assert card not in player.panel.cards and "Time ran out" not in player.panel.text
    assert "it is your turn" not in world.text()


@pytest.mark.settings(pace_seconds=10, turn_seconds=0)
async def test_an_only_card_waits_where_turns_are_not_timed(world):
    player = await until_an_only_card(world, await dealt_table(world))
    await world.wait(600)

    assert len(player.panel.playable) == 1 and "itself" not in player.panel.text


@slow
async def test_a_finished_round_stays_on_every_panel_and_the_winner_may_play_on(world):
    players = await dealt_table(world)
    played = []
    for _ in range(3):
        await world.wait(6)
        played.append(await play_card(players))
    winner = to_play(players)
    await world.wait(6)

    for player in players:
        assert re.findall(r"^(\S+) \w+ · (\w+)( 👑)?$", player.panel.text, re.M) == [
            (card, who.name, " 👑" if who is winner else "") for who, card in played
        ]
    await play_card([winner])
    assert len(winner.panel.cards) == 7
    following = to_play(players)
    (watching,) = (player for player in players if player not in (winner, following))
    assert "👑" in following.panel.text and all(c in following.panel.text for _, c in played)
    await world.wait(15)
    assert f"Waiting for {winner.name}" in watching.panel.text
    await world.wait(15)
    assert f"Waiting for {winner.name}" not in watching.panel.text


@pytest.mark.parametrize(
    ("sheet", "ranks", "suits"),
    [(1, "8 9 10 J Q K A", "♣♠♦♥"), (2, "A 8 9 10 J Q K", "♣♠♦♥"), (3, "A 8 9 10 J Q K", "♣♠♦♥")],
)
@pytest.mark.parametrize("kind", ["casual game", "card night"])
async def test_a_hand_is_sorted_and_its_thumbs_are_marked(world, kind, sheet, ranks, suits):
    await world.member("Max", manage_guild=True).slash("server sheet", number=sheet)
    players = await dealt_table(world) if kind == "casual game" else (await begun(world))[1]
    deck = [rank + suit for suit in suits for rank in ranks.split()]

    for panel in map(hand, players):
        assert panel.cards == [card for card in deck if card in panel.cards]
        marked = [item["label"] for item in panel.items if "emoji" in item]
        assert marked == [card for card in panel.cards if "♥" in card and sheet != 3]
        assert ("Thumbs (hearts) beat" in panel.text) == (sheet != 3)


@pytest.mark.settings(pace_seconds=1)
async def test_the_exercise_sorts_nothing_marks_nothing_and_plays_no_only_card(world):
    trainer, players = await open_exercise(world)
    await trainer.slash("tournament next")
    for player in players:
        await player.show_hand()
    for table in world.state.tables:
        for seat in table.seats:
            (player,) = (player for player in players if player.id == seat.player.user)
            dealt = [str(card) for card in seat.hand]
            assert player.panel.cards == sorted(dealt, key=lambda card: "♣♠♦♥".index(card[-1]))
    group = [player for player in players if player.table == 1]
    player = await until_an_only_card(world, group)
    await world.wait(60)

    assert len(player.panel.playable) == 1
    assert not any(re.search("👍|👑|itself|Thumbs", p.panel.everything) for p in players)


@timed
async def test_a_missed_turn_is_told_in_silent_play_too(world):
    _, _, (group, _) = await silent_tournament(world)
    player = to_play(group)
    await world.wait(TURN + 1)

    assert PLAYED_FOR_YOU.search(player.panel.text)
