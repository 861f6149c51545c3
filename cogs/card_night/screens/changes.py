"""These functions draw what a host sees while changing a night, and what its sign-ups are told."""

from collections.abc import Collection, Mapping

from bot.platform.form import Field
from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs, timestamp, user_link
from bot.platform.message import Button, Row, Screen
from bot.platform.sync.mentions import under_mentions
from cogs.card_night.screens import text
from cogs.table import board, buttons
from engine.card_night.events import Rescheduled
from engine.card_night.views import NightView


def back(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Back"), "panel_command")


def choices(fmt: Formatter, view: NightView) -> Screen:
    _ = fmt._
    rows: tuple[Row, ...]
    if view.options.weekly:
        question = _("Change this night only, or every week?")
        forms = fmt.button(_("This night only"), "plan", 0), fmt.button(_("Every week"), "plan", 1)
        rows = forms, (fmt.button(_("Stop repeating"), "repeat", 0), back(fmt))
    else:
        question = _("What do you want to change?")
        form = fmt.button(_("Name, time or size"), "plan", 0)
        rows = (form,), (fmt.button(_("Repeat weekly"), "repeat", 1), back(fmt))
    now = lines(text.when_it_starts(fmt, view), text.size(fmt, view))
    return Screen(text.name(fmt, view), paragraphs(now, f"**{question}**"), rows)


def fields(fmt: Formatter, values: Mapping[str, str]) -> list[Field]:
    _ = fmt._
    when = _("Such as friday 20:00 or in 30 minutes. If it is empty, you start it.")
    return [
        Field(_("Name"), "name", 60, value=values["name"], required=False),
        Field(_("Start time"), "starts", 100, when, values["starts"], required=False),
        Field(_("Games (1 to 20)"), "games", 2, value=values["games"]),
        Field(_("Players at each table (3 to 6)"), "table_size", 1, value=values["table_size"]),
    ]


def who_is_told(fmt: Formatter, view: NightView) -> str:
    _ = fmt._
    if not view.people:
        return ""
    return _.ngettext(
        "{count} player stays signed up, and is told of the new time.",
        "{count} players stay signed up, and are told of the new time.",
        len(view.people),
    )


def changed(fmt: Formatter, view: NightView, *, series: bool, moved: bool) -> str:
    _ = fmt._
    done = _("This night is changed.")
    if view.options.weekly and series:
        done = _("This night and all later ones are changed.")
    elif view.options.weekly:
        done += " " + _("Later ones stay as they were.")
    return lines(done, who_is_told(fmt, view) if moved else "")


def removed(fmt: Formatter, view: NightView, user: int) -> Screen:
    _, player = fmt._, user_link(user)
    out = _(
        "{player} is out of **{name}** until you let them back in.",
        player=player,
        name=text.name(fmt, view),
    )
    later = _("That goes for later weeks too.") if view.options.weekly else ""
    undo = fmt.button(_("Let them back in"), "readmit", user)
    return Screen(content=lines(out, later), rows=((undo,),))


def _to_sign_ups(fmt: Formatter, title: str, about: str, users: Collection[int]) -> list[Screen]:
    screen = Screen(title, about, ((buttons.leave(fmt),),), board.TABLE_GREEN)
    return under_mentions(screen, users, users)


def new_time(
    fmt: Formatter, view: NightView, news: Rescheduled, users: Collection[int]
) -> list[Screen]:
    _ = fmt._
    what = _("Skipped this week") if news.skipped else _("New time")
    about = lines(
        text.when_it_starts(fmt, view),
        _("You are still signed up. Press **Leave** if you cannot come."),
    )
    return _to_sign_ups(fmt, f"{text.name(fmt, view)} · {what}", about, users)


def reminder(fmt: Formatter, view: NightView, users: Collection[int]) -> list[Screen]:
    _, time = fmt._, timestamp(view.options.starts or 0, "t")
    about = _("It starts at {time}. Press **Leave** if you cannot come.", time=time)
    return _to_sign_ups(fmt, f"{text.name(fmt, view)} · " + _("Starting soon"), about, users)
