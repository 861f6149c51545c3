"""A message is a plain value, so that it can be compared with the one already on show."""

from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

NOTICE_RED = 0xD32F2F
LABEL_LENGTH = 80
# As a `ping_role`, this stands for @everyone, which Discord does not treat as other roles.
EVERYONE = 0


class Button(NamedTuple):
    label: str
    id: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True
    emoji: str | None = None

    def item(self) -> discord.ui.Item[Any]:
        return discord.ui.Button(
            label=self.label[:LABEL_LENGTH] or None,
            custom_id=self.id,
            style=self.style,
            disabled=not self.enabled,
            emoji=self.emoji,
        )


class MemberMenu(NamedTuple):
    placeholder: str
    id: str
    most: int = 1

    def item(self) -> discord.ui.Item[Any]:
        return discord.ui.UserSelect(
            custom_id=self.id, placeholder=self.placeholder, max_values=self.most
        )


class Upload(NamedTuple):
    filename: str
    data: bytes
    alt: str | None = None


class _File(discord.File):
    """aiohttp makes the buffer copy its data, which would stay until the next full collection."""

    def close(self) -> None:
        super().close()
        self.fp.close()


Row = tuple[Button, ...] | tuple[MemberMenu]


def small_print(text: str) -> str:
    return "-# " + text.replace("\n", "\n-# ") if text else ""


@dataclass(frozen=True, slots=True)
class Screen:
    """`title`, `text` and a small `footer` make one box. `content` and a `notice` stand above it.

    The box is an embed with its `rows` below. In a `layout` it holds them, and the footer stands
    above the last. Discord never turns a layout back. Only the users in `pings` are pinged, and the
    `ping_role`.
    """

    title: str = ""
    text: str = ""
    rows: tuple[Row, ...] = ()
    colour: int = 0x5865F2
    content: str = ""
    pings: tuple[int, ...] = ()
    uploads: tuple[Upload, ...] = ()
    notice: str = ""
    footer: str = ""
    layout: bool = False
    # A second box, for what must follow the picture. A layout has none.
    below: str = ""
    ping_role: int | None = None

    @property
    def titled_text(self) -> str:
        """A layout has no place for a title, so it becomes a heading."""
        return f"### {self.title}\n{self.text}" if self.title else self.text

    def as_layout(self) -> "Screen":
        return self if self.layout else replace(self, layout=True)

    def to_send(self) -> dict[str, Any]:
        """Return keyword arguments for any of discord.py's `send` methods."""
        return self._arguments() | ({"files": self._files()} if self.uploads else {})

    def to_edit(self) -> dict[str, Any]:
        """Return keyword arguments for any of discord.py's `edit` methods."""
        return {"content": None, "embeds": [], "attachments": self._files()} | self._arguments()

    def _arguments(self) -> dict[str, Any]:
        view = self._layout_view() if self.layout else self._view()
        # discord.py stores no view that has stopped. Clicks are routed by their ID instead.
        view.stop()
        pinged = [discord.Object(user) for user in self.pings]
        mentions = discord.AllowedMentions(
            everyone=self.ping_role == EVERYONE,
            roles=[discord.Object(self.ping_role)] if self.ping_role else False,
            replied_user=False,
            users=pinged or False,
        )
        classic = {} if self.layout else {"content": self.content or None, "embeds": self._embeds()}
        return {"view": view, "allowed_mentions": mentions, **classic}

    def _embeds(self) -> list[discord.Embed]:
        embeds = []
        if self.notice:
            embeds.append(discord.Embed(description=self.notice, colour=NOTICE_RED))
        if self.title or self.text:
            embed = discord.Embed(
                title=self.title or None, description=self.text or None, colour=self.colour
            )
            if self.footer:
                embed.set_footer(text=self.footer)
            embeds.append(embed.set_image(url=self._picture()))
        if self.below:
            embeds.append(discord.Embed(description=self.below, colour=self.colour))
        return embeds

    def _view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(filter(None, self.rows)):
            for component in row:
                item = component.item()
                item.row = number
                view.add_item(item)
        return view

    def _layout_view(self) -> discord.ui.LayoutView:
        ui = discord.ui
        parts: list[ui.Item[Any]] = [
            ui.ActionRow(*(component.item() for component in row)) for row in self.rows if row
        ]
        if self.footer:
            parts.insert(-1, ui.TextDisplay(small_print(self.footer)))
        if picture := self._picture():
            shown = discord.MediaGalleryItem(picture, description=self.uploads[0].alt)
            parts.insert(0, ui.MediaGallery(shown))
        if self.title or self.text:
            text = ui.TextDisplay[Any](self.titled_text)
            parts = [ui.Container(text, *parts, accent_colour=self.colour)]
        if self.notice:
            parts.insert(0, ui.Container(ui.TextDisplay(self.notice), accent_colour=NOTICE_RED))
        if self.content:
            parts.insert(0, ui.TextDisplay(self.content))
        view = ui.LayoutView(timeout=None)
        for part in parts:
            view.add_item(part)
        return view

    def _picture(self) -> str | None:
        name = self.uploads[0].filename if self.uploads else ""
        return f"attachment://{name}" if name.endswith(".png") else None

    def _files(self) -> list[discord.File]:
        return [_File(BytesIO(u.data), u.filename, description=u.alt) for u in self.uploads]
