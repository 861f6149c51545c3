"""A message as a plain value, so that it can be compared with the one already on show."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle


class Button(NamedTuple):
    label: str
    id: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True
    emoji: str | None = None

    def payload(self) -> dict[str, Any]:
        return {
            "type": discord.ComponentType.button.value,
            "style": self.style.value,
            "label": self.label[:80],
            "custom_id": self.id,
            "disabled": not self.enabled,
            **_emoji(self.emoji),
        }


class Option(NamedTuple):
    label: str
    value: str
    emoji: str | None = None


class Menu(NamedTuple):
    """With no options, it offers every member of the server."""

    placeholder: str
    id: str
    options: tuple[Option, ...] = ()

    def payload(self) -> dict[str, Any]:
        menu = {"custom_id": self.id, "placeholder": self.placeholder}
        if not self.options:
            return {"type": discord.ComponentType.user_select.value, **menu}
        options = [
            {"label": option.label[:100], "value": option.value, **_emoji(option.emoji)}
            for option in self.options
        ]
        return {"type": discord.ComponentType.select.value, "options": options, **menu}


class Upload(NamedTuple):
    filename: str
    data: bytes
    alt: str | None = None


Row = tuple[Button, ...] | tuple[Menu]


@dataclass(frozen=True, slots=True)
class Screen:
    """`title` and `text` make one embed. `content` stands above it, and only `pings` are pinged."""

    title: str = ""
    text: str = ""
    rows: tuple[Row, ...] = ()
    colour: int = 0x5865F2
    content: str = ""
    pings: tuple[int, ...] = ()
    uploads: tuple[Upload, ...] = ()

    def to_send(self) -> dict[str, Any]:
        """Keyword arguments for any of discord.py's `send` methods."""
        return self._arguments() | ({"files": self._files()} if self.uploads else {})

    def to_edit(self) -> dict[str, Any]:
        """Keyword arguments for any of discord.py's `edit` methods."""
        return self._arguments() | {"attachments": self._files()}

    def _arguments(self) -> dict[str, Any]:
        embeds = []
        if self.title or self.text:
            embed = discord.Embed(
                title=self.title or None, description=self.text or None, colour=self.colour
            )
            if self.uploads and self.uploads[0].filename.endswith(".png"):
                embed.set_image(url=f"attachment://{self.uploads[0].filename}")
            embeds.append(embed)
        pinged = [discord.Object(user) for user in self.pings]
        return {
            "content": self.content or None,
            "embeds": embeds,
            "view": _Rows(self.rows),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=pinged or False
            ),
        }

    def _files(self) -> list[discord.File]:
        return [discord.File(BytesIO(u.data), u.filename, description=u.alt) for u in self.uploads]


class _Rows(discord.ui.View):
    """Carries components to discord.py, which never stores it: clicks are routed by their ID."""

    def __init__(self, rows: tuple[Row, ...]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        row_type = discord.ComponentType.action_row.value
        return [
            {"type": row_type, "components": [item.payload() for item in row]}
            for row in self._rows
            if row
        ]


def _emoji(emoji: str | None) -> dict[str, Any]:
    return {"emoji": discord.PartialEmoji.from_str(emoji).to_dict()} if emoji else {}
