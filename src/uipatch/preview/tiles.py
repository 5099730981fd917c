"""Pixels with a place, and the one way in which anything of a node gets onto the picture."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from uipatch.model import WHITE, Affine, Color, Rect

Paint = Callable[[Affine, tuple[int, int]], Image.Image]
"""Given an upright map from the node's units to an image's pixels, and that image's size: the image."""

# A node that is skewed nearly flat maps a small window back to an enormous one.
_LARGEST_TURNED_AREA = 64_000_000


class Tile(NamedTuple):
    image: Image.Image
    x: int
    y: int

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, *self.image.size)

    def over(self, window: Rect) -> Image.Image:
        """Cropped or padded to a window of whole pixels."""
        return self.image.crop(window.moved(-self.x, -self.y).edges)


def snap(edge: float) -> int:
    """A pixel belongs to a shape that covers its centre."""
    return math.ceil(edge - 0.5 - 1e-4)


def snapped(rect: Rect) -> Rect:
    return Rect.from_edges(*map(snap, rect.edges))


def is_upright(transform: Affine) -> bool:
    return transform.a > 0 and transform.d > 0 and abs(transform.b) + abs(transform.c) < 1e-6


def project(paint: Paint, area: Rect, transform: Affine, window: Rect) -> Tile | None:
    """Paint an area of a node under any transform. Only what falls in the window is drawn, however large the area."""
    inverse = transform.inverse()
    if inverse is None or area.empty or not all(map(math.isfinite, (*area, *transform))):
        return None
    upright = is_upright(transform)
    shown = snapped(transform.bounds(area).grown(0 if upright else 1)).intersection(window)
    if shown.empty:
        return None
    x, y, width, height = map(int, shown)
    to_tile = Affine.translation(-x, -y) @ transform
    if upright:
        return Tile(paint(to_tile, (width, height)), x, y)
    scaling = Affine.scaling(*transform.scale)
    needed = scaling.bounds(inverse.bounds(shown.grown(2)).intersection(area))
    if needed.empty or needed.area > _LARGEST_TURNED_AREA:
        return None
    to_flat = Affine.translation(-needed.x, -needed.y) @ scaling
    # A clear margin lets the slanted edges fade out smoothly.
    flat = ImageOps.expand(paint(to_flat, (max(1, snap(needed.width)), max(1, snap(needed.height)))), 1)
    m = Affine.translation(1, 1) @ to_flat @ inverse @ Affine.translation(x, y)
    matrix = (m.a, m.c, m.tx, m.b, m.d, m.ty)
    return Tile(flat.transform((width, height), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR), x, y)


def tinted(image: Image.Image, color: Color) -> Image.Image:
    if color == WHITE:
        return image
    # Channels above 1 brighten, as in the engines.
    factors = (max(0.0, color.r), max(0.0, color.g), max(0.0, color.b), min(1.0, max(0.0, color.a)))
    return image.point([min(255, round(level * factor)) for factor in factors for level in range(256)])


class Clip(NamedTuple):
    """What ancestors leave of the picture: a window of whole pixels, and perhaps a shape within it."""

    window: Rect
    mask: Tile | None = None

    def within(self, shape: Tile | None) -> Clip:
        if shape is None:
            return Clip(Rect(0, 0, 0, 0))
        return Clip(shape.rect, shape._replace(image=self.cut(shape).getchannel("A")))

    def cut(self, tile: Tile) -> Image.Image:
        if self.mask is None:
            return tile.image
        image = tile.image.copy()
        image.putalpha(ImageChops.multiply(image.getchannel("A"), self.mask.over(tile.rect)))
        return image
