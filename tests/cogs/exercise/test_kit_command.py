"""`/tournament kit` sends the kit. The documents' tests check its pages."""

import pytest

from bot.wording.language import language_for
from tests.bot.documents.test_kit import texts
from tests.playing import open_exercise, press_and_fill, skip_to_survey


async def test_the_kit_comes_privately_in_the_servers_language_with_its_own_questions(world):
    world.allow_slow_work()
    tess, _ = await open_exercise(world)
    await press_and_fill(tess, ["Discussion (spoiler)", "Add a topic"], "Our ward", "And we?")
    await world.member("Max", manage_guild=True).slash("server language", language="fr")

    answer = await tess.slash("tournament kit", players=12, table_size=6, paper="letter")

    (file,) = answer.stored.attachments
    pages = texts(world.env.backend.cdn.get(file["url"]))
    assert answer.private and file["filename"].endswith(".pdf") and len(pages) == 4 + 2 * (6 + 2)
    assert "7. Our ward" in pages[1] and language_for("fr")("The cards") in pages[5]


async def test_an_entrant_gets_none_until_the_reveal(world):
    world.allow_slow_work()
    tess, players = await open_exercise(world, games=1)
    eve, sol = (world.member(name, manage_events=True) for name in ("Eva", "Sol"))
    await eve.click(world.find("Join"), "Join")
    await sol.slash("tournament solo")
    await skip_to_survey(world, tess, players)

    for asker, why in ((eve, "entered in a tournament"), (sol, "by yourself")):
        refusal = await asker.slash("tournament kit", players=6)
        assert refusal.private and not refusal.stored.attachments and why in refusal.text
    await tess.click(await tess.slash("tournament reveal"), "Confirm")
    assert (await eve.slash("tournament kit", players=6)).stored.attachments


# No font has a character that Unicode has yet to assign, whichever fonts this machine has.
@pytest.mark.parametrize(
    ("typed", "missing"), [("Ωж é?", ""), ("\u0378 é \u0379\u0378?", "\u0378, \u0379")]
)
async def test_the_trainer_is_told_which_characters_have_no_font(world, typed, missing):
    world.allow_slow_work()
    tess, _ = await open_exercise(world, 0)
    await press_and_fill(tess, ["Discussion (spoiler)", "Add a topic"], "Our ward", typed)

    answer = await tess.slash("tournament kit", players=6)

    assert answer.stored.attachments
    assert answer.text.partition("print as boxes: ")[2].partition("\n")[0] == missing
