from dataclasses import dataclass, replace

from engine.events import News
from engine.match import MatchState
from engine.step import Step


@dataclass(frozen=True, slots=True)
class SeasonClosed(News):
    known_by_title = True


@dataclass(frozen=True, slots=True)
class ChampionChanged(News):
    """A result was voided after the close. `times` counts how often that has changed the title."""

    times: int


@dataclass(frozen=True, slots=True)
class RoleRefused(News):
    """Discord refused to move the champion's role, with this error."""

    code: int
    text: str


@dataclass(frozen=True, kw_only=True)
class Season(MatchState):
    """It names nobody, since the league's table holds its champions.

    One that ends `by_hand` has had a first announcement already.
    """

    number: int
    by_hand: bool = False
    closed: bool = False
    corrections: int = 0
    role_refused: bool = False

    @property
    def kind(self) -> str:
        return "season"

    @property
    def over(self) -> bool:
        return self.closed


def close(season: Season, step: Step) -> Season:
    if season.closed:
        return season
    step.emit(SeasonClosed())
    return replace(season, closed=True)


def correct(season: Season, step: Step) -> Season:
    step.emit(ChampionChanged(season.corrections + 1))
    return replace(season, corrections=season.corrections + 1, role_refused=False)


def report_refusal(season: Season, step: Step, *, code: int, text: str) -> Season:
    """The bot keeps trying, but says so only once."""
    if season.role_refused:
        return season
    step.emit(RoleRefused(code, text))
    return replace(season, role_refused=True)
