"""One person plays the exercise alone, from its opening to its last screen."""

import re

import pytest

from bot.wording.language import language_for, languages
from tests.bot.wording.test_catalogues import hints
from tests.playing import play_out
from tests.world import Member, plain

pytestmark = pytest.mark.settings(object_seconds=0, dispute_seconds=0, turn_seconds=0)
# Threads, the hall, a group, the room and its trainer.
COMPANY = {
    "en": r"thread|\bhall\b|group|\broom\b|trainer|everyone may|people",
    "nl": r"thread|\bzaal\b|groep|trainer",
    "de": r"thread|\bsaal\b|gruppe|spielleitung",
    "fr": r"\bfils?\b|\bsalle\b|groupe|animateur",
    "es": r"\bhilos?\b|\bsala\b|grupo|facilitador",
}


@pytest.fixture
def sol(world):
    world.allow_slow_work()
    return world.member("Sol", manage_events=True)


async def press(sol, screen, verb, *ending):
    return await sol.press(screen, screen.id_with(verb, *ending))


async def start_games(sol):
    screen = await sol.slash("tournament solo")
    for verb, *ending in (("rules",), ("quiz", "A♣"), ("quiz", "8♥"), ("refresh",), ("next",)):
        await press(sol, screen, verb, *ending)
    sol.panel = screen
    return screen


async def play_games(world, sol, screen):
    for table in (1, 2, 3):
        assert sol.table == table
        for _ in range(7):
            await play_out([sol])
            assert screen.id_with("leave")
            await press(sol, screen, "take")
        await world.restart()
        await press(sol, screen, "next")


def lit(screen):
    return next(item["custom_id"] for item in screen.items if item["style"] in (1, 3))


@pytest.mark.parametrize("language", languages())
async def test_the_highlighted_buttons_lead_through_a_solo_and_no_text_mentions_other_people(
    world, sol, monkeypatch, language
):
    _, seen, answer = language_for(language), [], Member._answer
    await world.member("Max", manage_guild=True).slash("server language", language=language)
    sol.locale = language

    def look(member, result):
        seen.extend("\n".join([m.text, *m.labels]) for m in world.messages(viewer=sol))
        return answer(member, result)

    monkeypatch.setattr(Member, "_answer", look)
    screen = await start_games(sol)
    for command in ("rules", "tournament report", "tournament reveal", "tournament stop"):
        await sol.slash(command)
    assert _("A tournament by yourself") in seen[0] and not hints(language).search(seen[0])
    await play_games(world, sol, screen)
    survey = lit(screen)
    await sol.press(screen, survey)
    for _question in range(3):
        await press(sol, screen, "answer")
    await press(sol, screen, "write")
    await sol.fill_in("So odd")
    assert not (await sol.slash("tournament report")).stored.attachments

    screen = await press(sol, await sol.press(screen, lit(screen)), "revealed")
    titles = []
    while not screen.id_with("report"):
        titles.append(screen.text.splitlines()[0])
        if screen.id_with("reflect_in_words"):
            await press(sol, screen, "reflect_in_words")
            await sol.fill_in("Ask first")
        else:
            await sol.press(screen, screen.id_with("reflected") or lit(screen))
    assert "`/tournament create`" in screen.text and len(set(titles)) == len(titles)
    report = world.files(await press(sol, screen, "report"), ".html")
    await sol.press(screen, survey)

    parts = ["The tables had different rules", "Your story", "Disagreements by game", "What next?"]
    assert all(any(title.startswith(plain(_(part))) for title in titles) for part in parts)
    assert all(words in report for words in ("So odd", "Ask first", _("Amused"), _("Very useful")))
    on_page = re.sub(r"<style>.*</style>|<[^>]*>", " ", report, flags=re.DOTALL)
    company = re.compile(f".*({COMPANY.get(language, COMPANY['en'])}).*", re.IGNORECASE)
    assert not {found[0] for text in (*seen, on_page) for found in company.finditer(text)}
    assert not world.messages() and not world.halls
    assert not world.rows("SELECT * FROM totals WHERE scope NOT LIKE 'tournament %'")


async def test_back_leads_from_the_last_topic_to_the_sheets(world, sol):
    screen = await start_games(sol)
    await play_games(world, sol, screen)
    screen = await sol.click(await sol.click(screen, "Reveal"), "Confirm")
    for label in ("Clashes", "My story", "Charts", "Discussion", "Next page", *["Back"] * 5):
        await sol.click(screen, label)

    assert "kWikslag" in screen.text and "Back" not in screen.labels


async def test_leave_on_the_opening_frees_the_player_at_once(sol):
    opening = await sol.slash("tournament solo")
    leave = opening.id_of("Leave")
    for _twice in range(2):
        assert "You have left" in (await sol.press(opening, leave)).text
    assert "You have a seat" in (await sol.slash("table start")).text


async def test_leave_beside_the_cards_asks_first_and_the_reveal_can_still_be_had(world, sol):
    screen = await start_games(sol)
    await sol.click(await sol.click(screen, "Leave"), "Cancel")
    assert screen.cards

    await sol.click(await sol.click(screen, "Leave"), "Confirm")

    assert "You have left" in screen.text and not list(
        world.bot.manager.in_progress(world.guild.id)
    )
    assert "kWikslag" in (await sol.click(await sol.click(screen, "Reveal"), "Confirm")).text
