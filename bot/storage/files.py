"""Handles the database's files on disk: their permissions, locks and temporary copies."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from stat import S_ISREG
from tempfile import TemporaryDirectory, TemporaryFile

from filelock import BaseFileLock, FileLock, Timeout

from bot.settings import SetupError
from bot.storage.faults import as_setup_error

if sys.platform != "win32":
    import fcntl

PRIVATE = 0o600
_WORKSPACE_PREFIX = "kwikslag-partial-"


def real_path(path: Path) -> Path:
    # Not `Path.resolve`, which before Python 3.13 raises `RuntimeError` at a loop of links.
    with as_setup_error(path, "cannot be found"):
        return Path(os.path.realpath(path))


def parts_of(path: Path) -> list[Path]:
    """Return the database's path and those of the files that SQLite keeps beside it."""
    return [Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def wal_path(path: Path) -> Path:
    return Path(f"{path}-wal")


def lock_path(path: Path) -> Path:
    return Path(f"{path}.lock")


def existing_part(path: Path) -> Path | None:
    """Return any file that uses this name. SQLite would apply a stray log to a new database."""
    return next(filter(os.path.lexists, parts_of(path)), None)


def check_writable(path: Path) -> None:
    """Try writing, since permissions do not show a full disk and SQLite does not name the file."""
    for file in (*parts_of(path), lock_path(path)):
        with as_setup_error(file, "cannot be written"), suppress(FileNotFoundError):
            if not S_ISREG(file.stat().st_mode):
                kind = "a folder" if file.is_dir() else "not an ordinary file"
                raise SetupError(f"{file} is {kind}. KWIKSLAG_DATABASE must name a file.")
            file.open("r+b").close()
    folder = path.parent
    if not folder.exists():
        raise SetupError(
            f"The folder {folder} does not exist. Check that its disk is mounted and that "
            "KWIKSLAG_DATABASE is right, or create it."
        )
    with as_setup_error(folder, "cannot be written"), TemporaryFile(dir=folder) as trial:
        trial.write(bytes(4096))
        trial.flush()


def non_private_files(path: Path) -> list[Path]:
    """Return the files of this database that anyone but their owner can access."""
    if sys.platform == "win32":
        # There a file's folder decides who may read it.
        return []
    present = (file for file in (*parts_of(path), lock_path(path)) if file.is_file())
    return [file for file in present if file.stat().st_mode & 0o077]


def copy_owner(model: Path, file: Path) -> None:
    """Give `file` the owner of `model`, so that the bot can open what root has made."""
    if sys.platform != "win32":
        # Only root may give a file away.
        with suppress(PermissionError):
            os.chown(file, model.stat().st_uid, model.stat().st_gid, follow_symlinks=False)


def _lock(file: Path) -> BaseFileLock:
    return FileLock(file, mode=PRIVATE, blocking=False, thread_local=False)


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Lock the database, so that no other process can write to it."""
    in_use = SetupError(f"Another Kwikslag is using {path}. Stop that one first.")
    with ExitStack() as held:
        with as_setup_error(lock_path(path), "cannot be written"):
            if _is_locked(wal_path(path)):
                raise in_use
            try:
                held.enter_context(_lock(lock_path(path)))
            except Timeout:
                raise in_use from None
            copy_owner(path if path.exists() else path.parent, lock_path(path))
        yield


@contextmanager
def wal_locked(path: Path) -> Iterator[None]:
    """Show that the database is in use even after somebody has deleted its lock file.

    The mark is on the write-ahead log, because SQLite keeps locks of its own on the other files.
    Windows lets nobody delete a lock file that is held.
    """
    if sys.platform == "win32":
        yield
    else:
        with wal_path(path).open("rb") as log:
            fcntl.flock(log, fcntl.LOCK_EX)
            yield


def is_claimed(path: Path) -> bool:
    with as_setup_error(path, "cannot be read"):
        return _is_locked(lock_path(path)) or _is_locked(wal_path(path))


def _is_locked(file: Path) -> bool:
    """Test the lock without needing write access or changing the file."""
    locked = PermissionError if sys.platform == "win32" else BlockingIOError
    try:
        with file.open("rb") as opened:
            if sys.platform == "win32":
                # There a locked byte cannot be read.
                opened.read(1)
            else:
                fcntl.flock(opened, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except FileNotFoundError:
        return False
    except locked:
        return True
    return False


@contextmanager
def workspace(folder: Path) -> Iterator[Path]:
    """Yield a private folder for unfinished copies, which is locked while it is in use."""
    remove_partial_copies(folder)
    with (
        TemporaryDirectory(prefix=_WORKSPACE_PREFIX, dir=folder) as name,
        _lock(Path(name, "lock")),
    ):
        yield Path(name).absolute()


def remove_partial_copies(folder: Path) -> None:
    """Remove the workspaces of processes that were killed. Other users' are theirs to remove."""
    for left in folder.glob(f"{_WORKSPACE_PREFIX}*"):
        with suppress(OSError):
            if not _is_locked(left / "lock"):
                shutil.rmtree(left)


@contextmanager
def temporary_copy(connection: sqlite3.Connection, target: Path) -> Iterator[Path]:
    """Yield a complete copy to rename to `target`, so that half a copy is never found there."""
    with workspace(target.parent) as folder:
        draft = folder / "copy"
        draft.touch(PRIVATE)
        connection.execute("VACUUM INTO ?", (str(draft),))
        # Older releases of SQLite leave the copy in the system's cache.
        with draft.open("r+b") as file:
            os.fsync(file)
        yield draft


def copy(connection: sqlite3.Connection, target: Path) -> None:
    """Copy the connection's database as of one instant."""
    with as_setup_error(target, "cannot be written"), temporary_copy(connection, target) as draft:
        draft.replace(target)


def duplicate(path: Path, target: Path) -> Path:
    """Copy a database that nobody is using, with the log that a crash may have left.

    SQLite itself is not used, since it writes even to a database that it only reads.
    """
    for part, copied in zip(parts_of(path), parts_of(target), strict=True):
        if part.exists() and not copied.name.endswith("-shm"):
            with as_setup_error(part, "cannot be copied"):
                copied.touch(PRIVATE)
                shutil.copyfile(part, copied)
    return target
