"""These checks limit what is in progress in a server. Each is given its live matches."""

from collections.abc import Sequence

from bot.matches.records import Match
from bot.storage.bans import Bans
from engine.errors import Reason, UserError, require
from engine.match import MatchState

MAX_OF_A_KIND = 50


def require_below_limit(live: Sequence[Match], kind: str, most: int = MAX_OF_A_KIND) -> None:
    running = sum(match.state.kind == kind and not match.state.over for match in live)
    require(running < most, Reason.TOO_MANY_TABLES)


def require_free(live: Sequence[Match], user: int, *, joining: Match | None = None) -> None:
    if reason := why_busy(live, user, joining=joining):
        raise UserError(reason)


def why_busy(live: Sequence[Match], user: int, *, joining: Match | None) -> Reason | None:
    """A person has one seat in a server."""
    others = (match.state for match in reversed(live) if match is not joining)
    reasons = (state.why_busy(user, joining.state if joining else None) for state in others)
    return next(filter(None, reasons), None)


def require_none_banned(
    bans: Bans, server: int, before: MatchState | None, now: MatchState
) -> None:
    """Nobody who is banned enters a match, or comes back to a seat."""
    entered = {p.user for p in now.players} - {p.user for p in (before.players if before else ())}
    seated = now.occupants - (before.occupants if before else set())
    banned = any(bans.is_banned(server, user) for user in entered | seated if user)
    require(not banned, Reason.PLAYER_BANNED)
