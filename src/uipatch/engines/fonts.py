"""Font metrics, for layout and for placing text. Lengths are in ems."""

import io
import logging
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

lazy from fontTools.ttLib import TTFont

# Arial's advances for the printable ASCII characters, in thousandths: what most engines' default fonts are near.
_PLAIN_ADVANCES = (
    "278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556 556 278 278 "
    "584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722 778 667 778 722 667 611 722 667 944 "
    "667 667 611 278 278 278 469 556 333 556 556 500 556 556 278 556 556 222 222 500 222 833 556 556 556 556 333 500 "
    "278 556 500 722 500 500 500 334 260 334 584"
)
# A line may break after spaces, and on either side of an ideograph.
_WORD = re.compile(r"[\u2e80-\ud7ff\uf900-\uffef] *|[^ \u2e80-\ud7ff\uf900-\uffef]+ *| +")


@dataclass(frozen=True, eq=False)
class Font:
    ascent: float
    descent: float
    """Below the baseline, as a positive length."""
    line_height: float
    advances: Mapping[int, float]
    """By code point."""
    known: bool = True
    """False for a stand-in, whose lack of a glyph says nothing."""
    outlines: bytes | None = None
    """The TrueType or OpenType file, for drawing."""
    pixels: int | None = None
    """A bitmap font's own size."""

    def width(self, line: str) -> float:
        return sum(self.advances.get(ord(character), _guessed_advance(character)) for character in line)

    def missing(self, text: str) -> str:
        """The characters of the text that the font lacks, each once."""
        lacking = (c for c in text if self.known and ord(c) not in self.advances and c.isprintable() and c != " ")
        return "".join(dict.fromkeys(lacking))

    def wrap(self, text: str, width: float | None) -> list[str]:
        """The text's lines, broken between words to fit `width` if that is given."""
        if width is None:
            return text.split("\n")
        lines = []
        for paragraph in text.split("\n"):
            line, used = "", 0.0
            for word in _WORD.findall(paragraph):
                if line and used + self.width(word.rstrip(" ")) > width + 1e-4:
                    lines.append(line.rstrip(" "))
                    line, used = "", 0.0
                line += word
                used += self.width(word)
            lines.append(line)
        return lines


STAND_IN = Font(0.905, 0.212, 1.15, {32 + i: int(w) / 1000 for i, w in enumerate(_PLAIN_ADVANCES.split())}, known=False)


def _guessed_advance(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cc", "Cf"):
        return 0.0
    return 1.0 if unicodedata.east_asian_width(character) in "WF" else 0.556


@lru_cache(maxsize=16)
def load_font(data: bytes | None) -> Font:
    """The metrics of a TrueType, OpenType or text BMFont file; a stand-in for anything else, as layout has to go on."""
    if data and data.lstrip(b"\xef\xbb\xbf").startswith(b"info "):
        return _bitmap_font(data)
    if not data or data[:4] not in (b"\0\1\0\0", b"OTTO", b"true", b"ttcf", b"wOFF"):
        return STAND_IN
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # It remarks on oddities that most real fonts have.
    try:
        font = TTFont(io.BytesIO(data), lazy=True, fontNumber=0)
        # Numbered glyphs spare fontTools from reading their names, which is most of the time for a Chinese font.
        font.setGlyphOrder([f"g{index}" for index in range(font["maxp"].numGlyphs)])
        em, lines, metrics = font["head"].unitsPerEm, font["hhea"], font["hmtx"].metrics
        advances = {code: metrics[glyph][0] / em for code, glyph in font.getBestCmap().items() if glyph in metrics}
        height = lines.ascent - lines.descent + lines.lineGap
        return Font(lines.ascent / em, -lines.descent / em, height / em, advances, outlines=data)
    except Exception:  # fontTools reports a damaged table with whatever exception its parser hits.
        return STAND_IN


def _bitmap_font(data: bytes) -> Font:
    """Such a font often holds digits alone, so what it lacks matters."""
    size, line, base = (
        int(found[1]) if (found := re.search(rb"\b%s=-?(\d{1,6})" % name, data)) else 0
        for name in (b"size", b"lineHeight", b"base")
    )
    if not line:
        return STAND_IN
    size = size or line
    glyphs = re.findall(rb"(?m)^char\s+id=(\d{1,7})\b.*?\bxadvance=(-?\d{1,6})", data)
    advances = {int(code): int(advance) / size for code, advance in glyphs}
    return Font(base / size, (line - base) / size, line / size, advances, pixels=size)
