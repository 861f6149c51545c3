from functools import partial

from engine.casual import ending, hosting
from engine.casual.state import CasualGame
from engine.events import Ending
from engine.match import Operations
from engine.step import Step, Timing, earliest
from engine.table import timeouts


def _due(game: CasualGame, timing: Timing) -> float | None:
    return earliest(timeouts.due(game.only_table), ending.abandoned_at(game.only_table, timing))


def _advance(game: CasualGame, step: Step) -> CasualGame:
    game = hosting.pass_hosting(game.at_table(step, 0, timeouts.advance))
    return ending.close_if_due(game, step)


def _after_restore(game: CasualGame, if_late: str | None) -> tuple[str, str | None]:
    return "a casual game", if_late and f"{if_late}, it ends, and only its finished sets count."


OPERATIONS = Operations(
    state=CasualGame,
    names=("casual",),
    due=_due,
    advance=_advance,
    abort=partial(ending.close, ending=Ending.STOPPED),
    remove_user=hosting.remove_user,
    after_long_break=ending.interrupt,
    after_restore=_after_restore,
)
