"""About a minute of the walk. `python -m tests.random_play` runs it for long."""

import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tests.random_play.episodes import plan, run

STEPS = 6000
# Far under what is usual, since any change to a screen sends the walk another way.
AT_LEAST = {
    ("recounted", "rounds, casual"): 40,
    ("recounted", "rounds, card_night"): 40,
    ("recounted", "rounds, solo"): 20,
    ("recounted", "rounds, exercise"): 20,
    ("recounted", "sets with people, casual"): 5,
    ("recounted", "sets with people, exercise"): 1,
    ("recounted", "sets cut short"): 1,
    ("recounted", "rated sets"): 2,
    ("recounted", "rounds, daily deal"): 40,
    ("recounted", "results worth 1"): 2,
    ("compared", "daily standings"): 3,
    ("recounted", "cards played for a person, missed_turn"): 5,
    ("recounted", "cards played for a person, only_card"): 1,
    ("recounted", "sets left to a stand-in"): 1,
    ("compared", "messages with cards"): 1000,
    ("compared", "sheets read by entrants"): 30,
    ("compared", "round results"): 500,
    ("compared", "set results"): 50,
    ("compared", "game results"): 4,
    ("compared", "scores at the bell"): 20,
    ("compared", "standings"): 20,
    ("compared", "card night standings"): 3,
    ("phases", "casual played_out"): 1,
    ("phases", "solo silence"): 1,
    ("phases", "exercise survey"): 2,
    ("phases", "exercise revealed"): 2,
    ("mishaps", "restart"): 5,
    ("mishaps", "refuse"): 5,
    ("mishaps", "delete_channel"): 1,
    ("recovery", "tables played on"): 3,
    ("recovery", "games ended by hand"): 3,
    ("steps", "stale presses"): 50,
    ("steps", "presses left from an earlier phase"): 40,
    ("mishaps", "fall_idle"): 8,
    ("mishaps", "leave_server"): 8,
    ("mishaps", "come_back"): 10,
    ("mishaps", "lose_server"): 3,
    ("mishaps", "kick_bot"): 1,
    ("mishaps", "restore"): 1,
    ("mishaps", "wait_for_days"): 1,
    ("breaks", "short, casual"): 1,
    ("breaks", "short, card_night"): 1,
    ("breaks", "short, exercise"): 5,
    ("breaks", "long, card_night"): 1,
    ("breaks", "long, exercise"): 2,
    ("compared", "missed turns"): 10,
    ("seated", "with the rules that they knew"): 5,
    ("awaited", "a card, panel"): 15,
    ("awaited", "a card, mention"): 4,
    ("awaited", "picking up their hand, mention"): 4,
    ("ended by another", "the match"): 5,
    ("ended by another", "the timed game"): 1,
}


def test_a_short_walk_finds_no_fault_and_goes_far_enough_to_find_one():
    reached = Counter()
    for episode in map(run, plan(seed=1, steps=STEPS)):
        assert not episode.failure, episode.account()
        reached.update(episode.reached)

    assert not {what: reached[what] for what, least in AT_LEAST.items() if reached[what] < least}
    assert all(count for (kind, _name), count in reached.items() if kind == "commands")
    pressed = [count > 0 for (kind, _verb), count in reached.items() if kind == "buttons"]
    assert sum(pressed) > 0.8 * len(pressed)


def test_a_seed_gives_the_same_walk_however_python_orders_its_sets():
    def told(hash_seed):
        walk = subprocess.run(
            [sys.executable, "-m", "tests.random_play", "--seed", "2", "--steps", "300", "--tell"],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        return re.findall(r"^ *\d+  .+", walk.stdout, re.MULTILINE)

    steps = told("1")
    assert len(steps) >= 300
    assert steps == told("2")
