"""Reads the settings from the environment and `.env`."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from yarl import URL

from engine.step import Timing

PLACEHOLDER = "paste-your-token-here"
_TOKEN_HELP = "Copy it from the Bot page of your application in Discord's Developer Portal."

Seconds = Annotated[float, Field(ge=0, le=1_000_000, allow_inf_nan=False)]


class SetupError(Exception):
    """The host must fix something. The message says what, in one line."""


class Settings(BaseSettings):
    """Each field is explained in `.env.example`."""

    model_config = SettingsConfigDict(
        env_prefix="KWIKSLAG_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        validate_by_name=True,
        hide_input_in_errors=True,
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Path("kwikslag.db")
    turn_seconds: Seconds = 45
    pace_seconds: Seconds = 1
    object_seconds: Seconds = 8
    dispute_seconds: Seconds = 20
    seed: int | None = None
    card_faces: bool = True
    shard_count: Annotated[int, Field(ge=1)] | None = None
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    stand_in: str | None = None

    @field_validator("database")
    @classmethod
    def _clean_path(cls, path: Path) -> Path:
        if re.search(r"[\x00-\x1f]", str(path)):
            raise ValueError("backslashes in double quotes are escapes; use / or leave the quotes")
        try:
            return Path(str(path).strip()).expanduser()
        except RuntimeError:
            raise ValueError("its ~ names no home folder; give the full path") from None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_shard_ids(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("stand_in")
    @classmethod
    def _loopback_only(cls, address: str | None) -> str | None:
        if address is not None and URL(address).host not in ("127.0.0.1", "::1"):
            raise ValueError("it must be a loopback address, such as http://127.0.0.1:8000")
        return address

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if any(not 0 <= shard < (self.shard_count or 0) for shard in self.shard_ids or ()):
            raise ValueError("each of KWIKSLAG_SHARD_IDS must be below KWIKSLAG_SHARD_COUNT")
        return self

    @property
    def timing(self) -> Timing:
        return Timing(
            self.turn_seconds, self.pace_seconds, self.object_seconds, self.dispute_seconds
        )

    def token(self) -> str:
        """Return the token, or raise a `SetupError` that does not quote it."""
        given = self.discord_token.get_secret_value() if self.discord_token else ""
        token = given.strip().removeprefix("Bot ").strip()
        if not token:
            raise SetupError(
                f"DISCORD_TOKEN is not set. Put it in {Path('.env').resolve()} "
                f"(not .env.txt), as in .env.example. {_TOKEN_HELP}"
            )
        if token == PLACEHOLDER:
            raise SetupError(
                f"DISCORD_TOKEN in {token_source()} is still the placeholder. {_TOKEN_HELP}"
            )
        if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
            raise SetupError(
                f"DISCORD_TOKEN in {token_source()} holds a space, curly quote or other stray "
                f"sign. {_TOKEN_HELP}"
            )
        return token


def token_source() -> str:
    """Return where the token came from. The environment overrides `.env`."""
    if any(value for name, value in os.environ.items() if name.upper() == "DISCORD_TOKEN"):
        return "the environment"
    return str(Path(".env").resolve())


def misspelt_settings() -> Iterator[str]:
    """Yield a warning for each near miss. Other KWIKSLAG_ names may belong to the host's tools."""
    known = Settings.model_fields.keys() - {"discord_token"}
    text = Path(".env").read_text("utf-8-sig") if Path(".env").is_file() else ""
    in_file = re.findall(r"^\s*(?:export +)?(\w+) *=", text, re.MULTILINE)
    names = {name.upper() for name in (*os.environ, *in_file)}
    for name in sorted(name for name in names if name.startswith("KWIKSLAG_")):
        given = name.removeprefix("KWIKSLAG_").lower()
        if given not in known and (meant := get_close_matches(given, known, 1)):
            yield f"{name} is not a setting and is ignored. Is it KWIKSLAG_{meant[0].upper()}?"


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeDecodeError:
        raise SetupError(".env is not UTF-8 text. Save it again with encoding UTF-8.") from None
    except OSError as error:
        raise SetupError(f".env cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"KWIKSLAG_{problem['loc'][0]}".upper() if problem["loc"] else "A setting"
        cause = problem["msg"].removeprefix("Value error, ")
        raise SetupError(f"{name} is wrong: {cause}. See .env.example.") from None
