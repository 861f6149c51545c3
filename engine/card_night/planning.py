"""A host changes a night that is waiting, and its sign-ups are told and reminded.

The functions that need the time of day are given it, since a night's own clock can stand still.
"""

from dataclasses import replace

from engine.card_night.events import Rescheduled, StartsSoon
from engine.card_night.state import CardNight
from engine.card_night.values import Plan, Weekly
from engine.errors import Reason, require
from engine.step import Step

REMINDER_SECONDS = 15 * 60


def is_too_soon_to_remind(starts: float | None, time_of_day: float) -> bool:
    return starts is not None and starts - time_of_day <= REMINDER_SECONDS


def reminder_time(night: CardNight) -> float | None:
    starts = night.options.starts
    return None if starts is None or night.reminded else starts - REMINDER_SECONDS


def remind(night: CardNight, step: Step, *, time_of_day: float) -> CardNight:
    """Do nothing unless the reminder is due."""
    due, starts = reminder_time(night), night.options.starts
    if due is None or starts is None or time_of_day < due:
        return night
    step.emit(StartsSoon(starts))
    return replace(night, reminded=True)


def require_waiting(night: CardNight) -> None:
    require(not night.over, Reason.TOURNAMENT_OVER)
    require(night.in_lobby, Reason.TOO_LATE_TO_CHANGE)


def _with_plan(
    night: CardNight, step: Step, plan: Plan, time_of_day: float, *, skipped: bool = False
) -> CardNight:
    require_waiting(night)
    require(plan.starts or not night.options.weekly, Reason.SERIES_WITHOUT_TIME)
    if plan.starts != night.options.starts:
        step.emit(Rescheduled(plan.starts, skipped))
        reminded = is_too_soon_to_remind(plan.starts, time_of_day)
        night = replace(night, reminded=reminded, postponed=False)
    options = replace(
        night.options, starts=plan.starts, games=plan.games, table_size=plan.table_size
    )
    return replace(night, name=plan.name, options=options, touched=step.now)


def change_night(night: CardNight, step: Step, *, plan: Plan, time_of_day: float) -> CardNight:
    """A series goes back to its usual plan afterwards."""
    usual = (night.usual or night.plan) if night.options.weekly else None
    changed = _with_plan(night, step, plan, time_of_day)
    return replace(changed, usual=None if usual == plan else usual)


def change_series(
    night: CardNight, step: Step, *, plan: Plan, zone: str, time_of_day: float
) -> CardNight:
    """From now on it is held every week by this plan, whether or not it was a series before."""
    require(plan.starts, Reason.SERIES_WITHOUT_TIME)
    night, weekly = _with_plan(night, step, plan, time_of_day), Weekly(plan.starts or 0, zone)
    return replace(night, options=replace(night.options, weekly=weekly), usual=None)


def stop_repeating(night: CardNight, step: Step) -> CardNight:
    """This night is still held."""
    require_waiting(night)
    return replace(night, options=replace(night.options, weekly=None), usual=None)


def skip_week(night: CardNight, step: Step, *, following: Plan, time_of_day: float) -> CardNight:
    """The lobby becomes that of the following week, with the same sign-ups."""
    return replace(_with_plan(night, step, following, time_of_day, skipped=True), usual=None)
