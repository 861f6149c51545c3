"""How hard the fault tests press. `FULL_SIZE=1 pytest -s tests/faults` takes about half an hour."""

import os

FULL = os.environ.get("FULL_SIZE") == "1"

KILLS = 200 if FULL else 3
CLICKS = 10_000 if FULL else 500
OUTAGE_SECONDS = 60 if FULL else 1
FAILING_TABLES = 20 if FULL else 2
