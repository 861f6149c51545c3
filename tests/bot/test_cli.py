import sqlite3
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from yarl import URL

from bot.cli import main
from bot.doctor import COMMANDS
from bot.storage import schema
from tests.playing import dealt_table, play_cards, play_out
from tests.world import open_world

TOKEN = b64encode(b"123456789012345678").decode() + ".abc.def"


def kwikslag(*arguments, **environment):
    return CliRunner().invoke(main, arguments, env=environment)


@pytest.mark.parametrize("command", ["run", "invite"])
def test_a_missing_token_is_one_line_and_a_failure(command):
    result = kwikslag(command)
    assert result.exit_code == 1
    assert result.output.count("\n") == 1 and "DISCORD_TOKEN" in result.output
    assert not Path("kwikslag.db").exists()


@pytest.mark.parametrize(
    ("flags", "bits"), [((), "17987591588944"), (("--casual",), "274878024704")]
)
def test_the_invitation_asks_for_just_what_is_needed(flags, bits):
    link = URL(kwikslag("invite", *flags, DISCORD_TOKEN=TOKEN).output.strip())
    assert dict(link.query) == {
        "client_id": "123456789012345678",
        "scope": "bot applications.commands",
        "permissions": bits,
    }


def test_a_client_secret_is_not_taken_for_a_token():
    assert "not a bot token" in kwikslag("invite", DISCORD_TOKEN="s3cr3t-s3cr3t").output


def test_the_doctor_changes_nothing_and_says_what_to_fix():
    fresh = kwikslag("doctor")
    assert fresh.exit_code == 0 and "will be created" in fresh.output
    assert not list(Path().iterdir())

    schema.migrate(Path("kwikslag.db"))
    assert "no migration is pending" in kwikslag("doctor").output
    with closing(sqlite3.connect("kwikslag.db")) as connection:
        connection.execute("PRAGMA user_version = 999")
    newer = kwikslag("doctor")
    assert newer.exit_code == 1 and "newer Kwikslag. Upgrade" in newer.output

    Path("kwikslag.db").write_text("not a database, but long enough to be read as one")
    assert "is not a database" in kwikslag("doctor").output


def test_a_backup_never_overwrites_and_never_invents_a_database():
    assert "does not exist" in kwikslag("backup", "copy.db").output
    assert not list(Path().iterdir())
    schema.migrate(Path("kwikslag.db"))
    assert "already exists" in kwikslag("backup", "kwikslag.db").output
    assert "cannot be written" in kwikslag("backup", "nowhere/copy.db").output


@pytest.mark.parametrize(("name", "cause"), [("missing.db", "no file"), (".", "not a Kwikslag")])
def test_restoring_from_no_file_is_one_line_and_a_failure(name, cause):
    result = kwikslag("restore", name)
    assert result.exit_code == 1
    assert result.output.count("\n") == 1 and cause in result.output
    assert not list(Path().iterdir())


async def test_a_backup_taken_in_mid_game_is_restored_and_played_on(tmp_path, errors):
    database = tmp_path / "kwikslag.db"
    async with open_world(database) as world:
        assert {command.name for command in world.bot.tree.get_commands()} == COMMANDS
        players = await dealt_table(world)
        await play_cards(players, 4)
        hands = [player.panel.cards for player in players]
        assert kwikslag("backup", "copy.db").exit_code == 0
        await play_cards(players, 5)

        assert "Stop that one first" in kwikslag("restore", "copy.db").output
        log = Path("kwikslag.db-wal").read_bytes()
        await world.stop()
        Path("kwikslag.db-wal").write_bytes(log)  # As a crash would leave it.
        assert "kwikslag.db.replaced-1" in kwikslag("restore", "copy.db").output
        await world.restart()

        assert [(await player.slash("hand")).cards for player in players] == hands
        assert len(await play_out(players)) == 27 - 4
