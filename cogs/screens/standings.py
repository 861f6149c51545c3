"""Standings and one player's figures."""

from bot.platform.message import Button, Screen
from bot.storage.totals import Line, Page
from cogs.screens.formatter import Formatter, escape, lines, paragraphs
from cogs.screens.results import standing


def standings(
    fmt: Formatter, title: str, page: Page, scope: str, asker: int, *, public: bool
) -> Screen:
    """`asker` is 0 for standings that the bot posts by itself."""
    _ = fmt._
    text = lines(*(_line(fmt, line) for line in page.lines)) or _("Nobody has played yet.")
    own = ""
    if page.own and not public:
        own = _("Your place: {line}", line=_line(fmt, page.own))
    elif page.own and page.own not in page.lines:
        own = _("Asked for by {line}", line=_line(fmt, page.own))
    turners: tuple[Button, ...] = ()
    if page.pages > 1:
        title += " · " + page_number(fmt, page.number, page.pages)
        turners = page_buttons(fmt, page.number, page.pages, "page", scope, asker)
    return Screen(title, paragraphs(text, own), (turners,))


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


def _line(fmt: Formatter, line: Line) -> str:
    return standing(fmt, line.rank, escape(line.name), line.sets, line.rounds)


def stats(fmt: Formatter, name: str, scopes: list[tuple[str, Line | None]]) -> Screen:
    _ = fmt._

    def figures(line: Line | None) -> str:
        if line is None:
            return _("Nothing played yet.")
        won = _(
            "Rank {rank}, having won {score}.",
            rank=line.rank,
            score=fmt.score(line.sets, line.rounds),
        )
        played = _.ngettext("{count} set played.", "{count} sets played.", line.sets_played)
        return f"{won} {played}"

    parts = (f"**{heading}**\n{figures(line)}" for heading, line in scopes)
    return Screen(text=paragraphs(f"**{escape(name)}**", *parts))
