"""The second half of a double tap lands on whatever the first has put under the finger."""

import pytest

from bot.platform.requests.double_taps import DoubleTaps
from tests.playing import dealt_table, play_card, play_cards, silent_tournament, to_play


@pytest.fixture
async def group(world):
    """Nothing else at this table keeps a pace, so that no test need wait for its screens."""
    _, _, (players, _) = await silent_tournament(world)
    world.bot.get_cog("PlayCog").router.double_taps = DoubleTaps(pace=1)
    return players


async def test_the_pile_may_be_taken_straight_after_its_last_card(world, group):
    *_, (player, _) = await play_cards(group, 3)

    await player.click(player.panel, "Take the pile")

    assert f"{player.name} ☝️" in player.panel.text


async def test_a_card_within_half_a_second_of_taking_a_pile_is_not_played_and_says_so(world, group):
    *others, winner = group
    await play_cards(group, 3)
    for player in (*others, winner):
        await player.point_at(winner)

    await world.wait(0.4)
    await play_card([winner])
    assert len(winner.panel.cards) == 8 and "only the first tap counted" in winner.panel.text

    await world.wait(0.2)
    await play_card([winner])
    assert len(winner.panel.cards) == 7


@pytest.mark.settings(pace_seconds=100)
async def test_two_cards_within_half_a_pace_play_one(world):
    player = to_play(await dealt_table(world))
    panel, (first, second, *rest) = player.panel, player.panel.cards
    taps = [(player, panel, panel.id_of(card)) for card in (first, second, second)]

    await world.at_once(*taps[:2])
    await world.wait(45)
    await world.at_once(taps[2])

    assert panel.cards == [second, *rest] and "only the first tap counted" in panel.text


async def test_a_button_that_makes_no_move_works_straight_after_a_card(world, group):
    player, _ = await play_card(group)

    await player.gesture("yes")

    assert "👍" in player.panel.text


async def test_a_card_is_no_double_tap_once_someone_else_has_moved(world, group):
    winner, *others = group
    await play_cards(group, 3)
    for player in (winner, *others):
        await player.point_at(winner)

    await play_card([winner])

    assert len(winner.panel.cards) == 7


async def test_a_card_that_was_refused_holds_nothing_up(world, group):
    stale = [player.panel.id_of(player.panel.cards[0]) for player in group]
    await play_card(group)
    player = to_play(group)

    await player.press(player.panel, stale[group.index(player)])
    assert len(player.panel.cards) == 9
    await play_card([player])

    assert len(player.panel.cards) == 8


@pytest.mark.settings(pace_seconds=100)
async def test_a_double_tap_on_deal_plays_no_card(world):
    ann = world.member("Ann")
    panel = await ann.slash("table start", computers=2)
    await ann.click(panel, "Deal")

    await ann.click(panel, panel.playable[0])
    assert len(panel.cards) == 9

    await world.wait(60)
    await ann.click(panel, panel.playable[0])
    assert len(panel.cards) == 8
