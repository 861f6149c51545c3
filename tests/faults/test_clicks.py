"""Clicks that are doubled, stale, simultaneous, out of turn, malformed, or too many."""

import asyncio
from collections import Counter

import pytest

from bot.demo.simulator.limits import nested
from tests.fake_discord.players import CARDS
from tests.fake_discord.process import until
from tests.fake_discord.scenes import Table
from tests.faults.audit import Record, check_conduct
from tests.faults.sizes import CLICKS


def card_buttons(panel):
    """Lit or not: a client that lags behind can send any of them."""
    items = nested(panel.components)
    return [(i["label"], i["custom_id"]) for i in items if i.get("label") in CARDS]


async def hammer(table, crowd, turn_seconds):
    """Every turn is a volley: its player's cards, some doubled, among old and foreign ones."""
    chance, earlier = crowd.random, []
    await table.deal(sets=3)
    while len(crowd.played) < CLICKS:
        if table.over:
            await table.again()
        for player in table.players:
            if "stand-in is playing for you" in player.panel.text:
                await player.insist(player.panel, "Refresh")
        lit = [(p, *card) for p in table.players for card in p.cards.items()]
        held = [(p, *card) for p in table.players for card in card_buttons(p.panel)]
        volley = [c for some in (lit, held, earlier) if some for c in chance.choices(some, k=2)]
        chance.shuffle(volley)
        earlier = earlier[-50:] + lit
        # Half of the volleys land within a few milliseconds of the turn's end.
        await asyncio.sleep(chance.choice((0.002, turn_seconds * chance.uniform(0.8, 1.05))))
        await asyncio.gather(*(player.play_card(*card) for player, *card in volley))


@pytest.mark.parametrize("turn_seconds", [0, 0.2], ids=["untimed", "racing the timers"])
async def test_every_click_is_answered_and_has_one_effect_at_most(
    discord, guild, crowd, kwikslag, turn_seconds
):
    async with kwikslag(turn_seconds=turn_seconds) as bot, crowd:
        tables = [Table(crowd, guild, playing=False) for _ in range(4)]
        await asyncio.gather(*(hammer(table, crowd, turn_seconds) for table in tables))

    assert len(crowd.answers) == len(crowd.played) >= CLICKS
    record = Record(bot.database)
    record.check(crowd.played)
    check_conduct(bot)
    accepted = Counter((card.user, card.card) for card in crowd.played if card.accepted)
    by_timer = Counter(record.cards()) - accepted
    assert bool(by_timer) == bool(turn_seconds)
    print(f"\n{len(crowd.played)} clicks, {accepted.total()} took, {by_timer.total()} by the timer")


def private_sentence(click):
    assert click.original.viewer is click.user
    return click.original.text


async def test_abuse_is_refused_privately_while_another_table_plays(discord, crowd, kwikslag):
    guild, crowded = discord.add_guild(), discord.add_guild()
    async with kwikslag(pace_seconds=1) as bot, crowd:
        crowd.pace = 0.05
        bystanders = await Table(crowd, discord.add_guild()).deal(sets=1)
        table = await Table(crowd, guild, playing=False).deal()
        await until(lambda: card_buttons(table.host.panel))
        real = card_buttons(table.host.panel)[0][1]
        prefix, game = real.rpartition(":")[0], real.split(":")[2]
        malformed = [
            *("x", ":", "k1", "k1:play", "k1:nonsense:1", "k0" + real[2:], "💥" * 100),
            *(prefix, f"{prefix}:", f"{prefix}:1♥", f"{real}:more", f"k1:hand:{'9' * 80}"),
            *("k1:hand:-1", "k1:hand:1e3", "k1:hand:1 OR 1=1", f"k1:next:{game}:0"),
        ]
        for custom_id in malformed:
            click = discord.click(table.host.user, table.host.panel, custom_id)
            assert await click
            assert "no longer works" in private_sentence(click) or "is over" in click.original.text

        flooder = table.players[1]
        flood = [flooder.press(flooder.panel, "Refresh") for _ in range(100)]
        assert all([await click for click in flood])
        served = [click for click in flood if "too many clicks" not in private_sentence(click)]
        # 25 clicks in 5 seconds, and the flood may straddle two such spans.
        assert 20 <= len(served) <= 50

        hosts = [Table(crowd, crowded, people=1) for _ in range(51)]
        asked = await asyncio.gather(*(t.host.command(t.channel, "table start") for t in hosts))
        await until(lambda: all(command.original.text for command in asked))
        assert sum("all the tables it can hold" in private_sentence(a) for a in asked) == 1

        await bystanders.end()

    assert discord.counts["missed deadlines"] == 0
    check_conduct(bot)
