"""Draws a label's words, with their outline and shadow."""

import contextlib
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from PIL import Image, ImageDraw

from uipatch.engines.fonts import Font
from uipatch.engines.typesetting import Block, Line, typeset
from uipatch.model import Affine, Color, Graphic, Label, Rect
from uipatch.preview.gallery import Gallery, Glyphs
from uipatch.preview.graphics import draw_graphic
from uipatch.preview.tiles import Tile, project
from uipatch.preview.typefaces import typeface

# In the picture's pixels: smaller text is a smear, and FreeType refuses much larger.
_SIZES = (1, 2048)
_LONGEST_RUN = 64


def draw_label(
    label: Label, node_box: Rect, transform: Affine, window: Rect, font: Font, gallery: Gallery
) -> Iterator[Tile | None]:
    block = typeset(label, node_box, font)
    zoom_x, zoom_y = transform.scale
    if font.pixels and label.font and (glyphs := gallery.glyphs(label.font)):
        for graphic in _bitmap_glyphs(block, font, block.size / font.pixels, glyphs):
            yield draw_graphic(graphic, node_box, transform, window, gallery)
    elif not block.rect.empty and _SIZES[0] <= block.size * zoom_y <= _SIZES[1] and zoom_x >= zoom_y / 16:
        yield project(partial(_paint, label, block, font), ink_box(label, block), transform, window)


def _bitmap_glyphs(block: Block, font: Font, zoom: float, glyphs: Glyphs) -> Iterator[Graphic]:
    for line in block.lines:
        x, top = line.x, line.baseline - font.ascent * block.size
        for character, color in zip(line.text, line.colors, strict=True):
            if glyph := glyphs.get(ord(character)):
                sprite, box = glyph
                yield Graphic(sprite, tint=color, box=Affine(zoom, 0, 0, zoom, x, top).bounds(box))
            x += font.width(character) * block.size


def ink_box(label: Label, block: Block) -> Rect:
    """With room for effects, and for glyphs that reach outside their lines."""
    outline = label.outline.width if label.outline else 0
    shadow = max(abs(label.shadow.dx), abs(label.shadow.dy)) if label.shadow else 0
    return block.rect.grown(block.size / 4 + outline + shadow)


def _paint(label: Label, block: Block, font: Font, to_pixels: Affine, size: tuple[int, int]) -> Image.Image:
    # Glyphs are drawn unstretched, and the result is scaled across if the node is.
    squeeze = to_pixels.d / to_pixels.a
    to_even, zoom = Affine.scaling(squeeze, 1) @ to_pixels, to_pixels.d
    image = Image.new("RGBA", (max(1, round(size[0] * squeeze)), size[1]))
    stroke = min(max(0, label.outline.width), block.size) * zoom if label.outline else 0
    passes: list[tuple[float, float, float, Color | None]] = []
    if label.shadow:
        passes.append((label.shadow.dx, label.shadow.dy, stroke, label.shadow.color))
    if label.outline and stroke:
        passes.append((0, 0, stroke, label.outline.color))
    for dx, dy, width, color in (*passes, (0, 0, 0, None)):
        for line in block.lines:
            start = to_even.point(line.x + dx, line.baseline + dy)
            if -block.size * zoom < start[1] < size[1] + 2 * block.size * zoom:
                with contextlib.suppress(OSError):  # FreeType finds a damaged glyph only as it draws it.
                    _write(image, line, start, font, round(block.size * zoom, 2), width, color)
    return image.resize(size, Image.Resampling.BILINEAR)


def _write(
    image: Image.Image,
    line: Line,
    start: tuple[float, float],
    font: Font,
    size: float,
    stroke: float,
    color: Color | None,
) -> None:
    """Each run of one face and colour takes the width that layout gave it, whichever face stands in."""
    x, baseline = start
    styles = (
        (character, (typeface(character, font, size), color or own, index // _LONGEST_RUN))
        for index, (character, own) in enumerate(zip(line.text, line.colors, strict=True))
        if character.isprintable() or character in "\xa0\u3000"
    )
    for (face, ink, _), members in groupby(styles, key=lambda member: member[1]):
        words = "".join(character for character, _ in members)
        room, margin = font.width(words) * size, round(size / 2 + stroke)
        if x < image.width + margin and x + room > -margin:
            own_width = face.getlength(words)
            mask = Image.new("L", (round(own_width) + 2 * margin, 3 * round(size) + 2 * margin))
            origin = margin, margin + 2 * round(size)
            ImageDraw.Draw(mask).text(origin, words, ink.rgba8[3], face, "ls", stroke_width=stroke)
            scale = min(1.25, room / own_width) if own_width and abs(room - own_width) > 1.5 else 1
            mask = mask.resize((max(1, round(mask.width * scale)), mask.height), Image.Resampling.BILINEAR)
            glyphs = Image.new("RGBA", mask.size, ink.rgba8)
            glyphs.putalpha(mask)
            image.alpha_composite(glyphs, (round(x - margin * scale), round(baseline) - origin[1]))
        x += room
