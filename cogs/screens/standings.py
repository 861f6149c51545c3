"""Standings and one player's figures."""

from bot.platform.message import Button, Screen
from bot.storage.totals import Line, Page
from cogs.screens.formatter import Pen, escape, lines, paragraphs
from cogs.screens.table_text import standing


def standings(pen: Pen, title: str, page: Page, scope: str, asker: int, *more: Button) -> Screen:
    """`asker` is 0 for standings that the bot posts by itself."""
    _ = pen._
    text = lines(*(_line(pen, line) for line in page.lines)) or _("Nobody has played yet.")
    own = _("Your place: {line}", line=_line(pen, page.own)) if page.own else ""
    turners: tuple[Button, ...] = ()
    if page.pages > 1:
        title += " · " + page_number(pen, page.number, page.pages)
        turners = page_buttons(pen, page.number, page.pages, "page", scope, asker)
    return Screen(title, paragraphs(text, own), (turners, more))


def page_number(pen: Pen, page: int, pages: int) -> str:
    _ = pen._
    return _("Page {number} of {total}", number=page + 1, total=pages)


def page_buttons(pen: Pen, page: int, pages: int, verb: str, *args: object) -> tuple[Button, ...]:
    _ = pen._
    return (
        pen.button(_("Previous page"), verb, *args, page - 1, enabled=page > 0),
        pen.button(_("Next page"), verb, *args, page + 1, enabled=page < pages - 1),
    )


def _line(pen: Pen, line: Line) -> str:
    return standing(pen, line.rank, escape(line.name), line.sets, line.rounds)


def stats(pen: Pen, name: str, scopes: list[tuple[str, Line | None]]) -> Screen:
    _ = pen._

    def figures(line: Line | None) -> str:
        if line is None:
            return _("Nothing played yet.")
        won = _(
            "Rank {rank}, having won {score}.",
            rank=line.rank,
            score=pen.score(line.sets, line.rounds),
        )
        played = _.ngettext("{count} set played.", "{count} sets played.", line.sets_played)
        return f"{won} {played}"

    parts = (f"**{heading}**\n{figures(line)}" for heading, line in scopes)
    return Screen(text=paragraphs(f"**{escape(name)}**", *parts))
