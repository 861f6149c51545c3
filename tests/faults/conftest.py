import pytest

from tests.fake_discord.faults import FakeDiscord
from tests.fake_discord.players import Crowd
from tests.fake_discord.process import BotProcess


@pytest.fixture
async def discord():
    async with FakeDiscord(rate_limits=False) as discord:
        yield discord


@pytest.fixture
def guild(discord):
    return discord.add_guild()


@pytest.fixture
def crowd(discord):
    return Crowd(discord)


@pytest.fixture
def kwikslag(discord, tmp_path):
    """The real process. Unless a test says otherwise it makes no pauses and times no turns."""

    def process(folder=tmp_path, **settings):
        usual = {"pace_seconds": 0, "turn_seconds": 0, "card_faces": False, "seed": 1}
        return BotProcess(discord, folder, **usual | settings)

    return process
