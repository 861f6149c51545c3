"""A day and a try have no deadlines on their clocks. The bot ends them by the time of day."""

from functools import partial

from engine.daily import playing
from engine.daily.state import DailyTry, Day
from engine.events import Ending
from engine.match import Operations

DAY = Operations(
    state=Day,
    names=("day",),
    abort=playing.end_day,
    after_restore=lambda day, if_late: (
        f"the daily deal of {day.date}",
        "Results made since the backup are lost. If the day is not over, their players can try "
        "again.",
    ),
)

TRY = Operations(
    state=DailyTry,
    names=("daily_try",),
    abort=partial(playing.end_try, ending=Ending.INTERRUPTED),
    remove_user=lambda daily, step, user: playing.end_try(daily, step, Ending.STOPPED),
    after_restore=lambda daily, if_late: (
        f"a try at the daily deal of {daily.date}",
        "It goes on if the day is not over. Otherwise only its finished sets are rated.",
    ),
)
