"""Sheets and replays in words, shared by the screens and the report."""

from collections.abc import Callable
from typing import Any, NamedTuple

from babel.lists import format_list

from bot.wording.language import Language
from bot.wording.names import say
from bot.wording.sheet import why
from engine.cards import Card
from engine.debrief import Debrief
from engine.debrief.replays import Outcome, Replay
from engine.debrief.rounds import cards_of
from engine.differences.difference import Difference
from engine.events import RoundEnded
from engine.phrases import N_
from engine.rules import Rules, differences_among
from engine.sheets import Sheet
from engine.tournament.state import Tournament

# Gives a player's name by their number, made safe for wherever it is going.
Namer = Callable[[int], str]

SHEETS_TITLE = N_("The tables had different rules")
SHEETS_LEAD = N_(
    "Every table learned from a sheet that looked like all the others. "
    "The only mark was in the title all along: look at the capital letter."
)
SHEETS_NOTE = N_("Everything else was the same on every sheet.")
NO_ROUNDS = N_("No round was finished in silence, so there is nothing to look back on.")
OWN_WORDS = N_("In their own words")

_OUTCOMES = {
    Outcome.LOCALS: N_("{name} got the pile, as the locals' sheet says."),
    Outcome.NEWCOMERS: N_("{name} got the pile, as a newcomer's sheet says."),
    Outcome.NOBODY: N_("{name} got the pile, though no sheet at the table says so."),
}


def differences_in_play(tournament: Tournament) -> list[Difference[Any]]:
    return differences_among({sheet.rules for sheet in tournament.sheets})


def rules_words(_: Language, tournament: Tournament, rules: Rules) -> str:
    """What set these rules apart in this tournament."""
    return ", ".join(say(_, d.summary(rules.value(d))) for d in differences_in_play(tournament))


class SheetRow(NamedTuple):
    title: str
    capital: str
    rules: str
    tables: str


def sheet_rows(_: Language, tournament: Tournament) -> list[SheetRow]:
    tables: dict[Sheet, list[str]] = {}
    for table in tournament.tables:
        tables.setdefault(table.sheet, []).append(str(table.number))
    return [
        SheetRow(
            sheet.title,
            "".join(filter(str.isupper, sheet.title)),
            rules_words(_, tournament, sheet.rules),
            _.ngettext("Table {numbers}", "Tables {numbers}", len(at), numbers=", ".join(at)),
        )
        for sheet, at in tables.items()
    ]


class Turn(NamedTuple):
    card: Card
    name: str
    roles: str
    signs: str


class ReplayWords(NamedTuple):
    """`verdicts` pair whose sheets are meant with what those sheets say."""

    title: str
    place: str
    turns: list[Turn]
    verdicts: list[tuple[str, str]]
    outcome: str


def replay_words(_: Language, debrief: Debrief, replay: Replay, name: Namer) -> ReplayWords:
    played = replay.played
    readers: dict[str, list[str]] = {}
    for part in played.parts:
        reason = why(_, cards_of(played), part.rules)
        readers.setdefault(reason, []).append(name(part.player))
    if played.winner is None:
        outcome = _("Nobody got the pile.")
    else:
        outcome = _(_OUTCOMES[replay.outcome], name=name(played.winner))
    return ReplayWords(
        title=_clash_title(_, replay) if replay.objectors else _("Nobody objected"),
        place=place_words(_, played),
        turns=_turns(_, debrief, replay, name),
        verdicts=[
            (_("By the rules of {names}:", names=", ".join(names)), reason)
            for reason, names in readers.items()
        ],
        outcome=outcome,
    )


def _clash_title(_: Language, replay: Replay) -> str:
    subjects = [say(_, difference.subject) for difference in replay.cause]
    listed = format_list(subjects, locale=_.locale)
    return _("A clash over {subjects}", subjects=listed)


def _turns(_: Language, debrief: Debrief, replay: Replay, name: Namer) -> list[Turn]:
    turns = []
    for part in replay.played.parts:
        roles, signs = [], []
        if debrief.homes[part.player] != replay.played.table:
            roles.append(_("newcomer"))
        if not part.by_person and part.player in debrief.pseudonyms:
            roles.append(_("stand-in"))
        if part.player in replay.objectors:
            signs.append(_("objected"))
        if part.finger == part.player:
            signs.append(_("claimed the pile"))
        elif part.finger is not None:
            signs.append(_("pointed at {name}", name=name(part.finger)))
        turns.append(Turn(part.card, name(part.player), ", ".join(roles), ", ".join(signs)))
    return turns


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
