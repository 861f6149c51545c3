"""A trainer seats, moves and removes people, and chooses co-trainers."""

from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.matches import limits
from bot.matches.records import Match
from bot.platform.form import Field
from bot.platform.formatter import Formatter
from bot.platform.markup import escape
from bot.platform.message import Screen
from bot.platform.requests.request import Request, clean_name
from bot.platform.requests.router import RoutedCog, button
from bot.platform.sync.open_panels import PanelKey
from bot.wording.errors import SENTENCES
from cogs.exercise.screens.seating import seating_page
from cogs.exercise.trainer_actions import open_setup, renew_panel
from engine.actions import Action
from engine.errors import Reason, UserError, require
from engine.exercise import entrants, trainer
from engine.exercise.phases import MAX_TABLES
from engine.exercise.state import Exercise, Phase
from engine.exercise.trainer import by_trainer
from engine.exercise.views import overview
from engine.players import Person

_COLON_IN_ID = "꞉"


async def _change(
    request: Request, match: Match[Exercise], action: Action[Exercise], done: str
) -> None:
    await request.act(match, by_trainer(request.user, action))
    await request.show(Screen(content=f"✅ {done}"))


def _name_of(match: Match[Exercise], user: int) -> str:
    return escape(match.state.names.get(user, ""))


def _chosen_people(request: Request) -> list[Person]:
    resolved, people = request.data.get("resolved", {}), []
    for picked in request.data.get("values") or [""]:
        user = resolved.get("users", {}).get(picked)
        if user is None or user.get("bot"):
            raise UserError(Reason.NOT_A_PERSON)
        nick = resolved.get("members", {}).get(picked, {}).get("nick")
        name = clean_name(nick or user.get("global_name") or "", user["username"])
        people.append(Person(int(picked), name))
    return people


def _from_button(user: int, name: str) -> Person:
    return Person(user, clean_name(name.replace(_COLON_IN_ID, ":")))


def _require_free(request: Request, match: Match[Exercise], user: int) -> None:
    live = request.manager.live(request.server)
    require(not limits.why_busy(live, user, joining=match), Reason.PLAYS_ELSEWHERE)


async def _show_seating(
    request: Request, match: Match[Exercise], number: int, note: str = ""
) -> None:
    def page(fmt: Formatter, exercise: Exercise) -> Screen:
        screen = seating_page(fmt, overview(exercise), number=number, serial=request.interaction.id)
        return replace(screen, content=note)

    await open_setup(request, match, page)


class PeopleCog(RoutedCog):
    @button("person")
    async def choose_person(self, request: Request, match: Match[Exercise], serial: int) -> None:
        """Discord's own member menu reaches everyone, where ours would stop at 25."""
        await renew_panel(request, match)
        _, fmt = request._, request.formatter(match.id)
        person, *_others = _chosen_people(request)
        await request.manager.rename(request.server, person)
        exercise = match.state
        name = exercise.names.get(person.user, person.name)
        entrant, table = exercise.find(person.user), exercise.table_of(person.user)
        # The name is stored in the ID, with its colons swapped, since the bot keeps no member list.
        who = (person.user, person.name.replace(":", _COLON_IN_ID))
        promote = fmt.button(_("Make co-trainer"), "promote", *who)
        if exercise.is_trainer(person.user):
            buttons = [
                fmt.button(
                    _("Take off as trainer"), "demote", person.user, style=ButtonStyle.danger
                )
            ]
        elif entrant and entrant.playing:
            remove = fmt.button(_("Remove"), "remove", person.user, style=ButtonStyle.danger)
            move = fmt.button(_("Move to a table"), "move", person.user)
            can_move = exercise.phase in (Phase.LOBBY, Phase.SILENCE)
            buttons = [move, remove, promote] if can_move else [remove, promote]
        else:
            buttons = [
                fmt.button(_("Give a seat"), "seat", *who, style=ButtonStyle.primary),
                promote,
            ]
        number = table.number if table else entrant and entrant.chosen_table
        where = " · " + _("Table {number}", number=number) if number else ""
        await request.send(Screen(text=f"**{escape(name)}**{where}", rows=(tuple(buttons),)))

    @button("demote")
    async def press_demote(self, request: Request, match: Match[Exercise], user: int) -> None:
        _ = request._
        require(match.state.is_trainer(user), Reason.NOT_NOW)
        require(len(match.state.trainers) > 1, Reason.LAST_TRAINER)
        question = _(
            "Take {name} off as a trainer? They lose their panel.", name=_name_of(match, user)
        )
        await request.confirm(question, match.id, "demoted", user)

    @button("demoted")
    async def confirm_demoting(self, request: Request, match: Match[Exercise], user: int) -> None:
        _ = request._
        done = _("{name} is no longer a trainer.", name=_name_of(match, user))
        await _change(request, match, partial(trainer.remove_trainer, user=user), done)
        request.sync.panels.refresh(match, PanelKey(request.server, user, True), urgent=True)

    @button("seat")
    async def press_seat(
        self, request: Request, match: Match[Exercise], user: int, name: str
    ) -> None:
        _require_free(request, match, user)
        person = _from_button(user, name)
        known = await request.known_sheet(user)
        enter = partial(entrants.enter, person=person, known_sheet=known, by_trainer=True)
        _, name = request._, escape(person.name)
        if match.state.phase is Phase.LOBBY:
            done = _("{name} is entered.", name=name)
        else:
            done = _("{name} is called to a table. The panel shows when they have come.", name=name)
        await _change(request, match, enter, done)

    @button("remove")
    async def press_remove(self, request: Request, match: Match[Exercise], user: int) -> None:
        _ = request._
        done = _("{name} stays out until you give them a seat.", name=_name_of(match, user))
        await _change(request, match, partial(entrants.remove, user=user), done)

    @button("promote")
    async def press_promote(
        self, request: Request, match: Match[Exercise], user: int, name: str
    ) -> None:
        _ = request._
        question = _(
            "Make {name} a trainer? They can then see everything, and no longer play.",
            name=escape(name),
        )
        await request.confirm(question, match.id, "promoted", user, name)

    @button("promoted")
    async def confirm_promoting(
        self, request: Request, match: Match[Exercise], user: int, name: str
    ) -> None:
        _, person = request._, _from_button(user, name)
        done = _("{name} is now a trainer of this tournament.", name=escape(person.name))
        await _change(request, match, partial(trainer.add_trainer, person=person), done)

    @button("move")
    async def press_move(self, request: Request, match: Match[Exercise], user: int) -> None:
        _ = request._
        tables = len(match.state.tables) or MAX_TABLES
        field = Field(_("Table number, 1 to {total}", total=tables), "table", 4)
        await request.prompt(
            _("Move to a table"), request.formatter(match.id).id("moved", user), field
        )

    @button("moved")
    async def move_player(self, request: Request, match: Match[Exercise], user: int) -> None:
        require(request.typed.strip().isdecimal(), Reason.NO_SUCH_TABLE)
        exercise, number = match.state, int(request.typed)
        _, name = request._, _name_of(match, user)
        action = partial(entrants.transfer, user=user, number=number)
        done = _("{name} plays at table {number} from its next deal.", name=name, number=number)
        if exercise.phase is Phase.LOBBY:
            require(exercise.find(user), Reason.NOT_PLAYING)
            person = Person(user, exercise.names[user])
            action = partial(entrants.choose_table, people={person: None}, number=number)
            done = _("{name} starts at table {number}.", name=name, number=number)
        await _change(request, match, action, done)

    @button("seating")
    async def press_seating(self, request: Request, match: Match[Exercise], number: int) -> None:
        await _show_seating(request, match, number)

    @button("put")
    async def put_people(
        self, request: Request, match: Match[Exercise], number: int, serial: int
    ) -> None:
        """Draw an error on the page, since only a new menu forgets what was picked."""
        note = ""
        try:
            people = _chosen_people(request)
            for person in people:
                _require_free(request, match, person.user)
                require(not match.state.is_trainer(person.user), Reason.PICKED_TRAINER)
            known = {p: await request.known_sheet(p.user) for p in people}
            put = partial(entrants.choose_table, people=known, number=number)
            await request.act(match, by_trainer(request.user, put))
        except UserError as user_error:
            if match.state.phase is not Phase.LOBBY:
                raise
            note = "⚠️ " + request._(SENTENCES[user_error.reason])
        await _show_seating(request, match, number, note)

    @button("unput")
    async def press_clear(self, request: Request, match: Match[Exercise], number: int) -> None:
        clear = partial(entrants.clear_table, number=number)
        await request.act(match, by_trainer(request.user, clear))
        await _show_seating(request, match, number)
