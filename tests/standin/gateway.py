"""The WebSocket side: identify, heartbeats, shards, and resuming with a replay."""

import asyncio
import contextlib
import json
import secrets
import time
from collections import Counter, deque

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
REQUEST_MEMBERS = 8


class Session:
    def __init__(self, shard, shards):
        self.id = secrets.token_hex(8)
        self.shard, self.shards = shard, shards
        self.sequence = 0
        self.sent = deque(maxlen=2000)
        self.outbox = None

    def holds(self, guild):
        return (guild.id >> 22) % self.shards == self.shard

    def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        self.send(frame)

    def send(self, frame):
        if self.outbox:
            self.outbox.put_nowait((time.monotonic(), frame))


class Gateway:
    def __init__(self, discord):
        self.discord = discord
        self.sessions = {}
        self.refusing = False
        self.close_code = None  # If set, the answer to every identify and resume.
        self.counts = Counter()
        self._transports = set()
        self._silent = set()

    def dispatch(self, guild, event, data):
        """Sends to the server's shard, and says whether that was connected."""
        for session in self.sessions.values():
            if session.holds(guild):
                session.dispatch(event, data)
                return session.outbox is not None
        return False

    def drop(self, *, resumable=True):
        """Cuts every connection without a goodbye."""
        for transport in self._transports:
            transport.abort()
        for session in self.sessions.values():
            session.outbox = None
        if not resumable:
            self.sessions.clear()

    def fall_silent(self):
        """The connections stay open, but nothing gets through until they are dropped."""
        self._silent |= self._transports
        for session in self.sessions.values():
            session.outbox = None

    async def outage(self, seconds):
        self.refusing = True
        self.drop()
        await asyncio.sleep(seconds)
        self.refusing = False

    async def connect(self, request):
        if self.refusing:
            return web.Response(status=503)
        socket, outbox, transport = web.WebSocketResponse(), asyncio.Queue(), request.transport
        await socket.prepare(request)
        self._transports.add(transport)
        writer = asyncio.create_task(self._write(socket, outbox))
        try:
            with contextlib.suppress(ConnectionError):
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT and transport not in self._silent:
                        await self._receive(socket, outbox, **frame.json())
        finally:
            writer.cancel()
            self._transports.discard(transport)
            for session in self.sessions.values():
                if session.outbox is outbox:
                    session.outbox = None
        return socket

    async def _write(self, socket, outbox):
        with contextlib.suppress(ConnectionError):
            while True:
                queued_at, frame = await outbox.get()
                if (wait := queued_at + self.discord.latency / 2 - time.monotonic()) > 0:
                    await asyncio.sleep(wait)
                await socket.send_str(frame)

    async def _receive(self, socket, outbox, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op in (IDENTIFY, RESUME) and d["token"] != self.discord.token:
            await socket.close(code=4004)
        elif op in (IDENTIFY, RESUME) and self.close_code:
            await socket.close(code=self.close_code)
        elif op == REQUEST_MEMBERS:
            self._send_members(self.discord.guilds[int(d["guild_id"])], d["user_ids"], d["nonce"])
        elif op == IDENTIFY:
            self._identify(outbox, *d.get("shard", (0, 1)))
        elif op == RESUME and not self._resume(outbox, d["session_id"], d["seq"]):
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    def _send_members(self, guild, users, nonce):
        known = self.discord.users | {self.discord.bot.id: self.discord.bot}
        members = [guild.member_json(known[int(user)]) for user in users]
        chunk = {"members": members, "chunk_index": 0, "chunk_count": 1, "nonce": nonce}
        self.dispatch(guild, "GUILD_MEMBERS_CHUNK", {"guild_id": str(guild.id), **chunk})

    def _identify(self, outbox, shard, shards):
        self.counts["identify"] += 1
        self.sessions[shard] = session = Session(shard, shards)
        session.outbox = outbox
        guilds = [guild for guild in self.discord.guilds.values() if session.holds(guild)]
        ready = {
            "v": 10,
            "user": self.discord.bot.json(),
            "application": {"id": str(self.discord.bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.discord.gateway_url,
            "shard": [shard, shards],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.json())

    def _resume(self, outbox, session_id, seen):
        session = next((s for s in self.sessions.values() if s.id == session_id), None)
        if session is None or session.sent[0][0] > seen + 1:
            return False
        self.counts["resume"] += 1
        session.outbox = outbox
        for sequence, frame in session.sent:
            if sequence > seen:
                session.send(frame)
        session.dispatch("RESUMED", {})
        return True
