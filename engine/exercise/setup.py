"""A trainer can change an exercise's name, survey and discussion."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import TypeVar

from engine.errors import Reason, require
from engine.exercise.questions import SURVEY, TOPICS, Question, Topic
from engine.exercise.state import Exercise
from engine.step import Step

# The error messages repeat these limits.
NAME_LENGTH = TITLE_LENGTH = 60
QUESTION_LENGTH = 200
# What a phone shows whole on a button.
LABEL_LENGTH = 34
MAX_QUESTIONS = 8
MAX_CHOICES = 6
MAX_TOPICS = 10
MAX_IN_TOPIC = 5

K = TypeVar("K", Question, Topic)


def _require_editable(exercise: Exercise) -> None:
    """The buttons are the lobby's, but a form that was open as play began is not lost."""
    require(not exercise.solo, Reason.UNKNOWN_BUTTON)
    require(not exercise.finished, Reason.TOURNAMENT_OVER)


def set_name(exercise: Exercise, step: Step, *, name: str) -> Exercise:
    _require_editable(exercise)
    return replace(exercise, name=name[:NAME_LENGTH])


def set_question(
    exercise: Exercise, step: Step, *, key: str, text: str, labels: Sequence[str]
) -> Exercise:
    """Replace the question with this key, or else add one at the end."""
    _require_editable(exercise)
    require(0 < len(text) <= QUESTION_LENGTH, Reason.QUESTION_LENGTH)
    distinct = len({label.casefold() for label in labels}) == len(labels)
    require(distinct and len(labels) != 1 and len(labels) <= MAX_CHOICES, Reason.CHOICE_COUNT)
    require(all(len(label) <= LABEL_LENGTH for label in labels), Reason.CHOICE_LENGTH)
    key = _existing_or_new_key(exercise.questions, key)
    choices = tuple(f"{key}-{place}" for place in range(len(labels)))
    questions = _replace_or_append(exercise.questions, Question(key, choices, text, tuple(labels)))
    require(len(questions) <= MAX_QUESTIONS, Reason.TOO_MANY_QUESTIONS)
    return replace(exercise, questions=questions)


def set_topic(
    exercise: Exercise,
    step: Step,
    *,
    key: str,
    title: str | None,
    questions: Sequence[str] | None,
) -> Exercise:
    """Replace the topic with this key, or else add one. A part that is None stays as it is."""
    _require_editable(exercise)
    key = _existing_or_new_key(exercise.topics, key)
    topic = next((topic for topic in exercise.topics if topic.key == key), None)
    require(topic or (title is not None and questions is not None), Reason.STALE)
    topic = topic or Topic(key)
    if title is not None:
        require(0 < len(title) <= TITLE_LENGTH, Reason.TITLE_LENGTH)
        topic = replace(topic, title=title)
    if questions is not None:
        require(0 < len(questions) <= MAX_IN_TOPIC, Reason.TOPIC_SIZE)
        require(all(len(text) <= QUESTION_LENGTH for text in questions), Reason.QUESTION_LENGTH)
        topic = replace(topic, questions=tuple(questions))
    topics = _replace_or_append(exercise.topics, topic)
    require(len(topics) <= MAX_TOPICS, Reason.TOO_MANY_TOPICS)
    return replace(exercise, topics=topics)


def _existing_or_new_key(items: Sequence[K], key: str) -> str:
    taken = {item.key for item in items}
    return key if key in taken else next(k for k in map("own{}".format, count(1)) if k not in taken)


def _replace_or_append(items: tuple[K, ...], new: K) -> tuple[K, ...]:
    return tuple(({item.key: item for item in items} | {new.key: new}).values())


def remove_question(exercise: Exercise, step: Step, *, key: str) -> Exercise:
    _require_editable(exercise)
    return replace(exercise, questions=tuple(q for q in exercise.questions if q.key != key))


def remove_topic(exercise: Exercise, step: Step, *, key: str) -> Exercise:
    _require_editable(exercise)
    topics = tuple(topic for topic in exercise.topics if topic.key != key)
    require(topics, Reason.LAST_TOPIC)
    return replace(exercise, topics=topics)


def restore_survey(exercise: Exercise, step: Step) -> Exercise:
    _require_editable(exercise)
    return replace(exercise, questions=SURVEY)


def restore_discussion(exercise: Exercise, step: Step) -> Exercise:
    _require_editable(exercise)
    return replace(exercise, topics=TOPICS)
