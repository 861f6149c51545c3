"""Opening the database, as `run` does, and the doctor refuse the same things in the same words."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot import Settings
from bot.doctor import check_database
from bot.settings import SetupError
from bot.storage import schema
from bot.storage.database import Database
from engine.errors import UserError
from tests.bot.storage import mishaps
from tests.stored import query


async def told_by_both(path):
    with pytest.raises(SetupError) as by_doctor:
        check_database(Settings.model_construct(database=path))
    with pytest.raises(SetupError) as by_run:
        await (await Database.open(path)).close()
    assert str(by_run.value) == str(by_doctor.value) and "\n" not in str(by_run.value)
    return str(by_run.value)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        *((damage, "is damaged") for damage in mishaps.DAMAGE),
        (mishaps.from_a_newer_release, "newer Kwikslag"),
        (mishaps.another_programs, "another program's database"),
        (mishaps.a_letter, "is not a database"),
        (mishaps.a_folder, "is a folder"),
    ],
)
async def test_a_file_that_cannot_be_played_on_is_left_as_it_was(path, mishap, cause):
    mishap(path)
    before = mishaps.contents(path.parent)
    assert cause in await told_by_both(path)
    assert mishaps.contents(path.parent) == before


@pytest.mark.parametrize("name", ["kwikslag.db/inside.db", "loop", "long" * 99])
async def test_an_unusable_path_is_refused(path, name):
    Path("loop").symlink_to("loop")
    assert "Check the path" in await told_by_both(Path(name))


@pytest.mark.parametrize("name", ["kwikslag.db", "kwikslag.db-wal", "kwikslag.db.lock", "."])
async def test_whatever_is_read_only_is_named(path, unprivileged, name):
    culprit = path.parent / name
    culprit.touch()
    culprit.chmod(0o555)
    with unprivileged():
        assert f"{culprit} cannot be written (Permission denied)" in await told_by_both(path)
        culprit.chmod(0o755)
        await (await Database.open(path)).close()


async def test_a_full_disk_is_refused(path):
    with mishaps.room_for(0):
        cause = await told_by_both(path)
    assert f"{path.parent} cannot be written" in cause


async def test_a_file_locked_by_another_program_is_refused(path, monkeypatch):
    monkeypatch.setattr(schema, "BUSY_SECONDS", 0)
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Close the other program" in await told_by_both(path)


async def test_an_sqlite_that_is_too_old_is_refused(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    assert "needs 3.28.0 or later" in await told_by_both(path)


async def test_damage_in_mid_game_is_logged_as_damage(path, caplog):
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'servers'")
    database = await Database.open(path)
    try:
        with path.open("r+b") as file:
            file.seek((page - 1) * mishaps.PAGE)
            file.write(bytes(mishaps.PAGE))
        with pytest.raises(UserError):
            await database.write(("UPDATE servers SET season = ?", [(2,)]))
    finally:
        await database.close()
    assert f"Nothing was saved: {path} is damaged" in caplog.text
