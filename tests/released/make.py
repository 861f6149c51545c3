"""Stores a database of the present format, with what a later release must still find in it."""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage import backups, schema
from tests.playing import move_on, play_cards, play_out, press_and_fill, silent_round, to_play
from tests.released.cast import cast
from tests.world import open_world

TARGET = Path(__file__).with_name(f"format-{len(schema.migrations())}.sqlite")
NAME, QUESTION, LESSON = "An earlier course", "An earlier question?", "An earlier lesson"


async def into_silence(world, trainer, entrants):
    await trainer.slash("tournament create", name=NAME, games=2, minutes=0)
    await press_and_fill(trainer, ["Survey", "1", "Change"], QUESTION, "Yes\nNo")
    for entrant in entrants:
        await entrant.click(world.find("Join"), "Join")
    await trainer.slash("tournament next")
    groups = await move_on(world, trainer, entrants)
    for group in groups:
        await silent_round(group)
    return groups


async def make(database):
    async with open_world(database) as world:
        channel, players, trainer, entrants = cast(world)

        await into_silence(world, trainer, entrants)
        for group in await move_on(world, trainer, entrants):
            await group[0].gesture("down")
            for _ in range(5):
                await silent_round(group)
        await trainer.slash("tournament next")
        for entrant in entrants:
            survey = await entrant.click(entrant.panel, "Answer the survey")
            for _ in range(4):
                await entrant.click(survey, survey.labels[0])
            await entrant.fill_in("A line from an earlier release")
        await trainer.click(await trainer.slash("tournament reveal"), "Confirm")
        story = world.find("My story").id_of("My story")
        panel = await trainer.slash("tournament panel")
        for number in range(1, 7):
            await trainer.click(panel, f"Discussion {number} of 6")
        for entrant in entrants:
            reflection = await entrant.click(world.find("My reflection"), "My reflection")
            for label in (reflection.labels[0], "Write a line"):
                await entrant.click(reflection, label)
            await entrant.fill_in(LESSON)
            await entrant.click(reflection, "Very useful")
        await trainer.click(await trainer.slash("tournament stop"), "Confirm")

        await players[0].slash("table start", channel, sets=1)
        for player in players[1:]:
            await player.click(world.find("Join", channel), "Join")
        await players[0].click(world.find("Deal", channel), "Deal")
        await play_out(players)
        await players[0].click(world.find("Play again", channel), "Play again")
        await play_cards(players, 4)

        disputing, _ = await into_silence(world, trainer, entrants)
        await play_out(disputing)
        for entrant in disputing[:2]:
            await entrant.click(entrant.panel, "Take the pile")

        next_up = to_play(players)
        expected = {
            "standings": (await trainer.slash("standings", scope="all-time")).text,
            "hands": [player.panel.cards for player in players],
            "card": [next_up.name, next_up.panel.id_of(next_up.panel.playable[0])],
            "fingers": {p.name: p.finger_at(disputing[0]) for p in disputing},
            "story": story,
            "report": [NAME, QUESTION, LESSON, "⬇️"],
        }
        backups.back_up(database, TARGET)
    TARGET.with_suffix(".json").write_text(json.dumps(expected, indent=2) + "\n")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(make(Path(folder) / "kwikslag.db"))
