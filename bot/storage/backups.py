"""Backs up and restores the database. Each checks everything before it changes anything."""

import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from bot.matches.forgetting import repeat_erasures
from bot.settings import Settings, SetupError
from bot.storage import copies, erasures, files, schema, shards, unfinished
from bot.storage.faults import as_setup_error
from bot.storage.shards import Shards


def back_up(path: Path, target: Path) -> None:
    """Copy the database as of one instant, even while the bot writes to it."""
    schema.check_sqlite()
    if not schema.is_kwikslag_database(path):
        found = "is not a Kwikslag database" if path.exists() else "does not exist"
        raise SetupError(f"{path} {found}. Check KWIKSLAG_DATABASE.")
    if taken := files.existing_part(target):
        raise SetupError(f"{taken} already exists. Choose another name.")
    place = files.real_path(target)
    if place in (*files.parts_of(path), files.lock_path(path)) or copies.is_copy_of(path, place):
        raise SetupError(f"The database needs the name {target} for itself. Choose another.")
    with schema.opened(path) as connection:
        schema.check_integrity(connection, path)
        files.copy(connection, target)


def restore(
    path: Path,
    backup: Path,
    settings: Settings | None = None,
    report: Callable[[str], object] = lambda line: None,
) -> Path | None:
    """Put a backup in the database's place. Returns where the old database went, if there was one.

    Copying by hand is not safe: a write-ahead log left by a crash would be played into the backup.
    """
    settings = settings or Settings.model_construct()
    schema.check_location(path)
    schema.check_named_database(backup)
    if path.exists() and path.samefile(backup):
        raise SetupError(f"{backup} is the database itself. Name a backup instead.")
    if path.exists() and path.stat().st_size and not schema.is_kwikslag_database(path):
        raise SetupError(
            f"{path} is not a Kwikslag database, so it stays. "
            "Change KWIKSLAG_DATABASE, or move that file away."
        )
    with schema.opened(backup) as connection:
        is_older = schema.check_compatible(connection, backup) < len(schema.migrations())
        schema.check_integrity(connection, backup)
        shards.check_same_shards(connection, backup, Shards.of(settings))
        lacks_erasure_record = not schema.has_table(connection, "erasures")
        with (
            files.claimed(path),
            as_setup_error(path, "was not replaced"),
            files.temporary_copy(connection, path) as draft,
        ):
            schema.migrate(draft, keep_copy=False)
            about_erasures = _carry_over(path, draft, settings, unrecorded=lacks_erasure_record)
            with schema.opened(draft) as restored:
                about_games = unfinished.describe(restored)
            old_path = _replace_database(path, draft)
    report(f"Restored {backup} to {path}")
    if is_older:
        report(
            "It was migrated to this release's format. "
            "To go back to an earlier release, restore the backup with that release."
        )
    if old_path:
        kept = f"The bot deletes it after {copies.KEPT_DAYS} days."
        report(f"The replaced database is now {old_path}. {kept}")
    report(about_erasures)
    for line in about_games:
        report(line)
    return old_path


def _carry_over(path: Path, draft: Path, settings: Settings, *, unrecorded: bool) -> str:
    """Take over the old database's erasures, its dates and known sheets. Return a summary.

    The backup's own release may have left erasures `unrecorded`.
    """
    cannot = (
        "Erasures made since the backup cannot be repeated, because {}. "
        "If anyone used /forget-me since then, they must use it again."
    )
    if not path.exists():
        return cannot.format("there was no database to replace")
    try:
        with closing(sqlite3.connect(files.duplicate(path, draft.with_name("old")))) as old:
            if not schema.has_table(old, "erasures"):
                return cannot.format("the replaced database has no record of them")
            known = erasures.recorded_in(old)
            removals = old.execute("SELECT removed_at, id FROM servers").fetchall()
            sheets = old.execute("SELECT * FROM known_sheets").fetchall()
            noticed = old.execute("SELECT name, modified, noticed_at FROM copies").fetchall()
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return cannot.format("the replaced database is damaged")
    erased = repeat_erasures(draft, known, settings)
    with schema.opened(draft) as new:
        new.execute("BEGIN")
        # People do not forget the rules that they have read since the backup.
        new.executemany("INSERT OR IGNORE INTO servers (id) VALUES (?)", [s[:1] for s in sheets])
        new.executemany("INSERT OR REPLACE INTO known_sheets VALUES (?, ?, ?)", sheets)
        new.executemany("UPDATE servers SET removed_at = ? WHERE id = ?", removals)
        new.executemany("INSERT OR REPLACE INTO copies VALUES (?, ?, ?)", noticed)
        new.execute("COMMIT")
    summary = "The replaced database records no erasure since the backup."
    if any(erased):
        summary = f"Erased {erased} again, as had been done since the backup."
    if unrecorded:
        summary += (
            " But the backup's release kept no record of erasures. If anyone used /forget-me "
            "with that release after the backup, they must use it again."
        )
    return summary


def _replace_database(path: Path, draft: Path) -> Path | None:
    old_path = copies.next_replaced_path(path)
    files.copy_owner(path if path.exists() else path.parent, draft)
    with ExitStack() as undo:
        for part, new_name in zip(files.parts_of(path), files.parts_of(old_path), strict=True):
            if part.exists():
                part.rename(new_name)
                undo.callback(new_name.rename, part)
        draft.rename(path)
        undo.pop_all()
    copies.make_private(path)
    return old_path if old_path.exists() else None
