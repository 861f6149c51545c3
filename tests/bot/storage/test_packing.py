"""A finished game's log takes less space, and loses nothing."""

import zlib

import pytest

from tests.playing import dealt_table, play_card, play_cards, play_out
from tests.world import open_world

LOG = "SELECT * FROM facts ORDER BY id"
STORED = "SELECT kind FROM main.facts"


@pytest.mark.parametrize(("facts_a_row", "rows"), [(1000, 1), (10, 4)])
async def test_every_fact_is_kept_in_its_order(tmp_path, errors, monkeypatch, facts_a_row, rows):
    monkeypatch.setattr("bot.storage.packing.FACTS_A_ROW", facts_a_row)
    async with open_world(tmp_path / "test.db") as world:
        players = await dealt_table(world)
        await play_cards(players, 24)
        so_far = world.rows(LOG)
        assert ("Packed",) not in world.rows(STORED)
        await play_out(players)

        assert world.rows(STORED) == [("Packed",)] * rows
        log = world.rows(LOG)
        assert log[: len(so_far)] == so_far
        assert [kind for _, _, kind, _ in log] == [
            "Dealt",
            *["CardPlayed", "CardPlayed", "CardPlayed", "RoundEnded"] * 9,
            "SetEnded",
        ]


async def test_a_damaged_fact_is_packed_as_it_is(tmp_path, errors):
    async with open_world(tmp_path / "test.db") as world:
        players = await dealt_table(world)
        await play_card(players)
        world.rows("UPDATE facts SET data = CAST(x'7bff' AS TEXT) WHERE id = 2")
        await play_out(players)

        [(packed,)] = world.rows("SELECT data FROM main.facts")
        assert b"\n2 CardPlayed {\xff\n" in zlib.decompress(packed)
        assert world.rows("SELECT status FROM games") == [("done",)]


async def test_a_packed_table_is_read_again_and_a_person_is_erased_from_it(tmp_path, errors):
    async with open_world(tmp_path / "test.db") as world:
        ann, *others = await dealt_table(world)
        await play_out([ann, *others])
        assert world.rows("SELECT typeof(snapshot) FROM main.tables") == [("blob",)]
        await world.restart()

        await ann.click(await ann.slash("forget-me"), "Confirm")
        [(snapshot,)] = world.rows("SELECT snapshot FROM tables")
        assert "Bob" in snapshot and "Ann" not in snapshot and str(ann.id) not in snapshot
