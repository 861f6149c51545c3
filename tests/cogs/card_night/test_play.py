import re

import pytest

from tests import recount
from tests.card_nights import begun, game_of, hand, lobby, open_lobby, places, play_game, titled
from tests.faults.audit import Record
from tests.playing import dealt_table, pinged


async def all_standings(member, **options):
    page = await member.slash("standings", **options)
    found = places(page.text)
    while "Next page" in page.enabled:
        await member.click(page, "Next page")
        found += places(page.text)
    return sorted(found)


@pytest.mark.parametrize(("count", "scoring"), [(3, "par"), (7, "sets"), (25, "par"), (250, "par")])
async def test_a_card_night_plays_to_the_podium_and_all_figures_equal_a_recount(
    world, count, scoring
):
    late = 0 if count == 3 else 2
    games = 2 if count == 250 else 4
    host, players = await open_lobby(world, count - late, games=games, scoring=scoring)
    await host.click(lobby(world), "Start")
    await play_game(players, 1, cards=6)
    leaver = players.pop(0)
    await leaver.click(await leaver.slash("table leave"), "Confirm")
    for name in ("Lou", "Liv")[:late]:
        players.append(world.member(name))
        assert not (await players[-1].click(lobby(world), "Join")).cards
    await play_game(players, 1)

    assert {game_of(player) for player in players} == {2}
    await play_game(players, 2, cards=5)
    await world.restart()
    assert pinged(world, world.channel) == {player.id for player in players}
    for player in players:
        await player.click(lobby(world), "Show hand")
    await leaver.click(lobby(world), "Join")
    for game in range(2, games + 1):
        await play_game([*players, leaver], game)

    database, ((match,),) = world.settings.database, world.rows("SELECT id FROM games")
    expected = recount.open_standings(database, match, scoring)
    (podium,) = titled(world, "Final standings")
    assert len(expected) == count
    assert set(places(podium.text)) <= set(expected) and len(places(podium.text)) == min(count, 8)
    assert await all_standings(host, scope="tournament") == expected
    assert recount.stored_ratings(database) == recount.ratings(database)
    Record(database).check_totals()
    named = "SELECT name FROM titles JOIN totals USING (user_id) WHERE scope = 'all' ORDER BY name"
    assert [name for (name,) in world.rows(named)] == [n for rank, n, _ in expected if rank == 1]
    assert len(titled(world, "Card night · Game")) == games - 1
    assert not world.threads and not world.halls and not world.bot.manager.live()


async def test_each_games_hand_comes_unasked_below_the_news_and_the_old_panel_shrinks(world):
    _, players = await begun(world, 8)
    old = [hand(player).id for player in players]

    await play_game(players, 1)

    (news,) = titled(world, "Game 1 of 2")
    assert re.findall(r"^Table (\d) · ", news.text, re.M) == ["1", "2"]
    assert len(world.messages()) == 2 and not pinged(world, world.channel)
    for player, old_id in zip(players, old, strict=True):
        *_, shrunk, panel = (m for m in world.messages(viewer=player) if m.private)
        assert (shrunk.id, shrunk.labels) == (old_id, ["Show hand"])
        assert old_id < news.id < panel.id and len(panel.cards) == 7
        assert re.search(r"Last game: [+−±]\d\.\d · won \d, par", panel.text)


async def test_winners_who_do_not_fit_the_message_are_on_further_pages(world, monkeypatch):
    monkeypatch.setattr("cogs.card_night.screens.news.WINNERS_LENGTH", 10)
    _, players = await begun(world, 9)
    await play_game(players, 1)
    (news,) = titled(world, "Game 1 of 2")

    page = await players[0].click(news, "More winners")
    shown = [news.text, page.text, (await players[0].click(page, "Next page")).text]

    assert page.private and page.enabled == ["Previous page"]
    assert [re.findall(r"^Table (\d)", text, re.M) for text in shown] == [["1"], ["2"], ["3"]]


async def test_a_finished_table_sees_par_and_waits_while_the_others_are_hurried(world):
    _, players = await begun(world, 8, games=3)
    quick, slow = ([p for p in players if hand(p) and p.table == number] for number in (1, 2))

    await play_game(quick, 1)

    for player in quick:
        assert (
            "Others are still playing" in player.panel.text and "A rating is" in player.panel.text
        )
        assert re.search(r"[+−±]\d\.\d · won \d, par \d\.\d\nYour rating: \d+", player.panel.text)
    assert all("turns are short" in player.panel.text for player in slow)
    await world.wait(8 * 15 + 5)

    assert [game_of(player) for player in quick] == [2] * 4
    assert all("Are you there?" in hand(player).text for player in slow)
    assert "(stand-in)" in titled(world, "Game 1 of 3")[0].text


async def test_one_table_has_a_board_for_each_game_that_names_each_rounds_winner(world):
    _, players = await begun(world)
    await play_game(players, 1, cards=3)
    await world.restart()
    assert world.text().count("wins round 1 with") == 1
    for player in players:
        await player.slash("hand")

    await play_game(players, 1)
    await play_game(players, 2)

    boards = [m for m in world.messages() if "wins round" in m.text]
    assert [len(re.findall(r"wins round \d with", board.text)) for board in boards] == [9, 9]
    assert all(board.text.count(" · par ") == 3 and not board.labels for board in boards)
    assert boards[0].id < titled(world, "Game 1 of 2")[0].id < boards[1].id


async def test_whoever_joined_long_ago_is_pinged_and_not_dealt_in_until_they_press(world):
    host, (ann, bob, cat, dan) = await open_lobby(world, 4)
    await world.wait(600)
    await ann.click(ann.panel, "Refresh")
    await host.slash("tournament next")
    assert pinged(world, world.channel) == {bob.id, cat.id, dan.id}

    await bob.click(world.find("Show hand"), "Show hand")
    assert not hand(ann).cards
    await world.wait(121)

    assert game_of(ann) == game_of(bob) == 1 and "🤖 Chip" in world.text()
    assert not hand(cat).cards
    await cat.click(cat.panel, "Refresh")
    await play_game([ann, bob], 1)
    assert game_of(cat) == 2 and "Computer" not in cat.panel.text and not hand(dan).cards


async def test_signing_up_blocks_nothing_and_playing_takes_the_one_seat(world):
    host, (ann, bob, cat) = await open_lobby(world)
    other = world.guild.create_text_channel("other")
    await ann.click(await ann.slash("table start", other, computers=2), "Deal")
    casual = ann.panel

    await host.slash("tournament next")

    assert (
        "already have a seat in another game" in (await ann.click(lobby(world), "Show hand")).text
    )
    assert (
        "already have a seat in another game"
        in (await bob.slash("table start", world.guild.create_text_channel("x"))).text
    )
    assert casual.playable
    await ann.click(await ann.slash("table leave", other), "Confirm")
    assert (await ann.slash("hand")).cards and hand(cat).cards


async def test_a_sign_up_is_taken_back_by_button_or_by_command(world):
    _, (ann, bob, _cat) = await open_lobby(world)

    await ann.click(ann.panel, "Leave")
    await bob.slash("table leave")

    assert "1 player\nCat" in lobby(world).text
    assert "You have left" in ann.panel.text and "You have left" in bob.panel.text


async def test_the_host_may_play_and_only_hosts_and_moderators_control_it(world):
    host, (ann, _) = await open_lobby(world, 2)
    assert "It takes three" in (await host.slash("tournament next")).text
    await host.click(lobby(world), "Join")
    assert "Only this card night's host" in (await ann.click(lobby(world), "Start")).text

    await host.click(host.panel, "Start")

    assert hand(host).cards and hand(ann).cards
    assert len([m for m in world.messages(viewer=host) if m.cards]) == 1


async def test_computers_can_be_added_and_beating_only_them_wins_no_title(world):
    host, players = await open_lobby(world, 1, games=1, computers=1)
    panel = await host.slash("tournament panel")
    await host.click(panel, "Add computer")
    assert "1 player, 2 computers" in lobby(world).text
    await host.click(panel, "Start")

    await play_game(players, 1)

    assert "#1 Ann" in titled(world, "Final standings")[0].text
    assert not world.rows("SELECT * FROM titles")


async def test_stopping_keeps_finished_games_and_gives_no_title(world):
    host, players = await begun(world, games=3)
    await play_game(players, 1)
    after_one = places(titled(world, "Game 1 of 3")[0].text)
    await play_game(players, 2, cards=7)
    rated = world.rows("SELECT * FROM ratings")

    await host.click(await host.slash("tournament stop"), "Confirm")

    (final,) = titled(world, "Final standings")
    assert "was stopped" in final.text and places(final.text) == after_one
    assert world.rows("SELECT * FROM ratings") == rated and not world.rows("SELECT * FROM titles")
    assert all("was stopped" in hand(player).text for player in players)


@pytest.mark.settings(turn_seconds=20)
async def test_a_tournament_that_everyone_deserts_ends_by_itself(world):
    await begun(world, games=6)

    await world.wait(10 * 60)

    assert "nobody was playing" in titled(world, "Final standings")[0].text
    assert not world.bot.manager.live()
    assert world.rows("SELECT sets, rating < 1000 FROM ratings") == [(1, True)] * 3


async def test_a_title_shows_in_stats_and_goes_with_its_holder(world):
    world.allow_slow_work()
    host, players = await begun(world, games=1, name="Cup")
    await play_game(players, 1)
    name = places(titled(world, "Final standings")[0].text)[0][1]
    winner = next(player for player in players if player.name == name)
    assert "🏆 1 card night won" in (await winner.slash("stats")).text

    await winner.click(await winner.slash("forget-me"), "Confirm")

    assert not world.rows("SELECT * FROM titles WHERE user_id = ?", winner.id)
    [(table,)] = world.rows("SELECT snapshot FROM tables")
    assert table.count('"rating":null') == 1
    assert name not in (await host.slash("standings", tournament="cup")).text


async def test_past_standings_are_picked_by_name_and_show_present_names(world):
    name = "*Cup* @everyone"
    host, players = await begun(world, games=1, name=name)
    await play_game(players, 1)
    first = places(titled(world, "Final standings")[0].text)
    await host.slash("tournament open", name="Shield", games=1)
    for player in players:
        await player.click(lobby(world), "Join")
    await host.slash("tournament next")
    await play_game(players, 1)
    players[0].rename("Anna")
    await players[0].slash("help")

    (offered,) = await host.actor.autocomplete(world.channel, "standings", "tournament", "cup")
    for typed in (offered["value"], offered["name"], f" {name.upper()} "):
        page = await host.slash("standings", tournament=typed)
        assert places(page.text.replace("Anna", "Ann")) == first and "Anna" in page.text
    assert "\\*Cup\\* @\u200beveryone" in page.stored.embeds[0]["title"]
    assert "Shield" in (await host.slash("standings", scope="tournament")).text
    assert "No such tournament" in (await host.slash("standings", tournament="Vase")).text


async def test_play_goes_on_while_the_channel_refuses_posts_and_players_are_told(world):
    _, players = await begun(world, 8)
    world.fail("POST", "/channels/*/messages", 403, 50013)

    await play_game(players, 1)
    assert "Discord refuses what the bot needs" in hand(players[0]).text
    await world.wait(31)
    assert {game_of(player) for player in players} == {2}

    world.mend()
    await world.wait(60)
    assert len(titled(world, "Game 1 of 2")) == 1


async def test_a_hand_that_cannot_be_sent_anew_is_shown_in_the_old_panel(world):
    _, players = await begun(world)
    old = [hand(player).id for player in players]
    world.fail("POST", "/webhooks/*", 400, 40094)

    await play_game(players, 1)

    assert [(game_of(p), p.panel.id) for p in players] == [(2, each) for each in old]


async def test_deleting_its_channel_ends_it_and_frees_its_players(world):
    channel = world.guild.create_text_channel("night")
    _, (ann, *_) = await begun(world, channel=channel)

    await world.delete(channel)

    assert not world.bot.manager.live()
    assert "You have a seat" in (await ann.slash("table start")).text


async def test_a_casual_table_plays_beside_it_in_the_same_channel(world):
    casual = await dealt_table(world)
    host = world.member("Hal", manage_events=True)
    await host.slash("tournament open", computers=2, games=1)
    await host.click(lobby(world), "Join")
    await casual[0].click(lobby(world), "Join")
    await host.slash("tournament next")
    panel = await host.slash("tournament next")
    assert "It runs by itself" in panel.text and not hand(host).cards
    await host.click(panel, "Hurry")

    await play_game([host], 1)

    assert titled(world, "Final standings") and (await casual[0].slash("hand")).playable


@pytest.mark.settings(pace_seconds=1, turn_seconds=0)
async def test_after_a_game_the_standings_lead_and_each_panel_says_how_its_place_changed(world):
    _, players = await begun(world, 6, games=3)
    ranks, changes = {}, set()
    for game in (1, 2):
        while not titled(world, f"Game {game} of 3"):
            await world.wait(1)
            await play_game(players, game)
        (news,) = titled(world, f"Game {game} of 3")
        before, ranks = ranks, {name: rank for rank, name, _ in places(news.text)}

        assert news.text.splitlines()[1] == "Standings, in rounds above par"
        assert news.text.splitlines()[2].startswith("#1 ")
        for player in players:
            line = re.search(r"Your place: #(\d) of 6 · \S+(?: · (.+))?", hand(player).text)
            gained = before.get(player.name, 0) - int(line[1])
            moved = f"{'▲ up' if gained > 0 else '▼ down'} {abs(gained)} place" if gained else "no"
            assert int(line[1]) == ranks[player.name]
            assert line[2].startswith(moved) if before else line[2] is None
            changes.add((line[2] or " ")[0])
    assert {"▲", "▼"} <= changes
