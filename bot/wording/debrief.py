"""Sheets and replays in words, shared by the screens and the report."""

from collections.abc import Callable
from typing import NamedTuple

from bot.wording.language import N_, Language
from bot.wording.names import SUIT_WORDS
from bot.wording.sheet import why
from engine.cards import Card
from engine.debrief import Debrief
from engine.debrief.replays import Cause, Outcome, Replay
from engine.debrief.rounds import cards_of
from engine.events import RoundEnded
from engine.rules import Ace, Rules
from engine.sheets import Sheet
from engine.tournament.state import Tournament

# Gives a player's name by their number, made safe for wherever it is going.
Namer = Callable[[int], str]

SHEETS_TITLE = N_("The tables had different rules")
SHEETS_LEAD = N_(
    "Every table learned from a sheet that looked like all the others. "
    "The only mark was in the title all along: look at the capital letter."
)
SHEETS_NOTE = N_("The differences are in bold. Everything else was the same on every sheet.")
NO_ROUNDS = N_("No round was finished in silence, so there is nothing to look back on.")
OWN_WORDS = N_("In their own words")

_CLASHES = {
    Cause.ACE: N_("A clash over the Ace"),
    Cause.THUMBS: N_("A clash over thumbs"),
    Cause.BOTH: N_("A clash over the Ace and thumbs"),
}
_OUTCOMES = {
    Outcome.LOCALS: N_("{name} got the pile, as the locals' sheet says."),
    Outcome.NEWCOMERS: N_("{name} got the pile, as a newcomer's sheet says."),
    Outcome.NOBODY: N_("{name} got the pile, though no sheet at the table says so."),
}


def ace_words(_: Language, rules: Rules) -> str:
    return _("Ace highest") if rules.ace is Ace.HIGHEST else _("Ace lowest")


def thumbs_words(_: Language, rules: Rules) -> str:
    if rules.thumbs is None:
        return _("no thumbs")
    return _("{suit} {sign} are thumbs", suit=_(SUIT_WORDS[rules.thumbs]), sign=rules.thumbs)


def rules_words(_: Language, rules: Rules) -> str:
    return f"{ace_words(_, rules)}, {thumbs_words(_, rules)}"


class SheetRow(NamedTuple):
    """Each of `rules` comes with whether the sheets in play differ on it."""

    title: str
    capital: str
    rules: tuple[tuple[str, bool], ...]
    tables: str


def sheet_rows(_: Language, tournament: Tournament) -> list[SheetRow]:
    tables: dict[Sheet, list[str]] = {}
    for table in tournament.tables:
        tables.setdefault(table.sheet, []).append(str(table.number))
    aces = len({sheet.rules.ace for sheet in tables}) > 1
    thumbs = len({sheet.rules.thumbs for sheet in tables}) > 1
    return [
        SheetRow(
            sheet.title,
            "".join(filter(str.isupper, sheet.title)),
            ((ace_words(_, sheet.rules), aces), (thumbs_words(_, sheet.rules), thumbs)),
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
        title=_(_CLASHES[replay.cause]) if replay.objectors else _("Nobody objected"),
        place=place_words(_, played),
        turns=_turns(_, debrief, replay, name),
        verdicts=[
            (_("By the rules of {names}:", names=", ".join(names)), reason)
            for reason, names in readers.items()
        ],
        outcome=outcome,
    )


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
