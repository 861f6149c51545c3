"""The last part of `/tournament check`: Discord's unpublished limits in the asker's channel."""

from bot.platform.formatter import paragraphs
from bot.platform.message import Screen
from bot.platform.requests.request import Request
from bot.platform.token_limits import measure_limits
from cogs.exercise.screens import check


async def send_with_limits(request: Request, checklist: str) -> None:
    """The checklist can be read at once, and the limits are added when they are known."""
    fmt = request.formatter()

    def ending_with(text: str) -> Screen:
        return Screen(text=paragraphs(checklist, text))

    def progress(edits: int) -> Screen:
        return ending_with(check.measuring(fmt, edits))

    if _is_played_in(request):
        await request.send(ending_with(check.not_measured(fmt)))
        return
    answer = await request.send(progress(0))
    probe = Screen(content=check.probe(fmt))
    found = await measure_limits(request.bot.rest.follow_ups, answer, progress, probe)
    await answer.edit(ending_with(check.limits_text(fmt, found)))


def _is_played_in(request: Request) -> bool:
    dealt = (match for match in request.manager.in_progress(request.server) if match.state.tables)
    return any(
        request.channel in (match.channel, *(room.channel for room in match.rooms.values()))
        for match in dealt
    )
