"""A trainer's panel names whoever is missing, and one press calls them."""

import re

from tests.bot.wording.test_catalogues import hints
from tests.playing import move_on, open_exercise, silent_tournament

CALL = "Call these players"


def listed(trainer, heading):
    found = re.search(f"{heading}: (.*)\\.", trainer.panel.text)
    return set(found[1].split(", ")) if found else set()


def called(world, channel):
    calls = [m for m in world.messages(channel) if "📣 From the trainer" in m.text]
    assert not any(hints("en").search(m.everything) for m in calls)
    return {user for m in calls for user in m.stored.mention_user_ids}


async def pass_the_questions(player):
    lesson = await player.click(player.panel, "Read the rules")
    while answers := [label for label in lesson.enabled if label.endswith(" wins")]:
        for label in answers:
            if "Not " not in (lesson := await player.click(lesson, label)).text:
                break


async def test_in_the_learning_each_person_is_listed_under_what_they_must_do_next(world):
    trainer, (ann, bob, cat, *absent) = await open_exercise(world)
    await trainer.press_next()
    for player in (ann, bob, cat):
        await player.show_hand()
    await bob.click(bob.panel, "Read the rules")
    await pass_the_questions(cat)

    assert listed(trainer, "Not arrived") == {player.name for player in absent}
    assert listed(trainer, "Not read the rules") == {"Ann"}
    assert listed(trainer, "Not passed the questions") == {"Bob"}

    await trainer.click(trainer.panel, CALL)

    assert listed(trainer, "✅ Called") == {p.name for p in (ann, bob, *absent)}
    for thread in world.threads:
        here = {player.id for player in (ann, bob, *absent) if player.sees(thread)}
        assert called(world, thread) == here


async def test_ending_the_learning_asks_first_and_says_who_is_not_ready(world):
    trainer, players = await open_exercise(world)
    await move_on(world, trainer, players)
    for player in players[1:]:
        await pass_the_questions(player)

    for label in ("Practise taking the pile", "Start the silent games"):
        await trainer.click(trainer.panel, label)
        assert listed(trainer, "Not read the rules") == {"Ann"} and not world.state.game
        await trainer.click(trainer.panel, "Cancel")

    await pass_the_questions(players[0])
    assert CALL not in trainer.panel.labels
    assert "have not practised taking the pile" in (await trainer.press_next()).text
    await trainer.click(trainer.panel, "Cancel")
    assert "✅" in (await trainer.click(trainer.panel, "Practise taking the pile")).text


async def test_in_the_games_a_call_is_posted_in_the_hall_and_leads_to_a_hand(world):
    trainer, (ann, *others) = await open_exercise(world)
    await move_on(world, trainer, [ann, *others])
    for player in (ann, *others):
        await player.click(player.panel, "Read the rules")
    await move_on(world, trainer, others)
    call = trainer.panel.id_of(CALL)

    await trainer.press(trainer.panel, call)

    assert called(world, world.hall) == {ann.id}
    assert (await ann.click(world.messages(world.hall)[-1], "Show hand")).cards
    assert not listed(trainer, "Not arrived")
    assert "nobody was called" in (await trainer.press(trainer.panel, call)).text


async def test_in_the_survey_whoever_has_not_finished_is_named_and_called(world):
    trainer, (ann, *others), _ = await silent_tournament(world, games=1)
    await trainer.press_next()
    for label in ("Answer the survey", "Confused", "Others cheated", "I gave way", "Skip"):
        await ann.click(ann.panel, label)

    assert listed(trainer, "Not finished the survey") == {player.name for player in others}
    await trainer.click(trainer.panel, CALL)

    assert called(world, world.hall) == {player.id for player in others}


async def test_a_players_first_screens_say_that_the_panel_is_private(world):
    trainer, players = await open_exercise(world)
    ann = players[0]
    assert "only you can see" in ann.answers[-1].text

    await move_on(world, trainer, players)

    assert "only you can see" in ann.panel.text and "press Show hand to get it" in ann.panel.text


async def test_a_latecomer_to_the_practice_can_be_called_until_they_are_at_their_table(world):
    trainer, players = await open_exercise(world)
    await move_on(world, trainer, players)
    lou = world.member("Lou")
    await lou.click(world.find("Join"), "Join")

    assert listed(trainer, "Not arrived") == {"Lou"}
    await trainer.click(trainer.panel, CALL)
    assert lou.id in called(world, lou.thread)
    await lou.show_hand()
    assert listed(trainer, "Waiting for a seat") == {"Lou"}
