"""`kwikslag backup` and `kwikslag restore`. Each checks everything before it touches anything."""

import os
import shutil
import sys
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from stat import S_ISREG

from bot.settings import SetupError
from bot.storage import files, schema
from bot.storage.faults import explained

# Where SQLite's header keeps the application's ID.
_OWNER = slice(68, 72)


def back_up(path: Path, target: Path) -> None:
    """Copy the database as of one instant, even while the bot writes to it."""
    schema.check_sqlite()
    if not _is_ours(path):
        raise SetupError(f"There is no database of Kwikslag's at {path}. Check KWIKSLAG_DATABASE.")
    if taken := _taken(target):
        raise SetupError(f"{taken} already exists. Choose another name.")
    if files.real(target) in (*files.parts_of(path), files.lock_of(path)):
        raise SetupError(f"The database needs the name {target} for itself. Choose another.")
    with schema.opened(path) as connection:
        schema.check_sound(connection, path)
        files.copy(connection, path, target)


def restore(path: Path, backup: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the old database went, if there was one.

    Copying by hand is not safe: a write-ahead log left by a crash would be played into the backup.
    """
    schema.check_place(path)
    if not _is_ours(backup):
        raise SetupError(f"There is no backup of Kwikslag's at {backup}. Check the name.")
    if path.exists() and path.samefile(backup):
        raise SetupError(f"{backup} is the database itself. Name a backup instead.")
    if path.exists() and path.stat().st_size and not _is_ours(path):
        raise SetupError(
            f"{path} is not a Kwikslag database, so it stays. "
            "Change KWIKSLAG_DATABASE, or move that file away."
        )
    with schema.opened(backup) as connection:
        schema.check_known(connection, backup)
        schema.check_sound(connection, backup)
        lock = files.claim(path)
        try:
            with explained(path, "was not replaced"), files.draft_of(connection, path) as draft:
                return _swap(path, draft)
        finally:
            lock.release()


def _swap(path: Path, draft: Path) -> Path | None:
    aside = next(p for n in count(1) if not _taken(p := Path(f"{path}.replaced-{n}")))
    if path.exists():
        _give_same_access(path, draft)
    with ExitStack() as undo:
        for part, new_name in zip(files.parts_of(path), files.parts_of(aside), strict=True):
            if part.exists():
                part.rename(new_name)
                undo.callback(new_name.rename, part)
        draft.rename(path)
        undo.pop_all()
    return aside if aside.exists() else None


def _give_same_access(old: Path, new: Path) -> None:
    """Or a restore by root would leave a file that the bot's own user cannot write."""
    shutil.copymode(old, new)
    if sys.platform != "win32":
        # Only root may give a file away.
        with suppress(PermissionError):
            os.chown(new, old.stat().st_uid, old.stat().st_gid)


def _taken(path: Path) -> Path | None:
    """A stray write-ahead log takes a name too: it would be played into a database put there."""
    return next(filter(os.path.lexists, files.parts_of(path)), None)


def _is_ours(path: Path) -> bool:
    """By the header alone: SQLite may write to a file that it opens, and fails on a damaged one."""
    with explained(path, "cannot be read"), suppress(FileNotFoundError):
        if S_ISREG(path.stat().st_mode):
            with path.open("rb") as file:
                return int.from_bytes(file.read(100)[_OWNER]) == schema.APPLICATION_ID
    return False
