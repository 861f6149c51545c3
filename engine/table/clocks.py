"""Set a table's timers: for its players to come, and for whoever is to play."""

from dataclasses import replace

from engine.rules import playable
from engine.step import Step
from engine.table.state import Table, Timers

GATHER_SECONDS = 60
# Before practice there is also a sheet to read.
READING_SECONDS = 180
# The reminder comes when this share of a turn has passed.
REMIND_AFTER = 2 / 3
# A tournament's reminders are batched for a few seconds, so they are due sooner.
REMIND_AFTER_IN_TOURNAMENT = 1 / 2
# How long a finished round stays on show, unless a person plays on.
FINISHED_ROUND_PACES = 3
ONLY_CARD_PACES = 3


def wait_for_players(table: Table, step: Step) -> Table:
    """Hold the turn clock until everyone has picked up their hand, or for a minute."""
    if not step.timing.turn or all(seat.ready for seat in table.seats if seat.by_person):
        return replace(table.with_timers(gather=None), gathering=False)
    wait = GATHER_SECONDS if table.counts else READING_SECONDS
    until = table.timers.gather or step.now + wait
    return replace(table.with_timers(gather=until if table.visible else None), gathering=True)


def start_clock(table: Table, step: Step) -> Table:
    """Start the clock for whoever is to play. An open pile keeps the timers it has."""
    if table.pile:
        return table
    timers = Timers(gather=table.timers.gather)
    deserted = table.pauses_unattended and not table.attended
    if table.turn is None or not table.visible or deserted:
        return replace(table, timers=timers)
    if not table.seats[table.turn].by_person:
        # A finished round gets a longer look.
        paces = 1 if table.plays else FINISHED_ROUND_PACES if table.public_rules else 2
        timers = replace(timers, think=step.now + paces * step.timing.pace)
    elif wait := _wait_for_only_card(table, step, table.turn):
        timers = replace(timers, think=step.now + wait)
    elif not table.gathering:
        share = REMIND_AFTER_IN_TOURNAMENT if table.game else REMIND_AFTER
        remind = None if table.reminded else step.after(step.timing.turn * share)
        timers = replace(timers, remind=remind).with_time_limit(step.timing.turn, step.now)
    return replace(table, timers=timers)


def _wait_for_only_card(table: Table, step: Step, seat: int) -> float:
    """Return the seconds until this seat's card plays itself, or 0 if it must be pressed."""
    if not table.public_rules or len(playable(table.seats[seat].hand, table.cards)) > 1:
        return 0
    return min(ONLY_CARD_PACES * step.timing.pace, step.timing.turn)
