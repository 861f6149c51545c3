"""Each way in which sheets can differ is one file here, and one field of `Rules`."""

from typing import Any

from engine.differences.ace import ACE
from engine.differences.difference import Difference
from engine.differences.ten import TEN
from engine.differences.thumbs import THUMBS
from engine.differences.wins import WINS

# In the order in which they are applied, asked about and listed.
DIFFERENCES: tuple[Difference[Any], ...] = (ACE, THUMBS, TEN, WINS)
