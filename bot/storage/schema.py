"""Recognises, checks and migrates the database. Everything here blocks."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib import resources
from pathlib import Path
from stat import S_ISREG

from bot.settings import SetupError
from bot.storage import copies, files
from bot.storage.faults import as_setup_error, damage_message, explain, result_code

APPLICATION_ID = int.from_bytes(b"KWIK")
# Where SQLite's header keeps the application's ID.
_APPLICATION_ID_BYTES = slice(68, 72)
# The first release whose VACUUM INTO can copy a read-only file, as a backup may be.
OLDEST_SQLITE = (3, 28, 0)
# Long enough for the doctor to get a turn between the moves of a busy bot.
BUSY_SECONDS = 5
# Even with `secure_delete`, a page that SQLite has rearranged can keep an old copy of a row.
REWRITE = "VACUUM; UPDATE host SET rewrite_due = 0;"


def migrations() -> list[str]:
    scripts = (e for e in resources.files("migrations").iterdir() if e.name.endswith(".sql"))
    return [entry.read_text("utf-8") for entry in sorted(scripts, key=lambda entry: entry.name)]


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise SetupError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Kwikslag needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Install a Python with a newer one."
        )


def check_location(path: Path) -> None:
    """Refuse a machine or a path where no database could be kept. It leaves nothing behind."""
    check_sqlite()
    files.check_writable(path)


def is_kwikslag_database(path: Path) -> bool:
    """Read only the header, since SQLite may write to a file and fails on a damaged one."""
    with as_setup_error(path, "cannot be read"), suppress(FileNotFoundError):
        if S_ISREG(path.stat().st_mode):
            with path.open("rb") as file:
                return int.from_bytes(file.read(100)[_APPLICATION_ID_BYTES]) == APPLICATION_ID
    return False


def check_named_database(path: Path) -> None:
    """Refuse a file named on the command line if it is missing or is not a Kwikslag database."""
    if not is_kwikslag_database(path):
        raise SetupError(
            f"{path} is not a Kwikslag database. Name another file."
            if path.exists()
            else f"There is no file at {path}. Check the name."
        )


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    with (
        as_setup_error(path, "cannot be read"),
        closing(sqlite3.connect(path, isolation_level=None, timeout=BUSY_SECONDS)) as connection,
    ):
        # Damage can turn a name in the file into something that is not text.
        try:
            yield connection
        except UnicodeDecodeError:
            raise SetupError(damage_message(path, "its list of tables is garbled")) from None


def check_usable(connection: sqlite3.Connection, path: Path) -> int:
    """Refuse a database that the bot could not play on. Returns its count of migrations."""
    version = check_compatible(connection, path)
    check_integrity(connection, path)
    with as_setup_error(path, "cannot be written"):
        connection.executescript(f"BEGIN IMMEDIATE; PRAGMA user_version = {version}; ROLLBACK;")
    return version


def check_compatible(connection: sqlite3.Connection, path: Path) -> int:
    """Refuse a file that is not ours, or is newer than us. Returns its count of migrations."""
    try:
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
    except sqlite3.DatabaseError as error:
        if result_code(error) != sqlite3.SQLITE_NOTADB:
            raise
        raise SetupError(
            f"{path} is not a database. Change KWIKSLAG_DATABASE or, if it once was one, "
            "move it away and restore a backup."
        ) from None
    if owner != APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise SetupError(f"{path} is another program's database. Change KWIKSLAG_DATABASE.")
    if (version := _version_of(connection)) > len(migrations()):
        raise SetupError(f"{path} is from a newer Kwikslag. Upgrade, or restore an older backup.")
    return version


def _version_of(connection: sqlite3.Connection) -> int:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    return int(version)


def has_table(connection: sqlite3.Connection, name: str) -> bool:
    query = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?"
    return connection.execute(query, (name,)).fetchone() is not None


def check_integrity(connection: sqlite3.Connection, path: Path) -> None:
    """Read every page, and check that every column of the applied migrations exists."""
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise SetupError(damage_message(path, "it fails SQLite's own check"))
    version = _version_of(connection)
    if version <= len(migrations()):
        with closing(sqlite3.connect(":memory:")) as model:
            model.executescript("\n".join(migrations()[:version]))
            if lacking := _columns(model) - _columns(connection):
                raise SetupError(damage_message(path, f"it lacks {min(lacking)}"))


def _columns(connection: sqlite3.Connection) -> set[str]:
    query = (
        "SELECT t.name || '.' || c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c "
        "WHERE t.type = 'table'"
    )
    return {name for (name,) in connection.execute(query)}


def migrate(path: Path, *, keep_copy: bool = True) -> bool:
    """Check, back up, then apply every pending migration in one transaction.

    Returns whether the database is new.
    """
    if not path.exists():
        # SQLite gives the files that it makes beside the database the same permissions.
        with as_setup_error(path, "cannot be created"):
            path.touch(files.PRIVATE)
    with opened(path) as connection:
        version = check_usable(connection, path)
        if pending := migrations()[version:]:
            if version and keep_copy:
                files.copy(connection, copies.pre_migration_path(path, version + 1))
            _apply(connection, path, version, pending)
        with as_setup_error(path, "cannot be written"):
            connection.execute("PRAGMA journal_mode = WAL")
    return version == 0


def _apply(connection: sqlite3.Connection, path: Path, version: int, pending: list[str]) -> None:
    script = "\n".join(pending)
    # Some builds turn them on, and dropping a table to make it again would then empty others.
    connection.execute("PRAGMA foreign_keys = OFF")
    try:
        connection.executescript(
            f"BEGIN IMMEDIATE;\n{script}\nPRAGMA user_version = {version + len(pending)}; COMMIT;"
        )
    except sqlite3.Error as error:
        connection.rollback()
        cause = explain(error, path, "could not be migrated")
        raise SetupError(f"{cause} It is as it was, so the previous release can use it.") from None
