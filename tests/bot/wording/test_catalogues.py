"""Check each `.po` file, including any new one, against the sentences in the source."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from babel import Locale
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from bot.wording.errors import SENTENCES, UNEXPECTED
from bot.wording.language import LOCALES, language_for, languages
from bot.wording.survey import ANSWER_TEXT

SOURCES = [Path(__file__).parents[3] / package for package in ("engine", "bot", "cogs")]
LONGEST_LABEL = 34
# What must come through untouched: placeholders, commands, emphasis, lines, numbers and signs.
FIXED = re.compile(
    r"\{\w*\}|[{}]|`[^`]*`|\*+|\n|\d+|\b[JQK]\b(?!’)|[\u2300-\u27bf\U0001f300-\U0001faff]"
)
TRUMPS = re.compile(r"trump|troe[fv]|atout|triunf", re.I)
# Beyond the words that `hints` takes from the catalogue itself.
MORE_HINTS = {
    "en": r"differ|secret|(other|own) rules|spoiler|cultur|debrief",
    "nl": r"blad|verschil|geheim|(andere|eigen) regels|spoiler|cultu|nabespre",
    "de": r"bl[aä]tt|verschieden|unterschied|geheim|(ander|eigen)en? regeln|spoiler|kultur",
    "fr": r"diff[ée]ren|secr[eè]t|(autres|propres) règles|spoiler|cultur|débrief",
    "es": r"diferen|distint|secret|(otras|propias) reglas|spoiler|cultur",
}

translated = pytest.mark.parametrize("language", languages()[1:])


def thumbs_words(language):
    """Return the stems of this language's words for thumbs and for byeing."""
    _ = language_for(language)
    thumbs = _("Thumbs").split()[-1]
    byeing = _("*Byeing* is playing a thumb when you cannot follow suit.").split("*")[1]
    return re.compile(rf"\b({thumbs[:4]}|{byeing[:4]})", re.I)


def hints(language):
    _ = language_for(language)
    own = [rf"\b{_(word)}" for word in ("Sheet", "Sheets", "Clash", "Reveal")]
    return re.compile("|".join([*own, MORE_HINTS.get(language, "spoiler"), TRUMPS.pattern]), re.I)


@cache
def extracted():
    return {found[2] for source in SOURCES for found in extract_from_dir(source)}


@cache
def catalogue(language):
    with (LOCALES / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text):
    return (text,) if isinstance(text, str) else text


def pairs(language):
    """Pair every form of every translation with its English."""
    messages = (message for message in catalogue(language) if message.id)
    return [(forms(m.id)[-1], form) for m in messages for form in forms(m.string)]


@cache
def calls():
    files = (file for source in SOURCES for file in source.rglob("*.py"))
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    return [node for node in nodes if isinstance(node, ast.Call)]


def sentences_in(nodes):
    return {
        node.args[0].value
        for node in nodes
        if isinstance(node, ast.Call)
        and getattr(node.func, "id", "") in ("_", "N_")
        and isinstance(node.args[0], ast.Constant)
    }


def given_to(method):
    chosen = (call for call in calls() if ast.unparse(call.func).split(".")[-1] == method)
    return sentences_in(node for call in chosen for node in ast.walk(call))


def test_there_are_five_languages():
    assert {"en", "nl", "de", "fr", "es"} <= set(languages())


@pytest.mark.parametrize(
    ("locale", "language"),
    [("nl", "nl"), ("es-ES", "es"), ("es-419", "es"), ("en-GB", "en"), ("xx-YY", "en")],
)
def test_a_discord_locale_finds_its_language(locale, language):
    assert language_for(locale).code == language


def test_extraction_misses_no_sentence():
    assert sentences_in(calls()) - extracted() == set()


@translated
def test_a_catalogue_holds_exactly_the_sources_sentences(language):
    """If not, run `make messages` and fill in what is empty."""
    messages = [message for message in catalogue(language) if message.id]

    assert {message.id for message in messages} == extracted()
    assert [m.id for m in messages if m.fuzzy or not all(map(str.strip, forms(m.string)))] == []
    assert not catalogue(language).obsolete
    assert not any(message.locations for message in messages)


@pytest.mark.parametrize("language", ["nl", "de", "fr", "es"])
def test_the_header_says_who_translated(language):
    assert "model-translated, and has had no human review" in catalogue(language).header_comment


@translated
def test_placeholders_and_markup_are_intact(language):
    for english, translation in pairs(language):
        assert Counter(FIXED.findall(translation)) == Counter(FIXED.findall(english)), translation


@translated
def test_a_sentence_calls_a_button_by_its_label(language):
    _ = language_for(language)
    labels = given_to("button")
    quoted = [
        (label, translation)
        for english, translation in pairs(language)
        for label in re.findall(r"\*\*(.+?)\*\*", english)
        if label in labels
    ]

    assert len(quoted) > 20
    assert [sentence for label, sentence in quoted if f"**{_(label)}**" not in sentence] == []


@pytest.mark.parametrize("language", languages())
def test_labels_and_forms_are_short(language):
    _ = language_for(language)
    values = {"name": "Ann", "card": "10♠", "number": 6, "total": 84, "length": 200}
    labels = given_to("button") | set(ANSWER_TEXT.values())
    fields = [call for call in calls() if ast.unparse(call.func) == "Field" and call.args]
    titles = [call for call in calls() if ast.unparse(call.func).endswith(".prompt")]
    in_forms = sentences_in(node for call in fields + titles for node in ast.walk(call.args[0]))

    assert "Take the pile" in labels and "In your own words" in in_forms
    assert [label for label in labels if len(_(label, **values)) > LONGEST_LABEL] == []
    assert [label for label in in_forms if len(_(label, **values)) > 45] == []
    assert [text for text in given_to("Field") if len(_(text, **values)) > 100] == []


@translated
def test_a_user_error_is_one_sentence(language):
    for sentence in (*SENTENCES.values(), UNEXPECTED):
        assert re.fullmatch(r"[^.!?。\n]+[.。]", language_for(language)(sentence))


@translated
def test_plural_forms_tell_apart_the_counts_that_the_language_does(language):
    _, category = language_for(language), Locale.parse(language, sep="-").plural_form
    found = {
        (
            category(count),
            _.ngettext("{count} round", "{count} rounds", count).replace(str(count), ""),
        )
        for count in range(200)
    }

    assert len(found) == len(dict(found))


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["0 sets", "1 set", "2 sets"]),
        ("nl", ["0 sets", "1 set", "2 sets"]),
        ("de", ["0 Sätze", "1 Satz", "2 Sätze"]),
        ("fr", ["0 manche", "1 manche", "2 manches"]),
        ("es", ["0 sets", "1 set", "2 sets"]),
    ],
)
def test_counts_of_zero_one_and_two_get_the_right_plural(language, expected):
    _ = language_for(language)
    assert [_.ngettext("{count} set", "{count} sets", count) for count in range(3)] == expected


@translated
def test_thumbs_are_named_where_the_english_names_them_and_never_as_trumps(language):
    words, in_english = thumbs_words(language), thumbs_words("en")
    for english, translation in pairs(language):
        assert bool(words.search(translation)) == bool(in_english.search(english)), translation
        assert not TRUMPS.search(translation)


@translated
def test_no_translation_hints_where_its_english_does_not(language):
    in_english = re.compile(f"{hints('en').pattern}|disagreement", re.I)
    hinting = [pair for pair in pairs(language) if hints(language).search(pair[1])]

    assert len(hinting) > 20
    assert [translation for english, translation in hinting if not in_english.search(english)] == []
