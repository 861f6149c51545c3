"""A world in which only the seed decides what happens, and which notes all that is shown and saved.

Left alone, simcord rings near timers by the real clock, and the database answers from a thread of
its own. Here every timer waits for simulated time, and a thread's work is done on the event loop.
"""

import asyncio
import logging
import sqlite3
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import dataclass
from functools import cached_property, partial
from operator import attrgetter
from unittest.mock import patch

import aiosqlite
import simcord
from discord import ChannelType
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.access import channel_accessible
from simcord.builders import ChannelHandle
from simcord.components import walk_components

from bot import Settings, create_bot
from tests.walk.record import Reader
from tests.world import WRITTEN, World, plain

COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5
# A timer as near as this only yields to other work.
AT_ONCE_SECONDS = 0.001
ANSWER_SECONDS = 3
STUCK_SECONDS = 120


class Env(simcord.Env):
    def _schedule_timer(self, *timer):
        """No real timer stands behind a simulated one."""

    def timers(self):
        self._work.callbacks = [c for c in self._work.callbacks if not c.handle.cancelled()]
        return [callback for callback in self._work.callbacks if callback.when is not None]

    async def _settle_internal(self, **options):
        give_up = self._loop.time() + STUCK_SECONDS
        while self._loop.time() < give_up:
            await asyncio.sleep(0)
            if self._work.executors:
                await asyncio.sleep(0.001)
            elif not self._loop._ready:
                first = min(self.timers(), key=attrgetter("when"), default=None)
                if first is None or first.when > self._virtual_time + AT_ONCE_SECONDS:
                    return
                self._move_clock(first.when)
                first.handle._run()
        raise TimeoutError("the bot never comes to rest")


@dataclass(frozen=True)
class Shown:
    """One version of a message. A private one has an `owner`."""

    message: int
    channel: int
    owner: int | None
    viewers: frozenset[int]
    title: str
    text: str
    items: tuple[dict, ...]
    files: tuple[str, ...]

    @cached_property
    def match(self):
        """The match that its buttons belong to, or 0."""
        return max((match_in(item.get("custom_id", "")) for item in self.items), default=0)

    def __str__(self):
        labels = [item["label"] for item in self.items if "label" in item]
        return f"{self.text!r} {labels} {list(self.files) or ''}"


def match_in(custom_id):
    parts = custom_id.split(":")
    return int(parts[2]) if len(parts) > 2 and parts[2].isdecimal() else 0


def verb_in(custom_id):
    return custom_id.split(":")[1]


class Log(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.errors = []

    def emit(self, record):
        # The walk never has a call rejected as invalid, so then the call really was.
        if record.levelno >= logging.ERROR or "50035" in record.getMessage():
            self.errors.append(self.format(record))


class Simulation(World):
    """`events` holds each `Shown` and each `Commit`, in the order in which they happened."""

    def __init__(self, env, settings, database, log):
        super().__init__(env, settings)
        self.backend, self.database, self._log = env.backend, database, log
        self.people, self.events = [], []
        self._reader = Reader(database)
        self._own_channels = {self.channel.id}
        self._viewers = {}
        self.backend.subscribers.insert(0, self._note_event)
        for name in ("commit_message", "edit_message"):
            setattr(self.backend, name, partial(self._note_message, getattr(self.backend, name)))
        self.backend.delete_channel = partial(self._delete_channel, self.backend.delete_channel)

    def _delete_channel(self, delete, channel):
        """Discord deletes a channel's threads with it, and simcord does not."""
        threads = [c.id for c in self.backend.channels.values() if c.parent_id == channel]
        for each in (channel, *threads):
            delete(each)

    def _note_message(self, write, *args, **kwargs):
        stored = write(*args, **kwargs)
        if stored.type in WRITTEN:
            self.events.append(self._shown(stored))
        return stored

    def _shown(self, stored):
        owner = int(stored.interaction_metadata["user"]["id"]) if stored.is_ephemeral else None
        viewers = [owner] if owner else [person.id for person in self.viewers(stored.channel_id)]
        components = list(walk_components(stored.components))
        texts = [each["content"] for each in components if "content" in each]
        titles = [embed.get("title", "") for embed in stored.embeds]
        titles += [plain(text).splitlines()[0] for text in texts if text.startswith("### ")]
        parts = [stored.content]
        for embed in stored.embeds:
            parts += [embed.get("title"), embed.get("description")]
            parts += [f"{field['name']}\n{field['value']}" for field in embed.get("fields", ())]
            parts.append(embed.get("footer", {}).get("text"))
        return Shown(
            stored.id,
            stored.channel_id,
            owner,
            frozenset(viewers),
            titles[-1] if titles else "",
            plain("\n".join(filter(None, parts + texts))),
            tuple(each for each in components if "custom_id" in each),
            tuple(attachment["filename"] for attachment in stored.attachments),
        )

    def note_commit(self):
        if commit := self._reader.read():
            self.events.append(commit)

    def take_errors(self):
        errors, self._log.errors = self._log.errors, []
        return errors + [repr(error) for error in self.env.errors]

    @property
    def now(self):
        return self.backend.clock.elapsed

    def query(self, statement, *parameters):
        return self.database.execute(statement, parameters).fetchall()

    def add_channel(self, name):
        channel = self.guild.create_text_channel(name)
        self._own_channels.add(channel.id)
        return channel

    async def add_thread(self, parent):
        self._own_channels.add((await self.open_thread(self.handle(parent))).id)

    def handle(self, channel):
        return ChannelHandle(self.env, self.guild, self.backend.channels[channel])

    def channels(self, *, bots=None):
        """IDs, by name, as the order in which the bot makes its own can differ from run to run."""
        found = sorted(self.backend.channels.values(), key=attrgetter("name"))
        # A public thread that the bot made for a table is the server's to keep.
        kept = {
            *self._own_channels,
            *(c.id for c in found if c.type == ChannelType.public_thread.value),
        }
        return [c.id for c in found if bots in (None, c.id not in kept)]

    def name_of(self, channel):
        return f"#{self.backend.channels[channel].name}"

    def viewers(self, channel):
        if channel not in self._viewers:
            sees = partial(channel_accessible, self.backend, channel)
            self._viewers[channel] = [person for person in self.people if sees(person.id)]
        return self._viewers[channel]

    def _note_event(self, event, payload):
        if not event.startswith(("MESSAGE", "INTERACTION")):
            self._viewers.clear()

    def is_open(self, channel):
        found = self.backend.channels.get(channel)
        return found and not (found.is_thread and found.thread_metadata.locked)

    def exists(self, shown):
        return shown.message in self.backend.messages.get(shown.channel, ())

    def commands(self):
        """(name, root, leaf) for every command that the bot has told Discord of."""
        return [
            (" ".join(path), root, leaf)
            for root in self.backend.commands[None].values()
            for path, leaf in interactions.command_leaves(root)
        ]

    def command(self, person, channel, name, values, focused=None):
        """As if the server showed every command to everyone, which it can be set to do."""
        root, leaf = next((root, leaf) for each, root, leaf in self.commands() if each == name)
        options, resolved = interactions.build_options(
            person.actor, name, leaf, values, partial=bool(focused), channel_id=channel
        )
        if focused:
            typing = {"name": focused["name"], "type": focused["type"], "value": ""}
            options.append(typing | {"focused": True})
        data = {key: root[key] for key in ("id", "name", "type")} | {"resolved": resolved}
        data["options"] = interactions.nest_options(root, name.split()[1:], options)
        return self._request(AUTOCOMPLETE if focused else COMMAND, person, channel, data)

    def click(self, person, shown, item, picked=None):
        """The item need not be on the message any more."""
        data = {"custom_id": item["custom_id"], "component_type": item["type"]}
        data |= self.picked(person, shown.channel, picked)
        return self._request(COMPONENT, person, shown.channel, data, shown.message)

    def picked(self, person, channel, value):
        if value is None or isinstance(value, str):
            return {"values": [value]} if value else {}
        resolved = {}
        interactions.resolve_handle(person.actor, value, resolved, channel_id=channel)
        return {"values": [str(value.id)], "resolved": resolved}

    def submit(self, person, opener, fields):
        data = {"custom_id": opener.modal["custom_id"], "components": fields}
        return self._request(FORM, person, opener.channel_id, data, opener.source_message_id)

    def _request(self, kind, person, channel, data, message=None):
        record, payload = self._interaction(kind, person, channel, data)
        if stored := self.backend.messages[channel].get(message):
            record.source_message_id = message
            payload["message"] = dict(serializers.message_payload(self.backend, stored))
        self.locale = person.locale
        self.backend.emit("INTERACTION_CREATE", payload)
        return record

    async def unanswered(self, *requests):
        """Let the bot work. Returns the requests that it left waiting without trying to answer."""
        start, deadline = len(self.env.http_requests), self.now + ANSWER_SECONDS
        await self.env.settle()
        while self.now < deadline and not all(self._is_done(r, start) for r in requests):
            await self.wait(0.25)
        return [request for request in requests if not self._is_done(request, start)]

    def _is_done(self, request, start):
        if request.responded and not request.loading:
            return True
        route = "webhooks" if request.responded else "interactions"
        tries = [c for c in self.env.http_requests[start:] if request.token in c.path]
        refused = {fault["path"].split("/")[1] for fault in self.backend.faults}
        return route in refused and any(call.path.startswith(f"/{route}") for call in tries)


@asynccontextmanager
async def simulate(**settings):
    settings, log, world = Settings(_env_file=None, **settings), Log(), None

    async def to_thread(work, /, *args, **kwargs):
        await asyncio.sleep(0)
        return work(*args, **kwargs)

    async def execute(connection, work, *args, **kwargs):
        await asyncio.sleep(0)
        inside = connection._conn
        # Waiting for the disk would take most of the time, and no power is cut here.
        inside.execute("PRAGMA synchronous = OFF")
        changes, result = inside.total_changes, work(*args, **kwargs)
        if world and work != inside.close and inside.total_changes != changes:
            world.note_commit()
        await asyncio.sleep(0)
        return result

    with ExitStack() as stack:
        connect = partial(aiosqlite.connect, check_same_thread=False)
        stack.enter_context(patch.object(aiosqlite, "connect", connect))
        stack.enter_context(patch.object(aiosqlite.Connection, "_execute", execute))
        stack.enter_context(patch.object(asyncio, "to_thread", to_thread))
        stack.enter_context(patch.object(logging.getLogger(), "handlers", [log]))
        env = Env(create_bot(settings), shard_count=1, settle_timeout=STUCK_SECONDS)
        await env.start()
        database = stack.enter_context(closing(sqlite3.connect(settings.database)))
        world = Simulation(env, settings, database, log)
        try:
            yield world
        finally:
            await world.stop()
            await env.shutdown()
