"""A trainer sees all tables at a glance, or one in detail. Neither view shows a hand."""

from collections.abc import Mapping
from dataclasses import replace

from bot.platform.formatter import Formatter
from bot.platform.markup import in_pages, lines, paragraphs
from cogs.exercise.screens.table import onlookers_frame
from cogs.table import board, prompts, table_text
from engine.exercise.attention import Missing
from engine.exercise.views import Overview
from engine.phrases import N_
from engine.table.state import Presence, Stage
from engine.table.views import PublicSeat, TableView

TABLES_PER_PAGE = 6
NAME_LENGTH = 16
_MARKS = {
    Missing.NOT_ARRIVED: N_("❔ not arrived"),
    Missing.NOT_READ: N_("📖 not read the rules"),
    Missing.WAITING: N_("⏳ waiting for a seat"),
    Missing.IDLE: N_("💤 idle"),
    Missing.NOT_PASSED: N_("✏️ not passed"),
}


def table_pages(
    fmt: Formatter, view: Overview, links: Mapping[int, str], space: int
) -> list[dict[int, str]]:
    """Return pages of each table's text by its number. Tables that call the trainer come first."""
    tables = sorted(view.tables, key=lambda table: not table.calling)
    texts = (_table(fmt, view, table, links.get(table.number)) for table in tables)
    numbers = (table.number for table in tables)
    pages = in_pages(texts, space, gap=2, most=TABLES_PER_PAGE)
    return [{next(numbers): text for text in page} for page in pages]


def table_detail(fmt: Formatter, view: Overview, number: int) -> str:
    _ = fmt._
    table = table_text.with_short_names(view.tables[number - 1])
    if table.stage is not Stage.PLAYING:
        state = _("This table is resting.")
    elif table.game:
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
    missing = {player.number: why for why, players in view.missing.items() for player in players}
    seats = table.seats + table.waiting
    return lines(*(_seat(fmt, view, seat, missing.get(seat.player.number)) for seat in seats))


def _seat(fmt: Formatter, view: Overview, seat: PublicSeat, missing: Missing | None) -> str:
    _, player = fmt._, seat.player
    parts = (
        fmt.name(replace(player, name=player.name[:NAME_LENGTH])),
        fmt.score(seat.sets, seat.rounds) if view.progress.game else "",
        _("from table {number}", number=seat.came_from) if seat.came_from else "",
        _("🙋 calls you") if seat.calling else "",
        _(_MARKS[missing]) if missing else "",
        _("🚪 has left") if seat.presence in (Presence.LEFT, Presence.REMOVED) else "",
        _("🎓 has played before") if player.number in view.knowing_other_rules else "",
    )
    return " · ".join(filter(None, parts))
