"""No word or number of the report is split over two lines, in any language."""

import pytest

from bot.wording.language import language_for, languages
from tests.engine.simulated import Hall
from tests.reports import report_files

NAMES = ["Maximiliane Wolkenstein", "xXDarkDestroyerOfWorldsXx", "Zoë", "שלום עולם", "Bo"]
SPLIT_WORDS = r"""() => {
    const split = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/[\p{L}\p{N}]+/gu)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const boxes = [...range.getClientRects()];
            if (boxes.some(box => box.top >= boxes[0].bottom - 2)) split.push(word[0]);
        }
    }
    return split;
}"""
OVERFLOWING = """[...document.querySelectorAll('html, section, .box, th, td')]
    .filter(e => e.scrollWidth > e.clientWidth).map(e => e.id || e.outerHTML.slice(0, 60))"""


@pytest.fixture(scope="module")
def hall():
    names = [f"{name} {number}" for number in range(21) for name in NAMES]
    hall = Hall(names, games=8, pack="wide")
    hall.play_out(1).answer_at_random(["Odd."]).revealed()
    return hall


@pytest.mark.parametrize("language", languages())
async def test_words_and_numbers_stay_whole_at_every_width(hall, page, language):
    await page.set_content(
        report_files(hall, named=True, _=language_for(language))[0].data.decode()
    )
    assert "26→" in await page.locator("#standings").inner_text()

    for width in (360, 481, 769):
        await page.set_viewport_size({"width": width, "height": 700})
        assert await page.evaluate(SPLIT_WORDS) == [], width
        assert await page.evaluate(OVERFLOWING) == [], width
