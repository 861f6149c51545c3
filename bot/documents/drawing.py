"""Draws bar charts and line charts with Pillow. All lengths are in pixels."""

from collections.abc import Sequence
from io import BytesIO
from itertools import count
from math import ceil
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

# The fonts come with the package, since a host may have none.
REGULAR_FONT = Path(__file__).with_name("fonts") / "DejaVuSans.ttf"
BOLD_FONT = REGULAR_FONT.with_name("DejaVuSans-Bold.ttf")

_INK, _BLUE, _GREY = "#1d2433", "#3b55c4", "#e4e7f0"
# So narrow a picture keeps its words legible when a phone scales it down.
_WIDTH = 820
_MARGIN = 20
_ROW_HEIGHT = 108
_LINE_CHART_HEIGHT = 480
_TEXT_SIZE = 31
_AXIS_TEXT_SIZE = 27
_MAX_TICKS = 6
# Pillow's lines have jagged edges, so they are drawn this many times too large and scaled down.
_OVERSAMPLING = 4

Point = tuple[float, float]


def bar_chart(bars: Sequence[tuple[str, str, float]]) -> bytes:
    """Return a PNG. Each bar is a label, a value as text, and the share of the width to fill."""
    image = Image.new("RGB", (_WIDTH, len(bars) * _ROW_HEIGHT + 2 * _MARGIN), "white")
    draw = ImageDraw.Draw(image)
    size = min((_text_size_to_fit(label, value) for label, value, _ in bars), default=_TEXT_SIZE)
    regular, bold = _font(REGULAR_FONT, size), _font(BOLD_FONT, size)
    left, right = _MARGIN, _WIDTH - _MARGIN
    for row, (label, value, share) in enumerate(bars):
        baseline = _MARGIN + row * _ROW_HEIGHT + 41
        draw.text((left, baseline), label, _INK, regular, anchor="ls")
        draw.text((right, baseline), value, _INK, bold, anchor="rs")
        top, bottom = baseline + 14, baseline + 51
        image.paste(_GREY, (left, top, right, bottom))
        image.paste(_BLUE, (left, top, left + round(share * (right - left)), bottom))
    return _png(image)


def line_chart(xs: Sequence[int], ys: Sequence[int], *, reference: int, caption: str) -> bytes:
    """Return a PNG of at least two points, with a grey line across it at the height `reference`."""
    image = Image.new("RGB", (_WIDTH, _LINE_CHART_HEIGHT), "white")
    draw = ImageDraw.Draw(image)
    font = _font(REGULAR_FONT, _AXIS_TEXT_SIZE)
    left, top, right, bottom = 104, _MARGIN, _WIDTH - _MARGIN, _LINE_CHART_HEIGHT - 100
    # The extra room keeps a flat line in the middle of the picture.
    low, high = min(*ys, reference) - 2, max(*ys, reference) + 2

    def x_pixel(x: int) -> float:
        return _interpolate(x, xs[0], xs[-1], left + 28, right - 28)

    def y_pixel(y: int) -> float:
        return _interpolate(y, low, high, bottom - 14, top + 4)

    draw.line((left, y_pixel(reference), right, y_pixel(reference)), _GREY, 5)
    draw.line((left, top, left, bottom, right, bottom), _INK, 2)
    for x in _ticks(xs[0], xs[-1]):
        draw.line((x_pixel(x), bottom, x_pixel(x), bottom + 10), _INK, 2)
        draw.text((x_pixel(x), bottom + 20), str(x), _INK, font, anchor="mt")
    for y in _ticks(low, high):
        draw.line((left - 10, y_pixel(y), left, y_pixel(y)), _INK, 2)
        draw.text((left - 18, y_pixel(y)), str(y), _INK, font, anchor="rm")

    caption_font = _font(REGULAR_FONT, min(_AXIS_TEXT_SIZE, _text_size_to_fit(caption)))
    draw.text((_WIDTH / 2, image.height - _MARGIN), caption, _INK, caption_font, anchor="ms")
    _draw_smooth_line(image, [(x_pixel(x), y_pixel(y)) for x, y in zip(xs, ys, strict=True)])
    return _png(image)


def _draw_smooth_line(image: Image.Image, points: Sequence[Point]) -> None:
    """Draw a line through the points, with a dot on the last one."""
    mask = Image.new("L", (image.width * _OVERSAMPLING, image.height * _OVERSAMPLING))
    draw = ImageDraw.Draw(mask)
    enlarged = [(x * _OVERSAMPLING, y * _OVERSAMPLING) for x, y in points]
    draw.line(enlarged, 255, 6 * _OVERSAMPLING, joint="curve")
    draw.circle(enlarged[-1], 10 * _OVERSAMPLING, 255)
    image.paste(_BLUE, mask=mask.reduce(_OVERSAMPLING))


def _interpolate(value: int, low: int, high: int, start: int, end: int) -> float:
    return start + (end - start) * (value - low) / (high - low)


def _ticks(low: int, high: int) -> range:
    """Return a few round numbers from `low` to `high`."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step < _MAX_TICKS)
    return range(ceil(low / step) * step, high + 1, step)


def _text_size_to_fit(text: str, bold_text: str = "") -> int:
    """Return the largest size at which both texts fit on one line, with a gap between them."""
    for size in range(_TEXT_SIZE, 1, -1):
        width = _font(REGULAR_FONT, size).getlength(text)
        width += _font(BOLD_FONT, size).getlength(bold_text)
        if width + size <= _WIDTH - 2 * _MARGIN:
            return size
    return 1


def _font(path: Path, size: int) -> ImageFont.FreeTypeFont:
    # The other layout engine needs a system library, so charts would differ from host to host.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
