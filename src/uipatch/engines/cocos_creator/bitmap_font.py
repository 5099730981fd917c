"""The metrics of a BMFont text file. Such a font often holds digits alone, so what it lacks matters."""

import re
from functools import lru_cache

from uipatch.engines.fonts import STAND_IN, Font

_GLYPH = re.compile(rb"^char\s+id=(\d{1,7})\b.*?\bxadvance=(-?\d{1,6})", re.MULTILINE)


@lru_cache(maxsize=16)
def load_bitmap_font(data: bytes) -> Font:
    size, line, base = (_setting(data, name) for name in (b"size", b"lineHeight", b"base"))
    if not size or not line:
        return STAND_IN
    advances = {int(code): int(advance) / size for code, advance in _GLYPH.findall(data)}
    return Font(base / size, (line - base) / size, line / size, advances)


def _setting(data: bytes, name: bytes) -> int:
    found = re.search(rb"\b" + name + rb"=-?(\d{1,6})", data)
    return int(found[1]) if found else 0
