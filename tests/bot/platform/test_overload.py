"""More to send than can be sent at once."""

import asyncio
from functools import partial
from types import SimpleNamespace

import pytest

from bot.platform.publisher import CROWDED, Publisher
from bot.platform.rest import CALLS_PER_SECOND, Rest
from tests.standin.limits import RateLimits
from tests.standin.process import until


@pytest.mark.parametrize(("strained", "at_once"), [(False, CROWDED), (True, 1)])
async def test_in_a_crowd_urgent_screens_go_first_and_the_rest_follow(strained, at_once):
    publisher = Publisher(1, on_idle=lambda match: None, strained=lambda: strained)
    match = SimpleNamespace(id=1)
    started, answered = [], asyncio.Event()

    async def draw(user):
        started.append(user)
        await answered.wait()

    def schedule(user, *, urgent=False):
        publisher.schedule(match, ("panel", user), partial(draw, user), rest=0.01, urgent=urgent)

    users = range(CROWDED + 10)
    for user in users:
        schedule(user)
    schedule(users[-1], urgent=True)
    await until(lambda: users[-1] in started)
    assert started == [*range(at_once), users[-1]]

    answered.set()
    await until(lambda: not publisher.busy(match))
    assert sorted(started) == list(users)


async def test_calls_that_are_delayed_on_the_way_do_not_bunch_past_the_global_limit():
    rest, limits, arrived = Rest(None, paced=True), RateLimits(), []

    async def request(number):
        await asyncio.sleep(0.6 if number < CALLS_PER_SECOND else 0)
        limits.spend_global()
        arrived.append(number)

    numbers = range(2 * CALLS_PER_SECOND)
    await asyncio.gather(*(rest.call(partial(request, number)) for number in numbers))

    assert sorted(arrived) == list(numbers)
