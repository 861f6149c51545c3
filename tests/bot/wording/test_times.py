from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.wording.times import read_time, read_zone, zones_like
from engine.refusals import Reason, Refusal

ZONE = "Europe/Amsterdam"


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(ZONE)).timestamp()


# A Friday. The clocks go forward on 28 March.
NOW = at("2027-03-12 15:00")
READINGS = {
    "2027-03-12 20:00": [
        *("20:00", " 20:00 ", '"20:00"', "20.00", "8pm", "8 PM", "8 p.m.", "8:00pm", "at 20"),
        *("20h", "20 Uhr", "20:00 Uhr", "om 20 uur", "20u", "à 20h00", "a las 20", "20:00:00"),
        *("today 20:00", "tonight at 8", "vanavond 8 uur", "heute Abend um 8 Uhr", "ce soir 8h"),
        *("friday 8pm", "Friday, 8pm", "8pm on friday", "vrijdag 20:00", "am Freitag um 20 Uhr"),
        *("vendredi à 20h", "el viernes a las 20:00", "vrijdagavond 20:00", "12 march 20:00"),
        f"<t:{at('2027-03-12 20:00'):.0f}:F>",
    ],
    "2027-03-12 15:30": [
        *("in 30 minutes", "IN 30 MIN", "30m", "over 30 minuten", "in 30 Minuten"),
        *("dans 30 minutes", "en 30 minutos", "dentro de 30 minutos"),
    ],
    "2027-03-12 16:30": ["in 1h30", "in 1.5 hours", "in 1 hour 30 minutes", "dans 1h30"],
    "2027-03-12 17:00": ["over 2 uur", "dans 2h", "in 2 Stunden", "in two hours"],
    "2027-03-13 09:30": ["09:30", "9:30am", "tomorrow 09:30", "morgen 09.30", "demain à 09h30"],
    "2027-03-13 00:00": ["12am", "0:00"],
    "2027-03-14 20:00": ["in 2 days at 20:00", "overmorgen 20:00", "14/03 20:00", "14.03. 20.00"],
    "2027-03-19 14:00": ["friday 14:00", "friday 2pm"],
    "2027-03-19 20:00": ["next friday 8pm", "vendredi prochain 20h"],
    "2027-04-03 20:00": ["2027-04-03 20:00", "april 3 8pm", "3 de abril 20:00", "3. April 20 Uhr"],
}
REFUSALS = {
    Reason.TIME_PAST: ["today 14:00", "5 minutes ago", "<t:1000>", "12 march 14:00", "in 0 min"],
    Reason.TIME_TOO_FAR: ["in 2 years", "1 january 20:00", "<t:999999999999>"],
    Reason.TIME_WITHOUT_HOUR: ["friday", "tomorrow", "8", "friday 8", "tonight", "demain"],
    Reason.TIME_MORNING_OR_EVENING: ["8:00", "friday 7:30", "at 8", "8 Uhr"],
    Reason.TIME_TWO_DATES: ["03/04 20:00", "5 20:00"],
    Reason.TIME_CLOCKS_CHANGE: ["28 march 02:30", "2027-10-31 02:30"],
    Reason.TIME_UNREADABLE: ["banana", "25:00", "20:61", "13pm", "8pm EST", "friday 20:00 CET"],
}


def each(table):
    return [(typed, expected) for expected, ways in table.items() for typed in ways]


def refusal(*arguments):
    with pytest.raises(Refusal) as raised:
        read_time(*arguments)
    return raised.value.reason


@pytest.mark.parametrize(("typed", "expected"), each(READINGS))
def test_a_time_reads_alike_whatever_the_typists_language(typed, expected):
    assert {read_time(typed, NOW, ZONE, language) for language in ("en", "de")} == {at(expected)}


@pytest.mark.parametrize(("typed", "reason"), each(REFUSALS))
def test_an_unclear_time_is_refused_with_its_cause(typed, reason):
    assert refusal(typed, NOW, ZONE, "en") is reason


def test_the_typists_language_decides_where_languages_differ():
    assert read_time("03/04 20:00", NOW, ZONE, "nl") == at("2027-04-03 20:00")
    assert read_time("do 20:00", NOW, ZONE, "nl") == at("2027-03-18 20:00")
    assert refusal("do 20:00", NOW, ZONE, "en") is Reason.TIME_TWO_DATES


def test_only_a_clock_time_needs_a_zone():
    assert read_time("in 30 minutes", NOW, None, "en") == NOW + 1800
    assert read_time(f"<t:{NOW + 60:.0f}>", NOW, None, "en") == NOW + 60
    assert refusal("20:00", NOW, None, "en") is Reason.NO_ZONE


WORDS = [
    "in",
    "friday",
    "9999-12-31",
    "0001-01-01",
    "99999999999999",
    "years",
    "days",
    "20:00",
    "8pm",
    "²",
    "٣",
    "ago",
    ".",
    "-",
]


@given(st.lists(st.sampled_from(WORDS), max_size=4).map(" ".join) | st.text(max_size=20))
def test_anything_typed_gives_a_coming_time_or_a_refusal(typed):
    try:
        assert NOW < read_time(typed, NOW, ZONE, "en") < NOW + 184 * 86400
    except Refusal as refused:
        assert refused.reason in REFUSALS


@pytest.mark.parametrize("typed", ["America/New_York", " america/new york ", '"New York"'])
def test_a_zone_is_found_by_its_name_or_city(typed):
    assert read_zone(typed) == "America/New_York"
    assert zones_like(typed) == ["America/New_York"]


@pytest.mark.parametrize("typed", ["EST", "UTC+2", "Europe", "York", "", "../etc/passwd"])
def test_what_names_no_one_place_is_no_zone(typed):
    with pytest.raises(Refusal):
        read_zone(typed)
