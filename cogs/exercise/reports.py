"""A trainer gets the report, with a summary of all the server's exercises."""

from contextlib import suppress
from datetime import datetime
from functools import partial

import discord

from bot.documents.groups import Group, GroupsFile, group_of
from bot.matches.records import Match
from bot.platform.markup import lines
from bot.platform.message import Screen, Upload
from bot.platform.requests.request import Request
from bot.storage import history
from bot.wording.language import Language
from cogs.exercise import lookup
from cogs.exercise.kind import ExerciseKind
from cogs.exercise.screens.exercise_text import NO_RESULTS
from cogs.exercise.secrecy import may_read_report, require_no_spoiler
from cogs.exercise.trainer_actions import renew_panel
from engine.errors import Reason, UserError
from engine.exercise import reflection, reveal
from engine.exercise.state import Exercise

GROUPS_COMPARED = 5


async def release_reflections(request: Request, match: Match[Exercise]) -> None:
    """Release the pending reflections. If that cannot be saved, they stay pending."""
    with suppress(UserError):
        await request.act(match, reflection.release)


async def latest_reportable(request: Request) -> tuple[Match[Exercise], str]:
    """Return the exercise that `/tournament report` means, with a note if it is not the last."""
    _, latest = request._, await lookup.for_command(request.manager, request.asker)
    if not latest.state.over or reveal.has_results(latest.state):
        return latest, ""

    may_read = partial(may_read_report, request)
    if earlier := await lookup.last_with_results(request.manager, request.asker, may_read):
        return earlier, _("The last tournament ended without results, so this is an earlier one.")
    return latest, ""


async def send_report(
    request: Request, match: Match[Exercise], *, named: bool, note: str = ""
) -> None:
    _ = request._
    reveal.require_reportable(match.state)
    require_no_spoiler(request, match)
    await renew_panel(request, match)
    await request.defer(loading=True)
    await release_reflections(request, match)
    summary, earlier = ((), ()) if match.state.solo else await _all_groups(request, match)
    if not reveal.has_results(match.state):
        note = _(NO_RESULTS)
    files, too_many_rounds = await request.sync.kind(ExerciseKind).sections.debriefs.report(
        request.shared_language,
        match,
        named=named,
        created=_created(request, match),
        earlier=earlier,
    )
    uploads = (*files, *summary)
    about = lines(_("The report. It holds spoilers."), note, *(_explained(_, f) for f in uploads))
    if too_many_rounds:
        left_out = _(
            "This tournament has too many rounds for a spreadsheet, so that file is left out."
        )
        about = lines(about, left_out)
    await request.send(Screen(content=about, uploads=uploads))


def _explained(_: Language, file: Upload) -> str:
    about = {
        "report": _("the report, whose first page can be printed and sent on"),
        "rounds": _("every round, for a spreadsheet"),
        "standings": _("each player's score and tables"),
        "summary": _("one row for each group in this server, to compare them"),
    }
    return f"`{file.filename}`: " + about[file.filename.partition(".")[0].rpartition("-")[2]]


async def _all_groups(
    request: Request, own: Match[Exercise]
) -> tuple[tuple[Upload, ...], tuple[Group, ...]]:
    """Return the file of all exercises, and the last groups of people before this one.

    An exercise whose report the asker may not read gets a row without figures.
    """
    earlier = []
    manager, file = request.manager, GroupsFile(request.shared_language)
    past = history.names(request.database, request.server, "exercise")
    for match_id in sorted({match_id async for match_id, _ in past}):
        try:
            match = await manager.get_of(Exercise, request.server, match_id)
        except UserError as user_error:
            if user_error.reason is not Reason.SET_ASIDE:
                raise
            continue
        exercise, counts = match.state, None
        if exercise.tables and exercise.finished and may_read_report(request, match):
            await release_reflections(request, match)
            counts = await request.sync.kind(ExerciseKind).sections.debriefs.counts(match)
        if exercise.tables:
            file.add(match.state, _created(request, match), counts)
        if counts and counts.tally.rounds and match_id < own.id and not exercise.rehearsal:
            created = _created(request, match)
            earlier.append(group_of(request.shared_language, exercise, created, counts.tally))
    return (file.finish(),), tuple(earlier[::-1][:GROUPS_COMPARED])


def _created(request: Request, match: Match[Exercise]) -> datetime:
    zone = request.server_settings.zone_or_utc
    return discord.utils.snowflake_time(match.id).astimezone(zone)
