"""This folder runs a card night on Discord. Its rules are in `engine.card_night`.

`/tournament open` creates a lobby (`commands`), and people sign up in it (`joining`). It starts
when the host presses Start (`hosting`), or when its time comes (`schedule.start_if_due`). Both call
the engine's `games.begin`. The bot then mentions those who signed up (`messages`), and deals in
whoever presses Show hand (`joining`).

`kind` answers the shared code. While a lobby waits, `lobby_checks` looks after it, its host may be
`changing` it, and `listing` puts it among the server's events. `panel` and `standings` choose what
a player sees, `screens` draws it, and `results` answers the buttons under a result.
"""
