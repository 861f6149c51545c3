"""Makes the paper kit, which is the whole exercise as one PDF. It blocks."""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence

from babel.lists import format_list

from bot.documents import typeset
from bot.wording import discussion, paper
from bot.wording.debrief import definitions, sheet_rows
from bot.wording.language import Language
from bot.wording.sheet import paper_parts
from bot.wording.user_text import isolate
from engine.exercise import seating
from engine.exercise.questions import TOPICS, Topic
from engine.exercise.state import Options
from engine.sheets import Pack, sheets_for

# Typst's names for them.
PAPERS = {"a4": "a4", "letter": "us-letter"}
GAMES = Options().games
# The largest takes a second or two.
TIMEOUT_SECONDS = 120


def paper_kit(
    _: Language,
    *,
    players: int,
    table_size: int,
    pack: Pack,
    paper_size: str,
    topics: Sequence[Topic] = TOPICS,
) -> bytes:
    sizes = seating.table_sizes(players, table_size)
    sheets = sheets_for(pack, len(sizes), ring=True)
    movers = seating.movers(sizes)
    content = {
        "paper": PAPERS[paper_size],
        "language": _.locale.language,
        "say": paper.labels(_),
        "trainer": {
            "needs": paper.needs(_, _describe_tables(_, sizes), players, len(sizes)),
            "key": [row._asdict() for row in sheet_rows(_, sheets)],
            "plan": paper.plan(_, GAMES),
            "definitions": definitions(_, sheets),
            "advice": paper.advice(_),
        },
        "topics": [
            [isolate(discussion.title(_, topic)), [*map(isolate, discussion.questions(_, topic))]]
            for topic in topics
        ],
        "sheets": {sheet.title: paper_parts(_, sheet.rules) for sheet in set(sheets)},
        "games": [_("Game {number}", number=game) for game in range(1, GAMES + 1)],
        "tables": [
            {
                "name": _("Table {number}", number=number),
                "seats": size,
                "sheet": sheet.title,
                "moves": paper.moves(_, number, len(sizes), movers),
            }
            for number, (size, sheet) in enumerate(zip(sizes, sheets, strict=True), 1)
        ],
    }
    return _typeset("pdf", json.dumps(content))


def unprintable(topics: Sequence[Topic]) -> str:
    """Return the characters in a trainer's own topics for which this machine has no font."""
    typed = "".join(text for t in topics for text in (t.title, *t.questions) if not text.isascii())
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
