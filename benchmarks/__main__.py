"""`make bench`: the real process against a simulated Discord, each figure against its goal."""

import asyncio
import gc
import os
import platform

import click

from benchmarks import card_night, clicks, crowds, daily, demo, history, kit, league, report

ROWS = {
    "answer": clicks.answer,
    "throughput": clicks.throughput,
    "flood": clicks.flood,
    "failing": clicks.failing,
    "start": crowds.start,
    "tournament": crowds.tournament,
    "card-night": card_night.card_night,
    "tables": crowds.tables,
    "daily-skill": daily.skill,
    "daily-crowd": daily.finishers,
    "daily-midnight": daily.midnight,
    "season": league.season,
    "export": league.export,
    "games": history.games,
    "stored": history.stored,
    "first": history.first,
    "history": history.commands,
    "report": report.report,
    "kit": kit.largest,
    "demo": demo.ready,
}
ONLY_WHEN_NAMED = {"capacity": crowds.capacity}


async def measure(row):
    async for result in row():
        verdict = "met" if result.met else "missed"
        click.echo(f"| {result.measure:40} | {result.goal:18} | {verdict:6} | {result.found} |")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*ROWS, *ONLY_WHEN_NAMED]))
def main(names):
    """Measure the rows with these NAMES, or all of them."""
    load = os.getloadavg()[0]
    click.echo(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {load:.2f}\n")
    click.echo(f"| {'measure':40} | {'goal':18} | {'':6} | found |\n|---|---|---|---|")
    # A full collection in the simulator is a pause that would be counted against the bot.
    gc.set_threshold(700, 10, 10**9)
    for name in names or ROWS:
        asyncio.run(measure((ROWS | ONLY_WHEN_NAMED)[name]))
        gc.collect()


main()
