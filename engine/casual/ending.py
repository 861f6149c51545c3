"""A casual game ends when it is played out, stopped, or left alone for too long."""

from dataclasses import replace

from engine.casual.events import GameEnded
from engine.casual.state import CasualGame
from engine.events import Ending
from engine.step import Step, Timing
from engine.table import sets
from engine.table.state import Stage, Table
from engine.table.timeouts import MISSES_BEFORE_STAND_IN

LOBBY_SECONDS = 15 * 60
DESERTED_SECONDS = 5 * 60
# This is reached only when turns are not timed.
INACTIVE_SECONDS = 60 * 60


def close(game: CasualGame, step: Step, ending: Ending) -> CasualGame:
    if game.over:
        return game
    table = sets.end_game(game.only_table, step, ending)
    if table.previous:
        step.emit(GameEnded(table.number, ending))
    return replace(game.with_table(table), barred=())


def interrupt(game: CasualGame, step: Step) -> CasualGame:
    """Its players were kept from finishing, so the set in play counts for nothing."""
    return close(game.with_table(sets.void_set(game.only_table, step)), step, Ending.INTERRUPTED)


def close_if_due(game: CasualGame, step: Step) -> CasualGame:
    table = game.only_table
    if table.stage is Stage.RESTING:
        return close(game, step, Ending.PLAYED_OUT)
    if step.reached(abandoned_at(table, step.timing)):
        return close(game, step, Ending.ABANDONED)
    return game


def abandoned_at(table: Table, timing: Timing) -> float | None:
    if table.over:
        return None
    if table.stage is Stage.LOBBY:
        return table.touched + LOBBY_SECONDS
    if not table.attended:
        return table.touched + DESERTED_SECONDS
    return (
        table.touched + INACTIVE_SECONDS + len(table.seats) * MISSES_BEFORE_STAND_IN * timing.turn
    )
