"""`/stats` shows this profile of one player."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from bot.documents.charts import rating_chart
from bot.platform.formatter import Formatter
from bot.platform.markup import escape, lines, paragraphs, timestamp
from bot.platform.message import Screen, Upload, small_print
from bot.platform.requests.request import Request
from bot.storage import history, league, ratings, results, totals
from cogs.standings.rating_text import HOW_TO_BE_RATED, RATING_IS, worked_out
from cogs.standings.screens import points, void_mark
from engine.errors import UserError
from engine.players import Person

LAST_RESULTS = 3
# Some matches have no result to show, such as one that is still being played.
MATCHES_TRIED = 10


async def profile(request: Request, person: Person, scopes: Mapping[str, str]) -> Screen:
    """`scopes` holds the title of each scope of the totals to show."""
    fmt, database, server = request.formatter(), request.database, request.server
    name = await totals.name_of(database, server, person.user) or person.name
    played = [
        f"**{title}** · {_figures(fmt, await totals.line_of(database, server, scope, person.user))}"
        for scope, title in scopes.items()
    ]
    rating, chart = await _rating(request, person.user)
    _, last = request._, await _last_results(request, person.user)
    standing = lines(f"### {escape(name)}", await _league(request, person.user), *played)
    return Screen(
        text=paragraphs(standing, rating),
        uploads=chart,
        below=paragraphs(
            await _titles(request, person.user), last and lines(_("**Last results**"), last)
        ),
    )


async def _league(request: Request, user: int) -> str:
    _, season = request._, request.manager.season(request.server)
    place = await league.ranking(request.database, request.server, season).place_of(user)
    if place is None:
        return ""
    heading = _("League")
    return f"**{heading}** · #{place.rank} · {points(request.formatter(), place.score)}"


async def _titles(request: Request, user: int) -> str:
    _, database, server = request._, request.database, request.server
    seasons = list(map(str, await league.seasons_won(database, server, user)))
    champion = _.ngettext(
        "Champion of season {numbers}.",
        "Champion of seasons {numbers}.",
        len(seasons),
        numbers=", ".join(seasons),
    )
    won = await league.nights_won(database, server, user)
    nights = _.ngettext("{count} card night won.", "{count} card nights won.", won)
    return lines(f"👑 {champion}" if seasons else "", f"🏆 {nights}" if won else "")


def _figures(fmt: Formatter, line: totals.Line | None) -> str:
    _ = fmt._
    if line is None:
        return _("Nothing played yet.")
    # The timer can win a set for someone who pressed no card of it.
    played = max(line.sets, line.sets_played)
    sets = _.ngettext(
        "{won} of {count} set won", "{won} of {count} sets won", played, won=line.sets
    )
    return f"#{line.rank} · {sets} · {fmt.rounds(line.rounds)}"


async def _rating(request: Request, user: int) -> tuple[str, tuple[Upload, ...]]:
    _, database, server = request._, request.database, request.server
    line = await ratings.ranking(database, server).place_of(user)
    if line is None:
        return _("Not rated yet.") + " " + _(HOW_TO_BE_RATED), ()
    record = await ratings.record_of(database, server, user)
    headline = _.ngettext(
        "**Rating {rating}** · #{rank} · {count} set",
        "**Rating {rating}** · #{rank} · {count} sets",
        record.sets,
        rating=line.score,
        rank=line.rank,
    )
    own = worked_out(request.formatter(), record)
    past = await ratings.past_of(database, server, user, record.sets)
    chart = (await asyncio.to_thread(rating_chart, _, past),) if past else ()
    return lines(headline, small_print(lines(_(RATING_IS), own))), chart


async def _last_results(request: Request, user: int) -> str:
    manager, found = request.manager, []
    last = await history.last_played(request.database, request.server, user, MATCHES_TRIED)
    for played in last:
        # A match that cannot be read is left out.
        with suppress(UserError):
            match = await manager.get(request.server, played.match_id)
            if result := request.sync.kind_of(match).result_of(request.formatter(), match, user):
                event = match.state.event_id(match.id) or 0
                own = await results.of_person(request.database, event, user)
                if own and own.voided_by is not None:
                    result = f"~~{result}~~ · {void_mark(request.formatter(), own.voided_by)}"
                found.append(timestamp(played.at, "d") + f" · {result}")
        if len(found) == LAST_RESULTS:
            break
    return lines(*found)
