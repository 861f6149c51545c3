"""Players decide who gets a pile. In these settings an objection has 60 s, a dispute 120."""

import json
import re

import pytest

from tests.playing import agree_on, play_cards, play_out, silent_tournament, to_play

TIMERS_OFF = pytest.mark.settings(object_seconds=0, dispute_seconds=0)


@pytest.fixture
async def table(world):
    """Four players have a round on the table."""
    _, _, (group, _) = await silent_tournament(world, 8)
    return [player for player, _ in await play_out(group)]


def shown(table):
    return table[-1].panel.text


def last_round(world):
    return json.loads(world.rows("SELECT data FROM facts WHERE kind = 'RoundEnded'")[-1][0])


async def test_the_bot_names_no_winner_and_an_unopposed_claim_stands(world, table):
    _, b, c, _ = table
    assert "wins" not in shown(table) and "Object" not in c.panel.enabled

    await b.click(b.panel, "Take the pile")
    await world.wait(59)
    assert "takes round" not in shown(table)
    await world.wait(2)

    assert f"{b.name} takes round 1" in shown(table)
    assert to_play(table) is b


async def test_agreement_ends_it_at_once_even_if_no_sheet_agrees(world, table):
    for _ in range(3):
        await agree_on(table, table[3])
        assert to_play(table) is table[3]
        await play_out(table)
    rounds = [
        json.loads(d) for (d,) in world.rows("SELECT data FROM facts WHERE kind = 'RoundEnded'")
    ]
    assert any(r["winner"] != r["parts"][0]["believes"] for r in rounds)
    assert f"#1 {table[3].name} · 0 sets, 3 rounds" in (await table[0].slash("standings")).text


async def test_a_rival_claim_opens_a_dispute_that_most_fingers_win(world, table):
    a, b, c, d = table
    take = a.panel.id_of("Take the pile")
    await world.at_once((a, a.panel, take), (b, b.panel, take))
    await c.point_at(a)
    await c.point_at(b)
    assert re.search(rf"^{b.name} ☝️👈 {c.name}\n{a.name} ☝️$", d.panel.text, re.M)

    await world.wait(119)
    assert "The table disagrees" in shown(table)
    await world.wait(2)

    assert f"{b.name} takes round 1" in shown(table)
    logged = last_round(world)
    assert logged["disputed"]
    assert [signal["sign"] for signal in logged["signals"]] == ["take", "take", "point", "point"]


async def test_agreement_ends_a_dispute_early(world, table):
    a, b, *_ = table
    await a.click(a.panel, "Take the pile")
    await b.click(b.panel, "Object")
    assert f"✋ {b.name}" in a.panel.text
    assert "✋" not in (await b.point_at(a)).text
    await agree_on(table, b)
    assert f"{b.name} takes round 1" in shown(table)


@pytest.mark.parametrize("takers", [0, 2], ids=["nobody acts", "a tie"])
async def test_an_unscored_pile_is_opened_again_by_the_same_player(world, table, takers):
    for player in table[2 : 2 + takers]:
        await player.click(player.panel, "Take the pile")
    await world.wait(121)

    assert "Nobody takes round 1" in shown(table)
    assert to_play(table) is table[0]
    assert world.rows("SELECT sum(rounds) FROM totals") == [(0,)]


@TIMERS_OFF
async def test_without_timers_the_table_waits_until_all_have_pointed(world, table):
    a, b, c, d = table
    await agree_on([a, b, c], a)
    await world.wait(590)
    assert "takes round" not in shown(table)
    await d.click(d.panel, "Take the pile")
    assert f"{a.name} takes round 1" in shown(table)


async def test_in_a_vote_one_claim_does_not_stand_on_the_objection_timer(world):
    _, _, (group, _) = await silent_tournament(world, settle="vote")
    await play_out(group)
    await group[0].click(group[0].panel, "Take the pile")
    await world.wait(61)
    assert "most votes win" in shown(group)
    await agree_on(group[1:], group[1])
    await world.wait(60)
    assert f"{group[1].name} takes round 1" in shown(group)


@pytest.mark.parametrize("last", ["agrees", "disagrees", "objects", "keeps still"])
async def test_where_all_must_agree_three_of_four_are_not_enough(world, last):
    _, _, (group, _) = await silent_tournament(world, 8, settle="agree")
    a, *_, d = group
    await play_out(group)
    assert "all must agree" in shown(group) and "waits for you" not in shown(group)
    await agree_on(group[:3], a)
    await world.wait(100)
    assert [player for player in group if "waits for you" in player.panel.text] == [d]
    if last != "keeps still":
        await (d.click(d.panel, "Object") if last == "objects" else d.point_at(d))
        await world.wait(100)
        assert "unless all agree" in shown(group) and "most votes" not in shown(group)
    await (d.point_at(a) if last == "agrees" else world.wait(21))

    assert f"{a.name if last == 'agrees' else 'Nobody'} takes round 1" in shown(group)
    assert world.rows("SELECT sum(rounds) FROM totals") == [(last == "agrees",)]


@TIMERS_OFF
async def test_without_timers_people_who_must_agree_go_on_until_a_finger_is_spent(world):
    _, _, (group, _) = await silent_tournament(world, settle="agree")
    a, b, c = group
    await play_out(group)
    await agree_on([a, b], a)
    for target in (b, c) * 15:
        assert "takes round" not in shown(group)
        await c.point_at(target)
    assert "Nobody takes round 1" in shown(group)


@TIMERS_OFF
@pytest.mark.parametrize("people", [1, 4])
async def test_computers_never_hold_up_a_table_that_must_agree(world, people):
    options = {"computers": 12 - people, "table_size": 6, "settle": "agree"}
    _, _, (group, *_) = await silent_tournament(world, people, **options)
    for number in range(1, 5):
        await play_out(group)
        await agree_on(group, group[0])
        assert f"{group[0].name * (people > 1)} takes round {number}" in shown(group)


async def test_pointing_for_an_earlier_round_changes_nothing(world, table):
    a = table[0]
    old = a.panel.id_of("Take the pile")
    await agree_on(table, a)
    await play_out(table)
    assert "That button is out of date" in (await a.press(a.panel, old)).text
    assert "👈" not in shown(table)


async def test_computers_never_outvote_two_people(world):
    _, _, (people, _) = await silent_tournament(world, 4, computers=8, table_size=6)
    for number in range(1, 5):
        await play_out(people)
        await agree_on(people, people[0])
        assert f"{people[0].name} takes round {number}" in shown(people)


@TIMERS_OFF
async def test_beside_one_person_the_computers_fingers_count(world):
    _, (ann,), _ = await silent_tournament(world, 1, computers=11, table_size=6)
    for _ in range(4):
        await play_out([ann])
        await ann.click(ann.panel, "Take the pile")
        assert None not in [part["finger"] for part in last_round(world)["parts"]]
    assert world.rows("SELECT max(rounds) FROM totals")[0][0] < 4


async def test_gestures_show_to_the_table_and_are_rate_limited(world):
    _, _, (group, _) = await silent_tournament(world)
    a, b, _ = group
    ((_, card),) = await play_cards(group, 1)

    await a.gesture("puzzled")
    assert "🤔" in b.panel.text
    await a.gesture("no")
    assert "wait a few seconds" in (await a.gesture("annoyed")).text
    assert "🤔👎" in b.panel.text
    await play_out(group)
    await a.gesture(card)
    await a.gesture("down")
    assert f"{a.name} 👀{card}⬇️" in b.panel.text
    for target in (a, b):
        await a.point_at(target)
        assert b.panel.text.count(f"{a.name} 👀{card}⬇️") == 1

    await world.restart()
    await agree_on(group, a)
    logged = [(made["shown"], made["after"]) for made in last_round(world)["gestures"]]
    assert logged == [("puzzled", None), ("no", None), ([card[:-1], card[-1]], 0), ("down", 0)]


async def test_endless_gestures_are_shown_but_only_ten_a_round_are_logged(world, table):
    a, b, *_ = table
    for shown in ("up",) * 11 + ("down",):
        await a.gesture(shown)
        await world.wait(2)
    assert f"{a.name} ⬆️⬇️" in b.panel.text

    await agree_on(table, a)
    assert len(last_round(world)["gestures"]) == 10


async def test_correcting_a_wrong_press_opens_no_dispute_and_gives_the_others_their_time(
    world, table
):
    a, b, c, _ = table
    objection = a.panel.id_of("Object")
    await a.point_at(b)
    await world.wait(50)
    await a.point_at(c)
    await a.press(a.panel, objection)
    await world.wait(59)
    assert "takes round" not in shown(table) and "Object" not in a.panel.enabled

    await world.wait(2)

    assert f"{c.name} takes round 1" in shown(table) and not last_round(world)["disputed"]
