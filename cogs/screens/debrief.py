"""The debrief's messages. Whoever shows one adds the buttons that lead on from it."""

from bot.documents.charts import chart
from bot.platform.message import Screen
from bot.wording import answers, discussion, figures
from bot.wording import debrief as wording
from bot.wording.debrief import Namer
from bot.wording.figures import labelled
from bot.wording.sheet import why
from cogs.screens.answers import totals
from cogs.screens.formatter import Formatter, escape, length, lines, paragraphs
from cogs.screens.questions import reflection_button
from engine.debrief import Debrief
from engine.debrief.rounds import cards_of
from engine.debrief.stories import Story
from engine.events import RoundEnded
from engine.tournament.state import Tournament

MAX_VISITS = 16
MAX_STEPS = 14
# Of a layout's 4,000 characters, which leaves room for a title.
TEXT_LENGTH = 3200


def sheets_screen(fmt: Formatter, tournament: Tournament) -> Screen:
    _ = fmt._
    sheets = [
        lines(
            f"`{row.title}` ({row.mark}) · {row.tables}",
            row.rules,
        )
        for row in wording.sheet_rows(_, tournament.sheets)
    ]
    note = " ".join([_(wording.SHEETS_NOTE), *wording.glosses(_, tournament.sheets)])
    text = paragraphs(_(wording.SHEETS_LEAD), *sheets, f"*{note}*")
    return Screen(_(wording.SHEETS_TITLE), text)


def clash_pages(debrief: Debrief) -> int:
    return max(len(debrief.replays), 1)


def clash_screen(fmt: Formatter, debrief: Debrief, page: int) -> Screen:
    """Pages count from 0, and wrap round."""
    _ = fmt._
    if not debrief.replays:
        return Screen(_("Clashes"), wording.no_replays(_, debrief))
    page %= len(debrief.replays)
    words = wording.replay_words(_, debrief, debrief.replays[page], _namer(fmt, debrief))
    turns = [
        f"**{fmt.card(turn.card)}** {turn.name}" + f" ({turn.roles})" * bool(turn.roles)
        for turn in words.turns
    ]
    before = lines(f"*{words.place}*", *turns)
    after = paragraphs(
        *(f"{whose}\n> {reason}" for whose, reason in words.verdicts),
        lines(f"**{words.outcome}**", *words.notes),
    )
    steps = _steps(fmt, words.steps, TEXT_LENGTH - length(before + after))
    title = f"{words.title} ({page + 1}/{len(debrief.replays)})"
    return Screen(title, paragraphs(before, steps, after))


def _steps(fmt: Formatter, steps: list[str], space: int) -> str:
    """Of too many, the first and the last are kept."""
    for kept in range(min(len(steps), MAX_STEPS), 1, -1):
        gap = ["… " + figures.more_in_report(fmt._, len(steps) - kept)] * (kept < len(steps))
        shown = [*steps[: kept - kept // 2], *gap, *steps[-(kept // 2) :]]
        if length(text := lines(*(f"- {step}" for step in shown))) <= space:
            return text
    return lines(*(f"- {step}" for step in steps[:1]))


def _namer(fmt: Formatter, debrief: Debrief) -> Namer:
    players = debrief.players(named=debrief.tournament.named)
    return lambda number: fmt.name(players[number])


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
        _("By the sheet that the table followed:"),
        f"> {why(_, cards, theirs.rules)}",
    )


def discussion_screen(fmt: Formatter, debrief: Debrief, number: int) -> Screen:
    """Topics count from 0."""
    _, topics = fmt._, debrief.tournament.topics
    topic, answered = topics[number], answers.of_survey(_, debrief.tournament).answered
    last = number == len(topics) - 1
    asked = answered.get(discussion.survey_question(topic) or "")
    return Screen(
        f"{escape(discussion.title(_, topic))} ({number + 1}/{len(topics)})",
        paragraphs(
            *(f"💬 {escape(text)}" for text in discussion.questions_for(_, debrief, topic)),
            # People's own words are for the trainer alone.
            totals(fmt, asked) if asked and asked.bars else None,
            _("To close, press **My reflection**: three short questions, in private.") * last,
        ),
        ((reflection_button(fmt),),) * last,
    )


def _section(heading: str, items: list[str]) -> str:
    return lines(f"**{heading}**", *(f"- {item}" for item in items))


def chart_pages(fmt: Formatter, debrief: Debrief) -> int:
    return max(len(figures.figures_of(fmt._, debrief)), 1)


def chart_screen(fmt: Formatter, debrief: Debrief, page: int) -> Screen:
    """Pages count from 0, and wrap round."""
    _ = fmt._
    if not (found := figures.figures_of(_, debrief)):
        return Screen(figures.heading(_, debrief), figures.no_figures(_, debrief))
    pages = len(found)
    page %= pages
    figure = found[page]
    in_words = lines(*figures.bar_lines(_, figure), f"*{_(figures.TOO_LITTLE)}*")
    return Screen(
        f"{figure.title} ({page + 1}/{pages})",
        paragraphs(
            figure.about,
            None if figure.enough else in_words,
            figure.caution,
            f"*{figures.whose_rounds(_, debrief)}*",
        ),
        uploads=(chart(_, figure, f"chart-{page + 1}.png"),) if figure.enough else (),
    )
