"""A tournament's lobby lists who has entered."""

from collections.abc import Sequence

from bot.platform.formatter import Formatter
from bot.platform.markup import in_pages, lines
from engine.players import Player

# Of an embed's 4,096 characters. With names of usual length, that holds the fullest tournament.
NAMES_LENGTH = 2800


def head_count(fmt: Formatter, people: int, computers: int) -> str:
    _ = fmt._
    count = _.ngettext("{count} player", "{count} players", people)
    if computers:
        count += ", " + _.ngettext("{count} computer", "{count} computers", computers)
    return f"**{count}**"


def name_pages(fmt: Formatter, people: Sequence[Player], space: int) -> list[list[str]]:
    return in_pages(map(fmt.name, people), space, gap=len(", "), most=len(people)) or [[]]


def entrants(
    fmt: Formatter, people: Sequence[Player], computers: int, space: int = NAMES_LENGTH
) -> str:
    """If not all names fit, show the latest to join, since they are looking for their own."""
    latest, *earlier = name_pages(fmt, people[::-1], space)
    names = ", ".join((["…"] if earlier else []) + latest[::-1])
    return lines(head_count(fmt, len(people), computers), names)
