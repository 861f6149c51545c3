"""Each way to begin, played to its end in a browser at phone width."""

import asyncio
import re
import socket
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import expect

from tests.browsing import CARD

KWIKSLAG = Path(sys.executable).with_name("kwikslag")


async def launch(*options):
    pipe = asyncio.subprocess.PIPE
    return await asyncio.create_subprocess_exec(
        KWIKSLAG, "demo", *options, stdout=pipe, stderr=pipe
    )


@asynccontextmanager
async def command(*options):
    """The real command, with its real pauses. It must end well, and have warned of nothing."""
    process = await launch(*options)
    try:
        await process.stdout.readline()
        yield (await process.stdout.readline()).decode().strip()
    finally:
        process.terminate()
        _, complaints = await process.communicate()
    assert (process.returncode, complaints.decode()) == (0, "")


async def expect_pictures(pictures, count, width=128):
    await expect(pictures).to_have_count(count)
    for picture in await pictures.all():
        await expect(picture).to_have_js_property("naturalWidth", width)


async def test_a_casual_game_plays_to_its_end_with_real_timers(new_tab):
    Path(".env").write_text("KWIKSLAG_TURN_SECONDS=wrong\nKWIKSLAG_DATABASE=real.db")
    async with command() as address:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", address)
        tab = await new_tab(address)
        await tab.choose("Play a game")
        await expect(tab.page.get_by_role("banner")).to_contain_text("Simulation")
        await tab.press("Deal")

        panel = tab.message("Your turn")
        await expect_pictures(panel.locator("button img"), 9)
        await expect(panel).to_contain_text("45 seconds for this turn")

        await tab.play_until("Play again")
        await expect(tab.button("Play again")).to_be_in_viewport()
        # The panel follows the result by a moment, and may bring a face not loaded before.
        await expect_pictures(tab.message("The game is over").get_by_role("img"), 3)
        await tab.press("Standings")
        await tab.sees(re.compile(r"Season 1\s*#1 Guest · \d sets?, \d round"))
    await expect(tab.hint).to_contain_text("The demo has ended")
    assert [path.name for path in Path().iterdir()] == [".env"]


async def test_solo_and_port_options_work_and_a_port_in_use_is_reported(new_tab):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        refused = await launch("--port", port)
        _, complaint = await refused.communicate()
    assert refused.returncode == 1
    assert re.fullmatch(
        rf"Error: Port {port} .* in use\. Try another --port\.\n", complaint.decode()
    )

    async with command("--solo", "--port", port) as address:
        assert address.startswith(f"http://127.0.0.1:{port}/")
        await (await new_tab(address)).sees("A tournament by yourself")


async def test_a_card_night_with_simulated_people_plays_to_its_end(tab):
    await tab.choose("Join a card night", "Ann")
    await tab.sees("7 players")
    await tab.press("Join")
    await tab.play_until("Final standings")

    podium = tab.message("Final standings")
    await expect(podium).to_be_in_viewport()
    for words in ("🥇", "Ann", "Noor"):
        await expect(podium).to_contain_text(words)
    await expect(tab.messages).not_to_contain_text("stand-in")


async def test_the_solo_exercise_plays_to_its_end(tab):
    await tab.choose("Try the solo exercise")
    await tab.press("Read the rules")
    await tab.pass_the_quiz()
    await tab.press("Show hand", "Start the silent games")
    for game in (1, 2, 3):
        await tab.sees(f"Game {game} of 3")
        await tab.play_until("That was this game", (CARD, "Take the pile"))
        await tab.press("Next game" if game < 3 else "End the games")
    await tab.press("Answer the survey", "Confused", "Others cheated", "I gave way", "Skip")
    await tab.press("Reveal", "Confirm")
    await tab.sees("kWikslag")
    await tab.press("Clashes", "My story")
    await tab.sees("You learned Kwikslag")
    await tab.press("Charts")
    await expect_pictures(tab.message("Disagreements by game").locator(".picture"), 1, width=820)
    for topic, label in enumerate(["Discussion", *["Next page"] * 5], 1):
        await tab.press(label)
        await tab.sees(f"({topic}/6)")
    await tab.press("Finish", "Report")
    await tab.sees("report.html")


async def test_a_rehearsal_runs_from_lobby_to_report(tab):
    await tab.choose("Rehearse as a trainer")
    panel = tab.message("Trainer's panel")
    await expect(panel).to_contain_text("12 players")
    await tab.press("More", "Survey", "Add a question")
    await tab.page.get_by_role("dialog").get_by_label("Up to 200").fill("Whom did you trust?")
    await tab.press("Submit")
    await tab.sees("4 · Whom did you trust?")
    await tab.press("Back")
    await tab.sees("Name it")
    await tab.press("Back", "Start the learning")
    await expect(panel).to_contain_text("Passed the questions: 11 of 13")
    await expect(panel).to_contain_text(re.compile(r"Not arrived: \w+, \w+\."))
    await tab.press("Call these players")
    await expect(panel).to_contain_text("Passed the questions: 12 of 13")

    await tab.press("More")
    await panel.get_by_role("link", name="Table 2").click()
    await expect(tab.channels.filter(has_text="Practice")).to_have_count(3)
    await tab.press("# card-table", "Back")
    await asyncio.sleep(0.5)  # A second step straight after the first is taken for a slip.
    await tab.press("Practise taking the pile", "Confirm")
    await expect(panel).to_contain_text("Every table now plays one last round")
    # Which tables the panel names meanwhile depends on the order in which they finish.
    await expect(panel).not_to_contain_text("Still in")
    for game, label in enumerate(["Start the silent games", *["Ring the bell"] * 2], 1):
        await asyncio.sleep(0.5)
        await tab.press(label, "Confirm")
        await expect(panel).to_contain_text(f"Game {game} of 3")
        await tab.press("More")
        await expect(panel).to_contain_text(re.compile(r"set 2, round [3-7]|set [3-9]"))
    await expect(tab.channels.filter(has_text="Practice")).to_have_count(0)

    await tab.press("Message every table")
    await tab.page.get_by_role("dialog").get_by_label("Message").fill("One more minute")
    await tab.press("Submit")
    await tab.sees("It is on every player's panel")

    await tab.press("Ring the last bell", "Confirm")
    await expect(panel).to_contain_text("Answered: 12 of 13")
    await tab.press("Reveal", "Confirm")
    await expect(tab.message("The tables had different rules")).to_be_in_viewport()
    await tab.press("Clashes")
    await expect(tab.message("By the rules of")).to_be_in_viewport()
    await tab.press("Charts")
    chart = tab.message("Clashes by game").get_by_role("img")
    await expect(chart).to_be_in_viewport()
    await expect(chart).not_to_have_js_property("naturalWidth", 0)

    await tab.press(*(f"Discussion {number} of 6" for number in range(1, 7)))
    await expect(panel).to_contain_text("Answered the reflection: 12 of 13")

    await tab.press("Report")
    async with tab.page.expect_download() as downloading:
        await tab.page.get_by_role("link", name=re.compile("Download.*standings")).click()
    saved = await downloading.value
    assert saved.suggested_filename.endswith("-standings.csv")
    assert len((await saved.path()).read_text().splitlines()) == 1 + 13
    async with tab.page.context.expect_page() as opening:
        await tab.page.get_by_role("link", name=re.compile("Open.*report")).click()
    await expect((await opening.value).locator("h1")).to_have_text("Kwikslag tournament report")

    await tab.press("Close", "Confirm")
    await expect(tab.channels).to_have_text(["# card-table"])


async def test_the_daily_deal_is_played_reviewed_and_followed_by_the_next_day(tab):
    await tab.choose("Play the daily deal")
    await tab.sees("You have one try")
    await tab.press("Play")
    panel = tab.message("Only you can see this")
    while not await tab.message("Your place so far").count():
        lit = panel.get_by_role("button", name=re.compile(f"{CARD.pattern}|^Play$"), disabled=False)
        await lit.first.evaluate_all("all => all.forEach(b => b.click())")
        await asyncio.sleep(0.1)
    await expect(tab.message("How many rounds can you win?")).to_contain_text("Noor")

    await tab.press("Review")
    await tab.sees("would have won")
    await tab.page.get_by_role("button", name="Next day").click()

    await tab.sees("Final standings")
    await expect(tab.message("You have one try")).to_contain_text("Streak: 1 day")
