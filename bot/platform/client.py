"""The discord.py bot opens and closes the database, the manager and the connection."""

import asyncio
import logging
from collections.abc import Mapping

import discord
from discord import app_commands
from discord.ext import commands

from bot.diagnosis import check_application
from bot.matches.manager import Manager
from bot.platform.command_mentions import MentioningLanguages
from bot.platform.connection import Connection
from bot.platform.emojis import upload_faces
from bot.platform.rest import Rest
from bot.platform.startup import register_commands
from bot.platform.time_of_day import TimeOfDay
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.shards import Shards
from bot.storage.store import Store
from bot.tasks import Tasks
from bot.wording.language import ENGLISH, Language, language_for
from engine.cards import Card

log = logging.getLogger(__name__)

EXTENSION = "cogs.extension"
_Where = app_commands.TranslationContextLocation


class Translator(app_commands.Translator):
    """Descriptions follow each user's language. Names stay, so that any guide holds for all."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        _ = language_for(locale.value)
        described = (
            _Where.command_description,
            _Where.group_description,
            _Where.parameter_description,
        )
        return _(string.message) if _.code != ENGLISH and context.location in described else None


class Kwikslag(commands.AutoShardedBot):
    manager: Manager
    languages: MentioningLanguages

    def __init__(self, settings: Settings, *, guild_ready_timeout: float = 2) -> None:
        self.time_of_day = TimeOfDay(self)
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=self.time_of_day.trace,
            guild_ready_timeout=guild_ready_timeout,
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]  # None is its default
        )
        self.settings = settings
        self.rest = Rest(self, paced=settings.pace_seconds > 0)
        self.faces: Mapping[Card, str] = {}
        self.uploading_faces: asyncio.Task[None] | None = None
        self.tasks = Tasks()
        # The tasks that are answering a click or a command.
        self.requests = Tasks()
        self._database: Database | None = None
        self.connection = Connection(self, self.time_of_day, self._on_connection_changed)

    async def setup_hook(self) -> None:
        assert self.application
        check_application(self.application)
        self._database = await Database.open(self.settings.database, Shards.of(self.settings))
        self.manager = Manager(self.settings, Store(self._database), self.connection)
        await self.manager.load()
        await self.load_extension(EXTENSION)
        await self.tree.set_translator(Translator())
        self.languages = MentioningLanguages(await register_commands(self, self._database))
        if self.settings.card_faces:
            self.uploading_faces = self.tasks.spawn(self._fetch_faces())

    def parent_of(self, channel: int) -> int:
        """Return a thread's channel, or any other channel itself."""
        found = self.get_channel(channel)
        return found.parent_id if isinstance(found, discord.Thread) else channel

    async def _fetch_faces(self) -> None:
        self.faces = await upload_faces(self, self.rest)

    def language_of(self, server: int) -> Language:
        """Return the language of a server's public messages: a manager's choice, or its own."""
        guild = self.get_guild(server)
        own = guild.preferred_locale.value if guild else ENGLISH
        return self.languages.for_locale(self.manager.servers[server].language or own)

    async def on_ready(self) -> None:
        log.info("Ready as %s, in %s servers", self.user, len(self.guilds))

    async def on_shard_disconnect(self, shard: int) -> None:
        self.connection.closed(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        await self.on_shard_ready(shard)

    async def on_shard_ready(self, shard: int) -> None:
        self.connection.opened(shard, needs_time=bool(self.manager.live()))

    def shard_of(self, server: int) -> int:
        return (server >> 22) % (self.shard_count or 1)

    def _on_connection_changed(self, shard: int, seconds_ago: float) -> None:
        matches = [match for match in self.manager.live() if self.shard_of(match.server) == shard]
        self.manager.timers.update_clocks(matches, rewind=seconds_ago)

    async def close(self) -> None:
        database, self._database = self._database, None
        await self.tasks.close()
        await self.connection.close()
        if database and hasattr(self, "manager"):
            await self.manager.close()
        try:
            await super().close()
        finally:
            if database:
                await database.close()
