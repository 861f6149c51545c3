import re

import pytest

from tests.playing import dealt_table, play_cards, play_out, silent_round, silent_tournament

OUTCOME = re.compile(r"^([+−±]\d\.\d) (.+) · won (\d), par (\d\.\d)", re.M)
RATED = re.compile(r"(\w+) · .*rating (\d+) \(([+−±]\d+)\)")


def number(text):
    return float(text.replace("−", "-").replace("±", ""))


def result(world, set_number=1):
    return next(m.text for m in world.messages() if m.text.startswith(f"Set {set_number}\n"))


def rated(text):
    return {name: (int(rating), number(change)) for name, rating, change in RATED.findall(text)}


def stored(world):
    query = "SELECT name, rating FROM ratings JOIN totals USING (user_id) WHERE scope = 'all'"
    return dict(world.rows(query))


async def test_par_shows_only_once_a_set_is_over_and_is_explained_once(world):
    players = await dealt_table(world, sets=2)
    await play_cards(players, 26)
    assert not any(re.search(r"\bpar\b", world.text(viewer=p), re.I) for p in players)

    await play_out(players)

    first, second = result(world), result(world, 2)
    assert "Par is the rounds" in first and "Par is" not in second
    outcomes = OUTCOME.findall(first)
    assert len(outcomes) == 3
    for above, name, won, par in outcomes:
        assert int(won) == first.count(f"{name} wins round")
        assert number(above) == pytest.approx(int(won) - float(par))
        assert rated(first)[name][0] == 1000 + rated(first)[name][1]
        assert rated(first)[name][1] * number(above) >= 0
        assert rated(second)[name][0] == rated(first)[name][0] + rated(second)[name][1]
    assert stored(world) == {name: rating for name, (rating, _) in rated(second).items()}


async def test_the_exercise_has_no_par_and_no_ratings(world):
    _, players, (group, _) = await silent_tournament(world)
    for _ in range(9):
        await silent_round(group)

    assert world.rows("SELECT 1 FROM facts WHERE kind = 'SetEnded'")
    assert not world.rows("""SELECT 1 FROM facts WHERE data LIKE '%"par"%'""")
    assert not world.rows("SELECT * FROM ratings")
    assert not any(re.search(r"\bpar\b", world.text(world.hall, p), re.I) for p in players)


async def test_buttons_switch_between_the_totals_and_the_ratings(world):
    ann, bob, _ = players = await dealt_table(world)
    await play_out(players)
    await world.restart()
    page = await ann.slash("standings")
    season, best_first = page.text, sorted(stored(world).items(), key=lambda each: -each[1])

    await ann.click(page, "Rating")

    assert re.findall(r"#\d (\w+) · (\d+)$", page.text, re.M) == [
        (name, str(rating)) for name, rating in best_first
    ]
    assert page.text == (await ann.slash("standings", scope="rating")).text
    assert (await bob.click(page, "All time")).private and "Rating" in page.text
    await ann.click(page, "Season 1")
    assert page.text == season


async def test_stats_give_the_rating_and_its_chart(world):
    world.allow_slow_work()
    ann, *_ = players = await dealt_table(world, sets=2)
    before = await ann.slash("stats")
    assert "Not rated yet" in before.text and not before.stored.attachments
    await play_out(players)

    stats = await ann.slash("stats")

    assert re.search(rf"Rating\n{stored(world)['Ann']}, .*after 2 rated sets", stats.text)
    (chart,) = stats.stored.attachments
    assert chart["description"].endswith(f"now {stored(world)['Ann']}.")


async def test_stopping_costs_only_whoever_stops(world):
    ann, *_ = players = await dealt_table(world)
    await play_cards(players, 4)
    question = await ann.slash("table stop")
    assert "counts for your rating" in question.text

    await ann.click(question, "Confirm")

    assert list(stored(world)) == ["Ann"] and stored(world)["Ann"] < 1000
    assert "or a stop: Ann." in result(world) and not OUTCOME.search(result(world))


async def test_a_set_that_a_moderator_stops_is_not_rated(world):
    await play_cards(await dealt_table(world), 7)
    mona = world.member("Mona", manage_messages=True)

    await mona.click(await mona.slash("table stop"), "Confirm")

    assert not stored(world) and "is not rated" in result(world)


@pytest.mark.settings(turn_seconds=45)
@pytest.mark.parametrize("how", ["leaves", "removes herself", "idles"])
async def test_what_a_stand_in_wins_never_lifts_a_rating(world, how):
    ann, *others = players = await dealt_table(world)
    await play_cards(players, 3)
    own = world.board().text.count("Ann wins round")
    if how == "leaves":
        await ann.slash("table leave")
    elif how == "removes herself":
        await ann.slash("table remove", player=ann)
    while world.bot.manager.occupying(world.guild.id, others[0].id):
        await play_out(others)
        await world.wait(46 * (how == "idles"))

    par = next(float(par) for _, name, _, par in OUTCOME.findall(result(world)) if name == "Ann")
    assert result(world).count("Ann wins round") > own
    assert stored(world)["Ann"] == round(1000 + 300 * (own - par) / 0.89 * 1.1 / 13.1)
    assert len(stored(world)) == 3


async def test_being_removed_or_leaving_before_a_first_card_is_not_rated(world):
    ann, bob, cat, dan = players = await dealt_table(world, 4)
    await dan.slash("table leave")
    await play_cards(players[:3], 6)
    await ann.slash("table remove", player=bob)

    await play_out([ann, cat])

    assert sorted(stored(world)) == ["Ann", "Cat"]


async def test_forgetting_erases_a_rating_and_leaves_the_others(world):
    ann, *_ = players = await dealt_table(world)
    await play_out(players)
    others = {name: rating for name, rating in stored(world).items() if name != "Ann"}

    await ann.click(await ann.slash("forget-me"), "Confirm")

    assert stored(world) == others
    for table in ("ratings", "past_ratings", "opponents"):
        rows = world.rows(f"SELECT * FROM {table}")
        assert rows and not any(ann.id in row for row in rows)


async def test_a_new_season_is_announced_with_the_last_podium(world):
    await play_out(await dealt_table(world, 4))
    manager = world.member("Max", manage_guild=True)
    lines = re.findall(r"#([123]) (.+)", (await manager.slash("standings")).text)

    await manager.click(await manager.slash("server new-season"), "Confirm")

    news = world.messages()[-1].text
    assert news.startswith("Season 2 has begun\nThe podium of season 1:")
    assert re.findall(r"([🥇🥈🥉]) (.+)", news) == [
        ("🥇🥈🥉"[int(rank) - 1], line) for rank, line in lines if " 0 rounds" not in line
    ]
