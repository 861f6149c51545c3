"""These checks say who may press a button."""

from enum import Enum, auto

from bot.matches.records import Match
from bot.platform.markup import escape
from bot.platform.requests.request import Request
from engine.errors import require


class Who(Enum):
    # An owner runs the match, as a host or a trainer does.
    OWNER = auto()
    # Whoever has Manage Events may manage anyone's events, so they count as moderators too.
    OWNER_OR_MODERATOR = auto()
    # Whether it is their seat, their turn or their table is then for the engine to say.
    ANYONE = auto()


def is_allowed(who: Who, request: Request, match: Match) -> bool:
    if who is Who.ANYONE or request.user in match.state.owners:
        return True
    moderator = request.moderator or request.interaction.permissions.manage_events
    return who is Who.OWNER_OR_MODERATOR and moderator


def require_allowed(who: Who, request: Request, match: Match) -> None:
    require(is_allowed(who, request, match), request.sync.kind_of(match).not_owner)


def is_someone_elses(request: Request, match: Match) -> bool:
    owners = match.state.owners
    return bool(owners) and request.user not in owners


def owner_notice(request: Request, match: Match) -> str:
    """Tell a moderator whose match they are about to change. For an owner this is empty."""
    _ = request._
    if not is_someone_elses(request, match):
        return ""
    names = ", ".join(map(escape, match.state.owners.values()))
    return _("It is run by {names}, who will be told.", names=names)
