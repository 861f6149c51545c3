"""What may be in progress in one server at once. Each check is given its live matches."""

from collections.abc import Sequence

from bot.matches.records import Match
from bot.matches.schedule import is_waiting
from engine import styles
from engine.refusals import Reason, Refusal, require
from engine.styles import Style

MAX_TABLES = 50
MAX_WAITING = 10


def require_room(live: Sequence[Match], new: Match) -> None:
    style, others = new.style, _in_progress(live, new.style)
    require(not (style.one_a_server and others), Reason.TOURNAMENT_RUNNING)
    taken = any(other.channel == new.channel for other in others)
    require(not (style.one_a_channel and taken), Reason.CHANNEL_TAKEN)
    require(len(others) < MAX_TABLES, Reason.TOO_MANY_TABLES)
    if style.runs_itself:
        # A weekly one that is being played keeps its place for next week.
        waiting = [m for m in others if is_waiting(m.state) or m.tournament.open.options.weekly]
        require(len(waiting) < MAX_WAITING, Reason.TOO_MANY_WAITING)


def require_free(live: Sequence[Match], user: int, *, joining: Match | None = None) -> None:
    if holder := obstacle(live, user, joining=joining):
        raise Refusal(why_held(holder))


def obstacle(live: Sequence[Match], user: int, *, joining: Match | None) -> Match | None:
    """One seat a person. But a stopped exercise lets its entrants into the next one."""
    restarts = joining is not None and joining.style.has_trainer
    holders = (m for m in reversed(live) if m is not joining and m.state.holds(user))
    return next((match for match in holders if not (restarts and _passes_on(match, user))), None)


def _passes_on(match: Match, user: int) -> bool:
    """Someone who was erased cannot be given their sheet again, as it is no longer known."""
    return match.state.over and not match.tournament.has_forgotten(user)


def why_held(match: Match) -> Reason:
    """Tells a person whom this match holds how they become free."""
    if match.style.self_guided:
        return Reason.IN_SOLO
    if not match.style.has_trainer:
        return Reason.SEATED_ELSEWHERE
    return Reason.IN_STOPPED_TOURNAMENT if match.state.over else Reason.IN_TOURNAMENT


def require_may_open_table(live: Sequence[Match], user: int) -> None:
    """Before a thread is made for one."""
    require_free(live, user)
    require(len(_in_progress(live, styles.CASUAL)) < MAX_TABLES, Reason.TOO_MANY_TABLES)


def _in_progress(live: Sequence[Match], style: Style) -> list[Match]:
    return [match for match in live if match.style is style and not match.state.over]
