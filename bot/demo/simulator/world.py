"""Defines the simulator's people, servers, channels and messages, and their JSON forms."""

from __future__ import annotations

import itertools
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from discord import Permissions

from bot.demo.simulator.limits import Json, check_layout, nested

EPHEMERAL, LOADING, LAYOUT = 64, 128, 32768
TEXT, PRIVATE_THREAD = 0, 12
LONG_AGO = "2024-01-01T00:00:00+00:00"
EVERYONE = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    read_message_history=True,
    add_reactions=True,
    create_instant_invite=True,
    use_application_commands=True,
).value
MODERATOR = Permissions(
    manage_guild=True,
    manage_events=True,
    manage_messages=True,
    manage_roles=True,
    moderate_members=True,
).value

_counter = itertools.count()


@dataclass
class Clock:
    """The simulator's time of day, which can be put `ahead` of the machine's."""

    ahead: float = 0

    def now(self) -> float:
        return time.time() + self.ahead


clock = Clock()


def snowflake() -> int:
    return (int(clock.now() * 1000) - 1420070400000) << 22 | next(_counter) % (1 << 22)


@dataclass(eq=False)
class User:
    name: str
    locale: str = "en-US"
    bot: bool = False
    id: int = field(default_factory=snowflake)
    # Called with each message that appears or changes before this person's eyes.
    on_shown: Callable[[Message], None] = lambda message: None
    # Called with each of this person's private messages that the bot deletes.
    on_removed: Callable[[Message], None] = lambda message: None

    def json(self) -> Json:
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }


@dataclass(eq=False)
class Role:
    """This is a role without permissions, which anyone may mention. It ranks below all others."""

    name: str
    id: int = field(default_factory=snowflake)
    holders: set[int] = field(default_factory=set)

    def json(self) -> Json:
        named = {"id": str(self.id), "name": self.name, "mentionable": True}
        return named | {"permissions": "0", "position": 1, "managed": False}


@dataclass(eq=False)
class Guild:
    id: int
    bot: User
    locale: str = "en-US"
    roles: dict[int, int] = field(default_factory=dict)
    role_of: dict[User, int] = field(default_factory=dict)
    channels: dict[int, Channel] = field(default_factory=dict)
    # Whom a menu offers. Anyone else can act in the server all the same.
    members: list[User] = field(default_factory=list)
    plain_roles: list[Role] = field(default_factory=lambda: [Role("Cards"), Role("Champion")])
    events: dict[str, Json] = field(default_factory=dict)

    def grant(self, user: User, permissions: int) -> None:
        self.role_of[user] = role = snowflake()
        self.roles[role] = permissions

    def permissions(self, user: User) -> Permissions:
        return Permissions(EVERYONE | self.roles.get(self.role_of.get(user, 0), 0))

    def member_json(self, user: User) -> Json:
        roles = [str(self.role_of[user])] if user in self.role_of else []
        roles += [str(role.id) for role in self.plain_roles if user.id in role.holders]
        return {"user": user.json(), "roles": roles, "joined_at": LONG_AGO, "flags": 0}

    def threads_json(self) -> list[Json]:
        return [c.json() for c in self.channels.values() if c.parent and not c.archived]

    def json(self) -> Json:
        roles = {self.id: EVERYONE} | self.roles
        return {
            "id": str(self.id),
            "name": "A server",
            "owner_id": "1",
            "unavailable": False,
            "preferred_locale": self.locale,
            "member_count": 1000,
            "roles": [
                {"id": str(role), "name": "a role", "permissions": str(bits), "position": 2 * rank}
                | {"managed": role == self.role_of.get(self.bot)}
                for rank, (role, bits) in enumerate(roles.items())
            ]
            + [role.json() for role in self.plain_roles],
            "members": [self.member_json(self.bot)],
            "channels": [c.json() for c in self.channels.values() if not c.parent],
            "threads": self.threads_json(),
        }


@dataclass(eq=False)
class Channel:
    """This is a text channel, or a thread if it has a parent."""

    guild: Guild
    name: str
    type: int = TEXT
    parent: Channel | None = None
    topic: str | None = None
    category: str | None = None
    overwrites: list[Json] = field(default_factory=list)
    archived: bool = False
    locked: bool = False
    id: int = field(default_factory=snowflake)
    # A thread's members; for a text channel, whoever has it open.
    present: set[User] = field(default_factory=set)
    messages: dict[int, Message] = field(default_factory=dict)

    def permissions(self, user: User) -> Permissions:
        """Apply roles first, then the overwrites for everyone, for the role and for the member."""
        role = self.guild.role_of.get(user, 0)
        bits = self.guild.permissions(user).value
        for target in (self.guild.id, role, user.id):
            for overwrite in (self.parent or self).overwrites:
                if int(overwrite["id"]) == target:
                    bits = bits & ~int(overwrite["deny"]) | int(overwrite["allow"])
        return Permissions(bits)

    def open_to(self, user: User) -> bool:
        held = self.permissions(user)
        return (
            self.id in self.guild.channels
            and (self.type != PRIVATE_THREAD or user in self.present or held.manage_threads)
            and held.view_channel
        )

    def writable_by(self, user: User) -> bool:
        """Where nobody can write, nobody can type a command either."""
        held = self.permissions(user)
        return held.send_messages_in_threads if self.parent else held.send_messages

    def resolved(self, users: Collection[User]) -> Json:
        """Return what an interaction tells the bot about the people whom it names."""
        return {
            "users": {str(user.id): user.json() for user in users},
            "members": {str(user.id): self.member_json(user) for user in users},
        }

    def member_json(self, user: User) -> Json:
        return self.guild.member_json(user) | {"permissions": str(self.permissions(user).value)}

    def seen_by(self, user: User) -> list[Message]:
        return [message for message in self.messages.values() if message.visible_to(user)]

    def json(self) -> Json:
        common: Json = {
            "id": str(self.id),
            "guild_id": str(self.guild.id),
            "type": self.type,
            "name": self.name,
        }
        if not self.parent:
            overwrites = {"permission_overwrites": self.overwrites}
            category = {"parent_id": self.category}
            return common | overwrites | {"position": 0, "topic": self.topic} | category
        return common | {
            "parent_id": str(self.parent.id),
            "owner_id": str(self.guild.bot.id),
            "message_count": len(self.messages),
            "member_count": len(self.present),
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": LONG_AGO,
            },
        }


@dataclass(frozen=True)
class Attachment:
    name: str
    data: bytes
    alt: str | None = None
    id: int = field(default_factory=snowflake)

    def json(self) -> Json:
        about = {"id": str(self.id), "filename": self.name, "size": len(self.data)}
        return about | {"description": self.alt, "url": "", "proxy_url": ""}


@dataclass(eq=False)
class Message:
    """A message without an `author` is the bot's. Only its `viewer` sees an ephemeral one."""

    channel: Channel
    viewer: User | None = None
    author: User | None = None
    # Who typed the command that this answers, and its name.
    command: tuple[User, str] | None = None
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    loading: bool = False
    layout: bool = False
    pinged: frozenset[int] = frozenset()
    id: int = field(default_factory=snowflake)
    made_at: float = field(default_factory=time.monotonic)
    changed_at: float = field(default_factory=time.monotonic)

    @property
    def text(self) -> str:
        parts = [embed.get(key, "") for embed in self.embeds for key in ("title", "description")]
        parts += [embed.get("footer", {}).get("text") for embed in self.embeds]
        parts += [item.get("content") for item in nested(self.components)]
        return "\n".join(filter(None, [self.content, *parts]))

    @property
    def buttons(self) -> dict[str, str]:
        """Map the label of each enabled button, or else the name of its emoji, to its ID."""

        def name(button: Json) -> str:
            label: str = button.get("label", "")
            has_words = any(map(str.isalnum, label))
            return label if has_words or "emoji" not in button else button["emoji"]["name"]

        return {
            name(item): item["custom_id"]
            for item in nested(self.components)
            if item["type"] == 2 and "custom_id" in item and not item.get("disabled")
        }

    def visible_to(self, user: User) -> bool:
        return (
            self.id in self.channel.messages
            and self.viewer in (None, user)
            and self.channel.open_to(user)
        )

    def show(self, body: Json) -> None:
        """Apply the fields that the body names, and notify those who are looking."""
        layout = self.layout or bool((body.get("flags") or 0) & LAYOUT)
        after = {"content": self.content, "embeds": self.embeds, "components": self.components}
        check_layout(after | body, layout)
        self.layout = layout
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                setattr(self, key, body[key] or empty)
        if "attachments" in body:
            kept = {int(file["id"]) for file in body["attachments"]}
            self.attachments = [file for file in self.attachments if file.id in kept]
        self.attachments += body.get("uploads", ())
        self.loading = False
        self.changed_at = time.monotonic()
        for user in [self.viewer] if self.viewer else self.channel.present:
            user.on_shown(self)

    def json(self) -> Json:
        flags = {EPHEMERAL: self.viewer is not None, LOADING: self.loading, LAYOUT: self.layout}
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": (self.author or self.channel.guild.bot).json(),
            "type": 0,
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [file.json() for file in self.attachments],
            "flags": sum(flag for flag, is_set in flags.items() if is_set),
            "timestamp": LONG_AGO,
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
