"""A trainer's panel names here whoever needs attention."""

from collections.abc import Iterable, Sequence

from bot.platform.formatter import Formatter
from bot.platform.markup import in_pages, lines, short_list
from engine.exercise.attention import Missing
from engine.exercise.state import Phase
from engine.exercise.views import Overview
from engine.phrases import N_
from engine.players import Player
from engine.table.state import Stage

# The characters that one list of names may take on the panel.
NAMES_LENGTH = 260
_IN_PLAY = Phase.LEARNING, Phase.SILENCE
_SENTENCES = {
    Missing.NOT_ARRIVED: N_("❔ Not arrived: {names}."),
    Missing.NOT_READ: N_("📖 Not read the rules: {names}."),
    Missing.WAITING: N_("⏳ Waiting for a seat: {names}."),
    Missing.IDLE: N_("💤 Idle: {names}."),
    Missing.NOT_PASSED: N_("✏️ Not passed the questions: {names}."),
    Missing.NOT_ANSWERED: N_("✏️ Not finished the survey: {names}."),
}


def as_many_as_fit(names: Sequence[str]) -> str:
    first_page = in_pages(names, NAMES_LENGTH, gap=len(", "), most=len(names))[0]
    return short_list(names, len(first_page))


def names_of(fmt: Formatter, players: Iterable[Player]) -> str:
    return as_many_as_fit([fmt.name(player) for player in players])


def callers(view: Overview) -> list[Player]:
    return [s.player for table in view.tables for s in table.seats + table.waiting if s.calling]


def attention(fmt: Formatter, view: Overview) -> str:
    _, calling = fmt._, callers(view) if view.progress.phase in _IN_PLAY else []
    calls = _("🙋 Calling you: {names}.", names=names_of(fmt, calling)) if calling else ""
    return lines(calls, not_ready(fmt, view))


def not_ready(fmt: Formatter, view: Overview) -> str:
    _ = fmt._
    people = (_(_SENTENCES[why], names=names_of(fmt, who)) for why, who in view.missing.items())
    tables = [
        str(table.number)
        for table in view.tables
        if table.last_round and table.stage is Stage.PLAYING
    ]
    if not tables:
        return lines(*people)
    still_playing = _.ngettext(
        "🖐️ Still in its last round: table {numbers}.",
        "🖐️ Still in their last round: tables {numbers}.",
        len(tables),
        numbers=as_many_as_fit(tables),
    )
    return lines(*people, still_playing)
