from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.wording.language import languages
from bot.wording.times import read_time
from engine.errors import Reason, UserError

ZONE = "Europe/Amsterdam"


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(ZONE)).timestamp()


# A Friday. The clocks go forward on 28 March.
NOW = at("2027-03-12 15:00")
READINGS = {
    "2027-03-12 20:00": [
        *("20:00", " 20:00 ", '"20:00"', "`20:00`", "20.00", "8pm", "8 PM", "8 p.m.", "8:00pm"),
        *("20h", "20 Uhr", "20:00 Uhr", "om 20 uur", "20u", "à 20h00", "a las 20", "20:00:00"),
        *("today 20:00", "tonight at 8", "vanavond 8 uur", "heute Abend um 8 Uhr", "ce soir 8h"),
        *("friday 8pm", "Friday, 8pm", "8pm on friday", "vrijdag 20:00", "am Freitag um 20 Uhr"),
        *("vendredi à 20h", "el viernes a las 20:00", "vrijdagavond 20:00", "12 march 20:00"),
        *("at 20", "8 tonight", "esta tarde a las 8", "8 uur ’s avonds", "aujourd’hui à 20h"),
        *("Fri 20:00", "this friday at 8 in the evening", "20 Uhr am Freitag", "20h 12 mars"),
        f"<t:{at('2027-03-12 20:00'):.0f}:F>",
    ],
    "2027-03-12 20:30": ["20:30", "8:30pm", "20h30", "20u30", "20.30 uur"],
    "2027-03-12 15:30": [
        *("in 30 minutes", "IN 30 MIN", "30m", "over 30 minuten", "in 30 Minuten"),
        *("dans 30 minutes", "en 30 minutos", "dentro de 30 minutos", "in half an hour"),
    ],
    "2027-03-12 16:00": ["in an hour", "over een uur", "in einer Stunde", "en una hora"],
    "2027-03-12 16:30": [
        *("in 1h30", "in 1.5 hours", "in 1 hour 30 minutes", "dans 1h30"),
        *("in 1 hour and 30 minutes", "over 1 uur en 30 minuten"),
    ],
    "2027-03-12 17:00": ["over 2 uur", "dans 2h", "in 2 Stunden", "in two hours"],
    "2027-03-13 00:00": ["12am", "0:00", "24:00", "midnight", "friday at midnight"],
    "2027-03-13 08:30": ["08:30", "mañana a las 8:30 de la mañana"],
    "2027-03-13 09:30": ["09:30", "9:30am", "tomorrow 09:30", "morgen 09.30", "demain à 09h30"],
    "2027-03-13 10:30": ["10:30"],
    "2027-03-13 10:00": ["10 Uhr", "10h", "tomorrow morning at 10"],
    "2027-03-13 12:00": ["12pm", "tomorrow at noon", "demain midi"],
    "2027-03-13 20:00": ["morgen 20:00", "morgenavond om 8 uur", "sábado 20:00", "sabado 20h"],
    "2027-03-14 05:00": ["zaterdagnacht om 5 uur"],
    "2027-03-14 15:00": ["in 2 days"],
    "2027-03-14 20:00": ["in 2 days at 20:00", "overmorgen 20:00", "14/03 20:00", "14.03. 20.00"],
    "2027-03-19 14:00": ["friday 14:00", "friday 2pm"],
    "2027-03-19 20:00": ["next friday 8pm", "vendredi prochain 20h", "friday 19 march 20:00"],
    "2027-04-03 20:00": [
        *("2027-04-03 20:00", "3 april 20:00", "april 3 8pm", "3 de abril 20:00"),
        *("3. April 20 Uhr", "April 3rd, 2027 at 8pm", "on the 3rd of april at 8pm"),
    ],
    "2027-04-04 20:00": ["4/4 20:00"],
}
USER_ERRORS = {
    Reason.TIME_PAST: ["today 14:00", "5 minutes ago", "<t:1000>", "12 march 14:00", "in 0 min"],
    Reason.TIME_TOO_FAR: ["in 30 weeks", "1 january 20:00", "<t:999999999999>"],
    Reason.TIME_WITHOUT_HOUR: [
        *("friday", "tomorrow", "8", "friday 8", "tonight", "demain", "14.03", "3 april 2027"),
    ],
    Reason.TIME_MORNING_OR_EVENING: [
        *("8:00", "8:30", "friday 7:30", "at 8", "8 Uhr", "8:30 am Freitag", "1h30"),
        *("tonight 8am", "tomorrow morning 20:00", "tonight 14:00", "friday at 10", "a las 12"),
    ],
    Reason.TIME_TWO_DATES: ["03/04 20:00", "next sunday 20:00"],
    Reason.TIME_WRONG_WEEKDAY: ["friday 18 march 20:00", "monday 2027-03-16 20:00"],
    Reason.TIME_CLOCKS_CHANGE: ["28 march 02:30", "2027-10-31 02:30", "27 march night 2:30"],
    Reason.TIME_UNREADABLE: [
        *("banana", "25:00", "20:61", "13pm", "8pm EST", "friday 20:00 CET", "20:00 +02:00"),
        *("5 20:00", "31 april 20:00", "friday saturday 20:00", "20:00-22:00", "20:00 21:00"),
        *("not friday 20:00", "last friday 20:00", "friday next week 20:00", "every friday 8pm"),
        *("half 8", "quarter to 8pm", "in 2 hours 20:00", "12 hours", "in 1.30 hours", "in 30"),
        *("heute Morgen 10:00", "dans 2 jours 20h", "in 1 month", "march 20:00", "in -5 min"),
    ],
}


def each(table):
    return [(typed, expected) for expected, ways in table.items() for typed in ways]


def outcome(typed, now=NOW, zone=ZONE, language="en"):
    try:
        return read_time(typed, now, zone, language)
    except UserError as error:
        return error.reason


@pytest.mark.parametrize(("typed", "expected"), each(READINGS))
def test_a_time_reads_alike_whatever_the_typists_language(typed, expected):
    assert {outcome(typed, language=code) for code in languages()} == {at(expected)}


@pytest.mark.parametrize(("typed", "reason"), each(USER_ERRORS))
def test_an_unclear_time_is_refused_with_its_cause(typed, reason):
    assert outcome(typed) is reason


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("friday night 1:00", at("2027-02-13 01:00")),
        ("friday night at 12", at("2027-02-13 00:00")),
        ("tonight 00:30", at("2027-02-12 00:30")),
        ("tonight 8", at("2027-02-11 20:00")),
        ("in 1 hour 30", at("2027-02-11 16:30")),
        ("en 1,5 horas", at("2027-02-11 16:30")),
        ("over 2 dagen om 20 uur", at("2027-02-13 20:00")),
        ("in 1 month", Reason.TIME_UNREADABLE),
        ("friday 18 february 20:00", Reason.TIME_WRONG_WEEKDAY),
        ("3/25 20:00", at("2027-03-25 20:00")),
    ],
)
def test_every_word_counts_on_a_thursday_afternoon(typed, expected):
    thursday = at("2027-02-11 15:00")

    assert {outcome(typed, thursday, language=code) for code in languages()} == {expected}


def test_just_after_midnight_tonight_is_the_night_that_has_begun():
    now = at("2027-03-13 00:10")

    assert outcome("tonight 00:30", now) == at("2027-03-13 00:30")
    assert outcome("friday night 1:00", now) == at("2027-03-13 01:00")
    assert outcome("tonight 00:05", now) is Reason.TIME_PAST
    assert outcome("tonight 20:00", now) == at("2027-03-13 20:00")


def test_a_date_without_a_year_is_its_next_occurrence():
    assert outcome("29 february 20:00", at("2027-12-01 12:00")) == at("2028-02-29 20:00")


def test_the_typists_language_decides_where_languages_differ():
    assert outcome("03/04 20:00", language="nl") == at("2027-04-03 20:00")
    assert outcome("do 20:00", language="nl") == at("2027-03-18 20:00")
    assert outcome("do 20:00", language="en") is Reason.TIME_UNREADABLE
    assert outcome("mar 20:00", language="fr") == at("2027-03-16 20:00")
    assert outcome("mar 17 20:00", language="en") == at("2027-03-17 20:00")
    assert outcome("mar 17 20:00", language="es") is Reason.TIME_UNREADABLE


def test_only_a_clock_time_needs_a_zone():
    assert outcome("in 30 minutes", zone=None) == NOW + 1800
    assert outcome("<t:1896120000:F>", 1896000000, None) == 1896120000
    assert outcome("20:00", zone=None) is Reason.NO_ZONE


READABLE = st.sampled_from([typed.split() for typed, _ in each(READINGS)])
LANGUAGES = st.sampled_from(languages())
UNKNOWN = st.sampled_from(
    ["not", "last", "before", "half", "or", "cet", "utc+2", "ish", "month", "?", "+", "明天"]
) | st.from_regex(r"[a-z]{0,4}[qx][qxz][a-z]{0,4}", fullmatch=True)


@given(READABLE, UNKNOWN, st.integers(0, 8), LANGUAGES)
def test_an_unknown_word_is_never_dropped(words, unknown, place, language):
    typed = " ".join([*words[:place], unknown, *words[place:]])

    assert isinstance(outcome(typed, language=language), Reason)


# How each shows in a time that took it into account.
KNOWN = {
    "monday": lambda start: start.weekday() == 0,
    "dimanche": lambda start: start.weekday() == 6,
    "juni": lambda start: start.month == 6,
    "tomorrow": lambda start: (start.month, start.day) == (3, 13),
    "2027-05-05": lambda start: (start.month, start.day) == (5, 5),
    "17:45": lambda start: (start.hour, start.minute) == (17, 45),
    "morning": lambda start: start.hour < 12,
    "pm": lambda start: start.hour >= 12,
}


@given(READABLE, st.sampled_from(list(KNOWN)), st.integers(0, 8), LANGUAGES)
def test_an_added_word_is_refused_or_is_true_of_the_time(words, added, place, language):
    found = outcome(" ".join([*words[:place], added, *words[place:]]), language=language)

    if not isinstance(found, Reason):
        # Midnight counts as the last minute of the day that it ends.
        readings = (datetime.fromtimestamp(t, ZoneInfo(ZONE)) for t in (found, found - 1))
        assert any(map(KNOWN[added], readings))


WORDS = [
    *("in", "friday", "next", "night", "9999-12-31", "0001-01-01", "2027-13-45", "9" * 400, "0"),
    *("days", "h", "20:00", "24:00", "8pm", "april", "²", "٣", "ago", ".", "-", "NEXT", "ℍ"),
]


@given(st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join) | st.text(max_size=20))
def test_anything_typed_gives_a_future_time_or_a_user_error(typed):
    found = outcome(typed)

    assert found in USER_ERRORS or NOW < found < NOW + 184 * 86400
