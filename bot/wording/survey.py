"""The survey's standard questions come before the reveal, so they give no hint."""

from bot.wording.language import Language
from bot.wording.user_text import readable
from engine.exercise.questions import Question
from engine.phrases import N_

QUESTION_TEXT: dict[str, str] = {
    "feeling": N_("How did you mostly feel during the games?"),
    "cause": N_("If a round surprised you, what do you think was going on?"),
    "response": N_("What did you mostly do about it?"),
    "words": N_("Own words"),
    "realised": N_("When did you realise that the rules differed?"),
    "intention": N_("What will you do differently from now on?"),
    "useful": N_("How useful was this for you?"),
}
# Translators: these are button labels, of at most 34 characters.
ANSWER_TEXT: dict[str, str] = {
    "amused": N_("Amused"),
    "curious": N_("Curious"),
    "confused": N_("Confused"),
    "frustrated": N_("Frustrated"),
    "calm": N_("Calm"),
    "cheated": N_("Others cheated"),
    "others_misunderstood": N_("Others misunderstood"),
    "i_misunderstood": N_("I misunderstood"),
    "bot_broken": N_("The bot was broken"),
    "something_else": N_("Something else"),
    "insisted": N_("I stood my ground"),
    "gave_way": N_("I gave way"),
    "watched": N_("I watched the others"),
    "gestured": N_("I tried gestures"),
    "withdrew": N_("I stopped trying"),
    "at_once": N_("At the first odd round"),
    "later": N_("Later in the games"),
    "afterwards": N_("Just after the games"),
    "at_reveal": N_("Only at the reveal"),
    "knew": N_("I knew beforehand"),
    "very": N_("Very useful"),
    "fairly": N_("Fairly useful"),
    "a_little": N_("A little useful"),
    "not_at_all": N_("Not useful"),
}


def question_text(_: Language, question: Question) -> str:
    """The text may be a trainer's own, like the labels, and is not escaped."""
    return readable(question.text) or _(QUESTION_TEXT[question.key])


def choice_labels(_: Language, question: Question) -> dict[str, str]:
    labels = question.labels or [_(ANSWER_TEXT[choice]) for choice in question.choices]
    return dict(zip(question.choices, map(readable, labels), strict=True))
