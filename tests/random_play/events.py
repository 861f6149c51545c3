"""What the simulation notes for the checks, besides each `Commit`.

Every event has the simulated time `at` which it happened.
"""

from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Shown:
    """One version of a message. A private one has an `owner`, and one in a thread a `parent`.

    `mentioned` are those whom the bot meant to notify, and `notified` those whom Discord would.
    """

    at: float
    message: int
    channel: int
    parent: int | None
    owner: int | None
    viewers: frozenset[int]
    title: str
    text: str
    items: tuple[dict, ...]
    files: tuple[str, ...]
    mentioned: frozenset[int]
    notified: frozenset[int]

    @cached_property
    def match(self):
        """The match that its buttons belong to, or 0."""
        return max((match_in(item.get("custom_id", "")) for item in self.items), default=0)

    def __str__(self):
        labels = [item["label"] for item in self.items if "label" in item]
        return f"{self.text!r} {labels} {list(self.files) or ''}"


@dataclass(frozen=True)
class Deleted:
    """A message, or with no `message` a whole channel."""

    at: float
    channel: int
    message: int | None = None


@dataclass(frozen=True)
class Request:
    """A command, press or form. `data` is what Discord sent, and `source` the message pressed."""

    at: float
    user: int
    data: dict
    source: Shown | None = None
    label: str = ""
    command: str = ""

    @property
    def custom_id(self):
        return self.data.get("custom_id", "")

    def names(self, user):
        """Whether this person is in its options, in its menu's choice or in its button's ID."""
        return str(user) in str(self.data)


@dataclass(frozen=True)
class LeftServer:
    at: float
    user: int


@dataclass(frozen=True)
class BreakBegan:
    """From now on nobody can play: the bot is off, or cannot reach the server."""

    at: float


@dataclass(frozen=True)
class BreakEnded:
    at: float


@dataclass(frozen=True)
class BackedUp:
    at: float


@dataclass(frozen=True)
class Restored:
    """The database is again as it was at the last `BackedUp`."""

    at: float


def match_in(custom_id):
    parts = custom_id.split(":")
    return int(parts[2]) if len(parts) > 2 and parts[2].isdecimal() else 0


def verb_in(custom_id):
    return custom_id.split(":")[1]
