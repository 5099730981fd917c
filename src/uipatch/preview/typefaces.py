"""Which font file draws a character: the project's if it has the glyph, else the first of the system's that does."""

import io
from functools import cache, lru_cache

from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

from uipatch.engines.fonts import Font

# Pillow looks these up in the font folders of Windows, macOS and Linux. Arial and its twin come first, because
# layout measures an unknown font as Arial.
_SYSTEM_FONTS = (
    *("arial.ttf", "Arial.ttf", "LiberationSans-Regular.ttf"),
    *("msyh.ttc", "simhei.ttf", "PingFang.ttc", "Hiragino Sans GB.ttc", "STHeiti Medium.ttc"),
    *("NotoSansCJK-Regular.ttc", "NotoSansCJKsc-Regular.otf", "wqy-microhei.ttc", "wqy-zenhei.ttc"),
    *("YuGothR.ttc", "malgun.ttf", "AppleSDGothicNeo.ttc", "DroidSansFallbackFull.ttf"),
    *("DejaVuSans.ttf", "segoeui.ttf", "seguisym.ttf", "LeelawUI.ttf", "Nirmala.ttc", "Arial Unicode.ttf"),
)
_PROBE_SIZE = 24
_NO_CHARACTER = "\U0010ffff"


def typeface(character: str, font: Font, size: float) -> FreeTypeFont:
    own = _own(font) if font.outlines and ord(character) in font.advances else None
    return _sized(own or _system_face_for(character), size)


@lru_cache(maxsize=16)
def _own(font: Font) -> FreeTypeFont | None:
    try:
        return FreeTypeFont(io.BytesIO(font.outlines or b""), _PROBE_SIZE)
    except OSError:
        return None


@lru_cache(maxsize=128)
def _sized(face: FreeTypeFont, size: float) -> FreeTypeFont:
    return face.font_variant(size=size)


@cache
def _system_face(name: str) -> FreeTypeFont | None:
    try:
        return ImageFont.truetype(name, _PROBE_SIZE)
    except OSError:
        return None


@cache
def _system_face_for(character: str) -> FreeTypeFont:
    for face in filter(None, map(_system_face, _SYSTEM_FONTS)):
        if character == " " or _looks(face, character) != _looks(face, _NO_CHARACTER):
            return face
    return _last_resort()


@cache
def _last_resort() -> FreeTypeFont:
    face = ImageFont.load_default(_PROBE_SIZE)
    assert isinstance(face, FreeTypeFont)
    return face


def _looks(face: FreeTypeFont, character: str) -> bytes:
    """A font draws all that it lacks alike, and drawing a glyph is far quicker than reading a table of them."""
    return bytes(face.getmask(character))
