"""This folder shows one table on Discord, for every kind of play.

`commands` handles what a player presses, such as a card. `board` draws the public board, and
`seat_panel` draws a player's private `panel`. A kind adds its own parts to both with a `Frame`.
The other modules hold their texts and buttons.
"""
