"""The router takes every command, button and form to its handler, and handles all errors.

Buttons are routed by ID from `on_interaction`, not by discord.py's `DynamicItem`, which leaves a
click unanswered when its button is no longer on the message or its ID matches no template.
"""

import asyncio
import inspect
import logging
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.matches.records import DiscordError, Match
from bot.platform.client import Kwikslag
from bot.platform.errors import (
    ALREADY_ANSWERED,
    CALL_ERRORS,
    NETWORK_ERRORS,
    describe,
    is_gone,
    is_retryable,
)
from bot.platform.fix_hints import fix_hint
from bot.platform.formatter import ID_VERSION, with_shared_labels
from bot.platform.kind import Kind
from bot.platform.permissions import MissingPermissions, ask_for
from bot.platform.requests.double_taps import DoubleTaps
from bot.platform.requests.guards import Who, require_allowed
from bot.platform.requests.repeated_presses import RepeatedPresses
from bot.platform.requests.request import Request
from bot.platform.requests.routes import (
    Handler,
    Route,
    read_number,
)
from bot.platform.rest import for_server
from bot.platform.sync.coordinator import Sync
from bot.wording.errors import SENTENCES, UNEXPECTED
from engine.errors import Reason, UserError, require

log = logging.getLogger(__name__)

P = ParamSpec("P")
C = TypeVar("C", bound="RoutedCog")
H = TypeVar("H", bound=Handler)

FLOOD_CLICKS = 25
FLOOD_PACES = 5


def button(verb: str, who: Who = Who.OWNER) -> Callable[[H], H]:
    """Handle IDs of the form `k1:verb:match:…`. Parts become arguments, by their annotations.

    The first is the `Match`, or the number 0 for a button that belongs to none. Only that
    match's owners get through, unless `who` says otherwise. A kind's handler comes before a
    shared one with the same verb.
    """

    def mark(handler: H) -> H:
        handler.buttons = [*getattr(handler, "buttons", ()), (verb, who)]  # type: ignore[attr-defined]
        return handler

    return mark


def with_request(
    command: Callable[Concatenate[C, Request, P], Awaitable[None]],
) -> Callable[Concatenate[C, discord.Interaction[Kwikslag], P], Coroutine[Any, Any, None]]:
    """Give a slash command a `Request`, and a button's flood limit and error handling."""

    @wraps(command)
    async def callback(
        cog: C, interaction: discord.Interaction[Kwikslag], /, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        async def run(request: Request) -> None:
            cog.admit(request)
            await command(cog, request, *args, **kwargs)

        await cog.router.handle(interaction, run)

    return callback


class Router:
    def __init__(self, bot: Kwikslag, sync: Sync) -> None:
        self._bot = bot
        self._sync = sync
        self._window = FLOOD_PACES * bot.settings.pace_seconds
        self._window_ends = 0.0
        self._clicks: Counter[int] = Counter()
        self.double_taps = DoubleTaps(bot.settings.pace_seconds)
        self.repeated_presses = RepeatedPresses(bot.settings.pace_seconds)
        self.routes: dict[tuple[str, Kind[Any] | None], Route] = {}
        bot.add_listener(self.on_interaction)
        bot.tree.error(self._on_command_error)
        logging.getLogger("discord.app_commands.tree").addFilter(_shorten_lost_suggestions)

    def add_buttons(self, cog: "RoutedCog", kind: Kind[Any] | None) -> None:
        for _, handler in inspect.getmembers(cog, inspect.ismethod):
            for verb, who in getattr(handler, "buttons", ()):
                if (verb, kind) in self.routes:
                    raise ValueError(f"The button {verb!r} has two handlers")
                self.routes[verb, kind] = Route(cog, handler, who)

    async def add_cogs(self, *classes: type["RoutedCog"], kind: Kind[Any] | None = None) -> None:
        for cog in (each(self, kind) for each in classes):
            if cog.group is None:
                await self._bot.add_cog(cog)
                continue
            group = cast(app_commands.Group, self._bot.tree.get_command(cog.group))
            for command in cog.get_app_commands():
                group.add_command(command)

    async def press(self, request: Request, verb: str, match: Match, *arguments: int) -> None:
        """Answer a command as the match's kind answers the button with this verb."""
        await self._route(request, verb, match).handler(request, match, *arguments)

    def _route(self, request: Request, verb: str, match: Match | None) -> Route:
        kind = self._sync.kind_of(match) if match else None
        route = self.routes.get((verb, kind)) or self.routes.get((verb, None))
        if route is None or (route.types[0] is Match and match is None):
            raise UserError(Reason.UNKNOWN_BUTTON)
        route.cog.admit(request)
        if match:
            require_allowed(route.who, request, match)
        return route

    async def on_interaction(self, interaction: discord.Interaction[Kwikslag]) -> None:
        types = discord.InteractionType
        if interaction.type in (types.component, types.modal_submit):
            await self.handle(interaction, self._on_press)

    async def handle(
        self,
        interaction: discord.Interaction[Kwikslag],
        handler: Callable[[Request], Awaitable[None]],
    ) -> None:
        if task := asyncio.current_task():
            self._bot.requests.add(task)
        self._bot.connection.note_click(interaction)
        for_server.set(interaction.guild_id or 0)
        request = Request(interaction, self._bot, self._sync)
        try:
            if sentence := await self._run_handler(request, handler):
                await request.say(sentence)
            await request.remove_loading_message()
            if request.data.get("guild_id"):
                # Left from a sync to this one server, it would be listed beside the global one.
                await request.bot.tree.sync(guild=discord.Object(request.server))
        except CALL_ERRORS as error:
            log.warning("An answer in server %s was lost: %s", request.server, describe(error))
        finally:
            request.finish()
            request.manager.timers.retry_unreachable(request.server)

    def exempt_last_click(self, user: int) -> None:
        """A card that was played does not count toward the flood limit."""
        self._clicks[user] -= 1

    async def _run_handler(
        self, request: Request, handler: Callable[[Request], Awaitable[None]]
    ) -> str | None:
        """Return the sentence that the user is owed if the handler fails."""
        try:
            require(request.server, Reason.NOT_IN_SERVER)
            self._limit_clicks(request.user)
            # A name that cannot be saved now is tried again at the next click.
            with suppress(UserError):
                await request.manager.rename(request.server, request.person)
            await handler(request)
        except UserError as user_error:
            return with_shared_labels(
                request._(SENTENCES[user_error.reason]), request._, request.shared_language
            )
        except MissingPermissions as error:
            return ask_for(request._, error.missing)
        except discord.HTTPException as error:
            if is_retryable(error) or is_gone(error) or error.code == ALREADY_ANSWERED:
                raise
            log.warning("Discord refused a call in server %s: %s", request.server, describe(error))
            return fix_hint(request._, DiscordError(error.code, error.text))
        except NETWORK_ERRORS:
            raise
        except Exception:
            # Of an ID, only the verb and match: the rest may name a card.
            what = request.data.get("name") or request.data.get("custom_id", "").split(":")[1:3]
            log.exception("Failed on %s in server %s", what, request.server)
            return request._(UNEXPECTED)
        return None

    def _limit_clicks(self, user: int) -> None:
        if (now := time.monotonic()) >= self._window_ends:
            self._clicks.clear()
            self._window_ends = now + self._window
        self._clicks[user] += 1
        require(self._clicks[user] <= FLOOD_CLICKS, Reason.TOO_FAST)

    async def _on_press(self, request: Request) -> None:
        try:
            version, verb, *parts = request.data["custom_id"].split(":")
            require(version == ID_VERSION, Reason.UNKNOWN_BUTTON)
            match_id = read_number(parts[0])
        except (LookupError, ValueError):
            raise UserError(Reason.UNKNOWN_BUTTON) from None
        match = await request.manager.get(request.server, match_id) if match_id else None
        route = self._route(request, verb, match)
        try:
            values = route.read(parts)
        except (KeyError, TypeError, ValueError):
            raise UserError(Reason.UNKNOWN_BUTTON) from None
        if route.types[0] is Match:
            values[0] = match
        if request.data.get("component_type") == discord.ComponentType.button.value:
            await self._press_button(request, partial(route.handler, request, *values))
        else:
            await route.handler(request, *values)

    async def _press_button(self, request: Request, handle: Callable[[], Awaitable[None]]) -> None:
        """The first of two presses has its answer. Refusing the second would contradict that."""
        with self.repeated_presses.handling(
            request.interaction, request.data["custom_id"]
        ) as repeated:
            request.repeated = repeated
            try:
                await handle()
            except UserError as user_error:
                if not repeated or user_error.reason is Reason.NOT_SAVED:
                    raise
                await request.defer()

    async def _on_command_error(
        self, interaction: discord.Interaction[Kwikslag], error: app_commands.AppCommandError
    ) -> None:
        """Only what fails before a command runs comes here, such as one that no longer exists."""
        log.warning("Unusable command in server %s: %s", interaction.guild_id, describe(error))
        await self.handle(interaction, _reject_unknown)


class RoutedCog(commands.Cog):
    """This cog's commands and buttons get all that they need in their `Request`.

    With a `kind`, its buttons are only for matches of that kind.
    """

    # The name of a group of commands that another cog defines, if this one's belong in it.
    group: str | None = None
    # Whether someone who is banned may still use it.
    open_to_banned = False

    def __init__(self, router: Router, kind: Kind[Any] | None = None) -> None:
        self.router = router
        router.add_buttons(self, kind)

    def admit(self, request: Request) -> None:
        banned = request.manager.bans.is_banned(request.server, request.user)
        require(self.open_to_banned or not banned, Reason.BANNED)


def _shorten_lost_suggestions(record: logging.LogRecord) -> bool:
    """Filter out the traceback that discord.py logs when its answer to an autocomplete is lost."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, CALL_ERRORS):
        log.warning("An answer to an autocomplete was lost: %s", describe(error))
    # The database has already logged why it refused.
    return not isinstance(error, (*CALL_ERRORS, UserError))


async def _reject_unknown(request: Request) -> None:
    raise UserError(Reason.UNKNOWN_BUTTON)
