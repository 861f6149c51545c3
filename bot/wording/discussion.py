"""The six topics of the talk afterwards."""

from typing import NamedTuple

from bot.wording.figures import by_count, share
from bot.wording.language import Language
from engine.debrief import Debrief
from engine.phrases import N_


class Topic(NamedTuple):
    """`survey` names the question whose totals belong with this topic."""

    title: str
    questions: tuple[str, ...]
    survey: str | None = None


TOPICS = (
    Topic(
        N_("How did you feel?"),
        (
            N_("Think of the first pile that went to the wrong person. How did that feel?"),
            N_("What was it like to arrive at a table, or to have someone arrive at yours?"),
        ),
        "feeling",
    ),
    Topic(
        N_("What happened?"),
        (
            N_("When did you first notice that something was off, and how did you explain it?"),
            N_("How did your table decide who got a pile, without a word?"),
        ),
        "cause",
    ),
    Topic(
        N_("What did you learn?"),
        (
            N_("What did you assume about the others that turned out to be untrue?"),
            N_("What made you so sure of rules that you had only just learned?"),
        ),
        "response",
    ),
    Topic(
        N_("Where does this happen in life?"),
        (
            N_("When did you last join a group whose rules nobody thought to tell you?"),
            N_("Which of your own group's rules would a newcomer only find by breaking them?"),
        ),
    ),
    Topic(
        N_("What if?"),
        (
            N_("What if you had been allowed one sentence? What would you have said, or asked?"),
            N_("What if a prize, or your job, had depended on the score?"),
        ),
    ),
    Topic(
        N_("What next?"),
        (
            N_("The next time someone seems plainly wrong, what will you ask first?"),
            N_("What is one thing you will do for the next person who joins your group?"),
        ),
    ),
)


def questions(_: Language, debrief: Debrief, topic: int) -> list[str]:
    """A topic's questions, led by one about this room's own figures where it has any."""
    own = _from_figures(_, debrief, topic)
    return ([own] if own else []) + [_(question) for question in TOPICS[topic].questions]


def _from_figures(_: Language, debrief: Debrief, topic: int) -> str | None:
    group = debrief.group
    total, newcomers, minorities = group.total, group.newcomers, group.minorities
    match topic:
        case 0 if total.clashes:
            return _(
                "Rounds with a clash: {share}. What was it like to be in one?",
                share=share(_, total.clashes, total.rounds),
            )
        case 1 if total.split:
            return _(
                "Rounds in which sheets named different winners: {share}. How many did you notice?",
                share=share(_, total.split, total.rounds),
            )
        case 2 if total.quiet:
            return _(
                "Disagreements in which nobody objected: {share}. "
                "What can you tell from someone's silence, and what not?",
                share=share(_, total.quiet, total.split),
            )
        case 3 if newcomers.total:
            figure = _(
                "Disagreements that a newcomer to the table won: {share}.",
                share=share(_, newcomers.challenger, newcomers.total),
            )
            asked = _("Who adapts to whom where you work or live?")
            return " ".join(filter(None, (figure, by_count(_, newcomers), asked)))
        case 4 if minorities.total:
            figure = _(
                "Disagreements that the majority won: {share}.",
                share=share(_, minorities.favourite, minorities.total),
            )
            asked = _("What if the numbers had been the other way round?")
            return " ".join(filter(None, (figure, by_count(_, minorities), asked)))
        case 5 if total.fingers:
            return _(
                "Times that someone went along with other rules than their own: {share}. "
                "How would you like your group to settle on its rules?",
                share=share(_, total.went_along, total.fingers),
            )
    return None
