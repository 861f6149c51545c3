import pytest

from tests.card_nights import begun, lobby, open_lobby, places, play_game, titled
from tests.days import begin, pass_midnight, play_day
from tests.leagues import admin, play_night, void
from tests.playing import dealt_table, open_exercise, play_cards, play_out

SCOPES = ("season", "all-time", "rating", "league", "tournament", "daily")


async def all_standings(asker):
    return [places((await asker.slash("standings", scope=scope)).text) for scope in SCOPES]


async def test_a_ban_hides_a_player_from_all_standings_and_an_unban_restores_them(world):
    moderator, players = admin(world), world.members(3)
    await play_night(world, moderator, players)
    await play_day(players[0])
    before = await all_standings(moderator)

    answer = await moderator.slash("moderate ban", player=players[0])
    await world.restart()

    assert f"<@{players[0].id}> is banned" in answer.text
    for standings in await all_standings(moderator):
        assert "Ann" not in str(standings) and all(rank <= 2 for rank, _, _ in standings)
    assert "Ann" not in world.find("Play").text
    await moderator.slash("moderate unban", player=players[0])
    assert await all_standings(moderator) == before


async def test_a_ban_takes_a_player_from_their_table_which_plays_on(world):
    moderator, players = admin(world), await dealt_table(world)
    await play_cards(players, 4)
    ann, *others = players

    await moderator.slash("moderate ban", player=ann)
    await play_out(others)
    await others[0].click(world.find("Play again"), "Play again")

    assert "the game" in world.text() and "Ann" not in world.find("Join").text


async def test_a_ban_takes_a_player_out_of_a_night_and_its_podium(world):
    moderator = admin(world)
    _, players = await begun(world, 4, games=2)
    await play_game(players, 1)

    await moderator.slash("moderate ban", player=players[0])
    await play_game(players[1:], 2)

    [podium] = titled(world, "Final standings")
    assert {name for _, name, _ in places(podium.text)} == {"Bob", "Cat", "Dan"}


async def test_a_ban_outlasts_leaving_and_forget_me_and_keeps_only_a_hash(world):
    moderator = admin(world)
    _, (ann, *_) = await open_lobby(world)
    await begin(ann)

    await moderator.slash("moderate ban", player=ann)
    assert "Ann" not in lobby(world).text
    await ann.click(await ann.slash("forget-me"), "Confirm")
    await world.leave_server(ann)
    world.env.backend.add_member(world.guild.id, ann.id)
    await world.restart()

    tries = (
        await ann.slash("daily"),
        await ann.slash("table start"),
        await ann.click(lobby(world), "Join"),
    )
    assert all("You are banned" in answer.text for answer in tries)
    await world.stop()
    dump = world.settings.database.read_bytes()
    assert str(ann.id).encode() not in dump and ann.id.to_bytes(8) not in dump


async def test_nobody_else_can_seat_a_banned_player(world):
    moderator = admin(world)
    trainer, players = await open_exercise(world, 7)
    await moderator.slash("moderate ban", player=players[0])
    await trainer.slash("tournament next")

    panel = await trainer.open_more()
    answer = await trainer.click(await trainer.choose(panel, players[0]), "Give a seat")

    assert "That player is banned" in answer.text


async def test_a_ban_holds_in_one_server_only(world):
    other = world.env.create_guild("Other")
    channel, ann = other.create_text_channel("cards"), world.member("Ann")
    await admin(world).slash("moderate ban", player=ann)

    ann.actor = other.add_member(ann.actor.user)

    assert len((await begin(ann, channel)).cards) == 9


async def test_a_voided_night_leaves_everything_as_it_was_before_and_says_who_did_it(world):
    moderator, players = admin(world), world.members(3)
    await play_night(world, moderator, players, "First")
    tables = [f"SELECT * FROM {table}" for table in ("totals", "ratings", "league")]
    tables += ["SELECT * FROM titles WHERE won", "SELECT user_id, sets, rating FROM past_ratings"]
    before = [world.rows(table) for table in tables]
    await play_night(world, moderator, players, "Second")

    question = await moderator.slash("moderate void", event=" second ")
    assert [world.rows(table) for table in tables] != before
    await moderator.click(question, "Confirm")

    assert [world.rows(table) for table in tables] == before
    page = await moderator.slash("standings", tournament="Second")
    assert "Voided by Max" in page.text and "~~Ann~~" in page.text and not places(page.text)
    assert "Voided by Max" in (await players[0].slash("stats")).text
    assert "void already" in (await moderator.slash("moderate void", event="Second")).text

    await moderator.click(await moderator.slash("forget-me"), "Confirm")
    page = await players[0].slash("standings", tournament="Second")
    assert "Voided by a moderator" in page.text


async def test_a_voided_winner_passes_the_title_on(world):
    moderator, players = admin(world), world.members(3)
    await play_night(world, moderator, players)
    named = {player.name: player for player in players}
    first, second, third = (named[n] for _, n, _ in places(titled(world, "Final")[0].text))

    await void(moderator, "Cup", player=first)

    assert world.rows("SELECT user_id FROM titles WHERE won") == [(second.id,)]
    assert dict(world.rows("SELECT user_id, points FROM league")) == {second.id: 6, third.id: 3}
    assert (first.id,) not in world.rows("SELECT user_id FROM ratings")


async def test_a_try_at_todays_deal_is_voided_at_once_and_gives_nobody_a_point(world):
    moderator, (ann, bob) = admin(world), world.members(2)
    await play_day(ann)
    await play_day(bob, pick=-1)

    assert "still being played" in (await moderator.slash("moderate void", event="Daily deal")).text
    await void(moderator, "2026-01-01", player=bob)

    assert "Bob" not in world.find("Play").text
    assert "Voided by Max" in (await bob.slash("daily")).text
    await pass_midnight(world)
    assert world.rows("SELECT user_id, points FROM league") == [(ann.id, 1)]


async def test_a_night_in_play_cannot_be_voided(world):
    moderator = admin(world)
    _, players = await begun(world, games=2)
    await play_game(players, 1)

    answer = await moderator.slash("moderate void", event="Card night", player=players[0])

    assert "still being played" in answer.text


@pytest.mark.parametrize("way", ["command", "button"])
async def test_it_takes_timeout_members(world, way):
    moderator, players = admin(world), world.members(3)
    await play_night(world, moderator, players)
    confirm = (await moderator.slash("moderate void", event="Cup")).id_of("Confirm")
    manager = world.member("Mia", manage_guild=True)

    if way == "button":
        answer = await manager.press(world.messages()[0], confirm)
    else:
        for command in world.env.backend.commands[None].values():
            command["default_member_permissions"] = None
        answer = await manager.slash("moderate ban", player=players[0])

    assert "permission" in answer.text
    assert not world.rows("SELECT * FROM bans") and not world.rows("SELECT * FROM voids")
