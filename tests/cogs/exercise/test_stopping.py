"""An exercise that is stopped keeps its secret until its reveal or its close."""

import pytest

from bot.wording.errors import SENTENCES
from engine.errors import Reason
from tests.card_nights import lobby as night_lobby
from tests.playing import in_threads, open_exercise

A_DAY = 24 * 60 * 60


async def confirm(member, command):
    return await member.click(await member.slash(command), "Confirm")


async def stopped(world, steps=2):
    """Return the trainer, the players, and one of those who learned sheet 2."""
    trainer, players = await open_exercise(world, games=1)
    await trainer.slash("tournament next")
    _, (second, *_) = in_threads(world, players)
    for _ in range(steps - 1):
        await trainer.slash("tournament next")
    await confirm(trainer, "tournament stop")
    return trainer, players, second


async def title_read(player, channel):
    return (await player.slash("rules", channel)).text.partition("\n")[0]


@pytest.mark.parametrize("steps", [1, 2, 3], ids=["learning", "silence", "survey"])
async def test_every_way_to_the_rules_leads_to_ones_own_sheet(world, steps):
    room, hosts_room = (world.guild.create_text_channel(name) for name in ("room", "night"))
    await world.member("Max").slash("table start", room)
    await world.member("Hal", manage_events=True).slash("tournament open", hosts_room)
    trainer, _, player = await stopped(world, steps)
    await world.restart()

    sheets = [
        await player.slash("rules"),
        await player.slash("rules", room),
        await player.click(night_lobby(world, hosts_room), "Rules"),
    ]
    refusals = [
        await player.click(world.find("Join", room), "Join"),
        await player.slash("table start", world.guild.create_text_channel("other")),
    ]

    assert {sheet.text.partition("\n")[0] for sheet in sheets} == {"kWikslag"}
    assert {answer.text for answer in refusals} == {SENTENCES[Reason.IN_STOPPED_TOURNAMENT]}
    assert not world.halls
    assert {"Reveal", "Close"} <= set((await trainer.slash("tournament panel")).labels)


async def press_close(world, trainer):
    await trainer.click(await trainer.click(trainer.panel, "Close"), "Confirm")


@pytest.mark.parametrize(
    "end",
    [
        lambda world, trainer: confirm(trainer, "tournament reveal"),
        lambda world, trainer: confirm(trainer, "tournament stop"),
        press_close,
        lambda world, trainer: world.wait(A_DAY + 1),
    ],
    ids=["reveal", "stop again", "close", "a day"],
)
async def test_the_reveal_or_the_close_frees_the_entrants(world, end):
    trainer, _, player = await stopped(world)

    await end(world, trainer)

    assert await title_read(player, None) == "Kwikslag"
    assert not world.bot.manager.live()


async def test_confirming_the_stop_twice_does_not_close_it(world):
    trainer, players = await open_exercise(world)
    await trainer.slash("tournament next")
    _, (player, *_) = in_threads(world, players)
    question = await trainer.slash("tournament stop")

    await world.at_once(*[(trainer, question, question.id_of("Confirm"))] * 2)

    assert await title_read(player, None) == "kWikslag"


async def test_a_stopped_lobby_holds_nobody(world):
    trainer, (ann, *_) = await open_exercise(world)

    await confirm(trainer, "tournament stop")

    assert await title_read(ann, None) == "Kwikslag"


async def test_a_stopped_exercise_holds_its_entrants_until_the_next_one_is_revealed(world):
    room = world.guild.create_text_channel("room")
    trainer, players, absent = await stopped(world)
    await trainer.slash("tournament create", games=1, minutes=0, computers=1)
    for player in set(players) - {absent}:
        await player.click(world.find("Join"), "Join")
    for _ in range(3):
        await trainer.slash("tournament next")
    assert await title_read(absent, room) == "kWikslag"

    await confirm(trainer, "tournament reveal")

    assert "My story" in world.messages()[-1].labels
    assert {await title_read(player, room) for player in players} == {"Kwikslag"}


async def test_a_lobby_that_was_called_off_does_not_hide_the_stopped_exercise(world):
    trainer, _, player = await stopped(world)
    await trainer.slash("tournament create")
    await confirm(trainer, "tournament stop")
    assert await title_read(player, None) == "kWikslag"

    await confirm(trainer, "tournament reveal")

    assert await title_read(player, None) == "Kwikslag"


@pytest.mark.parametrize("erased_first", [False, True])
async def test_someone_who_was_erased_gets_no_other_sheet_in_the_next_one(world, erased_first):
    trainer, (ann, *_) = await open_exercise(world)
    await trainer.slash("tournament next")
    steps = [(trainer, "tournament stop"), (ann, "forget-me")]
    for member, command in reversed(steps) if erased_first else steps:
        await confirm(member, command)
    stopped_panel = trainer.panel
    await trainer.slash("tournament create")

    refused = await ann.click(world.find("Join"), "Join")

    assert refused.text == SENTENCES[Reason.IN_STOPPED_TOURNAMENT]
    await trainer.click(await trainer.click(stopped_panel, "Close"), "Confirm")
    assert "You are in" in (await ann.click(world.find("Join"), "Join")).text


async def test_an_entrant_of_a_stopped_exercise_can_be_a_trainer_of_the_next_one(world):
    trainer, (ann, *_), _ = await stopped(world)
    await trainer.slash("tournament create", games=1, minutes=0, computers=6)
    promote = await trainer.click(
        await trainer.choose(await trainer.open_more(), ann), "Make co-trainer"
    )
    await trainer.click(promote, "Confirm")
    await trainer.slash("tournament next")
    invitation = world.messages()[-1]

    sheets = await ann.press(invitation, (await trainer.open_more()).id_of("Sheets (spoiler)"))

    assert "kWikslag" in sheets.text.replace("\\", "")


async def toms_exercise(world, room, player):
    tom = world.member("Tom", manage_events=True)
    await tom.slash("tournament create", room, computers=5)
    await player.click(world.find("Join", room), "Join")
    await tom.slash("tournament next", room)
    return tom


async def reveal_early(trainer):
    for command in ("tournament stop", "tournament reveal"):
        await confirm(trainer, command)


@pytest.mark.parametrize(
    ("command", "later_is_over"), [("stop", False), ("stop", True), ("reveal", True)]
)
async def test_a_later_exercise_does_not_hide_ones_own_stopped_one(world, command, later_is_over):
    room, other = (world.guild.create_text_channel(name) for name in ("room", "other"))
    trainer, _, player = await stopped(world)
    tom = await toms_exercise(world, room, world.member("Eva"))
    if later_is_over:
        await reveal_early(tom)

    await confirm(trainer, f"tournament {command}")

    assert await title_read(player, other) == "Kwikslag"
    assert bool(world.halls) != later_is_over


async def test_one_shared_player_does_not_close_another_trainers_stopped_exercise(world):
    room = world.guild.create_text_channel("room")
    _, players, waiting = await stopped(world)
    shared = next(player for player in players if player is not waiting)

    await reveal_early(await toms_exercise(world, room, shared))

    assert await title_read(waiting, room) == "kWikslag"
    assert "You learned" in (await shared.click(world.find("My story", room), "My story")).text


@pytest.mark.parametrize("out_by", ["table leave", "forget-me", "tournament stop"])
async def test_whoever_has_no_seat_to_leave_is_told_what_frees_them(world, out_by):
    trainer, (ann, *_) = await open_exercise(world)
    await trainer.slash("tournament next")
    stops = out_by == "tournament stop"
    await confirm(trainer if stops else ann, out_by)

    answer = await ann.slash("table leave")

    assert answer.text == SENTENCES[Reason.IN_STOPPED_TOURNAMENT if stops else Reason.IN_TOURNAMENT]


@pytest.mark.parametrize("steps", [1, 2, 3], ids=["learning", "silence", "survey"])
async def test_an_onlooker_reads_no_rules_in_its_channel_until_the_reveal(world, steps):
    trainer, *_ = await stopped(world, steps)
    onlooker = world.member("Wes")

    assert (await onlooker.slash("rules")).text == SENTENCES[Reason.NO_SHEET_NOW]
    await confirm(trainer, "tournament reveal")
    assert await title_read(onlooker, world.channel) == "Kwikslag"


async def test_a_later_exercise_does_not_hide_a_stopped_one_from_a_moderator(world):
    first, entrants = await open_exercise(world)
    await first.slash("tournament next")
    await first.click(await first.slash("tournament stop"), "Confirm")
    room, moderator = (
        world.guild.create_text_channel("room"),
        world.member("Mona", manage_events=True),
    )
    tom = await toms_exercise(world, room, world.member("Zoe"))
    for _ in ("stop", "close"):
        await confirm(tom, "tournament stop")

    await moderator.click(await moderator.slash("tournament stop"), "Confirm")

    assert "Deal" in (await entrants[0].slash("table start")).labels


async def test_whoever_closed_their_own_exercise_is_offered_a_colleagues_stopped_one(world):
    first, entrants = await open_exercise(world)
    await first.slash("tournament next")
    await confirm(first, "tournament stop")
    room = world.guild.create_text_channel("room")
    tom = await toms_exercise(world, room, world.member("Zoe"))
    for _ in ("stop", "close"):
        await confirm(tom, "tournament stop")

    await tom.click(await tom.click(await tom.slash("tournament stop"), "2"), "Confirm")

    assert "Deal" in (await entrants[0].slash("table start")).labels
