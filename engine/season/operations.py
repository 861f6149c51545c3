"""A season has no deadline on its clock. The bot closes it by the time of day."""

from engine.match import Operations
from engine.season.state import Season, close

OPERATIONS = Operations(
    state=Season,
    names=("season",),
    abort=close,
    after_restore=lambda season, if_late: (
        f"season {season.number}",
        "If it has closed since the backup, it closes again with the points that it had then.",
    ),
)
