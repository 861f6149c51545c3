from datetime import datetime

from babel.dates import format_skeleton

from bot.wording.language import Language


def in_words(_: Language, day: str) -> str:
    """The date is the server's, so Discord must not move it into the reader's zone."""
    return format_skeleton("MMMEd", datetime.fromisoformat(day), locale=_.locale)
