"""Everyone reads the right language, and each keeps the secret and Discord's limits."""

import re
from dataclasses import replace
from functools import cache
from itertools import product

import discord
import pytest

from bot.documents import charts
from bot.matches.records import DiscordError
from bot.platform import permissions
from bot.platform.emojis import emoji_name
from bot.platform.fix_hints import fix_hint
from bot.platform.formatter import Formatter
from bot.platform.markup import paragraphs
from bot.platform.message import Button, Screen
from bot.platform.sync.mentions import call_to_table
from bot.storage import rankings
from bot.storage.pages import PAGE_SIZE, Page, PageQuery
from bot.storage.totals import Line
from bot.wording.language import language_for, languages
from cogs.card_night.screens import lobby as open_lobby
from cogs.card_night.screens import news as open_news
from cogs.card_night.screens import panel as open_panel
from cogs.card_night.screens.board import only_table
from cogs.casual import board as casual_board
from cogs.casual.news import draw_news
from cogs.exercise import server_check
from cogs.exercise.handlers.trainer import MESSAGE_LENGTH
from cogs.exercise.screens import check, entrant, hall, lobby, news, questions, seating, trainer
from cogs.exercise.screens import debrief as screens
from cogs.exercise.screens import setup as setup_screens
from cogs.exercise.screens.answers import answers_screen
from cogs.exercise.screens.lesson import lesson
from cogs.exercise.screens.story import story_screen
from cogs.exercise.screens.table import frame, practice_board
from cogs.exercise.screens.trainer_status import HallStatus
from cogs.league import screens as seasons
from cogs.standings import screens as standings
from cogs.table import panel
from engine import events
from engine.card_night.scores import Place
from engine.card_night.state import NightOptions
from engine.card_night.state import Phase as NightPhase
from engine.card_night.values import Score, Scoring, Weekly, Winner
from engine.card_night.views import NightView
from engine.cards import DECK
from engine.casual.events import GameEnded
from engine.casual.views import CasualView
from engine.events import Gesture
from engine.exercise import setup, survey
from engine.exercise.attention import Missing
from engine.exercise.events import TrainerSaid
from engine.exercise.questions import MAX_WORDS_LENGTH, SURVEY, TOPICS
from engine.exercise.state import Notice, Phase
from engine.exercise.trainer import MAX_TRAINERS
from engine.exercise.views import overview, progress
from engine.league import Award
from engine.players import Person
from engine.sheets import CLASSIC, PACKS
from engine.table.state import Pile, Play, Presence, Referee, Stage
from engine.table.views import seat_view
from engine.tournament import MAX_ENTRANTS
from tests.bot.wording.test_catalogues import hints, thumbs_words
from tests.engine.simulated import FIRST_USER, Hall
from tests.playing import open_exercise, open_table, play_cards, play_out, press_and_fill, tables
from tests.world import Member, plain

every_language = pytest.mark.parametrize("language", languages())

WINNING = "Everyone plays a card. The {} of the opening suit wins."
WARNINGS = 700
SNOWFLAKE = 2**63 - 1
FACES = {card: f"<:{emoji_name(card)}:{SNOWFLAKE}>" for card in DECK}
# Escaping doubles the first, and Discord may count each emoji of the second as two.
LONGEST_NAMES = ("א" + "*" * 31, "🎉" * 32)


async def set_language(world, language):
    await world.member("Max", manage_guild=True).slash("server language", language=language)


async def set_servers_own(world, locale):
    world.env.backend.edit_guild(world.guild.id, {"preferred_locale": locale})
    await world.env.settle()


async def test_each_player_reads_their_own_language_and_the_table_the_servers(world):
    await set_servers_own(world, "de")
    ann, bob, cat = world.members(3)
    ann.locale, bob.locale, cat.locale = "nl", "es-419", "en-GB"
    ann.panel = await ann.slash("table start")
    for player in (bob, cat):
        player.panel = await player.click(world.find("Mitspielen"), "Mitspielen")

    assert "Solo el anfitrión" in (await bob.click(world.find("Geben"), "Geben")).text
    await ann.click(world.find("Geben"), "Geben")
    await play_cards([ann, bob, cat], 3)

    assert "gewinnt Runde 1" in world.find("Meine Karten").text
    assert "wint ronde 1" in ann.panel.text
    assert "gana la ronda 1" in bob.panel.text
    assert "wins round 1" in cat.panel.text
    assert "Kleur bekennen" in (await ann.slash("rules")).text
    assert "Rangliste" in (await ann.slash("standings")).text


async def test_a_managers_choice_outranks_the_servers_own_until_it_is_automatic_again(world):
    await set_servers_own(world, "de")
    (ann,) = world.members(1)

    await set_language(world, "fr")
    await world.restart()
    assert "Classement" in (await ann.slash("standings")).text
    await set_language(world, "automatic")
    assert "Rangliste" in (await ann.slash("standings")).text


async def test_an_open_board_follows_a_change_of_language(world):
    await open_table(world)
    board = world.find("Join")

    await set_servers_own(world, "de")
    assert "Mitspielen" in board.labels
    answer = await world.member("Max", manage_guild=True).slash("server language", language="nl")

    assert "Nederlands" in answer.text and language_for("nl")("Join") in board.labels


async def test_a_language_without_a_catalogue_reads_english(world):
    await set_servers_own(world, "xx")
    ann, *_ = await open_table(world)
    ann.locale = next(code.value for code in discord.Locale if code.value[:2] not in languages())

    assert "Following suit" in (await ann.slash("rules")).text
    assert "Seats: 3 of 6" in world.text()


async def test_the_report_is_in_the_servers_language_whoever_asks(world):
    tess, _ = await open_exercise(world, games=1)
    for _ in range(3):
        await tess.slash("tournament next")
    await set_language(world, "fr")
    tess.locale = "nl"

    answer = await tess.slash("tournament report")

    assert "Het verslag" in answer.text
    assert '<html lang="fr">' in world.files(answer)
    assert "Rapport du tournoi de Kwikslag" in world.files(answer)
    assert "Rang;Joueur;Manches;Rondes" in world.files(answer)


def with_options(commands):
    for command in commands:
        yield command
        yield from with_options(command.get("options", ()))


async def test_descriptions_are_translated_and_give_no_hint_while_names_stay(world):
    (sync,) = world.calls("PUT", "/commands")
    locales = {code.value: language_for(code.value) for code in discord.Locale}
    known = {code: _ for code, _ in locales.items() if _.code != "en"}

    assert {"nl", "de", "fr", "es-ES", "es-419"} <= set(known)
    for command in with_options(sync.json):
        assert not command.get("name_localizations")
        assert set(command["description_localizations"]) == set(known)
        for code, text in command["description_localizations"].items():
            assert text == known[code](command["description"]) != command["description"]
            assert len(text) <= 100
            assert not hints(known[code].code).search(text)


@every_language
@pytest.mark.parametrize("pack", PACKS)
def test_only_a_sheet_with_thumbs_has_words_for_them(language, pack):
    fmt = Formatter(language_for(language))
    for own, passed in product(PACKS[pack].sheets, range(3)):
        text = lesson(fmt, PACKS[pack], own, passed).text
        found = {stem.lower() for stem in thumbs_words(language).findall(text)}
        assert len(found) == (2 if own.rules.thumbs else 0)
        assert not hints(language).search(text)


@every_language
@pytest.mark.parametrize(("pack", "settle"), [("classic", "claim"), ("veterans", "agree")])
async def test_a_played_tournament_shows_no_hint(world, monkeypatch, language, pack, settle):
    _, sheets = language_for(language), PACKS[pack].sheets
    options = {"table_size": 3, "games": 1, "pack": pack, "settle": settle, "name": "Monday"}
    tess, players = await open_exercise(world, 12, **options)
    await press_and_fill(tess, ["Survey", "Add a question"], "Own question", "One\nTwo")
    await press_and_fill(tess, ["Add a question"], "Own open question", "")
    await press_and_fill(tess, ["Back", "Discussion (spoiler)", "Add a topic"], "Own topic", "Why?")
    await set_language(world, language)
    seen = {player: set() for player in players}
    answer = Member._answer

    def look(member, result):
        for channel in (world.channel, *world.halls, *world.threads):
            for player in filter(lambda p: p.sees(channel), players):
                shown = world.messages(channel, player)
                seen[player] |= {"\n".join([channel.name, m.text, *m.labels]) for m in shown}
        return answer(member, result)

    async def move_on():
        await tess.slash("tournament next")
        for player in players:
            player.locale = language
            place = player.thread if world.threads else world.hall
            player.panel = await player.click(world.find(_("Show hand"), place), _("Show hand"))
        return tables(players)

    monkeypatch.setattr(Member, "_answer", look)
    home = await move_on()
    for group in home:
        await play_cards(group, 3)
        await group[0].click(group[0].panel, _("Why did it win?"))
        for command in ("help", "rules", "stats", "table start"):
            await group[0].slash(command, group[0].thread)
        for player in group[1:]:
            await player.slash("rules", player.thread)
    for group in await move_on():
        await play_out(group)
        await group[1].click(group[1].panel, _("Take the pile"))
        await group[2].click(group[2].panel, _("Object"))
        for gesture in Gesture:
            await group[0].gesture(gesture)
            await world.wait(2)
        for player in group:
            await player.point_at(group[0])
    await tess.slash("tournament next")
    label = _("Answer the survey")
    question = await players[0].click(world.find(label), label)
    for _question in range(len(SURVEY) + 3):
        await players[0].click(question, question.labels[-1])
    await tess.slash("tournament next")

    for words in (_("Others cheated"), "Own question", "Own open question", "Monday", "⬆️⬇️"):
        assert any(words in text for text in seen[players[0]])
    for own, group in zip(sheets, home, strict=False):
        everything = "\n".join(text for player in group for text in seen[player])
        told = {
            _("The 10 ranks just above the King."): own.rules.ten == "over_king",
            _(WINNING.format("lowest")): own.rules.wins == "lowest",
            _(WINNING.format("highest")): own.rules.wins == "highest",
            **dict.fromkeys(("Own topic", plain(_("What if?")), _("My reflection")), False),
            **{other.title: other == own for other in sheets[1:]},
        }
        assert {words: words in everything for words in told} == told
        assert f"{own.title}\n{_('The cards')}" in everything
        assert not hints(language).search(everything)
        assert bool(thumbs_words(language).search(everything)) == bool(own.rules.thumbs)


def make_own(hall, letter):
    """Use as much text as is allowed. The first topic keeps its figure and its totals."""
    text, labels = letter * setup.QUESTION_LENGTH, [f"{n}".ljust(34, letter) for n in range(6)]
    hall.do(setup.set_name, name=letter * setup.NAME_LENGTH)
    for key in (*(question.key for question in SURVEY), *[""] * 5):
        hall.do(setup.set_question, key=key, text=text, labels=labels)
    for key in (*(topic.key for topic in TOPICS), *[""] * 4):
        title = None if key == "feelings" else letter * setup.TITLE_LENGTH
        hall.do(setup.set_topic, key=key, title=title, questions=[text] * setup.MAX_IN_TOPIC)


@cache
def crowd(name, table_size):
    """Give the fullest exercise as it learns, as it plays and once it is revealed."""
    played = Hall([name] * MAX_ENTRANTS, games=2, table_size=table_size, pack="wide")
    make_own(played, name[-1])
    learning = played.state
    played.move_on()
    played.play(1)
    playing = played.state
    played.play_out(1).answer_at_random(["*" * MAX_WORDS_LENGTH] * MAX_ENTRANTS)
    return learning, playing, played.revealed(named=True)


def at_its_busiest(view, waiting):
    """Everyone is away and calling, and has played. Some have left, and others wait instead."""
    seats = range(len(view.seats))
    busy = {
        "presence": Presence.IDLE,
        "calling": True,
        "gestures": (DECK[2],) * 2,
        "sets": 99,
        "came_from": 83,
    }
    places = tuple(replace(place, **busy) for place in view.seats)
    previous = view.previous and replace(view.previous, winner=0, fingers=tuple(seats))
    return replace(
        view,
        seats=(*(replace(p, presence=Presence.LEFT) for p in places[:waiting]), *places[waiting:]),
        waiting=tuple(replace(place, presence=Presence.HERE) for place in places[:waiting]),
        plays=tuple(Play(seat, DECK[seat], True) for seat in seats),
        turn=None,
        previous=previous,
        rounds=(previous,) * (view.rounds_in_set - 1) if previous else (),
        set_winners=tuple(seats),
        time_allowed=3599,
        disputes=99,
    )


def at_its_wordiest(shown, table):
    notices = tuple(Notice("*" * MESSAGE_LENGTH, number, 0) for number in (0, table))
    return replace(shown, bell=2e9, warned=True, notices=notices)


def table_screens(fmt, tournament, waiting=2):
    table = max(tournament.tables, key=lambda table: len(table.seats))
    seats = (replace(s, outcome=events.Outcome(s.player.number, 0, 1.5, 1)) for s in table.seats)
    own = seat_view(replace(table, seats=tuple(seats)), 0)
    view, seats = at_its_busiest(own.table, waiting), tuple(range(len(table.seats)))
    timed = at_its_wordiest(progress(tournament), table.number)
    pile = Pile(claim=0, fingers=seats, objectors=seats)
    # A set's first round still shows who shared the last set.
    tied = {"rounds": (), "set_winners": seats[: view.rounds_in_set]}
    games = ((each, False, view.game) for each in Referee if each is not Referee.SHEET)
    practices = ((each, False, 0) for each in Referee)
    for referee, public, game in (*games, *practices, (Referee.SHEET, True, 0)):
        silent = referee is not Referee.SHEET
        moment = {"pile": pile} if silent else {"turn": seats[-1], "plays": view.plays[:-1]}
        for changes in (moment, moment | tied, *({"stage": stage} for stage in Stage)):
            shown = replace(view, referee=referee, public_rules=public, game=game, **changes)
            shown = replace(shown, last_round=silent and not game)
            yield casual_board.draw_board(fmt, CasualView(shown, FIRST_USER))
            yield only_table(fmt, shown, 20)
            yield practice_board(fmt, shown, timed)
            shared = panel.shared_parts(fmt, shown, 20)
            seat = replace(own, table=shared.table, last_game=(99, 99))
            yield panel.panel(fmt, seat, frame(fmt, timed, seat), shared)
    players = dict(enumerate(seat.player for seat in table.seats))
    renumbered = (replace(s, player=replace(s.player, number=n)) for n, s in enumerate(view.seats))
    numbered = replace(view, seats=tuple(renumbered))
    ended = events.SetEnded(1, 1, 1, ((0, DECK[2]),) * view.rounds_in_set, seats, seats)
    outcomes = tuple(events.Outcome(seat, 1, 1.5, 1) for seat in seats)
    for item in (
        replace(ended, outcomes=outcomes),
        GameEnded(1, events.Ending.PLAYED_OUT),
        events.StoodIn(1, 0, left=False),
        TrainerSaid(1, "*" * MESSAGE_LENGTH),
    ):
        yield draw_news(fmt, item, numbered) or news.in_practice(fmt, item, view, players)
    trainers = replace(overview(tournament), trainers=(Person(SNOWFLAKE, ""),) * MAX_TRAINERS)
    yield news.for_trainers(fmt, events.Called(1, players[0].number), trainers, private=True)
    yield entrant.waiting_panel(fmt, view.seats[0], table.number, timed)
    for phase in Phase:
        yield hall.hall_board(fmt, replace(timed, phase=phase), SNOWFLAKE)
        yield entrant.after_games(
            fmt, view.seats[0], replace(timed, phase=phase), SNOWFLAKE, surveyed=False
        )
    everyone = range(SNOWFLAKE - MAX_ENTRANTS, SNOWFLAKE)
    yield from call_to_table(fmt, everyone, everyone)


def trainer_screens(fmt, tournament, name, waiting=0):
    view = overview(tournament)
    view = replace(
        view,
        tables=tuple(at_its_busiest(table, waiting) for table in view.tables),
        trainers=(Person(1, name),) * MAX_TRAINERS,
        progress=replace(view.progress, bell=2e9, practising_pile=True),
        missing=dict.fromkeys(list(Missing)[:-1], view.people),
        knowing_other_rules=frozenset(player.number for player in view.people),
        has_earlier=True,
    )
    numbers = tuple(table.number for table in view.tables)
    link = "https://discord.com/channels" + f"/{SNOWFLAKE}" * 2
    advice = "⚠️ " + permissions.ask_for(fmt._, permissions.ALL_NEEDED)
    longest = max((fix_hint(fmt._, DiscordError(code, "x" * 500)) for code in (1, 60003)), key=len)
    links, everyone = dict.fromkeys(numbers, link), view.people
    status = HallStatus(
        0,
        SNOWFLAKE,
        SNOWFLAKE,
        links,
        True,
        True,
        everyone,
        (advice, longest, longest),
        (SNOWFLAKE,) * 50,
    )
    live = trainer.live_until(fmt, 2e9)
    for phase in Phase:
        shown = replace(view, progress=replace(view.progress, phase=phase))
        yield lobby.lobby(fmt, shown)
        pages = [trainer.more_panel(fmt, shown, status, page=n, serial=SNOWFLAKE) for n in (0, 99)]
        for screen in (
            *pages,
            trainer.main_panel(fmt, shown, status),
            trainer.watch_panel(fmt, shown, status, 1),
        ):
            which = trainer.which_tournament(fmt, tournament.name)
            yield replace(screen, text=paragraphs(which, screen.text, live))
    chosen = {player.number: 1 + place // 6 for place, player in enumerate(view.people)}
    yield seating.seating_page(fmt, replace(view, chosen_tables=chosen), number=7, serial=SNOWFLAKE)
    for part in setup_screens.Part:
        yield setup_screens.list_page(fmt, tournament, part=part, language=fmt._)
        yield setup_screens.entry_page(fmt, tournament, part=part, key="own1", language=fmt._)
    roles = ["*" * 100] * 250
    refused = [server_check.Attempt(server_check.DELETE_CHANNEL, True, DiscordError(60003, ""))] * 8
    yield Screen(text=check.check_text(fmt, permissions.ALL_NEEDED, roles, view.people, refused))


def other_screens(fmt, debrief, name):
    line = Line(9999, 1, name, 99999, 999999, 999999)
    page = Page(99, 999, (line,) * PAGE_SIZE, line)
    yield standings.standings(
        fmt, "", page, standings.totals_line, PageQuery("season 1", 0, 1, public=False)
    )
    rated = rankings.Place(9999, 1, name, 1000)
    yield standings.ratings(
        fmt, "", Page(99, 999, (rated,) * PAGE_SIZE, rated), PageQuery("rating", 0, 1, public=False)
    )
    yield seasons.podium(fmt, 99, (rated,) * PAGE_SIZE, {1}, corrected=True)
    yield seasons.new_season(fmt, 99, (replace(line, rank=1),) * PAGE_SIZE)
    yield from (
        lesson(fmt, pack, own, n).as_layout()
        for pack in PACKS.values()
        for own in pack.sheets
        for n in range(3)
    )
    yield screens.sheets_screen(fmt, debrief.exercise).as_layout()
    yield from (answers_screen(fmt, debrief.exercise, page) for page in range(6))
    yield questions.survey_question(fmt, survey.asked(debrief.exercise), 0, alone=False).as_layout()
    yield from (
        screens.clash_screen(fmt, debrief, n).as_layout()
        for n in range(screens.clash_pages(debrief))
    )
    yield from (story_screen(fmt, debrief, FIRST_USER + n).as_layout() for n in range(30))
    for stage in range(len(debrief.exercise.topics)):
        yield screens.discussion_screen(fmt, debrief, stage)


def open_screens(fmt, tournament, name):
    """`tournament` lends its 250 players and its tables."""
    players, score = tournament.players, Score(-9999, 20, 180)
    winners = [(Winner(1 + n // 3, p.number, True), p) for n, p in enumerate(players)]
    options = NightOptions(CLASSIC[0], 20, 4, starts=2e9, weekly=Weekly(2e9, "UTC"))
    places = tuple(Place(1, player, score, 250) for player in players)
    outcome, rated = events.Outcome(1, 1, 1.5, 1), events.RatingChange(1, 1000, -100)
    table = at_its_busiest(seat_view(tournament.tables[0], 0).table, 0)
    table = replace(
        table, seats=tuple(replace(s, outcome=outcome, rating=rated) for s in table.seats)
    )
    phases = (NightPhase.LOBBY, NightPhase.PLAYING)
    for scoring, phase, ending in product(Scoring, phases, (None, *list(events.Ending)[:2])):
        ranked = replace(options, scoring=scoring)
        view = NightView(
            name[0] * 60,
            ranked,
            phase,
            19,
            20,
            19,
            (name,),
            players,
            200,
            places,
            3599,
            False,
            True,
            False,
            True,
            1,
            False,
            ending,
        )
        yield open_lobby.lobby(fmt, view)
        yield open_lobby.for_host(
            fmt,
            view,
            "America/Argentina/ComodRivadavia",
            ["x" * 400],
            done="x" * 200,
            tip="",
            signed_up=False,
            timed=True,
        )
        yield open_news.game_scored(fmt, view, winners)
        yield open_news.podium(fmt, view, {p.player.user: Award(1, 750, True) for p in view.places})
        own = {"away": True, "hosting": True}
        yield open_panel.between_games(
            fmt, view, table.seats[0].player.user, table, **own
        ).as_layout()
    yield open_news.winners_page(fmt, winners, 20, 1)
    yield from open_news.start_messages(fmt, view, range(SNOWFLAKE - MAX_ENTRANTS, SNOWFLAKE))


def length(text):
    return len(text.encode("utf-16-le")) // 2


def assert_fits(screen):
    """The screen itself is measured, before anything is cut to size for sending."""
    assert length(screen.title) <= 256
    assert length(screen.text) <= 4096, screen.text[:200]
    assert length(screen.content) <= 2000
    assert length(screen.title + screen.text + screen.notice) <= 6000
    assert not re.search(r"\{\w*\}", screen.title + screen.text + screen.content)
    if screen.layout:
        view = screen.to_send()["view"]
        texts = (getattr(part, "content", "") for part in view.walk_children())
        # Warnings may stand above it.
        assert sum(map(length, texts)) <= 4000 - WARNINGS and view.total_children_count < 40
    else:
        assert len([row for row in screen.rows if row]) <= 5
    assert all(len(row) <= 5 for row in screen.rows)
    for item in (item for row in screen.rows for item in row):
        assert len(item.id) <= 100
        if isinstance(item, Button):
            assert length(item.label) <= 80 and (item.label or item.emoji)
        else:
            assert length(item.placeholder) <= 150


@every_language
@pytest.mark.parametrize("name", LONGEST_NAMES, ids=["markup", "emoji"])
@pytest.mark.parametrize("table_size", [3, 6])
async def test_every_screen_fits_discord(language, name, table_size):
    fmt = Formatter(language_for(language), SNOWFLAKE, FACES)
    learning, playing, debrief = crowd(name, table_size)

    for screen in (
        *table_screens(fmt, playing),
        *trainer_screens(fmt, learning, name),
        *trainer_screens(fmt, playing, name),
        *trainer_screens(fmt, debrief.exercise, name),
        *other_screens(fmt, debrief, name),
        *open_screens(fmt, playing, name),
    ):
        assert_fits(screen)


@pytest.mark.parametrize("reader", ["player", "trainer"])
async def test_screens_fit_discord_with_someone_waiting_for_every_seat(reader):
    name = LONGEST_NAMES[0]
    playing = crowd(name, 6)[1]
    for language in languages():
        fmt = Formatter(language_for(language), SNOWFLAKE, FACES)
        at_table = table_screens(fmt, playing, waiting=6)
        for_trainer = trainer_screens(fmt, playing, name, waiting=6)
        for screen in at_table if reader == "player" else for_trainer:
            assert_fits(screen)


@every_language
def test_every_chart_fits_discord(language):
    fmt = Formatter(language_for(language))
    debrief = Hall(["Ann"] * 24, games=3).play_out(7).revealed()

    shown = [
        screens.chart_screen(fmt, debrief, n) for n in range(screens.chart_pages(fmt, debrief))
    ]

    for screen in shown:
        assert_fits(screen)
    assert any(screen.uploads for screen in shown)
    assert all(len(upload.alt) < charts.MAX_ALT for screen in shown for upload in screen.uploads)


async def test_a_private_sentence_names_a_shared_button_as_it_is_labelled(world):
    ann = world.member("Ann")
    ann.locale = "nl"
    await ann.slash("table start")
    refusal = await ann.click(world.find("Deal"), "Deal")
    assert "Add computer" in refusal.text and "three" not in refusal.text
