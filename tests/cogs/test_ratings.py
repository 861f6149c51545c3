"""Only card nights are rated, and every screen that shows a rating explains it."""

import re

import pytest

from tests.card_nights import begun, hand, places, play_game, titled
from tests.playing import dealt_table, play_cards, play_out, silent_round, silent_tournament

EXPLAINED = "1000 + 300 × rounds above par ÷ (10 + sets)"
SET_LINE = re.compile(r"^(\w+) · (\d) rounds?(?: \((\d) by a stand-in\))? · par (\d\.\d)$", re.M)


def stored(world):
    query = "SELECT name, rating FROM ratings JOIN totals USING (user_id) WHERE scope = 'all'"
    return dict(world.rows(query))


def above_par(world):
    """Each player's sum, from the results that the channel shows."""
    sums = {}
    for name, won, stood_in, par in SET_LINE.findall(world.text()):
        sums[name] = sums.get(name, 0) + int(won) - int(stood_in or 0) - float(par)
    return sums


async def played_night(world, games=1):
    _, players = await begun(world, games=games)
    for game in range(1, games + 1):
        await play_game(players, game)
    return players


async def test_a_casual_game_shows_par_once_a_set_is_over_and_never_a_rating(world):
    ann, *_ = players = await dealt_table(world, sets=2)
    await play_cards(players, 26)
    assert not any(re.search(r"\bpar\b", world.text(viewer=p), re.I) for p in players)
    await play_cards(players, 5)

    result = world.find("What counts?")
    headline, *lines = result.text.splitlines()
    assert re.fullmatch(r"🏆 .+ (wins|share) set 1", headline)
    assert len(lines) == 3 and sum(int(SET_LINE.fullmatch(line)[2]) for line in lines) == 9
    assert "Par is the rounds" in (await ann.click(result, "What counts?")).text
    await ann.click(await ann.slash("table stop"), "Confirm")
    assert not stored(world) and not re.search("rat(ing|ed)", world.text(viewer=ann), re.I)


async def test_anyone_can_work_out_a_rating_from_the_results_in_the_channel(world):
    players = await played_night(world, games=2)

    expected = {n: round(1000 + 300 * above / (10 + 2)) for n, above in above_par(world).items()}
    assert len(expected) == 3 and stored(world) == pytest.approx(expected, abs=1)
    for player in players:
        rating = stored(world)[player.name]
        assert f"Your rating: {rating} (" in hand(player).text and EXPLAINED in player.panel.text


async def test_where_nobody_is_rated_the_page_says_how_to_be(world):
    ann, *_ = players = await dealt_table(world)
    await play_out(players)

    for page in await ann.slash("standings", scope="rating"), await ann.slash("stats"):
        assert "Play the daily deal" in page.text and not page.stored.attachments


async def test_the_exercise_has_no_par_and_no_ratings(world):
    _, players, (group, _) = await silent_tournament(world)
    for _ in range(9):
        await silent_round(group)

    assert world.rows("SELECT 1 FROM facts WHERE kind = 'SetEnded'")
    assert not world.rows("""SELECT 1 FROM facts WHERE data LIKE '%"par"%'""")
    assert not world.rows("SELECT * FROM ratings")
    assert not any(re.search(r"\bpar\b", world.text(world.hall, p), re.I) for p in players)


async def test_buttons_switch_between_the_totals_and_the_ratings(world):
    ann, bob, _ = await played_night(world)
    await world.restart()
    page = await ann.slash("standings")
    season, best_first = page.text, sorted(stored(world).items(), key=lambda each: -each[1])

    await ann.click(page, "Rating")

    assert re.findall(r"#\d (\w+) · (\d+)$", page.text, re.M) == [
        (name, str(rating)) for name, rating in best_first
    ]
    assert (
        page.text == (await ann.slash("standings", scope="rating")).text and EXPLAINED in page.text
    )
    assert (await bob.click(page, "All time")).private and "Rating" in page.text
    await ann.click(page, "Season 1")
    assert page.text == season


async def test_a_profile_gives_figures_then_the_chart_then_titles_and_last_results(world):
    players = await played_night(world, games=2)
    (_, name, _), *_ = places(titled(world, "Final standings")[0].text)
    (winner,) = (player for player in players if player.name == name)
    await world.wait(60)
    await winner.slash("table start", sets=1, computers=2)
    await winner.click(winner.panel, "Deal")
    await play_out([winner])

    stats, rating = await winner.slash("stats"), stored(world)[name]

    above, below = stats.stored.embeds
    assert re.search(r"Season 1\*\* · #\d · \d of 3 sets won · \d+ rounds", above["description"])
    assert f"Rating {rating} · #1 · 2 sets" in stats.text and EXPLAINED in stats.text
    assert f"÷ (10 + 2) = {rating}" in stats.text
    assert above["image"] and stats.stored.attachments[0]["description"].endswith(f"now {rating}.")
    assert re.fullmatch(
        r"🏆 1 card night won.\n\n\*\*Last results\*\*\n"
        r"<t:\d+:d> · Casual game · #\d of 3\n<t:\d+:d> · Card night · #1 of 3",
        below["description"],
    )


async def test_stopping_a_night_in_mid_set_counts_only_for_whoever_stops(world):
    players = [world.member("Hal", manage_events=True), *world.members(2)]
    await players[0].slash("tournament open")
    for player in players:
        await player.click(world.find("Start"), "Join")
    await players[0].slash("tournament next")
    await play_game(players, 1, cards=4)
    question = await players[0].slash("tournament stop")
    assert "counts for your rating" in question.text

    await players[0].click(question, "Confirm")

    assert list(stored(world)) == ["Hal"] and stored(world)["Hal"] < 1000


@pytest.mark.settings(turn_seconds=45)
@pytest.mark.parametrize("cards_first", [0, 3])
@pytest.mark.parametrize("how", ["leaves", "idles"])
async def test_a_set_counts_for_whoever_gives_it_up_without_a_stand_ins_rounds(
    world, how, cards_first
):
    _, players = await begun(world, games=1)
    ann, *others = players
    await play_game(players, 1, cards=cards_first)
    if how == "leaves":
        await ann.click(await ann.slash("table leave"), "Confirm")
    while world.bot.manager.live():
        await play_game(others, 1)
        await world.wait(46)

    assert re.search(r"^Ann · .* by a stand-in", world.text(), re.M)
    own = above_par(world)["Ann"]
    gain = own if cards_first else min(own, 0)
    assert stored(world)["Ann"] == round(1000 + 300 * gain / 11) and len(stored(world)) == 3


async def test_forgetting_erases_a_rating_and_leaves_the_others(world):
    ann, *_ = await played_night(world)
    others = {name: rating for name, rating in stored(world).items() if name != "Ann"}

    await ann.click(await ann.slash("forget-me"), "Confirm")

    assert stored(world) == others
    for table in ("ratings", "past_ratings"):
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
