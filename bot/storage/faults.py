"""What a failure of SQLite or of the disk means to the host."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.settings import SetupError

_FREE_SPACE = "Free some disk space."
_ALLOW = "Check the owner and permissions of the file and its folder."
_CHECK_PATH = "Check the path."
_SQLITE_CURES = {
    sqlite3.SQLITE_BUSY: "Close the other program that has it open.",
    sqlite3.SQLITE_CANTOPEN: _ALLOW,
    sqlite3.SQLITE_FULL: _FREE_SPACE,
    sqlite3.SQLITE_IOERR: "Check that the disk is local, sound and not full.",
    sqlite3.SQLITE_READONLY: _ALLOW,
}
_SYSTEM_CURES: dict[int | None, str] = {
    errno.EACCES: _ALLOW,
    errno.EDQUOT: _FREE_SPACE,
    errno.ELOOP: _CHECK_PATH,
    errno.ENAMETOOLONG: _CHECK_PATH,
    errno.ENOENT: _CHECK_PATH,
    errno.ENOSPC: _FREE_SPACE,
    errno.ENOTDIR: _CHECK_PATH,
    errno.EPERM: _ALLOW,
    errno.EROFS: "Choose a disk that can be written.",
}


def code_of(error: sqlite3.Error) -> int:
    """SQLite's primary result code. An error of Python's own making has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: sqlite3.Error) -> bool:
    return code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def damaged(path: Path, sign: str) -> str:
    return f"{path} is damaged ({sign}). Restore a backup from before the damage."


def explain(error: sqlite3.Error | OSError, path: Path, failure: str) -> str:
    """`failure` says what went wrong with the file, as in "cannot be written"."""
    if isinstance(error, OSError):
        reason, cure = error.strerror or str(error), _SYSTEM_CURES.get(error.errno, "")
    elif str(error).startswith("Could not decode"):
        # The rest of this error quotes the text, which may be a name or a hand.
        return damaged(path, "some of its text is garbled")
    elif is_damage(error):
        # What follows a bracket quotes the damaged bytes.
        return damaged(path, str(error).partition(" (")[0])
    else:
        reason, cure = str(error), _SQLITE_CURES.get(code_of(error), "")
    return f"{path} {failure} ({reason}). {cure}".strip()


@contextmanager
def explained(path: Path, failure: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise SetupError(explain(error, path, failure)) from None
