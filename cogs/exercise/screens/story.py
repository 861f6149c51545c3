"""A story tells one player, in private, how the exercise went for them."""

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Screen
from bot.wording.story import TITLE, Listing, Surprise, story_words
from engine.exercise.debrief import Debrief


def story_screen(fmt: Formatter, debrief: Debrief, user: int) -> Screen:
    _, exercise = fmt._, debrief.exercise
    # A rehearsal's trainer reads a computer's.
    entrant = exercise.entrants[0] if exercise.rehearsal else exercise.find(user)
    if entrant is None or not entrant.home:
        return Screen(_(TITLE), _("You did not play in this tournament, so there is no story."))
    words = story_words(_, debrief, entrant, code="`{}`".format, bold="**{}**".format)
    pseudonym = debrief.pseudonyms.get(entrant.player.number)
    alias = _("Where names are hidden, you are {name}.", name=pseudonym)
    text = paragraphs(
        words.learned,
        _listing(words.path) if words.path else None,
        _listing(words.counts) if isinstance(words.counts, Listing) else words.counts,
        _surprise(fmt, words.surprise) if words.surprise else None,
        f"*{alias}*" if debrief.hides_names(named=exercise.named) else None,
    )
    return Screen(_(TITLE), text)


def _surprise(fmt: Formatter, surprise: Surprise) -> str:
    verdicts = (f"{lead}\n> {reason}" for lead, reason in surprise.verdicts)
    return lines(
        f"**{surprise.heading}**", f"*{surprise.place}*", fmt.cards(surprise.cards), *verdicts
    )


def _listing(listing: Listing) -> str:
    return lines(f"**{listing.heading}**", *(f"- {item}" for item in listing.items))
