"""The survey's wording. Players read it before the reveal, so none of it may hint at the secret."""

from engine.phrases import N_

QUESTION_TEXT: dict[str, str] = {
    "feeling": N_("How did you mostly feel during the games?"),
    "cause": N_("If a round surprised you, what do you think was going on?"),
    "response": N_("What did you mostly do about it?"),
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
