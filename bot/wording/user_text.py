"""What people type, made fit to store, show and compare."""

import unicodedata


def folded(text: str) -> str:
    """Without capitals, accents and quotation marks around it, for comparing."""
    letters = unicodedata.normalize("NFKD", text.strip(" \"'`“”‘’„«»")).casefold().replace("’", "'")
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
