"""Messages that mention many people."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.platform.formatter import Formatter, in_pages
from bot.platform.message import Screen
from bot.platform.sync.panel_links import show_hand_button

CONTENT_LENGTH = 2000
MAX_PINGS = 100


def mention_pages(users: Iterable[int], pinged: Collection[int]) -> list[Screen]:
    """Name all these people, in as few messages as Discord allows."""
    named = {f"<@{user}>": user for user in sorted(users)}
    return [
        Screen(content=" ".join(page), pings=tuple(named[m] for m in page if named[m] in pinged))
        for page in in_pages(named, CONTENT_LENGTH, gap=1, most=MAX_PINGS)
    ]


def call_to_table(fmt: Formatter, users: Iterable[int], pinged: Collection[int]) -> list[Screen]:
    """It is for those who are late, or whom their panel does not reach."""
    _ = fmt._
    *others, last = mention_pages(users, pinged)
    text = _("Your table needs you. Press **Show hand**.")
    return [*others, replace(last, text=text, rows=((show_hand_button(fmt),),))]
