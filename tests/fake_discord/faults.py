"""The simulated Discord, with faults to order and a record of what the bot did."""

import asyncio
import random
import time
from collections import Counter

from aiohttp import web

from bot.demo.simulator import interactions, routes
from bot.demo.simulator.gateway import IDENTIFY, RESUME, Gateway
from bot.demo.simulator.limits import ApiError, too_fast
from bot.demo.simulator.server import Simulator
from bot.platform.permissions import ALL_NEEDED

# Besides these statuses, a call can fail by losing its connection after it took effect.
DROP = "drop"
FAILURES = (429, 500, 502, 503, DROP)
# What the set-up page has a host enter in the Developer Portal.
PUBLISHED = {
    "privacy_policy_url": "https://example.org/privacy",
    "description": "A card game. Write to host@example.org.",
}


class FakeDiscord(Simulator):
    """Its attributes may be changed at any time."""

    def __init__(self, *, rate_limits=True, latency=0.0, shards=1, seed=0, tls=None):
        super().__init__(ALL_NEEDED.value, rate_limits=rate_limits, shards=shards)
        self.gateway, self.tls = FaultyGateway(self), tls
        self.latency = latency  # Seconds there and back; an event takes half of it.
        self.failing = 0.0
        self.failures = FAILURES
        self.answers_failing = []  # How each of the next first answers to an interaction fails.
        # Called with the route's name once a call has taken effect, before the bot hears of it.
        self.on_call = lambda route: None
        self.refusing = {}  # A route's name, and the `ApiError` that answers it.
        self.application = {}  # What the host changed in the Developer Portal.
        self.logins = {}  # Changes to the day's limit on logins.
        self.made = []  # Every channel and thread that the bot made, even if since deleted.
        self.counts = Counter()
        self.calls = Counter()
        self.refusals = Counter()
        self.invalid = []
        # For each missed deadline, how many of the calls by its token were made to fail.
        self.failures_before_misses = []
        self._failed = Counter()
        self._random = random.Random(seed)
        self._failure = None

    def remember(self, interaction):
        def count(answered):
            if not answered.result():
                self.counts["missed deadlines"] += 1
                self.failures_before_misses.append(self._failed[interaction.token])

        super().remember(interaction)
        interaction.answered.add_done_callback(count)

    async def respond(self, route, is_global, request, body):
        await self._travel()
        self.calls[route.__name__] += 1
        self.counts["global calls"] += is_global
        failure = None
        if self.failing and self._random.random() < self.failing:
            failure = self._random.choice(self.failures)
            self.counts["injected failures"] += 1
            self._failed[request.match_info.get("token")] += 1
        elif self.answers_failing and route is interactions.callback:
            failure = self.answers_failing.pop(0)
        # No other call runs before `admit` reads it.
        self._failure = failure
        response = await super().respond(route, is_global, request, body)
        await self._travel()
        if failure == DROP and request.transport:
            request.transport.abort()
        return response

    async def _travel(self):
        if self.latency:
            await asyncio.sleep(self.latency / 2)

    def admit(self, route, request):
        if route in self.refusing:
            raise self.refusing[route]
        if self._failure == 429:
            raise too_fast(0.25, "shared")
        if self._failure not in (None, DROP):
            raise ApiError(self._failure, 0, "Injected failure")
        return super().admit(route, request)

    def carry_out(self, route, body, where):
        if route is interactions.follow_up:
            asked = self.interactions.get(where["token"])
            if asked and asked.original and asked.original.loading:
                self.invalid.append("follow_up: it is deprecated as the answer to a deferral")
        result = super().carry_out(route, body, where)
        if route is routes.read_application:
            result |= PUBLISHED | self.application
        elif route is routes.read_gateway:
            result["session_start_limit"] |= self.logins
        elif route in (routes.create_channel, routes.create_thread):
            self.made.append(self.channels[int(result["id"])])
        self.on_call(route.__name__)
        return result

    def refuse(self, route, error, headers):
        self.refusals[route, error.status] += 1
        if "X-RateLimit-Scope" in error.headers:
            self.counts[f"{error.headers['X-RateLimit-Scope']} 429s"] += 1
        if error.body["code"] in (50006, 50035):
            self.invalid.append(f"{route}: {error}")
        return super().refuse(route, error, headers)

    async def unknown(self, request):
        self.invalid.append(f"no such route: {request.method} {request.path}")
        return await super().unknown(request)


class SlowOutbox(asyncio.Queue):
    def __init__(self, discord):
        super().__init__()
        self._discord = discord

    def put_nowait(self, frame):
        super().put_nowait((time.monotonic(), frame))

    async def get(self):
        queued_at, frame = await super().get()
        if (wait := queued_at + self._discord.latency / 2 - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        return frame


class FaultyGateway(Gateway):
    def __init__(self, discord):
        super().__init__(discord)
        self.refusing = False
        self.close_code = None  # If set, the answer to every identify and resume.
        self.counts = Counter()
        self._silent = set()

    def fall_silent(self):
        """The connections stay open, but nothing gets through until they are dropped."""
        self._silent |= self.transports.keys()
        for session in self.sessions.values():
            session.outbox = None

    def drop(self, *, resumable=True):
        super().drop()
        if not resumable:
            self.sessions.clear()

    async def outage(self, seconds):
        self.refusing = True
        self.drop()
        await asyncio.sleep(seconds)
        self.refusing = False

    async def connect(self, request):
        return web.Response(status=503) if self.refusing else await super().connect(request)

    def new_outbox(self):
        return SlowOutbox(self.discord)

    async def receive(self, socket, outbox, op, d):
        if outbox in self._silent:
            return
        if op in (IDENTIFY, RESUME) and self.close_code and d["token"] == self.discord.token:
            await socket.close(code=self.close_code)
        else:
            await super().receive(socket, outbox, op, d)

    def identify(self, outbox, shard, shards):
        self.counts["identify"] += 1
        super().identify(outbox, shard, shards)

    def resume(self, outbox, session_id, seen):
        if resumed := super().resume(outbox, session_id, seen):
            self.counts["resume"] += 1
        return resumed
