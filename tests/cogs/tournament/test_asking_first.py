"""In an exercise, nothing is ended or lost without its owner being asked."""

from tests.playing import open_tournament, press_and_fill


async def test_each_refused_form_comes_back_with_its_own_text(world):
    trainer, _ = await open_tournament(world)
    buttons = []
    for number in "12":
        await trainer.slash("tournament panel")
        page = await press_and_fill(trainer, ["Survey", number, "Change"], f"Q{number}?", number)
        buttons.append((page, page.id_of("Correct it")))

    for number, (page, button) in zip("12", buttons, strict=True):
        await trainer.press(page, button)
        assert trainer.form == {"heading": f"Q{number}?", "lines": number}
