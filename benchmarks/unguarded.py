"""`kwikslag run` without its guard against double taps, for players faster than any person."""

from bot.cli import main
from bot.platform.requests import double_taps

if __name__ == "__main__":
    double_taps.DOUBLE_TAP_PACES = 0
    main(["run"])
