"""A day runs to the next midnight in its server's time zone."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

REVIEW_DAYS = 7
REVIEW_SECONDS = REVIEW_DAYS * 24 * 60 * 60


def date_at(time_of_day: float, zone: ZoneInfo) -> str:
    return datetime.fromtimestamp(time_of_day, zone).date().isoformat()


def is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def days_from(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days=days)).isoformat()


def end_of(day: str, zone: ZoneInfo) -> float:
    """Where a change of the clocks skips midnight, this is the moment of that change."""
    return datetime.combine(date.fromisoformat(days_from(day, 1)), time(), zone).timestamp()
