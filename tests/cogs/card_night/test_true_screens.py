"""What a card night's screens say is true."""

import pytest

from tests.card_nights import begun, game_of, hand, lobby, open_lobby, places, play_game, titled


async def stop(host):
    await host.click(await host.slash("tournament stop"), "Confirm")


async def leaves(world, player):
    await player.click(await player.slash("table leave"), "Confirm")


async def idles(world, player):
    """Their turns run out while the other plays."""


@pytest.mark.settings(turn_seconds=45)
@pytest.mark.parametrize("absence", [leaves, idles])
async def test_whoever_played_no_card_is_not_ranked_and_makes_no_title(world, absence):
    _, (ann, bob) = await begun(world, 2, computers=2, games=1)
    await absence(world, bob)

    for _ in range(3):
        await play_game([ann], 1)
        await world.wait(45)
    await play_game([ann], 1)

    (podium,) = titled(world, "Final standings")
    assert [name for _, name, _ in places(podium.text)] == ["Ann"]
    assert not world.rows("SELECT * FROM titles")


async def test_a_player_is_ranked_from_the_game_in_which_they_first_play(world):
    def ranked(title):
        return sorted(name for _, name, _ in places(titled(world, title)[0].text))

    _, (ann, bob) = await begun(world, 2, computers=2, games=3)
    await leaves(world, bob)
    await play_game([ann], 1)
    await bob.click(lobby(world), "Join")
    await play_game([ann], 2)
    await play_game([ann, bob], 3)

    assert ranked("Game 2 of 3") == ["Ann"] and ranked("Final standings") == ["Ann", "Bob"]
    assert world.rows("SELECT * FROM titles")


@pytest.mark.parametrize("cards", [0, 2, 7])
async def test_a_stop_in_game_1_is_said_and_the_last_results_stay_on_show(world, cards):
    host, players = await begun(world, games=1, name="Cup")
    await play_game(players, 1)
    results = places(titled(world, "Final standings")[0].text)
    await host.slash("tournament open", name="Vase")
    for player in players:
        await player.click(lobby(world), "Join")
    await host.slash("tournament next")
    await play_game(players, 1, cards=cards)
    board = world.board()
    assert "follow the first game" in (await host.slash("standings")).text

    await stop(host)

    assert "The game was stopped" in board.text
    latest = await host.slash("standings", scope="tournament")
    assert "Cup" in latest.text and places(latest.text) == results
    named = await host.slash("standings", tournament="Vase")
    assert "was stopped" in named.text and "No game was finished" in named.text


async def test_a_lobby_says_when_it_has_too_few_and_when_joining_is_too_late(world):
    host, players = await open_lobby(world, 2)
    assert "needs three" in lobby(world).text
    assert "To play in it" in (await host.slash("tournament panel")).text
    await host.click(lobby(world), "Join")
    assert "needs three" not in lobby(world).text
    assert "To play in it" not in (await host.slash("tournament panel")).text

    await host.click(lobby(world), "Start")
    assert "You can still join" in lobby(world).text
    await play_game([host, *players], 1)
    assert "too late to join" in lobby(world).text


async def test_calling_off_a_lobby_speaks_of_no_games(world):
    host, _ = await open_lobby(world)

    question = await host.slash("tournament stop")

    assert "sign-ups are lost" in question.text and "games" not in question.text


@pytest.mark.settings(turn_seconds=0)
async def test_with_untimed_turns_nobody_is_hurried_or_played_for(world):
    host, players = await begun(world, 8)
    quick, slow = ([p for p in players if hand(p) and p.table == number] for number in (1, 2))
    await play_game(quick, 1)
    panel = await host.slash("tournament panel")
    assert "short" not in panel.text
    assert "no time limit" in (await host.click(panel, "Hurry")).text

    await world.wait(3 * 3600)

    for player in slow:
        await player.slash("hand")
        assert game_of(player) == 1 and len(player.panel.cards) == 7
        assert "short" not in player.panel.text


async def test_the_standings_of_an_only_night_say_that_it_was_stopped_in_its_first_game(world):
    host, _ = await begun(world)
    await host.click(await host.slash("tournament stop"), "Confirm")

    standings = await host.slash("standings", scope="tournament")

    assert "was stopped" in standings.text and "No game was finished" in standings.text
