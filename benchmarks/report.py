"""Time the report of a simulated 200-player tournament: `python -m benchmarks.report`."""

from datetime import datetime
from time import perf_counter

from bot.documents.report import MAX_UPLOAD, report_files
from bot.wording.language import language_for
from engine.debrief import debrief
from engine.events import RoundEnded, SetEnded
from tests.engine.simulated import Hall

PLAYERS = 200
# At each of 50 tables, in each of 4 games: 5,000 rounds in all.
ROUNDS = 25
GOAL_SECONDS = 10


def measure() -> tuple[float, int]:
    """Seconds from the log to the three files, and their bytes together.

    Names and own words are as long as they can be. Playing the tournament is not timed; loading
    matplotlib is, unless something in this process has already done it.
    """
    hall = Hall([f"Guest {number:03} ".ljust(32, "é") for number in range(PLAYERS)])
    hall.play_out(ROUNDS).answer_at_random(["word " * 40] * PLAYERS).move_on()
    rounds, sets = hall.of(RoundEnded), hall.of(SetEnded)
    started = perf_counter()
    found = debrief(hall.state, rounds, sets)
    files = report_files(language_for("en"), found, named=True, created=datetime.now())
    return perf_counter() - started, sum(len(file.data) for file in files)


if __name__ == "__main__":
    seconds, size = measure()
    print(f"Report for {PLAYERS} players: {seconds:.1f} s (goal: under {GOAL_SECONDS} s)")
    print(f"Files together: {size / 2**20:.1f} MiB (limit: {MAX_UPLOAD // 2**20} MiB each)")
    raise SystemExit(seconds >= GOAL_SECONDS or size > MAX_UPLOAD)
