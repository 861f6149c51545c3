"""These functions write text in Discord's markup, and fit it into a message."""

import re
from collections.abc import Iterable, Sequence

import discord

from bot.platform.message import EVERYONE
from bot.wording.user_text import isolate, readable

# Whatever could start formatting, a list, a mention, an emoji or a link.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|(?<=\d)\.(?= |$)|:(?=//|[\w+-]+:)", re.MULTILINE)
# Discord finds `@everyone` and `discord.gg/abc` in spite of a backslash, so a space of no width
# goes after the `@` and after a domain's dot.
_FOUND_ANYWAY = re.compile(r"@|(?<=[^\s.])\.(?=[^\W\d_]{2})")
_LINK = re.compile(r"""(https?://[^\s<>]*[^\s<>.,:;!?"')\]])""")


def escape(text: str) -> str:
    """Make users' text stay text in a Discord message."""
    escaped = _MARKUP.sub(r"\\\g<0>", readable(text))
    return isolate(_FOUND_ANYWAY.sub("\\g<0>\u200b", escaped))


def escape_but_links(text: str) -> str:
    """Escape the text, but let a web address be followed. The brackets say where it ends."""
    parts = _LINK.split(text)
    return "".join(f"<{part}>" if place % 2 else escape(part) for place, part in enumerate(parts))


def timestamp(time_of_day: float, style: discord.utils.TimestampStyle) -> str:
    """Discord shows this in each reader's own zone and language."""
    return f"<t:{time_of_day:.0f}:{style}>"


def user_link(user: int) -> str:
    return f"<@{user}>"


def channel_url(server: int, channel: int) -> str:
    return f"https://discord.com/channels/{server}/{channel}"


def channel_link(channel: int) -> str:
    return f"<#{channel}>"


def role_link(role: int) -> str:
    return "@everyone" if role == EVERYONE else f"<@&{role}>"


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(part for part in parts if part)


def short_list(names: Sequence[str], most: int) -> str:
    """Name the first few, and say how many more there are."""
    return ", ".join(names[:most]) + (f" +{len(names) - most}" if len(names) > most else "")


def length(text: str) -> int:
    """Discord may count an emoji as two characters."""
    return len(text.encode("utf-16-le")) // 2


def in_pages(items: Iterable[str], space: int, *, gap: int, most: int) -> list[list[str]]:
    """Fill as few pages as possible, each with at most `most` items and `space` characters."""
    pages: list[list[str]] = []
    used = 0
    for item in items:
        used += gap + length(item)
        if not pages or used > space or len(pages[-1]) == most:
            pages.append([])
            used = length(item)
        pages[-1].append(item)
    return pages
