import discord
import pytest
from babel import Locale

from bot.documents import csv_files
from cogs.league import export
from tests.leagues import admin, exported, play_night

FILES = ("standings", "ratings", "league", "results")


@pytest.mark.parametrize(
    ("locale", "separator", "decimal"),
    [("en-US", ",", "."), ("de", ";", ","), ("es-419", ",", "."), ("it", ";", ",")],
)
async def test_the_files_open_in_columns_for_whoever_asked(world, locale, separator, decimal):
    manager = admin(world)
    await play_night(world, manager, world.members(3))
    manager.locale = locale

    answer = await manager.slash("server export")

    tables = [exported(world, answer, name, separator) for name in FILES]
    assert answer.private and [{len(row) for row in rows} for rows in tables] == [
        {6},
        {4},
        {5},
        {10},
    ]
    assert any(decimal in row[5] for row in tables[3][1:])


def test_every_language_of_discord_has_a_separator():
    assert all(Locale.parse(locale.value, sep="-") for locale in discord.Locale)


async def test_names_stay_text_and_the_erased_and_the_banned_are_absent(world):
    manager = admin(world)
    players = [world.member(name) for name in ("=1+1", "Erased", "Banned")]
    await play_night(world, manager, players, "@SUM(A1)")
    await players[1].click(await players[1].slash("forget-me"), "Confirm")
    await manager.slash("moderate ban", player=players[2])

    answer = await manager.slash("server export")

    for name in FILES:
        assert all("'=1+1" in row for row in exported(world, answer, name)[1:])
    assert exported(world, answer, "results")[1][2] == "'@SUM(A1)"


async def test_too_many_results_get_a_way_to_ask_for_less(world, monkeypatch):
    manager, players = admin(world), world.members(3)
    await play_night(world, manager, players)
    await world.wait(40 * 86400)
    await play_night(world, manager, players)
    monkeypatch.setattr(export, "MAX_RESULTS", 5)

    assert "`period`" in (await manager.slash("server export")).text
    assert "like `2027`" in (await manager.slash("server export", period="february")).text
    answer = await manager.slash("server export", period=" 2026-02 ")
    assert [row[0] for row in exported(world, answer, "results")[1:]] == ["2026-02-10"] * 3


async def test_a_large_file_is_zipped(world, monkeypatch):
    manager = admin(world)
    await play_night(world, manager, world.members(3))
    monkeypatch.setattr(csv_files, "MAX_UPLOAD_BYTES", 150)

    answer = await manager.slash("server export")

    assert answer.stored.attachments[-1]["filename"] == "kwikslag-results.csv.zip"
