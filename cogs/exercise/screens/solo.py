"""A solo player has no trainer, so these screens lead them from the opening to the end."""

from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Button, Row, Screen
from cogs.exercise.screens import exercise_buttons
from cogs.table import buttons
from engine.exercise.events import Section
from engine.exercise.state import Phase
from engine.exercise.views import Progress
from engine.phrases import N_

# None is the player's story.
_ORDER = (Section.SHEETS, Section.CLASHES, None, Section.CHARTS, Section.DISCUSSION)

LEAVE_QUESTION = N_("Leave before the end? You cannot come back to these games.")


def opening(fmt: Formatter, games: int) -> Screen:
    _ = fmt._
    text = paragraphs(
        _("About ten minutes, against computers. Only you can see it."),
        lines(
            _("1. Learn a quick card game, and practise until you are sure."),
            _("2. Play {number} short games, and move up a table after each.", number=games),
            _("3. Look back on how it went."),
        ),
        _("Read the rules well: they are taken away after the practice."),
    )
    read = exercise_buttons.read_rules(fmt)
    return Screen(_("A tournament by yourself"), text, ((read, buttons.leave(fmt)),))


def after_games(
    fmt: Formatter, progress: Progress, *, surveyed: bool
) -> tuple[str, tuple[Button, ...]]:
    _, highlighted = fmt._, ButtonStyle.primary
    reveal = fmt.button(_("Reveal"), "reveal")
    if progress.revealed:
        return _("See how your own tournament went."), (
            _button_to(fmt, Section.SHEETS, highlighted),
        )
    if progress.closed:
        row = (reveal,) if progress.game else ()
        return _("You have left. `/tournament solo` starts afresh."), row
    if progress.phase is Phase.SURVEY and not surveyed:
        survey = exercise_buttons.answer_survey(fmt)
        return _("First a few questions on how it went."), (survey, reveal, buttons.leave(fmt))
    question = _("How did that feel, and what was going on? Think, then press **Reveal**.")
    return question, (reveal._replace(style=highlighted), buttons.leave(fmt))


def navigation_buttons(fmt: Formatter, at: Section | None, page: int = 0, pages: int = 1) -> Row:
    """Return buttons for back, the next page and the next part. The next step is highlighted."""
    _, place, more = fmt._, _ORDER.index(at), page + 1 < pages
    row = []
    if page:
        row.append(fmt.button(_("Back"), "turn", at, page - 1))
    elif place:
        row.append(_button_to(fmt, _ORDER[place - 1])._replace(label=_("Back")))
    if more:
        row.append(fmt.button(_("Next page"), "turn", at, page + 1, style=ButtonStyle.primary))
    if place + 1 < len(_ORDER):
        style = ButtonStyle.secondary if more else ButtonStyle.primary
        row.append(_button_to(fmt, _ORDER[place + 1], style))
    elif not more:
        # Not sooner, or it would lead past the reflection.
        row.append(finish(fmt))
    return tuple(row)


def _button_to(
    fmt: Formatter, part: Section | None, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    _ = fmt._
    if part is None:
        return exercise_buttons.my_story(fmt, style)
    labels = {
        Section.SHEETS: _("Sheets"),
        Section.CLASHES: _("Clashes"),
        Section.CHARTS: _("Charts"),
        Section.DISCUSSION: _("Discussion"),
    }
    return fmt.button(labels[part], "turn", part, 0, style=style)


def finish(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Finish"), "ending", style=ButtonStyle.primary)


def ending(fmt: Formatter) -> Screen:
    _ = fmt._
    text = paragraphs(
        _("**Report** gives you all of it to keep."),
        _(
            "To run it for real you need six or more players who have never played, and an hour. "
            "Keep the secret from them."
        ),
        lines(
            _("`/tournament check` tries whether this server is ready."),
            _("`/tournament create computers:12` is a rehearsal of your part."),
            _("`/tournament create` is the real thing, with a panel that names each step."),
        ),
    )
    report = fmt.button(_("Report"), "report", style=ButtonStyle.primary)
    again = _button_to(fmt, Section.SHEETS)._replace(label=_("Look back"))
    return Screen(_("That was the whole exercise"), text, ((report, again),))
