"""A player's panel and the board say the right things in the right order."""

import re
from collections import Counter

import pytest

from tests.playing import dealt_table, open_table, play_card, play_cards, play_out, to_play

SUITS = {"♣": "clubs", "♠": "spades", "♦": "diamonds", "♥": "hearts"}


def first_line(message):
    return message.text.splitlines()[0]


def top_to_bottom(panel):
    """Return its texts as written, and its buttons' labels."""
    (box,) = panel.stored.components
    return [
        part.get("content") or [button["label"] for button in part["components"]]
        for part in box["components"]
    ]


async def test_a_panel_gives_the_task_the_round_the_hand_and_then_the_past_in_small(world):
    players = await dealt_table(world, 4)
    last_round = await play_cards(players, 4)
    opener, card = await play_card(players)
    panel = to_play(players).panel

    top, *hand, past, _buttons = top_to_bottom(panel)

    assert top.startswith("**Your turn:**")
    assert f"\n### {card} {SUITS[card[-1]]} · {opener.name}\n" in top
    assert [label for row in hand for label in row] == panel.cards and len(panel.cards) == 6
    assert all(line.startswith("-# ") for line in past.splitlines())
    assert all(f"{card}\u00a0{player.name}" in past for player, card in last_round)
    assert f"**{opener.name}** wins round 1" in past
    assert f"Rounds: {opener.name}\u00a0**×1**" in past


async def test_the_first_line_says_which_cards_may_be_played(world):
    players = await dealt_table(world, 3)
    said = set()
    for _ in range(9):
        assert first_line(to_play(players).panel) == "Your turn: open with any card."
        sign = (await play_card(players))[1][-1]
        for _ in range(2):
            player = to_play(players)
            follows = any(sign in card for card in player.panel.cards)
            said.add(follows)
            assert first_line(player.panel) == (
                f"Your turn: follow with {SUITS[sign]}."
                if follows
                else f"Your turn: you have no {SUITS[sign]}, so play any card."
            )
            others = [world.board(), *(p.panel for p in players if p is not player)]
            assert set(map(first_line, others)) == {f"Waiting for {player.name}"}
            await play_card(players)
    assert said == {True, False}


async def test_the_board_names_each_rounds_winner(world):
    players = await dealt_table(world, 3)
    expected = []
    for number in (1, 2, 3):
        cards = dict(await play_cards(players, 3))
        winner = to_play(players)
        expected.append(f"{winner.name} wins round {number} with {cards[winner]}")

    assert "\n".join(expected) in world.board().text


@pytest.mark.settings(card_faces=True)
async def test_a_card_stands_once_as_a_face_with_a_name_for_screen_readers(world):
    players = await dealt_table(world, 4)
    for _ in range(6):
        player = next(player for player in players if player.panel.id_with("play"))
        await player.press(player.panel, player.panel.id_with("play"))

    on_buttons = [item for item in player.panel.items if "emoji" in item]
    faces = re.findall(r"<:(\w+):", player.panel.text) + [i["emoji"]["name"] for i in on_buttons]

    assert len(faces) == len(set(faces)) == 4 + 2 + 5
    assert all(re.fullmatch("[A-Z][a-z]+_of_(clubs|spades|diamonds|hearts)", f) for f in faces)
    assert not re.search("[♣♠♦♥]", player.panel.text + "".join(player.panel.labels))


async def test_without_faces_the_hand_has_its_suits_in_words(world):
    ann, *_ = await dealt_table(world, 3)

    for sign in {card[-1] for card in ann.panel.cards}:
        ranks = [card[:-1] for card in ann.panel.cards if sign in card]
        assert " ".join([SUITS[sign], *ranks]) in ann.panel.text


async def test_long_names_are_shortened_but_never_made_alike(world):
    names = ["Alexandra Petrov", "Alexandra Popescu", "Bartholomew Smith", "x" * 30, "x" * 31]
    host, *guests = players = [world.member(name) for name in names]
    await host.slash("table start")
    for guest in guests:
        await guest.click(world.find("Join"), "Join")
    await host.click(host.panel, "Deal")
    await play_cards(players, 5)

    shown = set(re.findall(r"[♣♠♦♥] \w+ · (.+?)(?: 👑)?$", host.panel.text, re.M))

    assert shown == {"Alexan…trov", "Alexan…escu", "Bartholomew", "xxxxxx…4", "xxxxxx…5"}


@pytest.mark.parametrize("label", ["Why did it win?", "Rules"])
async def test_rules_open_in_the_panel_tell_of_a_turn_and_lead_back(world, label):
    players = await dealt_table(world, 3)
    await play_cards(players, 3)
    reader = players[(players.index(to_play(players)) + 1) % 3]
    panel, hand, messages = reader.panel, reader.panel.cards, len(world.messages(viewer=reader))

    await reader.click(panel, label)
    assert panel.labels == ["Show hand"] and "Your turn" not in panel.text
    await play_card(players)
    assert panel.labels == ["Show hand"] and "Your turn" in panel.text
    await reader.click(panel, "Show hand")

    assert panel.cards == hand and panel.playable
    assert len(world.messages(viewer=reader)) == messages


async def test_a_game_ends_with_one_result_and_its_last_round_can_be_asked_about(world):
    ann, *_ = players = await dealt_table(world, 3)
    last_round = [card for _, card in (await play_out(players))[-3:]]

    seen = world.messages(viewer=ann)
    assert Counter(label for message in seen for label in message.labels)["Play again"] == 1
    assert sum("🥇" in message.text for message in seen) == 1
    assert " · ".join(last_round) in (await ann.click(ann.panel, "Why did it win?")).text


async def test_a_panel_that_a_newer_one_replaced_says_so(world):
    player = to_play(await dealt_table(world, 3))
    old = player.panel

    await player.show_hand(world.channel)

    assert (old.text, old.labels) == ("This panel has moved to a newer message.", ["Show hand"])
    assert player.panel.playable and (await player.click(old, "Show hand")).playable


@pytest.mark.settings(turn_seconds=30)
async def test_an_idle_players_panel_names_a_button_that_it_has(world):
    ann, *others = await dealt_table(world, 3)
    while "stand-in" not in first_line(ann.panel):
        await (play_card(others) if to_play(others) else world.wait(31))

    assert first_line(ann.panel).endswith("Press Refresh to take over.")
    assert "stand-in" not in (await ann.click(ann.panel, "Refresh")).text


async def test_a_host_is_told_how_to_deal_and_how_to_stop(world):
    ann, bob, _ = await open_table(world, 3)

    assert first_line(ann.panel).startswith("Press Deal once everyone has joined.")
    assert "Deal" in ann.panel.enabled and "Deal" not in bob.panel.labels
    assert "Press Join" not in world.find("Join").text
    for answer in (ann.panel, await ann.slash("table start"), await ann.slash("help")):
        assert "/table stop" in answer.text


async def test_someone_who_was_taken_off_is_not_said_to_have_left(world):
    ann, bob, _ = await dealt_table(world, 3)

    await ann.slash("table remove", player=bob)

    assert bob.panel.text == "You were taken off this table."
    assert "Bob was taken off the table" in world.text() and "left" not in world.text()


async def test_a_lobby_shows_the_computers_level_and_they_make_room_for_people(world):
    ann, _ = await open_table(world, 2, computers=5, level="hard")
    lobby = world.find("Join")
    assert "6 of 6" in lobby.text and "Bob" in lobby.text and lobby.text.count("(hard)") == 4

    await ann.click(lobby, "Remove computer")

    assert "5 of 6" in lobby.text and lobby.text.count("(hard)") == 3
