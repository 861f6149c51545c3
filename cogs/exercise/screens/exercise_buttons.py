"""Several of the exercise's screens share these buttons."""

from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.message import Button
from cogs.table.buttons import leave, scores


def silent_buttons(fmt: Formatter) -> tuple[Button, ...]:
    """These replace slash commands, which do not work in the hall."""
    return scores(fmt), call_trainer(fmt), leave(fmt)


def call_trainer(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Call the trainer"), "call")


def read_rules(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Read the rules"), "rules", style=ButtonStyle.success)


def answer_survey(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Answer the survey"), "survey", style=ButtonStyle.primary)


def my_story(fmt: Formatter, style: ButtonStyle = ButtonStyle.primary) -> Button:
    _ = fmt._
    return fmt.button(_("My story"), "story", style=style)
