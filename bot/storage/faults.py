"""Explains a failure of SQLite or of the disk to the host."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.settings import SetupError

_FREE_SPACE = "Free some disk space."
_CHECK_PERMISSIONS = "Check the owner and permissions of the file and its folder."
_CHECK_PATH = "Check the path."
_SQLITE_HINTS = {
    sqlite3.SQLITE_BUSY: "Close the other program that has it open.",
    sqlite3.SQLITE_CANTOPEN: _CHECK_PERMISSIONS,
    sqlite3.SQLITE_FULL: _FREE_SPACE,
    sqlite3.SQLITE_IOERR: "Check that the disk is local, sound and not full.",
    sqlite3.SQLITE_READONLY: _CHECK_PERMISSIONS,
}
_SYSTEM_HINTS: dict[int | None, str] = {
    errno.EACCES: _CHECK_PERMISSIONS,
    errno.EDQUOT: _FREE_SPACE,
    errno.ELOOP: _CHECK_PATH,
    errno.ENAMETOOLONG: _CHECK_PATH,
    errno.ENOENT: _CHECK_PATH,
    errno.ENOSPC: _FREE_SPACE,
    errno.ENOTDIR: _CHECK_PATH,
    errno.EPERM: _CHECK_PERMISSIONS,
    errno.EROFS: "Choose a disk that can be written.",
}


def result_code(error: sqlite3.Error) -> int:
    """Return SQLite's primary result code, or 0 for an error that Python itself raised."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_corruption(error: sqlite3.Error) -> bool:
    return result_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def damage_message(path: Path, symptom: str) -> str:
    return f"{path} is damaged ({symptom}). Restore a backup from before the damage."


def explain(error: sqlite3.Error | OSError, path: Path, failure: str) -> str:
    """`failure` says what went wrong with the file, as in "cannot be written"."""
    if isinstance(error, OSError):
        reason, hint = error.strerror or str(error), _SYSTEM_HINTS.get(error.errno, "")
    elif str(error).startswith("Could not decode"):
        # The rest of this error quotes the text, which may be a name or a hand.
        return damage_message(path, "some of its text is garbled")
    elif is_corruption(error):
        # What follows a bracket quotes the damaged bytes.
        return damage_message(path, str(error).partition(" (")[0])
    else:
        reason, hint = str(error), _SQLITE_HINTS.get(result_code(error), "")
    return f"{path} {failure} ({reason}). {hint}".strip()


@contextmanager
def as_setup_error(path: Path, failure: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise SetupError(explain(error, path, failure)) from None
