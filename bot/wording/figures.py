"""Put the group's figures into words, ready to be drawn or listed."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.wording.debrief import NO_ROUNDS
from bot.wording.language import Language
from engine.exercise.debrief import Debrief
from engine.exercise.debrief.group import Contest, GroupFigures
from engine.phrases import N_

# A chart of fewer rounds would make chance look like a pattern.
MIN_CASES = 5

TOO_LITTLE = N_("There is too little here to tell a pattern.")
REHEARSAL = N_("This is a rehearsal: computers played, and drew their survey answers at random.")


class Bar(NamedTuple):
    label: str
    part: int
    whole: int


class Figure(NamedTuple):
    """Without `enough` behind it, a figure is given in words and never drawn.

    Its `caution` says what not to read into it.
    """

    title: str
    about: str
    bars: Sequence[Bar]
    enough: bool = True
    caution: str = ""


def percent(part: int, whole: int) -> int:
    """Round a half up, unlike `round`."""
    return (200 * part + whole) // (2 * whole)


def share(_: Language, part: int, whole: int) -> str:
    return _("{part} of {whole} ({percent}%)", part=part, whole=whole, percent=percent(part, whole))


def bar_lines(_: Language, figure: Figure) -> list[str]:
    return [labelled(_, bar.label, share(_, bar.part, bar.whole)) for bar in figure.bars]


def labelled(_: Language, label: str, value: object) -> str:
    return _("{label}: {value}", label=label, value=value)


def figures_of(_: Language, debrief: Debrief) -> list[Figure]:
    group = debrief.group
    if debrief.exercise.solo:
        # These claim no pattern: they are a record of what one player met.
        met = (_disagreements(_, group), _clashes(_, group), _own_going_along(_, group))
        return [figure._replace(enough=True) for figure in met if figure.bars]
    makers = (_clashes, _quiet, _newcomers, _minorities, _going_along)
    return [make(_, group) for make in makers if group.total.disagreements]


def heading(_: Language, debrief: Debrief) -> str:
    return _("What you met") if debrief.exercise.solo else _("What the room did")


def which_rounds_count(_: Language, debrief: Debrief) -> str:
    if debrief.exercise.solo:
        return _(
            "Only the rounds at your own table count, with the computers as its other players."
        )
    if debrief.exercise.rehearsal:
        return _(REHEARSAL)
    return _("Only rounds with two or more people count. Computers and stand-ins are left out.")


def no_figures(_: Language, debrief: Debrief) -> str:
    if not debrief.rounds:
        return _(NO_ROUNDS)
    if not debrief.group.total.rounds:
        return _("These figures compare people, and no round had two people at one table.")
    return _("People's sheets never named different winners, so there is nothing to chart.")


def _disagreements(_: Language, group: GroupFigures) -> Figure:
    return Figure(
        _("Disagreements by game"),
        _("This counts the rounds in which the sheets at the table named different winners."),
        [
            Bar(_game(_, game), tally.disagreements, tally.rounds)
            for game, tally in group.games.items()
        ],
    )


def _clashes(_: Language, group: GroupFigures) -> Figure:
    return Figure(
        _("Clashes by game"),
        _("This counts the rounds in which sheets named different winners and someone objected."),
        [Bar(_game(_, game), tally.clashes, tally.rounds) for game, tally in group.games.items()],
        enough=group.total.clashes >= MIN_CASES,
    )


def _quiet(_: Language, group: GroupFigures) -> Figure:
    return Figure(
        _("Disagreements that passed quietly"),
        _("When sheets named different winners, how often did nobody object?"),
        [
            Bar(_game(_, game), t.quiet, t.disagreements)
            for game, t in group.games.items()
            if t.disagreements
        ],
        enough=group.total.disagreements >= MIN_CASES and group.total.quiet > 0,
    )


def _game(_: Language, number: int) -> str:
    return _("Game {number}", number=number)


def _newcomers(_: Language, group: GroupFigures) -> Figure:
    return Figure(
        _("Newcomers and locals"),
        _(
            "Locals learned their rules at that table, and newcomers at another. When their sheets "
            "named different winners, who got the pile?"
        ),
        _sides(_, group.newcomers, _("The locals' winner"), _("A newcomer's winner")),
        enough=group.newcomers.total >= MIN_CASES,
        caution=by_count_caution(_, group.newcomers),
    )


def _minorities(_: Language, group: GroupFigures) -> Figure:
    return Figure(
        _("Majority and minority"),
        _("When more people's sheets named one winner than another, who got the pile?"),
        _sides(_, group.minorities, _("The majority's winner"), _("A minority's winner")),
        enough=group.minorities.total >= MIN_CASES,
        caution=by_count_caution(_, group.minorities),
    )


def by_count_caution(_: Language, contest: Contest) -> str:
    if not contest.by_count:
        return ""
    return _(
        "In {share} the table never agreed, and the pile went to whoever most people pointed at. "
        "That was the bot's rule, not the players' choice.",
        share=share(_, contest.by_count, contest.total),
    )


def _sides(_: Language, contest: Contest, favourite: str, challenger: str) -> list[Bar]:
    counts = (
        (favourite, contest.favourite),
        (challenger, contest.challenger),
        (_("Someone else"), contest.neither),
        (_("Nobody"), contest.unscored),
    )
    return [Bar(label, count, contest.total) for label, count in counts if contest.total]


def _going_along(_: Language, group: GroupFigures) -> Figure:
    games = group.games.items()
    caution = _("This cannot tell who understood from who gave in.")
    return Figure(
        _("Going along with other rules"),
        _(
            "When sheets named different winners, how often did people point at the winner by "
            "someone else's sheet?"
        ),
        [Bar(_game(_, game), t.went_along, t.fingers) for game, t in games if t.fingers],
        enough=min(group.total.disagreements, group.total.fingers) >= MIN_CASES,
        caution=caution if group.total.went_along else "",
    )


def _own_going_along(_: Language, group: GroupFigures) -> Figure:
    about = _(
        "When sheets named different winners, how often did you point at the winner by someone "
        "else's sheet?"
    )
    return _going_along(_, group)._replace(about=about, caution="")


def more_in_report(_: Language, count: int) -> str:
    return _.ngettext(
        "{count} more is in the report.",
        "{count} more are in the report.",
        count,
    )
