"""A double tap gets one answer."""

import pytest

from bot.platform.requests.repeated_presses import RepeatedPresses
from tests.card_nights import lobby, open_lobby
from tests.playing import dealt_table, open_exercise, open_table, play_out


async def play_again(world):
    players = await dealt_table(world)
    await play_out(players)
    return players[0], world.find("Play again"), "Play again"


async def deal_on_the_board(world):
    return (await open_table(world))[0], world.find("Deal"), "Deal"


async def deal_on_the_panel(world):
    host, *_ = await open_table(world)
    return host, host.panel, "Deal"


async def leave_a_table(world):
    return (await open_table(world))[1], world.find("Deal"), "Leave"


async def confirm_stopping(world):
    host, *_ = await dealt_table(world)
    return host, await host.slash("table stop"), "Confirm"


async def start_a_card_night(world):
    host, _ = await open_lobby(world)
    return host, lobby(world), "Start"


async def leave_an_exercise(world):
    _, (ann, *_) = await open_exercise(world)
    return ann, world.find("Join"), "Leave"


async def pause(world):
    trainer, _ = await open_exercise(world)
    await trainer.slash("tournament next")
    return trainer, await trainer.open_more(), "Pause"


BUTTONS = [
    play_again,
    deal_on_the_board,
    deal_on_the_panel,
    leave_a_table,
    confirm_stopping,
    start_a_card_night,
    leave_an_exercise,
    pause,
]


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("prepare", BUTTONS)
async def test_the_second_half_of_a_double_tap_adds_no_message(world, prepare, together):
    member, message, label = await prepare(world)
    # The tests' pace of 0 would leave no time in which a press counts as a repeat.
    world.bot.get_cog("PlayCog").router.repeated_presses = RepeatedPresses(pace=1)
    press = member, message, message.id_of(label)
    before = {shown.id for shown in world.messages(viewer=member)}

    for presses in [[press, press]] if together else [[press], [press]]:
        await world.at_once(*presses)

    new = [m for m in world.messages(viewer=member) if m.private and m.id not in before]
    assert len(new) <= 1 and not any(", so " in shown.text for shown in new)


async def test_two_people_who_play_again_at_once_both_get_their_hand(world):
    players = await dealt_table(world)
    await play_out(players)
    result = world.find("Play again")

    answers = await world.at_once(*((p, result, result.id_of("Play again")) for p in players[:2]))

    assert all(answer.cards for answer in answers)


async def test_a_seventh_seat_for_a_computer_is_refused_with_advice_that_works(world):
    ann = world.member("Ann")
    await ann.slash("table start", computers=5)

    refusal = await ann.click(world.find("Deal"), "Add computer")

    assert refusal.text == "All six seats are taken, so press Deal to start."
    await ann.click(world.find("Deal"), "Deal")
    assert ann.panel.cards
