import pytest

from tests.world import open_world


@pytest.fixture
async def world(request, tmp_path, errors):
    """Change its settings with `@pytest.mark.settings(turn_seconds=0)`."""
    marker = request.node.get_closest_marker("settings")
    async with open_world(tmp_path / "kwikslag.db", **(marker.kwargs if marker else {})) as opened:
        yield opened
