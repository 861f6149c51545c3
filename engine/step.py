"""Every action is given a `Step`, which holds the time and collects the events."""

from collections.abc import Callable
from dataclasses import dataclass, field

from engine.events import Event


@dataclass(frozen=True, slots=True)
class Timing:
    """All are in seconds, and zero switches a timer off. `pace` is a computer's pause."""

    turn: float
    pace: float
    objection: float
    dispute: float


@dataclass(frozen=True, slots=True)
class Step:
    """`should_extend_turn` is true for a user whom Discord may have kept from seeing their turn."""

    now: float
    timing: Timing
    should_extend_turn: Callable[[int], bool] = lambda user: False
    events: list[Event] = field(default_factory=list)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def after(self, seconds: float) -> float | None:
        return self.now + seconds if seconds else None

    def reached(self, deadline: float | None) -> bool:
        return deadline is not None and deadline <= self.now


def earliest(*times: float | None) -> float | None:
    return min((time for time in times if time is not None), default=None)
