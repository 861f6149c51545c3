"""The real bot in a simulated server. All use of simcord in the tests goes through here."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from fnmatch import fnmatch
from unittest.mock import AsyncMock, patch
from uuid import uuid4

import discord
import simcord
from simcord.backend import serializers
from simcord.backend.access import channel_accessible
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.components import walk_components
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from bot import Settings, create_bot
from bot.storage import backups
from bot.wording.language import language_for
from engine.cards import DECK
from tests.preview import preview
from tests.simulated_time import Env, database_on_the_loop
from tests.stored import query

CARD_LABELS = {str(card) for card in DECK}
BUTTON, MENU = 2, 3
WRITTEN = (0, 19, 20)
# After each action, a test sits through pauses up to this long, such as those before a retry.
SHORT_PAUSE_SECONDS = 5
FIRST_ID = 11
QUIET = {
    "turn_seconds": 600,
    "pace_seconds": 0,
    "object_seconds": 60,
    "dispute_seconds": 120,
    "seed": 1,
    "card_faces": False,
}


def plain(text):
    text = re.sub(r"</([a-z -]+):\d+>", r"`/\1`", text)
    return re.sub(r"\*\*|^-?#+ ", "", text, flags=re.MULTILINE).replace("\u00a0", " ")


class Message:
    """A live look at one message: it follows the bot's edits."""

    def __init__(self, env, stored):
        self.stored = stored
        self.handle = ResponseMessage(env, stored)
        self.id = stored.id
        self.private = self.handle.ephemeral

    @property
    def text(self):
        """What a reader sees, without the bold and the marks for headings and small print."""
        embeds = [
            part
            for e in self.stored.embeds
            for part in (e.get("title"), e.get("description"), e.get("footer", {}).get("text"))
        ]
        layout = [part.get("content") for part in walk_components(self.stored.components)]
        text = "\n".join(filter(None, [self.stored.content, *embeds, *layout]))
        return plain(text)

    @property
    def items(self):
        return [item for item in walk_components(self.stored.components) if "custom_id" in item]

    @property
    def labels(self):
        return [item["label"] for item in self.items if "label" in item]

    @property
    def enabled(self):
        return [i["label"] for i in self.items if "label" in i and not i.get("disabled")]

    @property
    def cards(self):
        return [label for label in self.labels if label in CARD_LABELS]

    @property
    def playable(self):
        return [label for label in self.enabled if label in CARD_LABELS]

    @property
    def everything(self):
        return self.text + json.dumps(self.items, ensure_ascii=False)

    def id_of(self, label):
        return next(item["custom_id"] for item in self.items if item.get("label") == label)

    def id_with(self, verb, *ending):
        """For a button in any language, or without a label."""
        ids = (item["custom_id"] for item in self.items if not item.get("disabled"))
        end = ":".join(["", *map(str, ending)]) if ending else ""
        return next((i for i in ids if i.split(":")[1] == verb and i.endswith(end)), None)

    def __repr__(self):
        return f"<{self.text!r} {self.labels}>"


class Member:
    def __init__(self, world, actor):
        self.world, self.actor = world, actor
        self.id, self.name = actor.id, actor.name
        self.panel = None
        self.locale = "en-US"

    def _answer(self, result):
        assert result.acknowledged, "Discord would say: This interaction failed"
        self.result = result
        answers = [m for m in (result.response, *result.followups) if m]
        self.answers = [Message(self.world.env, answer._message) for answer in answers]
        for answer in self.answers:
            if "Refresh" in answer.labels or answer.cards:
                self.panel = answer
        return self.answers[-1] if self.answers else None

    async def slash(self, command, channel=None, /, **options):
        options = {k: v.actor if isinstance(v, Member) else v for k, v in options.items()}
        self.world.locale = self.locale
        return self._answer(
            await self.actor.slash(channel or self.world.channel, command, **options)
        )

    async def click(self, message, label):
        self.world.locale = self.locale
        return self._answer(await self.actor.click(message.handle, label=label))

    async def press_next(self):
        """Press the button that moves an exercise on, whatever it says in this phase."""
        verbs = ("next", "next_in_watch")
        return await self.press(self.panel, next(filter(None, map(self.panel.id_with, verbs))))

    async def go_on(self):
        """Press that button, and confirm if it asks."""
        answer = await self.press_next()
        return await self.click(answer, "Confirm") if "Confirm" in answer.labels else answer

    async def open_more(self):
        """Return the trainer's panel, turned to the page that holds its other buttons."""
        if "More" in self.panel.labels:
            await self.click(self.panel, "More")
        return self.panel

    async def point_at(self, other):
        """At their own card, that is taking the pile."""
        return await self.press(self.panel, self.finger_at(other))

    def finger_at(self, other):
        if other is self:
            return self.panel.id_with("take")
        return self.panel.id_of(next(x for x in self.panel.labels if f" · {other.name}" in x))

    async def gesture(self, shown):
        return await self.press(self.panel, self.panel.id_with("gesture", shown))

    async def choose(self, message, *values):
        (menu,) = (item for item in message.items if item["type"] != BUTTON)
        values = [value.actor if isinstance(value, Member) else value for value in values]
        picked = await self.actor.select(message.handle, values, custom_id=menu["custom_id"])
        return self._answer(picked)

    @property
    def form(self):
        """What stands in each field of the form that the last click opened."""
        fields = (label["component"] for label in self.result.modal["components"])
        return {field["custom_id"]: field.get("value", "") for field in fields}

    async def fill_in(self, *texts):
        """Submit that form. A field without a text stays as it stands."""
        typed = self.form | {k: v for k, v in zip(self.form, texts, strict=False) if v is not None}
        return self._answer(await self.actor.submit_modal(self.result, typed))

    async def press(self, message, custom_id, picked=None):
        """Press a button that may no longer be on the message."""
        self.world.locale = self.locale
        (answer,) = await self.world.at_once((self, message, custom_id), picked=picked)
        return answer

    def follow_panel(self, label="Refresh"):
        """Look for a newer one, further down the channel."""
        backend, old = self.world.env.backend, self.panel.stored
        for stored in reversed(backend.messages[old.channel_id].values()):
            if stored.id <= old.id:
                return
            own = stored.visible_to(self.id) and not stored.visible_to(None)
            if own and label in (newer := Message(self.world.env, stored)).labels:
                self.panel = newer
                return

    def rename(self, nickname):
        self.world.env.backend.get_member(self.actor.guild.id, self.id).nick = self.name = nickname

    def sees(self, channel):
        return channel_accessible(self.world.env.backend, channel.id, self.id)

    def may(self, channel, permission):
        held = self.world.env.backend.compute_permissions(channel.guild.id, self.id, channel.id)
        return getattr(discord.Permissions(held), permission)

    @property
    def thread(self):
        (thread,) = (thread for thread in self.world.threads if self.sees(thread))
        return thread

    @property
    def table(self):
        """The number on their panel, in any language."""
        table = language_for(self.locale)("Table {number}", number="([0-9]+)")
        return int(re.search(f"^{table}", self.panel.text, re.MULTILINE)[1])

    async def show_hand(self, channel=None):
        """From the board in this channel, or else in their practice thread or the hall."""
        practice = [t for t in self.world.threads if self.sees(t) and " · " in t.name]
        board = self.world.board(channel or next(iter(practice), None) or self.world.hall)
        answer = await self.click(board, "Show hand")
        if "I have read it" in answer.labels:
            # They never opened the rules in the practice.
            return await self.click(answer, "I have read it")
        return answer


class World:
    def __init__(self, env, settings):
        self.env, self.settings = env, settings
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("cards")
        self.locale = "en-US"
        # Given to every member who is made from now on.
        self.roles = []
        # simcord speaks only English, so the clicker's language is written in on the way.
        emit = env.backend.emit

        def emit_in_locale(event, payload, *args, **kwargs):
            if event == "INTERACTION_CREATE":
                payload["locale"] = self.locale
            return emit(event, payload, *args, **kwargs)

        env.backend.emit = emit_in_locale

    @property
    def bot(self):
        return self.env.bot

    @property
    def now(self):
        """The time of day in the simulated Discord."""
        with self.env._bot_scope():
            return self.bot.connection.time()

    def member(self, name, guild=None, **permissions):
        guild = guild or self.guild
        held = discord.Permissions(**permissions)
        roles = [guild.create_role(f"{name}'s role", permissions=held)] if permissions else []
        return Member(self, guild.add_member(self.env.create_user(name), roles=roles + self.roles))

    def members(self, count):
        names = [
            "Ann",
            "Bob",
            "Cat",
            "Dan",
            "Eve",
            "Fay",
            *(f"P{n:03}" for n in range(7, count + 1)),
        ]
        return [self.member(name) for name in names[:count]]

    def messages(self, channel=None, viewer=None):
        """What `viewer` can see; without one, the public messages. Discord's own are left out."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        written = (m for m in stored if m.type in WRITTEN)
        return [Message(self.env, m) for m in written if m.visible_to(viewer and viewer.id)]

    def files(self, message, ending=""):
        """The text of a message's attachments."""
        urls = (a["url"] for a in message.stored.attachments if a["filename"].endswith(ending))
        return "".join(self.env.backend.cdn.get(url).decode() for url in urls)

    def text(self, channel=None, viewer=None):
        return "\n".join(message.text for message in self.messages(channel, viewer))

    def find(self, label, channel=None):
        """The latest public message with this button."""
        return [message for message in self.messages(channel) if label in message.labels][-1]

    def board(self, channel=None):
        boards = [
            m for m in self.messages(channel) if "Show hand" in m.labels and len(m.labels) > 1
        ]
        return boards[-1]

    def _channels(self):
        return [ChannelHandle(self.env, self.guild, c) for c in self.env.backend.channels.values()]

    @property
    def threads(self):
        return [channel for channel in self._channels() if channel.is_thread]

    @property
    def halls(self):
        return [c for c in self._channels() if "kwikslag" in c.name and not c.is_thread]

    @property
    def hall(self):
        (hall,) = self.halls
        return hall

    async def open_thread(self, parent=None):
        thread = self.env.backend.create_thread(
            (parent or self.channel).id, "chat", self.guild.owner.id, type=11
        )
        await self.env.settle()
        return ChannelHandle(self.env, self.guild, thread)

    async def lock(self, thread, *, archived=False):
        status = {"locked": True, "archived": archived}
        self.env.backend.edit_channel(thread.id, {}, thread_metadata=status)
        await self.env.settle()

    async def delete(self, thing):
        """As a moderator would, a message or a channel."""
        if isinstance(thing, Message):
            self.env.backend.delete_message(thing.stored.channel_id, thing.id)
        else:
            for channel in (thing, *thing.threads):
                self.env.backend.delete_channel(channel.id)
        await self.env.settle()

    async def set_overwrites(self, channel, target, **rule):
        """As a moderator would. The server itself stands for its @everyone."""
        allow, deny = discord.PermissionOverwrite(**rule).pair()
        kind = 1 if isinstance(target, Member | discord.ClientUser) else 0
        self.env.backend.set_overwrite(
            channel.id, Overwrite(target.id, kind, allow.value, deny.value)
        )
        await self.env.settle()

    async def bot_holds(self, permissions):
        """Leave the bot just these. Members keep what they had, by a role of their own."""
        backend = self.env.backend
        guild = backend.get_guild(self.guild.id)
        everyone = guild.roles[guild.id]
        if everyone.permissions:
            held = discord.Permissions(everyone.permissions)
            role = self.guild.create_role("Members", permissions=held)
            for user in set(guild.members) - {backend.bot_user.id}:
                backend.add_member_role(guild.id, user, role.id)
            backend.edit_role(guild.id, guild.id, {"permissions": 0})
        (own,) = (role for role in guild.roles.values() if role.managed)
        backend.edit_role(guild.id, own.id, {"permissions": permissions.value})
        await self.env.settle()

    async def give_bot_a_role(self, **permissions):
        """Discord tells a bot of this whatever its intents, which simcord does not know."""
        role = self.guild.create_role("More", permissions=discord.Permissions(**permissions))
        with patch.dict(simcord.intents.EVENT_INTENTS):
            del simcord.intents.EVENT_INTENTS["GUILD_MEMBER_UPDATE"]
            self.env.backend.add_member_role(self.guild.id, self.bot.user.id, role.id)
            await self.env.settle()

    async def at_once(self, *clicks, picked=None):
        """Deliver (member, message, button ID) clicks together, before any is handled."""
        sent = []
        for member, message, custom_id in clicks:
            data = {"custom_id": custom_id, "component_type": BUTTON}
            data |= {"component_type": MENU, "values": [picked]} if picked else {}
            record, payload = self._interaction(3, member, message.stored.channel_id, data)
            record.source_message_id = message.id
            payload["message"] = dict(serializers.message_payload(self.env.backend, message.stored))
            sent.append((member, record, payload))
        return await self._deliver(sent)

    async def commands_at_once(self, command, *members):
        root, leaf = command.split()
        data = {"id": "1", "name": root, "type": 1, "options": [{"name": leaf, "type": 1}]}
        return await self._deliver(
            [(member, *self._interaction(2, member, self.channel.id, data)) for member in members]
        )

    def _interaction(self, kind, member, channel, data):
        where = {"channel_id": channel, "guild_id": member.actor.guild.id}
        return base_payload(self.env.backend, type=kind, user_id=member.id, data=data, **where)

    async def _deliver(self, sent):
        for _, _, payload in sent:
            self.env.backend.emit("INTERACTION_CREATE", payload)
        await self.env.settle()
        return [member._answer(InteractionResult(self.env, record)) for member, record, _ in sent]

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def sleep(self, seconds):
        """Time passes, and no timer rings until it has."""
        self.env._move_clock(self.env._virtual_time + seconds)
        await self.env.settle()

    async def stop(self):
        # Outside the bot's scope, `time.monotonic` would give the machine's uptime.
        with self.env._bot_scope():
            await self.bot.close()

    async def restart(self, down_for=0):
        await self.stop()
        await self.env.advance_time(down_for)
        await self.env.restart_bot(create_bot(self.settings))
        await self.env.settle()

    def back_up(self):
        """Returns the backup's path."""
        backup = self.settings.database.with_name(f"backup-{uuid4().hex}.db")
        backups.back_up(self.settings.database, backup)
        return backup

    async def restore(self, backup, down_for=0):
        await self.stop()
        await asyncio.to_thread(backups.restore, self.settings.database, backup)
        await self.restart(down_for)

    async def kill(self, down_for=0):
        """Restart with only what had been saved, as after a crash."""
        with patch.object(self.bot.manager.store, "save_clocks", AsyncMock()):
            await self.stop()
        await self.restart(down_for)

    async def go_unavailable(self):
        """The server has an outage, while the shard stays connected."""
        self.env.backend.emit("GUILD_DELETE", {"id": str(self.guild.id), "unavailable": True})
        await self.env.settle()

    async def come_back(self):
        await self._announce_server(unavailable=False)

    async def kick_bot(self):
        """The server keeps its channels and messages."""
        self.env.backend.emit("GUILD_DELETE", {"id": str(self.guild.id)})
        await self.env.settle()

    async def invite_bot(self):
        await self._announce_server()

    async def _announce_server(self, **fields):
        backend = self.env.backend
        payload = dict(serializers.guild_create_payload(backend, backend.get_guild(self.guild.id)))
        payload.pop("unavailable", None)
        backend.emit("GUILD_CREATE", payload | fields)
        await self.env.settle()

    async def disconnect(self):
        with self.env._bot_scope():
            await self.bot.shards[0].disconnect()
        await self.env.settle()

    async def reconnect(self):
        with self.env._bot_scope():
            await self.bot.shards[0].reconnect()
        await self.env.settle()

    async def leave_server(self, member):
        self.env.backend.remove_member(self.guild.id, member.id)
        await self.env.settle()

    async def copy(self, message, channel):
        """Post the message as it now is, to keep it beyond its next edit."""
        stored = message.stored
        body = {"content": stored.content, "embeds": stored.embeds, "components": stored.components}
        flags = stored.flags & discord.MessageFlags(components_v2=True).value
        route = discord.http.Route("POST", f"/channels/{channel.id}/messages")
        return (await self.bot.http.request(route, json=body | {"flags": flags}))["id"]

    def preview(self, channel, viewer):
        """A page that shows the channel, to be entered with `async with`."""
        return preview(self.env, channel, viewer.actor)

    def allow_slow_work(self, *, hurried=False):
        """Nothing is needed, since no timer follows the real clock."""

    def fail(self, method, path, status=500, code=0, times=None):
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def fail_after(self, successes, method, path):
        """Let some matching calls through, then fail the rest."""

        class Late(dict):
            def __getitem__(fault, key):
                made = sum(method in ("*", c.method) and fnmatch(c.path, path) for c in calls())
                return "" if key == "path" and made <= successes else super().__getitem__(key)

        def calls():
            return self.env.http_requests[start:]

        start = len(self.env.http_requests)
        self.fail(method, path, 503)
        self.env.backend.faults[-1] = Late(self.env.backend.faults[-1])

    def mend(self):
        self.env.backend.faults.clear()

    def calls(self, method, ending=""):
        return [c for c in self.env.http_requests if c.method == method and c.path.endswith(ending)]

    def rows(self, statement, *parameters):
        return query(self.settings.database, statement, *parameters)

    @property
    def state(self):
        """For checking what was shown against the truth, never for choosing a move."""
        (match,) = self.bot.manager.in_progress(self.guild.id)
        return match.state


def _fix_next_ids(backend):
    """Each top-level command takes an ID, which must not shift those in the stored databases."""
    [(millisecond, used)] = backend._sequences.items()
    backend._sequences[millisecond] = FIRST_ID
    backend._reserved_ids -= {millisecond << 22 | number for number in range(FIRST_ID, used)}


@asynccontextmanager
async def open_world(database, **changes):
    settings = Settings(database=database, **QUIET | changes)
    with database_on_the_loop():
        # Not `simcord.run`, which must be left in the task that entered it: a fixture's is not.
        env = Env(create_bot(settings), short_pause=SHORT_PAUSE_SECONDS)
        await env.start()
        _fix_next_ids(env.backend)
        world = World(env, settings)
        try:
            yield world
        finally:
            await world.stop()
            await env.shutdown()
    env.raise_errors()
