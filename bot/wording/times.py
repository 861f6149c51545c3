"""Times and time zones as people type them. Reading a time blocks, so do it in a thread.

The hour is found here, since dateparser guesses where it should ask. It reads the rest.
"""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from bot.wording.language import ENGLISH, languages
from engine.refusals import Reason, Refusal, require

FURTHEST = timedelta(days=183)

_RELATIVE, _ABSOLUTE = "relative-time", "absolute-time"
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(?::\w)?>")
_FROM_NOW = re.compile(r"(in|over|dans|en|dentro de) ")
_AT = r"(?:at|om|um|à|a las?|a)"
_HOUR, _MINUTE = r"(?<![\d.:/-])(?P<hour>\d\d?)", r"(?P<minute>\d\d)"
_UNIT = r" ?(?:uhr|uur|heures?|horas?|hrs?|o'clock|h|u)"
# The clearest first, as `24.12` may be a date.
_CLOCKS = (
    rf"{_HOUR}(?:[:.]{_MINUTE})? ?(?P<half>[ap])\.? ?m\b\.?",
    rf"{_HOUR}:{_MINUTE}(?::00)?(?:{_UNIT})?\b",
    rf"{_HOUR}\.{_MINUTE}(?:{_UNIT})?$",
    rf"{_HOUR}{_UNIT} ?{_MINUTE}?\b",
    rf"\b{_AT} {_HOUR}{_MINUTE}?$",
)
_TONIGHT = r"\b(?:tonight|this evening|vanavond|ce soir|esta noche|esta tarde)\b"
_EVENING = (
    r"(?:\b(?:evening|night|de la noche|de la tarde|du soir|soir)|'?s avonds|avond|abends?)\b"
)
_NEXT = r"\b(?:next|volgende|nächste[nr]?|prochain|próximo)\b"
_FILLER = rf"\b(?:{_AT}|on|this|op|am|le|ce|el|este)\b|,"


def read_time(typed: str, now: float, zone: str | None, language: str) -> float:
    """In any of the bot's languages; `language` decides where they would differ."""
    text = " ".join(typed.lower().replace("’", "'").strip(" \"'`“”").split())
    from_now = _FROM_NOW.match(text)
    # After `in`, `2 h` is a length of time.
    clocks = (re.search(clock, text) for clock in _CLOCKS[: 2 if from_now else None])
    if stamp := _TIMESTAMP.fullmatch(text):
        found = float(stamp[1])
    elif clock := next(filter(None, clocks), None):
        require(zone, Reason.NO_ZONE)
        found = _on_the_clock(clock, datetime.fromtimestamp(now, ZoneInfo(zone or "")), language)
    else:
        found = now + _from_now(text, language).total_seconds()
    require(found > now, Reason.TIME_PAST)
    require(found <= now + FURTHEST.total_seconds(), Reason.TIME_TOO_FAR)
    return found


def _from_now(text: str, language: str) -> timedelta:
    base = datetime(2000, 1, 1)
    text = re.sub(r"(\d+) ?[hu] ?(\d\d)$", lambda m: f"{60 * int(m[1]) + int(m[2])} min", text)
    # In German, dateparser takes this for months.
    text = re.sub(r"(?<=\d) ?m\b", " min", text)
    counted = _FROM_NOW.match(text) or re.search(r"\d", text)
    if counted and (found := _readings(text, base, _RELATIVE, language)):
        return min(found) - base
    day = _without(text, _TONIGHT, _EVENING, _NEXT, _FILLER, r"\d")
    named = not day or any(_readings(day, base, way, language) for way in (_RELATIVE, _ABSOLUTE))
    raise Refusal(Reason.TIME_WITHOUT_HOUR if named else Reason.TIME_UNREADABLE)


def _on_the_clock(clock: re.Match[str], now: datetime, language: str) -> float:
    rest = clock.string.replace(clock[0], " ", 1)
    tonight = bool(re.search(_TONIGHT, rest))
    at = _hour(clock, evening=tonight or bool(re.search(_EVENING, rest)))
    # Today counts as the coming Friday only while its hour is ahead.
    passed = at <= now.time() or bool(re.search(_NEXT, rest))
    if words := _without(rest, _TONIGHT, _EVENING, _NEXT, _FILLER):
        day = _day(words, now.date(), language, today_counts=not passed)
    else:
        day = now.date() + timedelta(days=passed and not tonight)
    early, late = (datetime.combine(day, at, now.tzinfo).replace(fold=fold) for fold in (0, 1))
    require(early.utcoffset() == late.utcoffset(), Reason.TIME_CLOCKS_CHANGE)
    return early.timestamp()


def _hour(clock: re.Match[str], *, evening: bool) -> time:
    """From 10 on, and with a leading zero, an hour is taken to be on the 24-hour clock."""
    hour, minute, half = (
        int(clock["hour"]),
        int(clock["minute"] or 0),
        clock.groupdict().get("half"),
    )
    require(hour <= (12 if half else 23) and minute <= 59, Reason.TIME_UNREADABLE)
    if half:
        return time(hour % 12 + 12 * (half == "p"), minute)
    if evening and 0 < hour < 12:
        return time(hour + 12, minute)
    require(len(clock["hour"]) == 2 or not hour, Reason.TIME_MORNING_OR_EVENING)
    return time(hour, minute)


def _day(words: str, today: date, language: str, *, today_counts: bool) -> date:
    # With a dot, dateparser would take it for an hour.
    words = re.sub(r"\b(\d\d?)\.(\d\d?)\.?$", r"\1/\2", words)
    midnight = datetime.combine(today, time())
    # Asked for a weekday, dateparser gives the first after its base.
    base = midnight - timedelta(days=today_counts or bool(re.search(r"\d", words)))
    found = _readings(words, midnight, _RELATIVE, language)
    days = {each.date() for each in found or _readings(words, base, _ABSOLUTE, language)}
    require(days, Reason.TIME_UNREADABLE)
    require(len(days) == 1 and not words.isdecimal(), Reason.TIME_TWO_DATES)
    return days.pop()


def _readings(words: str, base: datetime, way: str, language: str) -> set[datetime]:
    """Every way in which these words name a day."""
    # A bot without scheduled tournaments need not hold it in memory.
    from dateparser.date import DateDataParser

    def in_language(code: str) -> set[datetime]:
        iso = re.match(r"\d{4}", words)
        found = set()
        for order in ["YMD"] if iso else ["DMY", "MDY"] if code == ENGLISH else ["DMY"]:
            settings: Any = {
                "RELATIVE_BASE": base,
                "PREFER_DATES_FROM": "future",
                "DATE_ORDER": order,
                "PARSERS": [way],
            }
            read = DateDataParser([code], settings=settings).get_date_data(words)
            whole = way == _RELATIVE or read.period == "day"
            if read.date_obj and whole and read.date_obj.tzinfo is None:
                found.add(read.date_obj)
        return found

    return in_language(language) or set().union(*map(in_language, languages()))


def _without(text: str, *patterns: str) -> str:
    return " ".join(re.sub("|".join(patterns), " ", text).split())


@cache
def zones() -> tuple[str, ...]:
    """Only those named for a place. `EST` would not follow daylight saving."""
    places = (zone for zone in available_timezones() if "/" in zone and "Etc/" not in zone)
    return (*sorted(places), "UTC")


def zones_like(typed: str) -> list[str]:
    return [zone for zone in zones() if _folded(typed) in zone.lower()]


def read_zone(typed: str) -> str:
    """By its whole name or its city, in any letter case."""
    named = [zone for zone in zones() if f"/{zone.lower()}".endswith(f"/{_folded(typed)}")]
    require(len(named) == 1, Reason.NO_SUCH_ZONE)
    return named[0]


def _folded(typed: str) -> str:
    return "_".join(typed.lower().strip(" \"'`").split())
