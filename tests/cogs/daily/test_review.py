import re

import pytest

from engine.cards import cards
from engine.computer import search
from engine.computer.solver import solve
from tests.days import DAY, begin, pass_midnight, play_day, result
from tests.engine.searches import result_of

CARD = r"((?:10|[89JQKA])[♠♣♥♦])"


@pytest.fixture(autouse=True)
def brief_search(monkeypatch):
    monkeypatch.setattr(search, "WORK_PER_MOVE", 600)


def bare(message):
    return message.text.replace("\ufe0f", "")


def label_of(panel, card):
    return next(label for label in panel.playable if label.replace("\ufe0f", "") == card)


async def follow_the_best_line(player):
    """Returns the cards that were played."""
    panel, line = player.daily, []
    await player.click(panel, "Try again from here")
    await player.click(panel, "Show the best line")
    while panel.playable:
        line.append(label_of(panel, re.search(f"best line plays {CARD}", bare(panel))[1]))
        await player.click(panel, line[-1])
    return line


async def test_the_review_accounts_for_every_lost_round_and_keeps_its_promises(world):
    ann = world.member("Ann")
    await play_day(ann)
    panel, (rounds, best), costs = ann.daily, result(ann.daily), []
    stored = world.rows("SELECT * FROM ratings, daily_results")

    await ann.click(panel, "Review")
    while True:
        better, cost = re.search(rf"{CARD} would have won (\d) more", bare(panel)).groups()
        promised = int(re.search(r"brings you (\d) instead", panel.text)[1])
        assert "Your hand:" in panel.text and "You played" in panel.text
        assert ("was an error" in panel.text) != ("was bad luck" in panel.text)
        costs.append(int(cost))
        line = await follow_the_best_line(ann)
        assert line[0].replace("\ufe0f", "") == better and result(panel) == (promised, promised)
        await ann.click(panel, "Review")
        if "Next card" not in panel.enabled:
            break
        await ann.click(panel, "Next card")

    assert sum(costs) == best - rounds and costs == sorted(costs, reverse=True)
    assert world.rows("SELECT * FROM ratings, daily_results") == stored


async def test_a_perfect_result_says_so(world):
    ann = world.member("Ann")
    panel = await begin(ann)
    [daily] = (m for m in world.bot.manager.in_progress(world.guild.id) if m.state.tables)
    for deal in daily.state.deals:
        solution, line = result_of(solve(deal.playout(daily.state.sheet.rules))), ()
        while panel.playable:
            line += (max(cards(" ".join(panel.playable)), key=lambda c: solution.most((*line, c))),)
            await ann.click(panel, str(line[-1]))
        if "Play" in panel.labels:
            await ann.click(panel, "Play")

    assert result(panel)[0] == result(panel)[1] and "Perfect" in panel.text
    assert "Perfect" in (await ann.click(panel, "Review")).text


async def test_there_is_no_review_before_the_last_card(world):
    ann, bob = world.members(2)
    await play_day(ann)
    await play_day(bob, cards=10)

    answer = await bob.press(bob.daily, ann.daily.id_of("Review"))

    assert "after your last card" in answer.text


async def test_nobody_can_use_the_buttons_of_someone_elses_try(world):
    ann, bob = world.members(2)
    await play_day(ann)
    await ann.click(ann.daily, "Review")

    answer = await bob.press(await bob.slash("daily"), ann.daily.id_of("Try again from here"))

    assert not answer.cards


async def test_an_earlier_day_can_be_reviewed_for_a_week(world):
    ann = world.member("Ann")
    await play_day(ann)
    rounds, best = result(ann.daily)
    await pass_midnight(world)
    await world.restart(down_for=6 * DAY)
    podium = world.find("Review")

    panel = await ann.click(await ann.slash("daily"), "Earlier days")
    assert panel.labels[0].endswith(f"{rounds} of {best}")
    await ann.click(panel, panel.labels[0])
    assert "You played" in (await ann.click(panel, "Review")).text
    assert "You played" in (await ann.click(podium, "Review")).text
    assert "You played" not in podium.text

    await world.wait(DAY)
    assert "for a week" in (await ann.click(podium, "Review")).text
