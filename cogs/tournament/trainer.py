"""The buttons of the trainer's panel, up to the end of the games."""

from functools import partial

import discord
from discord import ButtonStyle
from discord.ext import commands

from bot.matches.records import Match
from bot.platform import permissions
from bot.platform.message import Screen
from cogs.interaction.request import Ask, clean_name
from cogs.interaction.router import button
from cogs.interaction.steps import act, act_on_panel, as_trainer, confirm
from cogs.screens.debrief import sheets_screen
from cogs.screens.formatter import escape
from cogs.sync import hall
from cogs.sync.coordinator import director_of
from cogs.sync.sections import tournament_in
from engine.actions import TournamentAction, on_tournament
from engine.players import Person
from engine.refusals import Reason, Refusal, require
from engine.table.state import Presence
from engine.tournament import entrants, phases, trainer
from engine.tournament.state import Phase

MESSAGE_LENGTH = 500


async def own_match(ask: Ask, match_id: int) -> Match:
    match = await ask.manager.get(ask.server, match_id)
    require(tournament_in(match).is_trainer(ask.user), Reason.NOT_TRAINER)
    return match


def _may_take_over(ask: Ask) -> bool:
    """Discord shows `/tournament` only to holders of Manage Events, so they count as moderators."""
    return ask.moderator or ask.interaction.permissions.manage_events


async def admitted(ask: Ask, match: Match) -> bool:
    """Whether the asker is a trainer. A moderator who is not is offered to take over."""
    _ = ask._
    if tournament_in(match).is_trainer(ask.user):
        return True
    require(_may_take_over(ask), Reason.NOT_TRAINER)
    question = _(
        "Take over as a trainer of this tournament? If you play in it, you lose your seat."
    )
    await confirm(ask, question, match.id, "takeover")
    return False


async def open_panel(ask: Ask, match: Match) -> None:
    director = director_of(ask)
    await director.rehome(ask, match)
    # A trainer who looks for the panel may be missing the lobby too.
    director.redraw(match)
    await director.hands.open(ask, match, trainer=True)


async def move_on(ask: Ask, match: Match, steps: int | None) -> None:
    if match.kind == "tournament" and tournament_in(match).phase is Phase.LOBBY:
        permissions.require_permissions(permissions.TO_SEAT, hall.held_in(ask.bot, ask.server))
    await director_of(ask).rehome(ask, match)
    action = on_tournament(partial(phases.move_on, steps=steps), trainer=ask.user)
    await act_on_panel(ask, match.id, action, trainer=match.kind == "tournament")


async def ask_to_stop(ask: Ask, match: Match) -> None:
    _ = ask._
    tournament = tournament_in(match)
    require(_may_take_over(ask) or tournament.is_trainer(ask.user), Reason.NOT_TRAINER)
    require(not tournament.closed, Reason.TOURNAMENT_OVER)
    question = _(
        "Close the tournament? Its channel and threads are removed and everyone may talk. "
        "The results and the record stay."
    )
    await confirm(ask, question, match.id, "close")


async def on_panel(ask: Ask, match_id: int, action: TournamentAction, note: str = "") -> None:
    await act_on_panel(ask, match_id, on_tournament(action, trainer=ask.user), note, trainer=True)


async def _done(ask: Ask, match_id: int, action: TournamentAction) -> None:
    _ = ask._
    await as_trainer(ask, match_id, action)
    await ask.show(Screen(content=_("Done.")))


class Trainer(commands.Cog):
    @button("panel")
    async def press_refresh(self, ask: Ask, match_id: int, page: int = 0) -> None:
        match = await own_match(ask, match_id)
        hands = director_of(ask).hands
        with hands.answering(ask, match, trainer=True):
            await hands.answer(ask, match, trainer=True, page=page)

    @button("takeover")
    async def confirm_taking_over(self, ask: Ask, match_id: int) -> None:
        require(_may_take_over(ask), Reason.NOT_TRAINER)
        take_over = on_tournament(partial(trainer.add_trainer, person=ask.person))
        await open_panel(ask, await act(ask, match_id, take_over))

    @button("next")
    async def press_next(self, ask: Ask, match_id: int, steps: int) -> None:
        await move_on(ask, await own_match(ask, match_id), steps)

    @button("pause")
    async def press_pause(self, ask: Ask, match_id: int) -> None:
        await on_panel(ask, match_id, trainer.pause)

    @button("resume")
    async def press_resume(self, ask: Ask, match_id: int) -> None:
        await on_panel(ask, match_id, trainer.resume)

    @button("minute")
    async def press_add_time(self, ask: Ask, match_id: int) -> None:
        await on_panel(ask, match_id, partial(trainer.add_time, seconds=60))

    @button("heard")
    async def press_clear_calls(self, ask: Ask, match_id: int) -> None:
        await on_panel(ask, match_id, trainer.clear_calls)

    @button("say")
    async def press_message(self, ask: Ask, match_id: int) -> None:
        _ = ask._
        await own_match(ask, match_id)
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="text", style=discord.TextStyle.paragraph, max_length=MESSAGE_LENGTH
        )
        await ask.prompt(
            _("Message every table"), ask.pen(match_id).id("said"), _("Message"), field
        )

    @button("said")
    async def send_message(self, ask: Ask, match_id: int) -> None:
        _ = ask._
        text = ask.typed.strip()[:MESSAGE_LENGTH]
        if not text:
            return await ask.say(_("Nothing was changed."))
        return await on_panel(ask, match_id, partial(trainer.tell_tables, text=text), _("Done."))

    @button("sheets")
    async def press_sheets(self, ask: Ask, match_id: int) -> None:
        tournament = tournament_in(await own_match(ask, match_id))
        require(tournament.tables, Reason.NOT_NOW)
        await ask.send(sheets_screen(ask.pen(), tournament))

    @button("stop")
    async def press_stop(self, ask: Ask, match_id: int) -> None:
        await ask_to_stop(ask, await own_match(ask, match_id))

    @button("close")
    async def confirm_stopping(self, ask: Ask, match_id: int) -> None:
        _ = ask._
        await act(
            ask,
            match_id,
            on_tournament(phases.close, trainer=None if _may_take_over(ask) else ask.user),
        )
        await ask.show(Screen(content=_("The tournament is closed.")))

    @button("person")
    async def choose_person(self, ask: Ask, match_id: int) -> None:
        """Discord's own member menu reaches everyone, where ours would stop at 25."""
        _, pen = ask._, ask.pen(match_id)
        tournament = tournament_in(await own_match(ask, match_id))
        person = _chosen_person(ask)
        entrant, table = tournament.find(person.user), tournament.table_of(person.user)
        # The name rides in the ID, with its colons swapped, since the bot keeps no member list.
        who = (person.user, person.name.replace(":", "꞉"))
        buttons = [pen.button(_("Make co-trainer"), "promote", *who)]
        if entrant and entrant.playing:
            buttons.insert(
                0, pen.button(_("Remove"), "remove", person.user, style=ButtonStyle.danger)
            )
            if tournament.phase is Phase.SILENCE:
                buttons.insert(0, pen.button(_("Move to a table"), "move", person.user))
        else:
            buttons.insert(0, pen.button(_("Give a seat"), "seat", *who, style=ButtonStyle.primary))
        where = " · " + _("Table {number}", number=table.number) if table else ""
        await ask.send(Screen(text=f"**{escape(person.name)}**{where}", rows=(tuple(buttons),)))

    @button("seat")
    async def press_seat(self, ask: Ask, match_id: int, user: int, name: str) -> None:
        busy = ask.manager.occupying(ask.server, user)
        require(busy is None or busy.id == match_id, Reason.PLAYS_ELSEWHERE)
        person = Person(user, clean_name(name))
        await _done(ask, match_id, partial(entrants.enter, person=person, by_trainer=True))

    @button("remove")
    async def press_remove(self, ask: Ask, match_id: int, user: int) -> None:
        await _done(ask, match_id, partial(entrants.withdraw, user=user, presence=Presence.REMOVED))

    @button("promote")
    async def press_promote(self, ask: Ask, match_id: int, user: int, name: str) -> None:
        _ = ask._
        await own_match(ask, match_id)
        question = _(
            "Make {name} a trainer? They can then see everything, and no longer play.",
            name=escape(name),
        )
        await confirm(ask, question, match_id, "promoted", user, name)

    @button("promoted")
    async def confirm_promoting(self, ask: Ask, match_id: int, user: int, name: str) -> None:
        await _done(
            ask, match_id, partial(trainer.add_trainer, person=Person(user, clean_name(name)))
        )

    @button("move")
    async def press_move(self, ask: Ask, match_id: int, user: int) -> None:
        _ = ask._
        tables = len(tournament_in(await own_match(ask, match_id)).tables)
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="table", max_length=4
        )
        label = _("Table number, 1 to {total}", total=tables)
        await ask.prompt(_("Move to a table"), ask.pen(match_id).id("moved", user), label, field)

    @button("moved")
    async def move_player(self, ask: Ask, match_id: int, user: int) -> None:
        require(ask.typed.strip().isdecimal(), Reason.NO_SUCH_TABLE)
        await _done(ask, match_id, partial(entrants.transfer, user=user, number=int(ask.typed)))


def _chosen_person(ask: Ask) -> Person:
    resolved = ask.data.get("resolved", {})
    user = resolved.get("users", {}).get(ask.chosen)
    if user is None or user.get("bot"):
        raise Refusal(Reason.NOT_A_PERSON)
    nick = resolved.get("members", {}).get(ask.chosen, {}).get("nick")
    return Person(int(ask.chosen), clean_name(nick or user.get("global_name") or user["username"]))
