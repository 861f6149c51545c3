"""An exercise runs its course, whatever goes wrong on the way."""

import re

import pytest

from tests.playing import (
    agree_on,
    in_threads,
    move_on,
    open_exercise,
    pinged,
    play_card,
    play_cards,
    play_out,
    seat_latecomer,
    silenced,
    silent_round,
    silent_tournament,
    tables,
    to_play,
)


async def quarrel(world, group):
    """Play three disputes: one won by most fingers, one tied, and one ended by agreement."""
    first, second, third, *_ = group
    for player in group:
        await player.click(player.panel, "Refresh")
    outcomes = [
        ([third], f"{first.name} takes"),
        ([], "Nobody takes"),
        (group, f"{first.name} takes"),
    ]
    for number, (backers, outcome) in enumerate(outcomes, 1):
        await play_out(group)
        for player in (first, second):
            await player.click(player.panel, "Take the pile")
        await agree_on(backers, first)
        await world.wait(0 if backers is group else 121)
        assert f"{outcome} round {number}" in first.panel.text


@pytest.mark.parametrize(
    ("count", "sizes"), [(6, [3, 3]), (13, [5, 4, 4]), (28, [4] * 7), (200, [4] * 50)]
)
async def test_an_exercise_runs_from_its_lobby_to_its_end(world, count, sizes):
    world.allow_slow_work()
    trainer, players = await open_exercise(world, count)
    home = await move_on(world, trainer, players)
    assert [len(group) for group in home] == sizes and in_threads(world, players) == home
    await play_cards(home[0], 2 * sizes[0])
    assert "wins round 2" in world.board(home[0][0].thread).text
    assert players[0].may(players[0].thread, "send_messages_in_threads")
    assert not world.rows("SELECT * FROM totals"), "practice does not count"

    assert await move_on(world, trainer, players) == home
    assert not world.threads and pinged(world, world.hall) == {player.id for player in players}
    assert all(silenced(player, world.hall) for player in players)
    for group in home:
        await silent_round(group, group[0])

    await trainer.slash("tournament next")
    moved = tables(players)
    assert [len(group) for group in moved] == sizes
    for number, group in enumerate(moved):
        climber = home[number - 1][0]
        (faller,) = set(group) - {climber, *home[number][1:]}
        assert climber in group and faller in home[(number + 1) % len(home)][1:]
        assert "In the last game you won 0 sets, 1 round" in climber.panel.text
        assert "takes round" not in climber.panel.text and climber.panel.cards

    await world.restart()
    await quarrel(world, moved[0])
    leaver = moved[1][0]
    await leaver.click(await leaver.click(leaver.panel, "Leave"), "Confirm")
    assert (await seat_latecomer(world)).table == 2

    await trainer.slash("tournament next")
    assert "Final standings" in world.messages()[-1].text
    assert "stay silent until the trainer speaks" in world.messages()[-1].text
    assert "stay silent" in world.find("Standings", world.hall).text
    await world.restart()
    await trainer.slash("tournament next")
    assert "You may talk again" in world.find("Standings", world.hall).text
    standings = (await players[0].slash("standings")).text
    # The three rounds of the quarrel are more than half of a set only at a table of five.
    sets = "1 set" if sizes[0] == 5 else "0 sets"
    assert "Tournament" in standings
    assert re.search(rf"#1 {moved[0][0].name} · {sets}, [23] rounds", standings)
    assert len(world.calls("POST", "/threads")) == len(sizes) + 1, "one more is the trainers'"
    assert not world.calls("PATCH", str(world.hall.id)), "its permissions were never rewritten"

    await trainer.click(await trainer.slash("tournament stop"), "Confirm")
    assert not world.halls and not world.threads and not world.bot.manager.live()


async def test_the_sheet_is_followed_by_two_questions_checked_against_it(world):
    trainer, players = await open_exercise(world, 12)
    groups = await move_on(world, trainer, players)
    answers = [("Kwikslag", "A♣", "8♥"), ("kWikslag", "K♣", "8♥"), ("kwIkslag", "K♣", "K♠")]

    for (player, *_), (title, first, second) in zip(groups, answers, strict=True):
        lesson = await player.click(world.board(player.thread), "Read the rules")
        assert lesson.private and lesson.text.startswith(title)
        assert "Not 9♣" in (await player.click(lesson, "9♣ wins")).text
        await player.click(lesson, f"{first} wins")
        assert f"Not passed the questions: {player.name}." in trainer.panel.text
        assert "Every answer is right" in (await player.click(lesson, f"{second} wins")).text
        assert f"Not passed the questions: {player.name}." not in trainer.panel.text
    assert "Passed the questions: 3 of 12" in trainer.panel.text


async def test_entrants_are_kept_from_casual_tables_and_their_sheet(world):
    trainer, (ann, *_) = await open_exercise(world)
    other = world.guild.create_text_channel("other")
    await world.member("Sue").slash("table start", other)
    casual = world.find("Join", other)

    async def is_barred():
        answers = [await ann.click(casual, "Join"), await ann.slash("rules", other)]
        return all("tournament" in answer.text and "Ace" not in answer.text for answer in answers)

    for _ in range(5):
        assert await is_barred()
        await trainer.slash("tournament next")
        if "Learning" in trainer.panel.text:
            assert "The Ace is" in (await ann.slash("rules", ann.thread)).text
    assert await is_barred()
    await trainer.click(await trainer.slash("tournament reveal"), "Confirm")
    assert "You have a seat" in (await ann.click(casual, "Join")).text


async def test_the_trainer_does_not_play_and_six_are_needed(world):
    trainer, players = await open_exercise(world, 6)
    await players[0].click(world.find("Join"), "Leave")
    assert "does not play" in (await trainer.click(world.find("Join"), "Join")).text
    assert "It takes six" in (await trainer.slash("tournament next")).text
    await trainer.click(trainer.panel, "Add computer")
    assert "Learning" in (await trainer.press_next()).text


async def test_a_doubled_next_moves_on_once(world):
    trainer, _ = await open_exercise(world)
    await world.at_once(*[(trainer, trainer.panel, trainer.panel.id_of("Start the learning"))] * 2)
    assert "Learning" in trainer.panel.text


async def test_the_bell_warns_then_rings_and_obeys_pause_and_added_time(world):
    trainer, _, (group, _) = await silent_tournament(world, minutes=2)
    player = to_play(group)
    card = player.panel.id_of(player.panel.playable[0])
    await trainer.click(await trainer.open_more(), "Add a minute")
    await trainer.click(await trainer.open_more(), "Pause")
    assert not to_play(group) and "paused" in (await player.press(player.panel, card)).text
    await world.wait(700)
    await trainer.click(trainer.panel, "Resume")

    await world.wait(149)
    assert "about to end" not in player.panel.text and to_play(group) is player
    await world.wait(2)
    assert "about to end" in player.panel.text
    await world.wait(30)
    assert "Game 2 of 2" in trainer.panel.text
    assert "about to end" not in player.panel.text
    await world.wait(121)
    assert "Final standings" in world.text() and not world.state.revealed


async def test_a_latecomer_sees_their_sheet_briefly_and_gets_a_seat_at_the_next_deal(world):
    _, _, (group, _) = await silent_tournament(world, 10, table_size=5)
    late = world.member("Lou")

    look = await late.click(world.find("Join"), "Join")
    assert look.private and "The Ace is" in look.text
    assert "next deal" in (await late.show_hand()).text and late.table == 1
    await world.wait(121)
    assert "Ace" not in look.text
    assert "Ace" not in (await late.click(world.find("Join"), "Join")).text

    for _ in range(5):
        await silent_round(group)
    assert [len(player.panel.cards) for player in (*group, late)] == [4] * 6
    assert f"{group[0].name} wins set 1" in group[1].panel.text


async def test_nobody_waits_for_a_latecomer_who_is_still_reading(world):
    _, _, (group, _) = await silent_tournament(world, 10, table_size=5)
    late = world.member("Lou")
    look = await late.click(world.find("Join"), "Join")

    for _ in range(5):
        await silent_round(group)
    assert len(to_play(group).panel.cards) == 5 and "for this turn" in group[0].panel.text
    assert late.id not in pinged(world, world.hall)

    await late.click(look, "I have read it")
    await world.wait(121)
    for _ in range(5):
        await silent_round(group)
    assert len(look.cards) == 4, "the sheet has become their panel"


@pytest.mark.settings(object_seconds=8, dispute_seconds=20)
async def test_a_latecomer_to_full_tables_gets_a_new_one_and_the_bell_stays(world):
    trainer, *_ = await silent_tournament(world, 12, table_size=6, minutes=5)
    await world.wait(240)
    late = world.member("Lou")
    look = await late.click(world.find("Join"), "Join")
    assert look.text.startswith("kwIkslag")

    assert (await late.click(look, "I have read it")).cards and late.table == 3
    await world.wait(61)
    assert "Game 2 of 2" in trainer.panel.text


async def test_a_latecomer_in_the_learning_reads_the_sheet_at_their_table(world):
    trainer, players = await open_exercise(world)
    await trainer.slash("tournament next")
    late = world.member("Lou")
    look = await late.click(world.find("Join"), "Join")
    assert (
        "The Ace is" in look.text and "Ace" not in (await late.click(look, "I have read it")).text
    )
    assert "The Ace is" in (await late.slash("rules", late.thread)).text
    await move_on(world, trainer, [*players, late])
    assert len(late.panel.cards) == 7


async def test_a_drop_out_is_stood_in_for_and_may_come_back(world):
    trainer, _, ((gone, *others), _) = await silent_tournament(world)
    await gone.click(await gone.click(gone.panel, "Leave"), "Confirm")

    assert not gone.panel.cards and re.search(
        f"{gone.name} · .*🚪 has left", (await trainer.open_more()).text
    )
    await silent_round(others)
    assert f"A stand-in plays for {gone.name}." in others[0].panel.text
    back = await gone.click(world.find("Join", world.hall), "Join")
    assert "Ace" not in back.text and len(back.cards) == 8


async def test_a_table_without_people_plays_one_set_a_game(world):
    trainer, players = await open_exercise(world, 1, computers=11)
    for _ in range(2):
        await move_on(world, trainer, players)
        await world.wait(500)
    assert world.rows("SELECT count(*) FROM facts WHERE kind = 'SetEnded'") == [(2 * 2,)]


async def test_the_trainer_moves_removes_and_seats_anyone(world):
    trainer, _, groups = await silent_tournament(world, 28)
    mover, removed, late = groups[-1][0], groups[0][0], world.member("Lou: late")

    await trainer.click(await trainer.choose(await trainer.open_more(), mover), "Move to a table")
    assert "no table with that number" in (await trainer.fill_in("8")).text
    await trainer.click(await trainer.choose(await trainer.open_more(), mover), "Move to a table")
    await trainer.fill_in(" 2 ")
    assert "The trainer has moved you to table 2" in mover.panel.text
    assert world.state.tables[1].waiting[0].sheet.title == "kwikslAg"
    await silent_round(groups[-1][1:])

    await trainer.click(await trainer.choose(await trainer.open_more(), removed), "Remove")
    assert not removed.panel.cards
    assert "removed" in (await removed.click(world.find("Join"), "Join")).text

    await trainer.click(await trainer.choose(await trainer.open_more(), late), "Give a seat")
    assert late.id in pinged(world, world.hall)
    call = await late.click(world.board(world.hall), "Call the trainer")
    assert "The Ace is" in call.text, "the sheet comes first, whatever they press"


async def test_a_co_trainer_and_a_moderator_can_run_it(world):
    trainer, _, _ = await silent_tournament(world, games=3)
    helper = world.member("Hal")
    question = await trainer.click(
        await trainer.choose(await trainer.open_more(), helper), "Make co-trainer"
    )
    await trainer.click(question, "Confirm")
    await helper.click(
        await helper.click(world.find("Open the panel"), "Open the panel"), "Ring the bell"
    )
    assert "Game 2 of 3" in trainer.panel.text and helper.may(world.hall, "manage_threads")

    moderator = world.member("Mod", manage_events=True)
    assert "Take over" in (await moderator.slash("tournament next")).text
    assert "Game 2 of 3" in trainer.panel.text
    await moderator.click(await moderator.slash("tournament panel"), "Confirm")
    assert "Game 3 of 3" in (await moderator.slash("tournament next")).text


@pytest.mark.parametrize("steps", range(6))
async def test_stopping_works_in_any_phase(world, steps):
    trainer, players = await open_exercise(world)
    for _ in range(steps):
        await trainer.slash("tournament next")
    question = await trainer.slash("tournament stop")
    assert not world.state.closed

    await trainer.click(question, "Confirm")

    assert not world.halls and ("Close" in trainer.panel.labels) == (0 < steps < 5)
    if "Close" in trainer.panel.labels:
        await trainer.click(await trainer.click(trainer.panel, "Close"), "Confirm")
    assert not world.bot.manager.live()
    assert "You have a seat" in (await players[0].slash("table start")).text


async def test_a_tournament_left_alone_for_a_day_closes_and_keeps_its_results(world):
    _, _, (group, _) = await silent_tournament(world)
    await silent_round(group)
    await world.wait(86000)
    assert world.halls
    await world.wait(86400)

    assert not world.halls and "kWikslag" not in world.text()
    standings = await group[0].slash("standings", scope="tournament")
    assert re.search(rf"{group[0].name} · \d sets?, [1-9]", standings.text)


async def test_a_restart_in_every_phase_makes_nothing_twice(world):
    trainer, players = await open_exercise(world, 13)
    for _ in range(5):
        await world.restart()
        await trainer.go_on()
        if world.state.in_play:
            for player in players:
                await player.show_hand()
            group = tables(players)[0]
            await play_cards(group, 2)
            before = world.state.tables
            await world.restart()
            assert [t.seats for t in world.state.tables] == [t.seats for t in before]
            await play_card(group)

    assert len(world.calls("POST", "/channels")) == 1 and len(world.calls("POST", "/threads")) == 4
    assert len(world.messages()) == 3, "the lobby, the final standings, and leave to talk"
    assert len(world.messages(world.hall)) == 2, "everyone's mention, and the board"


async def test_a_restart_half_way_through_making_threads_and_filling_the_hall(world):
    trainer, players = await open_exercise(world, 28)
    world.fail_after(3, "POST", "/channels/*/threads")
    await trainer.slash("tournament next")
    assert "Threads ready: 3 of 7" in trainer.panel.text
    # The last of them was made, but the bot died before it could write that down.
    world.rows("DELETE FROM rooms WHERE name = 'practice 3'")
    world.mend()
    await world.restart()
    assert len({thread.name for thread in world.threads}) == len(world.threads) == 7 + 1
    assert all(len(world.messages(p.thread)) == 1 for p in players)

    world.fail_after(1, "POST", "/channels/*/messages")
    await trainer.slash("tournament next")
    world.mend()
    await world.restart()

    assert [thread.name for thread in world.threads] == ["Trainers"]
    assert [len(m.stored.mention_user_ids) for m in world.messages(world.hall)] == [28, 0]


async def test_if_the_first_channel_is_deleted_the_end_is_posted_where_the_trainer_is(world):
    trainer, *_ = await silent_tournament(world, games=1)
    other = world.guild.create_text_channel("other")
    await world.delete(world.channel)
    await trainer.slash("tournament next", other)
    assert "Final standings" in world.text(other)
