from pathlib import Path

import pytest

from bot import Settings, create_bot
from bot.settings import SetupError, load_settings, misspelt_settings

EXAMPLE = Path(__file__).parents[2] / ".env.example"


def test_settings_have_their_documented_defaults():
    assert Settings().model_dump(exclude_none=True) == {
        "database": Path("kwikslag.db"),
        "turn_seconds": 45,
        "pace_seconds": 1,
        "object_seconds": 8,
        "dispute_seconds": 20,
        "card_faces": True,
    }


def test_creating_a_bot_touches_nothing(tmp_path):
    create_bot(Settings(discord_token="abc"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=abc.def\nKWIKSLAG_TURN_SECONDS=30\n",
        "\ufeffDISCORD_TOKEN=abc.def\r\nKWIKSLAG_TURN_SECONDS=30",
        "DISCORD_TOKEN = \" abc.def \"\n  KWIKSLAG_TURN_SECONDS = '30'  # half a minute\n",
        "export discord_token=Bot abc.def\nKwikslag_Turn_Seconds=30.0\nKWIKSLAG_SEED=\nOTHER=é\n",
    ],
)
def test_an_env_file_is_read_however_people_save_it(text):
    Path(".env").write_bytes(text.encode())
    settings = load_settings()
    assert (settings.token(), settings.turn_seconds, settings.seed) == ("abc.def", 30, None)
    assert "abc.def" not in repr(settings)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "DISCORD_TOKEN is not set"),
        (EXAMPLE.read_bytes(), "still the placeholder"),
        ("DISCORD_TOKEN=“abc.def”".encode(), "curly quote"),
        ("DISCORD_TOKEN=abc.def".encode("utf-16"), "not UTF-8"),
        (b"KWIKSLAG_TURN_SECONDS=soon", "KWIKSLAG_TURN_SECONDS is wrong"),
        (b"KWIKSLAG_PACE_SECONDS=0,5", "KWIKSLAG_PACE_SECONDS is wrong"),
        (b"KWIKSLAG_PACE_SECONDS=-1", "KWIKSLAG_PACE_SECONDS is wrong"),
        (b"KWIKSLAG_OBJECT_SECONDS=nan", "KWIKSLAG_OBJECT_SECONDS is wrong"),
        (b'KWIKSLAG_DATABASE="C:\\bots\\new.db"', "backslashes"),
        (b"KWIKSLAG_DATABASE=~no-such-user/kwikslag.db", "no home folder"),
        (b"KWIKSLAG_SHARD_COUNT=2\nKWIKSLAG_SHARD_IDS=1, 2", "below KWIKSLAG_SHARD_COUNT"),
        (b"KWIKSLAG_STAND_IN=http://example.invalid", "loopback"),
    ],
)
def test_a_bad_file_gets_one_line_naming_the_cause(content, cause):
    Path(".env").write_bytes(content)
    with pytest.raises(SetupError, match=cause) as raised:
        load_settings().token()
    assert "\n" not in str(raised.value) and "abc.def" not in str(raised.value)


def test_a_bad_token_is_traced_to_where_it_was_set(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=not a token")
    with pytest.raises(SetupError, match=r"DISCORD_TOKEN in .*\.env holds"):
        load_settings().token()
    monkeypatch.setenv("DISCORD_TOKEN", "nor this")
    with pytest.raises(SetupError, match="DISCORD_TOKEN in the environment holds"):
        load_settings().token()


def test_a_misspelt_setting_is_pointed_out_and_an_unrelated_one_is_not():
    Path(".env").write_text("kwikslag_databse=x\nKWIKSLAG_SEED=1\nKWIKSLAG_SERVICE_HOST=y")
    [warning] = misspelt_settings()
    assert "KWIKSLAG_DATABSE" in warning and "KWIKSLAG_DATABASE?" in warning


def test_the_example_explains_every_setting():
    for field in Settings.model_fields:
        name = field if field == "discord_token" else f"kwikslag_{field}"
        assert f"{name.upper()}=" in EXAMPLE.read_text()
