"""This folder runs the exercise on Discord. Its rules are in `engine.exercise`.

- `handlers` answers commands and buttons, with `trainer_actions`, `lessons` and `new_exercise`.
- `kind` answers the shared code, and `lookup` finds the exercise that a command means.
- `messages` lists all that should exist in public. `hall` and `threads` make the `rooms`, and
  `deleted_rooms` replaces them.
- `panels` and `sections` choose what to show, and `screens` draws it.
- `secrecy` and `channels` keep players from seeing a second sheet.
- `debriefs` reads the log for the debrief and the `reports`, and `counting` does so beforehand.
- `server_check` tries the calls that an exercise needs.
"""
