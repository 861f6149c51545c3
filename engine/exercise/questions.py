"""These are the questions that an exercise asks its players, and their pooled answers."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

MIN_ANSWERS = 5
MAX_WORDS_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Question:
    """Without `choices` it is answered in one's own words. No two questions share a choice.

    A trainer's own has its `text`, and `labels` for its choices. A standard one has neither, and
    is worded in each reader's language.
    """

    key: str
    choices: tuple[str, ...] = ()
    text: str = ""
    labels: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Topic:
    """A topic is one message of the discussion. Parts that are still standard are empty."""

    key: str
    title: str = ""
    questions: tuple[str, ...] = ()


# None of these may give the secret away.
SURVEY = (
    Question("feeling", ("amused", "curious", "confused", "frustrated", "calm")),
    Question(
        "cause",
        ("cheated", "others_misunderstood", "i_misunderstood", "bot_broken", "something_else"),
    ),
    Question("response", ("insisted", "gave_way", "watched", "gestured", "withdrew")),
)
OWN_WORDS = Question("words")
TOPICS = tuple(map(Topic, ("feelings", "events", "lessons", "life", "what_if", "next")))
REFLECTION = (
    Question("realised", ("at_once", "later", "afterwards", "at_reveal", "knew")),
    Question("intention"),
    Question("useful", ("very", "fairly", "a_little", "not_at_all")),
)


class Result(NamedTuple):
    """`counts` is keyed by choice, and is empty if too few answered."""

    question: Question
    counts: dict[str, int]
    lines: list[str]


@dataclass(frozen=True, slots=True)
class Answers:
    """Answers are kept sorted and without names, so that not even their order tells who gave one.

    `answers` are choices, and `words` answer `OWN_WORDS`. Any other line is `written` beside its
    question's key. Whoever skips a question leaves an empty line.
    """

    answers: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    written: tuple[tuple[str, str], ...] = ()

    def to(self, question: Question) -> list[str]:
        if question.choices:
            return [choice for choice in self.answers if choice in question.choices]
        if question == OWN_WORDS:
            return list(self.words)
        return [line for key, line in self.written if key == question.key]

    def adding(self, question: Question, given: Iterable[str]) -> "Answers":
        if question.choices:
            return replace(self, answers=tuple(sorted((*self.answers, *given))))
        lines = [" ".join(words.split())[:MAX_WORDS_LENGTH] for words in given]
        if question == OWN_WORDS:
            return replace(self, words=tuple(sorted((*self.words, *lines))))
        keyed = ((question.key, line) for line in lines)
        return replace(self, written=tuple(sorted((*self.written, *keyed))))

    def without(self, question: Question) -> "Answers":
        return Answers(
            tuple(choice for choice in self.answers if choice not in question.choices),
            () if question == OWN_WORDS else self.words,
            tuple(line for line in self.written if line[0] != question.key),
        )

    def result(self, question: Question, least: int) -> Result:
        given = self.to(question)
        if not question.choices:
            return Result(question, {}, list(filter(None, given)))
        counted = question.choices if len(given) >= least else ()
        return Result(question, {choice: given.count(choice) for choice in counted}, [])


NO_ANSWERS = Answers()


@dataclass(frozen=True, slots=True)
class Reflection:
    """An answer is `waiting` until it is released into those that are `shown`."""

    shown: Answers = NO_ANSWERS
    waiting: Answers = NO_ANSWERS
    last_answered_at: float = 0


NO_REFLECTION = Reflection()
