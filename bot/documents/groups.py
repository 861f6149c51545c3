"""Writes the summary file, which has a row for each of a server's exercises, to compare groups."""

from datetime import datetime
from typing import NamedTuple

from bot.documents.csv_files import CsvEncoder, csv_file, escape_cell
from bot.platform.message import Upload
from bot.wording import answers
from bot.wording.debrief import differences_in_play
from bot.wording.figures import percent
from bot.wording.language import Language
from bot.wording.names import translate
from engine.exercise.debrief.group import Tally
from engine.exercise.state import Exercise


class Counts(NamedTuple):
    """This is all that the summary needs of a log. `tally` omits rounds without two people."""

    rounds: int
    tally: Tally


class Group(NamedTuple):
    """This is an exercise as a report compares it with another."""

    name: str
    created: datetime
    people: int
    differences: str
    tally: Tally


def group_of(_: Language, exercise: Exercise, created: datetime, tally: Tally) -> Group:
    people = sum(not player.computer for player in exercise.players)
    rules = " + ".join(translate(_, each.subject) for each in differences_in_play(exercise.sheets))
    return Group(exercise.name, created, people, rules, tally)


class GroupsFile:
    """Tournaments share a column where they worded a question and its answer alike."""

    def __init__(self, _: Language) -> None:
        self._ = _
        self._heading = [_("Tournament"), _("Date"), _("Rehearsal"), _("People"), _("Tables")]
        self._heading += [_("Games"), _("Rules that differed"), _("Settling"), _("Rounds")]
        self._heading += [_("Sheets disagreed"), _("Clashes"), _("Times pointed"), _("Went along")]
        self._rows: list[tuple[list[object], dict[tuple[str, str], int]]] = []
        # Each question's columns, in the order in which they were first met.
        self._columns: dict[str, dict[str, None]] = {}

    def add(self, exercise: Exercise, created: datetime, counts: Counts | None) -> None:
        _ = self._
        name = escape_cell(exercise.name or _("Kwikslag tournament"))
        people = sum(not player.computer for player in exercise.players)
        row: list[object] = [name, f"{created:%Y-%m-%d %H:%M}", int(exercise.rehearsal), people]
        row += [len(exercise.tables), exercise.game]
        if counts:
            rules = group_of(_, exercise, created, counts.tally).differences
            tally = counts.tally
            row += [
                rules,
                exercise.options.settle,
                counts.rounds,
                tally.disagreements,
                tally.clashes,
            ]
            row += [tally.fingers, tally.went_along]
        # A rehearsal's answers were drawn, and are no people's.
        self._rows.append((row, self._totals(exercise) if counts and people else {}))

    def _totals(self, exercise: Exercise) -> dict[tuple[str, str], int]:
        _ = self._
        totals: dict[tuple[str, str], int] = {}
        parts = answers.questionnaires(_, exercise).values()
        for asked in (asked for part in parts for asked in part.answered.values() if asked.bars):
            own = {_("Answers"): asked.bars[0].whole}
            own |= {f"{bar.label} (%)": percent(bar.part, bar.whole) for bar in asked.bars}
            self._columns.setdefault(asked.question, {}).update(dict.fromkeys(own))
            totals |= {(asked.question, column): value for column, value in own.items()}
        return totals

    def finish(self) -> Upload:
        columns = [(question, each) for question, own in self._columns.items() for each in own]
        rows: list[list[object]] = [
            [*self._heading, *(escape_cell(" · ".join(c)) for c in columns)]
        ]
        for row, totals in self._rows:
            blanks = [""] * (len(self._heading) - len(row))
            rows.append([*row, *blanks, *(totals.get(column, "") for column in columns)])
        return csv_file("kwikslag-summary.csv", list(map(CsvEncoder(self._.locale).encode, rows)))
