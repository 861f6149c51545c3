"""This folder holds the daily deal on Discord.

`calendar` says when a day is, `days` opens one and keeps its message, and `tries` finds and ends
each person's try. `commands`, `reviewing` and `setting` answer people, with the `screens`.
"""
