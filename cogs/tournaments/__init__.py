"""Card nights and exercises are both tournaments, and share this folder.

`commands` holds `/tournament next`, `panel` and `stop`, which reach either through `kind`.
"""
