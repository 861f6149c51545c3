"""From its lobby to its reveal, no other play appears in an exercise's channel or its threads."""

import pytest

from bot.wording.errors import SENTENCES
from engine.errors import Reason
from tests.card_nights import begun, lobby, open_lobby
from tests.playing import dealt_table, open_table, pinged, play_out

RESERVED = SENTENCES[Reason.CHANNEL_RESERVED]
PHASES = ["lobby", "learning", "silence", "survey", "speech", "stopped"]


async def confirm(member, command, channel=None):
    return await member.click(await member.slash(command, channel), "Confirm")


async def exercise(world, phase="lobby", channel=None):
    trainer = world.member("Tess", manage_events=True)
    await trainer.slash("tournament create", channel, games=1, minutes=0, computers=5)
    trainer.intro = trainer.answers[0].text
    await world.member("Eva").click(world.messages(channel)[-1], "Join")
    for _ in range(2 if phase == "stopped" else PHASES.index(phase)):
        await trainer.go_on()
    if phase == "stopped":
        await confirm(trainer, "tournament stop", channel)
    return trainer


@pytest.mark.parametrize("phase", PHASES)
async def test_no_other_play_starts_in_an_exercises_channel(world, phase):
    old = await dealt_table(world)
    await play_out(old)
    result, thread = world.find("Play again"), await world.open_thread()
    trainer = await exercise(world, phase)
    max_, before = world.member("Max", manage_events=True), world.text()

    answers = [await old[0].click(result, "Play again")]
    for channel in (world.channel, thread):
        answers += [await max_.slash(c, channel) for c in ("table start", "tournament open")]

    assert {answer.text for answer in answers} == {RESERVED}
    assert world.text() == before and not world.messages(thread)
    assert "Earlier games in this channel" in trainer.intro


async def test_a_lobby_in_a_thread_reserves_the_threads_channel(world):
    await exercise(world, channel=await world.open_thread())

    assert (await world.member("Max").slash("table start")).text == RESERVED


async def test_the_reveal_frees_the_channel(world):
    trainer = await exercise(world, "speech")

    await confirm(trainer, "tournament reveal")

    assert "You have a seat" in (await world.member("Max").slash("table start")).text


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize("play", [open_table, dealt_table, begun])
async def test_an_exercise_is_not_created_beside_other_play(world, play, in_thread):
    await play(world, channel=await world.open_thread() if in_thread else None)

    answer = await world.member("Tess", manage_events=True).slash("tournament create")

    assert answer.text == SENTENCES[Reason.CHANNEL_IN_PLAY]


@pytest.mark.parametrize(("minutes", "outcome"), [(20, "time to play"), (90, "called off")])
async def test_a_card_night_that_falls_due_in_its_channel_waits_unannounced(
    world, minutes, outcome
):
    host, _ = await open_lobby(world, starts="in 10 minutes", name="Cup")
    night = lobby(world)
    trainer = await exercise(world, "speech")
    posted = len(world.messages())
    assert "Cup is waiting in this channel" in trainer.intro

    await world.wait(minutes * 60)

    assert (await host.click(night, "Start")).text == RESERVED
    assert len(world.messages()) == posted and not pinged(world, world.channel)
    await confirm(trainer, "tournament reveal")
    await world.wait(11)
    assert outcome in world.text()


async def test_the_trainer_is_told_of_play_elsewhere_for_as_long_as_it_lasts(world):
    room = world.guild.create_text_channel("room")
    trainer = await exercise(world, "silence")
    told = f"Other games are open in <#{room.id}>"
    assert told not in trainer.panel.text

    players = await dealt_table(world, channel=room)
    assert told in trainer.panel.text

    await play_out(players)
    assert told not in trainer.panel.text


async def test_any_earlier_reveal_in_the_channel_is_warned_of(world):
    room = world.guild.create_text_channel("room")
    trainer = await exercise(world, "speech")
    await confirm(trainer, "tournament reveal")

    for channel, warned in ((None, True), (room, False), (None, True)):
        await trainer.slash("tournament create", channel)
        assert ("An earlier reveal" in trainer.answers[0].text) == warned
        await confirm(trainer, "tournament stop", channel)


async def test_an_old_panel_reveals_nothing_above_a_lobby_that_is_still_empty(world):
    trainer = await exercise(world, "stopped")
    old_panel = trainer.panel
    await world.member("Tom", manage_events=True).slash("tournament create")

    assert "an earlier tournament" in (await trainer.click(old_panel, "Reveal")).text
