"""The buttons of the trainer's panel, up to the end of the games."""

from functools import partial

import discord
from discord import ButtonStyle

from bot.matches.records import Match
from bot.platform.message import Screen
from cogs.interaction.answers import open_panel
from cogs.interaction.guards import Who
from cogs.interaction.request import Request, clean_name
from cogs.interaction.router import RoutedCog, button
from cogs.interaction.trainer_steps import ask_to_stop, move_on, on_panel, open_trainers_panel
from cogs.screens.debrief import sheets_screen
from cogs.screens.formatter import escape
from engine.actions import TournamentAction, on_tournament
from engine.players import Person
from engine.refusals import Reason, Refusal, require
from engine.table.state import Presence
from engine.tournament import entrants, phases, trainer
from engine.tournament.state import Phase

MESSAGE_LENGTH = 500


async def _done(request: Request, match: Match, action: TournamentAction) -> None:
    _ = request._
    await request.act(match, on_tournament(action, trainer=request.user))
    await request.show(Screen(content=_("Done.")))


class TrainerCog(RoutedCog):
    @button("panel")
    async def press_refresh(self, request: Request, match: Match, page: int = 0) -> None:
        await open_panel(request, match, trainer=True, page=page)

    @button("takeover", Who.TRAINER_OR_MODERATOR)
    async def confirm_taking_over(self, request: Request, match: Match) -> None:
        take_over = on_tournament(partial(trainer.add_trainer, person=request.person))
        await open_trainers_panel(request, await request.act(match, take_over))

    @button("next")
    async def press_next(self, request: Request, match: Match, steps: int) -> None:
        await move_on(request, match, steps)

    @button("pause")
    async def press_pause(self, request: Request, match: Match) -> None:
        await on_panel(request, match, trainer.pause)

    @button("resume")
    async def press_resume(self, request: Request, match: Match) -> None:
        await on_panel(request, match, trainer.resume)

    @button("minute")
    async def press_add_time(self, request: Request, match: Match) -> None:
        await on_panel(request, match, partial(trainer.add_time, seconds=60))

    @button("heard")
    async def press_clear_calls(self, request: Request, match: Match) -> None:
        await on_panel(request, match, trainer.clear_calls)

    @button("say")
    async def press_message(self, request: Request, match: Match) -> None:
        _ = request._
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="text", style=discord.TextStyle.paragraph, max_length=MESSAGE_LENGTH
        )
        await request.prompt(
            _("Message every table"), request.formatter(match.id).id("said"), _("Message"), field
        )

    @button("said")
    async def send_message(self, request: Request, match: Match) -> None:
        _ = request._
        text = request.typed.strip()[:MESSAGE_LENGTH]
        if not text:
            return await request.say(_("Nothing was changed."))
        return await on_panel(request, match, partial(trainer.tell_tables, text=text), _("Done."))

    @button("sheets")
    async def press_sheets(self, request: Request, match: Match) -> None:
        tournament = match.tournament
        require(tournament.tables, Reason.NOT_NOW)
        await request.send(sheets_screen(request.formatter(), tournament))

    @button("stop")
    async def press_stop(self, request: Request, match: Match) -> None:
        await ask_to_stop(request, match)

    @button("close", Who.TRAINER_OR_MODERATOR)
    async def confirm_stopping(self, request: Request, match: Match) -> None:
        _ = request._
        await request.act(
            match,
            on_tournament(phases.close),
        )
        await request.show(Screen(content=_("The tournament is closed.")))

    @button("person")
    async def choose_person(self, request: Request, match: Match) -> None:
        """Discord's own member menu reaches everyone, where ours would stop at 25."""
        _, fmt = request._, request.formatter(match.id)
        tournament = match.tournament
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
    async def press_seat(self, request: Request, match: Match, user: int, name: str) -> None:
        busy = request.manager.occupying(request.server, user)
        require(busy is None or busy.id == match.id, Reason.PLAYS_ELSEWHERE)
        person = Person(user, clean_name(name))
        await _done(request, match, partial(entrants.enter, person=person, by_trainer=True))

    @button("remove")
    async def press_remove(self, request: Request, match: Match, user: int) -> None:
        await _done(
            request, match, partial(entrants.withdraw, user=user, presence=Presence.REMOVED)
        )

    @button("promote")
    async def press_promote(self, request: Request, match: Match, user: int, name: str) -> None:
        _ = request._
        question = _(
            "Make {name} a trainer? They can then see everything, and no longer play.",
            name=escape(name),
        )
        await request.confirm(question, match.id, "promoted", user, name)

    @button("promoted")
    async def confirm_promoting(self, request: Request, match: Match, user: int, name: str) -> None:
        await _done(
            request, match, partial(trainer.add_trainer, person=Person(user, clean_name(name)))
        )

    @button("move")
    async def press_move(self, request: Request, match: Match, user: int) -> None:
        _ = request._
        tables = len(match.tournament.tables)
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="table", max_length=4
        )
        label = _("Table number, 1 to {total}", total=tables)
        await request.prompt(
            _("Move to a table"), request.formatter(match.id).id("moved", user), label, field
        )

    @button("moved")
    async def move_player(self, request: Request, match: Match, user: int) -> None:
        require(request.typed.strip().isdecimal(), Reason.NO_SUCH_TABLE)
        await _done(
            request, match, partial(entrants.transfer, user=user, number=int(request.typed))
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
