"""A text too long for one message."""

from bot.platform.formatter import Formatter
from bot.platform.message import Button


def page_number(fmt: Formatter, page: int, pages: int) -> str:
    _ = fmt._
    return _("Page {number} of {total}", number=page + 1, total=pages)


def page_buttons(
    fmt: Formatter, page: int, pages: int, verb: str, *args: object
) -> tuple[Button, ...]:
    _ = fmt._
    return (
        fmt.button(_("Previous page"), verb, *args, page - 1, enabled=page > 0),
        fmt.button(_("Next page"), verb, *args, page + 1, enabled=page < pages - 1),
    )
