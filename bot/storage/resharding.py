"""Builds one process's database from the databases of earlier ones, for `kwikslag reshard`."""

import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from bot.matches.forgetting import repeat_erasures
from bot.settings import Settings, SetupError
from bot.storage import erasures, files, schema, shards, totals
from bot.storage.erasures import Erasure
from bot.storage.faults import as_setup_error
from bot.storage.shards import Shards

# These describe a file and not its servers, so no row of them is copied as a server's.
NON_SERVER_TABLES = {"host", "copies", "erasures"}


@dataclass
class _Source:
    """This is one of the old databases. Only its private `copy` is ever opened."""

    path: Path
    copy: Path
    servers: set[int]
    served: Shards | None
    erasures: set[Erasure]


def build(
    path: Path,
    old_paths: Sequence[Path],
    settings: Settings,
    prefer: Path | None,
    report: Callable[[str], object],
) -> None:
    """Build the database at `path`. A server that two old ones hold is taken from `prefer`."""
    own = Shards.of(settings)
    schema.check_location(path)
    _require_name_free(path)
    old_paths = list(dict.fromkeys(map(files.real_path, old_paths)))
    prefer = prefer and files.real_path(prefer)
    if prefer and prefer not in old_paths:
        raise SetupError(f"--prefer must name one of the old databases, and {prefer} is not one.")
    with (
        files.claimed(path),
        as_setup_error(path, "was not built"),
        files.workspace(path.parent) as folder,
    ):
        sources = [_read(old, folder / f"old-{n}", own) for n, old in enumerate(old_paths)]
        notes = _choose_one_source_for_each_server(sources, prefer, settings)
        schema.migrate(draft := folder / "new")
        with schema.opened(draft) as connection:
            for source in sources:
                notes += _add(connection, source)
            shards.record(connection, own)
        files.copy_owner(path.parent, draft)
        _require_name_free(path)
        draft.rename(path)

    report(f"Built {path} for {own}:")
    for source in sources:
        report(f"  {len(source.servers)} server(s) from {source.path}")
    if not own.are_covered_by([source.served or Shards() for source in sources]):
        notes.append(
            "Some of these shards were served by none of those databases, so their servers start "
            "empty. If you left one out, delete the new database and run this again."
        )
    for note in notes:
        report(note)
    report(
        "The bot erases nothing from the old databases. Delete them once every process has its own."
    )


def _require_name_free(path: Path) -> None:
    taken = files.existing_part(path)
    if taken == path:
        raise SetupError(
            f"{path} already exists, and is never overwritten. "
            "Set KWIKSLAG_DATABASE to a new name for the new database."
        )
    if taken:
        raise SetupError(
            f"{taken} belongs to a database that was at {path}, and may hold its last moves. "
            "If you renamed that database, rename its -wal and -shm files to match."
        )


def _read(old: Path, copy: Path, own: Shards) -> _Source:
    schema.check_named_database(old)
    _require_unused(old)
    files.duplicate(old, copy)
    # A bot that started meanwhile may have changed it under the copy.
    _require_unused(old)
    try:
        schema.migrate(copy, keep_copy=False)
        with schema.opened(copy) as connection:
            servers = set(filter(own.has_server, shards.servers_in(connection)))
            return _Source(
                old,
                copy,
                servers,
                shards.recorded_shards(connection),
                erasures.recorded_in(connection),
            )
    except SetupError as error:
        raise SetupError(str(error).replace(str(copy), str(old))) from None


def _require_unused(old: Path) -> None:
    if files.is_claimed(old):
        raise SetupError(f"A running Kwikslag is using {old}. Stop that one first.")


def _choose_one_source_for_each_server(
    sources: Sequence[_Source], prefer: Path | None, settings: Settings
) -> list[str]:
    """Two histories of one server cannot be added up, so the host must choose between them."""
    notes = []
    seen: list[_Source] = []
    for source in sorted(sources, key=lambda source: source.path != prefer):
        for first in seen:
            if not (both := first.servers & source.servers):
                continue
            if first.path != prefer:
                raise SetupError(
                    f"{first.path} and {source.path} both hold {len(both)} server(s), such as "
                    f"{min(both)}. Leave out the one that is out of date, or name the one to take "
                    "such servers from with --prefer."
                )
            source.servers -= both
            notes.append(f"Left out {len(both)} server(s) of {source.path} that {prefer} also has.")
            erased = repeat_erasures(first.copy, source.erasures, settings)
            if any(erased):
                notes.append(f"Erased {erased} again, as {source.path} had done.")
                with schema.opened(first.copy) as connection:
                    first.servers &= set(shards.servers_in(connection))
        seen.append(source)
    return notes


def _add(connection: sqlite3.Connection, source: _Source) -> list[str]:
    connection.execute("PRAGMA foreign_keys = OFF")
    connection.execute("ATTACH ? AS old", (str(source.copy),))
    connection.execute("BEGIN")
    connection.execute("CREATE TEMP TABLE wanted (id INTEGER PRIMARY KEY)")
    connection.executemany("INSERT INTO wanted VALUES (?)", [(s,) for s in source.servers])
    tables = _server_tables(connection)
    notes = _renumber_clashing_games(connection, tables)
    for table, columns in tables.items():
        connection.execute(_copy_statement(table, columns))
    connection.executemany(*erasures.record_write(source.erasures))
    connection.executescript("DROP TABLE wanted; DETACH old;")
    return notes


def _server_tables(connection: sqlite3.Connection) -> dict[str, list[str]]:
    """Return the columns of each table that holds servers' data."""
    tables: dict[str, list[str]] = {}
    for table, column in connection.execute(
        "SELECT t.name, c.name FROM main.sqlite_master AS t, pragma_table_info(t.name) AS c "
        "WHERE t.type = 'table'"
    ):
        if table not in NON_SERVER_TABLES:
            tables.setdefault(table, []).append(column)
    return tables


def _copy_statement(table: str, columns: list[str]) -> str:
    """Return the statement that copies a table's rows for the wanted servers."""
    if table == "servers":
        rows = "id IN wanted"
    elif "server_id" in columns:
        rows = "server_id IN wanted"
    elif "game_id" in columns:
        rows = "game_id IN (SELECT id FROM old.games WHERE server_id IN wanted)"
    else:
        raise NotImplementedError(f"reshard cannot tell whose the rows of {table} are")
    # The log and the outbox are read in the order of their rows.
    order = "ORDER BY rowid" if table in ("facts", "outbox") else ""
    # Every database numbers its facts from 1, so they get new numbers.
    names = ", ".join(name for name in columns if (table, name) != ("facts", "id"))
    return (
        f"INSERT INTO main.{table} ({names}) SELECT {names} FROM old.{table} WHERE {rows} {order}"
    )


def _renumber_clashing_games(
    connection: sqlite3.Connection, tables: dict[str, list[str]]
) -> list[str]:
    """Two processes can have given one ID to two servers' weekly card nights."""
    clashes = connection.execute(
        "SELECT id, server_id FROM old.games "
        "WHERE server_id IN wanted AND id IN (SELECT id FROM main.games)"
    ).fetchall()
    used = "SELECT 1 FROM main.games WHERE id = ?1 UNION SELECT 1 FROM old.games WHERE id = ?1"
    notes = []
    for game, server in clashes:
        free = next(n for n in count(game + 1) if not connection.execute(used, (n,)).fetchall())
        connection.execute("UPDATE old.games SET id = ? WHERE id = ?", (free, game))
        for table in (table for table, columns in tables.items() if "game_id" in columns):
            connection.execute(
                f"UPDATE old.{table} SET game_id = ? WHERE game_id = ?", (free, game)
            )
        connection.execute(
            "UPDATE old.totals SET scope = ? WHERE scope = ? AND server_id = ?",
            (totals.tournament_scope(free), totals.tournament_scope(game), server),
        )
        notes.append(
            f"Game {game} of server {server} is now game {free}, as another server has that ID. "
            "The buttons on its earlier messages no longer work."
        )
    return notes
