"""The bot's own copies of the database go after their days, and nothing else does."""

import os
import shutil
from pathlib import Path

import pytest

from bot.storage import backups, files
from bot.storage.copies import KEPT_DAYS
from tests.world import open_world

DAY = 86400
RELEASED = Path(__file__).parents[1] / "released"


def copies():
    return {file.name.removeprefix("kwikslag.db.") for file in Path().glob("kwikslag.db.*-*")}


async def restore(world):
    await world.stop()
    backups.restore(world.settings.database, Path("monday.db"))
    await world.restart()


@pytest.mark.parametrize("date_of_the_file", [0, 2**32])
async def test_copies_go_after_their_days_whatever_the_machines_date_was(
    tmp_path, errors, date_of_the_file
):
    path = Path(shutil.copy(RELEASED / "format-1.sqlite", tmp_path / "kwikslag.db"))
    others = ["before-holiday", "before-2.kept", "replaced-1.db"]
    for ending in ("replaced-1", "replaced-1-wal", *others):
        Path(f"{path}.{ending}").touch()
        os.utime(f"{path}.{ending}", (date_of_the_file, date_of_the_file))

    async with open_world(path) as world:
        await world.wait((KEPT_DAYS - 1) * DAY)
        await world.restart()
        assert copies() == {"before-2", "replaced-1", "replaced-1-wal", *others}

        await world.wait(2 * DAY)

        assert copies() == set(others)


async def test_each_copy_has_its_own_days_across_restores(world):
    backups.back_up(world.settings.database, Path("monday.db"))
    await restore(world)
    await world.wait((KEPT_DAYS - 2) * DAY)
    await restore(world)
    assert copies() == {"replaced-1", "replaced-2"}

    await world.wait(3 * DAY)
    assert copies() == {"replaced-2"}

    await restore(world)
    await world.wait((KEPT_DAYS - 2) * DAY)
    assert copies() == {"replaced-1"}


async def test_a_copy_that_another_process_runs_on_stays(world):
    backups.back_up(world.settings.database, Path("monday.db"))
    await restore(world)
    with files.claimed(Path("kwikslag.db.replaced-1")):
        await world.wait((KEPT_DAYS + 1) * DAY)
    assert copies() == {"replaced-1", "replaced-1.lock"}
