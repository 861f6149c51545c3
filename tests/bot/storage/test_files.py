"""Every file that the bot writes is private, and only one process has the database."""

import logging
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.settings import SetupError
from bot.storage import files, schema
from bot.storage.database import Database

RELEASED = Path(__file__).parents[2] / "released"
DATABASE = Path("kwikslag.db")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def kwikslag(*arguments, **environment):
    return CliRunner().invoke(main, arguments, env=environment)


def modes():
    return {file.name: file.stat().st_mode & 0o777 for file in Path().iterdir()}


def private(*endings):
    return {f"kwikslag.db{ending}": 0o600 for ending in ("", ".lock", *endings)}


def left_by_the_last_release(name=DATABASE):
    Path(shutil.copy(RELEASED / "format-5.sqlite", name)).chmod(0o644)


async def start():
    """The modes while the bot runs."""
    database = await Database.open(DATABASE)
    try:
        await database.write(("INSERT INTO servers (id) VALUES (NULL)", [()]))
        return modes()
    finally:
        await database.close()


async def test_a_new_database_is_private():
    assert await start() == private("-wal", "-shm")


async def test_what_an_earlier_release_left_open_becomes_private():
    left_by_the_last_release()
    endings = (".before-2", ".replaced-1", ".replaced-1-wal", ".lock")
    for ending in endings:
        Path(f"{DATABASE}{ending}").touch(0o644)
    Path("notes.txt").touch(0o644)

    assert "other users can read" in kwikslag("doctor").output
    assert set(modes().values()) == {0o644}

    found = await start()
    assert found.pop("notes.txt") == 0o644
    assert found.items() >= private("-wal", "-shm", *endings).items()
    assert set(found.values()) == {0o600}
    assert "other users" not in kwikslag("doctor").output


def test_the_copy_before_a_migration_is_private():
    Path(shutil.copy(RELEASED / "format-1.sqlite", DATABASE)).chmod(0o644)
    schema.migrate(DATABASE)
    assert modes()["kwikslag.db.before-2"] == 0o600


def test_a_backup_is_private_even_if_the_database_is_not():
    left_by_the_last_release()
    assert kwikslag("backup", "monday.db").exit_code == 0
    assert modes() == {"kwikslag.db": 0o644, "monday.db": 0o600}


@pytest.mark.parametrize("replacing", [False, True])
def test_a_restored_database_is_private_and_so_is_the_one_it_replaced(replacing):
    left_by_the_last_release("monday.db")
    if replacing:
        left_by_the_last_release()
    assert kwikslag("restore", "monday.db").exit_code == 0
    assert modes() == {"monday.db": 0o644} | (private(".replaced-1") if replacing else private())


def test_an_unfinished_copy_is_private():
    left_by_the_last_release()
    with (
        closing(sqlite3.connect(DATABASE)) as source,
        files.temporary_copy(source, DATABASE) as draft,
    ):
        assert [file.stat().st_mode & 0o777 for file in (draft.parent, draft)] == [0o700, 0o600]


@pytest.mark.parametrize("empty_file", [False, True])
async def test_creating_a_database_is_logged_as_such(caplog, empty_file):
    caplog.set_level(logging.INFO)
    if empty_file:
        DATABASE.touch(0o600)
    await start()
    await start()
    first, second = caplog.messages
    assert first.startswith(f"Created a new, empty database: {DATABASE.resolve()}.")
    assert second == f"Database: {DATABASE.resolve()}"


@pytest.mark.parametrize("command", [["doctor"], ["restore", "monday.db"], None])
async def test_a_missing_folder_is_refused(command):
    left_by_the_last_release("monday.db")
    unmounted = Path("disk/kwikslag.db")
    if command:
        result = kwikslag(*command, KWIKSLAG_DATABASE=str(unmounted))
        assert result.exit_code == 1
        said = result.output
    else:
        with pytest.raises(SetupError) as raised:
            await Database.open(unmounted)
        said = str(raised.value)
    assert f"The folder {unmounted.parent.resolve()} does not exist" in said
    assert list(modes()) == ["monday.db"]


async def test_a_running_bot_keeps_its_database_after_the_lock_file_is_deleted():
    left_by_the_last_release("monday.db")
    database = await Database.open(DATABASE)
    try:
        await database.scrub()
        files.lock_path(DATABASE).unlink()

        assert "Stop that one first" in kwikslag("restore", "monday.db").output
        assert "a running Kwikslag is using it" in kwikslag("doctor").output
        with pytest.raises(SetupError, match="Another Kwikslag"):
            await Database.open(DATABASE)
    finally:
        await database.close()
    assert kwikslag("restore", "monday.db").exit_code == 0


@pytest.mark.parametrize("command", [["backup", "tuesday.db"], ["restore", "monday.db"], None])
async def test_an_abandoned_copy_is_removed_and_one_in_progress_is_not(command):
    for name in (DATABASE, "monday.db"):
        left_by_the_last_release(name)
    with files.workspace(Path()) as busy:
        shutil.copytree(busy, "kwikslag-partial-killed")
        Path("kwikslag-partial-of-the-last-release").mkdir()
        if command:
            assert kwikslag(*command).exit_code == 0
        else:
            await start()
        assert [name for name in modes() if "partial" in name] == [busy.name]
