"""The limits that Discord does not publish, met by the real discord.py."""

from tests.fake_discord.process import until
from tests.fake_discord.scenes import PATIENCE, OpenTournament, Tournament, posts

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


async def test_a_hall_gets_more_overwrites_than_one_request_takes(discord, guild, crowd, kwikslag):
    async with kwikslag(), crowd:
        scene = Tournament(crowd, guild, people=6)
        kept_out = [discord.add_user(f"Outsider {number}") for number in range(110)]
        scene.channel.overwrites = [
            {"id": str(user.id), "type": 1, "allow": "0", "deny": "1024"} for user in kept_out
        ]
        discord.announce(scene.channel, "UPDATE")
        await scene.open()
        await scene.next()
        await until(lambda: scene.seated("Practice"), PATIENCE)

    assert not discord.invalid and not any(scene.hall.open_to(user) for user in kept_out)
