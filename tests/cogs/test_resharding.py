"""What people see is the same after their server has moved to another database and back."""

from pathlib import Path

from click.testing import CliRunner

from bot.cli import main
from bot.storage import files
from tests import card_nights as open_play
from tests.playing import dealt_table, play_cards, play_out, to_play
from tests.stored import query


def reshard(into, *arguments, shard=""):
    environment = {"KWIKSLAG_DATABASE": str(into)}
    environment |= {"KWIKSLAG_SHARD_COUNT": "2", "KWIKSLAG_SHARD_IDS": str(shard)}
    result = CliRunner().invoke(main, ["reshard", *arguments], env=environment)
    assert result.exit_code == 0, result.output
    return result.output


async def to_two_processes_and_back(world):
    await world.stop()
    world.settings.database.rename("one.db")
    for shard in (0, 1):
        reshard(f"{shard}.db", "one.db", shard=shard)
    reshard(world.settings.database, "0.db", "1.db")
    await world.restart(down_for=900)


async def test_standings_settings_and_a_waiting_card_night_stay_the_same(world):
    world.allow_slow_work()
    host, players = await open_play.begun(world, games=1)
    await open_play.play_game(players, 1)
    manager = world.member("Max", manage_guild=True)
    await manager.slash("server timezone", zone="Europe/Amsterdam")
    await host.slash("tournament open", starts="in 2 hours")
    for player in players:
        await player.click(open_play.lobby(world), "Join")

    async def on_show():
        scopes = ("tournament", "season", "all-time", "rating")
        standings = [(await host.slash("standings", scope=scope)).text for scope in scopes]
        stats = [(await player.slash("stats")).text for player in players]
        return standings, stats, world.bot.manager.servers[world.guild.id]

    before, lobby = await on_show(), open_play.lobby(world).text
    assert world.rows("SELECT 1 FROM titles")

    await to_two_processes_and_back(world)

    assert await on_show() == before and open_play.lobby(world).text == lobby
    await world.wait(2 * 3600 - 900 - 30)
    assert "It is time to play" not in world.text().rpartition(lobby)[2]
    await world.wait(31)
    assert "It is time to play" in world.messages()[-1].text


async def test_a_game_in_progress_keeps_the_time_it_had(world):
    await play_cards(players := await dealt_table(world), 4)
    await world.wait(400)
    name, hand = to_play(players).name, to_play(players).panel.cards

    await to_two_processes_and_back(world)

    await world.wait(world.settings.turn_seconds - 400 - 5)
    [player] = [player for player in players if player.name == name]
    assert (await player.slash("hand")).cards == hand
    await world.wait(10)
    assert len((await player.slash("hand")).cards) == len(hand) - 1


async def test_preferring_an_older_database_does_not_bring_back_who_was_erased(world):
    await play_out(players := await dealt_table(world))
    await world.stop()
    files.duplicate(world.settings.database, Path("stale.db"))
    await world.restart()
    await players[0].click(await players[0].slash("forget-me"), "Confirm")
    await world.stop()

    said = reshard("new.db", "kwikslag.db", "stale.db", "--prefer", "stale.db")

    assert "Erased 1 person(s)" in said
    assert query("new.db", "SELECT DISTINCT name FROM totals ORDER BY name") == [("Bob",), ("Cat",)]
    assert str(players[0].id).encode() not in Path("new.db").read_bytes()
