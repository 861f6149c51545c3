"""A kind of play adds its own texts and buttons to a table's screens through a `Frame`."""

from dataclasses import dataclass

from bot.platform.message import Button


@dataclass(frozen=True, slots=True)
class Frame:
    """Its texts are already in the reader's language. An empty one adds nothing."""

    # How many games the tournament around the table has.
    games: int = 0
    # Why play stands still. It replaces the first line, and switches the cards off.
    pause: str = ""
    # The first line at a resting table, if its players are not simply to play on.
    resting: str = ""
    # What must not be missed, above the cards.
    news: str = ""
    # A message in a box of its own, above the panel.
    notice: str = ""
    # Small print, below the score.
    reminders: str = ""
    # These end a panel's last row.
    buttons: tuple[Button, ...] = ()
