"""Every card makes two calls: it answers its click, and it edits the next player's panel.

They are made here with plain JSON. discord.py would build an object for every button, and another
from Discord's echo of it, which is a quarter of a card's cost. Its client still sends the calls,
with its own rate limits and retries. A test holds the JSON equal to what discord.py would send.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any

import discord
from discord import ComponentType
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import async_context

from bot.platform.message import LABEL_LENGTH, NOTICE_RED, Button, MemberMenu, Screen, small_print

Json = dict[str, Any]

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_ORIGINAL = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
_UPDATE = discord.InteractionResponseType.message_update.value
_LAYOUT_FLAG = discord.MessageFlags(components_v2=True).value
_ROW = ComponentType.action_row.value
_BUTTON = ComponentType.button.value
_TEXT = ComponentType.text_display.value
_BOX = ComponentType.container.value


async def update_clicked(interaction: discord.Interaction, screen: Screen) -> None:
    """Answer a click by changing its message."""
    if not _is_plain_layout(screen):
        await interaction.response.edit_message(**screen.to_edit())
        return
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    answer = {"type": _UPDATE, "data": _edit(screen)}
    await _request(interaction.followup, route, payload=answer)


async def edit_original(webhook: discord.Webhook, screen: Screen) -> None:
    route = Route("PATCH", _ORIGINAL, webhook_id=webhook.id, webhook_token=webhook.token)
    if _is_plain_layout(screen):
        await _request(webhook, route, payload=_edit(screen))
        return
    with handle_message_parameters(**screen.to_edit()) as parameters:
        await _request(webhook, route, **parameters._asdict())


async def delete_original(webhook: discord.Webhook) -> None:
    route = Route("DELETE", _ORIGINAL, webhook_id=webhook.id, webhook_token=webhook.token)
    await _request(webhook, route)


async def _request(webhook: discord.Webhook, route: Route, **body: Any) -> None:
    await async_context.get().request(
        route, webhook.session, proxy=webhook.proxy, proxy_auth=webhook.proxy_auth, **body
    )


def _is_plain_layout(screen: Screen) -> bool:
    return screen.layout and not (screen.uploads or screen.pings)


def _edit(screen: Screen) -> Json:
    return {
        "content": None,
        "embeds": [],
        "attachments": [],
        "allowed_mentions": {"parse": []},
        "flags": _LAYOUT_FLAG,
        "components": _layout(screen),
    }


def _layout(screen: Screen) -> list[Json]:
    parts: list[Json] = [
        {"type": _ROW, "components": [_component(each) for each in row]}
        for row in screen.rows
        if row
    ]
    if screen.footer:
        parts.insert(-1, _text(small_print(screen.footer)))
    if screen.title or screen.text:
        parts = [_box(screen.colour, _text(screen.titled_text), *parts)]
    if screen.notice:
        parts.insert(0, _box(NOTICE_RED, _text(screen.notice)))
    if screen.content:
        parts.insert(0, _text(screen.content))
    return parts


def _text(content: str) -> Json:
    return {"type": _TEXT, "content": content}


def _box(colour: int, *parts: Json) -> Json:
    return {"type": _BOX, "accent_color": colour, "spoiler": False, "components": list(parts)}


def _component(component: Button | MemberMenu) -> Mapping[str, Any]:
    if isinstance(component, MemberMenu):
        return component.item().to_component_dict()
    button: Json = {
        "type": _BUTTON,
        "style": component.style.value,
        "disabled": not component.enabled,
        "custom_id": component.id,
    }
    if component.label:
        button["label"] = component.label[:LABEL_LENGTH]
    if component.emoji:
        button["emoji"] = _emoji(component.emoji)
    return button


# There are only the cards' faces and a few signs.
@cache
def _emoji(text: str) -> Mapping[str, Any]:
    return discord.PartialEmoji.from_str(text).to_dict()
