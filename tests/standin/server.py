"""A stand-in for Discord on loopback, with real HTTP and WebSocket and faults to order."""

import asyncio
import json
import random
import re
import time
from collections import Counter, OrderedDict
from functools import partial

from aiohttp import web

from tests.standin import interactions, limits, routes
from tests.standin.gateway import Gateway
from tests.standin.interactions import COMMAND, COMPONENT, Interaction, command_data
from tests.standin.limits import ApiError
from tests.standin.world import INVITED_FOR_TOURNAMENTS, Channel, Guild, Message, User, snowflake

# Besides these statuses, a call can fail by losing its connection after it took effect.
DROP = "drop"
FAILURES = (429, 500, 502, 503, DROP)


class StandIn:
    """Use with `async with`. The attributes set from arguments may be changed at any time."""

    token = "stand-in.token.of-no-use-elsewhere"
    deadline = 3
    token_life = 15 * 60

    def __init__(self, *, rate_limits=True, latency=0.0, shards=1, seed=0, tls=None):
        self.rate_limits, self.shards = rate_limits, shards
        self.latency = latency  # Seconds there and back; an event takes half of it.
        self.failing = 0.0
        self.failures = FAILURES
        # Called with the route's name once a call has taken effect, before the bot hears of it.
        self.on_call = lambda route: None
        self.refusing = {}  # A route's name, and the `ApiError` that answers it.
        self.application = {}  # What the host changed in the Developer Portal.
        self.bot = User("Kwikslag", bot=True)
        self.gateway = Gateway(self)
        self.guilds, self.channels, self.users, self.commands, self.nonces = {}, {}, {}, {}, {}
        self.emojis = []
        self.made = []  # Every channel and thread that the bot made, even if since deleted.
        self.interactions = OrderedDict()
        self.counts = Counter()
        self.calls = Counter()
        self.refusals = Counter()
        self.invalid = []
        self._limits = limits.RateLimits()
        self._tls = tls
        self._random = random.Random(seed)

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway.connect)
        for module in (interactions, routes):
            for method, path, route in module.ROUTES:
                handler = partial(self._handle, route, module is routes)
                app.router.add_route(method, "/api/v10" + path, handler)
        app.router.add_route("*", "/{path:.*}", self._unknown)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096, ssl_context=self._tls).start()
        port = self._runner.addresses[0][1]
        place = f"{'s' if self._tls else ''}://127.0.0.1:{port}"
        self.url, self.gateway_url = f"http{place}", f"ws{place}/gateway"
        return self

    async def __aexit__(self, *error):
        self.gateway.drop()
        await self._runner.cleanup()

    def add_guild(self, locale="en-US"):
        """Servers fall to the shards in turn."""
        guild = Guild((1 << 36) + len(self.guilds) << 22, self.bot, locale)
        guild.grant(self.bot, INVITED_FOR_TOURNAMENTS)
        self.guilds[guild.id] = guild
        self.gateway.dispatch(guild, "GUILD_CREATE", guild.json())
        return guild

    def add_user(self, name, locale="en-US"):
        user = User(name, locale)
        self.users[user.id] = user
        return user

    def add_channel(self, guild, name="general", **details):
        channel = Channel(guild, name, **details)
        self.channels[channel.id] = guild.channels[channel.id] = channel
        self.announce(channel, "CREATE")
        return channel

    def remove_channel(self, channel):
        for gone in [c for c in channel.guild.channels.values() if channel in (c, c.parent)]:
            del self.channels[gone.id], channel.guild.channels[gone.id]
            gone.messages.clear()
        self.announce(channel, "DELETE")

    def announce(self, channel, change):
        event = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
        new = {"newly_created": True} if event == "THREAD_CREATE" else {}
        self.gateway.dispatch(channel.guild, event, channel.json() | new)

    def post(self, channel, body, viewer=None):
        limits.check_message(body)
        if not any(body.get(key) for key in ("content", "embeds", "components", "uploads")):
            raise ApiError(400, 50006, "Cannot send an empty message")
        pinged = set() if viewer else _pinged(body)
        # A ping adds its target to a thread, and makes them open any other channel.
        channel.present.update(self.users[user] for user in pinged & self.users.keys())
        message = Message(channel, viewer, pinged=frozenset(pinged))
        channel.messages[message.id] = message
        message.show(body)
        return message

    def click(self, user, message, custom_id):
        """The ID is not checked against the message: a client can lag behind it."""
        assert message.viewer in (None, user), "nobody can click another's private message"
        data = {"component_type": 2, "custom_id": custom_id}
        return Interaction(self, user, message.channel, COMPONENT, data, message)

    def slash(self, user, channel, words, **options):
        assert channel.open_to(user), "nobody can type in a channel that they cannot see"
        data = command_data(self.commands[None], words, options)
        return Interaction(self, user, channel, COMMAND, data)

    def remember(self, interaction):
        oldest = time.monotonic() - self.token_life
        while self.interactions and next(iter(self.interactions.values())).made_at < oldest:
            self.interactions.popitem(last=False)
        self.interactions[interaction.token] = interaction

    async def _handle(self, route, is_global, request):
        try:
            body = await _body(request)
        except ConnectionError:
            return web.Response(status=400)
        if self.latency:
            await asyncio.sleep(self.latency / 2)
        name, headers, failure = route.__name__, {}, None
        self.calls[name] += 1
        if self.failing and self._random.random() < self.failing:
            failure = self._random.choice(self.failures)
            self.counts["injected failures"] += 1
        try:
            headers = self._admit(name, is_global, request, failure)
            result = route(self, body, **request.match_info)
            status = 204 if result is None else 200
            self.on_call(name)
        except ApiError as error:
            status, result, headers = error.status, error.body, headers | error.headers
            self._note(name, error)
        encoded = None if result is None else json.dumps(result).encode()
        if self.latency:
            await asyncio.sleep(self.latency / 2)
        if failure == DROP and request.transport:
            request.transport.abort()
        kind = "application/json" if encoded else None
        return web.Response(status=status, body=encoded, headers=headers, content_type=kind)

    def _admit(self, name, is_global, request, failure):
        if is_global:
            self.counts["global calls"] += 1
            if request.headers.get("Authorization") != f"Bot {self.token}":
                raise ApiError(401, 0, "401: Unauthorized")
            if self.rate_limits:
                self._limits.spend_global()
        if name in self.refusing:
            raise self.refusing[name]
        if failure == 429:
            raise limits.too_fast(0.25, "shared")
        if failure not in (None, DROP):
            raise ApiError(failure, 0, "Injected failure")
        if not self.rate_limits or name == "callback":
            return {}
        limit = limits.ROUTE_LIMITS.get(name, (limits.GLOBAL_PER_SECOND, 1))
        where = request.match_info
        if name in limits.SERVER_LIMITS and (channel := self.channels.get(int(where["channel"]))):
            bucket, *limit = limits.SERVER_LIMITS[name]
            return self._limits.spend(bucket, channel.guild.id, *limit)
        resource = where.get("channel") or where.get("guild") or where.get("token")
        return self._limits.spend(name, resource, *limit)

    def _note(self, name, error):
        self.refusals[name, error.status] += 1
        if "X-RateLimit-Scope" in error.headers:
            self.counts[f"{error.headers['X-RateLimit-Scope']} 429s"] += 1
        if error.body["code"] in (50006, 50035):
            self.invalid.append(f"{name}: {error}")

    async def _unknown(self, request):
        self.invalid.append(f"no such route: {request.method} {request.path}")
        return web.Response(status=404)


def _pinged(body):
    named = {int(user) for user in re.findall(r"<@!?(\d+)>", body.get("content") or "")}
    allowed = body.get("allowed_mentions") or {"parse": ["users"]}
    if "users" in allowed.get("parse", ()):
        return named
    return named & {int(user) for user in allowed.get("users", ())}


async def _body(request):
    if not request.body_exists:
        return dict(request.query)
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read())
    form = await request.post()
    uploads = [
        {"id": str(snowflake()), "filename": part.filename, "size": len(part.file.read())}
        | {"url": "", "proxy_url": ""}
        for part in form.values()
        if isinstance(part, web.FileField)
    ]
    return json.loads(form["payload_json"]) | {"uploads": uploads}
