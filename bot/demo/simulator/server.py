"""Holds the simulated Discord's state, and receives the bot's calls."""

import asyncio
import json
import re
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from email.utils import formatdate
from functools import partial
from ssl import SSLContext
from typing import Any, Self

from aiohttp import web

from bot.demo.simulator import interactions, league_routes, limits, routes
from bot.demo.simulator.gateway import Gateway
from bot.demo.simulator.interactions import (
    AUTOCOMPLETE,
    COMMAND,
    COMPONENT,
    FORM,
    Interaction,
    command_data,
)
from bot.demo.simulator.limits import LABEL, MEMBER_MENU, TEXT_FIELD, ApiError, Json
from bot.demo.simulator.world import Attachment, Channel, Guild, Message, Role, User, clock

Route = Callable[..., object]


class Simulator:
    """Use with `async with`. It listens on loopback, at `url`."""

    deadline: float = 3
    token_life: float = 15 * 60
    follow_up_limit: tuple[int, float] = limits.FOLLOW_UP_LIMIT
    tls: SSLContext | None = None

    def __init__(self, permissions: int, *, rate_limits: bool = True, shards: int = 1) -> None:
        """`permissions` are those that the bot is invited with."""
        self._permissions, self.rate_limits, self.shards = permissions, rate_limits, shards
        self.token = f"stand-in.token.{secrets.token_hex(16)}"
        self.bot = User("Kwikslag", bot=True)
        self.gateway = Gateway(self)
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.users: dict[int, User] = {}
        # By server, and under None the global ones.
        self.commands: dict[str | None, list[Json]] = {}
        self.nonces: dict[str, tuple[float, Message]] = {}
        self.emojis: list[Json] = []
        self.emoji_pictures: dict[str, bytes] = {}
        self.interactions: OrderedDict[str, Interaction] = OrderedDict()
        # Each is set whenever anything may look different.
        self.watchers: set[asyncio.Event] = set()
        self._limits = limits.RateLimits()

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway.connect)
        for module in (interactions, routes, league_routes):
            for method, path, route in module.ROUTES:
                handler = partial(self.handle, route, module is not interactions)
                app.router.add_route(method, "/api/v10" + path, handler)
        app.router.add_route("*", "/{path:.*}", self.unknown)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096, ssl_context=self.tls).start()
        port = self._runner.addresses[0][1]
        place = f"{'s' if self.tls else ''}://127.0.0.1:{port}"
        self.url, self.gateway_url = f"http{place}", f"ws{place}/gateway"
        return self

    async def __aexit__(self, *error: object) -> None:
        clock.ahead = 0
        self.gateway.drop()
        await self._runner.cleanup()

    def add_guild(self, locale: str = "en-US") -> Guild:
        """Add a server. Each new one goes to the next shard."""
        guild = Guild(((1 << 36) + len(self.guilds)) << 22, self.bot, locale)
        guild.grant(self.bot, self._permissions)
        self.guilds[guild.id] = guild
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.json())
        return guild

    def grant(self, guild: Guild, user: User, permissions: int) -> None:
        """Give someone a role of their own, and tell the bot of it."""
        guild.grant(user, permissions)
        [role] = (r for r in guild.json()["roles"] if r["id"] == str(guild.role_of[user]))
        self.gateway.dispatch(guild, "GUILD_ROLE_CREATE", {"guild_id": str(guild.id), "role": role})

    def add_user(self, name: str, locale: str = "en-US") -> User:
        user = User(name, locale)
        self.users[user.id] = user
        return user

    def add_channel(self, guild: Guild, name: str = "general", **details: Any) -> Channel:
        channel = Channel(guild, name, **details)
        self.channels[channel.id] = guild.channels[channel.id] = channel
        self.announce(channel, "CREATE")
        return channel

    def remove_channel(self, channel: Channel) -> None:
        for gone in [c for c in channel.guild.channels.values() if channel in (c, c.parent)]:
            del self.channels[gone.id], channel.guild.channels[gone.id]
            gone.messages.clear()
        self.announce(channel, "DELETE")

    def announce(self, channel: Channel, change: str) -> None:
        event = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
        new = {"newly_created": True} if event == "THREAD_CREATE" else {}
        self.gateway.dispatch(channel.guild, event, channel.json() | new)

    def post(self, channel: Channel, body: Json, viewer: User | None = None) -> Message:
        limits.check_message(body)
        if not any(body.get(key) for key in ("content", "embeds", "components", "uploads")):
            raise ApiError(400, 50006, "Cannot send an empty message")
        # A mention in a private message notifies nobody.
        pinged = set() if viewer else _pinged(body)
        # A ping adds its target to a thread, and makes them open any other channel.
        channel.present.update(self.users[user] for user in pinged & self.users.keys())
        message = Message(channel, viewer, pinged=frozenset(pinged))
        channel.messages[message.id] = message
        message.show(body)
        return message

    def say(self, user: User, channel: Channel, text: str) -> None:
        """Post a person's chat message. The bot is not told, as it asks for no messages."""
        message = Message(channel, author=user, content=text)
        channel.messages[message.id] = message
        self.changed()

    def changed(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    def click(self, user: User, message: Message, custom_id: str) -> Interaction:
        """The ID is not checked against the message: a client can lag behind it."""
        assert message.viewer in (None, user), "nobody can click another's private message"
        data = {"component_type": 2, "custom_id": custom_id}
        return Interaction(self, user, message.channel, COMPONENT, data, message)

    def slash(self, user: User, channel: Channel, words: str, /, **options: object) -> Interaction:
        assert channel.open_to(user), "nobody can type in a channel that they cannot see"
        members = {name: value for name, value in options.items() if isinstance(value, User)}
        named = {
            n: value for n, value in options.items() if isinstance(value, User | Channel | Role)
        }
        ids = {name: str(value.id) for name, value in named.items()}
        data = command_data(self.commands[None], words, options | ids)
        channels = {
            str(each.id): each.json() | {"permissions": str(each.permissions(user).value)}
            for each in named.values()
            if isinstance(each, Channel)
        }
        roles = {str(each.id): each.json() for each in named.values() if isinstance(each, Role)}
        data["resolved"] = channel.resolved(members.values()) | {
            "channels": channels,
            "roles": roles,
        }
        return Interaction(self, user, channel, COMMAND, data)

    def suggest(
        self, user: User, channel: Channel, words: str, option: str, typed: str
    ) -> Interaction:
        data = command_data(self.commands[None], words, {option: typed}, focused=True)
        return Interaction(self, user, channel, AUTOCOMPLETE, data)

    def pick(self, user: User, message: Message, custom_id: str, member: User) -> Interaction:
        data = {"component_type": MEMBER_MENU, "custom_id": custom_id, "values": [str(member.id)]}
        resolved = {"resolved": message.channel.resolved([member])}
        return Interaction(self, user, message.channel, COMPONENT, data | resolved, message)

    def submit(self, opener: Interaction, values: Mapping[str, str]) -> Interaction:
        """Sends the form that `opener` was answered with."""
        form = opener.answer_body
        ids = [label["component"]["custom_id"] for label in form["components"]]
        fields = [
            {"type": TEXT_FIELD, "custom_id": id_, "value": values.get(id_, "")} for id_ in ids
        ]
        labels = [{"type": LABEL, "component": field} for field in fields]
        data = {"custom_id": form["custom_id"], "components": labels}
        return Interaction(self, opener.user, opener.channel, FORM, data, opener.message)

    def remember(self, interaction: Interaction) -> None:
        oldest = time.monotonic() - self.token_life
        while self.interactions and next(iter(self.interactions.values())).made_at < oldest:
            self.interactions.popitem(last=False)
        self.interactions[interaction.token] = interaction

    async def handle(self, route: Route, is_global: bool, request: web.Request) -> web.Response:
        try:
            body = await _body(request)
        except ConnectionError:
            return web.Response(status=400)
        return await self.respond(route, is_global, request, body)

    async def respond(
        self, route: Route, is_global: bool, request: web.Request, body: Any
    ) -> web.Response:
        headers: dict[str, str] = {}
        try:
            if is_global:
                self._authorise(request)
            headers = self.admit(route.__name__, request)
            result = self.carry_out(route, body, request.match_info)
        except ApiError as error:
            return self.refuse(route.__name__, error, headers)
        self.changed()
        if route is interactions.callback and "with_response" not in request.query:
            result = None
        return _response(204 if result is None else 200, result, headers)

    def _authorise(self, request: web.Request) -> None:
        if request.headers.get("Authorization") != f"Bot {self.token}":
            raise ApiError(401, 0, "401: Unauthorized")
        if self.rate_limits:
            self._limits.spend_global()

    def admit(self, route: str, request: web.Request) -> dict[str, str]:
        """Apply the route's rate limit to a call, and return the rate limit headers."""
        if not self.rate_limits or route == "callback":
            return {}
        where = request.match_info
        if route in limits.SERVER_LIMITS and (channel := self.channels.get(int(where["channel"]))):
            bucket, calls, seconds = limits.SERVER_LIMITS[route]
            return self._limits.spend(bucket, channel.guild.id, calls, seconds)
        if token := where.get("token"):
            headers = self._limits.spend("token", token, *limits.TOKEN_LIMIT)
            if route == "follow_up" and (asked := self.interactions.get(token)):
                self._limits.spend_follow_up(asked.channel.id, *self.follow_up_limit)
            return headers
        resource = where.get("channel") or where.get("guild")
        limit = limits.ROUTE_LIMITS.get(route, (limits.GLOBAL_PER_SECOND, 1))
        return self._limits.spend(route, resource, *limit)

    def carry_out(self, route: Route, body: Any, where: Mapping[str, str]) -> object:
        return route(self, body, **where)

    def refuse(self, route: str, error: ApiError, headers: dict[str, str]) -> web.Response:
        return _response(error.status, error.body, headers | error.headers)

    async def unknown(self, request: web.Request) -> web.Response:
        return web.Response(status=404)


def _response(status: int, result: object, headers: dict[str, str]) -> web.Response:
    """Avoid `json_response`, since discord.py treats a content type with a charset as text."""
    encoded = None if result is None else json.dumps(result).encode()
    kind = "application/json" if encoded else None
    headers = {"Date": formatdate(clock.now(), usegmt=True)} | headers
    return web.Response(status=status, body=encoded, headers=headers, content_type=kind)


def _pinged(body: Json) -> set[int]:
    named = {int(user) for user in re.findall(r"<@!?(\d+)>", body.get("content") or "")}
    allowed = body.get("allowed_mentions") or {"parse": ["users"]}
    if "users" in allowed.get("parse", ()):
        return named
    return named & {int(user) for user in allowed.get("users", ())}


async def _body(request: web.Request) -> Any:
    if not request.body_exists:
        return dict(request.query)
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read())
    form = await request.post()
    body: Json = json.loads(str(form["payload_json"]))
    parts = (part for part in form.values() if isinstance(part, web.FileField))
    described = (body.get("data") or body).get("attachments", ())
    alts = {each.get("filename"): each.get("description") for each in described}
    uploads = [Attachment(p.filename, p.file.read(), alts.get(p.filename)) for p in parts]
    return body | {"uploads": uploads}
