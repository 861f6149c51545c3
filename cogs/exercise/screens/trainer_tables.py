"""A trainer sees all tables at a glance, or one in detail. Neither view shows a hand."""

from collections.abc import Mapping
from dataclasses import replace

from bot.platform.formatter import Formatter, in_pages, lines, paragraphs
from cogs.exercise.screens.table import onlookers_frame
from cogs.table import board, prompts, table_text
from engine.exercise.state import Phase
from engine.exercise.views import Overview
from engine.phrases import N_
from engine.table.state import Presence, Stage
from engine.table.views import PublicSeat, TableView

TABLES_PER_PAGE = 10
NAME_LENGTH = 16
MARKS = {
    "←": N_("came from that table"),
    "🙋": N_("calls you"),
    "💤": N_("idle"),
    "🚪": N_("has left"),
    "⏳": N_("waits for a seat"),
    "❔": N_("has not picked up their hand"),
    "📖": N_("has not passed yet"),
    "🎓": N_("has played before"),
}


def table_pages(
    fmt: Formatter, view: Overview, links: Mapping[int, str], space: int
) -> list[dict[int, str]]:
    """Return pages of each table's text by its number. Tables that call the trainer come first."""
    tables = sorted(view.tables, key=lambda table: not table.calling)
    texts = (_table(fmt, view, table, links.get(table.number)) for table in tables)
    numbers = (table.number for table in tables)
    pages = in_pages(texts, space, gap=1, most=TABLES_PER_PAGE)
    return [{next(numbers): text for text in page} for page in pages]


def legend(fmt: Formatter, page: str, *, scores: bool) -> str:
    """Explain the symbols on this page."""
    _ = fmt._
    parts = [_("1/5 is 1 set and 5 rounds in this game")] if scores else []
    parts += [f"{mark}\u00a0{_(meaning)}" for mark, meaning in MARKS.items() if mark in page]
    return f"*{' · '.join(parts)}*" if parts else ""


def table_detail(fmt: Formatter, view: Overview, number: int) -> str:
    _ = fmt._
    table = table_text.with_short_names(view.tables[number - 1])
    if table.stage is not Stage.PLAYING:
        state = _("This table is resting.")
    elif table.silent:
        state = lines(
            prompts.waiting_for(fmt, table),
            board.in_play(fmt, table, onlookers_frame(fmt, view.progress)),
        )
    else:
        state = _("Practice cards are left out here, so that you can share your screen.")
    return paragraphs(
        f"**{table_text.position(fmt, table, view.progress.games)}**",
        state,
        lines(table_text.last_round(fmt, table), table_text.score(fmt, table)),
        _seats(fmt, view, view.tables[number - 1]),
    )


def _table(fmt: Formatter, view: Overview, table: TableView, link: str | None) -> str:
    _ = fmt._
    name = _("Table {number}", number=table.number)
    parts = [f"**[{name}]({link})**" if link else f"**{name}**"]
    if table.stage is Stage.PLAYING:
        number = len(table.rounds) + 1
        parts.append(_("set {set}, round {round}", set=table.set_number, round=number))
    else:
        parts.append(_("resting"))
    if table.disputes:
        parts.append(_.ngettext("{count} dispute", "{count} disputes", table.disputes))
    return lines(" · ".join(parts), _seats(fmt, view, table))


def _seats(fmt: Formatter, view: Overview, table: TableView) -> str:
    seats = [_seat(fmt, view, seat, waiting=False) for seat in table.seats]
    seats += [_seat(fmt, view, seat, waiting=True) for seat in table.waiting]
    return " · ".join(seats)


def _seat(fmt: Formatter, view: Overview, seat: PublicSeat, *, waiting: bool) -> str:
    learning = view.progress.phase is Phase.LEARNING
    player, gone = seat.player, seat.presence in (Presence.LEFT, Presence.REMOVED)
    marks = {
        "🙋": seat.calling,
        "💤": seat.presence is Presence.IDLE,
        "🚪": gone,
        "⏳": waiting,
        "❔": seat.has_not_come,
        "📖": learning and not (gone or player.computer or player.number in view.passed),
        "🎓": player.number in view.knowing_other_rules,
    }
    parts = (
        "".join(mark for mark, applies in marks.items() if applies),
        fmt.name(replace(player, name=player.name[:NAME_LENGTH])),
        "" if learning else f"{seat.sets}/{seat.rounds}",
        f"(←{seat.came_from})" if seat.came_from else "",
    )
    # Unbroken, or a mark could end up beside the wrong name.
    return "\u00a0".join(filter(None, parts))
