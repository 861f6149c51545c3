"""The game's rules are pure functions over frozen values. Nothing here is a public API."""

__all__: list[str] = []
