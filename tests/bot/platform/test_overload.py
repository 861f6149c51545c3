"""These tests give the bot more to send than it can send at once."""

import asyncio
from functools import partial
from types import SimpleNamespace

import pytest

from bot.demo.simulator.limits import RateLimits
from bot.platform.rest import CALLS_PER_SECOND, Rest, for_server
from bot.platform.sync.jobs import MAX_RUNNING, Jobs
from tests.fake_discord.process import until


@pytest.mark.parametrize(("is_overloaded", "at_once"), [(False, MAX_RUNNING), (True, 1)])
async def test_urgent_jobs_go_first_when_too_many_are_running(is_overloaded, at_once):
    jobs = Jobs(1, on_idle=lambda match: None, is_overloaded=lambda: is_overloaded)
    match = SimpleNamespace(id=1, server=1, discord_errors={})
    started, answered = [], asyncio.Event()

    async def draw(user):
        started.append(user)
        await answered.wait()

    def schedule(user, *, urgent=False):
        jobs.schedule(match, ("panel", user), partial(draw, user), cooldown=0.01, urgent=urgent)

    users = range(MAX_RUNNING + 10)
    for user in users:
        schedule(user)
    schedule(users[-1], urgent=True)
    await until(lambda: users[-1] in started)
    assert started == [*range(at_once), users[-1]]

    answered.set()
    await until(lambda: not jobs.busy(match))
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


async def test_after_an_overload_queued_jobs_start_up_to_the_limit():
    is_overloaded, started, first, others = True, [], asyncio.Event(), asyncio.Event()
    jobs = Jobs(1, on_idle=lambda match: None, is_overloaded=lambda: is_overloaded)
    match = SimpleNamespace(id=1, server=1, discord_errors={})

    async def draw(user):
        started.append(user)
        await (others if user else first).wait()

    for user in range(61):
        jobs.schedule(match, ("panel", user), partial(draw, user), cooldown=0.01)
    await until(lambda: started)
    is_overloaded = False
    first.set()

    await until(lambda: len(started) > 1)
    assert len(started) == 61
    await jobs.close()


async def test_one_servers_queue_does_not_hold_up_anothers_call():
    rest, made = Rest(None, paced=True), []

    async def call(server):
        async def request():
            made.append(server)

        for_server.set(server)
        await rest.call(request)

    calls = [asyncio.create_task(call(server)) for server in [1] * 400 + [2]]
    await calls[-1]
    for waiting in calls:
        waiting.cancel()

    assert made.index(2) == CALLS_PER_SECOND + 1
