"""Simulates the WebSocket gateway: identifying, heartbeats, shards, and resuming with a replay."""

from __future__ import annotations

import asyncio
import contextlib
import json
import secrets
from collections import deque
from typing import TYPE_CHECKING, Any

from aiohttp import WSMsgType, web

from bot.demo.simulator.limits import Json
from bot.demo.simulator.world import Guild

if TYPE_CHECKING:
    from bot.demo.simulator.server import Simulator

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
REQUEST_MEMBERS = 8
# An answer that comes before discord.py has noted its heartbeat is taken for a very late one.
ACK_SECONDS = 0.05

# The frames that wait for one connection.
Outbox = asyncio.Queue[str]


class Session:
    def __init__(self, shard: int, shards: int) -> None:
        self.id = secrets.token_hex(8)
        self.shard, self.shards = shard, shards
        self.sequence = 0
        self.sent: deque[tuple[int, str]] = deque(maxlen=2000)
        self.outbox: Outbox | None = None

    def holds(self, guild: Guild) -> bool:
        return (guild.id >> 22) % self.shards == self.shard

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.sent.append((self.sequence, frame))
        self.send(frame)

    def send(self, frame: str) -> None:
        if self.outbox:
            self.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, discord: Simulator) -> None:
        self.discord = discord
        self.sessions: dict[int, Session] = {}
        self.transports: dict[Outbox, asyncio.Transport | None] = {}

    def dispatch(self, guild: Guild, event: str, data: Json) -> bool:
        """Sends to the server's shard, and says whether that was connected."""
        for session in self.sessions.values():
            if session.holds(guild):
                session.dispatch(event, data)
                return session.outbox is not None
        return False

    def drop(self) -> None:
        """Cut every connection without closing it properly."""
        for transport in filter(None, self.transports.values()):
            transport.abort()
        for session in self.sessions.values():
            session.outbox = None

    def new_outbox(self) -> Outbox:
        return asyncio.Queue()

    async def connect(self, request: web.Request) -> web.StreamResponse:
        socket, outbox = web.WebSocketResponse(), self.new_outbox()
        await socket.prepare(request)
        self.transports[outbox] = request.transport
        writer = asyncio.create_task(self._write(socket, outbox))
        try:
            with contextlib.suppress(ConnectionError):
                await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
                async for frame in socket:
                    if frame.type is WSMsgType.TEXT:
                        await self.receive(socket, outbox, **frame.json())
        finally:
            writer.cancel()
            del self.transports[outbox]
            for session in self.sessions.values():
                if session.outbox is outbox:
                    session.outbox = None
        return socket

    async def _write(self, socket: web.WebSocketResponse, outbox: Outbox) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                await socket.send_str(await outbox.get())

    async def receive(self, socket: web.WebSocketResponse, outbox: Outbox, op: int, d: Any) -> None:
        if op == HEARTBEAT:
            ack = json.dumps({"op": HEARTBEAT_ACK})
            asyncio.get_running_loop().call_later(ACK_SECONDS, outbox.put_nowait, ack)
        elif op in (IDENTIFY, RESUME) and d["token"] != self.discord.token:
            await socket.close(code=4004)
        elif op == REQUEST_MEMBERS:
            self._send_members(self.discord.guilds[int(d["guild_id"])], d["user_ids"], d["nonce"])
        elif op == IDENTIFY:
            self.identify(outbox, *d.get("shard", (0, 1)))
        elif op == RESUME and not self.resume(outbox, d["session_id"], d["seq"]):
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    def _send_members(self, guild: Guild, users: list[str], nonce: str) -> None:
        known = self.discord.users | {self.discord.bot.id: self.discord.bot}
        members = [guild.member_json(known[int(user)]) for user in users]
        chunk = {"members": members, "chunk_index": 0, "chunk_count": 1, "nonce": nonce}
        self.dispatch(guild, "GUILD_MEMBERS_CHUNK", {"guild_id": str(guild.id), **chunk})

    def identify(self, outbox: Outbox, shard: int, shards: int) -> None:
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

    def resume(self, outbox: Outbox, session_id: str, seen: int) -> bool:
        session = next((s for s in self.sessions.values() if s.id == session_id), None)
        if session is None or session.sent[0][0] > seen + 1:
            return False
        session.outbox = outbox
        for sequence, frame in session.sent:
            if sequence > seen:
                session.send(frame)
        session.dispatch("RESUMED", {})
        return True
