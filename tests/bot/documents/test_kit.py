"""The paper kit, read back from its PDF. The rules that it is held to are written out here."""

import re
import subprocess
import sys
from functools import cache
from io import BytesIO
from pathlib import Path

import pytest
from pypdf import PdfReader

from bot.documents.kit import paper_kit, unprintable
from bot.wording.language import language_for, languages
from bot.wording.sheet import sheet_parts
from bot.wording.survey import question_text
from engine.exercise.questions import REFLECTION, SURVEY, TOPICS, Question, Topic
from engine.sheets import PACKS
from tests.bot.test_cli import kwikslag
from tests.bot.wording.test_catalogues import hints, thumbs_words

# For tables 1 to 7: the title, the Ace's rank, and whether hearts are thumbs.
CLASSIC = [
    ("Kwikslag", "highest", True),
    ("kWikslag", "lowest", True),
    ("kwIkslag", "lowest", False),
    ("kwiKslag", "lowest", True),
    ("kwikSlag", "highest", True),
    ("kwiksLag", "highest", False),
    ("kwikslAg", "lowest", False),
]
ON_EVERY_SHEET = [
    "28 cards in four suits",
    "take the jokers and 2 to 7 out",
    "3 to 6",
    "shuffles and deals one card at a time",
    "9 each for 3 players, 7 each for 4 players, 5 each for 5 players, 4 each for 6 players",
    "Any left over stay unseen",
    "The first name on the slip deals first",
    "the player on the dealer's right deals",
    "with any card. That is the player on the dealer's right. Play goes to the right",
    "The highest of the opening suit wins",
    "The winner collects the cards and opens the next round",
    "Play the opening suit if you can. If you cannot, play any card",
    "whoever won most rounds wins the set. Ties share it",
    "the unfinished round does not count, and the set counts only if more than half",
]
PARTS = "The cards|Players|Dealing|Starting|Winning a round|Continuing|Following suit|Thumbs"
PARTS += "|The end of a set|Words|Keeping score|A worked round"
PRIVATE = "For the trainer only. Do not hand this page out."


def texts(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def squeezed(text):
    """A reader of PDFs may put a space wherever the type changes."""
    return re.sub(r"[\s*]", "", text)


@cache
def kit(players, table_size=4, pack="classic", language="en", paper="a4", topics=TOPICS):
    options = {"players": players, "table_size": table_size, "paper_size": paper, "topics": topics}
    return paper_kit(language_for(language), pack=PACKS[pack], **options)


def stacks(pdf, language="en"):
    """The trainer's pages, and for each table its sign, its sheets and its slips."""
    _, private, tables = language_for(language), [], []
    for page in texts(pdf):
        if squeezed(_(PRIVATE)) in squeezed(page):
            assert not tables
            private.append(page)
        elif squeezed(_("After each game")) in squeezed(page):
            tables.append([page])
        elif tables:
            tables[-1].append(page)
    return private, [(sign, sheets, slips) for sign, *sheets, slips in tables]


@pytest.mark.parametrize("number", range(1, 8))
def test_a_classic_sheet_has_its_tables_rules_and_all_that_paper_needs(number):
    title, ace, thumbs = CLASSIC[number - 1]
    _sign, sheets, _slips = stacks(kit(28))[1][number - 1]
    (sheet,) = set(sheets)
    order = "8, 9, 10, J, Q, K, A." if ace == "highest" else "A, 8, 9, 10, J, Q, K."

    assert len(sheets) == 4 and sheet.startswith(f"{title} The cards")
    assert f"The Ace is the {ace} card. From low to high: {order}" in sheet
    assert [fact for fact in ON_EVERY_SHEET if fact not in sheet] == []
    assert re.findall(PARTS, sheet) == [p for p in PARTS.split("|") if thumbs or p != "Thumbs"]
    assert bool(re.search("(?i)thumb|bye", sheet)) == thumbs
    if thumbs:
        assert "thumbs are hearts" in sheet and "may play a thumb, but you need not" in sheet
    winner = "9♥" if thumbs else "A♠" if ace == "highest" else "J♠"
    assert f"10♠·A♠·9♥·J♠{winner}wins" in squeezed(sheet)
    assert "Table" not in sheet


def test_the_trainers_page_has_the_key_the_plan_and_the_credit():
    (page, questions), _ = stacks(kit(28))

    for number, (title, ace, thumbs) in enumerate(CLASSIC, 1):
        suits = "hearts ♥ beat the other suits" if thumbs else "no suit beats the others"
        assert squeezed(f"{title} (letter {number}) Ace {ace}, {suits} Table {number}") in squeezed(
            page
        )
    assert all(words in page for words in ("7 tables of 4", "Collect every sheet", "Thiagarajan"))
    assert "6. What next?" in questions
    assert "say this 3 times" in page and "32 Ring the last bell. Nobody moves." in page


@pytest.mark.parametrize(
    ("players", "seating"),
    [
        (26, "5 tables of 4 and 2 tables of 3 (Tables 6–7)"),
        (7, "1 table of 4 and 1 table of 3 (Table 2)"),
    ],
)
def test_the_trainer_is_told_which_tables_are_the_smaller_ones(players, seating):
    assert seating in texts(kit(players))[0]


@pytest.mark.parametrize(
    ("players", "size", "seats", "movers", "last_sheet"),
    [
        (6, 6, [3, 3], "The winner goes", 2),
        (17, 3, [4, 4, 3, 3, 3], "The winner goes", 6),
        (17, 6, [6, 6, 5], "The two winners go", 3),
        (250, 3, [4] + [3] * 82, "The winner goes", 6),
    ],
)
def test_everyone_gets_a_sheet_and_the_signs_make_a_ring(players, size, seats, movers, last_sheet):
    private, tables = stacks(kit(players, size))
    count = len(seats)

    assert len(private) == 2 and [len(sheets) for _, sheets, _ in tables] == seats
    assert tables[-1][1][0].startswith(CLASSIC[last_sheet - 1][0])
    ring = [count, *range(1, count + 1), 1]
    for number, (sign, _sheets, slips) in enumerate(tables, 1):
        named = [int(n) for n in re.findall(r"Table (\d+)", sign)]
        assert named == [number, ring[number + 1], ring[number - 1]] and movers in sign
        assert re.findall(r"Table (\d+) · Game (\d)", slips) == [(str(number), g) for g in "1234"]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(("pack", "paper"), [("wide", "letter"), ("veterans", "a4")])
def test_a_sheet_is_one_page_in_the_screens_words_and_players_get_no_hint(language, pack, paper):
    _, pdf = language_for(language), kit(21, 3, pack, language, paper)
    private, tables = stacks(pdf, language)
    sizes = {
        (round(p.mediabox.width), round(p.mediabox.height)) for p in PdfReader(BytesIO(pdf)).pages
    }

    assert sizes == {(612, 792) if paper == "letter" else (595, 842)} and len(private) == 2
    for own, (sign, sheets, slips) in zip(PACKS[pack].sheets, tables, strict=False):
        (sheet,) = set(sheets)
        assert len(sheets) == 3 and sheet.startswith(own.title)
        for heading, body in sheet_parts(_, own.rules):
            assert squeezed(heading + body) in squeezed(sheet)
        assert not hints(language).search(sign + sheet + slips)
        assert not thumbs_words(language).search(sign + slips + sheet * (not own.rules.thumbs))


@pytest.mark.parametrize("language", languages())
def test_sheets_start_and_end_on_the_same_lines_in_one_size_of_type(language):
    shapes = set()
    for page in PdfReader(BytesIO(kit(21, 3, "wide", language, "letter"))).pages[5::5]:
        letters = []

        def note(text, matrix, placed, font, size, letters=letters):
            if re.search(r"\w", text):
                letters.append((round(placed[5] * matrix[3] + matrix[5]), size))

        page.extract_text(visitor_text=note)
        heights = [height for height, _ in letters]
        shapes.add((min(heights), max(heights), min(size for _, size in letters)))

    ((bottom, top, size),) = shapes
    assert 40 < bottom < 50 and top > 700 and size >= 10


def test_a_trainers_own_questions_stay_text_and_every_page_of_them_is_marked():
    typed = '#panic("x") *a* _b_ $c$ <d> @e // "f" \\ Ωж'
    topics = (Topic("own1", typed, (typed,)), *[Topic("own2", "Long", ("word " * 40,) * 5)] * 9)

    private, tables = stacks(kit(6, topics=topics))

    assert private[1].count(typed) == 2 and len(private) > 3 and len(tables) == 2


def test_the_command_line_needs_no_token_database_or_valid_settings():
    Path(".env").write_text("KWIKSLAG_TURN_SECONDS=wrong")
    options = [
        "--players",
        "9",
        "--table-size",
        "3",
        "--pack",
        "Veterans",
        "--paper",
        "Letter",
        "--language",
        "NL",
    ]

    for _again in range(2):
        assert kwikslag("kit", "my kit.PDF", *options).exit_code == 0

    assert sorted(path.name for path in Path().iterdir()) == [".env", "my kit.PDF"]
    assert texts(Path("my kit.PDF").read_bytes()) == texts(kit(9, 3, "veterans", "nl", "letter"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("kit.pdf --players 5", "6 to 250"),
        ("kit.pdf --players 251", "6 to 250"),
        ("kit.pdf --players 9 --table-size 7", "3 to 6"),
        ("missing/kit.pdf --players 6", "No such file"),
        (". --players 6", "cannot be written"),
        ("kwikslag.db --players 6", "not named .pdf"),
    ],
)
def test_a_wrong_size_or_file_gets_one_line_and_changes_nothing(arguments, cause):
    Path("kwikslag.db").write_text("scores")

    result = kwikslag("kit", *arguments.split())

    assert result.exit_code == 1 and result.output.count("\n") == 1 and cause in result.output
    assert [path.read_text() for path in Path().iterdir()] == ["scores"]


def test_the_bots_own_process_never_imports_typst():
    code = "import sys, bot.cli, cogs.extension; print('typst' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


@pytest.mark.parametrize("typed", ["เกอะไร", "한국어", "你好吗", "🎉", "שלום", "Ωж"])
def test_a_character_is_either_printed_or_named_as_having_no_font(typed):
    topics = (Topic("own1", "Ours", (typed,)),)
    page = PdfReader(BytesIO(kit(6, topics=topics))).pages[1]

    # A box is glyph 0 of a font.
    strings = [
        part.original_bytes if hasattr(part, "original_bytes") else b""
        for operands, operator in page.get_contents().operations
        if operator in (b"TJ", b"Tj")
        for part in (operands[0] if operator == b"TJ" else operands)
    ]
    boxes = sum(s[at : at + 2] == b"\0\0" for s in strings for at in range(0, len(s), 2))
    assert boxes == len(unprintable(topics))


@pytest.mark.parametrize("language", languages())
def test_the_survey_and_the_reflection_are_pages_to_fill_in(language):
    _ = language_for(language)
    survey, reflection = texts(kit(6, language=language))[2:4]

    for page, questions in ((survey, SURVEY), (reflection, REFLECTION)):
        assert all(squeezed(question_text(_, each)) in squeezed(page) for each in questions)
    assert not hints(language).search(survey)


def test_the_survey_has_the_trainers_own_questions():
    own = Question("own1", ("a", "b"), text="Whom did you #trust?", labels=("My *table*", "Nobody"))
    options = {"players": 6, "table_size": 3, "pack": PACKS["classic"], "paper_size": "a4"}

    survey = texts(paper_kit(language_for("en"), questions=(own,), **options))[2]

    assert all(words in survey for words in (own.text, *own.labels)) and "Confused" not in survey
