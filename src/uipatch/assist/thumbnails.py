"""Small pictures for a model: a thing alone, beside the screen with its place marked."""

from PIL import Image, ImageDraw

from uipatch.design.finishing import resize
from uipatch.model import Rect

SIDE = 384
"""Of each half. Providers charge by the pixel, and look at no more than about this."""

_GROUND = (128, 128, 128)
_MARK = (255, 0, 255)


def shrunk(image: Image.Image) -> Image.Image:
    scale = SIDE / max(image.size)
    return resize(image, image.width * scale, image.height * scale) if scale < 1 else image


def thumbnail(alone: Image.Image | None, screen: Image.Image, area: Rect, place: Rect) -> Image.Image:
    """`screen` is `shrunk` and shows `area`, in whose units `place` is."""
    sheet = Image.new("RGB", (2 * SIDE, SIDE), _GROUND)
    if alone:
        alone = shrunk(alone)
        sheet.paste(alone, ((SIDE - alone.width) // 2, (SIDE - alone.height) // 2), alone)
    sheet.paste(screen, (SIDE, 0), screen)
    scale = screen.width / max(1, area.width)
    left, top = SIDE + (place.x - area.x) * scale, (place.y - area.y) * scale
    corners = left - 2, top - 2, left + abs(place.width) * scale + 2, top + abs(place.height) * scale + 2
    ImageDraw.Draw(sheet).rectangle(corners, outline=_MARK, width=2)
    return sheet
