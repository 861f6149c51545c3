"""The buttons of the trainer's panel, up to the end of the games."""

from functools import partial

import discord
from discord import ButtonStyle
from discord.ext import commands

from bot.platform.message import Screen
from cogs.interaction.panels import act, as_trainer, confirm
from cogs.interaction.request import Request, clean_name
from cogs.interaction.router import button
from cogs.interaction.trainer_steps import (
    ask_to_stop,
    may_take_over,
    move_on,
    on_panel,
    open_trainers_panel,
    own_match,
)
from cogs.screens.debrief import sheets_screen
from cogs.screens.formatter import escape
from cogs.sync.coordinator import sync_of
from engine.actions import TournamentAction, on_tournament
from engine.players import Person
from engine.refusals import Reason, Refusal, require
from engine.table.state import Presence
from engine.tournament import entrants, phases, trainer
from engine.tournament.state import Phase

MESSAGE_LENGTH = 500


async def _done(request: Request, match_id: int, action: TournamentAction) -> None:
    _ = request._
    await as_trainer(request, match_id, action)
    await request.show(Screen(content=_("Done.")))


class TrainerCog(commands.Cog):
    @button("panel")
    async def press_refresh(self, request: Request, match_id: int, page: int = 0) -> None:
        match = await own_match(request, match_id)
        panels = sync_of(request).panels
        with panels.answering(request, match, trainer=True):
            await panels.answer(request, match, trainer=True, page=page)

    @button("takeover")
    async def confirm_taking_over(self, request: Request, match_id: int) -> None:
        require(may_take_over(request), Reason.NOT_TRAINER)
        take_over = on_tournament(partial(trainer.add_trainer, person=request.person))
        await open_trainers_panel(request, await act(request, match_id, take_over))

    @button("next")
    async def press_next(self, request: Request, match_id: int, steps: int) -> None:
        await move_on(request, await own_match(request, match_id), steps)

    @button("pause")
    async def press_pause(self, request: Request, match_id: int) -> None:
        await on_panel(request, match_id, trainer.pause)

    @button("resume")
    async def press_resume(self, request: Request, match_id: int) -> None:
        await on_panel(request, match_id, trainer.resume)

    @button("minute")
    async def press_add_time(self, request: Request, match_id: int) -> None:
        await on_panel(request, match_id, partial(trainer.add_time, seconds=60))

    @button("heard")
    async def press_clear_calls(self, request: Request, match_id: int) -> None:
        await on_panel(request, match_id, trainer.clear_calls)

    @button("say")
    async def press_message(self, request: Request, match_id: int) -> None:
        _ = request._
        await own_match(request, match_id)
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="text", style=discord.TextStyle.paragraph, max_length=MESSAGE_LENGTH
        )
        await request.prompt(
            _("Message every table"), request.formatter(match_id).id("said"), _("Message"), field
        )

    @button("said")
    async def send_message(self, request: Request, match_id: int) -> None:
        _ = request._
        text = request.typed.strip()[:MESSAGE_LENGTH]
        if not text:
            return await request.say(_("Nothing was changed."))
        return await on_panel(
            request, match_id, partial(trainer.tell_tables, text=text), _("Done.")
        )

    @button("sheets")
    async def press_sheets(self, request: Request, match_id: int) -> None:
        tournament = (await own_match(request, match_id)).tournament
        require(tournament.tables, Reason.NOT_NOW)
        await request.send(sheets_screen(request.formatter(), tournament))

    @button("stop")
    async def press_stop(self, request: Request, match_id: int) -> None:
        await ask_to_stop(request, await own_match(request, match_id))

    @button("close")
    async def confirm_stopping(self, request: Request, match_id: int) -> None:
        _ = request._
        await act(
            request,
            match_id,
            on_tournament(phases.close, trainer=None if may_take_over(request) else request.user),
        )
        await request.show(Screen(content=_("The tournament is closed.")))

    @button("person")
    async def choose_person(self, request: Request, match_id: int) -> None:
        """Discord's own member menu reaches everyone, where ours would stop at 25."""
        _, fmt = request._, request.formatter(match_id)
        tournament = (await own_match(request, match_id)).tournament
        person = _chosen_person(request)
        entrant, table = tournament.find(person.user), tournament.table_of(person.user)
        # The name rides in the ID, with its colons swapped, since the bot keeps no member list.
        who = (person.user, person.name.replace(":", "꞉"))
        buttons = [fmt.button(_("Make co-trainer"), "promote", *who)]
        if entrant and entrant.playing:
            buttons.insert(
                0, fmt.button(_("Remove"), "remove", person.user, style=ButtonStyle.danger)
            )
            if tournament.phase is Phase.SILENCE:
                buttons.insert(0, fmt.button(_("Move to a table"), "move", person.user))
        else:
            buttons.insert(0, fmt.button(_("Give a seat"), "seat", *who, style=ButtonStyle.primary))
        where = " · " + _("Table {number}", number=table.number) if table else ""
        await request.send(Screen(text=f"**{escape(person.name)}**{where}", rows=(tuple(buttons),)))

    @button("seat")
    async def press_seat(self, request: Request, match_id: int, user: int, name: str) -> None:
        busy = request.manager.occupying(request.server, user)
        require(busy is None or busy.id == match_id, Reason.PLAYS_ELSEWHERE)
        person = Person(user, clean_name(name))
        await _done(request, match_id, partial(entrants.enter, person=person, by_trainer=True))

    @button("remove")
    async def press_remove(self, request: Request, match_id: int, user: int) -> None:
        await _done(
            request, match_id, partial(entrants.withdraw, user=user, presence=Presence.REMOVED)
        )

    @button("promote")
    async def press_promote(self, request: Request, match_id: int, user: int, name: str) -> None:
        _ = request._
        await own_match(request, match_id)
        question = _(
            "Make {name} a trainer? They can then see everything, and no longer play.",
            name=escape(name),
        )
        await confirm(request, question, match_id, "promoted", user, name)

    @button("promoted")
    async def confirm_promoting(
        self, request: Request, match_id: int, user: int, name: str
    ) -> None:
        await _done(
            request, match_id, partial(trainer.add_trainer, person=Person(user, clean_name(name)))
        )

    @button("move")
    async def press_move(self, request: Request, match_id: int, user: int) -> None:
        _ = request._
        tables = len((await own_match(request, match_id)).tournament.tables)
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="table", max_length=4
        )
        label = _("Table number, 1 to {total}", total=tables)
        await request.prompt(
            _("Move to a table"), request.formatter(match_id).id("moved", user), label, field
        )

    @button("moved")
    async def move_player(self, request: Request, match_id: int, user: int) -> None:
        require(request.typed.strip().isdecimal(), Reason.NO_SUCH_TABLE)
        await _done(
            request, match_id, partial(entrants.transfer, user=user, number=int(request.typed))
        )


def _chosen_person(request: Request) -> Person:
    resolved = request.data.get("resolved", {})
    user = resolved.get("users", {}).get(request.chosen)
    if user is None or user.get("bot"):
        raise Refusal(Reason.NOT_A_PERSON)
    nick = resolved.get("members", {}).get(request.chosen, {}).get("nick")
    return Person(
        int(request.chosen), clean_name(nick or user.get("global_name") or user["username"])
    )
