from dataclasses import dataclass

from engine.events import Event


@dataclass(frozen=True, slots=True)
class TryEnded(Event):
    pass
