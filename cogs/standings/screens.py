"""These functions draw standings and one player's figures."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.platform.formatter import Formatter, escape, lines, page_buttons, page_number, paragraphs
from bot.platform.message import Button, Screen, Upload
from bot.storage.pages import L, Page
from bot.storage.ratings import RatingLine
from bot.storage.totals import Line
from cogs.table.results import ranked_line, standing

RATING = "rating"
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def standings(
    fmt: Formatter,
    title: str,
    page: Page[L],
    write: Callable[[Formatter, L], str],
    scope: str,
    asker: int,
    *,
    public: bool,
) -> Screen:
    """`asker` is 0 for standings that the bot posts by itself."""
    _ = fmt._
    text = lines(*(write(fmt, line) for line in page.lines)) or _("Nobody has played yet.")
    own = ""
    if page.own and not public:
        own = _("Your place: {line}", line=write(fmt, page.own))
    elif page.own and page.own not in page.lines:
        own = _("Asked for by {line}", line=write(fmt, page.own))
    paging: tuple[Button, ...] = ()
    if page.pages > 1:
        title += " · " + page_number(fmt, page.number, page.pages)
        paging = page_buttons(fmt, page.number, page.pages, "page", scope, asker)
    return Screen(title, paragraphs(text, own), (paging,))


def ratings(
    fmt: Formatter, title: str, page: Page[RatingLine], asker: int, *, public: bool
) -> Screen:
    _ = fmt._
    screen = standings(fmt, title, page, _rating_line, RATING, asker, public=public)
    about = _(
        "A rating compares the rounds you win with what an average player would win with the "
        "same cards. Everyone starts at 1000."
    )
    return replace(screen, footer=about)


def totals_line(fmt: Formatter, line: Line) -> str:
    return standing(fmt, line.rank, escape(line.name), line.sets, line.rounds)


def _rating_line(fmt: Formatter, line: RatingLine) -> str:
    return ranked_line(line.rank, escape(line.name), str(line.rating))


def medal_line(rank: int, name: str, score: str) -> str:
    return f"{MEDALS[rank]} **{name}** · {score}"


def new_season(fmt: Formatter, number: int, last: Sequence[Line]) -> Screen:
    """`last` is the first page of the season before."""
    _ = fmt._
    placed = (line for line in last if line.rank in MEDALS and line.rounds)
    podium = lines(
        *(
            medal_line(line.rank, escape(line.name), fmt.score(line.sets, line.rounds))
            for line in placed
        )
    )
    text = paragraphs(
        podium and lines(_("The podium of season {number}:", number=number - 1), podium),
        _("The standings start afresh. Ratings carry on."),
    )
    return Screen(_("Season {number} has begun", number=number), text)


def stats(
    fmt: Formatter,
    name: str,
    scopes: list[tuple[str, Line | None]],
    rated: RatingLine | None,
    titles: int,
    chart: Upload | None,
) -> Screen:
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

    rating = _("Not rated yet.")
    if rated:
        rating = _.ngettext(
            "{rating}, which is rank {rank}, after {count} rated set.",
            "{rating}, which is rank {rank}, after {count} rated sets.",
            rated.sets,
            rating=rated.rating,
            rank=rated.rank,
        )
    won = _.ngettext("{count} tournament won.", "{count} tournaments won.", titles)
    parts = [(heading, figures(line)) for heading, line in scopes]
    parts += [(_("Titles"), f"🏆 {won}" if titles else won), (_("Rating"), rating)]
    text = paragraphs(f"**{escape(name)}**", *(f"**{head}**\n{body}" for head, body in parts))
    return Screen(text=text, uploads=(chart,) if chart else ())
