"""A trainer names an exercise, and changes its survey and its discussion."""

import re
from functools import partial
from typing import Any

from bot.matches.records import Match
from bot.platform.form import Field, RefusedForms
from bot.platform.kind import Kind
from bot.platform.requests.answers import open_panel
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, Router, button
from bot.storage import history
from bot.wording.errors import SENTENCES
from bot.wording.language import Language
from bot.wording.user_text import clean_line
from cogs.exercise.panels import TrainerFocus
from cogs.exercise.screens import setup as screens
from cogs.exercise.screens.setup import Entry, Part
from cogs.exercise.secrecy import require_no_spoiler
from cogs.exercise.trainer_actions import act_as_trainer, open_setup
from engine.actions import Action
from engine.errors import UserError
from engine.exercise import setup
from engine.exercise.state import Exercise, Phase
from engine.exercise.trainer import by_trainer

# What comes along when a list is pasted.
_BULLET = re.compile(r"^[-*•–] ")


def _language_of(request: Request, match: Match[Exercise], part: Part) -> Language:
    """The discussion is posted in the server's language, and gives the secret away."""
    if part is Part.SURVEY:
        return request._
    require_no_spoiler(request, match)
    return request.shared_language


def _entry(request: Request, match: Match[Exercise], part: Part, key: str) -> Entry:
    return screens.entries(_language_of(request, match, part), match.state, part).get(key, Entry())


def _typed_entry(request: Request) -> Entry:
    typed = request.fields
    lines = (_BULLET.sub("", clean_line(line)) for line in typed.get("lines", "").splitlines())
    return Entry(clean_line(typed.get("heading", "")), tuple(filter(None, lines)))


def _save_action(part: Part, key: str, old: Entry, new: Entry) -> Action[Exercise]:
    """Unchanged text stays standard, so that it is still translated for each reader."""
    if part is Part.DISCUSSION:
        title = None if old.heading and new.heading == old.heading else new.heading
        questions = None if old.lines and new.lines == old.lines else new.lines
        return partial(setup.set_topic, key=key, title=title, questions=questions)
    if old.heading and new == old:
        return lambda exercise, step: exercise
    return partial(setup.set_question, key=key, text=new.heading, labels=new.lines)


async def _change(
    request: Request, match: Match[Exercise], part: Part, action: Action[Exercise]
) -> None:
    _ = request._
    page = partial(screens.list_page, part=part, language=_language_of(request, match, part))
    await request.act(match, by_trainer(request.user, action))
    if match.state.phase is Phase.LOBBY:
        await open_setup(request, match, page)
    else:
        await request.say(_("✅ The change is saved."))


async def _prompt(
    request: Request, match: Match[Exercise], part: Part, key: str, entry: Entry
) -> None:
    _, fmt = request._, request.formatter(match.id)
    await request.prompt(
        screens.title(fmt, part),
        fmt.id("edited", part, key),
        *screens.fields(_, part, entry),
    )


class SetupCog(RoutedCog):
    def __init__(self, router: Router, kind: Kind[Any] | None) -> None:
        super().__init__(router, kind)
        # By the ID of the submission.
        self._refused = RefusedForms[int, Entry]()

    @button("name")
    async def press_name(self, request: Request, match: Match[Exercise]) -> None:
        """Offer the last name without applying it, since it may be another group's."""
        _ = request._
        past = history.names(request.database, request.server, "exercise")
        names = (name async for _id, name in past if name)
        field = Field(
            _("Name"),
            "name",
            setup.NAME_LENGTH,
            _("Up to {length} characters. Players see it.", length=setup.NAME_LENGTH),
            match.state.name or await anext(names, ""),
            required=False,
        )
        await request.prompt(_("Name it"), request.formatter(match.id).id("named"), field)

    @button("named")
    async def save_name(self, request: Request, match: Match[Exercise]) -> None:
        _, name = request._, clean_line(request.typed)
        done = _("The tournament has its new name.") if name else _("The name was removed.")
        await act_as_trainer(request, match, partial(setup.set_name, name=name), done)

    @button("questions")
    async def press_list(self, request: Request, match: Match[Exercise], part: Part) -> None:
        language = _language_of(request, match, part)
        await open_setup(request, match, partial(screens.list_page, part=part, language=language))

    @button("entry")
    async def press_entry(
        self, request: Request, match: Match[Exercise], part: Part, key: str
    ) -> None:
        page = partial(
            screens.entry_page, part=part, key=key, language=_language_of(request, match, part)
        )
        await open_setup(request, match, page)

    @button("edit")
    async def press_change(
        self, request: Request, match: Match[Exercise], part: Part, key: str
    ) -> None:
        """An unknown key adds a new entry."""
        await _prompt(request, match, part, key, _entry(request, match, part, key))

    @button("redo")
    async def press_correct(
        self, request: Request, match: Match[Exercise], part: Part, key: str, form: int
    ) -> None:
        entry = self._refused.get(form, _entry(request, match, part, key))
        await _prompt(request, match, part, key, entry)

    @button("edited")
    async def save_entry(
        self, request: Request, match: Match[Exercise], part: Part, key: str
    ) -> None:
        old, new = _entry(request, match, part, key), _typed_entry(request)
        try:
            await _change(request, match, part, _save_action(part, key, old, new))
        except UserError as user_error:
            form, why = request.interaction.id, request._(SENTENCES[user_error.reason])
            self._refused.keep(form, new)
            page = screens.not_saved_page(request.formatter(match.id), part, key, form, why)
            await open_panel(request, match, control=True, focus=TrainerFocus(question=page))

    @button("discard")
    async def press_remove(
        self, request: Request, match: Match[Exercise], part: Part, key: str
    ) -> None:
        language = _language_of(request, match, part)
        page = partial(screens.discard_page, part=part, key=key, language=language)
        await open_setup(request, match, page)

    @button("discarded")
    async def confirm_removing(
        self, request: Request, match: Match[Exercise], part: Part, key: str
    ) -> None:
        remove = setup.remove_question if part is Part.SURVEY else setup.remove_topic
        await _change(request, match, part, partial(remove, key=key))

    @button("standard")
    async def press_standard(self, request: Request, match: Match[Exercise], part: Part) -> None:
        await open_setup(request, match, partial(screens.restore_page, part=part))

    @button("restore")
    async def confirm_restoring(self, request: Request, match: Match[Exercise], part: Part) -> None:
        restore = setup.restore_survey if part is Part.SURVEY else setup.restore_discussion
        await _change(request, match, part, restore)
