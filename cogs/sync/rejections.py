"""A job that Discord refuses is a fact about its match: screens show it, and a timer retries it."""

import time
from collections.abc import Callable
from dataclasses import replace

import discord

from bot.matches.records import Match, Rejection
from bot.matches.rooms import HALL, HOME, PRACTICE, room, threads_past
from bot.platform import permissions
from bot.platform.cures import NO_PERMISSION, cure
from bot.platform.errors import THREAD_SHUT, is_curable, is_rejection
from bot.platform.formatter import channel_link, lines
from bot.platform.message import Screen
from bot.platform.publisher import Job, Name, Publisher
from bot.wording.language import Language

HALL_JOB = ("channel", HALL)
RETRY_SECONDS = 45
# Discord bans addresses that pile up refused calls. So a job that has been refused
# for this long is tried only this often, or when the bot's permissions change.
SLOW_SECONDS = 60 * 60
NO_ACCESS = 50001


class Rejections:
    def __init__(self, publisher: Publisher, changed: Callable[[Match], None]) -> None:
        self._publisher = publisher
        self._changed = changed
        self._since: dict[tuple[int, Name], float] = {}

    async def run(self, match: Match, name: Name, job: Job, again: Callable[[], None]) -> None:
        try:
            await job()
        except discord.HTTPException as error:
            if is_rejection(error) or error.code in THREAD_SHUT:
                self._note(match, name, error, again)
            raise
        self._clear(match, name)

    def _note(
        self, match: Match, name: Name, error: discord.HTTPException, again: Callable[[], None]
    ) -> None:
        now = time.monotonic()
        since = self._since.setdefault((match.id, name), now)
        slow = now > since + SLOW_SECONDS
        if slow and not (is_curable(error) or error.code in THREAD_SHUT):
            self._clear(match, name)
            return
        match.rejections[name] = Rejection(error.code, error.text)
        self._changed(match)
        self._publisher.later(match, name, SLOW_SECONDS if slow else RETRY_SECONDS, again)

    def _clear(self, match: Match, name: Name) -> None:
        if match.rejections.pop(name, None):
            del self._since[match.id, name]
            self._changed(match)


def advice(_: Language, match: Match) -> list[str]:
    """What Discord is refusing, and its cure, for whoever runs the match."""
    if match.closed_by:
        return [_("The bot cannot post here.") + " " + _cure_at_home(_, match.closed_by)]
    hall = room(match, HALL).channel if match.style.has_hall else None
    if hall and match.state.over and HALL_JOB in match.rejections:
        left = _(
            "{channel} is still there. The bot removes it once it may.", channel=channel_link(hall)
        )
        needed = discord.Permissions(view_channel=True, manage_channels=True)
        return [f"{left} {cure(_, match.rejections[HALL_JOB], needed)}"]
    refused = match.rejections.get(HALL_JOB)
    if refused and refused.code in NO_PERMISSION:
        problem = _("Discord will not let the bot keep the hall as private as the lobby.")
        needed = permissions.TO_CHANGE_ACCESS | discord.Permissions(manage_channels=True)
        return [f"{problem} {cure(_, refused, needed)}"]
    found = []
    for name, rejection in list(match.rejections.items())[:1]:
        at_home = isinstance(name, tuple) and name[1] == HOME
        how = _cure_at_home(_, rejection) if at_home else cure(_, rejection)
        found.append(_("Discord is refusing the bot, which keeps trying.") + " " + how)
    if found and hall and any(name.startswith(PRACTICE) for name in threads_past(match)):
        found.append(_("The practice threads are still there, so players can talk in them."))
    return found


def _cure_at_home(_: Language, rejection: Rejection) -> str:
    """For posting in the channel or thread where the match began."""
    how = cure(_, rejection, permissions.TO_POST)
    thread = _("In a private thread, mention the bot there first.")
    return f"{thread} {how}" if rejection.code == NO_ACCESS else how


def with_advice(_: Language, match: Match, screen: Screen) -> Screen:
    """Put what Discord is refusing on top of a player's panel."""
    warning = lines(*(f"⚠️ {each}" for each in advice(_, match)))
    return replace(screen, content=warning) if warning else screen
