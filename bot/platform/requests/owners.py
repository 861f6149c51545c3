"""Before a moderator ends or changes someone else's match, they are told whose it is."""

from bot.matches.records import Match
from bot.platform.formatter import escape
from bot.platform.requests.request import Request


def is_someone_elses(request: Request, match: Match) -> bool:
    owners = match.state.owners
    return bool(owners) and request.user not in owners


def owner_notice(request: Request, match: Match) -> str:
    """A line for the moderator's question. It is empty for the match's own host or trainer."""
    _ = request._
    if not is_someone_elses(request, match):
        return ""
    names = ", ".join(map(escape, match.state.owners.values()))
    return _("It is run by {names}, who will be told.", names=names)
