"""Read typed start times. Known words become terms in capitals, which must match one form."""

import re
import tomllib
from datetime import date, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.wording.language import ENGLISH, language_for, languages
from bot.wording.user_text import comparable
from engine.errors import Reason, UserError, require

MAX_TIME_AHEAD = timedelta(days=183)

_WORDS = tomllib.loads(Path(__file__).with_name("time_words.toml").read_text("utf-8"))
_SECONDS = {"WEEKS": 604800, "DAYS": 86400, "HOURS": 3600, "H": 3600, "MIN": 60, "SEC": 1}
# An hour from 24 on is in the night that follows the day.
_HOURS = {"MORNING": (1, 12), "AFTERNOON": (12, 22), "EVENING": (17, 28), "NIGHT": (21, 31)}
_PART = f"(?:(?P<part>{'|'.join(_HOURS)}) )?"
# "In 2 days 20h" is neither a length nor a day and an hour, since it could be both.
_LENGTH = rf"(\d+(?:[.,](?:5|25|75))?) (?!DAYS \d+ H )({'|'.join(_SECONDS)}) "
_FROM_NOW = rf"(?:IN |(?=\d+ MIN ))(?:{_LENGTH}(?:AND (?=\d))?)+"
_DATES = (
    r"(?:DAY|IN (?=\d+ DAYS (?!\d+ H )))(?P<ahead>\d\d?)(?: DAYS)?",
    r"(?P<year>20\d\d)-(?P<month>\d\d?)-(?P<day>\d\d?)",
    r"(?P<day>\d\d?)(?P<numeric>[-./])(?P<month>\d\d?)(?:[-./](?P<year>20\d\d)|\.)?",
    r"(?P<day>\d\d?)(?:\.| TH)? (?:OF )?MONTH(?P<month>\d+)(?: (?:OF )?(?P<year>20\d\d))?",
    r"MONTH(?P<month>\d+) (?P<day>\d\d?)(?: TH)?(?: (?P<year>20\d\d))?",
)
_WEEKDAY = r"(?:ON )?(?:THIS |NEXT )?WEEKDAY(?P<weekday>\d) (?:NEXT )?"
_DAYS = ("", _WEEKDAY, *(f"(?:{_WEEKDAY})?(?:ON )?{each} " for each in _DATES))
# After a dot, 01 to 12 may be a month and so are not taken for minutes.
_CLOCK = (
    r"(?:AT )?(?P<hour>[01]?\d|2[0-4])(?:(?::|\.(?!0[1-9]|1[0-2])| H )(?P<minute>[0-5]\d))?"
    r"(?::00)? (?:H |OCLOCK )?(?:(?P<half>AM|PM) )?"
)
_ORDERS = ((0, 1, 2), (0, 2, 1), (2, 0, 1), (2, 1, 0))
_FORMS = ["".join((day, _PART, _CLOCK)[n] for n in order) for order in _ORDERS for day in _DAYS]


def read_time(typed: str, now: float, zone: str | None, language: str) -> float:
    """Read a time in any of the bot's languages. The typist's own decides where they differ."""
    terms = _as_terms(typed.strip().removesuffix(f"({zone})"), language)
    if stamp := re.fullmatch(r"<t:(\d{1,12})(:\w)?>", comparable(typed)):
        found = float(stamp[1])
    elif re.fullmatch(_FROM_NOW, length := re.sub(r"(H|HOURS) \d\d $", r"\g<0>MIN ", terms)):
        amounts = re.findall(_LENGTH, length)
        found = now + sum(float(n.replace(",", ".")) * _SECONDS[unit] for n, unit in amounts)
    elif form := next(filter(None, (re.fullmatch(form, terms) for form in _FORMS)), None):
        clock = _time_of_day(form)
        require(zone, Reason.NO_ZONE)
        today = datetime.fromtimestamp(now, ZoneInfo(zone or ""))
        start = datetime.combine(_day(form, today, clock, language), time(), today.tzinfo) + clock
        require(start.utcoffset() == start.replace(fold=1).utcoffset(), Reason.TIME_CLOCKS_CHANGE)
        found = start.timestamp()
    else:
        require(not re.fullmatch(f"(?:{_LENGTH})+AGO ", terms), Reason.TIME_PAST)
        is_day = any(re.fullmatch(day + _PART, terms) for day in _DAYS)
        raise UserError(Reason.TIME_WITHOUT_HOUR if is_day else Reason.TIME_UNREADABLE)
    require(found > now, Reason.TIME_PAST)
    require(found <= now + MAX_TIME_AHEAD.total_seconds(), Reason.TIME_TOO_FAR)
    return found


def _as_terms(typed: str, language: str) -> str:
    """Each term is followed by a space. An unknown word stays as it is, and so fits no form."""
    terms = {word: term for term, words in _WORDS.items() for word in words.split(", ")}
    sources = [(code, "wide") for code in languages()]
    for code, width in (*sources, (ENGLISH, "abbreviated"), (language, "abbreviated")):
        locale = language_for(code).locale
        for term, names in (("MONTH", locale.months["format"]), ("WEEKDAY", locale.days["format"])):
            terms |= {
                comparable(name).rstrip("."): f"{term}{n}" for n, name in names[width].items()
            }
    # Dutch and German join a day to its evening, and in German "am" before a day means "on".
    text = re.sub(r"(dag|tag|woch|morgen)(?=[a-z]{5})", r"\1 ", comparable(typed))
    text = re.sub(r"\bam(?= (\d+\.|\w+tag\b|mittwoch|nachsten))", "on", text)
    known = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    text = re.sub(rf"(?<![a-z])({known})(?![a-z])\.?", lambda word: f" {terms[word[1]]} ", text)
    return "".join(f"{term} " for term in re.sub(r"(?<!\d),|,(?!\d)", " ", text).split())


def _time_of_day(form: re.Match[str]) -> timedelta:
    hour, half, part = int(form["hour"]), form["half"], form["part"]
    in_full = form["minute"] or re.search(r"\b(H|OCLOCK)\b", form.string)
    require(in_full or half or part or "AT" in form.string.split(), Reason.TIME_WITHOUT_HOUR)
    hours = [hour]
    if half:
        require(1 <= hour <= 12, Reason.TIME_UNREADABLE)
        hours = [hour % 12 + (12 if half == "PM" else 0)]
    elif hour <= (9 if in_full and not part else 12) and not form["hour"].startswith("0"):
        hours = [hour % 12, hour % 12 + 12]
    if part:
        hours = [h for each in hours for h in (each, each + 24) if h in range(*_HOURS[part])]
    require(len(hours) == 1, Reason.TIME_MORNING_OR_EVENING)
    return timedelta(hours=hours[0], minutes=int(form["minute"] or 0))


def _day(form: re.Match[str], now: datetime, clock: timedelta, language: str) -> date:
    given = {name: value for name, value in form.groupdict().items() if value}
    # Just after midnight, "tonight" is still the night that began yesterday.
    today = (now - timedelta(hours=4 if clock.days and form["part"] else 0)).date()
    week = [today + timedelta(days) for days in range(8)]
    if "ahead" in given:
        options = [today + timedelta(int(given["ahead"]))]
    elif "month" in given:
        options = [_date(given, today, language)]
    elif "NEXT" in form.string:
        # Said on a Monday, "next Friday" is this week's to some and next week's to others.
        require(int(given["weekday"]) <= today.weekday(), Reason.TIME_TWO_DATES)
        options = week[1:]
    else:
        options = [day for day in week if datetime.combine(day, time(), now.tzinfo) + clock > now]
    options = [day for day in options if day.weekday() == int(given.get("weekday", day.weekday()))]
    require(options, Reason.TIME_WRONG_WEEKDAY)
    return options[0]


def _date(given: dict[str, str], today: date, language: str) -> date:
    month, day = int(given["month"]), int(given["day"])
    if "numeric" in given and month > 12:
        month, day = day, month
    elif "numeric" in given and language == ENGLISH:
        require(day > 12 or day == month, Reason.TIME_TWO_DATES)
    year = int(given.get("year") or today.year + ((month, day) < (today.month, today.day)))
    try:
        return date(year, month, day)
    except ValueError:
        raise UserError(Reason.TIME_UNREADABLE) from None
