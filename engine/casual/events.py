from dataclasses import dataclass

from engine.events import Ending, TableNews


@dataclass(frozen=True, slots=True)
class GameEnded(TableNews):
    ending: Ending
