"""The top of a trainer's panel says how far the exercise is, what is wrong, and what is next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.platform.formatter import Formatter
from bot.platform.markup import channel_link, lines, short_list
from bot.wording.errors import SENTENCES
from cogs.exercise.screens import exercise_text
from cogs.exercise.screens.trainer_attention import as_many_as_fit
from engine.errors import Reason
from engine.exercise.seating import MIN_ENTRANTS
from engine.exercise.state import Phase
from engine.exercise.views import Overview, Progress
from engine.phrases import N_
from engine.players import Player
from engine.table.state import Presence

HALL_IS_WRITABLE = N_(
    "⚠️ The bot is not allowed to make the hall read-only, so one typed remark there would reach "
    "every player. If you go on, ask them not to type."
)
MAX_NAMED = 3


@dataclass(frozen=True, slots=True)
class HallStatus:
    """This is the state of the exercise's rooms on Discord.

    `links` lead to the practice threads. Other games can be watched in `public_channels`.
    `now` is the reading of the match's clock.
    """

    now: float
    home: int | None
    hall: int | None
    links: Mapping[int, str]
    remade: bool
    writable: bool
    not_admitted: tuple[Player, ...]
    advice: tuple[str, ...]
    public_channels: tuple[int, ...]


def heading(fmt: Formatter, view: Overview, hall: HallStatus) -> str:
    _ = fmt._
    progress, total = view.progress, view.taking_part
    figures = ""
    match progress.phase:
        case Phase.LOBBY:
            title = _("Lobby")
        case Phase.LEARNING:
            title, made, needed = _("Learning"), len(hall.links), len(view.tables)
            threads = _("Threads ready: {done} of {total}.", done=made, total=needed)
            figures = lines(
                threads if made < needed else "",
                _("Passed the questions: {done} of {total}.", done=len(view.passed), total=total),
                "" if progress.practising_pile else _learning_time(fmt, view),
            )
        case Phase.SILENCE:
            title = exercise_text.game_title(fmt, progress)
            if progress.gathering:
                seats = (seat for table in view.tables for seat in table.seats + table.waiting)
                here = sum(s.ready and s.presence is Presence.HERE for s in seats if s.player.user)
                figures = _("Pressed **Show hand**: {done} of {total}.", done=here, total=total)
        case Phase.SURVEY:
            title = _("Survey")
            figures = _("Answered: {done} of {total}.", done=view.surveyed, total=total)
        case Phase.ENDED:
            title = _after_the_games(fmt, view)
            if view.discussed == view.topics:
                figures = _(
                    "Answered the reflection: {done} of {total}.", done=view.reflected, total=total
                )
    place = (
        f" · {channel_link(hall.hall)}" if hall.hall and progress.phase is not Phase.ENDED else ""
    )
    return lines(f"**{title}**{place}", figures, _clock(fmt, progress, hall.now))


def _learning_time(fmt: Formatter, view: Overview) -> str:
    _ = fmt._
    return _("It began at {time}. Allow about eight minutes.", time=fmt.time_of_day(view.since))


def _clock(fmt: Formatter, progress: Progress, now: float) -> str:
    """Play redraws the panel often enough for whole minutes to be right."""
    _ = fmt._
    if progress.bell is None or progress.paused or progress.warned:
        return exercise_text.clock(fmt, progress)
    return _.ngettext(
        "🔔 About {count} minute is left, until {time}.",
        "🔔 About {count} minutes are left, until {time}.",
        max(1, round((progress.bell - now) / 60)),
        time=fmt.time_of_day(progress.bell),
    )


def guidance(fmt: Formatter, view: Overview, hall: HallStatus) -> str:
    _, words = fmt._, _what_to_say(fmt, view)
    say = _("🗣️ **Say:** “{words}”", words=words) if words else ""
    compares = view.has_earlier and view.progress.phase is Phase.ENDED and view.progress.game
    compared = _("📊 The **Report** sets this group beside earlier ones.") if compares else ""
    return lines(say, "👉 " + _next_step(fmt, view, hall), compared)


def _what_to_say(fmt: Formatter, view: Overview) -> str:
    """Before the reveal none of this gives a hint, since the panel may be on a shared screen."""
    _, progress = fmt._, view.progress
    match progress.phase:
        case _ if progress.paused or progress.closed:
            return ""
        case Phase.LOBBY:
            return _("We are going to play a short card tournament. Press Join.")
        case Phase.LEARNING if progress.practising_pile:
            return _(
                "One last round. When everyone has played, press the card that won. The games "
                "work like that too."
            )
        case Phase.LEARNING:
            return _(
                "Open the thread in which you were mentioned. Read the rules, answer the two "
                "questions, and practise until you are sure: the rules will be taken away."
            )
        case Phase.SILENCE if progress.gathering:
            return _("From now on no words, written or spoken. Press Show hand. Gestures are fine.")
        case Phase.SILENCE:
            return ""
        case Phase.SURVEY:
            return _("Stay silent a little longer, and answer a few questions.")
        case Phase.ENDED if not progress.revealed:
            return _("How was that? What was going on?")
    if view.discussed < view.topics:
        return _("Let us talk about it.")
    return _("Before you go, press My reflection.")


def next_label(fmt: Formatter, progress: Progress) -> str:
    """Return what the button that moves the exercise on will do."""
    _ = fmt._
    match progress.phase:
        case Phase.LOBBY:
            return _("Start the learning")
        case Phase.LEARNING:
            return _("Start the silent games")
        case Phase.SILENCE if progress.game < progress.games:
            return _("Ring the bell")
        case Phase.SILENCE:
            return _("Ring the last bell")
    return _("Let everyone talk")


def _after_the_games(fmt: Formatter, view: Overview) -> str:
    _, progress = fmt._, view.progress
    if not view.tables:
        return _("Called off")
    if progress.closed:
        return _("Stopped") if progress.awaits_reveal else _("Closed")
    return _("Debrief") if progress.revealed else _("The games are over")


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
            return _("Once everyone has joined, press **Start the learning**.")
        case Phase.LEARNING if progress.practising_pile:
            return _("Once the tables have finished, press **Start the silent games**.")
        case Phase.LEARNING:
            return _("Once most have passed, press **Practise taking the pile**.")
        case Phase.SILENCE if view.options.minutes:
            return _("While they play, say nothing and do not referee. The bell rings by itself.")
        case Phase.SILENCE:
            return _(
                "While they play, say nothing and do not referee. Ring the bell after five minutes."
            )
        case Phase.SURVEY:
            return _("Once most have answered, press **Let everyone talk**.")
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
            where = _(
                "The buttons in the first row post in {channel}, for everyone.",
                channel=channel_link(hall.home),
            )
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
        names=as_many_as_fit(names),
    )


def _other_games(fmt: Formatter, channels: Sequence[int]) -> str:
    _ = fmt._
    if not channels:
        return ""
    return _(
        "⚠️ Other games are open in {channels}. Ask your players to stay out of there.",
        channels=as_many_as_fit([channel_link(channel) for channel in channels]),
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
