"""`kwikslag backup` and `kwikslag restore`. Each checks everything before it touches anything."""

from contextlib import ExitStack, suppress
from pathlib import Path
from stat import S_ISREG

from bot.settings import SetupError
from bot.storage import copies, files, schema
from bot.storage.faults import explained

# Where SQLite's header keeps the application's ID.
_OWNER = slice(68, 72)


def back_up(path: Path, target: Path) -> None:
    """Copy the database as of one instant, even while the bot writes to it."""
    schema.check_sqlite()
    if not _is_ours(path):
        raise SetupError(f"There is no database of Kwikslag's at {path}. Check KWIKSLAG_DATABASE.")
    if taken := files.taken(target):
        raise SetupError(f"{taken} already exists. Choose another name.")
    place = files.real(target)
    if place in (*files.parts_of(path), files.lock_of(path)) or copies.is_copy_of(path, place):
        raise SetupError(f"The database needs the name {target} for itself. Choose another.")
    with schema.opened(path) as connection:
        schema.check_sound(connection, path)
        files.copy(connection, target)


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
        with (
            files.claimed(path),
            explained(path, "was not replaced"),
            files.draft_of(connection, path) as draft,
        ):
            return _swap(path, draft)


def _swap(path: Path, draft: Path) -> Path | None:
    aside = copies.next_replaced(path)
    files.give_to_owner_of(path if path.exists() else path.parent, draft)
    with ExitStack() as undo:
        for part, new_name in zip(files.parts_of(path), files.parts_of(aside), strict=True):
            if part.exists():
                part.rename(new_name)
                undo.callback(new_name.rename, part)
        draft.rename(path)
        undo.pop_all()
    copies.make_private(path)
    return aside if aside.exists() else None


def _is_ours(path: Path) -> bool:
    """By the header alone: SQLite may write to a file that it opens, and fails on a damaged one."""
    with explained(path, "cannot be read"), suppress(FileNotFoundError):
        if S_ISREG(path.stat().st_mode):
            with path.open("rb") as file:
                return int.from_bytes(file.read(100)[_OWNER]) == schema.APPLICATION_ID
    return False
