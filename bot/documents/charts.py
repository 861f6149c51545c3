"""Figures as pictures. Drawing blocks, so call this from a thread."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from io import BytesIO
from threading import Lock

from babel.dates import format_interval

from bot.platform.message import Upload
from bot.storage.ratings import PastRating
from bot.wording import figures
from bot.wording.figures import Bar, Figure
from bot.wording.language import Language
from engine.rating import AVERAGE

MAX_ALT = 1024

_INK, _BAR, _TRACK = "#1d2433", "#3b55c4", "#e4e7f0"
# In inches. So narrow a picture keeps its words legible when a phone scales it down.
_WIDTH, _ROW, _MARGIN = 4.1, 0.54, 0.1
# Matplotlib's fonts and caches are not safe to use from two threads at once.
_drawing = Lock()


def chart(_: Language, figure: Figure, filename: str) -> Upload:
    alt = _(
        "Bar chart. {title} — {bars}",
        title=figure.title,
        bars="; ".join(figures.bar_lines(_, figure)),
    )
    with _drawing:
        return Upload(filename, _draw(_, tuple(figure.bars)), alt[:MAX_ALT])


# The same charts are asked for again with every turn of a page and every report.
@lru_cache(32)
def _draw(_: Language, bars: tuple[Bar, ...]) -> bytes:
    """Each bar fills its share of a track, under a line with its label and its count."""
    # Importing takes most of a second, which a bot that only hosts casual tables need not spend.
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure as Canvas

    rows = len(bars)
    height = rows * _ROW + 2 * _MARGIN
    canvas = Canvas(figsize=(_WIDTH, height), dpi=200, facecolor="white")
    # Without this, each text that is measured keeps a bitmap of the whole picture.
    FigureCanvasAgg(canvas)
    side, top = _MARGIN / _WIDTH, _MARGIN / height
    axes = canvas.add_axes((side, top, 1 - 2 * side, 1 - 2 * top))
    axes.set(xlim=(0, 1), ylim=(rows, 0))
    axes.set_axis_off()
    for row, bar in enumerate(bars):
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


def rating_chart(_: Language, past: Sequence[PastRating]) -> Upload:
    """A step for each set, since an evening's sets would fall on one point of a calendar."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure as Canvas
    from matplotlib.ticker import MaxNLocator

    sets, ratings = [0, *(p.sets for p in past)], [AVERAGE, *(p.rating for p in past)]
    first, last = (datetime.fromtimestamp(past[end].at, UTC) for end in (0, -1))
    period = format_interval(first.date(), last.date(), "yMMMd", locale=_.locale)
    picture = BytesIO()
    with _drawing:
        canvas = Canvas(figsize=(_WIDTH, 2.4), dpi=200, facecolor="white", layout="constrained")
        FigureCanvasAgg(canvas)
        axes = canvas.add_subplot()
        axes.axhline(AVERAGE, color=_TRACK, linewidth=2)
        axes.plot(sets, ratings, color=_BAR, linewidth=2, marker="o", markevery=[-1])
        axes.set_xlabel(_("Rated sets, {period}", period=period), color=_INK)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(5, integer=True))
        axes.ticklabel_format(useOffset=False)
        axes.spines[["top", "right"]].set_visible(False)
        canvas.savefig(picture, format="png", metadata={"Software": None})
    alt = _(
        "Line chart of the rating: lowest {low}, highest {high}, now {rating}.",
        low=min(ratings),
        high=max(ratings),
        rating=ratings[-1],
    )
    return Upload("rating.png", picture.getvalue(), alt)
