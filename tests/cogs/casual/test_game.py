import re
from collections import Counter

import pytest

from tests.playing import dealt_table, open_table, play_card, play_cards, play_out, to_play

HAND_SIZES = {3: 9, 4: 7, 5: 5, 6: 4}
# From the rules: the title, whether the Ace is highest, and whether hearts are thumbs.
SHEETS = {
    1: ("Kwikslag", True, True),
    2: ("kWikslag", False, True),
    3: ("kwIkslag", False, False),
    4: ("kwiKslag", False, True),
    5: ("kwikSlag", True, True),
    6: ("kwiksLag", True, False),
    7: ("kwikslAg", False, False),
}


def winner_of(plays, ace_high=True, hearts=True):
    order = ["8", "9", "10", "J", "Q", "K"]
    order.insert(6 if ace_high else 0, "A")
    suit = "♥" if hearts and any(card[-1] == "♥" for _, card in plays) else plays[0][1][-1]
    return max((p for p in plays if p[1][-1] == suit), key=lambda p: order.index(p[1][:-1]))


@pytest.mark.parametrize("count", HAND_SIZES)
async def test_a_whole_game_keeps_hands_private_and_reaches_the_standings(world, count):
    players = await dealt_table(world, count, sets=2)
    rounds, sets = Counter(), Counter()
    for _ in range(2):
        assert [len(player.panel.cards) for player in players] == [HAND_SIZES[count]] * count
        won = Counter()
        for number in range(1, HAND_SIZES[count] + 1):
            plays = await play_cards(players, count)
            winner, card = winner_of(plays)
            won[winner] += 1
            assert f"{winner.name} wins round {number} with {card}" in world.text()
            if number < HAND_SIZES[count] and not rounds:
                assert to_play(players) is winner
                for viewer in players:
                    seen = "".join(m.everything for m in world.messages(viewer=viewer))
                    hidden = [c for p in players if p is not viewer for c in p.panel.cards]
                    assert not [card for card in hidden if card in seen]
        rounds += won
        sets.update(player for player in won if won[player] == max(won.values()))

    assert len(world.messages()) == 4, "the board, two sets and the result"
    standings = await players[0].slash("standings")
    assert not standings.private
    for player in players:
        assert re.search(
            rf"{player.name} · {sets[player]} sets?, {rounds[player]} round", standings.text
        )


@pytest.mark.parametrize("number", SHEETS)
async def test_every_sheet_is_taught_and_played(world, number):
    title, ace_high, hearts = SHEETS[number]
    assert (
        await world.member("Max", manage_guild=True).slash("server sheet", number=number)
    ).private
    players = await dealt_table(world, 4, sets=2)

    rules = await players[1].slash("rules")
    assert rules.private
    assert rules.text.startswith(title)
    assert f"The Ace is the {'highest' if ace_high else 'lowest'} card" in rules.text
    assert bool(re.search("thumb|bye", rules.text, re.I)) == hearts
    for played in range(14):
        winner, card = winner_of(await play_cards(players, 4), ace_high, hearts)
        assert f"{winner.name} wins round {played % 7 + 1} with {card}" in world.text()
    assert not re.search(r"thumb|\bace\b|sheet", world.text(), re.I)


async def test_only_the_player_to_play_has_cards_enabled_and_only_those_that_follow_suit(world):
    players = await dealt_table(world, 4)
    for _ in range(7):
        _, opening = await play_card(players)
        for _ in range(3):
            (player,) = (p for p in players if p.panel.playable)
            following = [card for card in player.panel.cards if card[-1] == opening[-1]]
            assert player.panel.playable == (following or player.panel.cards)
            await play_card(players)


async def test_the_reply_to_joining_becomes_the_hand(world):
    ann, bob, _ = await open_table(world)
    reply = bob.panel
    assert reply.private and not reply.cards

    await ann.click(world.find("Deal"), "Deal")

    assert len(hand := reply.cards) == 9
    assert (await bob.slash("hand")).cards == hand
    again = await bob.show_hand(world.channel)
    assert again.private and again.cards == hand


async def test_a_game_can_be_played_in_a_thread(world):
    thread = await world.open_thread()
    await play_out(await dealt_table(world, 3, thread))

    assert "the game" in world.text(thread)
    assert "round" not in world.text()


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
async def test_computers_fill_seats_and_stay_out_of_the_standings(world, level):
    (ann,) = await open_table(world, 1, computers=2, level=level)
    await ann.click(world.find("Add computer"), "Add computer")
    await ann.click(world.find("Deal"), "Deal")

    assert "🤖 Turbo" in world.board().text
    assert len(await play_out([ann])) == 7
    standings = await ann.click(world.find("Standings"), "Standings")
    assert "Ann" in standings.text and "Computer" not in standings.text


async def test_play_again_keeps_the_seats_and_deals_once(world):
    ann, bob = players = await dealt_table(world, 2, computers=1)
    await play_out(players)
    result = world.find("Play again")

    await bob.click(result, "Play again")
    await ann.click(result, "Play again")

    assert [len(player.panel.cards) for player in players] == [9, 9]
    assert len(await play_out(players)) == 18
    assert world.rows("SELECT count(*) FROM games") == [(2,)]


async def test_play_again_without_enough_players_opens_a_lobby(world):
    ann, bob, _ = players = await dealt_table(world)
    await play_out(players)
    await bob.slash("table start", world.guild.create_text_channel("other"))

    await ann.click(world.find("Play again"), "Play again")

    assert "Seats: 2 of 6" in world.find("Deal").text


async def test_why_a_card_won_is_answered_privately_from_the_sheet(world):
    await world.member("Max", manage_guild=True).slash("server sheet", number=3)
    players = await dealt_table(world, 4)
    for _ in range(6):
        _, card = winner_of(await play_cards(players, 4), ace_high=False, hearts=False)
        why = await players[0].click(players[0].panel, "Why did it win?")
        assert why.private and f"{card} wins" in why.text and "thumb" not in why.text
        await players[0].click(why, "Show hand")


async def test_two_players_with_one_name_are_told_apart(world):
    players = [world.member("Sam") for _ in range(2)]
    await players[0].slash("table start", computers=1, sets=1)
    await players[1].click(world.find("Join"), "Join")
    await players[0].click(world.find("Deal"), "Deal")
    await play_out(players)

    assert "Sam (2)" in world.messages()[-1].text
    assert "Sam (2)" in (await players[0].slash("standings")).text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@1> _x_", r"\<@" + "\u200b" + r"1\> \_x\_"),
        ("[a](https://b.c)", r"\[a\](https\://b.c)"),
        ("{name} {0} %s", "{name} {0} %s"),
        ("🤖 Chip\u202e", "▫️ Chip (host)"),
        ("שרה", "\u2068שרה\u2069"),
    ],
)
async def test_names_stay_text_and_ping_nobody(world, name, shown):
    host = world.member(name)
    await host.slash("table start", computers=2, sets=1)
    assert shown in world.text()
    await host.click(world.find("Deal"), "Deal")
    await play_out([host])

    assert "the game" in world.text()
    for call in world.calls("POST", "/messages") + world.calls("PATCH"):
        assert call.json["allowed_mentions"] == {"parse": []}


async def test_help_fits_a_phone_and_tells_no_rule(world):
    text = (await world.member("Ann").slash("help")).text
    assert "/table start" in text
    assert sum(1 + len(line) // 40 for line in text.splitlines()) <= 16
    assert not re.search(r"thumb|\bace\b|sheet", text, re.I)


@pytest.mark.settings(card_faces=True)
async def test_card_faces_are_uploaded_once(world):
    await world.restart()
    ann, *_ = await dealt_table(world)
    await ann.press(ann.panel, ann.panel.id_with("play"))

    assert len(world.calls("POST", "/emojis")) == 28
    assert re.search(r"<:\w+_of_\w+:\d+> Ann", world.board().text)
    assert not any(message.stored.attachments for message in world.messages())


async def test_play_is_the_same_in_text_if_the_upload_fails(world):
    world.fail("POST", "/applications/*/emojis", 403)
    world.settings.card_faces = True
    await world.restart()

    await play_out(await dealt_table(world))

    assert len(world.calls("POST", "/emojis")) == 1
    assert "the game" in world.text() and "<:" not in world.text()


async def test_a_late_refresh_of_the_last_game_shows_the_new_one(world):
    players = await dealt_table(world)
    old = players[1].panel.id_of("Refresh")
    await play_out(players)
    await players[0].click(world.find("Play again"), "Play again")

    await players[1].press(players[1].panel, old)

    assert len(await play_out(players)) == 27
