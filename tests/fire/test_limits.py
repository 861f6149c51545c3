"""The limits that Discord does not publish, met by the real discord.py."""

from tests.standin.process import until
from tests.standin.scenes import PATIENCE, OpenTournament, posts

AN_HOUR = 60 * 60


async def test_a_card_night_is_played_out_while_its_follow_ups_wait(
    discord, guild, crowd, kwikslag
):
    discord.rate_limits, discord.follow_up_limit = True, (1, AN_HOUR)
    async with kwikslag(), crowd:
        scene = OpenTournament(crowd, guild, people=4)
        await scene.open(games=1)
        await until(lambda: posts(scene.channel, "Final standings"), PATIENCE)

    assert discord.refusals["follow_up", 429] and not discord.invalid
    assert sum(card.accepted for card in crowd.played) == 28
