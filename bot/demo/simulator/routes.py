"""Serves the routes that take the bot's own token, and so count towards the global rate limit."""

from __future__ import annotations

import time
from base64 import b64decode
from typing import TYPE_CHECKING

from discord import Permissions

from bot.demo.simulator.limits import (
    MAX_OVERWRITES,
    ApiError,
    Json,
    check_command,
    check_length,
    check_message,
    require,
)
from bot.demo.simulator.world import PRIVATE_THREAD, Channel, Guild, Message, User, snowflake

if TYPE_CHECKING:
    from bot.demo.simulator.server import Simulator

NONCE_SECONDS = 180
ENTRY_POINT = 4


def read_user(discord: Simulator, body: Json) -> Json:
    return discord.bot.json()


def read_application(discord: Simulator, body: Json) -> Json:
    return {
        "id": str(discord.bot.id),
        "name": discord.bot.name,
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": discord.bot.json(),
        "verify_key": "",
    }


def read_guilds(discord: Simulator, body: Json) -> list[Json]:
    guilds = list(discord.guilds.values())[: int(body["limit"])]
    return [{"id": str(guild.id), "name": "A server"} for guild in guilds]


def read_gateway(discord: Simulator, body: Json) -> Json:
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": discord.gateway_url, "shards": discord.shards, "session_start_limit": limit}


def read_commands(
    discord: Simulator, body: Json, application: str, guild: str | None = None
) -> list[Json]:
    return discord.commands.get(guild, [])


def put_commands(
    discord: Simulator, body: list[Json], application: str, guild: str | None = None
) -> list[Json]:
    check_length(body, 100, "commands")
    before, after = ({c["type"] for c in each} for each in (discord.commands.get(guild, []), body))
    if ENTRY_POINT in before - after:
        raise ApiError(400, 50240, "A bulk update cannot remove the Entry Point command")
    for command in body:
        check_command(command)
        command.update(
            id=command.get("id") or str(snowflake()), application_id=application, version="1"
        )
    discord.commands[guild] = body
    return body


def read_emojis(discord: Simulator, body: Json, application: str) -> Json:
    return {"items": discord.emojis}


def create_emoji(discord: Simulator, body: Json, application: str) -> Json:
    check_length(body["name"], 32, "name", least=2)
    require(all(emoji["name"] != body["name"] for emoji in discord.emojis), "the name is taken")
    require(len(body["image"]) * 3 // 4 <= 256 << 10, "the image exceeds 256 KiB")
    emoji = {"id": str(snowflake()), "name": body["name"]}
    discord.emojis.append(emoji)
    discord.emoji_pictures[emoji["id"]] = b64decode(body["image"].partition(",")[2])
    return emoji


def send_message(discord: Simulator, body: Json, channel: str) -> Json:
    place = _writable(discord, channel)
    if body.get("embeds"):
        _channel(discord, channel, "embed_links")
    sent_at, message = discord.nonces.get(body.get("nonce", ""), (0, None))
    if not (message and body.get("enforce_nonce")) or time.monotonic() - sent_at > NONCE_SECONDS:
        message = discord.post(place, body)
        place.archived = False
        if "nonce" in body:
            discord.nonces[body["nonce"]] = time.monotonic(), message
    return message.json() | {"nonce": body.get("nonce")}


def read_messages(discord: Simulator, body: Json, channel: str) -> list[Json]:
    place = _channel(discord, channel, "read_message_history")
    limit, after = int(body.get("limit", 50)), int(body.get("after", 0))
    require(1 <= limit <= 100, "limit")
    before = int(body.get("before", 1 << 64))
    found = [m for m in place.messages.values() if not m.viewer and after < m.id < before]
    return [m.json() for m in reversed(found[:limit] if "after" in body else found[-limit:])]


def edit_message(discord: Simulator, body: Json, channel: str, message: str) -> Json:
    found = _message(_active(_channel(discord, channel)), message)
    check_message(body)
    found.show(body)
    return found.json()


def delete_message(discord: Simulator, body: Json, channel: str, message: str) -> None:
    place = _channel(discord, channel)
    del place.messages[_message(place, message).id]


def read_channels(discord: Simulator, body: Json, guild: str) -> list[Json]:
    return [c.json() for c in _guild(discord, guild).channels.values() if not c.parent]


def create_channel(discord: Simulator, body: Json, guild: str) -> Json:
    check_length(body["name"], 100, "name", least=1)
    overwrites = body.get("permission_overwrites", [])
    check_length(overwrites, MAX_OVERWRITES, "permission_overwrites")
    server = _guild(discord, guild)
    _require_bot_has(server.permissions(discord.bot), Permissions(manage_channels=True), overwrites)
    return discord.add_channel(
        server,
        body["name"].lower().replace(" ", "-"),
        topic=body.get("topic"),
        category=body.get("parent_id"),
        overwrites=overwrites,
    ).json()


def read_channel(discord: Simulator, body: Json, channel: str) -> Json:
    return _channel(discord, channel).json()


def edit_channel(discord: Simulator, body: Json, channel: str) -> Json:
    place = _channel(discord, channel)
    if "permission_overwrites" in body:
        check_length(body["permission_overwrites"], MAX_OVERWRITES, "permission_overwrites")
        _channel(discord, channel, "manage_roles").overwrites = body["permission_overwrites"]
    for key in body.keys() & {"name", "topic", "archived", "locked"}:
        setattr(place, key, body[key])
    discord.announce(place, "UPDATE")
    return place.json()


def put_overwrite(discord: Simulator, body: Json, channel: str, target: str) -> None:
    place = _channel(discord, channel, "manage_roles")
    _require_bot_has(place.guild.permissions(discord.bot), Permissions.none(), [body])
    others = [each for each in place.overwrites if int(each["id"]) != int(target)]
    place.overwrites = [*others, body | {"id": target}]
    discord.announce(place, "UPDATE")


def delete_overwrite(discord: Simulator, body: Json, channel: str, target: str) -> None:
    place = _channel(discord, channel, "manage_roles")
    place.overwrites = [each for each in place.overwrites if int(each["id"]) != int(target)]
    discord.announce(place, "UPDATE")


def _require_bot_has(held: Permissions, needed: Permissions, overwrites: list[Json]) -> None:
    """A bot may allow or deny only what it holds itself."""
    for overwrite in overwrites:
        needed |= Permissions(int(overwrite["allow"]) | int(overwrite["deny"]))
    if not needed <= held:
        raise ApiError(403, 50013, "Missing Permissions")


def delete_channel(discord: Simulator, body: Json, channel: str) -> Json:
    place = _channel(discord, channel)
    _channel(discord, channel, "manage_threads" if place.parent else "manage_channels")
    discord.remove_channel(place)
    return place.json()


def create_thread(discord: Simulator, body: Json, channel: str) -> Json:
    kind = body.get("type", PRIVATE_THREAD)
    needed = "create_private_threads" if kind == PRIVATE_THREAD else "create_public_threads"
    parent = _channel(discord, channel, needed)
    check_length(body["name"], 100, "name", least=1)
    if sum(bool(c.parent) and not c.archived for c in parent.guild.channels.values()) >= 1000:
        raise ApiError(400, 160006, "Maximum number of active threads reached")
    return discord.add_channel(parent.guild, body["name"], type=kind, parent=parent).json()


def create_invite(discord: Simulator, body: Json, channel: str) -> Json:
    place = _channel(discord, channel, "create_instant_invite")
    return {"code": "simulated", "channel": place.json(), "type": 0}


def read_threads(discord: Simulator, body: Json, guild: str) -> Json:
    return {"threads": _guild(discord, guild).threads_json(), "members": []}


def add_member(discord: Simulator, body: Json, channel: str, user: str) -> None:
    _active(_writable(discord, channel)).present.add(_user(discord, user))


def remove_member(discord: Simulator, body: Json, channel: str, user: str) -> None:
    _active(_channel(discord, channel)).present.discard(_user(discord, user))


def _guild(discord: Simulator, guild: str) -> Guild:
    if int(guild) not in discord.guilds:
        raise ApiError(404, 10004, "Unknown Guild")
    return discord.guilds[int(guild)]


def _user(discord: Simulator, user: str) -> User:
    if int(user) not in discord.users:
        raise ApiError(404, 10007, "Unknown Member")
    return discord.users[int(user)]


def _channel(discord: Simulator, channel: str, needed: str = "view_channel") -> Channel:
    place = discord.channels.get(int(channel))
    if place is None:
        raise ApiError(404, 10003, "Unknown Channel")
    held = place.permissions(discord.bot)
    if not held.view_channel:
        raise ApiError(403, 50001, "Missing Access")
    if not getattr(held, needed):
        raise ApiError(403, 50013, "Missing Permissions")
    return place


def _writable(discord: Simulator, channel: str) -> Channel:
    in_thread = _channel(discord, channel).parent
    return _channel(discord, channel, "send_messages_in_threads" if in_thread else "send_messages")


def _active(place: Channel) -> Channel:
    if place.archived:
        raise ApiError(400, 50083, "Thread is archived")
    return place


def _message(place: Channel, message: str) -> Message:
    found = place.messages.get(int(message))
    if found is None or found.viewer:
        raise ApiError(404, 10008, "Unknown Message")
    return found


ROUTES = [
    ("GET", "/users/@me", read_user),
    ("GET", "/users/@me/guilds", read_guilds),
    ("GET", "/oauth2/applications/@me", read_application),
    ("GET", "/gateway/bot", read_gateway),
    ("GET", "/applications/{application}/commands", read_commands),
    ("PUT", "/applications/{application}/commands", put_commands),
    ("GET", "/applications/{application}/guilds/{guild}/commands", read_commands),
    ("PUT", "/applications/{application}/guilds/{guild}/commands", put_commands),
    ("GET", "/applications/{application}/emojis", read_emojis),
    ("POST", "/applications/{application}/emojis", create_emoji),
    ("GET", "/guilds/{guild}/channels", read_channels),
    ("POST", "/guilds/{guild}/channels", create_channel),
    ("GET", "/guilds/{guild}/threads/active", read_threads),
    ("GET", "/channels/{channel}", read_channel),
    ("PATCH", "/channels/{channel}", edit_channel),
    ("DELETE", "/channels/{channel}", delete_channel),
    ("PUT", "/channels/{channel}/permissions/{target}", put_overwrite),
    ("DELETE", "/channels/{channel}/permissions/{target}", delete_overwrite),
    ("GET", "/channels/{channel}/messages", read_messages),
    ("POST", "/channels/{channel}/messages", send_message),
    ("PATCH", "/channels/{channel}/messages/{message}", edit_message),
    ("DELETE", "/channels/{channel}/messages/{message}", delete_message),
    ("POST", "/channels/{channel}/invites", create_invite),
    ("POST", "/channels/{channel}/threads", create_thread),
    ("PUT", "/channels/{channel}/thread-members/{user}", add_member),
    ("DELETE", "/channels/{channel}/thread-members/{user}", remove_member),
]
