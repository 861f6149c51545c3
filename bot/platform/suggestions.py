"""An option that names something from a server's past suggests it, and reads what was typed."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from discord import app_commands

# Discord's limit.
MAX_CHOICES = 25


class Suggestion(NamedTuple):
    """Someone who picks none may type its `id`, its `label`, or one of its `names`."""

    id: int
    label: str
    names: tuple[str, ...]


async def choices(offered: AsyncIterator[Suggestion], typed: str) -> list[app_commands.Choice[str]]:
    found = []
    async for each in offered:
        if typed.strip().casefold() in each.label.casefold():
            found.append(app_commands.Choice(name=each.label, value=str(each.id)))
        if len(found) == MAX_CHOICES:
            break
    return found


async def find(offered: AsyncIterator[Suggestion], typed: str) -> int | None:
    """Return the ID of the first that fits."""
    wanted = " ".join(typed.strip(' "').casefold().split())
    async for each in offered:
        if wanted and wanted in map(str.casefold, (str(each.id), each.label, *each.names)):
            return each.id
    return None
