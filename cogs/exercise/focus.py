"""What a panel of the exercise can be turned to."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.platform.formatter import Formatter
from bot.platform.message import Screen
from bot.platform.sync.open_panels import Focus
from engine.exercise.state import Exercise

SetupPage = Callable[[Formatter, Exercise], Screen]


@dataclass(frozen=True)
class TrainerFocus(Focus):
    """A page of tables, one watched table, a question to confirm, or a page of the set-up."""

    page: int = 0
    table: int | None = None
    question: Screen | None = None
    setup: SetupPage | None = None

    def after_press(self) -> "TrainerFocus":
        return TrainerFocus(page=self.page, table=self.table)


class SurveyFocus(Focus):
    """The entrant's next question of the survey."""
