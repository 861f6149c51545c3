"""The room's figures as pictures. Drawing blocks, so call this from a thread."""

from io import BytesIO
from threading import Lock

from bot.screen import Screen, Upload
from bot.text import Text
from cogs.debrief import figures
from cogs.debrief.figures import Figure
from cogs.screens.pen import Pen, lines, paragraphs
from engine.debrief import Debrief

MAX_ALT = 1024
MAX_DETAILS = 8

_INK, _BAR, _TRACK = "#1d2433", "#3b55c4", "#e4e7f0"
# In inches. So narrow a picture keeps its words legible when a phone scales it down.
_WIDTH, _ROW, _MARGIN = 4.1, 0.54, 0.1
# Matplotlib's fonts and caches are not safe to use from two threads at once.
_drawing = Lock()


def chart_pages(debrief: Debrief) -> int:
    return len(figures.ROOM_FIGURES) if figures.has_figures(debrief) else 1


def chart_screen(pen: Pen, debrief: Debrief, page: int) -> Screen:
    """Pages count from 0, and wrap round."""
    _ = pen._
    if not figures.has_figures(debrief):
        return Screen(_(figures.ROOM_TITLE), figures.no_figures(_, debrief))
    pages = chart_pages(debrief)
    page %= pages
    figure = figures.ROOM_FIGURES[page](_, debrief.room)
    details = [f"- {detail}" for detail in figure.details[:MAX_DETAILS]]
    if left_out := len(figure.details) - len(details):
        details.append(figures.more_in_report(_, left_out))
    in_words = lines(*figures.bar_lines(_, figure), f"*{_(figures.TOO_LITTLE)}*")
    return Screen(
        f"{figure.title} ({page + 1}/{pages})",
        paragraphs(
            figure.about,
            None if figure.enough else in_words,
            lines(*details),
            f"*{_(figures.PEOPLE_ONLY)}*",
        ),
        uploads=(chart(_, figure, f"chart-{page + 1}.png"),) if figure.enough else (),
    )


def chart(_: Text, figure: Figure, filename: str) -> Upload:
    alt = _(
        "Bar chart. {title} — {bars}",
        title=figure.title,
        bars="; ".join(figures.bar_lines(_, figure)),
    )
    with _drawing:
        return Upload(filename, _draw(_, figure), alt[:MAX_ALT])


def _draw(_: Text, figure: Figure) -> bytes:
    """Each bar fills its share of a track, under a line with its label and its count."""
    # Importing takes most of a second, which a bot that only hosts casual tables need not spend.
    from matplotlib.figure import Figure as Canvas

    rows = len(figure.bars)
    height = rows * _ROW + 2 * _MARGIN
    canvas = Canvas(figsize=(_WIDTH, height), dpi=200, facecolor="white")
    side, top = _MARGIN / _WIDTH, _MARGIN / height
    axes = canvas.add_axes((side, top, 1 - 2 * side, 1 - 2 * top))
    axes.set(xlim=(0, 1), ylim=(rows, 0))
    axes.set_axis_off()
    for row, bar in enumerate(figure.bars):
        axes.barh(row + 0.68, 1, height=0.34, color=_TRACK)
        axes.barh(row + 0.68, bar.part / bar.whole, height=0.34, color=_BAR)
        count = figures.share(_, bar.part, bar.whole)
        value = axes.text(1, row + 0.38, count, ha="right", size=11, color=_INK, weight="bold")
        label = axes.text(0, row + 0.38, bar.label, size=11, color=_INK)
        # A long translation shrinks rather than run into its count.
        free = 0.97 * axes.bbox.width - value.get_window_extent().width
        label.set_fontsize(11 * min(1, free / label.get_window_extent().width))
    picture = BytesIO()
    canvas.savefig(picture, format="png", metadata={"Software": None})
    return picture.getvalue()
