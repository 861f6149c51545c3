"""Put one player's story into words, for their screen and for a solo player's report."""

from collections.abc import Callable
from typing import NamedTuple

from bot.wording import debrief as wording
from bot.wording.figures import labelled
from bot.wording.language import Language
from bot.wording.sheet import why_card_wins
from engine.cards import Card
from engine.events import RoundEnded
from engine.exercise.debrief import Debrief
from engine.exercise.debrief.rounds import cards_of
from engine.exercise.debrief.stories import Story
from engine.exercise.state import Entrant, Exercise
from engine.phrases import N_

TITLE = N_("Your story")
MAX_VISITS = 16

Emphasis = Callable[[str], str]


class Listing(NamedTuple):
    heading: str
    items: list[str]


class Surprise(NamedTuple):
    """This round went against the player's sheet. Each verdict is an introduction and a reason."""

    heading: str
    place: str
    cards: tuple[Card, ...]
    verdicts: tuple[tuple[str, str], ...]


class StoryWords(NamedTuple):
    learned: str
    path: Listing | None
    counts: Listing | str
    surprise: Surprise | None


def story_words(
    _: Language, debrief: Debrief, entrant: Entrant, *, code: Emphasis = str, bold: Emphasis = str
) -> StoryWords:
    exercise, me = debrief.exercise, entrant.player.number
    story, sheet = debrief.stories[me], exercise.table(entrant.home).sheet
    learned = _(
        "You learned {title} at table {table}: {rules}.",
        title=code(sheet.title),
        table=entrant.home,
        rules=bold(wording.rules_words(_, exercise.sheets, sheet.rules)),
    )
    return StoryWords(
        learned,
        _path(_, exercise, story) if story.path else None,
        _counts(_, story, bold) if story.rounds else _("You played no round in silence."),
        _surprise(_, story.surprise, me) if story.surprise else None,
    )


def _path(_: Language, exercise: Exercise, story: Story) -> Listing:
    sheets = exercise.sheets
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
    return Listing(_("Your path, and what each table had learned"), visits)


def _counts(_: Language, story: Story, bold: Emphasis) -> Listing:
    counts = (
        (_("The sheets at your table named different winners"), story.disagreements),
        (_("You won by your sheet, but did not get the pile"), story.missed),
        (_("You got the pile, though your sheet named someone else"), story.unearned),
        (_("You objected"), story.objected),
        (_("You tried to explain with gestures"), story.explained),
        (_("You gave way, pointing at a winner that your sheet did not name"), story.gave_way),
        (_("A pile went against your sheet, and you made no sign"), story.made_no_sign),
    )
    heading = _.ngettext("In your {count} round", "In your {count} rounds", story.rounds)
    return Listing(heading, [labelled(_, label, bold(str(count))) for label, count in counts])


def _surprise(_: Language, played: RoundEnded, me: int) -> Surprise:
    cards = tuple(cards_of(played))
    mine = next(part for part in played.parts if part.player == me)
    theirs = next(part for part in played.parts if part.believes == played.winner)
    if played.winner == me:
        outcome = _("Yet you got the pile. By someone else's sheet:")
    else:
        outcome = _("Someone else got the pile. By the sheet that the table followed:")
    verdicts = (
        (
            _("You played {card}. By your sheet:", card=mine.card),
            why_card_wins(_, cards, mine.rules),
        ),
        (outcome, why_card_wins(_, cards, theirs.rules)),
    )
    return Surprise(_("A round to look back on"), wording.place_words(_, played), cards, verdicts)
