"""The room's figures as pictures. Drawing blocks, so call this from a thread."""

from functools import lru_cache
from io import BytesIO
from threading import Lock

from bot.platform.message import Upload
from bot.wording import figures
from bot.wording.figures import Bar, Figure
from bot.wording.language import Language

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
