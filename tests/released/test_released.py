"""What users stored, and the buttons on their screens, keep working in every later release."""

import json
import re
import shutil
from pathlib import Path

import pytest

from bot.storage import backups, schema
from bot.storage.store import from_json
from engine.exercise.state import Exercise
from engine.sheets import PACKS
from tests.playing import move_on, play_out, silent_round
from tests.released.cast import cast
from tests.stored import query
from tests.world import open_world

HERE = Path(__file__).parent


@pytest.mark.parametrize("version", range(1, len(schema.migrations()) + 1))
async def test_a_released_database_opens_and_plays_on(tmp_path, errors, version):
    expected = json.loads((HERE / f"format-{version}.json").read_text())
    database = tmp_path / "kwikslag.db"
    async with open_world(database) as world:
        channel, players, trainer, entrants = cast(world)
        world.allow_slow_work()
        named = {member.name: member for member in (*players, *entrants)}
        await world.stop()
        backups.restore(database, Path(shutil.copy(HERE / f"format-{version}.sqlite", tmp_path)))
        # Before format 8 the time of the last save was not stored, so no break counts as long.
        await world.restart(down_for=86400 if version < 8 else 1800)
        anywhere = await trainer.slash("standings", scope="all-time")
        assert re.findall(r"#.*", anywhere.text) == re.findall(r"#.*", expected["standings"])

        hands = [sorted((await p.slash("hand", channel)).cards) for p in players]
        assert hands == [sorted(hand) for hand in expected["hands"]]
        name, card = expected["card"]
        await named[name].press(named[name].panel, card)
        assert len(await play_out(players)) == 27 - 5
        assert "the game" in world.text(channel)

        for name, finger in expected["fingers"].items():
            panel = await named[name].press(anywhere, finger)
        assert f"{next(iter(expected['fingers']))} takes round 2" in panel.text
        for group in await move_on(world, trainer, entrants):
            await silent_round(group)
        await trainer.slash("tournament next")
        assert "Final standings" in world.text()

        assert "You learned" in (await entrants[0].press(anywhere, expected["story"])).text
        report = await trainer.slash(
            "tournament report", tournament=expected["story"].split(":")[2]
        )
        for words in ("A line from an earlier release", *expected.get("report", ())):
            assert words in world.files(report)


@pytest.mark.parametrize("pack", ["classic", "gentle", "wide"])
def test_a_pack_that_was_stored_by_name_becomes_its_rules(tmp_path, pack):
    database = Path(shutil.copy(HERE / "format-1.sqlite", tmp_path))
    lookalike = json.dumps(f'"pack":"{pack}"')
    for old, new in (('"classic"', f'"{pack}"'), ('"Tess"', lookalike)):
        query(database, "UPDATE games SET snapshot = replace(snapshot, ?, ?)", old, new)
    query(database, "UPDATE games SET snapshot = '{\"damaged' WHERE kind = 'casual'")

    schema.migrate(database)

    stored = query(database, "SELECT snapshot FROM games WHERE kind = 'exercise'")
    tournaments = [from_json(Exercise, snapshot) for (snapshot,) in stored]
    assert [t.options.pack for t in tournaments] == [PACKS[pack]] * 2
    assert tournaments[0].trainers[0].name == json.loads(lookalike)


@pytest.mark.parametrize("version", [1, 5])
def test_earlier_games_tell_which_sheet_each_person_knows(tmp_path, version):
    database = Path(shutil.copy(HERE / f"format-{version}.sqlite", tmp_path))

    schema.migrate(database)

    titles = [json.loads(s)["title"] for (s,) in query(database, "SELECT sheet FROM known_sheets")]
    # Three people at a casual table, and three at each table of an exercise that is in play.
    assert sorted(titles) == ["Kwikslag"] * 6 + ["kWikslag"] * 3


def test_people_who_shared_a_name_get_one_each(tmp_path):
    database = Path(shutil.copy(HERE / "format-1.sqlite", tmp_path))
    query(database, "DELETE FROM totals")
    lines = [("all", 1, "Sam"), ("all", 2, "sam"), ("all", 3, "Sam (3)"), ("all", 4, "Sam")]
    lines += [("season 1", 1, "Sam (2)"), ("tournament 5", 5, "Sammy")]
    for line in lines:
        query(database, "INSERT INTO totals SELECT id, ?, ?, ?, 1, 2, 3 FROM servers", *line)

    schema.migrate(database)

    names = query(database, "SELECT DISTINCT user_id, name FROM totals ORDER BY user_id")
    assert [name for _, name in names] == ["Sam", "sam (4)", "Sam (3)", "Sam (5)", "Sammy"]


async def test_exercises_from_before_an_upgrade_are_counted_without_being_asked_for(
    tmp_path, errors
):
    async with open_world(tmp_path / "kwikslag.db") as world:
        cast(world)
        await world.restore(Path(shutil.copy(HERE / "format-5.sqlite", tmp_path)))

        [(counts,)] = world.rows("SELECT data FROM exercise_counts")
        # Two tables played one round in the first game, and five in the second.
        assert json.loads(counts)[0] == 12
