"""A match that a release stored in any phase opens whole, and plays on.

Commit 191501f (format 1) made `phases-1.*`, and commit b197e38 (format 5) made `phases-5.*`, each
by playing with its own code. Never edit them.

- `phases-N.tar.xz` has two files for each phase. `PHASE.sqlite` is the database as the release left
  it. `PHASE.json` is what it left on Discord: the channels, threads and public messages.
- `phases-N.json` has the release's own figures for each phase. `final` and `next hands` are what it
  came to when it played on, with everyone pressing their first lit card.

In a phase that ends in `-news`, the release stopped before it had posted what `outbox` lists.
Casual games and card nights use sheet 3, which has no thumbs. Tess is the trainer or the host.

These tests see only what people see, so they hold however matches are stored. They press only
buttons that today's bot has drawn.
"""

import json
import re
from pathlib import Path

import pytest

from engine.cards import Suit
from tests.playing import in_threads, play_out, tables
from tests.released.server import make_server, now, put_back
from tests.world import open_world

RECORDED = {
    release: json.loads(Path(__file__).with_name(f"phases-{release}.json").read_text("utf-8"))
    for release in (1, 5)
}
WEEK = 7 * 24 * 60 * 60


def stored_in(*phases):
    """Run the test for each of these phases, from each release that had it."""
    cases = [(n, phase) for phase in phases for n in RECORDED if phase in RECORDED[n]]
    assert {phase for _, phase in cases} == set(phases)
    return pytest.mark.parametrize("club", cases, ids=lambda c: f"{c[0]}-{c[1]}", indirect=True)


class Club:
    """A server just after its host has moved from a release to today's bot."""

    def __init__(self, world, people, release, phase):
        self.world, self.people, self.release, self.phase = world, people, release, phase
        self.recorded = RECORDED[release][phase]
        self.tess = people["Tess"]
        self.three = self.named("Ann Bob Cat")
        self.six = self.named("Ann Bob Cat Dan Eve Fay")

    def named(self, names):
        return [self.people[name] for name in names.split()]

    async def standings(self, scope=None):
        scope = scope or ("all-time" if self.phase.startswith("casual") else "tournament")
        return ranks((await self.people["Theo"].slash("standings", scope=scope)).text)

    async def pick_up_hands(self, players):
        for player in players:
            player.panel = await player.slash("hand")

    async def check_seats(self, players):
        """Each finds the hand, the turn, the table and the score that they had."""
        await self.pick_up_hands(players)
        for player in players:
            seat, panel = self.recorded["seats"][player.name], player.panel
            assert spelled(panel.cards) == seat["hand"]
            if "playable" in seat:
                assert spelled(panel.playable) == seat["playable"]
            if not self.phase.startswith("casual"):
                assert player.table == seat["table"]
            if self.phase == "casual-between-sets":
                assert (f"Sets: {player.name} ×1" in panel.text) == bool(seat["sets"])
            elif seat["rounds"]:
                assert f"{player.name} ×{seat['rounds']}" in panel.text

    async def check_trainers_scores(self):
        await self.tess.slash("tournament panel")
        panel = await self.tess.open_more()
        for name, seat in self.recorded["seats"].items():
            assert re.search(f"{name} · {seat['sets']} sets?, {seat['rounds']} round", panel.text)
        await self.tess.click(panel, "Back")

    async def reveal(self):
        self.world.allow_slow_work()
        return await self.tess.click(await self.tess.slash("tournament reveal"), "Confirm")

    def thread(self, name):
        (thread,) = (thread for thread in self.world.threads if thread.name.startswith(name))
        return thread


@pytest.fixture
async def club(request, tmp_path, errors, monkeypatch):
    # The recorded games went on with the first lit card of a hand that was not yet sorted.
    monkeypatch.setattr(
        "cogs.table.panel_buttons.in_order",
        lambda view: [card for suit in Suit for card in view.hand if card.suit is suit],
    )
    release, phase = request.param
    # Computers then settle a pile at once.
    settings = {"object_seconds": 0, "dispute_seconds": 0} if phase.startswith("solo") else {}
    async with open_world(tmp_path / "kwikslag.db", **settings) as world:
        people = await make_server(world)
        await put_back(world, release, phase)
        club = Club(world, people, release, phase)
        if not phase.startswith("solo"):
            assert await club.standings() == club.recorded["standings"]
        yield club
        statuses = {status for (status,) in world.rows("SELECT status FROM games")}
        assert statuses and "set aside" not in statuses


def ranks(text):
    for rank, medal in enumerate("🥇🥈🥉", 1):
        text = text.replace(medal, f"#{rank}")
    return re.findall(r"^#\d.*", text, re.MULTILINE)


def spelled(cards):
    return " ".join(sorted(cards))


def start_time(message):
    return int(re.search(r"<t:(\d+):F>", message.text)[1])


async def point_at(player, winner):
    wanted = "Take the pile" if player is winner else f" · {winner.name}"
    await player.click(player.panel, next(x for x in player.panel.labels if wanted in x))


async def play_silent_round(group):
    await play_out(group)
    for player in group:
        await point_at(player, group[0])
    assert f"{group[0].name} takes round" in group[0].panel.text


async def check_no_thumbs(player, message):
    rules = await player.click(message, "Rules")
    assert "kwIkslag" in rules.text and "thumb" not in rules.text.lower()


# Casual games


@stored_in("casual-lobby")
async def test_a_casual_lobby_keeps_its_seats_and_options_and_deals(club):
    world, (ann, _, _), (dan,) = club.world, club.three, club.named("Dan")
    lobby = world.find("Deal")
    assert "2 sets" in lobby.text and "Dan" not in lobby.text
    assert re.search(r"Ann \(host\)\n.*Chip \(easy\)\n.*Bob\n.*Cat", lobby.text)

    await dan.click(lobby, "Join")
    # Only format 5 remembered whom a host had removed.
    assert ("Dan" in lobby.text) == (club.release == 1)
    await ann.click(lobby, "Deal")

    await club.pick_up_hands(club.three)
    assert all(p.panel.cards and "Set 1 of 2" in p.panel.text for p in club.three)
    await check_no_thumbs(ann, ann.panel)


@stored_in("casual-mid-round", "casual-between-sets")
async def test_a_casual_game_ends_as_it_would_have_in_its_release(club):
    await club.check_seats(club.three)

    await play_out(club.three)

    assert ranks(club.world.find("Play again").text) == club.recorded["final"]
    assert await club.standings() == club.recorded["final"]


@stored_in("casual-stand-in")
async def test_a_stand_in_plays_on_until_the_player_takes_the_seat_back(club):
    world, (ann, bob, cat) = club.world, club.three
    await club.check_seats([ann, bob])
    assert "A stand-in plays for Cat" in ann.panel.text
    for _ in range(3):
        player = ann if ann.panel.playable else bob
        await player.click(player.panel, player.panel.playable[0])

    held = (await cat.show_hand(world.channel)).cards
    assert held and set(held) <= set(club.recorded["seats"]["Cat"]["hand"].split())
    assert "A stand-in plays" not in ann.panel.text
    await play_out(club.three)

    assert "the game" in world.find("Play again").text


@stored_in("casual-news")
async def test_a_waiting_reminder_and_word_of_a_stand_in_are_posted_once(club):
    world, (ann, bob, _) = club.world, club.three
    assert f"<@{ann.id}>, it is your turn" in world.text()
    assert world.text().count("Cat left") == 1

    await club.check_seats([ann, bob])
    await play_out([ann, bob])

    assert "the game" in world.find("Play again").text


@stored_in("casual-over-news")
async def test_a_waiting_result_is_posted_and_play_again_deals_to_the_same_seats(club):
    world, (ann, _, _) = club.world, club.three
    result = world.find("Play again")
    assert ranks(result.text) == club.recorded["standings"]
    (first_set,) = (m for m in world.messages() if " set 1" in m.text)
    assert first_set.text.startswith("🏆 Cat wins set 1")

    await ann.click(result, "Play again")

    await club.pick_up_hands(club.three)
    assert all(len(p.panel.cards) == 9 and "Set 1 of 1" in p.panel.text for p in club.three)


@stored_in("casual-over")
async def test_a_finished_casual_game_posts_nothing_again_and_frees_its_players(club):
    assert club.world.text().count("Result") == 1

    assert "You have a seat" in (await club.three[0].slash("table start")).text


# Exercises


@stored_in("exercise-lobby")
async def test_an_exercise_lobby_starts_with_its_entrants_seats_and_options(club):
    world, tess = club.world, club.tess
    lobby = world.find("Join").text
    assert "3 games" in lobby and "Ann, Bob, Cat, Dan, Eve, Fay" in lobby and "Run by Tess" in lobby
    if club.release == 5:
        assert lobby.startswith("An earlier course")
        await tess.slash("tournament panel")
        panel = await tess.open_more()
        assert "An earlier question?" in (await tess.click(panel, "Survey")).text
        await tess.click(panel, "Back")
        assert (
            "An earlier topic"
            in (await tess.click(await tess.open_more(), "Discussion (spoiler)")).text
        )

    await tess.slash("tournament next")
    groups = in_threads(world, club.six)
    assert [len(group) for group in groups] == [3, 3]
    if club.release == 5:
        assert groups == [club.named("Ann Cat Eve"), club.named("Bob Dan Fay")]
    # Of all packs, only the wide one has these thumbs.
    assert "spades ♠ beat" in (await tess.click(await tess.open_more(), "Sheets (spoiler)")).text

    await tess.slash("tournament next")
    await club.pick_up_hands(club.six)
    first = groups[0][0]
    assert "Game 1 of 3" in first.panel.text and "7 minutes" in first.panel.text
    await play_out(groups[0])
    # In a vote, unlike a claim, everyone is asked from the start.
    assert "most votes win" in first.panel.text

    await tess.slash("tournament next")
    # On a ladder of two tables, one person leaves each. In a ring two would.
    assert len(set(tables(club.six)[0]) - set(groups[0])) == 1


@stored_in("exercise-learning")
async def test_the_learning_keeps_its_threads_sheets_and_hands_and_leads_to_the_silence(club):
    world, tess = club.world, club.tess
    assert "Passed the questions: 1 of 6" in (await tess.slash("tournament panel")).text
    await club.check_seats(club.six)
    groups = tables(club.six)
    assert in_threads(world, club.six) == groups and len(world.halls) == 1
    for player, *_ in groups:
        sheet = await player.click(world.board(player.thread), "Read the rules")
        assert club.recorded["seats"][player.name]["sheet"] in sheet.text

    await tess.slash("tournament next")

    for player in club.six:
        await player.show_hand(world.hall)
    assert tables(club.six) == groups
    await play_silent_round(groups[0])


@stored_in("exercise-learning-news")
async def test_news_that_waited_in_the_learning_reaches_its_threads(club):
    world, (theo, lou) = club.world, club.named("Theo Lou")
    first, second = (world.text(club.thread(f"Table {n} · Practice")) for n in (1, 2))

    assert first.count("An earlier message") == second.count("An earlier message") == 1
    assert f"<@{lou.id}>, this is your table" in first and "Fay left" in first
    assert ("Ann calls the trainer" in first) == ("Called" in club.recorded["outbox"])
    assert world.text().count(f"<@{theo.id}> is now a trainer") == 1
    await theo.slash("tournament next")
    assert "Game 1 of 2" in (await club.six[0].show_hand(world.hall)).text


@stored_in("exercise-gathering")
async def test_players_who_were_gathering_get_their_hands_and_a_whole_game(club):
    assert "Not arrived: Cat, Dan, Eve, Fay." in (await club.tess.slash("tournament panel")).text
    await club.check_seats(club.six)
    ann = club.six[0]

    await club.world.wait(290)
    assert "Game 1 of 2" in ann.panel.text
    await club.world.wait(15)
    assert "Game 2 of 2" in ann.panel.text


@stored_in("exercise-open-pile")
async def test_an_open_pile_keeps_its_fingers_and_the_bell_rings_on_time(club):
    world, (ann, bob, fay) = club.world, club.named("Ann Bob Fay")
    await club.check_trainers_scores()
    await club.check_seats(club.named("Cat Dan Eve"))
    for player in (ann, bob, fay):
        await player.show_hand(world.hall)
    assert "The table disagrees" in ann.panel.text and "You played J♠" in ann.panel.text

    # Bob's own finger, from before, makes it two against one.
    await point_at(fay, bob)
    await world.wait(121)
    assert "Bob takes round 4" in ann.panel.text
    for player in (ann, bob, fay):
        assert spelled(player.panel.cards) == club.recorded["seats"][player.name]["hand"]

    await world.wait(170)
    assert "Game 1 of 2" in ann.panel.text
    await world.wait(15)
    assert "Game 2 of 2" in ann.panel.text


@stored_in("exercise-second-game")
async def test_players_who_have_moved_keep_the_sheet_that_they_learned(club):
    world = club.world
    await club.check_trainers_scores()
    await club.check_seats(club.six)
    for group in tables(club.six):
        await play_silent_round(group)

    await club.tess.slash("tournament next")
    assert "Final standings" in world.text()
    await club.reveal()

    for player in club.six:
        story = await player.click(world.find("My story"), "My story")
        assert f"You learned `{club.recorded['seats'][player.name]['sheet']}`" in story.text
        assert "In your 7 rounds" in story.text


@pytest.mark.parametrize("club", [(1, "exercise-open-pile")], ids=["1"], indirect=True)
async def test_the_silent_threads_of_the_first_release_are_gone_after_their_game(club):
    world = club.world
    assert all(player.sees(world.hall) for player in club.six)

    await club.tess.slash("tournament next")

    assert not [thread.name for thread in world.threads if thread.name.startswith("Table")]
    for player in club.six:
        assert "Game 2 of 2" in (await player.show_hand(world.hall)).text
    await play_silent_round(tables(club.six)[0])


@stored_in("exercise-paused")
async def test_a_pause_holds_until_the_trainer_resumes_with_the_time_that_was_left(club):
    world, tess, ann = club.world, club.tess, club.six[0]
    await world.wait(300)
    await club.check_trainers_scores()
    await club.check_seats(club.six)
    assert "paused" in ann.panel.text and "3:20" in ann.panel.text

    await tess.click(tess.panel, "Resume")
    await play_silent_round(tables(club.six)[0])

    await world.wait(195)
    assert "Game 1 of 2" in ann.panel.text
    await world.wait(10)
    assert "Game 2 of 2" in ann.panel.text


@stored_in("exercise-silence-news")
async def test_news_that_waited_in_the_silence_reaches_the_trainers_and_not_the_hall(club):
    world, theo = club.world, club.people["Theo"]
    assert world.text(club.thread("Trainers")).count("Ann calls the trainer") == 1
    assert world.text().count(f"<@{theo.id}> is now a trainer") == 1
    assert not re.search("Ann|Fay|Lou", world.text(world.hall))

    await world.wait(30)

    assert "Game 2 of 2" in (await club.six[0].show_hand(world.hall)).text


@stored_in("exercise-learning-news", "exercise-silence-news")
async def test_a_latecomer_who_had_read_their_sheet_is_dealt_in_at_the_next_game(club):
    await club.tess.slash("tournament next")

    assert (await club.people["Lou"].show_hand(club.world.hall)).cards


@stored_in("exercise-survey")
async def test_a_survey_goes_on_from_each_players_next_question_and_keeps_the_answers(club):
    world, tess, (eve,) = club.world, club.tess, club.named("Eve")
    assert "Answered: 4 of 6" in (await tess.slash("tournament panel")).text

    survey = await eve.click(world.find("Answer the survey", world.hall), "Answer the survey")
    assert "Question 3 of" in survey.text
    await eve.click(survey, survey.labels[0])
    await tess.press_next()

    answers = (await tess.click(tess.panel, "Survey answers")).text
    assert answers.count("5 of 5") == 3 and answers.count("An earlier line") == 4
    assert ("An earlier question?\n- Yes: 5 of 5" in answers) == (club.release == 5)


@stored_in("exercise-survey-news")
async def test_final_standings_that_waited_are_posted_and_lead_to_the_survey(club):
    world, ann = club.world, club.six[0]
    final = world.find("Answer the survey")
    assert ranks(final.text) == club.recorded["standings"]
    if club.release == 5:
        assert "The last game is over" in world.text(club.thread("Trainers"))

    assert "Question 1 of" in (await ann.click(final, "Answer the survey")).text


@stored_in("exercise-ended", "exercise-stopped")
async def test_an_exercise_that_is_over_keeps_its_secret_until_it_is_revealed(club):
    world, ann = club.world, club.six[0]
    assert "kWikslag" not in world.text() and "My story" not in (await ann.slash("hand")).labels

    await club.reveal()

    sheets = world.find("My story")
    assert re.search("`Kwikslag`.*Table 1.*`kWikslag`.*Table 2", sheets.text, re.DOTALL)
    assert "In your 6 rounds" in (await ann.click(sheets, "My story")).text


@stored_in("exercise-revealed", "exercise-closed")
async def test_a_debrief_keeps_its_stories_its_place_in_the_discussion_and_its_report(club):
    world, tess = club.world, club.tess
    world.allow_slow_work()
    for player in club.six:
        story = await player.click(await player.slash("hand"), "My story")
        assert all(words in story.text for words in club.recorded["stories"][player.name])

    panel, topics = await tess.slash("tournament panel"), {1: 6, 5: 7}[club.release]
    assert "Use pseudonyms" in panel.labels
    await tess.click(panel, f"Discussion 3 of {topics}")
    assert f"(3/{topics})" in world.messages()[-1].text

    if club.phase == "exercise-revealed":
        await tess.click(await tess.slash("tournament stop"), "Confirm")
    else:
        report = world.files(await tess.slash("tournament report"))
        own = ("An earlier course", "An earlier question?", "An earlier topic")
        assert "An earlier line four" in report
        assert club.release == 1 or all(words in report for words in own)
    assert not world.halls


@stored_in("exercise-revealed-news")
async def test_a_debrief_that_waited_is_posted_in_order(club):
    parts = ["The tables had different rules", "Nobody objected", "Clashes by game", "How did you"]
    if club.release == 5:
        parts.insert(0, "You may talk again")

    # The last message is the answer to /standings.
    posted = club.world.messages()[-len(parts) - 1 : -1]

    assert [m.text[: len(part)] for m, part in zip(posted, parts, strict=True)] == parts


# Solo


def check_solo_sheets(sheets):
    assert re.search("`Kwikslag`.*`kWikslag`.*`kwIkslag`", sheets.text, re.DOTALL)


@stored_in("solo-learning")
async def test_a_solo_practice_keeps_its_hand_and_leads_to_the_first_game(club):
    tess = club.tess
    await club.check_seats([tess])
    await tess.click(tess.panel, tess.panel.playable[0])

    await tess.press_next()

    assert "Game 1 of 3" in tess.panel.text and tess.panel.cards
    assert not club.world.messages() and not club.world.halls


@stored_in("solo-silence")
async def test_a_solo_game_keeps_its_hand_and_score_and_leads_to_the_next_table(club):
    tess = club.tess
    await club.check_seats([tess])
    assert "Turbo ×2" in tess.panel.text and "Nano ×1" in tess.panel.text

    for _ in range(4):
        await play_out([tess])
        await tess.click(tess.panel, "Take the pile")
    await tess.press_next()

    assert "Table 3 · Game 3 of 3" in tess.panel.text


@stored_in("solo-survey", "solo-ended")
async def test_a_solo_whose_games_are_over_leads_to_its_reveal(club):
    tess = club.tess
    if club.phase == "solo-survey":
        survey = await tess.click(await tess.slash("hand"), "Answer the survey")
        assert "Question 2 of" in survey.text

    question = await tess.click(await tess.slash("hand"), "Reveal")

    check_solo_sheets(await tess.click(question, "Confirm"))
    assert not club.world.messages()


@stored_in("solo-revealed")
async def test_a_revealed_solo_can_still_be_looked_back_on(club):
    tess = club.tess
    club.world.allow_slow_work()

    screen = await tess.click(await tess.slash("hand"), "Sheets")

    check_solo_sheets(screen)
    story = await tess.click(await tess.click(screen, "Clashes"), "My story")
    assert "In your 21 rounds" in story.text


# Card nights


@stored_in("night-lobby")
async def test_a_weekly_card_night_starts_on_time_with_its_sign_ups_and_sheet_and_returns(club):
    world, (ann, _, _), starts = club.world, club.three, club.recorded["starts"]
    lobby = world.find("Leave")
    assert lobby.id == world.messages()[0].id
    assert lobby.text.startswith("Earlier cup") and "Ann, Bob, Cat" in lobby.text
    assert start_time(lobby) == starts and "Ranked by sets" in lobby.text
    # The night keeps the sheet that it was made with.
    await club.tess.slash("server sheet", number=1)

    await world.restart(down_for=starts - now(world) - 30)
    assert "It is time to play" not in world.text()
    await world.wait(31)
    call = world.find("Show hand")
    assert all(f"<@{player.id}>" in call.text for player in club.three)
    for player in club.three:
        await player.click(call, "Show hand")
    await club.pick_up_hands(club.three)
    await check_no_thumbs(ann, lobby)
    await club.pick_up_hands([ann])
    await play_out(club.three)

    assert "Earlier cup · Final standings" in world.text()
    assert start_time(world.find("Leave")) == starts + WEEK


@stored_in("night-arrivals", "night-arrivals-news")
async def test_a_card_night_that_waited_for_arrivals_deals_once_they_are_there(club):
    world, players = club.world, club.named("Ann Bob Cat Dan")
    (call,) = (m for m in world.messages() if "It is time to play" in m.text)
    assert re.findall(r"<@(\d+)>", call.text) == [str(player.id) for player in players[1:]]
    assert not (await players[0].slash("hand")).cards

    for player in players[1:]:
        await player.click(world.find("Leave"), "Show hand")

    await club.pick_up_hands(players)
    assert all(len(p.panel.cards) == 7 and "Game 1 of 2" in p.panel.text for p in players)


@stored_in("night-playing")
async def test_a_card_night_in_play_ends_as_it_would_have_in_its_release(club):
    await club.check_seats(club.six)

    await play_out(club.six)

    assert "Earlier cup · Final standings" in club.world.text()
    assert await club.standings() == club.recorded["final"]


@stored_in("night-break", "night-break-news")
async def test_after_a_break_a_card_night_deals_and_ends_as_in_its_release(club):
    world, recorded = club.world, RECORDED[5]["night-break"]
    (scored,) = (m for m in world.messages() if m.text.startswith("Earlier cup · Game 1 of 2"))
    assert ranks(scored.text) == recorded["standings"] and "Table 1 · Cat" in scored.text

    await world.wait(130)
    await club.pick_up_hands(club.three)
    assert {p.name: spelled(p.panel.cards) for p in club.three} == recorded["next hands"]
    await play_out(club.three)

    assert await club.standings() == recorded["final"]


@stored_in("night-finished", "night-finished-news")
async def test_a_finished_card_night_has_one_podium_and_keeps_its_title_and_ratings(club):
    world, recorded, theo = club.world, RECORDED[5]["night-finished"], club.people["Theo"]
    world.allow_slow_work()
    (champion,) = recorded["champions"]

    assert world.text().count("Earlier cup · Final standings") == 1
    assert world.text().count(f"🥇 {champion}") == 1
    assert "1 card night won" in (await club.people[champion].slash("stats")).text
    assert await club.standings("rating") == recorded["ratings"]
    by_name = await theo.slash("standings", tournament="Earlier cup")
    assert ranks(by_name.text) == recorded["standings"]


@stored_in("night-finished")
async def test_a_carried_over_rating_is_what_its_formula_gives(club):
    for line in RECORDED[5]["night-finished"]["ratings"]:
        _, name, _, rating = line.split()
        profile = (await club.people[name].slash("stats")).text
        sign, above, sets = re.search(r"1000 (.) 300 × (\S+) ÷ \(10 \+ (\S+)\)", profile).groups()

        assert f"Rating {rating} ·" in profile
        gain = 300 * float(above) / (10 + float(sets))
        assert round(1000 + gain if sign == "+" else 1000 - gain) == int(rating)
