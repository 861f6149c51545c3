"""Put the discussion's topics into words. A trainer's own text is returned unescaped."""

from typing import NamedTuple

from bot.wording.figures import by_count_caution, share
from bot.wording.language import Language
from engine.exercise.debrief import Debrief
from engine.exercise.questions import Topic
from engine.phrases import N_


class _Standard(NamedTuple):
    """`survey` names the question whose totals belong with it. `alone` are for a solo player."""

    title: str
    questions: tuple[str, ...]
    survey: str | None = None
    alone: tuple[str, ...] = ()


_FIRST_PILE = N_("Think of the first pile that went to the wrong person. How did that feel?")
_NOTICED = N_("When did you first notice that something was off, and how did you explain it?")
_ASK_FIRST = N_("The next time someone seems plainly wrong, what will you ask first?")
_STANDARD = {
    "feelings": _Standard(
        N_("How did you feel?"),
        (
            _FIRST_PILE,
            N_("What was it like to arrive at a table, or to have someone arrive at yours?"),
        ),
        "feeling",
        alone=(_FIRST_PILE, N_("What was it like to arrive at a new table?")),
    ),
    "events": _Standard(
        N_("What happened?"),
        (_NOTICED, N_("How did your table decide who got a pile, without a word?")),
        "cause",
        alone=(_NOTICED, N_("What did you do when the others pointed elsewhere?")),
    ),
    "lessons": _Standard(
        N_("What did you learn?"),
        (
            N_("What did you assume about the others that turned out to be untrue?"),
            N_("What made you so sure of rules that you had only just learned?"),
        ),
        "response",
    ),
    "life": _Standard(
        N_("Where does this happen in life?"),
        (
            N_("When did you last join a group whose rules nobody thought to tell you?"),
            N_("Which of your own group's rules would a newcomer only find by breaking them?"),
        ),
        alone=(
            N_("When were you last new somewhere, and nobody thought to tell you the rules?"),
            N_("Which of your own rules would a newcomer only find by breaking them?"),
        ),
    ),
    "what_if": _Standard(
        N_("What if?"),
        (
            N_("What if you had been allowed one sentence? What would you have said, or asked?"),
            N_("What if a prize, or your job, had depended on the score?"),
        ),
    ),
    "next": _Standard(
        N_("What next?"),
        (_ASK_FIRST, N_("What is one thing you will do for the next person who joins your group?")),
        alone=(
            _ASK_FIRST,
            N_("What is one thing you will do for the next newcomer whom you meet?"),
        ),
    ),
}


def title(_: Language, topic: Topic) -> str:
    return topic.title or _(_STANDARD[topic.key].title)


def questions(_: Language, topic: Topic) -> list[str]:
    return list(topic.questions or map(_, _STANDARD[topic.key].questions))


def questions_for(_: Language, debrief: Debrief, topic: Topic) -> list[str]:
    """Start with a question on this group's figures, unless the trainer has retitled the topic."""
    alone = debrief.exercise.solo
    # The other figures compare people.
    has_figure = not topic.title and (not alone or topic.key in ("feelings", "events"))
    own = _from_figures(_, debrief, topic.key) if has_figure else None
    for_solo = _STANDARD[topic.key].alone if alone else ()
    asked = [_(text) for text in for_solo] or questions(_, topic)
    return [own, *asked] if own else asked


def survey_question(topic: Topic) -> str | None:
    return None if topic.title else _STANDARD[topic.key].survey


def _from_figures(_: Language, debrief: Debrief, key: str) -> str | None:
    group = debrief.group
    total, newcomers, minorities = group.total, group.newcomers, group.minorities
    match key:
        case "feelings" if total.clashes:
            return _(
                "Rounds with a clash: {share}. What was it like to be in one?",
                share=share(_, total.clashes, total.rounds),
            )
        case "events" if total.disagreements:
            return _(
                "Rounds in which sheets named different winners: {share}. How many did you notice?",
                share=share(_, total.disagreements, total.rounds),
            )
        case "lessons" if total.quiet:
            return _(
                "Disagreements in which nobody objected: {share}. "
                "What can you tell from someone's silence, and what not?",
                share=share(_, total.quiet, total.disagreements),
            )
        case "life" if newcomers.total:
            figure = _(
                "Disagreements settled by a newcomer's rules: {share}.",
                share=share(_, newcomers.challenger, newcomers.total),
            )
            asked = _("Who adapts to whom where you work or live?")
            return " ".join(filter(None, (figure, by_count_caution(_, newcomers), asked)))
        case "what_if" if minorities.total:
            figure = _(
                "Disagreements settled by the majority's rules: {share}.",
                share=share(_, minorities.favourite, minorities.total),
            )
            asked = _("What if the numbers had been the other way round?")
            return " ".join(filter(None, (figure, by_count_caution(_, minorities), asked)))
        case "next" if total.fingers:
            return _(
                "Times that someone went along with other rules than their own: {share}. "
                "How would you like your group to settle on its rules?",
                share=share(_, total.went_along, total.fingers),
            )
    return None
