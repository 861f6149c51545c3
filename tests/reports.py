"""A simulated tournament's report, made without a database."""

from datetime import datetime

from bot.documents.report import Report
from bot.wording.language import language_for
from engine.events import RoundEnded
from engine.exercise import reflection

ENGLISH = language_for("en")


def report_files(hall, *, named=False, _=ENGLISH, created=datetime(2026, 1, 5)):
    """The page, the rounds and the standings."""
    report = Report(_, hall.debrief(), named=named, created=created)
    report.rounds.add(hall.of(RoundEnded))
    return report.files()


def reflect(hall, intentions):
    """As many players as there are intentions answer the reflection."""
    people = [player.user for player in hall.state.players if player.user]
    for user, line in zip(people, intentions, strict=False):
        for key, given in (("realised", "later"), ("intention", line), ("useful", "very")):
            hall.do(reflection.answer, user=user, key=key, given=given)
    hall.do(reflection.release)
    return hall
