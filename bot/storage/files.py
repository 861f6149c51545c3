"""The database as files on a disk: whether they can be written, who holds them, and copies."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG
from tempfile import TemporaryDirectory, TemporaryFile

from filelock import BaseFileLock, FileLock, Timeout

from bot.settings import SetupError
from bot.storage.faults import explained


class _InUseError(SetupError):
    """Another process has claimed the database."""


def real(path: Path) -> Path:
    # Not `Path.resolve`, which before Python 3.13 raises `RuntimeError` at a loop of links.
    with explained(path, "cannot be found"):
        return Path(os.path.realpath(path))


def parts_of(path: Path) -> list[Path]:
    """A database and the files that SQLite keeps beside it, which belong together."""
    return [Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def lock_of(path: Path) -> Path:
    return Path(f"{path}.lock")


def check_writable(path: Path) -> None:
    """Try it: permissions do not show a full disk, and SQLite does not say which file refuses."""
    for file in (*parts_of(path), lock_of(path)):
        with explained(file, "cannot be written"), suppress(FileNotFoundError):
            if not S_ISREG(file.stat().st_mode):
                kind = "a folder" if file.is_dir() else "not an ordinary file"
                raise SetupError(f"{file} is {kind}. KWIKSLAG_DATABASE must name a file.")
            file.open("r+b").close()
    folder = next(parent for parent in path.parents if parent.exists())
    with explained(folder, "cannot be written"), TemporaryFile(dir=folder) as trial:
        trial.write(bytes(4096))
        trial.flush()


def claim(path: Path) -> BaseFileLock:
    """Become the one process that may write to this database."""
    lock = FileLock(lock_of(path), blocking=False, thread_local=False)
    with explained(lock_of(path), "cannot be written"):
        try:
            lock.acquire()
        except Timeout:
            raise _InUseError(f"Another Kwikslag is using {path}. Stop that one first.") from None
    return lock


def is_claimed(path: Path) -> bool:
    try:
        if lock_of(path).exists():
            claim(path).release()
    except _InUseError:
        return True
    return False


@contextmanager
def draft_of(connection: sqlite3.Connection, target: Path) -> Iterator[Path]:
    """A whole copy, ready to be renamed to `target`, so that half of one is never found there."""
    with TemporaryDirectory(prefix="kwikslag-partial-", dir=target.parent) as folder:
        draft = Path(folder, "copy").absolute()
        connection.execute("VACUUM INTO ?", (str(draft),))
        # Older releases of SQLite leave the copy in the system's cache.
        with draft.open("r+b") as file:
            os.fsync(file)
        yield draft


def copy(connection: sqlite3.Connection, path: Path, target: Path) -> None:
    """Copy the database at `path` as of one instant, and keep the copy as private as it is."""
    with explained(target, "cannot be written"), draft_of(connection, target) as draft:
        shutil.copymode(path, draft)
        draft.replace(target)
