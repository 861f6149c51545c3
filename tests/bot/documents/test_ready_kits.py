"""The kits in `docs/kits` are up to date, and their page numbers are true."""

import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from bot.documents.ready_kits import contents
from tests.bot.documents.test_kit import kit, stacks, texts

FOLDER = Path(__file__).parents[3] / "docs" / "kits"
NAMES = [f"kwikslag-{code}-a4.pdf" for code in ("de", "en", "es", "fr", "nl")]
NAMES += ["kwikslag-en-letter.pdf"]
LAST_PAGE = {2: 10, 3: 13, 4: 16, 5: 19, 6: 22, 7: 25}


@pytest.mark.parametrize("name", NAMES)
def test_a_kit_is_up_to_date_small_and_linked(name):
    pdf = PdfReader(FOLDER / name)

    assert pdf.metadata["/Keywords"] == contents()[name]["stamp"], "Run `make kits`."
    assert len(pdf.pages) == 25 and (FOLDER / name).stat().st_size < 100_000
    assert f"]({name})" in (FOLDER / "README.md").read_text("utf-8")


@pytest.mark.parametrize("tables", LAST_PAGE)
def test_the_pages_to_print_hold_the_sheets_of_a_kit_made_for_that_group(tables):
    pages = texts((FOLDER / "kwikslag-en-a4.pdf").read_bytes())
    sheets = [pages[number - 1] for number in range(6, LAST_PAGE[tables] + 1, 3)]
    if tables == 5:
        sheets[-1] = pages[21 - 1]

    assert sheets == [own[0] for _sign, own, _slips in stacks(kit(4 * tables))[1]]
    assert re.search(rf"Table {tables} · Game 4", pages[LAST_PAGE[tables] - 1])
    word = ("two", "three", "four", "five", "six", "seven")[tables - 2]
    assert f"{LAST_PAGE[tables]} for {word}" in pages[0]
