"""A trainer names a tournament and changes what it asks, with buttons and forms alone."""

import pytest

from tests.playing import open_exercise, press_and_fill, skip_to_survey

ADD_QUESTION, ADD_TOPIC = ("Survey", "Add a question"), ("Discussion (spoiler)", "Add a topic")
HOSTILE = "@everyone **x** <b>{name}</b> =1+1"
ESCAPED = "@\u200beveryone \\*\\*x\\*\\* \\<b\\>{name}\\</b\\> =1+1"


@pytest.fixture
async def lobby(world):
    world.allow_slow_work()
    return await open_exercise(world, games=1)


async def back(trainer):
    await trainer.click(trainer.panel, "Back")


async def test_the_name_is_on_the_lobby_the_panel_the_lists_and_the_report(world, lobby):
    tess, players = lobby
    await press_and_fill(tess, ["Name it"], f"  {HOSTILE} ")
    assert ESCAPED in tess.panel.text and world.find("Join").text.startswith(ESCAPED)

    await skip_to_survey(world, tess, players)
    await world.restart()
    (offered,) = await tess.actor.autocomplete(
        world.channel, "tournament report", "tournament", "X"
    )
    report = await tess.slash("tournament report", tournament=HOSTILE.upper())

    assert offered["name"].startswith(HOSTILE)
    assert "&lt;b&gt;{name}&lt;/b&gt;" in world.files(report).partition("</html>")[0]


async def test_players_answer_the_trainers_own_questions_and_the_report_has_them(world, lobby):
    tess, players = lobby
    await press_and_fill(tess, ["Survey", "2", "Change"], HOSTILE, f"- Yes\r\n\n • {HOSTILE} \n")
    await press_and_fill(tess, ["Add a question"], "What stood out?", "")
    for label in ("1", "Remove", "Cancel", "Remove", "Confirm", "Back"):
        await tess.click(await tess.open_more(), label)
    await skip_to_survey(world, tess, players)

    for player in players:
        question = await player.click(player.panel, "Answer the survey")
        assert "Question 1 of 4" in question.text and ESCAPED in question.text
        assert question.labels == ["Yes", HOSTILE]
        for label in (question.labels[player is players[0]], "I gave way"):
            await player.click(question, label)
        assert "What stood out?" in question.text
        skip = question.id_of("Skip")
        await press_and_fill(player, ["Write a line"], f"Line of\n{player.id % 2}")
        assert "You have answered that" in (await player.press(question, skip)).text
        assert "Thank you" in (await player.click(question, "Skip")).text
    await tess.press_next()
    shown = (await tess.click(tess.panel, "Survey answers")).text
    report = world.files(await tess.slash("tournament report"))

    assert f"{ESCAPED}\n- Yes: 5 of 6 (83%)\n- {ESCAPED}: 1 of 6 (17%)" in shown
    assert (
        shown.partition("What stood out?")[2].count("- Line of ") == report.count("Line of ") == 6
    )
    assert "5 of 6 (83%)" in report and "<b>" not in report.partition("</html>")[0]
    assert "mostly feel" not in shown + report


async def test_the_discussion_posts_the_trainers_topics(world, lobby):
    tess, players = lobby
    await press_and_fill(tess, ADD_TOPIC, "Our ward", f"{HOSTILE}\nAnd then?")
    for label in ("2", "Remove", "Confirm", "1", "Change"):
        await tess.click(await tess.open_more(), label)
    await tess.fill_in(None, tess.form["lines"] + "\nOne more?")
    await back(tess)
    await skip_to_survey(world, tess, players)
    await tess.click(await tess.slash("tournament reveal"), "Confirm")
    for number in range(1, 7):
        await tess.click(tess.panel, f"Discussion {number} of 6")

    first, *_, last = posted = world.messages()[-6:]
    assert "How did you feel? (1/6)" in first.text and "💬 One more?" in first.text
    assert f"Our ward (6/6)\n💬 {ESCAPED}\n\n💬 And then?" in last.text
    assert not any("What happened?" in m.text or m.stored.mention_everyone for m in posted)
    assert "Our ward" in world.files(await tess.slash("tournament report"))


async def test_the_server_remembers_the_questions_until_they_are_put_back(world, lobby):
    tess, _ = lobby
    await press_and_fill(tess, ["Name it"], "Monday group")
    for labels in (ADD_QUESTION, ADD_TOPIC):
        await press_and_fill(tess, labels, "Ours", "One\nTwo")
        await back(tess)
    await tess.click(await tess.slash("tournament stop"), "Confirm")
    await world.restart()
    theo = world.member("Theo", manage_events=True)

    await theo.slash("tournament create")
    assert "Monday group" not in theo.panel.text
    await theo.click(await theo.open_more(), "Name it")
    assert theo.form == {"name": "Monday group"}
    for part in ("Survey", "Discussion (spoiler)"):
        assert "Ours" in (await theo.click(theo.panel, part)).text
        await theo.click(theo.panel, "Use the standard ones")
        assert "Ours" not in (await theo.click(theo.panel, "Confirm")).text
        assert "Use the standard ones" not in theo.panel.labels
        await back(theo)


async def test_another_server_knows_nothing_of_them(world, lobby):
    await press_and_fill(lobby[0], ADD_QUESTION, "Ours", "")
    other = world.env.create_guild("Other")
    olga = world.member("Olga", other, manage_events=True)
    channel = other.create_text_channel("cards")
    await world.env.settle()

    await olga.slash("tournament create", channel, name="Theirs")

    assert (
        "Theirs" in olga.panel.text
        and "Ours" not in (await olga.click(await olga.open_more(), "Survey")).text
    )


@pytest.mark.parametrize(
    ("labels", "heading", "lines", "limit"),
    [
        (ADD_QUESTION, "Why?", "Yes, no, maybe", "2 to 6 answers"),
        (ADD_QUESTION, "Why?", "\n".join("abcdefg"), "2 to 6 answers"),
        (ADD_QUESTION, "Why?", "Yes\nyes", "repeat none"),
        (ADD_QUESTION, "Why?", "Yes\n" + "o" * 35, "at most 34 characters"),
        (ADD_QUESTION, " \u200b", "Yes\nNo", "1 to 200 characters"),
        (ADD_TOPIC, " ", "Why?", "1 to 60 characters"),
        (ADD_TOPIC, "Ours", " ", "1 to 5 questions"),
        (ADD_TOPIC, "Ours", "\n".join("abcdef"), "1 to 5 questions"),
        (ADD_TOPIC, "Ours", "o" * 201, "1 to 200 characters"),
    ],
)
async def test_a_limit_is_stated_and_what_was_typed_comes_back(
    world, lobby, labels, heading, lines, limit
):
    tess, _ = lobby
    before = world.state

    assert limit in (await press_and_fill(tess, labels, heading, lines)).text
    assert (world.state.questions, world.state.topics) == (before.questions, before.topics)
    await tess.click(tess.panel, "Correct it")
    assert tess.form == {"heading": heading.strip(" \u200b"), "lines": lines.strip()}
    assert "Mended" in (await tess.fill_in("Mended", "a\n" + "b" * 34)).text


@pytest.mark.parametrize(("labels", "more", "most"), [(ADD_QUESTION, 5, 8), (ADD_TOPIC, 4, 10)])
async def test_a_full_list_says_so_and_takes_no_more(world, lobby, labels, more, most):
    tess, _ = lobby
    add = (await tess.click(await tess.open_more(), labels[0])).id_of(labels[1])
    for _ in range(more):
        await press_and_fill(tess, labels[1:], "Ours", "a\nb")
    assert f"That is {most} " in tess.panel.text and labels[1] not in tess.panel.enabled

    await tess.press(tess.panel, add)
    assert f"at most {most} " in (await tess.fill_in("Ours", "a\nb")).text


async def test_a_doubled_remove_takes_one_topic_and_the_last_one_stays(world, lobby):
    tess, _ = lobby
    await tess.click(await tess.open_more(), "Discussion (spoiler)")
    for left in range(5, -1, -1):
        await tess.click(tess.panel, "1")
        remove = (await tess.click(tess.panel, "Remove")).id_of("Confirm")
        answers = await world.at_once(*[(tess, tess.panel, remove)] * 2)
        assert len(world.state.topics) == max(left, 1)
    assert "needs a topic" in answers[0].text


async def test_a_form_that_is_sent_unchanged_leaves_a_question_translated(world, lobby):
    tess, players = lobby
    await press_and_fill(tess, ["Survey", "1", "Change"])
    await skip_to_survey(world, tess, players)
    players[0].locale = "nl"

    assert "Amused" not in (await players[0].click(players[0].panel, "Answer the survey")).labels


async def test_a_form_that_was_open_as_play_began_is_kept(world, lobby):
    tess, _ = lobby
    for label in ADD_QUESTION:
        await tess.click(await tess.open_more(), label)
    opened = tess.result
    await tess.slash("tournament next")
    tess.result = opened

    await tess.fill_in("Late?", "")

    assert world.state.questions[-1].text == "Late?"


async def test_only_a_trainer_reaches_the_setup_and_the_panel_shows_none_of_it(world, lobby):
    tess, (ann, *_) = lobby
    match = (await tess.open_more()).id_of("Name it").split(":")[2]
    for rest in (
        "name:{}",
        "questions:{}:discussion",
        "edit:{}:discussion:next",
        "restore:{}:survey",
    ):
        answer = await ann.press(world.find("Join"), "k1:" + rest.format(match))
        assert "trainers can" in answer.text
    assert "feel" not in tess.panel.text
