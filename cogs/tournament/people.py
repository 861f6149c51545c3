"""A trainer's menu of people: seating, moving and removing them, and co-trainers."""

from functools import partial

from discord import ButtonStyle

from bot.matches.records import Match
from bot.platform.form import Field
from bot.platform.message import Screen
from cogs.interaction.request import Request, clean_name
from cogs.interaction.router import RoutedCog, button
from cogs.interaction.trainer_steps import (
    renew_panel,
)
from cogs.screens.formatter import escape
from cogs.sync.tokens import PanelKey
from engine.actions import TournamentAction, on_tournament
from engine.players import Person
from engine.refusals import Reason, Refusal, require
from engine.tournament import entrants, trainer
from engine.tournament.state import Phase


async def _done(request: Request, match: Match, action: TournamentAction) -> None:
    _ = request._
    await request.act(match, on_tournament(action, trainer=request.user))
    await request.show(Screen(content=_("Done.")))


def _chosen_person(request: Request) -> Person:
    resolved = request.data.get("resolved", {})
    user = resolved.get("users", {}).get(request.chosen)
    if user is None or user.get("bot"):
        raise Refusal(Reason.NOT_A_PERSON)
    nick = resolved.get("members", {}).get(request.chosen, {}).get("nick")
    return Person(
        int(request.chosen), clean_name(nick or user.get("global_name") or user["username"])
    )


class PeopleCog(RoutedCog):
    @button("person")
    async def choose_person(self, request: Request, match: Match, serial: int = 0) -> None:
        """Discord's own member menu reaches everyone, where ours would stop at 25."""
        await renew_panel(request, match)
        _, fmt = request._, request.formatter(match.id)
        person = _chosen_person(request)
        await request.manager.rename(request.server, person)
        tournament = match.tournament
        name = tournament.names.get(person.user, person.name)
        entrant, table = tournament.find(person.user), tournament.table_of(person.user)
        # The name rides in the ID, with its colons swapped, since the bot keeps no member list.
        who = (person.user, person.name.replace(":", "꞉"))
        promote = fmt.button(_("Make co-trainer"), "promote", *who)
        if tournament.is_trainer(person.user):
            buttons = [
                fmt.button(
                    _("Take off as trainer"), "demote", person.user, style=ButtonStyle.danger
                )
            ]
        elif entrant and entrant.playing:
            remove = fmt.button(_("Remove"), "remove", person.user, style=ButtonStyle.danger)
            move = fmt.button(_("Move to a table"), "move", person.user)
            buttons = [*[move] * (tournament.phase is Phase.SILENCE), remove, promote]
        else:
            buttons = [
                fmt.button(_("Give a seat"), "seat", *who, style=ButtonStyle.primary),
                promote,
            ]
        where = " · " + _("Table {number}", number=table.number) if table else ""
        await request.send(Screen(text=f"**{escape(name)}**{where}", rows=(tuple(buttons),)))

    @button("demote")
    async def press_demote(self, request: Request, match: Match, user: int) -> None:
        await _done(request, match, partial(trainer.remove_trainer, user=user))
        request.sync.panels.refresh(match, PanelKey(request.server, user, True), urgent=True)

    @button("seat")
    async def press_seat(self, request: Request, match: Match, user: int, name: str) -> None:
        busy = request.manager.occupying(request.server, user)
        require(busy is None or busy.id == match.id, Reason.PLAYS_ELSEWHERE)
        person = Person(user, clean_name(name))
        await _done(request, match, partial(entrants.enter, person=person, by_trainer=True))

    @button("remove")
    async def press_remove(self, request: Request, match: Match, user: int) -> None:
        await _done(request, match, partial(entrants.remove, user=user))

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
        field = Field(_("Table number, 1 to {total}", total=tables), "table", 4)
        await request.prompt(
            _("Move to a table"), request.formatter(match.id).id("moved", user), field
        )

    @button("moved")
    async def move_player(self, request: Request, match: Match, user: int) -> None:
        require(request.typed.strip().isdecimal(), Reason.NO_SUCH_TABLE)
        await _done(
            request, match, partial(entrants.transfer, user=user, number=int(request.typed))
        )
