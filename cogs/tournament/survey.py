"""The players' survey, which is asked on their panel."""

from functools import partial

from bot.matches.records import Match
from bot.platform.form import Field
from cogs.interaction.answers import act_on_panel, open_panel
from cogs.interaction.guards import Who
from cogs.interaction.request import Request, clean_line
from cogs.interaction.router import RoutedCog, button
from cogs.sync.tokens import Focus
from engine.actions import on_tournament
from engine.tournament import survey
from engine.tournament.questions import MAX_WORDS_LENGTH, OWN_LINE

_SURVEY = Focus(survey=True)


async def _prompt_for_line(request: Request, form: str) -> None:
    _ = request._
    about = _("Up to {length} characters.", length=MAX_WORDS_LENGTH)
    field = Field(_("In your own words"), "words", MAX_WORDS_LENGTH, about, lines=True)
    await request.prompt(_("Write a line"), form, field)


class SurveyCog(RoutedCog):
    @button("survey", Who.ANYONE)
    async def press_survey(self, request: Request, match: Match) -> None:
        survey.require_open(match.tournament, request.user)
        await open_panel(request, match, focus=_SURVEY)

    @button("answer", Who.ANYONE)
    async def press_answer(self, request: Request, match: Match, choice: str) -> None:
        answer = partial(survey.answer, user=request.user, choice=choice)
        await act_on_panel(request, match, on_tournament(answer), focus=_SURVEY)

    @button("write", Who.ANYONE)
    async def press_write(self, request: Request, match: Match, key: str = OWN_LINE.key) -> None:
        await _prompt_for_line(request, request.formatter(match.id).id("wrote", key))

    @button("wrote", Who.ANYONE)
    async def send_words(self, request: Request, match: Match, key: str = OWN_LINE.key) -> None:
        """Both the form and `Skip`, which has nothing typed, come here."""
        words = partial(
            survey.add_words, user=request.user, words=clean_line(request.typed), key=key
        )
        await act_on_panel(request, match, on_tournament(words), focus=_SURVEY)
