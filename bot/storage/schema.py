"""The database file: recognising it, migrating it and copying it. Everything here blocks."""

import sqlite3
from contextlib import closing, suppress
from importlib.resources import files
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.settings import SetupError

APPLICATION_ID = int.from_bytes(b"KWIK")


def migrations() -> list[str]:
    scripts = (entry for entry in files("migrations").iterdir() if entry.name.endswith(".sql"))
    return [entry.read_text("utf-8") for entry in sorted(scripts, key=lambda entry: entry.name)]


def claim(path: Path) -> BaseFileLock:
    """Become the one process that may write to this database."""
    lock = FileLock(f"{path}.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise SetupError(f"Another Kwikslag is using {path}. Stop that one first.") from None
    except OSError as error:
        raise SetupError(
            f"{path} cannot be written ({error.strerror}). Check KWIKSLAG_DATABASE."
        ) from None
    return lock


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """How many migrations the file has had. Refuses one that is not ours, or is newer than us."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
        raise SetupError(f"{path} is another program's database. Change KWIKSLAG_DATABASE.")
    if version > len(migrations()):
        raise SetupError(f"{path} is from a newer Kwikslag. Upgrade, or restore an older backup.")
    return int(version)


def migrate(path: Path) -> None:
    """Back up, then apply every pending migration in one transaction."""
    try:
        with closing(sqlite3.connect(path, isolation_level=None, timeout=2)) as connection:
            version = version_of(connection, path)
            if pending := migrations()[version:]:
                _apply(connection, path, version, pending)
            connection.execute("PRAGMA journal_mode = WAL")
    except sqlite3.Error as error:
        raise SetupError(
            f"{path} cannot be opened ({error}). Check KWIKSLAG_DATABASE, or restore a backup."
        ) from None


def _apply(connection: sqlite3.Connection, path: Path, version: int, pending: list[str]) -> None:
    if version:
        _copy(connection, path.with_name(f"{path.name}.before-{version + 1}"))
    script = "\n".join(pending)
    try:
        connection.executescript(
            f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version = {version + len(pending)}; COMMIT;"
        )
    except sqlite3.Error as error:
        connection.rollback()
        raise SetupError(
            f"{path} could not be migrated ({error}) and is as it was. "
            "Free some disk space, or go back to the previous release."
        ) from None


def open_existing(path: Path) -> closing[sqlite3.Connection]:
    if not path.is_file():
        raise SetupError(f"There is no database at {path}. Check KWIKSLAG_DATABASE.")
    return closing(sqlite3.connect(path))


def back_up(path: Path, target: Path) -> None:
    """Copy the database as of one instant, even while the bot writes to it."""
    if target.exists():
        raise SetupError(f"{target} already exists. Choose another name.")
    try:
        with open_existing(path) as connection:
            _copy(connection, target)
    except (sqlite3.Error, OSError) as error:
        raise SetupError(f"{path} could not be copied to {target} ({error}).") from None


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the old database went, if there was one.

    Copying by hand is not safe: a write-ahead log left by a crash would be played into the backup.
    """
    lock = claim(path)
    fresh = path.with_name(f"{path.name}.restoring")
    aside = next(p for n in count(1) if not (p := Path(f"{path}.replaced-{n}")).exists())
    try:
        with open_existing(backup) as connection:
            if not version_of(connection, backup):
                raise SetupError(f"{backup} is empty. Choose another backup.")
            _copy(connection, fresh)
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
        fresh.rename(path)
    except (sqlite3.Error, OSError) as error:
        raise SetupError(f"{backup} could not be restored ({error}).") from None
    finally:
        lock.release()
    return aside if aside.exists() else None


def _copy(connection: sqlite3.Connection, target: Path) -> None:
    # Under another name first, so that half a copy is never mistaken for a backup.
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    connection.execute("VACUUM INTO ?", (str(partial),))
    partial.replace(target)
