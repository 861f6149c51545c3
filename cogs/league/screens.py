"""These functions draw what a channel is told when a season ends."""

from collections.abc import Collection, Sequence

from bot.matches.records import DiscordError
from bot.platform import permissions
from bot.platform.fix_hints import NO_PERMISSION, fix_hint
from bot.platform.formatter import Formatter
from bot.platform.markup import escape, lines, paragraphs, user_link
from bot.platform.message import Screen
from bot.storage.rankings import Place
from bot.storage.totals import Line
from cogs.standings.screens import LEAGUE, points
from cogs.table.results import MEDALS, podium_line
from engine.season.state import RoleRefused

PLACES_SHOWN = 8


def podium(
    fmt: Formatter,
    number: int,
    top: Sequence[Place],
    champions: Collection[int],
    *,
    corrected: bool,
) -> Screen:
    _, shown = fmt._, top[:PLACES_SHOWN]
    places = (podium_line(p.rank, escape(p.name), points(fmt, p.score)) for p in shown)
    pinged = tuple(place.user for place in shown if place.user in champions)
    crowned = _.ngettext(
        "👑 {names} is the champion of season {number}.",
        "👑 {names} are the champions of season {number}.",
        len(pinged),
        names=" ".join(user_link(user) for user in pinged),
        number=number,
    )
    why = _("A result was voided, which changes this season's title.") if corrected else ""
    heading = _("Corrected standings") if corrected else _("Final standings")
    standings = Formatter(_).button(_("Standings"), "page", f"{LEAGUE} {number}", 0, 0)
    return Screen(
        _("League, season {number}", number=number) + f" · {heading}",
        paragraphs(why, lines(*places)),
        ((standings,),),
        content=crowned if pinged else "",
        pings=pinged,
    )


def new_season(fmt: Formatter, number: int, last: Sequence[Line], note: str = "") -> Screen:
    """`last` is the first page of the totals of the season before."""
    _ = fmt._
    placed = (line for line in last if line.rank in MEDALS and line.rounds)
    places = lines(
        *(
            podium_line(line.rank, escape(line.name), fmt.score(line.sets, line.rounds))
            for line in placed
        )
    )
    text = paragraphs(
        places and lines(_("The podium of season {number}:", number=number - 1), places),
        _("The standings start afresh. Ratings carry on."),
        note,
    )
    return Screen(_("Season {number} has begun", number=number), text)


def role_refused(fmt: Formatter, refusal: RoleRefused) -> Screen:
    """A `code` of 0 stands for a role that the bot itself will not give."""
    _ = fmt._
    if not refusal.code:
        how = _(
            "The role was deleted or has gained moderating powers, so choose another with "
            "`/server seasons`."
        )
    elif refusal.code in NO_PERMISSION:
        how = _("The bot needs Manage Roles, and a role above that one. It keeps trying.")
    else:
        how = fix_hint(_, DiscordError(refusal.code, refusal.text), permissions.TO_CHANGE_ACCESS)
    return Screen(
        content=lines(_("⚠️ The champion's role could not be moved. The title stands."), how)
    )
