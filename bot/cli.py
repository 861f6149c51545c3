"""Defines the `kwikslag` command."""

import asyncio
import logging
from base64 import urlsafe_b64decode
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import discord

from bot.doctor import check_database, check_discord
from bot.documents.kit import PAPERS, paper_kit
from bot.platform import permissions
from bot.run import run_bot, start_logging
from bot.settings import Settings, SetupError, load_settings, misspelt_settings
from bot.storage import backups, files, resharding
from bot.storage.faults import as_setup_error
from bot.wording.language import ENGLISH, language_for, languages
from engine.exercise.seating import MIN_ENTRANTS
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.sheets import PACKS
from engine.tournament import MAX_ENTRANTS

# Left unchecked here, since click would put its usage before the cause.
_FILE = click.Path(readable=False, path_type=Path)


def _one_of(names: Iterable[str]) -> click.Choice[str]:
    return click.Choice(list(names), case_sensitive=False)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SetupError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands)
@click.version_option(package_name="kwikslag")
def main() -> None:
    """Kwikslag, a card game for Discord. Settings come from .env: see .env.example."""
    # The bot has no use for voice, whose absence discord.py would warn of.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@main.command()
def run() -> None:
    """Connect to Discord and play."""
    settings = load_settings()
    start_logging()
    with suppress(KeyboardInterrupt):
        asyncio.run(run_bot(settings))


@main.command()
@click.option("--solo", is_flag=True, help="Start in the solo tournament (spoils the game).")
@click.option("--port", type=click.IntRange(1, 65535), help="A fixed port for the page.")
def demo(solo: bool, port: int | None) -> None:
    """Play in your browser, on a simulated server. Needs no token."""
    # Imported late: the real bot never loads the simulator.
    from bot.demo.run import serve

    start_logging(logging.WARNING)
    # The defaults, whatever the host's `.env` says.
    settings = Settings.model_construct()
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(serve(settings, solo=solo, port=port, announce=click.echo))


@main.command()
@click.option("--casual", is_flag=True, help="Leave out the permissions that tournaments need.")
@click.option("--application-id", type=int, help="Use this ID instead of reading the token.")
def invite(casual: bool, application_id: int | None) -> None:
    """Print the link that adds the bot to a server."""
    needed = permissions.TO_PLAY if casual else permissions.ON_INVITATION
    client = application_id or _bot_id_from_token(load_settings().token())
    click.echo(discord.utils.oauth_url(client, permissions=needed))


def _bot_id_from_token(token: str) -> int:
    """A token starts with its bot's ID, so no call to Discord is needed."""
    try:
        return int(urlsafe_b64decode(token.partition(".")[0] + "=="))
    except ValueError:
        raise SetupError(
            "DISCORD_TOKEN is not a bot token. Copy it from the Bot page of the Developer Portal."
        ) from None


@main.command()
@click.argument("file", type=_FILE)
@click.option("--players", type=int, required=True, help="How many will play: 6 to 250.")
@click.option("--table-size", type=int, default=4, help="Players at each table: 3 to 6.")
@click.option("--pack", type=_one_of(PACKS), default="classic", help="See the trainer's guide.")
@click.option("--paper", type=_one_of(PAPERS), default="a4")
@click.option("--language", type=_one_of(languages()), default=ENGLISH)
def kit(file: Path, players: int, table_size: int, pack: str, paper: str, language: str) -> None:
    """Write the exercise to FILE as a PDF, to play on paper. Needs no token."""
    if not MIN_ENTRANTS <= players <= MAX_ENTRANTS:
        raise SetupError(f"--players must be {MIN_ENTRANTS} to {MAX_ENTRANTS}.")
    if not MIN_SEATS <= table_size <= MAX_SEATS:
        raise SetupError(f"--table-size must be {MIN_SEATS} to {MAX_SEATS}.")
    _, rules = language_for(language), PACKS[pack]
    pdf = paper_kit(_, players=players, table_size=table_size, pack=rules, paper_size=paper)
    with as_setup_error(file, "cannot be written"):
        # A mistyped name must not overwrite a database.
        if file.suffix.lower() != ".pdf" and file.is_file():
            raise SetupError(f"{file} exists and is not named .pdf. Choose another name.")
        file.write_bytes(pdf)
    click.echo(f"Wrote {file.resolve()}. Its first pages are for the trainer only.")


@main.command()
def doctor() -> None:
    """Check the settings, the database and, with a token, Discord."""
    settings = load_settings()
    click.echo("ok    Settings")
    for warning in misspelt_settings():
        _warn(warning)
    healthy = _run_check("Database", lambda: check_database(settings))
    if settings.discord_token is None:
        click.echo("skip  Discord: set DISCORD_TOKEN in .env to check the login and commands")
    else:
        healthy &= _run_check("Discord", lambda: asyncio.run(check_discord(settings, _warn)))
    if not healthy:
        raise SystemExit(1)


def _warn(warning: str) -> None:
    click.echo(f"note  {warning}")


def _run_check(subject: str, check: Callable[[], str]) -> bool:
    try:
        click.echo(f"ok    {subject}: {check()}")
    except SetupError as error:
        click.echo(f"FIX   {subject}: {error}")
        return False
    return True


@main.command()
@click.argument("file", type=_FILE)
def backup(file: Path) -> None:
    """Copy the database to FILE. Safe while the bot runs."""
    backups.back_up(files.real_path(load_settings().database), file)
    click.echo(f"Backed up to {file.resolve()}")


@main.command()
@click.argument("file", type=_FILE)
def restore(file: Path) -> None:
    """Replace the database by the backup in FILE. Stop the bot first."""
    settings = load_settings()
    backups.restore(files.real_path(settings.database), file, settings, click.echo)


@main.command()
@click.argument("old", type=_FILE, nargs=-1, required=True)
@click.option("--prefer", type=_FILE, help="Take a server from this one if two of OLD hold it.")
def reshard(old: tuple[Path, ...], prefer: Path | None) -> None:
    """Build this process's database from the OLD ones, with the servers of its own shards.

    Stop the old processes first. Their databases are not changed.
    """
    settings = load_settings()
    resharding.build(files.real_path(settings.database), old, settings, prefer, click.echo)
