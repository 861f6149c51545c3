"""What Discord shows: commands, buttons, boards and panels. Internal; not a public API."""

__all__: list[str] = []
