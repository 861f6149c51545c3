"""The game itself: pure functions over frozen values. Internal; nothing here is a public API."""

__all__: list[str] = []
