"""The rounds and the standings as CSV files that Excel opens with a double click."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from io import StringIO

from babel import Locale
from babel.numbers import get_decimal_symbol

from bot.wording.language import Language
from engine.debrief import Debrief
from engine.debrief.rounds import disagree, is_clash, objectors, people_in
from engine.events import RoundEnded

# Where a spreadsheet would see a formula, a number or a date. A formula could also start after
# a separator, in a copy of Excel that expects the other one and so splits the line elsewhere.
_NOT_TEXT = re.compile(r"""^(?=\s*\d)|(?:^|(?<=[,;\t\r\n]))(?=[\s"]*[-=+@－＝＋＠])""")


def as_text(name: str) -> str:
    """An apostrophe in front keeps a cell from being worked out."""
    return _NOT_TEXT.sub("'", name)


def standings_table(_: Language, debrief: Debrief, names: Mapping[int, str]) -> list[list[object]]:
    """With its heading row. The report page shows the same table."""
    rows: list[list[object]] = [
        [_("Rank"), _("Player"), _("Sets"), _("Rounds"), _("Sheet"), _("Tables played at")]
    ]
    for standing in debrief.standings:
        number = standing.player.number
        title = debrief.tournament.table(debrief.homes[number]).sheet.title
        # With a dash or a slash, Excel would read a path as a date.
        path = "→".join(str(visit.table) for visit in debrief.stories[number].path)
        rows.append([standing.rank, names[number], standing.sets, standing.rounds, title, path])
    return rows


def standings_csv(_: Language, debrief: Debrief, names: Mapping[int, str]) -> bytes:
    return _csv(_, standings_table(_, debrief, _as_cells(names)))


def rounds_csv(_: Language, debrief: Debrief, names: Mapping[int, str]) -> bytes:
    """A row for each round, which ends with a group of columns for each card in playing order."""
    heading = [_("Game"), _("Table"), _("Set"), _("Round"), _("People")]
    heading += [_("Sheets disagreed"), _("Clash"), _("Got the pile")]
    per_card = [_("Player"), _("Person"), _("Sheet"), _("Card")]
    per_card += [_("Winner by own sheet"), _("Pointed at"), _("Objected")]
    seats = max((len(played.parts) for played in debrief.rounds), default=0)
    heading += [f"{column} {turn}" for turn in range(1, seats + 1) for column in per_card]
    cells = _as_cells(names)
    rows = (_round(debrief, played, cells) for played in debrief.rounds)
    return _csv(_, [heading, *(row + [""] * (len(heading) - len(row)) for row in rows)])


def _round(debrief: Debrief, played: RoundEnded, names: Mapping[int, str]) -> list[object]:
    def name(number: int | None) -> str:
        return "" if number is None else names[number]

    people, objected = people_in(played), objectors(played)
    row: list[object] = [played.game, played.table, played.set_number, played.number, len(people)]
    row += [int(disagree(people)), int(is_clash(played)), name(played.winner)]
    for part in played.parts:
        sheet = debrief.tournament.table(debrief.homes[part.player]).sheet
        row += [name(part.player), int(part.by_person), sheet.title, str(part.card)]
        row += [name(part.believes), name(part.finger), int(part.player in objected)]
    return row


def _as_cells(names: Mapping[int, str]) -> dict[int, str]:
    return {number: as_text(name) for number, name in names.items()}


def _csv(_: Language, rows: Iterable[Sequence[object]]) -> bytes:
    """Excel needs the byte order mark to read UTF-8, and semicolons where decimals take a comma."""
    decimal = get_decimal_symbol(Locale.parse(_.code, sep="-"))
    text = StringIO()
    csv.writer(text, delimiter=";" if decimal == "," else ",").writerows(rows)
    return text.getvalue().encode("utf-8-sig")
