"""Several kinds of message share these buttons."""

from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.message import Button


def scores(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Standings"), "scores")


def join(fmt: Formatter, *tag: int, highlighted: bool = False) -> Button:
    """A `tag` in the button's ID tells other messages apart from the lobby."""
    _ = fmt._
    return fmt.button(
        _("Join"), "join", *tag, style=ButtonStyle.success if highlighted else ButtonStyle.secondary
    )


def leave(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Leave"), "leave")


def rules(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Rules"), "rules")


def what_counts(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("What counts?"), "counts")
