"""A message as a plain value, so that it can be compared with the one already on show."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

NOTICE_RED = 0xD32F2F


class Button(NamedTuple):
    label: str
    id: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True
    emoji: str | None = None

    def item(self) -> discord.ui.Item[discord.ui.View]:
        return discord.ui.Button(
            label=self.label[:80],
            custom_id=self.id,
            style=self.style,
            disabled=not self.enabled,
            emoji=self.emoji,
        )


class Option(NamedTuple):
    label: str
    value: str
    emoji: str | None = None


class Menu(NamedTuple):
    """With no options, it offers every member of the server."""

    placeholder: str
    id: str
    options: tuple[Option, ...] = ()

    def item(self) -> discord.ui.Item[discord.ui.View]:
        if not self.options:
            return discord.ui.UserSelect(custom_id=self.id, placeholder=self.placeholder)
        options = [
            discord.SelectOption(label=option.label[:100], value=option.value, emoji=option.emoji)
            for option in self.options
        ]
        return discord.ui.Select(custom_id=self.id, placeholder=self.placeholder, options=options)


class Upload(NamedTuple):
    filename: str
    data: bytes
    alt: str | None = None


class _File(discord.File):
    """aiohttp makes the buffer copy its data, which would stay until the next full collection."""

    def close(self) -> None:
        super().close()
        self.fp.close()


Row = tuple[Button, ...] | tuple[Menu]


@dataclass(frozen=True, slots=True)
class Screen:
    """`title` and `text` make one embed. `content` and a `notice` stand above it.

    Only `pings` are pinged.
    """

    title: str = ""
    text: str = ""
    rows: tuple[Row, ...] = ()
    colour: int = 0x5865F2
    content: str = ""
    pings: tuple[int, ...] = ()
    uploads: tuple[Upload, ...] = ()
    notice: str = ""

    def to_send(self) -> dict[str, Any]:
        """Keyword arguments for any of discord.py's `send` methods."""
        return self._arguments() | ({"files": self._files()} if self.uploads else {})

    def to_edit(self) -> dict[str, Any]:
        """Keyword arguments for any of discord.py's `edit` methods."""
        return self._arguments() | {"attachments": self._files()}

    def _arguments(self) -> dict[str, Any]:
        embeds = []
        if self.notice:
            embeds.append(discord.Embed(description=self.notice, colour=NOTICE_RED))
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
            "view": self._view(),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, replied_user=False, users=pinged or False
            ),
        }

    def _view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(filter(None, self.rows)):
            for component in row:
                item = component.item()
                item.row = number
                view.add_item(item)
        # discord.py stores no view that has stopped. Clicks are routed by their ID instead.
        view.stop()
        return view

    def _files(self) -> list[discord.File]:
        return [_File(BytesIO(u.data), u.filename, description=u.alt) for u in self.uploads]
