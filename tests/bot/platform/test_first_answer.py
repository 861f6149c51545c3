import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.platform.requests import first_answer
from bot.platform.requests.first_answer import give_first_answer

HANGS = object()
LOST = ConnectionResetError()
ANSWERED = discord.HTTPException(SimpleNamespace(status=400, reason=""), {"code": 40060})


def call_with(outcomes):
    async def call():
        outcome = outcomes.pop(0)
        if outcome is HANGS:
            await asyncio.Event().wait()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    return call


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setattr(first_answer, "START_OVER_SECONDS", 0)


@pytest.mark.parametrize(
    ("outcomes", "result"),
    [
        (["sent"], "sent"),
        ([HANGS, HANGS, "sent"], "sent"),
        ([LOST, LOST, "sent"], "sent"),
        ([LOST, ANSWERED], None),
        ([HANGS, LOST, ANSWERED], None),
    ],
)
async def test_an_answer_that_is_lost_or_late_is_given_twice_more(outcomes, result):
    assert await give_first_answer(call_with(outcomes)) == result
    assert not outcomes


@pytest.mark.parametrize("outcomes", [[LOST, LOST, LOST], [ANSWERED]])
async def test_a_third_loss_and_an_answer_by_another_process_are_errors(outcomes):
    with pytest.raises(type(outcomes[-1])):
        await give_first_answer(call_with(outcomes))
    assert not outcomes


async def test_an_upload_is_given_all_the_time_it_needs():
    calls = []

    async def upload():
        calls.append(1)
        await asyncio.sleep(0.01)
        return "sent"

    assert await give_first_answer(upload, slow=True) == "sent"
    assert calls == [1]
