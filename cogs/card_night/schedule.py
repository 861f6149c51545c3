"""Card nights start at their planned time, one at a time in a channel, and may repeat weekly."""

from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count
from typing import Any
from zoneinfo import ZoneInfo

from bot.matches.manager import Manager
from bot.matches.policy import NextMatch
from bot.matches.records import Match, derived_id
from bot.platform.client import Kwikslag
from engine.actions import Action
from engine.card_night import games, planning
from engine.card_night.state import CardNight, Phase
from engine.card_night.values import Plan, Weekly
from engine.card_night.views import night_view
from engine.events import Ending
from engine.players import Person
from engine.step import Step

# Later than this, nobody is expecting it any more.
MAX_LATE_SECONDS = 60 * 60
RETRY_SECONDS = 10
# Discord does not tell the bot when someone leaves the server, or a message is deleted.
CHECK_SECONDS = 60 * 60


def in_progress(manager: Manager, server: int) -> list[Match[CardNight]]:
    return [match for match in manager.live_of(CardNight, server) if not match.state.over]


def is_channel_taken(manager: Manager, match: Match[CardNight]) -> bool:
    """One card night at a time is played in a channel."""
    others = (night for night in in_progress(manager, match.server) if night is not match)
    return any(night.channel == match.channel and night.state.under_way for night in others)


def seconds_to_wait(state: CardNight, time_of_day: float) -> float:
    """Return the seconds until a lobby's next check, by the time of day and not a game clock."""
    if state.postponed:
        return RETRY_SECONDS
    due = planning.reminder_time(state) or state.options.starts
    return CHECK_SECONDS if due is None else max(0, min(due - time_of_day, CHECK_SECONDS))


def latest_start(state: CardNight) -> float | None:
    """Return the time of day after which a lobby that has not started is called off."""
    starts = state.options.starts
    return None if starts is None else starts + MAX_LATE_SECONDS


def start_if_due(bot: Kwikslag, match: Match[CardNight]) -> Action[Any]:
    """While an exercise has reserved the channel, not even a cancellation is announced there."""

    def start(night: CardNight, step: Step) -> CardNight:
        starts, time_of_day = night.options.starts, bot.connection.time()
        if night.phase is not Phase.LOBBY or starts is None:
            return night
        if time_of_day < starts:
            return planning.remind(night, step, time_of_day=time_of_day)
        if bot.manager.is_reserved(match.server, match.channel):
            return games.postpone(night, step)
        if time_of_day > starts + MAX_LATE_SECONDS:
            return games.close(night, step, Ending.MISSED)
        if is_channel_taken(bot.manager, match):
            return games.postpone(night, step)
        if not games.has_enough(night):
            return games.close(night, step, Ending.TOO_FEW)
        return games.begin(night, step, is_there=lambda user: False)

    return start


def next_start(weekly: Weekly, after: float) -> float:
    first = datetime.fromtimestamp(weekly.first, ZoneInfo(weekly.zone))
    starts = ((first + timedelta(weeks=weeks)).timestamp() for weeks in count())
    return next(start for start in starts if start > after)


def following_plan(night: CardNight, weekly: Weekly, time_of_day: float) -> Plan:
    """A night that was moved stands for its own week, and for any that it was moved past."""
    usual = night.usual or night.plan
    after = max(time_of_day, usual.starts or 0, night.options.starts or 0)
    return replace(usual, starts=next_start(weekly, after))


def next_week(bot: Kwikslag, match: Match[CardNight]) -> NextMatch | None:
    """Return the lobby that follows a finished night of a weekly series.

    A night that was started early is followed by a lobby for its own time, with the same sign-ups.
    """
    night, manager, now = match.state, bot.manager, bot.connection.time()
    old, stopped = night.options, night.ending is Ending.STOPPED and not night.series_goes_on
    if not (old.weekly and old.starts) or stopped or night.ending is Ending.NO_CHANNEL:
        return None
    view, series, same_week = night_view(night), old.weekly.series or match.id, now < old.starts
    plan = night.plan if same_week else following_plan(night, old.weekly, now)
    options = replace(
        old,
        starts=plan.starts,
        games=plan.games,
        table_size=plan.table_size,
        sheet=manager.servers.sheet(match.server),
        weekly=replace(old.weekly, series=series),
    )
    kept = [Person(p.user, p.name) for p in view.people if p.user and same_week]

    def build(step: Step) -> CardNight:
        lobby = games.create(
            step,
            hosts=night.hosts,
            name=plan.name,
            options=options,
            seed=manager.new_seed(),
            computers=view.computers,
            people=[
                person for person in kept if not manager.bans.is_banned(match.server, person.user)
            ],
        )
        usual = night.usual if same_week else None
        return replace(lobby, usual=usual, barred=night.barred, barred_key=night.barred_key)

    # A restart or a restore finds the same ID again, and so makes no second lobby.
    return NextMatch(derived_id(f"{match.id if same_week else series} {plan.starts:.0f}"), build)
