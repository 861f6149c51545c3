import errno
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.settings import SetupError
from bot.storage import files
from bot.storage.backups import back_up, restore
from tests.bot.storage import mishaps
from tests.stored import query

SEASON = "SELECT season FROM servers"


@pytest.fixture
def backup(path):
    """Made in season 1. The database has since moved on to season 2."""
    back_up(path, backup := path.with_name("monday.db"))
    query(path, "UPDATE servers SET season = 2")
    return backup


def refused(command, path, file):
    before = mishaps.contents(path.parent)
    with pytest.raises(SetupError) as raised:
        command(path, file)
    assert mishaps.contents(path.parent) == before
    assert "\n" not in str(raised.value)
    return str(raised.value)


def crash(path):
    """Leave season 3 in the write-ahead log alone."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("UPDATE servers SET season = 3")
        left = {part: part.read_bytes() for part in files.parts_of(path) if part.exists()}
    for part, content in left.items():
        part.write_bytes(content)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        *((damage, "monday.db is damaged") for damage in mishaps.DAMAGE),
        (mishaps.from_a_newer_release, "newer Kwikslag"),
        (mishaps.another_programs, "monday.db is not a Kwikslag database"),
        (mishaps.a_letter, "monday.db is not a Kwikslag database"),
        (mishaps.a_folder, "monday.db is not a Kwikslag database"),
        (Path.unlink, "There is no file at"),
        (lambda file: file.write_bytes(b""), "monday.db is not a Kwikslag database"),
    ],
)
def test_a_bad_backup_is_not_restored(path, backup, mishap, cause):
    mishap(backup)
    assert cause in refused(restore, path, backup)


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_the_database_is_not_its_own_backup(path, link):
    link(other_name := Path("monday.db"), path)
    for backup in (path, other_name):
        assert "the database itself" in refused(restore, path, backup)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (mishaps.a_folder, "is a folder"),
        (mishaps.a_letter, "so it stays"),
        (mishaps.another_programs, "so it stays"),
    ],
)
def test_another_programs_file_is_not_replaced(path, backup, mishap, cause):
    mishap(path)
    assert cause in refused(restore, path, backup)


@pytest.mark.parametrize("mishap", [*mishaps.DAMAGE, mishaps.from_a_newer_release, crash])
def test_a_database_in_any_state_is_replaced_and_kept(path, backup, mishap):
    mishap(path)
    old = path.read_bytes()
    assert restore(path, backup).read_bytes() == old
    assert query(path, SEASON) == [(1,)]


def test_a_restore_can_be_undone_with_the_last_moves(path, backup):
    crash(path)
    first = restore(path, backup)
    second = restore(path, first)
    assert (query(path, SEASON), query(second, SEASON)) == ([(3,)], [(1,)])


def test_a_restore_works_without_an_old_database(path, backup):
    new = path.parent / "new" / "kwikslag.db"
    new.parent.mkdir()
    assert restore(new, backup) is None
    assert query(new, SEASON) == [(1,)]


@pytest.mark.parametrize("failing", range(4))
def test_a_restore_that_fails_halfway_puts_everything_back(path, backup, monkeypatch, failing):
    crash(path)
    rename, calls = Path.rename, iter(range(99))

    def flaky(old, new):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return rename(old, new)

    monkeypatch.setattr(Path, "rename", flaky)
    cause = refused(restore, path, backup)
    assert "was not replaced (No space left on device). Free some disk space" in cause


def test_a_disk_that_fills_up_is_left_without_half_a_copy(path, backup):
    with mishaps.room_for(10 * mishaps.PAGE):
        causes = refused(restore, path, backup), refused(back_up, path, Path("tuesday.db"))
    assert "was not replaced" in causes[0] and "tuesday.db cannot be written" in causes[1]


def test_copies_are_private_and_the_databases_owner_stays(path, backup):
    owner = os.geteuid() or 1234
    os.chown(path, owner, -1)
    path.chmod(0o600)
    backup.chmod(0o444)
    back_up(path, copy := Path("tuesday.db"))
    restore(path, backup)
    assert {file.stat().st_mode & 0o777 for file in (path, copy)} == {0o600}
    assert path.stat().st_uid == files.lock_path(path).stat().st_uid == owner


def test_a_backup_need_only_be_readable(path, backup, unprivileged):
    with unprivileged():
        backup.chmod(0)
        with pytest.raises(SetupError, match=r"monday\.db cannot be read \(Permission denied"):
            restore(path, backup)
        backup.chmod(0o444)
        restore(path, backup)
    assert query(path, SEASON) == [(1,)]


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        *((damage, "kwikslag.db is damaged") for damage in mishaps.DAMAGE),
        (mishaps.another_programs, "not a Kwikslag database"),
        (mishaps.a_folder, "not a Kwikslag database"),
        (Path.unlink, "does not exist"),
    ],
)
def test_no_backup_is_made_that_could_not_be_restored(path, mishap, cause):
    mishap(path)
    assert cause in refused(back_up, path, Path("monday.db"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("kwikslag.db", "already exists"),
        (".", "already exists"),
        ("broken-link", "already exists"),
        ("stray.db", "stray.db-wal already exists"),
        ("kwikslag.db-wal", "for itself"),
        ("kwikslag.db.before-9", "for itself"),
        ("nowhere/copy.db", "Check the path"),
    ],
)
def test_a_backup_goes_only_where_it_is_safe(path, name, cause):
    Path("broken-link").symlink_to("nothing")
    Path("stray.db-wal").touch()
    assert cause in refused(back_up, path, Path(name))


def test_a_backup_touches_no_file_with_a_similar_name(path):
    shutil.copy(path, "monday.db.partial")
    before = mishaps.contents(path.parent)
    back_up(path, copy := path.with_name("monday.db"))
    assert mishaps.contents(path.parent) == before | {copy: copy.read_bytes()}
