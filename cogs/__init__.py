"""This package holds Discord's commands, buttons, boards and panels. It is not a public API.

`extension` loads it all. Each kind of play has a folder: `casual`, `card_night`, `daily` and
`exercise`, and the seasons have `league`. The kinds share `table`, `tournaments` and `standings`.
"""

__all__: list[str] = []
