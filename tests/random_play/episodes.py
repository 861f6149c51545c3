"""A walk is many short episodes. Each has a world of its own, and replays from its seed alone."""

import asyncio
import traceback
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.random_play.opening import hurry_to_a_reveal, mix_table_and_exercise, play_for_the_league
from tests.random_play.simulation import simulate
from tests.random_play.walker import Walker

EPISODE_STEPS = 600
OPENINGS = {0: mix_table_and_exercise, 1: hurry_to_a_reveal, 3: play_for_the_league}


@dataclass
class Episode:
    seed: int
    steps: int = EPISODE_STEPS
    story: list = field(default_factory=list)
    reached: Counter = field(default_factory=Counter)
    failure: str = ""

    def account(self, last=25):
        replay = f"python -m tests.random_play --seed {self.seed} --steps {self.steps} --tell"
        return "\n".join([f"Seed {self.seed}: {replay}", *self.story[-last:], self.failure])


def plan(seed, steps):
    starts = range(0, steps, EPISODE_STEPS)
    return [Episode(seed + n, min(EPISODE_STEPS, steps - start)) for n, start in enumerate(starts)]


def run(episode):
    with TemporaryDirectory() as folder:
        asyncio.run(_run(episode, Path(folder) / "walk.db"))
    return episode


async def _run(episode, database):
    chance = Random(episode.seed)
    timing = {
        "turn_seconds": chance.choice((0, 45, 45, 600)),
        "pace_seconds": chance.choice((0, 0, 1)),
        "object_seconds": chance.choice((1, 1, 8)),
        "dispute_seconds": chance.choice((3, 3, 20)),
    }
    episode.story.append(f"With {timing}")
    async with simulate(database=database, seed=episode.seed, card_faces=False, **timing) as world:
        walker = Walker(world, chance, episode.story, episode.reached)
        episode.reached.update({("commands", name): 0 for name, *_ in world.commands()})
        episode.reached.update({("buttons", verb): 0 for verb in _verbs(world.bot)})
        opening = OPENINGS.get(episode.seed % 5)
        try:
            await walker.walk(episode.steps, opening)
        except AssertionError as error:
            episode.failure = str(error)
        except Exception:
            episode.failure = traceback.format_exc()
        for person in world.people:
            episode.failure = episode.failure.replace(str(person.id), person.name)


def _verbs(bot):
    """Only for telling what was not reached."""
    return {verb for verb, _kind in bot.get_cog("PlayCog").router.routes}
