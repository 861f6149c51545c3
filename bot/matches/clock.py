"""A match's deadlines are readings of its own clock, which can stand still."""

import time
from dataclasses import dataclass

# A clock that is this much off has not been looked at: the machine slept, or the process froze.
FROZEN_SECONDS = 10

# When nobody could play for longer than this, a match's people have gone.
LONG_BREAK_SECONDS = 60 * 60


@dataclass(slots=True)
class Clock:
    """A clock starts stopped, and counts seconds that pass, so the machine's date is no matter.

    `saved` is the reading at the match's last saved change, and `due` that of its next deadline.
    `behind` is how far it was behind the time of day when it last ran. Releases before format 8
    did not store that, so it is None for their games until those run again.
    """

    reading: float = 0
    saved: float = 0
    behind: float | None = 0
    due: float | None = None
    # The time of day at which it last started.
    started_at: float = 0
    # From the monotonic time to the reading.
    _offset: float | None = None

    @property
    def running(self) -> bool:
        return self._offset is not None

    def read(self, time_of_day: float) -> float:
        """Return the reading. If the process was frozen, stop the clock where the freeze began."""
        if self._offset is None:
            return self.reading
        reading = time.monotonic() + self._offset
        if self.due is not None and reading > max(self.due, self.reading) + FROZEN_SECONDS:
            self._offset = None
            return self.reading
        self.reading = reading
        # On Linux the monotonic time itself stands still while the machine sleeps.
        if self.seconds_lost(time_of_day) > FROZEN_SECONDS:
            self._offset = None
        return self.reading

    def start(self) -> None:
        self.started_at = self.reading + (self.behind or 0)
        self._offset = self.reading - time.monotonic()

    def stop(self, time_of_day: float, *, rewind: float = 0) -> None:
        """Stop, and take back `rewind` seconds in which, as is now known, nobody could play."""
        if self.running:
            self.reading = max(self.read(time_of_day) - rewind, self.saved)
            self._offset = None

    def seconds_lost(self, time_of_day: float) -> float:
        """Return how long the clock has been standing still."""
        return 0 if self.behind is None else time_of_day - self.behind - self.reading
