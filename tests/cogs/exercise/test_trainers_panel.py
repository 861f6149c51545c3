"""A trainer's panel gives a true picture of the room."""

import re

import pytest

from cogs.exercise.panels import NOTE_SECONDS
from tests.playing import (
    move_on,
    open_exercise,
    pinged,
    play_card,
    play_cards,
    play_out,
    silent_round,
    silent_tournament,
    to_play,
)
from tests.world import CARD_LABELS

RULES = re.compile(r"thumb|\bace\b|kWikslag", re.I)


async def test_the_panel_shows_who_sits_where_their_scores_and_who_moved(world):
    trainer, _, (first, second) = await silent_tournament(world)
    await silent_round(first, first[0])

    _, one, two = re.split(r"Table \d · ", (await trainer.open_more()).text)
    assert f"{first[0].name} · 0 sets, 1 round" in one
    assert f"{first[1].name} · 0 sets, 0 rounds" in one
    assert all(player.name in two and player.name not in one for player in second)

    await trainer.press_next()
    _, one, two = re.split(r"Table \d · ", (await trainer.open_more()).text)
    assert f"{first[0].name} · 0 sets, 0 rounds · from table 1" in two
    assert one.count("from table 2") == 2


@pytest.mark.settings(turn_seconds=30)
async def test_the_panel_shows_who_is_idle(world):
    trainer, _, (group, _) = await silent_tournament(world)
    idle = to_play(group)
    others = [player for player in group if player is not idle]
    await world.wait(31)
    await play_out(others)
    await world.wait(121 + 31)
    assert re.search(f"💤 Idle: .*{idle.name}", trainer.panel.text)


async def test_calls_come_to_the_first_page_and_every_table_is_on_one(world):
    world.allow_slow_work()
    trainer, players, groups = await silent_tournament(world, 48)
    caller = groups[-1][0]
    assert caller.name not in (await trainer.open_more()).text

    await caller.click(caller.panel, "Call the trainer")
    assert re.search(f"{caller.name} · .*🙋 calls you", trainer.panel.text)
    await trainer.click(await trainer.click(trainer.panel, "Back"), "Clear calls")
    assert f"✅ Calls cleared: {caller.name}." in trainer.panel.text
    pages = (await trainer.open_more()).text
    pages += (await trainer.click(trainer.panel, "Next page")).text
    assert all(pages.count(f"{player.name} · 0 sets") == 1 for player in players)
    assert "Page 2 of 2" in (await trainer.click(await trainer.open_more(), "Pause")).text


async def test_calling_works_in_the_learning(world):
    trainer, players = await open_exercise(world)
    (ann, *_), _ = await move_on(world, trainer, players)
    await ann.click(ann.panel, "Call the trainer")
    assert (
        trainer.id in pinged(world, ann.thread)
        and f"🙋 Calling you: {ann.name}." in trainer.panel.text
    )


async def test_watch_follows_one_table_live_without_its_hands(world):
    trainer, _, (other, group) = await silent_tournament(world)
    await trainer.click(await trainer.click(await trainer.open_more(), "Watch"), "Next table")
    player, card = await play_card(group)

    assert {c for c in CARD_LABELS if c in trainer.panel.everything} == {card}
    assert re.search(rf"{card} \w+ · {player.name}", trainer.panel.text)
    await play_out(group)
    await player.click(player.panel, "Take the pile")
    assert f"{player.name} ☝️" in trainer.panel.text

    await trainer.click(trainer.panel, "Message this table")
    await trainer.fill_in("Coming")
    assert "Coming" in player.panel.text and "Coming" not in other[0].panel.text
    assert "Coming" not in world.text(world.hall) and "Table 2 · Game 1" in trainer.panel.text
    assert "Watch" in (await trainer.click(trainer.panel, "All tables")).labels


async def test_watching_a_practice_shows_nothing_from_which_to_tell_its_rules(world):
    trainer, players = await open_exercise(world)
    group, _ = await move_on(world, trainer, players)
    await trainer.click(await trainer.open_more(), "Watch")
    await play_cards(group, 4)

    assert "Round 2" in trainer.panel.text
    assert not any(card in trainer.panel.everything for card in CARD_LABELS)


async def test_the_panel_always_names_the_next_step_and_gives_nothing_away(world):
    trainer, _ = await open_exercise(world, games=1)
    for named, label in (
        ("Start the learning", "Start the learning"),
        ("Practise taking the pile", "Practise taking the pile"),
        ("Start the silent games", "Start the silent games"),
        ("Ring the bell", "Ring the last bell"),
        ("Let everyone talk", "Let everyone talk"),
        ("Reveal", "Reveal"),
    ):
        (step,) = re.findall(r"👉 .*", trainer.panel.text)
        assert named in step and trainer.panel.labels[0] == label
        assert not RULES.search(trainer.panel.everything)
        assert not re.search(r"\d/\d|\bNext\b", trainer.panel.text)
        if "Confirm" in (await trainer.click(trainer.panel, label)).labels:
            await trainer.click(trainer.panel, "Confirm")
        assert trainer.panel.text.startswith("✅")
    for topic in range(1, 7):
        assert "👉 Show Clashes" in trainer.panel.text
        await trainer.click(trainer.panel, f"Discussion {topic} of 6")
    assert "take the Report with you and press Close" in trainer.panel.text


async def test_sheets_come_in_a_message_of_their_own_and_renew_the_panel(world):
    trainer, *_ = await silent_tournament(world)
    await world.wait(500)
    sheets = await trainer.click(await trainer.open_more(), "Sheets (spoiler)")
    await world.wait(500)

    assert "kWikslag" in sheets.text and not RULES.search(trainer.panel.text)
    assert "out of date" not in trainer.panel.text


@pytest.mark.settings(turn_seconds=0)
async def test_an_unused_panel_says_that_it_is_out_of_date_and_the_trainer_is_pinged(world):
    trainer, *_ = await silent_tournament(world, games=4, minutes=5)
    await world.wait(14 * 60)
    assert "Game 3 of 4" in trainer.panel.text
    await world.wait(60)
    assert "out of date" in trainer.panel.text and trainer.panel.labels == ["Refresh"]
    assert not world.threads

    await world.wait(5 * 60 + 1)
    (ping,) = world.messages(trainer.thread)
    assert ping.stored.mention_user_ids == [trainer.id] and "The last game is over" in ping.text
    assert "Survey" in (await trainer.click(ping, "Open the panel")).text


async def test_after_a_restart_the_trainer_is_told_that_it_is_out_of_date(world):
    trainer, *_ = await silent_tournament(world)
    await world.restart()
    assert "your panel is out of date" in world.text(trainer.thread)


async def test_a_newer_panel_marks_the_old_one_as_replaced(world):
    trainer, _ = await open_exercise(world)
    old = trainer.panel
    await trainer.slash("tournament next")
    assert old.labels == ["Open the panel"] and "Lobby" not in old.text


@pytest.mark.parametrize("by_command", [False, True])
async def test_stop_reveal_and_confirm_lead_to_the_debrief_on_the_same_panel(world, by_command):
    trainer, *_ = await silent_tournament(world)
    for label in ("Stop", "Reveal"):
        if by_command:
            question = await trainer.slash(f"tournament {label.lower()}")
        else:
            question = await trainer.click(await trainer.open_more(), label)
            assert question.id == trainer.panel.id
        await trainer.click(question, "Confirm")

    assert trainer.panel.id == question.id
    assert "Clashes" in question.labels and "Reveal" not in question.labels


async def test_a_question_stays_while_play_goes_on_and_cancel_brings_the_panel_back(world):
    trainer, _, (group, _) = await silent_tournament(world)
    await trainer.click(await trainer.open_more(), "Stop")
    await silent_round(group)
    assert trainer.panel.labels == ["Confirm", "Cancel", "End the games"]
    assert "Game 1 of 2" in (await trainer.click(trainer.panel, "Cancel")).text


@pytest.mark.parametrize(
    ("steps", "presses"),
    [(1, ["Let everyone talk"]), (1, ["Stop", "Confirm"]), (0, ["Stop", "Confirm"])],
)
async def test_when_talking_is_allowed_again_the_last_public_message_says_so(world, steps, presses):
    trainer, *_ = await silent_tournament(world, games=1)
    for label in ["Ring the last bell"] * steps + presses:
        await trainer.click(await trainer.open_more(), label)

    last = world.messages()[-1].text
    assert "You may talk again" in last and "stay silent" not in last


async def test_the_menu_of_people_gets_a_new_id_after_each_pick(world):
    trainer, (ann, *_), _ = await silent_tournament(world)
    seen = set()
    await trainer.open_more()
    for _ in range(3):
        seen |= {item["custom_id"] for item in trainer.panel.items if "label" not in item}
        assert "Remove" in (await trainer.choose(await trainer.open_more(), ann)).labels
    assert len(seen) == 3


async def test_the_panel_lists_everyone_in_the_lobby(world):
    world.allow_slow_work()
    trainer, players = await open_exercise(world, 40)
    for text in (trainer.panel.text, world.find("Join").text):
        assert all(player.name in text for player in players)

    long_names = [world.member(f"{number:032}") for number in range(100)]
    for member in long_names:
        await member.click(world.find("Join"), "Join")
    pages = (await trainer.open_more()).text
    pages += (await trainer.click(trainer.panel, "Next page")).text
    assert all(player.name in pages for player in players + long_names)
    assert long_names[-1].name in world.find("Join").text


async def test_a_colleague_gets_an_old_report_and_nothing_else(world):
    world.allow_slow_work()
    trainer, _ = await open_exercise(world)
    colleague, entrant = (world.member(name, manage_events=True) for name in ("Col", "Ent"))
    await entrant.click(world.find("Join"), "Join")
    await trainer.slash("tournament next")
    assert "Take over" in (await colleague.slash("tournament report")).text
    await trainer.click(await trainer.slash("tournament stop"), "Confirm")
    public = len(world.messages())

    assert len((await colleague.slash("tournament report")).stored.attachments) == 4
    assert len(world.messages()) == public and colleague.panel is None
    assert not (await entrant.slash("tournament report")).stored.attachments, "not yet revealed"


async def test_no_old_report_goes_to_someone_who_is_playing_now(world):
    world.allow_slow_work()
    trainer, *_ = await silent_tournament(world)
    await trainer.click(await trainer.slash("tournament stop"), "Confirm")
    await trainer.click(await trainer.slash("tournament reveal"), "Confirm")
    [(old,)] = world.rows("SELECT id FROM games")
    await trainer.slash("tournament create")
    colleague = world.member("Col", manage_events=True)
    await colleague.click(world.find("Join"), "Join")

    assert not (await colleague.slash("tournament report", tournament=str(old))).stored.attachments


async def test_in_a_pause_a_minute_more_and_next_both_say_what_they_did(world):
    trainer, (ann, *_), _ = await silent_tournament(world, minutes=2)
    await world.wait(30)
    assert (
        "Time until the bell: 1:30"
        in (await trainer.click(await trainer.open_more(), "Pause")).text
    )

    await trainer.click(await trainer.open_more(), "Add a minute")
    assert "A minute was added" in trainer.panel.text
    assert all("Time until the bell: 2:30" in panel.text for panel in (trainer.panel, ann.panel))
    question = await trainer.press_next()
    assert "The pause is over" in (await trainer.click(question, "Confirm")).text


async def test_what_a_press_did_stays_on_the_panel_for_a_while_as_the_tables_play_on(world):
    trainer, (ann, bob, *_), _ = await silent_tournament(world, minutes=2)
    await trainer.click(await trainer.open_more(), "Add a minute")

    await ann.click(ann.panel, "Call the trainer")
    assert "🙋" in trainer.panel.text
    assert trainer.panel.text.count("A minute was added") == 1

    await world.wait(NOTE_SECONDS)
    await bob.click(bob.panel, "Call the trainer")
    assert "A minute was added" not in trainer.panel.text


@pytest.mark.settings(pace_seconds=10)
async def test_a_second_next_command_asks_first(world):
    trainer, _ = await open_exercise(world)
    await trainer.slash("tournament next")
    question = await trainer.slash("tournament next")
    assert "only just moved on" in question.text and not world.state.game

    await world.at_once(*[(trainer, question, question.id_of("Confirm"))] * 2)
    assert world.state.game == 1
    await world.wait(301)
    assert "Game 2" in (await trainer.slash("tournament next")).text


@pytest.mark.parametrize(("games", "warned"), [(1, True), (2, False)])
async def test_a_trainer_is_warned_that_one_game_moves_nobody(world, games, warned):
    trainer, _ = await open_exercise(world, games=games)

    assert any("nobody changes table" in m.text for m in world.messages(viewer=trainer)) == warned
    assert not any("nobody changes table" in m.text for m in world.messages())


async def test_a_computer_can_be_taken_off(world):
    trainer, _ = await open_exercise(world, computers=1)
    await trainer.click(await trainer.open_more(), "Remove computer")
    assert (
        "computer" not in world.find("Join").text and "Remove computer" not in trainer.panel.labels
    )


async def test_a_co_trainer_can_be_taken_off_and_play_on_but_the_last_trainer_cannot(world):
    trainer, (ann, *_), _ = await silent_tournament(world)
    question = await trainer.click(
        await trainer.choose(await trainer.open_more(), ann), "Make co-trainer"
    )
    await trainer.click(question, "Confirm")
    await ann.click(world.find("Open the panel"), "Open the panel")
    panel = await ann.open_more()
    sheets = panel.id_of("Sheets (spoiler)")

    asked = await trainer.click(
        await trainer.choose(await trainer.open_more(), ann), "Take off as trainer"
    )
    assert "Take Ann off" in asked.text and "no longer" not in ann.panel.text
    await trainer.click(asked, "Confirm")

    assert "no longer a trainer" in panel.text and not ann.may(world.hall, "manage_threads")
    assert "trainers can" in (await ann.press(panel, sheets)).text
    assert (await ann.click(world.find("Join", world.hall), "Join")).cards
    last = await trainer.click(
        await trainer.choose(await trainer.open_more(), trainer), "Take off as trainer"
    )
    assert "needs a trainer" in last.text


async def test_a_hurried_rehearsal_fills_every_screen_and_says_what_it_is(world):
    world.allow_slow_work()
    trainer, _ = await open_exercise(world, 0, computers=12, games=4)
    assert "Passed the questions: 12 of 12" in (await trainer.press_next()).text
    for _ in range(5):
        assert "\nRehearsal" in trainer.panel.text
        await trainer.go_on()
    assert "Answered: 12 of 12" in trainer.panel.text
    for label in ("Reveal", "Confirm", "Clashes", "Charts", "Discussion 1 of 6"):
        await trainer.click(trainer.panel, label)

    _, standings, _, sheets, clash, chart, discussion = world.messages()
    story, survey = (
        await trainer.click(sheets, "My story"),
        await trainer.click(trainer.panel, "Survey answers"),
    )
    asked = await trainer.slash("standings")
    assert all(
        m.text.startswith("Rehearsal")
        for m in (standings, sheets, clash, chart, discussion, story, asked)
    )
    assert all(len(re.findall(r"#\d+ 🤖 \w+", m.text)) == 12 for m in (standings, asked))
    assert "A clash over" in clash.text and chart.stored.attachments and "%" in discussion.text
    assert "You learned" in story.text and "at random" in survey.text and "of 12" in survey.text
    report = world.files(await trainer.click(trainer.panel, "Report"))
    assert "This is a rehearsal" in report and report.count("<img") == 5
    assert report.count('class="track"') == 3 + 15 + 9
    assert not world.rows("SELECT * FROM totals")


async def test_next_as_a_button_in_a_list_of_tournaments_asks_before_it_ends_a_timed_game(world):
    trainer, *_ = await silent_tournament(world, minutes=5)
    await world.wait(60)

    match = trainer.panel.id_of("Refresh").split(":")[2]
    asked = await trainer.press(trainer.panel, f"k1:next_command:{match}")

    assert "Ring the bell now?" in asked.text and world.state.game == 1
