"""Put sheets and replays into words, for the screens and the report."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from babel.lists import format_list

from bot.wording.gestures import signs
from bot.wording.language import Language
from bot.wording.names import translate
from bot.wording.sheet import why_card_wins
from engine.cards import Card
from engine.differences import DIFFERENCES
from engine.differences.difference import Difference
from engine.events import GestureMade, RoundEnded, Sign, Signal
from engine.exercise.debrief import Debrief
from engine.exercise.debrief.replays import Replay, WinningSide
from engine.exercise.debrief.rounds import (
    cards_of,
    decided_by_count,
    explainers,
    is_clash,
    signals_and_gestures,
)
from engine.phrases import N_
from engine.rules import Rules, differences_among
from engine.sheets import Sheet

# Gives a player's name by their number, made safe for wherever it is going.
PlayerName = Callable[[int], str]

SHEETS_TITLE = N_("The tables had different rules")
SHEETS_LEAD = N_(
    "Every table learned from a sheet that looked like all the others. "
    "The only mark was in the title all along: look at the capital letter."
)
SHEETS_NOTE = N_("Everything else was the same on every sheet.")
NO_ROUNDS = N_("No round was finished in silence, so there is nothing to look back on.")

_OUTCOMES = {
    WinningSide.LOCALS: N_("{name} got the pile, by the rules that were taught at this table."),
    WinningSide.NEWCOMERS: N_("{name} got the pile, by rules that were taught at another table."),
    WinningSide.NOBODY: N_("{name} got the pile, though no sheet at the table says so."),
}


def differences_in_play(sheets: Sequence[Sheet]) -> list[Difference[Any]]:
    return differences_among({sheet.rules for sheet in sheets})


def rules_words(_: Language, sheets: Sequence[Sheet], rules: Rules) -> str:
    """Name the rules that set this sheet apart from the others in play."""
    return _summaries(_, rules, differences_in_play(sheets))


def _summaries(_: Language, rules: Rules, differences: Sequence[Difference[Any]]) -> str:
    return ", ".join(translate(_, d.summary(rules.value(d))) for d in differences)


def definitions(_: Language, sheets: Sequence[Sheet]) -> list[str]:
    """Explain the unusual words on these sheets."""
    used = (d for d in DIFFERENCES if any(sheet.rules.value(d) for sheet in sheets))
    return [translate(_, difference.definition) for difference in used if difference.definition]


class SheetRow(NamedTuple):
    """`capital` is the index of the title's capital. `mark` names it, since two letters are K."""

    title: str
    capital: int
    mark: str
    rules: str
    tables: str


def sheet_rows(_: Language, sheets: Sequence[Sheet]) -> list[SheetRow]:
    """`sheets` are in table order."""
    tables: dict[Sheet, list[str]] = {}
    for number, sheet in enumerate(sheets, 1):
        tables.setdefault(sheet, []).append(str(number))
    return [
        SheetRow(
            sheet.title,
            sheet.capital,
            _("letter {number}", number=sheet.capital + 1),
            rules_words(_, sheets, sheet.rules),
            _.ngettext("Table {numbers}", "Tables {numbers}", len(at), numbers=", ".join(at)),
        )
        for sheet, at in tables.items()
    ]


class Turn(NamedTuple):
    card: Card
    name: str
    roles: str


class ReplayWords(NamedTuple):
    """`steps` are what the players did. `verdicts` pair some players with what their sheets say."""

    title: str
    place: str
    turns: list[Turn]
    steps: list[str]
    verdicts: list[tuple[str, str]]
    outcome: str
    notes: list[str]


def replay_words(_: Language, debrief: Debrief, replay: Replay, name: PlayerName) -> ReplayWords:
    played = replay.played
    readers: dict[tuple[str, str], list[str]] = {}
    for part in played.parts:
        # Only the rules that made the difference, and for each side.
        rules = _summaries(_, part.rules, replay.cause)
        reason = why_card_wins(_, cards_of(played), part.rules, remark=False)
        readers.setdefault((rules, reason), []).append(name(part.player))
    if played.winner is None:
        outcome = _("Nobody got the pile.")
    else:
        outcome = _(_OUTCOMES[replay.outcome], name=name(played.winner))
    return ReplayWords(
        title=_title(_, replay),
        place=place_words(_, played),
        turns=_turns(_, debrief, replay, name),
        steps=_steps(_, played, name),
        verdicts=[
            (_("By the rules of {names} ({rules}):", names=", ".join(names), rules=rules), reason)
            for (rules, reason), names in readers.items()
        ],
        outcome=outcome,
        notes=_notes(_, debrief, replay, name),
    )


def _title(_: Language, replay: Replay) -> str:
    if not replay.objectors:
        return _("Nobody objected")
    listed = format_list([translate(_, cause.subject) for cause in replay.cause], locale=_.locale)
    if is_clash(replay.played):
        return _("A clash over {subjects}", subjects=listed)
    return _("A dispute over {subjects}", subjects=listed)


def _turns(_: Language, debrief: Debrief, replay: Replay, name: PlayerName) -> list[Turn]:
    turns = []
    for part in replay.played.parts:
        roles = []
        if (home := debrief.homes[part.player]) != replay.played.table:
            roles.append(_("from table {number}", number=home))
        if not part.by_person and part.player in debrief.pseudonyms:
            roles.append(_("stand-in"))
        turns.append(Turn(part.card, name(part.player), ", ".join(roles)))
    return turns


def _steps(_: Language, played: RoundEnded, name: PlayerName) -> list[str]:
    """One player's gestures in a row are one step."""
    steps = []
    for player, run in groupby(signals_and_gestures(played), _gesturing):
        made = list(run)
        steps += [_signal(_, signal, name) for signal in made if isinstance(signal, Signal)]
        if player:
            shown = signs(each.shown for each in made if isinstance(each, GestureMade))
            steps.append(_("{name} gestured {signs}", name=name(player), signs=shown))
    return steps


def _gesturing(made: Signal | GestureMade) -> int | None:
    return made.player if isinstance(made, GestureMade) else None


def _signal(_: Language, signal: Signal, name: PlayerName) -> str:
    if signal.target is None:
        return _("{name} objected", name=name(signal.player))
    if signal.sign is Sign.TAKE:
        return _("{name} claimed the pile", name=name(signal.player))
    return _("{name} pointed at {other}", name=name(signal.player), other=name(signal.target))


def _notes(_: Language, debrief: Debrief, replay: Replay, name: PlayerName) -> list[str]:
    played, notes = replay.played, []
    if decided_by_count(played, debrief.exercise.options.settle):
        notes.append(_("The table never agreed, so the bot gave it to whoever most pointed at."))
    if tried := ", ".join(map(name, explainers(played))):
        notes.append(_("Tried to explain: {names}.", names=tried))
    if replay.objectors and not is_clash(played):
        notes.append(_("A computer or a stand-in caused this, so it is not counted as a clash."))
    return notes


def place_words(_: Language, played: RoundEnded) -> str:
    return _(
        "Game {game}, table {table}, set {set}, round {round}",
        game=played.game,
        table=played.table,
        set=played.set_number,
        round=played.number,
    )


def no_replays(_: Language, debrief: Debrief) -> str:
    if not debrief.rounds:
        return _(NO_ROUNDS)
    return _(
        "There was no clash: in every round, the sheets at the table named the same winner. "
        "Sheets only meet once players have changed tables."
    )
