from functools import partial

from engine.card_night import entrants, games
from engine.card_night.state import CardNight
from engine.events import Ending
from engine.match import Operations


def _after_restore(night: CardNight, if_late: str | None) -> tuple[str, str | None]:
    if night.in_lobby:
        return "a card night's lobby", (
            "If it has been played since, those results are lost and it closes without a message. "
            "Otherwise it is back, with the sign-ups that it had then."
        )
    return "a card night", if_late and f"{if_late}, it ends, and only its finished sets count."


OPERATIONS = Operations(
    state=CardNight,
    names=("card_night",),
    due=games.due,
    advance=games.advance,
    # Unlike a host's stop, this does not end a weekly series.
    abort=partial(games.close, ending=Ending.FAILED),
    remove_user=entrants.remove_user,
    after_long_break=partial(games.interrupt, ending=Ending.INTERRUPTED),
    after_restore=_after_restore,
)
