"""Respells a name so that it fits a house pattern."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_A-Za-z]+")
_LITERAL_START = re.compile(r"\^?\(?(?:\?:)?([A-Za-z_]*)(?![?*])")


def conforming(name: str, pattern: str, ending: str = "") -> str | None:
    """The name itself, or in another letter case or with the pattern's prefix, if that and `ending` fit."""
    words = _WORD.findall(name)
    start = _LITERAL_START.match(pattern)
    spellings = [name]
    for kept in (words, [word for word in words if word.isascii()] or ["image"]):
        snake, pascal = "_".join(kept).lower(), "".join(word.capitalize() for word in kept)
        spellings += [pascal, pascal[:1].lower() + pascal[1:], snake, snake.replace("_", "-"), snake.upper()]
    candidates = (prefix + spelling for prefix in ("", start[1] if start else "") for spelling in spellings)
    return next((candidate for candidate in candidates if re.fullmatch(pattern, candidate + ending)), None)
