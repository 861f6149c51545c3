import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.platform.markup import escape, escape_but_links
from bot.wording.user_text import clean_line, clean_lines, readable

INVISIBLE = [
    *"\u3164\u2800\u200d\u200c\u200b\u115f\u1160\uffa0\ufe0f\u034f\u17b5\u180e\u2060\u00ad\u0301",
    *("\U000e0020", "\U000e0100", "\U0001d159", "\u202e", "\u3164 \u2800\u200d\u3000"),
]
KEPT = [
    "Zoë",
    "👩‍👩‍👧",
    "❤️",
    "1️⃣",
    "©️",
    "می‌خواهم",
    "क्‍ष",
    "เกิดอะไรขึ้น",
    "한국어",
    "Nguyễn",
    "🫨",
    "...",
]


@pytest.mark.parametrize("text", INVISIBLE, ids=ascii)
def test_invisible_text_is_cleaned_to_nothing_and_shown_as_a_question_mark(text):
    assert clean_line(text * 3) == clean_lines(f"{text}\n{text}") == ""
    assert readable(text) == escape(text) == "?"


@pytest.mark.parametrize("text", KEPT)
def test_every_script_and_emoji_is_kept(text):
    assert clean_line(text) == readable(text) == text


@pytest.mark.parametrize(
    "text",
    ["Zoë\u200d", "Z\u200doë", "\u3164Zoë", "Zoe\u0308", "Zoë\ufe0f", "Zoë \u034f"],
    ids=ascii,
)
def test_a_name_cannot_differ_from_another_by_what_cannot_be_seen(text):
    assert clean_line(text) == "Zoë"


def test_too_many_accents_on_a_letter_are_dropped():
    assert clean_line("x" + "\u0363" * 30 + "y") == "x" + "\u0363" * 4 + "y"


@given(st.text() | st.lists(st.sampled_from([*INVISIBLE, *KEPT, " ", "\n"])).map("".join))
def test_a_cleaned_line_is_one_line_without_controls(text):
    cleaned = clean_line(text)

    assert cleaned == " ".join(cleaned.split())
    assert {c for c in cleaned if unicodedata.category(c) in ("Cc", "Cf")} <= {"\u200c", "\u200d"}


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("discord.gg/abc", "discord.\u200bgg/abc"),
        ("DISCORD.COM/invite/abc", "DISCORD.\u200bCOM/invite/abc"),
        ("www.example.org", "www.\u200bexample.\u200borg"),
        ("discord.\u200bgg/abc", "discord.\u200bgg/abc"),
        (":skull:", r"\:skull:"),
        ("1.", r"1\."),
        ("\u202eAnn", "Ann"),
        ("J.R. at 20:30, 1.5 each...ok", "J.R. at 20:30, 1.5 each...ok"),
    ],
)
def test_an_address_an_emojis_name_and_a_number_stay_text(typed, sent):
    assert escape(typed) == sent


def test_a_message_keeps_its_web_links_and_no_others():
    assert escape_but_links("https://a.org/x https://b.org or discord.gg/abc") == (
        "<https://a.org/x> <https://b.org> or discord.\u200bgg/abc"
    )
