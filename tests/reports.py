"""A simulated tournament's report, made without a database."""

from datetime import datetime

from bot.documents.report import Report
from bot.wording.language import language_for
from engine.events import RoundEnded

ENGLISH = language_for("en")


def report_files(hall, *, named=False, _=ENGLISH, created=datetime(2026, 1, 5)):
    """The page, the rounds and the standings."""
    report = Report(_, hall.debrief(), named=named, created=created)
    report.rounds.add(hall.of(RoundEnded))
    return report.files()
