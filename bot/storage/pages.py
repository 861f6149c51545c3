"""Splits any kind of standings into pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, NamedTuple, TypeVar

PAGE_SIZE = 15

L = TypeVar("L")


@dataclass(frozen=True)
class Page(Generic[L]):
    """`own` is the line of whoever asked, on whichever page it stands."""

    number: int
    pages: int
    lines: tuple[L, ...]
    own: L | None


def nearest_page(number: int, pages: int) -> int:
    """An old button may ask for a page that is no longer there."""
    return max(0, min(number, pages - 1))


def paging(count: int, number: int) -> tuple[int, int]:
    """Return the nearest page that exists, and the number of pages."""
    pages = max(1, ceil(count / PAGE_SIZE))
    return nearest_page(number, pages), pages


def page_among(lines: Sequence[L], number: int, own: L | None = None) -> Page[L]:
    """Return one page of standings that are held in memory."""
    number, pages = paging(len(lines), number)
    return Page(number, pages, tuple(lines[number * PAGE_SIZE : (number + 1) * PAGE_SIZE]), own)


class PageQuery(NamedTuple):
    """`asker` is 0 for standings that the bot posts by itself."""

    scope: str
    number: int
    asker: int
    public: bool
