"""The players' survey, one question to a screen."""

from functools import partial

import discord
from discord import ButtonStyle

from bot.matches.records import Match
from bot.platform.message import Screen
from bot.wording.survey import ANSWER_TEXT, QUESTION_TEXT
from cogs.interaction.guards import Who
from cogs.interaction.request import Request
from cogs.interaction.router import RoutedCog, button
from cogs.screens.formatter import in_rows, paragraphs
from engine.actions import on_tournament
from engine.tournament import survey


def _question(request: Request, match: Match) -> Screen:
    _, fmt = request._, request.formatter(match.id)
    at = survey.next_question(match.tournament, request.user)
    questions = list(survey.QUESTIONS.items())
    if at > len(questions):
        return Screen(text=_("Thank you. Please stay silent until the trainer speaks."))
    title = _("Question {number} of {total}", number=at + 1, total=len(questions) + 1)
    if at == len(questions):
        text = _("Add one line of your own? The trainer reads it, without your name.")
        write = fmt.button(_("Write a line"), "write", style=ButtonStyle.primary)
        return Screen(title, text, ((write, fmt.button(_("Skip"), "wrote")),))
    question, choices = questions[at]
    text = paragraphs(f"**{_(QUESTION_TEXT[question])}**", _("Only totals are ever shown."))
    buttons = [fmt.button(_(ANSWER_TEXT[choice]), "answer", choice) for choice in choices]
    return Screen(title, text, in_rows(buttons, 2))


class SurveyCog(RoutedCog):
    @button("survey", Who.ANYONE)
    async def press_survey(self, request: Request, match: Match) -> None:
        await request.send(_question(request, match))

    @button("answer", Who.ANYONE)
    async def press_answer(self, request: Request, match: Match, choice: str) -> None:
        answer = partial(survey.answer, user=request.user, choice=choice)
        await request.show(_question(request, await request.act(match, on_tournament(answer))))

    @button("write", Who.ANYONE)
    async def press_write(self, request: Request, match: Match) -> None:
        _ = request._
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="words", max_length=survey.MAX_WORDS_LENGTH
        )
        await request.prompt(
            _("Write a line"),
            request.formatter(match.id).id("wrote"),
            _("In your own words"),
            field,
        )

    @button("wrote", Who.ANYONE)
    async def send_words(self, request: Request, match: Match) -> None:
        """Both the form and `Skip`, which has nothing typed, come here."""
        words = partial(survey.add_words, user=request.user, words=request.typed)
        await request.show(_question(request, await request.act(match, on_tournament(words))))
