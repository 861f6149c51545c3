import pytest

from bot.settings import SetupError
from bot.storage import schema
from bot.storage.database import Database
from engine.errors import UserError
from tests.bot.storage import mishaps
from tests.stored import query

RELEASED = schema.migrations()


def test_a_migration_backs_up_first(path, monkeypatch):
    monkeypatch.setattr(schema, "migrations", lambda: [*RELEASED, "UPDATE servers SET season = 2;"])
    schema.migrate(path)
    schema.migrate(path)

    (backup,) = path.parent.glob("*.before-*")
    assert query(path, "SELECT season FROM servers") == [(2,)]
    assert query(backup, "SELECT season FROM servers") == [(1,)]


def test_a_failing_migration_leaves_the_file_as_it_was(path, monkeypatch):
    pending = ["DELETE FROM servers;", "DROP TABLE nothing_of_that_name;"]
    monkeypatch.setattr(schema, "migrations", lambda: [*RELEASED, *pending])
    before = path.read_bytes()

    with pytest.raises(SetupError, match="is as it was"):
        schema.migrate(path)
    assert path.read_bytes() == before


def test_there_is_no_migration_without_its_backup(path, monkeypatch):
    monkeypatch.setattr(schema, "migrations", lambda: [*RELEASED, "DELETE FROM servers;"])
    before = mishaps.contents(path.parent)

    with pytest.raises(SetupError, match=r"before-\d+ cannot be"), mishaps.room_for(40_000):
        schema.migrate(path)
    assert mishaps.contents(path.parent) == before


async def test_a_database_has_one_process_and_full_durability(path):
    first = await Database.open(path)
    try:
        with pytest.raises(SetupError, match="Another Kwikslag"):
            await Database.open(path)
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [(await first.read(f"PRAGMA {p}"))[0][0] for p in pragmas] == ["wal", 2, 1]
    finally:
        await first.close()
    await (await Database.open(path)).close()


async def test_a_full_disk_saves_none_of_a_transaction(path):
    database = await Database.open(path)
    try:
        await database.read("PRAGMA max_page_count = 1")
        with pytest.raises(UserError):
            await database.write(
                ("UPDATE servers SET season = ?", [(2,)]),
                ("UPDATE servers SET language = ?", [("x" * 100_000,)]),
            )
        assert await database.read("SELECT season FROM servers") == [(1,)]
    finally:
        await database.close()
