"""Choose the table and the sheet that each entrant starts with."""

from collections.abc import Mapping
from random import Random

from engine.errors import Reason, UserError, require
from engine.exercise import seating
from engine.exercise.state import Exercise, Phase
from engine.players import Player
from engine.sheets import Sheet, sheets_for

# To let people keep their rules, the number of tables may be any of the best few.
COUNTS_TRIED = 3

Seating = list[tuple[Sheet, list[Player]]]


def plan(exercise: Exercise) -> Seating:
    """Return each table's sheet and players. The same entrants always get the same plan."""
    chosen = exercise.chosen_tables.values()
    counts = seating.table_counts(len(exercise.entrants), exercise.options.table_size, chosen)
    require(counts, Reason.SEATING_TOO_THIN)
    plans = (_plan_for(exercise, count) for count in counts[:COUNTS_TRIED])
    suiting_all = (each for each in plans if not _given_other_rules(exercise, _sheets_in(each)))
    return next(suiting_all, None) or _plan_for(exercise, counts[0])


def tables_planned(exercise: Exercise) -> int | None:
    """Return how many tables a lobby would fill now, or None if it could not start."""
    try:
        return len(plan(exercise)) if exercise.phase is Phase.LOBBY else None
    except UserError:
        return None


def _plan_for(exercise: Exercise, count: int) -> Seating:
    options = exercise.options
    sheets = sheets_for(options.pack, count, ring=options.movement is seating.Movement.RING)
    known = {e.player.number: e.known_sheet for e in exercise.entrants if e.known_sheet}
    if exercise.solo:
        for sheet in set(known.values()) & set(options.pack.sheets):
            sheets = _including(sheet, sheets)
    seated = seating.with_known_rules(exercise.chosen_tables, known, sheets, len(exercise.entrants))
    groups = seating.spread(exercise.players, count, Random(f"{exercise.seed} seating 0"), seated)
    return list(zip(sheets, groups, strict=True))


def _including(sheet: Sheet, sheets: tuple[Sheet, ...]) -> tuple[Sheet, ...]:
    """A solo has few tables, so its player's sheet replaces one with its rules, or the first."""
    index = next((i for i, other in enumerate(sheets) if other.rules == sheet.rules), 0)
    return (*sheets[:index], sheet, *sheets[index + 1 :])


def knowing_other_rules(exercise: Exercise) -> frozenset[int]:
    """Return the numbers of the players who already know other rules than they get here."""
    if exercise.finished or not any(entrant.known_sheet for entrant in exercise.entrants):
        return frozenset()
    if exercise.phase is not Phase.LOBBY:
        given = {e.player.number: exercise.table(e.home).sheet for e in exercise.taking_part}
        return _given_other_rules(exercise, given)
    try:
        return _given_other_rules(exercise, _sheets_in(plan(exercise)))
    except UserError:
        return frozenset()


def _sheets_in(plan: Seating) -> dict[int, Sheet]:
    return {player.number: sheet for sheet, group in plan for player in group}


def _given_other_rules(exercise: Exercise, given: Mapping[int, Sheet]) -> frozenset[int]:
    return frozenset(
        entrant.player.number
        for entrant in exercise.taking_part
        if entrant.known_sheet and entrant.known_sheet.rules != given[entrant.player.number].rules
    )
