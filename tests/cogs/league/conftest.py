import pytest

from tests.days import go_to_morning


@pytest.fixture
async def world(world):
    await go_to_morning(world)
    return world
