"""Players answer the survey on their panel, and later the closing reflection."""

from functools import partial

from bot.matches.records import Match
from bot.platform.form import Field
from bot.platform.requests.answers import act_on_panel, open_panel, replace_panel
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from bot.wording.user_text import clean_line
from cogs.exercise.panels import SurveyFocus
from cogs.exercise.screens.questions import reflection_done, reflection_question
from cogs.exercise.secrecy import require_no_spoiler
from engine.exercise import reflection, survey
from engine.exercise.questions import MAX_WORDS_LENGTH, REFLECTION
from engine.exercise.state import Exercise

_SURVEY = SurveyFocus()


async def _prompt_for_line(request: Request, form: str) -> None:
    _ = request._
    about = _("Up to {length} characters.", length=MAX_WORDS_LENGTH)
    field = Field(_("In your own words"), "words", MAX_WORDS_LENGTH, about, lines=True)
    await request.prompt(_("Write a line"), form, field)


class SurveyCog(RoutedCog):
    @button("survey", Who.ANYONE)
    async def press_survey(self, request: Request, match: Match[Exercise]) -> None:
        survey.require_open(match.state, request.user)
        await open_panel(request, match, focus=_SURVEY)

    @button("answer", Who.ANYONE)
    async def press_answer(self, request: Request, match: Match[Exercise], choice: str) -> None:
        answer = partial(survey.answer, user=request.user, choice=choice)
        await act_on_panel(request, match, answer, focus=_SURVEY)

    @button("write", Who.ANYONE)
    async def press_write(self, request: Request, match: Match[Exercise], key: str) -> None:
        await _prompt_for_line(request, request.formatter(match.id).id("wrote", key))

    @button("wrote", Who.ANYONE)
    async def send_words(self, request: Request, match: Match[Exercise], key: str) -> None:
        """Both the form and `Skip`, which has nothing typed, come here."""
        words = partial(
            survey.add_words, user=request.user, words=clean_line(request.typed), key=key
        )
        await act_on_panel(request, match, words, focus=_SURVEY)

    @button("reflect", Who.ANYONE)
    async def press_reflection(self, request: Request, match: Match[Exercise]) -> None:
        answered = reflection.answered_by(match.state, request.user)
        fmt = request.formatter(match.id)
        require_no_spoiler(request, match)
        if answered < len(REFLECTION):
            screen = reflection_question(fmt, answered, alone=match.state.solo)
        else:
            screen = reflection_done(fmt, alone=match.state.solo)
        await replace_panel(request, screen)

    @button("reflect_in_words", Who.ANYONE)
    async def press_write_reflection(
        self, request: Request, match: Match[Exercise], key: str
    ) -> None:
        await _prompt_for_line(request, request.formatter(match.id).id("reflected", key))

    @button("reflected", Who.ANYONE)
    async def send_reflection(
        self, request: Request, match: Match[Exercise], key: str, choice: str = ""
    ) -> None:
        require_no_spoiler(request, match)
        given = choice or clean_line(request.typed)
        answer = partial(reflection.answer, user=request.user, key=key, given=given)
        await self.press_reflection(request, await request.act(match, answer))
