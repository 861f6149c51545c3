"""The hall's board and all panels share these texts about the exercise."""

from bot.platform.formatter import Formatter
from bot.platform.markup import channel_link, escape_but_links, lines
from bot.platform.message import Button
from cogs.exercise.screens import exercise_buttons
from engine.exercise.bell import WARNING_SECONDS
from engine.exercise.state import Phase
from engine.exercise.views import Progress
from engine.phrases import N_
from engine.table.clocks import GATHER_SECONDS

NO_RESULTS = N_("This tournament ended before any round of its games was finished.")
PRIVATE_PANEL = N_(
    "Your cards come in a private panel, which only you can see. If you lose it, press "
    "**Show hand** to get it back."
)
MAY_TALK = N_("You may talk again. Thank you for playing.")


def game_title(fmt: Formatter, progress: Progress) -> str:
    _ = fmt._
    return _("Game {number} of {total}", number=progress.game, total=progress.games)


def with_rehearsal_label(fmt: Formatter, title: str, *, rehearsal: bool) -> str:
    _ = fmt._
    word = _("Rehearsal")
    return f"{word} · {title}" if rehearsal else title


def silence(fmt: Formatter) -> str:
    _ = fmt._
    return _("🤫 Play in silence. After each round, the table itself decides who takes the pile.")


def clock(fmt: Formatter, progress: Progress) -> str:
    """Say when the bell rings, or why its clock has stopped."""
    return lines(pause(fmt, progress), bell(fmt, progress))


def pause(fmt: Formatter, progress: Progress) -> str:
    _ = fmt._
    if progress.awaits_trainer:
        return _("⏸️ **Paused, as the bot was away for over an hour.**")
    return _("⏸️ **The trainer has paused the game.**") if progress.paused else ""


def bell(fmt: Formatter, progress: Progress) -> str:
    _ = fmt._
    left = ""
    if progress.seconds_left is not None:
        minutes, seconds = divmod(round(progress.seconds_left), 60)
        time = f"{minutes}:{seconds:02}"
        left = _("🔔 Time until the bell: {time}.", time=time)
    if progress.paused:
        return left
    if progress.gather_until and progress.warned:
        return _("🔔 The clock is about to start.")
    if progress.gather_until:
        length = fmt.duration(GATHER_SECONDS)
        return _("🔔 The clock starts once everyone is here, or after {length}.", length=length)
    if progress.gathering:
        return left
    if progress.bell is None:
        return ""
    if progress.warned:
        return _("🔔 The bell rings within {length}.", length=fmt.duration(WARNING_SECONDS))
    time, length = fmt.time_of_day(progress.bell), fmt.duration(progress.game_seconds)
    return _("🔔 The bell rings at {time}. This game lasts {length}.", time=time, length=length)


def notice(fmt: Formatter, progress: Progress, table: int = 0) -> str:
    """Return the trainer's latest message to everyone or to this table."""
    _ = fmt._
    latest = next((n for n in reversed(progress.notices) if n.table in (0, table)), None)
    heading = _("📣 From the trainer")
    return lines(f"**{heading}**", escape_but_links(latest.text)) if latest else ""


def closing_words(
    fmt: Formatter, progress: Progress, home: int | None = None
) -> tuple[str, tuple[Button, ...]]:
    """Say what a player can do after the games. `home` is the channel in which to talk."""
    _ = fmt._
    if progress.phase is Phase.SURVEY:
        survey = exercise_buttons.answer_survey(fmt)
        words = _("🤫 Please answer a few questions, and stay silent until the trainer speaks.")
        return words, (survey,)
    onward = _("We go on in {channel}.", channel=channel_link(home)) if home else ""
    if progress.revealed:
        story = exercise_buttons.my_story(fmt)
        return lines(_("See how your own tournament went."), onward), (story,)
    return lines(_(MAY_TALK), onward), ()
