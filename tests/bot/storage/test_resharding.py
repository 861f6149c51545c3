"""`kwikslag reshard`, and a process's refusal of a database that is not its own."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.settings import SetupError
from bot.storage import files, schema, shards
from bot.storage.database import Database
from bot.storage.shards import Shards
from tests.bot.storage import mishaps
from tests.stored import query

RELEASED = Path(__file__).parents[2] / "released"
FORMATS = range(1, len(schema.migrations()) + 1)
# Of two shards, these are on the first and the second.
EVEN, ODD = 1000 << 22, 1001 << 22


def kwikslag(*arguments, into="new.db", own=None):
    environment = {"KWIKSLAG_DATABASE": into}
    if own:
        ids = ",".join(map(str, own.ids))
        environment |= {"KWIKSLAG_SHARD_COUNT": str(own.count), "KWIKSLAG_SHARD_IDS": ids}
    return CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)


def reshard(*arguments, **where):
    result = kwikslag("reshard", *arguments, **where)
    assert result.exit_code == 0, result.output
    return result.output


def refused(*arguments, **where):
    before = mishaps.contents(Path())
    result = kwikslag("reshard", *arguments, **where)
    assert result.exit_code == 1 and result.output.count("\n") == 1
    assert mishaps.contents(Path()) == before
    return result.output


def columns(path):
    found = {}
    for table, column in query(
        path,
        "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c "
        "WHERE t.type = 'table'",
    ):
        found.setdefault(table, []).append(column)
    return found


def old_database(name, server, version=FORMATS[-1], shift=0):
    """A stored database with games in progress, as that of another server."""
    path = Path(shutil.copy(RELEASED / f"format-{version}.sqlite", name))
    query(path, "UPDATE servers SET id = ?", server)
    query(path, "UPDATE games SET id = id + ?", shift)
    query(
        path,
        "UPDATE totals SET scope = 'tournament ' || (substr(scope, 12) + ?) "
        "WHERE scope LIKE 'tournament %'",
        shift,
    )
    for table, names in columns(path).items():
        if "server_id" in names:
            query(path, f"UPDATE {table} SET server_id = ?", server)
        if "game_id" in names:
            query(path, f"UPDATE {table} SET game_id = game_id + ?", shift)
    return path


def rows(*paths):
    """Everything that these hold about their servers. A fact goes by its place in its game."""
    found = {}
    for path in paths:
        for table in columns(path).keys() - {"host", "copies"}:
            what = "*"
            if table == "facts":
                what = "game_id, row_number() OVER (PARTITION BY game_id ORDER BY id), kind, data"
            found.setdefault(table, set()).update(query(path, f"SELECT {what} FROM main.{table}"))
    return found


def migrated(path):
    copy = files.duplicate(path, Path(f"migrated-{path}"))
    schema.migrate(copy, keep_copy=False)
    return copy


def crash(path):
    """Leave a change in the write-ahead log alone."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; UPDATE servers SET season = 9;")
        left = {part: part.read_bytes() for part in files.parts_of(path) if part.exists()}
    for part, content in left.items():
        part.write_bytes(content)


@pytest.mark.parametrize("version", FORMATS)
def test_every_row_moves_with_its_server_and_the_old_files_stay_as_they_are(version):
    """A new table that has neither `server_id` nor `game_id` fails here."""
    even, odd = old_database("even.db", EVEN, version), old_database("odd.db", ODD, shift=1 << 40)
    crash(even)
    files.lock_path(even).touch()
    before = {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in Path().iterdir()}

    reshard("even.db", "odd.db", into="one.db")
    for shard in (0, 1):
        reshard("one.db", into=f"{shard}.db", own=Shards(2, (shard,)))
    reshard("1.db", "0.db", into="again.db")

    made = {Path(f"{name}.db{end}") for name in ("one", 0, 1, "again") for end in ("", ".lock")}
    assert set(Path().iterdir()) == made | before.keys()
    assert {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in before} == before
    assert {file.stat().st_mode & 0o777 for file in made} == {0o600}
    even, odd = migrated(even), migrated(odd)
    assert rows("0.db") == rows(even) and rows("1.db") == rows(odd)
    assert rows("again.db") == rows("one.db") == rows(even, odd)
    assert query("again.db", "SELECT season FROM servers WHERE id = ?", EVEN) == [(9,)]
    assert not query("again.db", "PRAGMA foreign_key_check")


def test_games_of_two_servers_that_share_an_id_are_both_kept():
    old_database("even.db", EVEN), old_database("odd.db", ODD)

    assert "as another server has that ID" in reshard("even.db", "odd.db", into="one.db")

    reshard("one.db", into="1.db", own=Shards(2, (1,)))
    assert rows("1.db") == rows(old_database("renumbered.db", ODD, shift=1))


def test_a_server_in_two_databases_is_taken_only_from_the_one_that_the_host_prefers():
    old_database("stale.db", EVEN)
    query(old_database("fresh.db", EVEN), "UPDATE servers SET season = 7")

    assert f"both hold 1 server(s), such as {EVEN}" in refused("stale.db", "fresh.db")
    assert "must name one of" in refused("stale.db", "fresh.db", "--prefer", "other.db")
    assert "Left out 1 server(s) of" in reshard("stale.db", "fresh.db", "--prefer", "fresh.db")

    assert rows("new.db") == rows("fresh.db")


def test_a_duplicate_server_of_other_shards_is_ignored():
    old_database("stale.db", EVEN), old_database("fresh.db", EVEN), old_database("odd.db", ODD)
    reshard("stale.db", "fresh.db", "odd.db", "./odd.db", own=Shards(2, (1,)))
    assert rows("new.db") == rows("odd.db")


def test_a_database_that_was_left_out_is_pointed_out():
    old_database("even.db", EVEN)
    for shard in (0, 1):
        reshard("even.db", into=f"{shard}.db", own=Shards(2, (shard,)))
    assert "served by none of those" in reshard("0.db")
    assert "served by none of those" not in reshard("0.db", "1.db", into="whole.db")


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        *((damage, "odd.db is damaged") for damage in mishaps.DAMAGE),
        (mishaps.from_a_newer_release, "odd.db is from a newer Kwikslag"),
        (mishaps.another_programs, "odd.db is not a Kwikslag database"),
        (mishaps.a_letter, "odd.db is not a Kwikslag database"),
        (mishaps.a_folder, "odd.db is not a Kwikslag database"),
        (Path.unlink, "There is no file at"),
    ],
)
def test_nothing_is_built_from_a_bad_database(mishap, cause):
    old_database("even.db", EVEN)
    schema.migrate(odd := Path("odd.db"))
    query(odd, "INSERT INTO servers (id) VALUES (7)")
    mishap(odd)
    assert cause in refused("even.db", "odd.db")


@pytest.mark.parametrize("lock_deleted", [False, True])
async def test_a_database_in_use_is_refused(lock_deleted):
    database = await Database.open(old_database("even.db", EVEN))
    try:
        if lock_deleted:
            files.lock_path(database.path).unlink()
        assert "A running Kwikslag is using" in refused("even.db")
    finally:
        await database.close()


@pytest.mark.parametrize(
    ("into", "cause"),
    [
        ("even.db", "even.db already exists"),
        ("empty.db", "empty.db already exists"),
        ("moved.db", "rename its -wal and -shm files to match"),
        ("nowhere/new.db", "does not exist"),
    ],
)
def test_nothing_is_overwritten(into, cause):
    old_database("even.db", EVEN)
    Path("empty.db").touch()
    Path("moved.db-wal").touch()
    assert cause in refused("even.db", into=into)


def test_a_disk_that_fills_up_is_left_without_half_a_database():
    size = old_database("even.db", EVEN).stat().st_size
    old_database("odd.db", ODD, shift=1 << 40)
    for room in (size // 2, size + 10 * mishaps.PAGE):
        with mishaps.room_for(room):
            refused("even.db", "odd.db")


@pytest.mark.parametrize(
    ("version", "served", "own", "cause"),
    [
        (5, None, Shards(2, (1,)), f"holds 1 server(s), such as {EVEN}, that do not belong"),
        (5, None, Shards(2, (0,)), None),
        (FORMATS[-1], Shards(), Shards(2, (1,)), "that do not belong"),
        (FORMATS[-1], Shards(), Shards(2, (0,)), None),
        (FORMATS[-1], Shards(2, (0,)), Shards(), "is the database of shard 0 of 2"),
        (FORMATS[-1], Shards(2, (0,)), Shards(3, (1,)), "would start empty"),
        (FORMATS[-1], Shards(2, (0,)), Shards(4, (0, 2)), None),
    ],
)
async def test_a_process_takes_only_the_database_of_its_own_shards(version, served, own, cause):
    path = old_database("kwikslag.db", EVEN, version)
    if served:
        await (await Database.open(path, served)).close()
    before = path.read_bytes()
    doctor = kwikslag("doctor", into="kwikslag.db", own=own)
    restore = kwikslag("restore", "kwikslag.db", into="restored.db", own=own)

    if cause is None:
        await (await Database.open(path, own)).close()
        assert doctor.exit_code == restore.exit_code == 0
        with schema.opened(path) as connection:
            assert shards.recorded_shards(connection) == own
    else:
        with pytest.raises(SetupError, match="kwikslag reshard") as raised:
            await Database.open(path, own)
        assert cause in str(raised.value) and path.read_bytes() == before
        assert f"FIX   Database: {raised.value}" in doctor.output
        assert restore.exit_code == 1 and cause in restore.output
