"""Delivers clicks and slash commands to the bot, and serves the routes that answer them."""

from __future__ import annotations

import asyncio
import secrets
import time
from collections.abc import Generator, Mapping
from typing import TYPE_CHECKING

from bot.demo.simulator.limits import (
    ApiError,
    Json,
    check_length,
    check_message,
    check_modal,
    require,
)
from bot.demo.simulator.world import EPHEMERAL, Channel, Message, User, snowflake

if TYPE_CHECKING:
    from bot.demo.simulator.server import Simulator

COMMAND, COMPONENT, AUTOCOMPLETE, FORM = 2, 3, 4, 5
SUBCOMMANDS = 1, 2
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9


class Interaction:
    """This is one click or command. Await it to learn whether it was answered in time."""

    def __init__(
        self,
        discord: Simulator,
        user: User,
        channel: Channel,
        kind: int,
        data: Json,
        message: Message | None = None,
    ) -> None:
        self.id, self.token = snowflake(), "interaction-" + secrets.token_hex(24)
        self.user, self.channel, self.message, self.data = user, channel, message, data
        self.answer_type: int | None = None
        self.answer_body: Json = {}
        self.answered_at = 0.0
        self.original: Message | None = None
        self.follow_ups: list[Message] = []
        loop = asyncio.get_running_loop()
        self.answered: asyncio.Future[bool] = loop.create_future()
        self._timer = loop.call_later(discord.deadline, self.answered.set_result, False)
        discord.remember(self)
        self.made_at = time.monotonic()
        self.delivered = discord.gateway.dispatch(
            channel.guild, "INTERACTION_CREATE", self._json(kind)
        )

    def __await__(self) -> Generator[None, None, bool]:
        return asyncio.shield(self.answered).__await__()

    @property
    def seconds(self) -> float:
        return self.answered_at - self.made_at

    def acknowledge(self, answer_type: int, body: Json) -> None:
        self.answer_type, self.answer_body, self.answered_at = answer_type, body, time.monotonic()
        self._timer.cancel()
        self.answered.set_result(True)

    @property
    def missed(self) -> bool:
        return self.answered.done() and self.answer_type is None

    def _json(self, kind: int) -> Json:
        guild, channel = self.channel.guild, self.channel
        return {
            "id": str(self.id),
            "application_id": str(guild.bot.id),
            "type": kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "context": 0,
            "guild_id": str(guild.id),
            "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
            "channel_id": str(channel.id),
            "channel": channel.json(),
            "member": channel.member_json(self.user),
            "app_permissions": str(channel.permissions(guild.bot).value),
            "locale": self.user.locale,
            "guild_locale": guild.locale,
            "entitlements": [],
            "authorizing_integration_owners": {"0": str(guild.id)},
            "attachment_size_limit": 10 << 20,
        } | ({"message": self.message.json()} if self.message else {})


def command_data(
    commands: list[Json], words: str, values: Mapping[str, object], *, focused: bool = False
) -> Json:
    """Return what a client sends for `/words`, using the commands that the bot registered."""
    name, *subcommands = words.split()
    declared = command = next(command for command in commands if command["name"] == name)
    inner = data = {"id": command["id"], "name": name, "type": 1}
    for word in subcommands:
        declared = next(option for option in declared["options"] if option["name"] == word)
        inner["options"] = [{"name": word, "type": declared["type"]}]
        inner = inner["options"][0]
    types = {option["name"]: option["type"] for option in declared.get("options", ())}
    inner["options"] = [
        {"name": name, "type": types[name], "value": value, "focused": focused}
        for name, value in values.items()
    ]
    return data


def _words(data: Json) -> str:
    inner = [_words(o) for o in data.get("options", ()) if o["type"] in SUBCOMMANDS]
    return " ".join([data["name"], *inner])


def callback(discord: Simulator, body: Json, interaction: str, token: str) -> Json:
    asked = discord.interactions.get(token)
    if asked is None or asked.missed or asked.id != int(interaction):
        raise ApiError(404, 10062, "Unknown interaction")
    if asked.answer_type:
        raise ApiError(400, 40060, "Interaction has already been acknowledged.")
    kind, data = body["type"], body.get("data") or {}
    if "uploads" in body:
        data["uploads"] = body["uploads"]
    if kind == REPLY:
        asked.original = discord.post(asked.channel, data, _viewer(asked, data))
    elif kind == DEFER_REPLY:
        asked.original = Message(asked.channel, _viewer(asked, data), loading=True)
        asked.channel.messages[asked.original.id] = asked.original
    elif kind in (DEFER_UPDATE, UPDATE):
        require(asked.message, "only a component has a message to update")
        check_message(data)
        asked.original = asked.message
        if asked.message and kind == UPDATE:
            asked.message.show(data)
    elif kind == CHOICES:
        check_length(data["choices"], 25, "choices")
    else:
        require(kind == MODAL, "type")
        check_modal(data)
    asked.acknowledge(kind, data)
    if asked.original and "name" in asked.data:
        asked.original.command = asked.user, _words(asked.data)
    about: Json = {"id": interaction, "type": COMPONENT if asked.message else COMMAND}
    resource = {}
    if message := asked.original:
        about["response_message_id"] = str(message.id)
        about["response_message_loading"] = message.loading
        about["response_message_ephemeral"] = bool(message.viewer)
        resource = {"message": message.json()} if kind in (REPLY, UPDATE) else {}
    return {"interaction": about, "resource": {"type": kind, **resource}}


def follow_up(discord: Simulator, body: Json, application: str, token: str) -> Json:
    asked = _answered(discord, token)
    if asked.original and asked.original.loading:
        # The first follow-up fills in the loading message, and is as public as that was.
        return edit_by_token(discord, body, application, token, "@original")
    asked.follow_ups.append(discord.post(asked.channel, body, _viewer(asked, body)))
    return asked.follow_ups[-1].json()


def read_by_token(
    discord: Simulator, body: Json, application: str, token: str, message: str
) -> Json:
    return _message(discord, token, message).json()


def edit_by_token(
    discord: Simulator, body: Json, application: str, token: str, message: str
) -> Json:
    found = _message(discord, token, message)
    check_message(body)
    found.show(body)
    return found.json()


def delete_by_token(
    discord: Simulator, body: Json, application: str, token: str, message: str
) -> None:
    found = _message(discord, token, message)
    del found.channel.messages[found.id]
    if found.viewer:
        found.viewer.on_removed(found)


def _viewer(asked: Interaction, body: Json) -> User | None:
    return asked.user if (body.get("flags") or 0) & EPHEMERAL else None


def _answered(discord: Simulator, token: str) -> Interaction:
    asked = discord.interactions.get(token)
    if asked is None or time.monotonic() - asked.made_at > discord.token_life:
        raise ApiError(401, 50027, "Invalid Webhook Token")
    if not asked.answer_type:
        raise ApiError(404, 10015, "Unknown Webhook")
    return asked


def _message(discord: Simulator, token: str, name: str) -> Message:
    asked = _answered(discord, token)
    own = {"@original": asked.original} | {str(sent.id): sent for sent in asked.follow_ups}
    message = own.get(name)
    if message is None or message.id not in message.channel.messages:
        raise ApiError(404, 10008, "Unknown Message")
    return message


ROUTES = [
    ("POST", "/interactions/{interaction}/{token}/callback", callback),
    ("POST", "/webhooks/{application}/{token}", follow_up),
    ("GET", "/webhooks/{application}/{token}/messages/{message}", read_by_token),
    ("PATCH", "/webhooks/{application}/{token}/messages/{message}", edit_by_token),
    ("DELETE", "/webhooks/{application}/{token}/messages/{message}", delete_by_token),
]
