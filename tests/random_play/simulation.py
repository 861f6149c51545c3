"""A world in which only the seed decides what happens, and which notes all that is shown and saved.

Every timer waits for simulated time, and all work meant for a thread is done on the event loop.
"""

import asyncio
import logging
import sqlite3
from contextlib import ExitStack, asynccontextmanager
from copy import copy
from functools import partial
from operator import attrgetter
from unittest.mock import patch

from discord import ChannelType
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.access import channel_accessible
from simcord.builders import ChannelHandle
from simcord.components import walk_components

from bot import Settings, create_bot
from bot.storage import backups
from tests.random_play.events import (
    BackedUp,
    BreakBegan,
    BreakEnded,
    Deleted,
    LeftServer,
    Request,
    Restored,
    Shown,
)
from tests.random_play.record import Reader
from tests.simulated_time import Env, database_on_the_loop
from tests.world import WRITTEN, World, plain

COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5
ANSWER_SECONDS = 3


class Log(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.errors = []

    def emit(self, record):
        # The walk never has a call rejected as invalid, so then the call really was.
        if record.levelno >= logging.ERROR or "50035" in record.getMessage():
            self.errors.append(self.format(record))


class Simulation(World):
    """`events` holds all that is shown, asked and saved, in the order in which it happened."""

    def __init__(self, env, settings, log):
        super().__init__(env, settings)
        self.backend, self._log = env.backend, log
        self.database = sqlite3.connect(settings.database)
        self.people, self.events = [], []
        self._reader = Reader()
        self.backup = self._reader_at_backup = None
        # By user, for those who have left the server.
        self._roles_held = {}
        self._own_channels = {self.channel.id}
        self._viewers = {}
        self.backend.subscribers.insert(0, self._note_event)
        backend = self.backend
        backend.commit_message = partial(self._note_message, backend.commit_message, True)
        backend.edit_message = partial(self._note_message, backend.edit_message, False)
        backend.delete_message = partial(self._delete_message, backend.delete_message)
        backend.delete_channel = partial(self._delete_channel, backend.delete_channel)

    def _delete_message(self, delete, channel, message):
        delete(channel, message)
        self.events.append(Deleted(self.now, channel, message))

    def _delete_channel(self, delete, channel):
        """Discord deletes a channel's threads with it, and simcord does not."""
        threads = [c.id for c in self.backend.channels.values() if c.parent_id == channel]
        for each in (channel, *threads):
            delete(each)
            self.events.append(Deleted(self.now, each))

    def _note_message(self, write, is_new, /, *args, **kwargs):
        stored = write(*args, **kwargs)
        if stored.type in WRITTEN:
            self.events.append(self._shown(stored, stored.ping_user_ids if is_new else ()))
        return stored

    def _shown(self, stored, mentioned):
        owner = int(stored.interaction_metadata["user"]["id"]) if stored.is_ephemeral else None
        viewers = [owner] if owner else [person.id for person in self.viewers(stored.channel_id)]
        parent = self.backend.channels[stored.channel_id].parent_id
        # A mention adds its target to a thread. In a private message it notifies nobody.
        within_reach = [] if owner else self.viewers(parent or stored.channel_id)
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
            self.now,
            stored.id,
            stored.channel_id,
            parent,
            owner,
            frozenset(viewers),
            titles[-1] if titles else "",
            plain("\n".join(filter(None, parts + texts))),
            tuple(each for each in components if "custom_id" in each),
            tuple(attachment["filename"] for attachment in stored.attachments),
            frozenset(mentioned),
            frozenset(person.id for person in within_reach if person.id in mentioned),
        )

    def note_commit(self):
        if commit := self._reader.read(self.database, self.now):
            self.events.append(commit)

    def take_errors(self):
        errors, self._log.errors = self._log.errors, []
        return errors + [repr(error) for error in self.env.errors]

    @property
    def now(self):
        return self.backend.clock.elapsed

    @property
    def time_of_day(self):
        return self.env.now().timestamp()

    @property
    def refuses_answers(self):
        paths = (fault["path"] for fault in self.backend.faults)
        return any(path.startswith(("/interactions", "/webhooks")) for path in paths)

    def query(self, statement, *parameters):
        return self.database.execute(statement, parameters).fetchall()

    @property
    def members_present(self):
        return [person for person in self.people if person.id not in self._roles_held]

    async def leave_server(self, person):
        """The bot is not told, since it does not ask for the members intent."""
        self._roles_held[person.id] = self.backend.get_member(self.guild.id, person.id).role_ids
        await super().leave_server(person)
        for messages in self.backend.messages.values():
            for stored in [m for m in messages.values() if m.is_ephemeral]:
                if stored.visible_to(person.id):
                    del messages[stored.id]
        self.events.append(LeftServer(self.now, person.id))

    def rejoin_server(self, person):
        roles = self._roles_held.pop(person.id)
        self.backend.add_member(self.guild.id, person.id, roles=roles, announce=True)

    async def restart(self, down_for=0, *, from_backup=False):
        await self.stop()
        self.events.append(BreakBegan(self.now))
        await self.wait(down_for)
        if from_backup:
            self._restore()
        self.events.append(BreakEnded(self.now))
        await self.env.restart_bot(create_bot(self.settings))
        await self.env.settle()

    async def lose_server(self, seconds, *, kicked):
        """The gateway stays connected, and Discord refuses every call about the server."""
        faults = self.backend.faults[:]
        status, code = (403, 50001) if kicked else (503, 0)
        for path in ("/channels/*", "/guilds/*"):
            self.fail("*", path, status, code)
        self.events.append(BreakBegan(self.now))
        await (self.kick_bot() if kicked else self.go_unavailable())
        await self.wait(seconds)
        self.backend.faults[:] = faults
        self.events.append(BreakEnded(self.now))
        await (self.invite_bot() if kicked else self.come_back())

    def back_up(self):
        self.backup, self._reader_at_backup = super().back_up(), copy(self._reader)
        self.events.append(BackedUp(self.now))

    def _restore(self):
        self.database.close()
        with self.env.time_context():
            backups.restore(self.settings.database, self.backup, self.settings)
        self.database = sqlite3.connect(self.settings.database)
        self._reader = copy(self._reader_at_backup)
        self.events.append(Restored(self.now))
        self.note_commit()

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
        self.events.append(Request(self.now, person.id, data, command=name))
        return self._request(AUTOCOMPLETE if focused else COMMAND, person, channel, data)

    def click(self, person, shown, item, picked=None):
        """The item need not be on the message any more."""
        data = {"custom_id": item["custom_id"], "component_type": item["type"]}
        data |= self.picked(person, shown.channel, picked)
        self.events.append(Request(self.now, person.id, data, shown, item.get("label", "")))
        return self._request(COMPONENT, person, shown.channel, data, shown.message)

    def picked(self, person, channel, value):
        if value is None or isinstance(value, str):
            return {"values": [value]} if value else {}
        resolved = {}
        interactions.resolve_handle(person.actor, value, resolved, channel_id=channel)
        return {"values": [str(value.id)], "resolved": resolved}

    def submit(self, person, opener, fields):
        data = {"custom_id": opener.modal["custom_id"], "components": fields}
        self.events.append(Request(self.now, person.id, data))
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
    loop = asyncio.get_running_loop()

    async def to_thread(work, /, *args, **kwargs):
        await asyncio.sleep(0)
        return work(*args, **kwargs)

    def note_commit():
        # A restore edits its own copy of the database, on an event loop of its own.
        if world and asyncio.get_running_loop() is loop:
            world.note_commit()

    with ExitStack() as stack:
        stack.enter_context(database_on_the_loop(note_commit))
        stack.enter_context(patch.object(asyncio, "to_thread", to_thread))
        stack.enter_context(patch.object(logging.getLogger(), "handlers", [log]))
        env = Env(create_bot(settings))
        await env.start()
        world = Simulation(env, settings, log)
        try:
            yield world
        finally:
            await world.stop()
            await env.shutdown()
            world.database.close()
