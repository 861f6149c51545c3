"""This folder runs a casual game on Discord. Its rules are in `engine.casual`.

`/table start` opens a lobby (`commands`), in a thread if the channel is busy (`table_threads`).
People join it and the host deals (`seats`). `cogs.table` then handles the cards. `kind` answers
the shared code, and `board`, `panel` and `news` draw the screens.
"""
