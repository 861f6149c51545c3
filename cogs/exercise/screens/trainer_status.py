"""The top of a trainer's panel says how far the exercise is, what is wrong, and what is next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.platform.formatter import Formatter, channel_link, in_pages, lines, short_list
from bot.wording.errors import SENTENCES
from cogs.exercise.screens import exercise_text
from engine.errors import Reason
from engine.exercise.seating import MIN_ENTRANTS
from engine.exercise.state import Phase
from engine.exercise.views import Overview
from engine.phrases import N_
from engine.players import Player
from engine.table.state import Presence

HALL_IS_WRITABLE = N_(
    "⚠️ The bot may not make the hall read-only. Whoever sees it can then type there, "
    "and one remark would reach every player. You can go on, on trust."
)
MAX_NAMED = 3
# The characters that one list of names may take at the top of the panel.
NAMES_LENGTH = 500


@dataclass(frozen=True, slots=True)
class HallStatus:
    """This is the state of the exercise's rooms on Discord.

    `links` lead to the practice threads. Other games can be watched in `public_channels`.
    """

    home: int | None
    hall: int | None
    links: Mapping[int, str]
    remade: bool
    writable: bool
    not_admitted: tuple[Player, ...]
    advice: tuple[str, ...]
    public_channels: tuple[int, ...]


def status(fmt: Formatter, view: Overview, hall: HallStatus) -> str:
    _ = fmt._
    progress, total = view.progress, view.taking_part
    figures = ""
    match progress.phase:
        case Phase.LOBBY:
            heading = _("Lobby")
        case Phase.LEARNING:
            heading, made, needed = _("Learning"), len(hall.links), len(view.tables)
            threads = _("Threads ready: {done} of {total}.", done=made, total=needed)
            figures = lines(
                threads if made < needed else "",
                _("Passed the questions: {done} of {total}.", done=len(view.passed), total=total),
            )
        case Phase.SILENCE:
            heading = exercise_text.game_title(fmt, progress)
            if progress.gathering:
                seats = (seat for table in view.tables for seat in table.seats + table.waiting)
                here = sum(s.ready and s.presence is Presence.HERE for s in seats if s.player.user)
                figures = _("Holding their hand: {done} of {total}.", done=here, total=total)
        case Phase.SURVEY:
            heading = _("Survey")
            figures = _("Answered: {done} of {total}.", done=view.surveyed, total=total)
        case Phase.ENDED:
            heading = _after_the_games(fmt, view)
            if view.discussed == view.topics:
                figures = _("Reflected: {done} of {total}.", done=view.reflected, total=total)
    place = (
        f" · {channel_link(hall.hall)}" if hall.hall and progress.phase is not Phase.ENDED else ""
    )
    return lines(
        f"**{heading}**{place}",
        figures,
        _missing_players(fmt, view),
        exercise_text.clock(fmt, progress),
        "👉 " + _next_step(fmt, view, hall),
    )


def _after_the_games(fmt: Formatter, view: Overview) -> str:
    _, progress = fmt._, view.progress
    if not view.tables:
        return _("Called off")
    if progress.closed:
        return _("Stopped") if progress.awaits_reveal else _("Closed")
    return _("Debrief") if progress.revealed else _("The games are over")


def _missing_players(fmt: Formatter, view: Overview) -> str:
    _ = fmt._
    seats = (seat for table in view.tables for seat in table.seats + table.waiting)
    names = [fmt.name(seat.player) for seat in seats if seat.has_not_come]
    if not names or view.progress.phase is not Phase.SILENCE:
        return ""
    return _("❔ Yet to press **Show hand**: {names}.", names=_as_many_as_fit(names))


def _next_step(fmt: Formatter, view: Overview, hall: HallStatus) -> str:
    _ = fmt._
    progress = view.progress
    if progress.paused:
        return _("Press **Resume** to play on.")
    match progress.phase:
        case Phase.LOBBY if len(view.people) + view.computers < MIN_ENTRANTS:
            return _("It takes six to start, so wait for more or press **Add computer**.")
        case Phase.LOBBY if view.tables_planned is None:
            return _(SENTENCES[Reason.SEATING_TOO_THIN])
        case Phase.LOBBY:
            return _("Press **Next** to seat everyone and start the learning.")
        case Phase.LEARNING:
            return _("Once most have passed, press **Next** to start the silence and game 1.")
        case Phase.SILENCE if view.options.minutes:
            return _("Nothing to press: the bell rings by itself. **Next** rings it now.")
        case Phase.SILENCE:
            return _("Press **Next** to ring the bell.")
        case Phase.SURVEY:
            return _("Once most have answered, press **Next** to let everyone talk again.")
        case Phase.ENDED if not view.tables:
            return _("Start another with `/tournament create`.")
        case Phase.ENDED if progress.awaits_reveal:
            return _(
                "Press **Reveal**, or start again with `/tournament create`. **Close** lets the "
                "players join other games without a reveal."
            )
        case Phase.ENDED if progress.closed:
            return _("Nothing is left to do. The buttons below still work.")
        case Phase.ENDED if not progress.revealed:
            return _("Everyone may talk. Ask how it went, then press **Reveal**.")
        case Phase.ENDED if view.discussed < view.topics:
            step = _("Show **Clashes** and **Charts**, then lead the discussion.")
            if hall.home is None:
                return step
            where = _("The first row posts in {channel}.", channel=channel_link(hall.home))
            return f"{step} {where}"
    return _("Once most have reflected, take the **Report** with you and press **Close**.")


def experienced_players(fmt: Formatter, view: Overview) -> str:
    """Name those who will meet a second sheet. Give no reason, since players may see this."""
    _ = fmt._
    names = [fmt.name(p) for p in view.people if p.number in view.knowing_other_rules]
    if not names:
        return ""
    return _(
        "🎓 These players have played before, and could not be seated to suit that (see the "
        "trainer's guide): {names}.",
        names=_as_many_as_fit(names),
    )


def _as_many_as_fit(names: Sequence[str]) -> str:
    first_page = in_pages(names, NAMES_LENGTH, gap=len(", "), most=len(names))[0]
    return short_list(names, len(first_page))


def _other_games(fmt: Formatter, channels: Sequence[int]) -> str:
    _ = fmt._
    if not channels:
        return ""
    return _(
        "⚠️ Other games are open in {channels}. Ask your players to stay out of there.",
        channels=_as_many_as_fit([channel_link(channel) for channel in channels]),
    )


def warnings(fmt: Formatter, hall: HallStatus, *, closed: bool) -> str:
    _ = fmt._
    advice = lines(*(f"⚠️ {sentence}" for sentence in hall.advice))
    if closed:
        return advice
    names = short_list([fmt.name(player) for player in hall.not_admitted], MAX_NAMED)
    not_admitted = _(
        "⚠️ Discord would not let these in or out of their thread: {names}.", names=names
    )
    return lines(
        advice,
        _other_games(fmt, hall.public_channels),
        _(HALL_IS_WRITABLE) if hall.writable else "",
        _("⚠️ A deleted channel or thread was made again.") if hall.remade else "",
        not_admitted if names else "",
    )
