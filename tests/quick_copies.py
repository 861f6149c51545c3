"""simcord copies each payload several times, and `deepcopy` makes that a tenth of a test's time."""

import marshal
from copy import deepcopy
from types import SimpleNamespace

from simcord import components, gateway, results
from simcord.http import router


def copy_payload(payload):
    try:
        return marshal.loads(marshal.dumps(payload))
    except ValueError:
        # It holds something other than plain data.
        return deepcopy(payload)


def install():
    components.deepcopy = results.deepcopy = copy_payload
    gateway.copy = router.copy = SimpleNamespace(deepcopy=copy_payload)
