"""Writes the rounds and the standings as CSV files that Excel opens with a double click."""

from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Iterable, Mapping

from bot.documents.csv_files import CsvEncoder, csv_file, escape_cell
from bot.platform.message import Upload
from bot.wording.gestures import signs
from bot.wording.language import Language
from engine.events import RoundEnded
from engine.exercise.debrief import Debrief
from engine.exercise.debrief.rounds import (
    counted,
    disagree,
    is_clash,
    objectors,
    people_in,
    round_order,
    subjects,
)

# Zipped, this many rounds still fit one upload. Two hours at 83 quick tables make 66,400.
MAX_ROUNDS = 100_000


def standings_table(_: Language, debrief: Debrief, names: Mapping[int, str]) -> list[list[object]]:
    """Return the rows, with the heading first. The report page shows the same table."""
    rows: list[list[object]] = [
        [_("Rank"), _("Player"), _("Sets"), _("Rounds"), _("Sheet"), _("Tables played at")]
    ]
    for standing in debrief.standings:
        number = standing.player.number
        title = debrief.exercise.table(debrief.homes[number]).sheet.title
        # With a dash or a slash, Excel would read a path as a date.
        path = "→".join(str(visit.table) for visit in debrief.stories[number].path)
        rows.append([standing.rank, names[number], standing.sets, standing.rounds, title, path])
    return rows


def standings_csv(_: Language, debrief: Debrief, names: Mapping[int, str]) -> bytes:
    rows = standings_table(_, debrief, _escaped_names(names))
    return BOM_UTF8 + b"".join(map(CsvEncoder(_.locale).encode, rows))


class RoundsFile:
    """The file has a row for each round: a group of columns for each card, then the gestures.

    Add the rounds in the order of the log. The file groups them by game and table.
    """

    def __init__(self, _: Language, debrief: Debrief, names: Mapping[int, str], stem: str) -> None:
        heading = [_("Game"), _("Table"), _("Set"), _("Round"), _("People")]
        heading += [_("Sheets disagreed"), _("Clash"), _("Got the pile")]
        per_card = [_("Player"), _("Person"), _("Sheet"), _("Card")]
        per_card += [_("Winner by own sheet"), _("Pointed at"), _("Objected")]
        heading += [f"{column} {n}" for n in range(1, debrief.seats + 1) for column in per_card]
        self._seats = debrief.seats
        gestures = _("Gestures")
        heading += [f"{gestures} {n}" for n in range(1, debrief.seats + 1)]
        exercise = debrief.exercise
        self._exercise, self._subjects = exercise, subjects(exercise)
        self._names: dict[int | None, str] = {None: ""}
        self._names.update(_escaped_names(names).items())
        self._titles = {
            player: exercise.table(home).sheet.title
            for player, home in debrief.homes.items()
            if home
        }
        self._columns = len(heading) - debrief.seats
        self._encoder = CsvEncoder(_.locale)
        self._filename = f"{stem}.csv"
        self._heading = self._encoder.encode(heading)
        self._rows: defaultdict[tuple[int, int], list[bytes]] = defaultdict(list)

    def add(self, rounds: Iterable[RoundEnded]) -> None:
        for played in counted(rounds, self._exercise):
            self._rows[played.game, played.table].append(self._encoder.encode(self._row(played)))

    def finish(self) -> Upload:
        lines = [self._heading]
        for game_and_table in sorted(self._rows):
            lines += self._rows[game_and_table]
        return csv_file(self._filename, lines)

    def _row(self, played: RoundEnded) -> list[object]:
        names, people, objected = self._names, people_in(played), objectors(played)
        persons = {part.player for part in people} & self._subjects
        row: list[object] = [*round_order(played), len(persons), int(disagree(people))]
        row += [int(is_clash(played)), names[played.winner]]
        for part in played.parts:
            row += [
                names[part.player],
                int(part.player in persons),
                self._titles[part.player],
                part.card,
            ]
            row += [names[part.believes], names[part.finger], int(part.player in objected)]
        row += [""] * (self._columns - len(row))
        for part in played.parts:
            row.append(signs(made.shown for made in played.gestures if made.player == part.player))
        return row + [""] * (self._seats - len(played.parts))


def _escaped_names(names: Mapping[int, str]) -> dict[int, str]:
    return {number: escape_cell(name) for number, name in names.items()}
