"""What the exercise was like for one player, for their eyes only."""

from bot.platform.message import Screen
from bot.wording import debrief as wording
from bot.wording.figures import labelled
from bot.wording.sheet import why
from cogs.screens.formatter import Formatter, lines, paragraphs
from engine.debrief import Debrief
from engine.debrief.rounds import cards_of
from engine.debrief.stories import Story
from engine.events import RoundEnded
from engine.tournament.state import Tournament

MAX_VISITS = 16


def story_screen(fmt: Formatter, debrief: Debrief, user: int) -> Screen:
    _ = fmt._
    title = _("Your story")
    tournament = debrief.tournament
    # A rehearsal's trainer reads a computer's.
    entrant = tournament.entrants[0] if tournament.rehearsal else tournament.find(user)
    if entrant is None or not entrant.home:
        return Screen(title, _("You did not play in this tournament, so there is no story."))
    me = entrant.player.number
    story = debrief.stories[me]
    sheet = tournament.table(entrant.home).sheet
    marked, rules = (
        f"`{sheet.title}`",
        f"**{wording.rules_words(_, tournament.sheets, sheet.rules)}**",
    )
    learned = _(
        "You learned {title} at table {table}: {rules}.",
        title=marked,
        table=entrant.home,
        rules=rules,
    )
    alias = _("Where names are hidden, you are {name}.", name=debrief.pseudonyms.get(me))
    return Screen(
        title,
        paragraphs(
            learned,
            _path(fmt, tournament, story),
            _counts(fmt, story) if story.rounds else _("You played no round in silence."),
            _surprise(fmt, story.surprise, me) if story.surprise else None,
            f"*{alias}*" * debrief.hides_names(named=tournament.named),
        ),
    )


def _path(fmt: Formatter, tournament: Tournament, story: Story) -> str | None:
    _ = fmt._
    sheets = tournament.sheets
    learned = {
        v.table: wording.rules_words(_, sheets, sheets[v.table - 1].rules) for v in story.path
    }
    visits = [
        _.ngettext(
            "Game {game}: {count} round at table {table} ({rules})",
            "Game {game}: {count} rounds at table {table} ({rules})",
            visit.rounds,
            game=visit.game,
            table=visit.table,
            rules=learned[visit.table],
        )
        for visit in story.path
    ]
    if len(visits) > MAX_VISITS:
        visits[MAX_VISITS - 2 : -1] = ["…"]
    return _section(_("Your path, and what each table had learned"), visits) if visits else None


def _counts(fmt: Formatter, story: Story) -> str:
    _ = fmt._
    counts = (
        (_("The sheets at your table named different winners"), story.split),
        (_("You won by your sheet, but did not get the pile"), story.missed),
        (_("You got the pile, though your sheet named someone else"), story.windfalls),
        (_("You objected"), story.objected),
        (_("You tried to explain with gestures"), story.explained),
        (_("You gave way, pointing at a winner that your sheet did not name"), story.gave_way),
        (_("A pile went against your sheet, and you made no sign"), story.let_pass),
    )
    heading = _.ngettext("In your {count} round", "In your {count} rounds", story.rounds)
    return _section(heading, [labelled(_, label, f"**{count}**") for label, count in counts])


def _surprise(fmt: Formatter, played: RoundEnded, me: int) -> str:
    _ = fmt._
    cards = cards_of(played)
    mine = next(part for part in played.parts if part.player == me)
    theirs = next(part for part in played.parts if part.believes == played.winner)
    heading = _("A round to look back on")
    return lines(
        f"**{heading}**",
        f"*{wording.place_words(_, played)}*",
        fmt.cards(cards),
        _("You played {card}. By your sheet:", card=mine.card),
        f"> {why(_, cards, mine.rules)}",
        _("Yet you got the pile. By someone else's sheet:")
        if played.winner == me
        else _("Someone else got the pile. By the sheet that the table followed:"),
        f"> {why(_, cards, theirs.rules)}",
    )


def _section(heading: str, items: list[str]) -> str:
    return lines(f"**{heading}**", *(f"- {item}" for item in items))
