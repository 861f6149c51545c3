"""An exercise carries on at every point when someone presses nothing."""

import pytest

from tests.playing import (
    in_threads,
    move_on,
    open_exercise,
    play_out,
    seat_latecomer,
    silent_round,
    silent_tournament,
    tables,
    to_play,
)

SHEET = "Winning a round"


def mentions_of(world, player):
    return [m for m in world.messages(world.hall) if player.id in m.stored.mention_user_ids]


def newest_mention(world, player):
    return max((message.id for message in mentions_of(world, player)), default=0)


@pytest.mark.parametrize("seat_taken", [False, True], ids=["own seat", "seat taken"])
async def test_whoever_is_given_their_seat_back_is_mentioned_and_dealt_in(world, seat_taken):
    trainer, _, (group, _) = await silent_tournament(world, 8)
    ann, *others = group
    await trainer.click(await trainer.choose(await trainer.open_more(), ann), "Remove")
    if seat_taken:
        lou = await seat_latecomer(world)
        for _ in range(7):
            await silent_round(others)
        assert lou.panel.cards
    before = newest_mention(world, ann)

    answer = await trainer.click(
        await trainer.choose(await trainer.open_more(), ann), "Give a seat"
    )

    assert ann.name in answer.text and newest_mention(world, ann) > before
    if seat_taken:
        await trainer.slash("tournament next")
        assert world.state.table_of(ann.id).find(ann.id) is not None
    assert (await ann.click(mentions_of(world, ann)[-1], "Show hand")).cards


@pytest.mark.parametrize("interruption", ["wait", "restart"])
async def test_a_latecomer_who_presses_nothing_is_mentioned_and_named(world, interruption):
    trainer, _, _ = await silent_tournament(world)
    lou = world.member("Lou")
    look = await lou.click(world.find("Join", world.hall), "Join")
    await world.wait(100)
    assert SHEET in look.text and not mentions_of(world, lou)

    await (world.wait(21) if interruption == "wait" else world.restart())

    assert SHEET not in look.text and mentions_of(world, lou)
    panel = await trainer.slash("tournament panel")
    assert "Not arrived: Lou." in panel.text
    await lou.click(mentions_of(world, lou)[-1], "Show hand")
    assert "next deal" in lou.panel.text and "Yet to press" not in panel.text


@pytest.mark.parametrize("label", ["Show hand", "Join", "Call the trainer"])
@pytest.mark.parametrize("practised", [False, True], ids=["never came", "never read"])
async def test_whoever_never_read_their_sheet_gets_it_before_their_hand(world, label, practised):
    trainer, players = await open_exercise(world)
    await trainer.slash("tournament next")
    _, (ann, *_) = in_threads(world, players)
    if practised:
        await ann.show_hand()
    await trainer.slash("tournament next")

    look = await ann.click(world.board(world.hall), label)

    assert look.text.startswith("kWikslag\n") and not look.cards
    assert (await ann.click(look, "I have read it")).cards
    assert SHEET not in world.text(world.hall, ann)


async def test_a_panel_from_the_practice_shows_no_hand_before_the_rules(world):
    trainer, (ann, *_) = await open_exercise(world)
    await trainer.slash("tournament next")
    panel = await ann.slash("hand")

    await trainer.slash("tournament next")

    assert not panel.cards and SHEET in (await ann.click(panel, "Show hand")).text


async def test_whoever_read_their_sheet_is_not_shown_it_again(world):
    trainer, (ann, *_) = await open_exercise(world)
    await trainer.slash("tournament next")
    await ann.click(world.board(ann.thread), "Read the rules")
    await trainer.slash("tournament next")

    assert (await ann.click(world.board(world.hall), "Show hand")).cards


async def test_whoever_does_not_come_to_game_1_is_named_and_stood_in_for(world):
    trainer, players = await open_exercise(world, 8, minutes=5)
    await trainer.slash("tournament next")
    (absent, *group), others = in_threads(world, players)
    await move_on(world, trainer, [*group, *others])
    assert f"Not arrived: {absent.name}." in trainer.panel.text

    await world.wait(61)

    assert f"Not arrived: {absent.name}." in trainer.panel.text
    await play_out(group)
    assert all("Take the pile" in player.panel.labels for player in group)
    await absent.show_hand()
    assert absent in tables(players)[0] and "💤" not in trainer.panel.text


async def test_whoever_does_not_come_to_the_practice_holds_it_up_no_longer(world):
    trainer, players = await open_exercise(world)
    await trainer.slash("tournament next")
    (absent, *group), _ = in_threads(world, players)
    for player in group:
        await player.show_hand()

    await world.wait(181)

    assert to_play(group) and f"{absent.name} is away" in world.text(absent.thread)


@pytest.mark.settings(turn_seconds=45)
async def test_a_player_who_lost_their_panel_is_pinged_while_the_table_waits_for_another(world):
    trainer, players = await open_exercise(world)
    await trainer.slash("tournament next")
    for player in players:
        if world.state.table_of(player.id).find(player.id) != 2:
            await player.show_hand()
    table = world.state.tables[0]
    first, second = (next(p for p in players if table.find(p.id) == seat) for seat in (0, 1))
    await world.restart()

    await first.show_hand()
    await first.click(first.panel, first.panel.playable[0])

    ping = world.messages(second.thread)[-1]
    assert world.state.tables[0].gathering and "it is your turn" in ping.text
    assert ping.stored.mention_user_ids == [second.id]
