import pytest

from tests.card_nights import places
from tests.days import HOUR, begin, day_messages, pass_midnight, play_day, play_on, result
from tests.playing import dealt_table, open_exercise, pinged, play_out
from tests.world import CARD_LABELS, open_world


async def test_three_sets_end_in_a_result_with_a_place_and_a_streak(world):
    ann = world.member("Ann")

    seen = await play_day(ann)

    rounds, best = result(ann.daily)
    assert ann.daily.private and len(seen) == 27 and 0 < rounds < best <= 27
    assert "Your place so far: #1 of 1" in ann.daily.text and "Streak: 1 day" in ann.daily.text
    assert places(world.text()) == [(1, "Ann", f"{rounds} of {best}")]
    assert "Rating" in (await ann.slash("stats")).text
    assert world.rows("SELECT * FROM totals WHERE sets OR rounds") == []


async def test_the_same_cards_give_the_same_game_even_after_a_restart(world):
    ann, bob = world.members(2)
    first = await play_day(ann)

    second = await play_day(bob, cards=13)
    await world.kill(down_for=30)
    second += await play_on(bob)

    assert second == first and result(bob.daily) == result(ann.daily)


async def test_another_server_has_another_deal(world):
    other = world.env.create_guild("Other")
    channel = other.create_text_channel("cards")
    await world.env.settle()

    here, there = await begin(world.member("Ann")), await begin(world.member("Bob", other), channel)

    assert here.cards != there.cards


async def test_the_date_and_the_servers_id_do_not_give_the_deal(tmp_path, errors):
    deals = []
    for name in ("one", "two"):
        async with open_world(tmp_path / f"{name}.db", seed=None) as world:
            deals.append((world.guild.id, (await begin(world.member("Ann"))).cards))

    assert deals[0][0] == deals[1][0] and deals[0][1] != deals[1][1]


async def test_a_try_is_taken_up_where_it_was_left_and_no_turn_is_timed(world):
    ann = world.member("Ann")
    await play_day(ann, cards=4)
    hand = ann.daily.cards

    await world.wait(9 * HOUR)

    assert (await ann.slash("daily")).cards == hand
    assert (await ann.click(world.find("Play"), "Play")).cards == hand


async def test_old_buttons_give_no_second_try(world):
    ann = world.member("Ann")
    introduction = await ann.slash("daily")
    panel = await begin(ann)
    card = panel.id_of(panel.playable[-1])
    await play_on(ann)
    first = result(panel)

    await ann.click(introduction, "Play")
    await ann.press(panel, card)

    assert result(introduction) == result(panel) == result(await ann.slash("daily")) == first
    assert world.rows("SELECT sets FROM ratings") == [(3,)]


async def test_two_presses_at_once_begin_one_try_and_play_one_card(world):
    ann = world.member("Ann")
    panel = await ann.slash("daily")

    await world.at_once(*[(ann, panel, panel.id_of("Play"))] * 2)
    await world.at_once(*((ann, panel, panel.id_of(card)) for card in panel.playable[:2]))

    assert len(panel.cards) == 8
    assert len(world.rows("SELECT id FROM games")) == 2


@pytest.mark.parametrize("cards", [1, 27])
async def test_forget_me_erases_a_result_and_gives_no_second_try(world, cards):
    ann, bob = world.members(2)
    await play_day(bob)
    await pass_midnight(world)
    await play_day(ann, cards=cards)
    await play_day(bob, cards=cards)

    await bob.click(await bob.slash("forget-me"), "Confirm")
    again = await bob.slash("daily")

    assert "was erased" in again.text and not again.cards
    await pass_midnight(world)
    assert "Bob" not in day_messages(world)[-1].text
    for table in ("daily_results", "league", "results", "ratings"):
        assert world.rows(f"SELECT user_id FROM {table}") == [(ann.id,)]
    assert not any("Bob" in str(row) or str(bob.id) in str(row) for row in everything(world))
    assert "Streak" not in (await bob.slash("daily")).text


def everything(world):
    tables = world.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
    return [row for (table,) in tables for row in world.rows(f"SELECT * FROM {table}")]


async def test_it_holds_no_seat_and_no_channel(world):
    players = await dealt_table(world)
    ann, table_panel = players[0], players[0].panel

    await play_day(ann, cards=3)

    ann.panel = table_panel
    assert len(await play_out(players)) == 27
    assert len(await play_on(ann)) == 24


async def test_the_one_public_message_shows_no_card_and_pings_nobody(world):
    ann, bob, cat = world.members(3)
    await play_day(ann)
    await play_day(bob, pick=-1)
    await play_day(cat, cards=5)

    [message] = world.messages()

    assert {name for _, name, _ in places(message.text)} == {"Ann", "Bob"}
    assert not any(card in message.everything for card in CARD_LABELS)
    assert not pinged(world, world.channel)


async def test_an_entrant_sees_no_card_and_no_rule_through_any_button(world):
    elsewhere, ann = world.guild.create_text_channel("daily"), world.member("Zoe")
    introduction = await ann.slash("daily", elsewhere)
    ids = [item["custom_id"] for item in introduction.items]
    await play_day(ann, elsewhere, cards=2)
    ids += [item["custom_id"] for item in ann.daily.items]
    await play_on(ann)
    for label in ("Review", "Try again from here", "Show the best line"):
        ids += [item["custom_id"] for item in ann.daily.items]
        await ann.click(ann.daily, label)
    trainer, _ = await open_exercise(world)
    await ann.click(world.find("Join"), "Join")
    await trainer.slash("tournament next")

    answers = [(await ann.slash("daily", elsewhere)).everything]
    for custom_id in ids:
        answers.append((await ann.press(introduction, custom_id)).everything)

    assert len(answers) > 25
    for answer in answers:
        assert not any(word in answer for word in (*CARD_LABELS, "humb", "Ace"))


async def test_it_is_refused_in_an_exercises_channel(world):
    await open_exercise(world)

    answer = await world.member("Zoe").slash("daily")

    assert answer.private and "Play" not in answer.labels and not day_messages(world)
