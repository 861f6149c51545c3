"""A card night posts a call at its start, a message after each game, and the podium."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from bot.platform.formatter import Formatter, page_buttons, page_number
from bot.platform.markup import in_pages, lines, paragraphs, user_link
from bot.platform.message import Button, Screen
from bot.platform.sync.mentions import under_mentions
from bot.platform.sync.panel_links import show_hand_button
from bot.storage.pages import nearest_page
from cogs.card_night.screens import text
from cogs.standings.rating_text import RATING_IS
from cogs.standings.screens import POINTS_ARE, with_points
from cogs.table import board, buttons, par, results
from engine.card_night.events import StartedBy
from engine.card_night.scores import Place
from engine.card_night.values import Winner
from engine.card_night.views import NightView
from engine.events import Ending, StoppedBy
from engine.league import Award
from engine.players import Player

Winners = Sequence[tuple[Winner, Player]]

# With long names, more would not fit a phone.
PLACES_SHOWN = 8
# Of an embed's 4,096 characters. With names of usual length, that holds the most tables.
WINNERS_LENGTH = 2200
# More tables than this share their lines.
MAX_LINES = 8


def start_messages(fmt: Formatter, view: NightView, users: Collection[int]) -> list[Screen]:
    return under_mentions(call_to_play(fmt, view), users, users)


def call_to_play(fmt: Formatter, view: NightView) -> Screen:
    """Draw the message that goes under the mentions of those who signed up."""
    _ = fmt._
    when = _("If enough come, play starts after two minutes, or sooner if everyone is here.")
    return Screen(
        text.name(fmt, view),
        lines(
            _("**It is time to play.** Press **Show hand** to be dealt in."),
            _("⏳ **Last call for the first game.**") if view.about_to_deal else when,
        ),
        ((show_hand_button(fmt), buttons.join(fmt, 0)),),
        board.TABLE_GREEN,
    )


def moderator_notice(
    fmt: Formatter, view: NightView, news: StoppedBy | StartedBy, hosts: Sequence[int]
) -> list[Screen]:
    """Tell the hosts what a moderator did. The moderator is named but not pinged."""
    _ = fmt._
    if not hosts:
        return []
    parts = {"moderator": user_link(news.user), "name": text.name(fmt, view)}
    if isinstance(news, StartedBy):
        said = _("{moderator} has started **{name}** before its time.", **parts)
    else:
        said = _("{moderator} has stopped **{name}**.", **parts)
        if view.options.weekly and not view.series_goes_on:
            said += " " + _("It will not come back next week.")
    mentions = " ".join(user_link(host) for host in hosts)
    return [Screen(content=lines(mentions, said), pings=tuple(hosts))]


def game_scored(fmt: Formatter, view: NightView, winners: Winners) -> Screen:
    _ = fmt._
    scoring = view.options.scoring
    top = (text.place_line(fmt, place, scoring=scoring) for place in view.places[:PLACES_SHOWN])
    won, more = _first_winners(fmt, view, winners)
    return Screen(
        f"{text.name(fmt, view)} · "
        + _("Game {number} of {total}", number=view.scored, total=view.games),
        paragraphs(lines(text.heading(fmt, view), lines(*top) or text.no_places(fmt, view)), won),
        (
            (show_hand_button(fmt), buttons.join(fmt, 0)),
            (buttons.scores(fmt), buttons.what_counts(fmt), *more),
        ),
        board.TABLE_GREEN,
    )


def podium(fmt: Formatter, view: NightView, awards: Mapping[int, Award]) -> Screen:
    """There are no medals unless the last game was played, with someone else to beat."""
    _ = fmt._
    if not view.scored:
        return Screen(text.name(fmt, view), text.why_it_ended(fmt, view), colour=board.TABLE_GREEN)
    scoring, played_out = view.options.scoring, view.ending is Ending.PLAYED_OUT
    write = results.podium_line if played_out and len(view.places) > 1 else results.ranked_line

    def line(place: Place) -> str:
        award, score = awards.get(place.player.user or 0), text.score(fmt, scoring, place.score)
        given = with_points(fmt, score, award.points if award else 0)
        return write(place.rank, fmt.name(place.player), given)

    top = map(line, view.places[:PLACES_SHOWN])
    winners = fmt.button(_("Winners by table"), "winners", view.scored, 0)
    return Screen(
        f"{text.name(fmt, view)} · " + _("Final standings"),
        paragraphs(
            "" if played_out else text.why_it_ended(fmt, view),
            lines(text.heading(fmt, view), lines(*top) or text.no_places(fmt, view)),
        ),
        ((buttons.scores(fmt), text.own_games_button(fmt)), (winners, buttons.what_counts(fmt))),
        board.TABLE_GREEN,
    )


def explanation(fmt: Formatter, view: NightView) -> Screen:
    _ = fmt._
    about = paragraphs(
        _("Most rounds win the game at a table.") + " " + text.ranked_by(fmt, view),
        _(par.PAR),
        _("Your sets and rounds count in `/standings`, for the season and for all time."),
        _(POINTS_ARE),
        _(RATING_IS),
        _(results.STAND_INS),
    )
    return Screen(_("What counts?"), about)


def winners_page(fmt: Formatter, winners: Winners, game: int, number: int) -> Screen:
    pages = _winner_pages(fmt, winners, game)
    number = nearest_page(number, len(pages))
    paging = page_buttons(fmt, number, len(pages), "winners", game)
    return Screen(page_number(fmt, number, len(pages)), pages[number], (paging,))


def _first_winners(
    fmt: Formatter, view: NightView, winners: Winners
) -> tuple[str, tuple[Button, ...]]:
    _ = fmt._
    first, *others = _winner_pages(fmt, winners, view.scored)
    return first, (fmt.button(_("More winners"), "winners", view.scored, 1),) if others else ()


def _winner_pages(fmt: Formatter, winners: Winners, game: int) -> list[str]:
    _ = fmt._
    names = defaultdict(list)
    for winner, player in winners:
        name = fmt.name(player)
        names[winner.table].append(_("{name} (stand-in)", name=name) if winner.stood_in else name)
    few = len(names) <= MAX_LINES
    tables = (
        (_("Table {number}", number=table) + " · " if few else f"**{table}**\u00a0")
        + ", ".join(won)
        for table, won in names.items()
    )
    between = "\n" if few else " · "
    heading = _("**🏆 Winners of game {number}, by table**", number=game)
    pages = in_pages(tables, WINNERS_LENGTH, gap=len(between), most=len(names)) or [[]]
    return [lines(heading, between.join(page)) for page in pages]
