"""Makes the paper kit, which is the whole exercise as one PDF. It blocks."""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from babel.lists import format_list

from bot.documents import typeset
from bot.wording import discussion, paper
from bot.wording.debrief import definitions, sheet_rows
from bot.wording.language import Language
from bot.wording.sheet import paper_parts
from bot.wording.survey import choice_labels, question_text
from bot.wording.user_text import isolate
from engine.exercise import seating
from engine.exercise.questions import REFLECTION, SURVEY, TOPICS, Question, Topic
from engine.exercise.state import Options
from engine.sheets import Pack, Sheet, sheets_for

# Typst's names for them.
PAPERS = {"a4": "a4", "letter": "us-letter"}
GAMES = Options().games
# The largest takes a second or two.
TIMEOUT_SECONDS = 120


class KitTable(NamedTuple):
    """It gets this many `copies` of its sheet, and a line for each of its `seats` on its slips."""

    sheet: Sheet
    seats: int
    copies: int
    moves: list[tuple[str, str]]


def paper_kit(
    _: Language,
    *,
    players: int,
    table_size: int,
    pack: Pack,
    paper_size: str,
    topics: Sequence[Topic] = TOPICS,
    questions: Sequence[Question] = SURVEY,
) -> bytes:
    sizes = seating.table_sizes(players, table_size)
    sheets = sheets_for(pack, len(sizes), ring=True)
    moves = partial(paper.moves, _, tables=len(sizes), movers=seating.movers(sizes))
    tables = [
        KitTable(sheet, size, size, moves(number))
        for number, (size, sheet) in enumerate(zip(sizes, sheets, strict=True), 1)
    ]
    needs = paper.needs(_, _describe_tables(_, sizes), players, len(sizes))
    return typeset_kit(content_of(_, tables, needs, paper_size, topics, questions))


def content_of(
    _: Language,
    tables: Sequence[KitTable],
    needs: Sequence[str],
    paper_size: str,
    topics: Sequence[Topic] = TOPICS,
    questions: Sequence[Question] = SURVEY,
) -> dict[str, object]:
    """Return all that `kit.typ` lays out."""
    sheets = [table.sheet for table in tables]
    anything_else: tuple[str, list[str]] = _("Is there anything else that you want to say?"), []
    return {
        "paper": PAPERS[paper_size],
        "language": _.locale.language,
        "say": paper.labels(_),
        "trainer": {
            "needs": needs,
            "key": [row._asdict() for row in sheet_rows(_, sheets)],
            "plan": paper.plan(_, GAMES),
            "definitions": definitions(_, sheets),
            "advice": paper.advice(_),
        },
        "topics": [
            [isolate(discussion.title(_, topic)), [*map(isolate, discussion.questions(_, topic))]]
            for topic in topics
        ],
        "forms": [
            [_("The survey"), [*(_to_fill_in(_, each) for each in questions), anything_else]],
            [_("The closing reflection"), [_to_fill_in(_, each) for each in REFLECTION]],
        ],
        "sheets": {sheet.title: paper_parts(_, sheet.rules) for sheet in sheets},
        "games": [_("Game {number}", number=game) for game in range(1, GAMES + 1)],
        "tables": [
            table._asdict() | {"name": _("Table {number}", number=n), "sheet": table.sheet.title}
            for n, table in enumerate(tables, 1)
        ],
    }


def _to_fill_in(_: Language, question: Question) -> tuple[str, list[str]]:
    """On paper there is no bot to blame."""
    labels = choice_labels(_, question)
    kept = (label for key, label in labels.items() if question.labels or key != "bot_broken")
    return isolate(question_text(_, question)), [*map(isolate, kept)]


def typeset_kit(content: dict[str, object]) -> bytes:
    return _typeset("pdf", json.dumps(content))


def unprintable(topics: Sequence[Topic], questions: Sequence[Question] = ()) -> str:
    """Return the characters in a trainer's own words for which this machine has no font."""
    own = [text for topic in topics for text in (topic.title, *topic.questions)]
    own += [text for question in questions for text in (question.text, *question.labels)]
    typed = "".join(text for text in own if not text.isascii())
    return _typeset("missing", "".join(dict.fromkeys(typed))).decode() if typed else ""


def _typeset(job: str, given: str) -> bytes:
    command = [sys.executable, "-P", typeset.__file__, job]
    return subprocess.check_output(command, input=given.encode(), timeout=TIMEOUT_SECONDS)


def _describe_tables(_: Language, sizes: Sequence[int]) -> str:
    groups = [
        _.ngettext("{count} table of {size}", "{count} tables of {size}", count, size=size)
        for size, count in Counter(sizes).items()
    ]
    seated = format_list(groups, locale=_.locale)
    if len(groups) == 1:
        return seated
    # The smaller tables come last.
    first, last = sizes.index(sizes[-1]) + 1, len(sizes)
    numbers = f"{first}–{last}" if first < last else last
    which = _.ngettext("Table {numbers}", "Tables {numbers}", last - first + 1, numbers=numbers)
    return f"{seated} ({which})"
