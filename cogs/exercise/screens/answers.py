"""This module draws the players' answers to the survey and the reflection."""

from bot.platform.formatter import Formatter, page_buttons, page_number
from bot.platform.markup import escape, in_pages, lines
from bot.platform.message import Screen
from bot.storage.pages import nearest_page
from bot.wording import answers, figures
from bot.wording.answers import Answered, Questionnaire
from engine.exercise.state import Exercise

# Of an embed's 4,096 characters.
PAGE_LENGTH = 3600
BLOCKS_PER_PAGE = 30


def answers_screen(fmt: Formatter, exercise: Exercise, page: int = 0) -> Screen:
    """Only trainers may see this, since people's own words follow the totals."""
    _ = fmt._
    parts = answers.questionnaires(_, exercise).values()
    blocks = [_(figures.REHEARSAL)] if exercise.rehearsal else []
    blocks += (block for part in parts for block in _totals_of(fmt, part))
    blocks += (block for part in parts for block in _words_of(fmt, part))
    pages = in_pages(blocks, PAGE_LENGTH, gap=1, most=BLOCKS_PER_PAGE)
    page = nearest_page(page, len(pages))
    title, text = _("Survey answers"), lines(*pages[page]).strip()
    if len(pages) == 1:
        return Screen(title, text)
    title += " · " + page_number(fmt, page, len(pages))
    return Screen(title, text, (page_buttons(fmt, page, len(pages), "answers"),))


def _totals_of(fmt: Formatter, part: Questionnaire) -> list[str]:
    counted = (f"\n{totals(fmt, asked)}" for asked in part.answered.values() if asked.bars)
    return [lines(f"### {part.title}", part.note), *counted]


def _words_of(fmt: Formatter, part: Questionnaire) -> list[str]:
    """A heading shares its block with what follows, so that it never ends a page."""
    _ = fmt._
    blocks: list[str] = []
    heading = f"### {part.title} · " + _("Own words")
    for asked in (asked for asked in part.answered.values() if asked.lines):
        first, *others = (f"- {escape(line)}" for line in asked.lines)
        question = f"\n**{escape(asked.question)}**"
        blocks += [lines("" if blocks else heading, question, first), *others]
    return blocks


def totals(fmt: Formatter, asked: Answered) -> str:
    _ = fmt._
    counts = (
        figures.labelled(_, escape(bar.label), figures.share(_, bar.part, bar.whole))
        for bar in asked.bars
    )
    return lines(f"**{escape(asked.question)}**", *(f"- {count}" for count in counts))
