"""A request wraps one interaction, and answers it within Discord's time limit."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar, cast

import discord

from bot.matches import limits
from bot.matches.records import Asker, Match, Server
from bot.matches.rooms import HOME
from bot.platform import permissions, token_calls
from bot.platform.client import Kwikslag
from bot.platform.form import Field, modal
from bot.platform.formatter import Formatter
from bot.platform.message import Button, Screen
from bot.platform.reply import Reply, Token
from bot.platform.requests.first_answer import give_first_answer
from bot.platform.sync.coordinator import Sync
from bot.storage import known_sheets
from bot.wording.language import Language
from bot.wording.names import COMPUTER_MARK
from bot.wording.user_text import clean_line
from engine.actions import Action
from engine.errors import Reason, require
from engine.match import MatchState
from engine.players import Person
from engine.sheets import Sheet

S = TypeVar("S", bound=MatchState)
T = TypeVar("T")

# Discord allows 3 seconds; past this we acknowledge first and answer afterwards.
DEFER_AFTER_SECONDS = 1.8
NAME_LENGTH = 32
_MODERATOR = discord.Permissions(
    manage_guild=True, manage_channels=True, manage_messages=True, moderate_members=True
)


@lru_cache(4096)
def clean_name(display_name: str, username: str = "?") -> str:
    """Remove the mark that only computers wear. The username replaces an invisible name."""
    return clean_line(display_name.replace(COMPUTER_MARK, "")[:NAME_LENGTH]) or username


class Request:
    def __init__(
        self, interaction: discord.Interaction[Kwikslag], bot: Kwikslag, sync: Sync
    ) -> None:
        self.interaction = interaction
        self.bot = bot
        self.sync = sync
        self.manager = bot.manager
        self.database = bot.manager.store.database
        self.user = interaction.user.id
        self.server = interaction.guild_id or 0
        self.channel = interaction.channel_id or 0
        self.asker = Asker(self.server, self.channel, self.user)
        self._ = bot.languages.for_locale(interaction.locale.value)
        self.in_place = interaction.message is not None and interaction.message.flags.ephemeral
        self._token = Token.of(interaction)
        self._answered = False
        # Whether the answer so far is Discord's loading message.
        self._loading = False
        # Whether the same person pressed the same button a moment ago.
        self.repeated = False
        self._deferring: asyncio.Task[None] | None = None
        self._defer_timer = asyncio.get_running_loop().call_later(
            DEFER_AFTER_SECONDS, self._defer_soon
        )

    @property
    def person(self) -> Person:
        user = self.interaction.user
        return Person(self.user, clean_name(user.display_name, user.name))

    @property
    def time_of_day(self) -> float:
        return self.bot.connection.time()

    @property
    def server_settings(self) -> Server:
        return self.manager.servers[self.server]

    @property
    def shared_language(self) -> Language:
        return self.bot.language_of(self.server)

    @property
    def moderator(self) -> bool:
        held = self.interaction.permissions
        return held.administrator or bool(held.value & _MODERATOR.value)

    @property
    def data(self) -> dict[str, Any]:
        return cast(dict[str, Any], self.interaction.data)

    def require_permission(self, flag: str) -> None:
        """Servers can override who sees a command, and nothing guards a button, so we check."""
        held = self.interaction.permissions
        require(held.administrator or getattr(held, flag), Reason.NOT_ALLOWED)

    @property
    def missing_permissions(self) -> discord.Permissions:
        return permissions.missing_to_post(self.interaction)

    def require_usable_channel(self) -> None:
        """Refuse to start a match in a channel where it could not be played."""
        here = self.interaction.channel
        thread = here if isinstance(here, discord.Thread) else None
        require(not (thread and thread.locked), Reason.THREAD_LOCKED)
        # A channel that was made for a match is deleted with it.
        rooms = (each for match in self.manager.live(self.server) for each in match.rooms.items())
        made = {place.channel for name, place in rooms if name != HOME}
        require((thread.parent_id if thread else self.channel) not in made, Reason.CHANNEL_WILL_GO)
        permissions.refuse_if_any(self.missing_permissions)

    @property
    def own_match(self) -> Match | None:
        """Return the match that keeps the asker from all others."""
        return self.manager.occupying(self.server, self.user)

    def require_no_secret(self) -> None:
        """Refuse someone whose own match must keep other rules from them."""
        own = self.own_match
        if own and own.state.keeps_secret:
            limits.require_free([own], self.user)

    async def note_sheet_read(self, sheet: Sheet) -> None:
        """Call this before showing anyone a sheet, so that a later match can give them the same."""
        await known_sheets.remember(self.database, self.server, self.user, sheet)

    async def known_sheet(self, user: int) -> Sheet | None:
        return await known_sheets.sheet_of(self.database, self.server, user)

    def formatter(self, match_id: int = 0) -> Formatter:
        return Formatter(self._, match_id, self.bot.faces, self.manager.behind(match_id))

    async def act(self, match: Match[S], action: Action[S]) -> Match[S]:
        await self.manager.act(self.server, match.id, action)
        return match

    async def confirm(
        self,
        question: str,
        match_id: int,
        verb: str,
        *arguments: object,
        others: Sequence[Button] = (),
    ) -> None:
        """Ask the question, with a `Confirm` button that has this verb."""
        _, fmt = self._, self.formatter(match_id)
        row = (
            fmt.button(_("Confirm"), verb, *arguments, style=discord.ButtonStyle.danger),
            fmt.button(_("Cancel"), "cancel"),
            *others,
        )
        await self.send(Screen(content=question, rows=(row,)))

    async def say(self, sentence: str) -> None:
        await self.send(Screen(content=sentence))

    async def send(self, screen: Screen, *, public: bool = False) -> Reply:
        """Answer with a new message, which is private unless asked otherwise."""
        if not await self._acknowledged():
            send = self.interaction.response.send_message
            first = await self._answer(
                lambda: send(ephemeral=not public, **screen.to_send()), slow=bool(screen.uploads)
            )
            message = first.message_id if first else (await self.interaction.original_response()).id
            return Reply(self._token, message)
        if self._loading:
            if not public:
                return await self._fill_in(screen)
            # The loading message is private, and cannot be made public.
            _ = self._
            await self._fill_in(Screen(content=_("The answer is below, for everyone to read.")))
        return await self.bot.rest.follow_ups.send(self._token, screen, public=public)

    async def _fill_in(self, screen: Screen) -> Reply:
        """Put an answer in place of the loading message."""
        message = await self.interaction.edit_original_response(**screen.to_edit())
        self._loading = False
        return Reply(self._token, message.id)

    async def edit(self, screen: Screen) -> Reply:
        """Answer by changing the message that was clicked."""
        clicked = self.interaction.message
        if clicked and clicked.flags.components_v2:
            screen = screen.as_layout()
        if not await self._acknowledged():
            await self._answer(
                lambda: token_calls.update_clicked(self.interaction, screen),
                slow=bool(screen.uploads),
            )
        elif self._loading and clicked:
            # The token now edits the loading message, and no longer the public one.
            await self.bot.rest.edit(self.channel, clicked.id, screen)
        else:
            await self.interaction.edit_original_response(**screen.to_edit())
        return Reply(self._token, clicked.id if clicked else None)

    async def show(self, screen: Screen) -> Reply:
        """Answer privately: in place if a private message was clicked, else in a new one."""
        in_place = self.in_place and not self._loading
        return await (self.edit(screen) if in_place else self.send(screen))

    async def prompt(self, title: str, form_id: str, *fields: Field) -> None:
        require(not await self._acknowledged(), Reason.NOT_SAVED)
        await self._answer(
            lambda: self.interaction.response.send_modal(modal(title, form_id, fields))
        )

    @property
    def fields(self) -> dict[str, str]:
        """Return what was typed into the form that `prompt` opened, by field. A button has none."""
        boxes = (label["component"] for label in self.data.get("components", ()))
        return {box["custom_id"]: box.get("value") or "" for box in boxes}

    @property
    def typed(self) -> str:
        """Return what was typed into a form with one field."""
        return "".join(self.fields.values())

    async def defer(self, *, loading: bool = False) -> None:
        """Acknowledge without answering.

        A command gets a private loading message, which the next `send` fills in. So does a
        click with `loading`, whose new message would otherwise have to be a follow-up.
        """
        if not await self._acknowledged():
            await self._defer(loading=loading)

    async def remove_loading_message(self) -> None:
        """A slow click may turn out to need no message of its own."""
        if await self._acknowledged() and self._loading:
            await self.interaction.delete_original_response()

    def finish(self) -> None:
        self._defer_timer.cancel()

    def _defer_soon(self) -> None:
        # Most buttons on a public message answer with a private one, and a crowd presses them.
        self._deferring = asyncio.create_task(self._defer(loading=not self.in_place))

    async def _defer(self, *, loading: bool) -> None:
        loading = loading or self.interaction.message is None
        await self._answer(
            lambda: self.interaction.response.defer(ephemeral=True, thinking=loading)
        )
        self._loading = loading

    async def _answer(self, call: Callable[[], Awaitable[T]], *, slow: bool = False) -> T | None:
        result = await give_first_answer(call, slow=slow)
        self._answered = True
        return result

    async def _acknowledged(self) -> bool:
        self._defer_timer.cancel()
        if deferring := self._deferring:
            self._deferring = None
            await deferring
        return self._answered
