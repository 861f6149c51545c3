"""Which table and sheet each entrant of an exercise starts with."""

from random import Random

from engine.exercise import seating
from engine.exercise.state import Phase, Tournament
from engine.players import Player
from engine.refusals import Reason, Refusal
from engine.sheets import Sheet, sheets_for


def plan(tournament: Tournament) -> list[tuple[Sheet, list[Player]]]:
    """Each table's sheet and players. The same entrants always get the same plan."""
    options, heads = tournament.options, len(tournament.entrants)
    chosen = tournament.chosen_tables
    count = seating.tables_for(heads, options.table_size, chosen.values())
    if count is None:
        raise Refusal(Reason.SEATING_TOO_THIN)
    sheets = sheets_for(options.pack, count, ring=options.movement is seating.Movement.RING)
    known = {e.player.number: e.known_sheet for e in tournament.entrants if e.known_sheet}
    if tournament.style.self_guided:
        for sheet in set(known.values()) & set(options.pack.sheets):
            sheets = _including(sheet, sheets)
    groups = seating.spread(
        tournament.players,
        options.table_size,
        Random(f"{tournament.seed} seating 0"),
        seating.with_known_rules(chosen, known, sheets, heads),
    )
    return list(zip(sheets, groups, strict=True))


def _including(sheet: Sheet, sheets: tuple[Sheet, ...]) -> tuple[Sheet, ...]:
    """A solo has few tables, so its player's sheet replaces one with its rules, or the first."""
    index = next((i for i, other in enumerate(sheets) if other.rules == sheet.rules), 0)
    return (*sheets[:index], sheet, *sheets[index + 1 :])


def knowing_other_rules(tournament: Tournament) -> frozenset[int]:
    """The numbers of the players who already know other rules than those that they get here."""
    experienced = [entrant for entrant in tournament.taking_part if entrant.known_sheet]
    if not experienced or tournament.finished:
        return frozenset()
    if tournament.phase is not Phase.LOBBY:
        given = {e.player.number: tournament.table(e.home).sheet for e in experienced}
    else:
        try:
            given = {p.number: sheet for sheet, group in plan(tournament) for p in group}
        except Refusal:
            return frozenset()
    return frozenset(
        entrant.player.number
        for entrant in experienced
        if entrant.known_sheet and entrant.known_sheet.rules != given[entrant.player.number].rules
    )
