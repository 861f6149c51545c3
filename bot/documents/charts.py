"""Makes charts, each with a description for screen readers. Call these from a thread."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache

from babel.dates import format_interval

from bot.platform.message import Upload
from bot.storage.ratings import PastRating
from bot.wording import figures
from bot.wording.figures import Bar, Figure
from bot.wording.language import Language
from engine.rating import AVERAGE

MAX_ALT = 1024


def chart(_: Language, figure: Figure, filename: str) -> Upload:
    alt = _(
        "Bar chart. {title} — {bars}",
        title=figure.title,
        bars="; ".join(figures.bar_lines(_, figure)),
    )
    return Upload(filename, _draw_bars(_, tuple(figure.bars)), alt[:MAX_ALT])


# The same charts are asked for again with every turn of a page and every report.
@lru_cache(32)
def _draw_bars(_: Language, bars: tuple[Bar, ...]) -> bytes:
    # This is imported late, so that a bot which draws nothing does not load Pillow.
    from bot.documents.drawing import bar_chart

    return bar_chart(
        [(bar.label, figures.share(_, bar.part, bar.whole), bar.part / bar.whole) for bar in bars]
    )


def rating_chart(_: Language, past: Sequence[PastRating]) -> Upload:
    """Plot the rating by set, since an evening's sets would fall on one point of a calendar."""
    from bot.documents.drawing import line_chart

    sets, ratings = [0, *(p.sets for p in past)], [AVERAGE, *(p.rating for p in past)]
    first, last = (datetime.fromtimestamp(past[end].at, UTC) for end in (0, -1))
    period = format_interval(first.date(), last.date(), "yMMMd", locale=_.locale)
    caption = _("Rated sets, {period}", period=period)
    picture = line_chart(sets, ratings, reference=AVERAGE, caption=caption)
    alt = _(
        "Line chart of the rating: lowest {low}, highest {high}, now {rating}.",
        low=min(ratings),
        high=max(ratings),
        rating=ratings[-1],
    )
    return Upload("rating.png", picture, alt)
