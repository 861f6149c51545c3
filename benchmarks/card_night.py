"""A card night of the largest size, at people's pace and under Discord's limits."""

import time

from benchmarks.harness import CARD_SECONDS, LATENCY, Result, Watch, ms, p99, running
from engine.card_night.games import BREAK_PACES
from engine.tournament import MAX_ENTRANTS
from tests.fake_discord.process import until
from tests.fake_discord.scenes import PATIENCE, OpenTournament, posts


async def card_night():
    """Two games, from the first deal to the podium."""
    async with running(limits=True, latency=LATENCY) as (bot, crowd, [guild]):
        crowd.pace = CARD_SECONDS
        scene = OpenTournament(crowd, guild, people=MAX_ENTRANTS)
        await scene.open(games=2)
        watch = Watch(bot, crowd)
        await until(lambda: posts(scene.channel, "Game 1 of 2"), 2 * PATIENCE, every=0.1)
        last_card = max(crowd.last_card.values())
        await until(lambda: scene.holding(2), PATIENCE)
        # The default pace is a second.
        waited = time.monotonic() - last_card - BREAK_PACES
        await scene.end()
        watch.stop()
    calls, missed = watch.counts["global calls"], crowd.discord.counts["missed deadlines"]
    handover = p99(watch.handovers)
    found = f"{calls / watch.cards:.4f}: {calls} calls, {watch.cards} cards"
    yield Result("card night: global calls a card", "≤ 0.05", found, calls <= 0.05 * watch.cards)
    yield Result("card night: missed deadlines", "0", str(missed), not missed)
    yield Result("card night: next player's panel, p99", "≤ 500 ms", ms(handover), handover <= 0.5)
    found = f"{waited:.1f} s + {BREAK_PACES} s"
    yield Result("card night: last card to every new hand", "≤ 3 s + pause", found, waited <= 3)
