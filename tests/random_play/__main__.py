"""Walks for long: `python -m tests.random_play --steps 100000 --seed 1 --jobs 2`."""

import sys
import textwrap
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from itertools import groupby

import click

from tests.random_play.episodes import plan, run


@click.command()
@click.option("--steps", type=click.IntRange(1), default=100_000, show_default=True)
@click.option("--seed", default=1, show_default=True, help="Each episode takes the next one.")
@click.option("--jobs", type=click.IntRange(1), default=1, help="How many processes to use.")
@click.option("--tell", is_flag=True, help="Print every step, and not just a failure's last.")
def main(steps, seed, jobs, tell):
    """Take seeded random steps over every command and button, checking the bot after each."""
    start, reached, failed = time.perf_counter(), Counter(), []
    with ProcessPoolExecutor(jobs) if jobs > 1 else nullcontext() as pool:
        for episode in (pool.map if pool else map)(run, plan(seed, steps)):
            reached.update(episode.reached)
            failed += [episode.seed] * bool(episode.failure)
            if tell or episode.failure:
                click.echo(episode.account(len(episode.story)) if tell else episode.account())
    for heading, group in groupby(sorted(reached.items()), key=lambda entry: entry[0][0]):
        counts = " · ".join(f"{name} {count}".replace(" ", "\0") for (_, name), count in group)
        click.echo(
            textwrap.fill(f"{heading}: {counts}", 100, break_on_hyphens=False).replace("\0", " ")
            + "\n"
        )
    missed = [name for (_, name), count in sorted(reached.items()) if not count]
    click.echo(f"Never reached: {', '.join(missed) or 'nothing'}")
    click.echo(f"{reached['steps', 'steps'] / (time.perf_counter() - start):.0f} steps a second")
    click.echo(f"Failed seeds: {failed}" if failed else "No failures")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
