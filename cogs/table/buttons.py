"""Buttons that stand on more than one kind of message."""

from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.message import Button


def silent_buttons(fmt: Formatter) -> tuple[Button, ...]:
    """Slash commands do not work in the hall."""
    _ = fmt._
    return scores(fmt), call_trainer(fmt), leave(fmt)


def call_trainer(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Call the trainer"), "call")


def scores(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Standings"), "scores")


def join(fmt: Formatter, *mark: int, lit: bool = False) -> Button:
    """A mark says that the message is not the lobby."""
    _ = fmt._
    return fmt.button(
        _("Join"), "join", *mark, style=ButtonStyle.success if lit else ButtonStyle.secondary
    )


def leave(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Leave"), "leave")


def rules(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Rules"), "rules")


def read_rules(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Read the rules"), "rules", style=ButtonStyle.success)


def answer_survey(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Answer the survey"), "survey", style=ButtonStyle.primary)


def my_story(fmt: Formatter, style: ButtonStyle = ButtonStyle.primary) -> Button:
    _ = fmt._
    return fmt.button(_("My story"), "story", style=style)
