"""What the charts look like. Their numbers are checked in test_report_figures.py."""

from io import BytesIO

import pytest
from PIL import Image, ImageFont

from bot.documents import drawing
from bot.documents.charts import rating_chart
from bot.storage.ratings import PastRating
from bot.wording import figures
from bot.wording.language import language_for, languages
from tests.engine.simulated import Hall, guests

BLUE, WHITE = (0x3B, 0x55, 0xC4), (255, 255, 255)
DAY = 24 * 60 * 60


@pytest.fixture(scope="module")
def debrief():
    return Hall(guests(12), games=2).play_out(7).revealed()


def picture(png):
    return Image.open(BytesIO(png)).convert("RGB")


def is_blank(image):
    return image.getcolors() == [(image.width * image.height, WHITE)]


@pytest.mark.parametrize("font_file", [drawing.REGULAR_FONT, drawing.BOLD_FONT])
@pytest.mark.parametrize("language", languages())
def test_the_fonts_have_every_letter_of_the_bar_charts(debrief, language, font_file):
    _, font = language_for(language), ImageFont.truetype(font_file, 30)
    lines = [line for each in figures.figures_of(_, debrief) for line in figures.bar_lines(_, each)]
    box = bytes(font.getmask("\uffff"))

    assert lines and bytes(font.getmask("札")) == box
    assert [letter for letter in set("".join(lines)) if bytes(font.getmask(letter)) == box] == []


def test_a_long_label_shrinks_rather_than_run_into_its_value():
    label, value = "Der Sieger der Alteingesessenen", "66400 von 66400 (100 %)"
    text = picture(drawing.bar_chart([(label, value, 0)])).crop((20, 0, 800, 70))

    assert any(is_blank(text.crop((x, 0, x + 20, 70))) for x in range(text.width - 20))


@pytest.mark.parametrize(("rating", "trend"), [(1040, 1), (1000, 0), (960, -1)])
def test_the_rating_line_rises_and_falls_with_the_rating(rating, trend):
    image = picture(rating_chart(language_for("en"), [PastRating(1, rating, DAY)]).data)

    def height_at(x):
        return next(-y for y in range(image.height) if image.getpixel((x, y)) == BLUE)

    rise = height_at(700) - height_at(200)
    assert round(rise / 250) == trend
