"""The routes that take the bot's own token, and so count towards the global rate limit."""

import time

from tests.standin.limits import ApiError, check_command, check_message, fits, require
from tests.standin.world import PRIVATE_THREAD, snowflake

NONCE_SECONDS = 180
ENTRY_POINT = 4


def read_user(discord, body):
    return discord.bot.json()


def read_application(discord, body):
    return {
        "id": str(discord.bot.id),
        "name": discord.bot.name,
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": discord.bot.json(),
        "verify_key": "",
    } | discord.application


def read_guilds(discord, body):
    guilds = list(discord.guilds.values())[: int(body["limit"])]
    return [{"id": str(guild.id), "name": "A server"} for guild in guilds]


def read_gateway(discord, body):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": discord.gateway_url, "shards": discord.shards, "session_start_limit": limit}


def read_commands(discord, body, application, guild=None):
    return discord.commands.get(guild, [])


def put_commands(discord, body, application, guild=None):
    fits(body, 100, "commands")
    if any(command["type"] == ENTRY_POINT for command in discord.commands.get(guild, [])):
        raise ApiError(400, 50240, "A bulk update cannot remove the Entry Point command")
    for command in body:
        check_command(command)
        command.update(id=str(snowflake()), application_id=application, version="1")
    discord.commands[guild] = body
    return body


def read_emojis(discord, body, application):
    return {"items": discord.emojis}


def create_emoji(discord, body, application):
    fits(body["name"], 32, "name", least=2)
    require(all(emoji["name"] != body["name"] for emoji in discord.emojis), "the name is taken")
    require(len(body["image"]) * 3 // 4 <= 256 << 10, "the image exceeds 256 KiB")
    discord.emojis.append({"id": str(snowflake()), "name": body["name"]})
    return discord.emojis[-1]


def send_message(discord, body, channel):
    place = _writable(discord, channel)
    if body.get("embeds"):
        _channel(discord, channel, "embed_links")
    sent_at, message = discord.nonces.get(body.get("nonce"), (float("-inf"), None))
    if not body.get("enforce_nonce") or time.monotonic() - sent_at > NONCE_SECONDS:
        message = discord.post(place, body)
        place.archived = False
        if "nonce" in body:
            discord.nonces[body["nonce"]] = time.monotonic(), message
    return message.json() | {"nonce": body.get("nonce")}


def read_messages(discord, body, channel):
    place = _channel(discord, channel, "read_message_history")
    limit, after = int(body.get("limit", 50)), int(body.get("after", 0))
    require(1 <= limit <= 100, "limit")
    before = int(body.get("before", 1 << 64))
    found = [m for m in place.messages.values() if not m.viewer and after < m.id < before]
    return [m.json() for m in reversed(found[:limit] if "after" in body else found[-limit:])]


def edit_message(discord, body, channel, message):
    found = _message(_active(_channel(discord, channel)), message)
    check_message(body)
    found.show(body)
    return found.json()


def delete_message(discord, body, channel, message):
    place = _channel(discord, channel)
    del place.messages[_message(place, message).id]


def read_channels(discord, body, guild):
    return [c.json() for c in _guild(discord, guild).channels.values() if not c.parent]


def create_channel(discord, body, guild):
    fits(body["name"], 100, "name", least=1)
    return _make(
        discord,
        _guild(discord, guild),
        body["name"].lower().replace(" ", "-"),
        topic=body.get("topic"),
        overwrites=body.get("permission_overwrites", []),
    )


def read_channel(discord, body, channel):
    return _channel(discord, channel).json()


def edit_channel(discord, body, channel):
    place = _channel(discord, channel)
    if "permission_overwrites" in body:
        _channel(discord, channel, "manage_roles").overwrites = body["permission_overwrites"]
    for key in body.keys() & {"name", "topic", "archived", "locked"}:
        setattr(place, key, body[key])
    discord.announce(place, "UPDATE")
    return place.json()


def delete_channel(discord, body, channel):
    place = _channel(discord, channel)
    _channel(discord, channel, "manage_threads" if place.parent else "manage_channels")
    discord.remove_channel(place)
    return place.json()


def create_thread(discord, body, channel):
    kind = body.get("type", PRIVATE_THREAD)
    needed = "create_private_threads" if kind == PRIVATE_THREAD else "create_public_threads"
    parent = _channel(discord, channel, needed)
    fits(body["name"], 100, "name", least=1)
    if sum(bool(c.parent) and not c.archived for c in parent.guild.channels.values()) >= 1000:
        raise ApiError(400, 160006, "Maximum number of active threads reached")
    return _make(discord, parent.guild, body["name"], type=kind, parent=parent)


def read_threads(discord, body, guild):
    return {"threads": _guild(discord, guild).threads_json(), "members": []}


def add_member(discord, body, channel, user):
    _active(_writable(discord, channel)).present.add(_user(discord, user))


def remove_member(discord, body, channel, user):
    _active(_channel(discord, channel)).present.discard(_user(discord, user))


def _make(discord, guild, name, **details):
    discord.made.append(discord.add_channel(guild, name, **details))
    return discord.made[-1].json()


def _guild(discord, guild):
    if int(guild) not in discord.guilds:
        raise ApiError(404, 10004, "Unknown Guild")
    return discord.guilds[int(guild)]


def _user(discord, user):
    if int(user) not in discord.users:
        raise ApiError(404, 10007, "Unknown Member")
    return discord.users[int(user)]


def _channel(discord, channel, needed="view_channel"):
    place = discord.channels.get(int(channel))
    if place is None:
        raise ApiError(404, 10003, "Unknown Channel")
    held = place.permissions(discord.bot)
    if not held.view_channel:
        raise ApiError(403, 50001, "Missing Access")
    if not getattr(held, needed):
        raise ApiError(403, 50013, "Missing Permissions")
    return place


def _writable(discord, channel):
    in_thread = _channel(discord, channel).parent
    return _channel(discord, channel, "send_messages_in_threads" if in_thread else "send_messages")


def _active(place):
    if place.archived:
        raise ApiError(400, 50083, "Thread is archived")
    return place


def _message(place, message):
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
    ("GET", "/channels/{channel}/messages", read_messages),
    ("POST", "/channels/{channel}/messages", send_message),
    ("PATCH", "/channels/{channel}/messages/{message}", edit_message),
    ("DELETE", "/channels/{channel}/messages/{message}", delete_message),
    ("POST", "/channels/{channel}/threads", create_thread),
    ("PUT", "/channels/{channel}/thread-members/{user}", add_member),
    ("DELETE", "/channels/{channel}/thread-members/{user}", remove_member),
]
