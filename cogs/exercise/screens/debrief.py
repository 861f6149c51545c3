"""These functions draw the debrief's messages. The caller adds the navigation buttons."""

from bot.documents.charts import chart
from bot.platform.formatter import Formatter
from bot.platform.markup import escape, length, lines, paragraphs
from bot.platform.message import Screen
from bot.wording import answers, discussion, figures
from bot.wording import debrief as wording
from bot.wording.debrief import PlayerName
from cogs.exercise.screens.answers import totals
from cogs.exercise.screens.questions import reflection_button
from engine.exercise.debrief import Debrief
from engine.exercise.state import Exercise

MAX_STEPS = 14
# Of a layout's 4,000 characters, which leaves room for a title.
TEXT_LENGTH = 3200


def sheets_screen(fmt: Formatter, exercise: Exercise) -> Screen:
    _ = fmt._
    sheets = [
        lines(
            f"`{row.title}` ({row.mark}) · {row.tables}",
            row.rules,
        )
        for row in wording.sheet_rows(_, exercise.sheets)
    ]
    note = " ".join([_(wording.SHEETS_NOTE), *wording.definitions(_, exercise.sheets)])
    text = paragraphs(_(wording.SHEETS_LEAD), *sheets, f"*{note}*")
    return Screen(_(wording.SHEETS_TITLE), text)


def clash_pages(debrief: Debrief) -> int:
    return max(len(debrief.replays), 1)


def clash_screen(fmt: Formatter, debrief: Debrief, page: int) -> Screen:
    _ = fmt._
    if not debrief.replays:
        return Screen(_("Clashes"), wording.no_replays(_, debrief))
    words = wording.replay_words(_, debrief, debrief.replays[page], _namer(fmt, debrief))
    turns = [
        f"**{fmt.card(turn.card)}** {turn.name}" + (f" ({turn.roles})" if turn.roles else "")
        for turn in words.turns
    ]
    before = lines(f"*{words.place}*", *turns)
    after = paragraphs(
        *(f"{heading}\n> {reason}" for heading, reason in words.verdicts),
        lines(f"**{words.outcome}**", *words.notes),
    )
    steps = _steps(fmt, words.steps, TEXT_LENGTH - length(before + after))
    title = f"{words.title} ({page + 1}/{len(debrief.replays)})"
    return Screen(title, paragraphs(before, steps, after))


def _steps(fmt: Formatter, steps: list[str], space: int) -> str:
    """If the steps do not all fit, leave out those in the middle."""
    for kept in range(min(len(steps), MAX_STEPS), 1, -1):
        gap = ["… " + figures.more_in_report(fmt._, len(steps) - kept)] if kept < len(steps) else []
        shown = [*steps[: kept - kept // 2], *gap, *steps[-(kept // 2) :]]
        if length(text := lines(*(f"- {step}" for step in shown))) <= space:
            return text
    return lines(*(f"- {step}" for step in steps[:1]))


def _namer(fmt: Formatter, debrief: Debrief) -> PlayerName:
    players = debrief.players(named=debrief.exercise.named)
    return lambda number: fmt.name(players[number])


def discussion_screen(fmt: Formatter, debrief: Debrief, page: int) -> Screen:
    """A page is a topic, counted from 0."""
    _, topics = fmt._, debrief.exercise.topics
    topic, answered = topics[page], answers.survey_questionnaire(_, debrief.exercise).answered
    last = page == len(topics) - 1
    asked = answered.get(discussion.survey_question(topic) or "")
    closing = _("To close, press **My reflection**: three short questions, in private.")
    return Screen(
        f"{escape(discussion.title(_, topic))} ({page + 1}/{len(topics)})",
        paragraphs(
            *(f"💬 {escape(text)}" for text in discussion.questions_for(_, debrief, topic)),
            # People's own words are for the trainer alone.
            totals(fmt, asked) if asked and asked.bars else None,
            closing if last else "",
        ),
        ((reflection_button(fmt),),) if last else (),
    )


def chart_pages(fmt: Formatter, debrief: Debrief) -> int:
    return max(len(figures.figures_of(fmt._, debrief)), 1)


def chart_screen(fmt: Formatter, debrief: Debrief, page: int) -> Screen:
    _ = fmt._
    if not (found := figures.figures_of(_, debrief)):
        return Screen(figures.heading(_, debrief), figures.no_figures(_, debrief))
    figure = found[page]
    in_words = lines(*figures.bar_lines(_, figure), f"*{_(figures.TOO_LITTLE)}*")
    return Screen(
        f"{figure.title} ({page + 1}/{len(found)})",
        paragraphs(
            figure.about,
            None if figure.enough else in_words,
            figure.caution,
            f"*{figures.which_rounds_count(_, debrief)}*",
        ),
        uploads=(chart(_, figure, f"chart-{page + 1}.png"),) if figure.enough else (),
    )
