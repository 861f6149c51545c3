"""Makes the trainer's report: one page that needs no network, and its spreadsheets. It blocks."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial

from babel.dates import format_date
from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.documents import spreadsheets
from bot.documents.charts import chart
from bot.documents.groups import Group, group_of
from bot.platform.message import Upload
from bot.wording import answers, discussion, figures, first_page, story
from bot.wording import debrief as wording
from bot.wording.figures import Bar, Figure
from bot.wording.language import Language
from bot.wording.names import plain_name
from bot.wording.user_text import isolate
from engine.exercise.debrief import Debrief

_templates = Environment(
    loader=PackageLoader("bot.documents", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Report:
    """The files are named and dated by `created`."""

    def __init__(
        self,
        _: Language,
        debrief: Debrief,
        *,
        named: bool,
        created: datetime,
        earlier: Sequence[Group] = (),
    ) -> None:
        self._earlier = earlier
        self._, self._debrief, self._named, self._created = _, debrief, named, created
        suffix = "-rehearsal" if debrief.exercise.rehearsal else ""
        self._stem = f"kwikslag-{created:%Y-%m-%d}{suffix}"
        self._names = {n: plain_name(_, p) for n, p in debrief.players(named=named).items()}
        self.has_too_many_rounds = debrief.rounds > spreadsheets.MAX_ROUNDS
        # The caller fills this, since it is the only file that needs the log itself.
        self.rounds = spreadsheets.RoundsFile(_, debrief, self._names, f"{self._stem}-rounds")

    def files(self) -> tuple[Upload, ...]:
        """Return the page, the rounds unless there are too many, and the standings."""
        _, debrief, names, stem = self._, self._debrief, self._names, self._stem
        html = _page(_, debrief, names, self._named, self._created, self._earlier)
        page = Upload(f"{stem}-report.html", html.encode())
        standings = Upload(f"{stem}-standings.csv", spreadsheets.standings_csv(_, debrief, names))
        if self.has_too_many_rounds:
            return page, standings
        return page, self.rounds.finish(), standings


def _page(
    _: Language,
    debrief: Debrief,
    names: Mapping[int, str],
    named: bool,
    created: datetime,
    earlier: Sequence[Group],
) -> str:
    def name(number: int) -> str:
        return isolate(names[number])

    exercise = debrief.exercise
    group = figures.figures_of(_, debrief)
    date = format_date(created, "long", _.locale)
    first = None if exercise.solo else first_page.first_page(_, debrief, date)
    own = group_of(_, exercise, created, debrief.group.total)
    return _templates.get_template("report.html").render(
        language=_.code,
        say=_headings(_, debrief),
        date=date,
        first=first,
        groups=[_beside_others(_, each) for each in (own, *earlier)] if earlier else [],
        names_note=_("People appear under pseudonyms.") if debrief.hides_names(named=named) else "",
        rehearsal=_(figures.REHEARSAL) if exercise.rehearsal else "",
        headline=_headline_counts(_, debrief),
        words=[*_glossary(_), *wording.definitions(_, exercise.sheets)],
        sheets=wording.sheet_rows(_, exercise.sheets),
        group=[_figure_context(_, figure) for figure in group],
        group_note=figures.which_rounds_count(_, debrief)
        if group
        else figures.no_figures(_, debrief),
        replays=[wording.replay_words(_, debrief, replay, name) for replay in debrief.replays],
        no_replays=wording.no_replays(_, debrief),
        name=exercise.name,
        story=_own_story(_, debrief),
        questionnaires=answers.questionnaires(_, exercise),
        share=partial(figures.share, _),
        topics=[
            (discussion.title(_, topic), discussion.questions_for(_, debrief, topic))
            for topic in exercise.topics
        ],
        standings=spreadsheets.standings_table(_, debrief, names),
    )


def _beside_others(_: Language, group: Group) -> dict[str, object]:
    tally, people = group.tally, _.ngettext("{count} player", "{count} players", group.people)
    bars = (
        Bar(_("Sheets disagreed"), tally.disagreements, tally.rounds),
        Bar(_("Objected"), tally.clashes, tally.disagreements),
        Bar(_("Went along"), tally.went_along, tally.fingers),
    )
    rules = figures.labelled(_, _("Rules that differed"), group.differences)
    return {
        "name": group.name,
        "about": " · ".join((format_date(group.created, "long", _.locale), people, rules)),
        "bars": [bar for bar in bars if bar.whole],
    }


def _own_story(_: Language, debrief: Debrief) -> story.StoryWords | None:
    """Only a solo report has a story. In a group, each story is private to its player."""
    people = debrief.exercise.taking_part
    solo = debrief.exercise.solo and people
    return story.story_words(_, debrief, people[0]) if solo else None


def _headings(_: Language, debrief: Debrief) -> dict[str, str]:
    return {
        "title": _("Kwikslag tournament report"),
        "spoiler": _("This report gives the game away. Keep it from anyone who has yet to play."),
        "exercise": _("The exercise"),
        "findings": _("What happened"),
        "intentions": _("What people said they would do differently"),
        "groups": _("Beside earlier groups"),
        "groups_lead": _(
            "The first bar counts the rounds in which sheets named different winners, and the "
            "second those of them in which someone objected. The third counts how often people "
            "then backed the winner by another's sheet."
        ),
        "groups_note": _(
            "Groups differ in size, rules and luck, so a gap between two is a question to talk "
            "about, and not a result."
        ),
        "this_group": _("This group"),
        "earlier_group": _("Earlier group"),
        "contents": _("Contents"),
        "words": _("How to read this"),
        "sheets": _(wording.SHEETS_TITLE),
        "sheets_lead": _(wording.SHEETS_LEAD),
        "sheets_note": _(wording.SHEETS_NOTE),
        "room": figures.heading(_, debrief),
        "too_little": _(figures.TOO_LITTLE),
        "clashes": _("Clashes"),
        "story": _(story.TITLE),
        "discussion": _("Questions to talk about"),
        "standings": _("Standings"),
    }


def _glossary(_: Language) -> list[str]:
    return [
        _(
            "In a round everyone at a table plays one card. Those cards are the pile, and whoever "
            "gets it scores. Nobody could speak, so players pointed at who they thought had won."
        ),
        _("The first card of a round gives its opening suit. A set is one deal, played out."),
        _("Players could also make signs: 👀 draws attention to a card, ⬆️ is up and ⬇️ is down."),
        _("A sheet is the page of rules that a table learned from."),
        _("A clash is a round in which sheets named different winners, and someone objected."),
    ]


def _headline_counts(_: Language, debrief: Debrief) -> list[tuple[str, int]]:
    counts = [
        (_("Computers"), len(debrief.stories))
        if debrief.exercise.rehearsal
        else (_("People"), len(debrief.pseudonyms)),
        (_("Tables"), len(debrief.exercise.tables)),
        (_("Games"), debrief.exercise.game),
        (_("Rounds"), debrief.rounds),
    ]
    # Among computers, a count of people's clashes would read 0 above a page of replays.
    if debrief.group.total.rounds:
        counts.append((_("Clashes"), debrief.group.total.clashes))
    return counts[1:] if debrief.exercise.solo else counts


def _figure_context(_: Language, figure: Figure) -> dict[str, object]:
    drawn: dict[str, object] = {**figure._asdict(), "lines": figures.bar_lines(_, figure)}
    if figure.enough:
        picture = chart(_, figure, "chart.png")
        drawn |= {"png": b64encode(picture.data).decode(), "alt": picture.alt}
    return drawn
