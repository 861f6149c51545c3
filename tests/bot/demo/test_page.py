"""The page as a careless newcomer uses it, and what it keeps from others."""

import json
import re

import aiohttp
from playwright.async_api import expect
from yarl import URL

from bot.demo.page import site
from tests.browsing import CARD

NASTY = "<img src=x>**_a_** <@1> &lt;"


async def test_a_mistyped_command_gets_a_hint_and_can_be_corrected(tab):
    await tab.choose("Play a game")
    await tab.type("/standing")
    await expect(tab.hint).to_have_text("There is no /standing. Did you mean /standings?")
    await tab.box.press("s")
    await tab.box.press("Enter")

    await expect(tab.message("used /standings")).to_be_in_viewport()
    await expect(tab.box).to_have_value("")
    await expect(tab.hint).to_be_empty()

    await tab.type("table stop")
    await expect(tab.hint).to_contain_text("The command is /table stop")


async def test_commands_are_listed_and_completed_by_keyboard_also_from_the_bot(tab):
    await tab.choose("Play a game")
    options = tab.page.get_by_role("option")
    await tab.box.fill("/")
    await expect(options.filter(has_text="/table start")).to_contain_text("Open a table")

    for typed, offered in ("timez", "/server timezone"), ("", "zone:"), ("amsterd", "Amsterdam"):
        await tab.box.press_sequentially(typed)
        await expect(options).to_have_text([re.compile(offered)])
        await tab.box.press("ArrowDown")
        await tab.box.press("Enter")
    await tab.box.press("Enter")
    await expect(tab.message("used /server timezone")).to_contain_text("Europe/Amsterdam")


async def test_a_game_can_be_played_by_keyboard_alone(tab):
    async def tab_to(button):
        await expect(button).to_be_visible()
        for _ in range(30):
            if await button.evaluate("button => button === document.activeElement"):
                return await tab.page.keyboard.press("Enter")
            await tab.page.keyboard.press("Tab")
        raise AssertionError("Tab does not reach it")

    await tab_to(tab.page.get_by_role("button", name="Play a game"))
    await tab_to(tab.button("Deal"))
    panel = tab.message("Your turn").filter(has_not_text="play itself")
    card = panel.get_by_role("button", name=CARD, disabled=False).first
    while True:
        await expect(card.or_(tab.button("Play again"))).to_be_visible()
        if not await card.count():
            break
        # The focus waits on the panel, so a second Enter plays nothing and one Tab finds a card.
        await expect(panel).to_be_focused()
        await tab.page.wait_for_timeout(50)
        await tab.page.keyboard.press("Tab")
        await expect(card).to_be_focused()
        pressed = await card.get_by_role("img").get_attribute("alt")
        await tab.page.keyboard.press("Enter")
        await expect(tab.page.get_by_role("button", name=pressed)).to_have_count(0)
    await tab.sees("Play again")


async def test_the_newest_answer_is_in_view_also_after_a_reload(tab):
    await tab.choose("Play a game")
    for command in ("rules", "help", "stats"):
        await tab.type(f"/{command}")
        await expect(tab.message(f"used /{command}").locator(".command")).to_be_in_viewport()
    await tab.page.reload()
    await expect(tab.message("used /stats")).to_be_in_viewport(ratio=0.95)

    await tab.message("used /table start").get_by_role("button", name="Deal").click()
    await tab.sees("Your turn")
    await tab.page.reload()
    await expect(tab.message("used /table start")).to_be_in_viewport(ratio=0.95)
    assert await tab.page.evaluate("document.documentElement.scrollWidth") <= 390


async def test_someone_who_scrolls_back_is_left_there_until_they_act(tab):
    await tab.choose("Play a game")
    bob = await tab.add_person("Bob")
    await tab.type("/rules")
    await expect(tab.message("used /rules")).to_be_in_viewport()
    await tab.page.mouse.move(200, 300)
    await tab.page.mouse.wheel(0, -9000)
    await expect(tab.page.get_by_role("heading")).to_be_in_viewport()

    await bob.type("Anyone there?")
    await tab.sees("Anyone there?")
    await expect(tab.page.get_by_role("heading")).to_be_in_viewport()
    await tab.type("Yes, here")
    await expect(tab.message("Yes, here")).to_be_in_viewport()


async def test_users_text_stays_text(tab, address, new_tab):
    await tab.choose("Play a game", NASTY)
    await tab.type(NASTY)
    await tab.type(f"/tournament open name:{NASTY}")
    await tab.sees("Run by")

    # The bot keeps a mention from working with an unseen space.
    as_sent = NASTY.replace("@", "@\u200b")
    assert f"{as_sent} (host)" in await tab.message("Seats:").inner_text()
    assert f"Run by {as_sent}." in await tab.message("Run by").inner_text()
    assert as_sent == await tab.message("Run by").locator(".title").inner_text()
    assert await tab.messages.get_by_text(NASTY, exact=True).count() >= 3
    await tab.type(f"/help {NASTY}")
    await expect(tab.hint).to_contain_text(NASTY)
    start = await new_tab(address)
    await expect(start.page.get_by_role("link")).to_contain_text(NASTY)
    assert await tab.page.locator("img, em").count() == await start.page.locator("img").count() == 0


async def test_a_second_tab_is_an_entrant_who_is_sent_only_what_they_may_see(tab):
    await tab.choose("Rehearse as a trainer", "Tess")
    ann = await tab.add_person("Ann")
    frames = []
    ann.page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    await ann.page.reload()
    await ann.type("/tournament reveal")
    await expect(ann.hint).to_contain_text("needs a permission")
    await ann.press("Join")
    await tab.sees("13 players")
    await tab.press("Start the learning")
    await tab.sees("Passed the questions")
    await tab.press("More", "Sheets (spoiler)")
    await tab.sees("kWikslag")

    await ann.press(re.compile("You were mentioned in Table"))
    await expect(tab.channels.filter(has_text="Practice")).to_have_count(3)
    await expect(ann.channels.filter(has_text="Practice")).to_have_count(1)
    await ann.press("Read the rules")
    await ann.pass_the_quiz()
    await ann.type("Aces, then")
    await ann.sees("Aces, then")

    await tab.sees("Passed the questions: 12 of 14")
    await tab.press("Start the silent games", "Confirm")
    await expect(ann.box).to_be_disabled()
    await ann.press("Show hand")
    await ann.sees("Game 1 of 3")
    await expect(ann.messages).not_to_contain_text("Aces, then")

    await tab.press("More", re.compile("Seat, move"), "Ann")
    await expect(tab.message("Ann · Table")).to_be_in_viewport()
    await tab.press("Dismiss message")
    await expect(tab.message("Ann · Table")).to_have_count(0)

    sent = "".join(frames)
    assert len(set(re.findall("(?i)kwikslag", sent)) - {"Kwikslag", "kwikslag"}) <= 1
    assert len(set(re.findall(r"Table \d", sent))) == 1
    assert "Trainer's panel" not in sent


async def test_no_two_people_share_a_name(tab):
    await tab.choose("Play a game")
    other = await tab.add_person(" guest ")
    await expect(other.page.get_by_role("navigation")).to_contain_text("You are guest 2")

    await other.press("Join")
    await expect(tab.message("Seats:")).to_contain_text("guest 2")
    await tab.type("/table remove player:Guest 2")
    await expect(tab.message("Seats:")).not_to_contain_text("guest 2")


async def test_nothing_is_served_without_its_key(tab, address):
    await tab.choose("Play a game")
    bob = await tab.add_person("Bob")
    await tab.type("/table leave")
    await tab.type("/tournament open games:1 computers:2")
    await tab.press("Join", "Start")
    await tab.play_until("Final standings")
    await tab.type("/stats")
    chart = await tab.message("used /stats").get_by_role("link").get_attribute("href")
    private = await tab.message("used /stats").get_attribute("data-message")
    root = URL(address).origin()

    async with aiohttp.ClientSession() as session:

        async def status(url):
            async with session.get(url) as response:
                return response.status

        assert await status(tab.page.url + chart) == 200
        for url in (bob.page.url + chart, root, root / "start", f"{address}nobody/"):
            assert await status(url) == 404
        async with session.ws_connect(bob.page.url + "live") as socket:
            assert private not in await socket.receive_str()
            await socket.send_json({"do": "press", "message": private, "id": "k1:refresh:1"})
            assert json.loads(await socket.receive_str()) == {"hint": "That message is gone."}


async def test_the_bot_speaks_the_chosen_language_also_to_simulated_people(tab):
    await tab.page.get_by_label("language").select_option("Deutsch")
    await tab.choose("Rehearse as a trainer")
    await tab.sees("12 Personen")
    await tab.press("Lernen starten")
    await tab.sees("11 von 13")


async def test_a_visitor_past_the_limit_is_told_that_the_demo_is_full(address, monkeypatch):
    monkeypatch.setattr(site, "MAX_VISITORS", 1)
    async with aiohttp.ClientSession() as session:
        replies = [await session.post(address + "start", data={"choice": "game"}) for _ in range(2)]
        assert [reply.status for reply in replies] == [200, 409]
        assert "Start it again" in await replies[1].text()


async def test_pressing_a_command_in_a_message_types_it(tab):
    await tab.choose("Play a game")
    await tab.type("/help")

    await tab.messages.get_by_role("link", name="/rules").click()

    await expect(tab.box).to_have_value("/rules ")
