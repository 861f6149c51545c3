"""The survey's wording. Players read it before the reveal, so none of it may hint at the secret."""

from bot.wording.language import Language
from engine.phrases import N_
from engine.tournament.questions import Question

QUESTION_TEXT: dict[str, str] = {
    "feeling": N_("How did you mostly feel during the games?"),
    "cause": N_("If a round surprised you, what do you think was going on?"),
    "response": N_("What did you mostly do about it?"),
    "words": N_("In their own words"),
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
}


def question_text(_: Language, question: Question) -> str:
    """Like the labels it may be a trainer's own, and is not escaped."""
    return question.text or _(QUESTION_TEXT[question.key])


def choice_labels(_: Language, question: Question) -> dict[str, str]:
    labels = question.labels or [_(ANSWER_TEXT[choice]) for choice in question.choices]
    return dict(zip(question.choices, labels, strict=True))
