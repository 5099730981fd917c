"""Draws one graphic: a sprite in any of its draw modes, or a flat panel."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from uipatch.model import Affine, Border, Graphic, Plate, Rect, Size
from uipatch.model.node import Tiling
from uipatch.preview.gallery import Gallery
from uipatch.preview.tiles import Tile, project, snap, snapped, tinted


class _Strip(NamedTuple):
    """Along one axis: a run of the sprite's pixels, and the stretch of the picture that it covers."""

    first: int
    last: int
    start: float
    end: float
    period: float | None = None
    """The length after which it repeats, if it is tiled."""


def draw_graphic(graphic: Graphic, node_box: Rect, transform: Affine, window: Rect, gallery: Gallery) -> Tile | None:
    box = graphic.box or node_box
    if any(graphic.flip):
        mirror, (x, y) = Affine.scaling(*(-1 if flipped else 1 for flipped in graphic.flip)), box.centre
        transform = transform @ Affine.translation(x, y) @ mirror @ Affine.translation(-x, -y)
    shown = (Affine(box.width, 0, 0, box.height, box.x, box.y)).bounds(graphic.fill) if graphic.fill else box
    image = gallery.sprite(graphic.sprite) if graphic.sprite else None
    if image and graphic.sprite:
        # An importer may scale an image, so the sprite's own size says how large its pixels are.
        size = graphic.sprite.size if graphic.sprite.size and min(graphic.sprite.size) > 0 else Size(*image.size)
        natural = Size(*(side / (graphic.density or 1) for side in size))
        placed = _placed(graphic, natural, box)
        area = placed if graphic.mode == "native" else placed.intersection(shown)
        tile = project(partial(_paint_sprite, image, graphic, natural, placed), area, transform, window)
        return tile and tile._replace(image=tinted(tile.image, graphic.tint))
    if graphic.plate:
        return project(partial(_paint_plate, graphic.plate, graphic, box), shown, transform, window)
    return None


def _placed(graphic: Graphic, natural: Size, box: Rect) -> Rect:
    ratios = box.width / natural.width, box.height / natural.height
    scale = {"fit": min(ratios), "cover": max(ratios), "native": 1.0}.get(graphic.mode)
    if scale is None:
        return box
    width, height = natural.width * scale, natural.height * scale
    return Rect(box.centre[0] - width / 2, box.centre[1] - height / 2, width, height)


def _paint_sprite(
    image: Image.Image, graphic: Graphic, natural: Size, box: Rect, to_pixels: Affine, size: tuple[int, int]
) -> Image.Image:
    border = graphic.sprite.border if graphic.sprite and graphic.mode in ("sliced", "tiled") else Border()
    target = to_pixels.bounds(box)
    tiling: tuple[Tiling, Tiling] = graphic.tiling if graphic.mode == "tiled" else ("stretch", "stretch")
    zoom_x, zoom_y = to_pixels.a * natural.width / image.width, to_pixels.d * natural.height / image.height
    columns = _strips(image.width, border.left, border.right, target.x, target.right, zoom_x, tiling[0])
    rows = _strips(image.height, border.top, border.bottom, target.y, target.bottom, zoom_y, tiling[1])
    crisp = graphic.sprite and not graphic.sprite.smooth
    resample = Image.Resampling.NEAREST if crisp else Image.Resampling.BILINEAR
    result = Image.new("RGBA", size)
    for (across, column), (down, row) in product(enumerate(columns), enumerate(rows)):
        shown = snapped(Rect.from_edges(column.start, row.start, column.end, row.end)).intersection(Rect(0, 0, *size))
        if not shown.empty and (graphic.draw_centre or not any(border) or (across, down) != (1, 1)):
            result.paste(_patch(image, column, row, shown, resample), (int(shown.x), int(shown.y)))
    return result


def _strips(
    length: int, before: int, after: int, start: float, end: float, zoom: float, tiling: Tiling
) -> list[_Strip]:
    """Borders that do not fit are squeezed, and with no middle the seam is stretched."""
    before, after = (min(max(0, edge), length) for edge in (before, after))
    edge_zoom = min(zoom, (end - start) / max(1, before + after))
    first = min(before, length - 1)
    last = max(first + 1, length - after)
    inner = start + before * edge_zoom, end - after * edge_zoom
    period, room = (last - first) * zoom, inner[1] - inner[0]
    periods = {"repeat": period, "fit": room / max(1, round(room / period))}
    return [
        _Strip(0, before, start, inner[0]),
        _Strip(first, last, *inner, periods.get(tiling)),
        _Strip(length - after, length, inner[1], end),
    ]


def _patch(image: Image.Image, column: _Strip, row: _Strip, shown: Rect, resample: Image.Resampling) -> Image.Image:
    """The part of one of the nine patches that shows."""
    patch = image.crop((column.first, row.first, column.last, row.last))
    if column.period is None and row.period is None:
        (left, right), (top, bottom) = _span(column, shown.x, shown.right), _span(row, shown.y, shown.bottom)
        return patch.resize((int(shown.width), int(shown.height)), resample, (left, top, right, bottom))
    periods = [strip.period or strip.end - strip.start for strip in (column, row)]
    width, height = (max(1, min(round(period), 4096)) for period in periods)
    xs = (np.arange(shown.x, shown.right) + 0.5 - column.start) / periods[0] % 1 * width
    ys = (np.arange(shown.y, shown.bottom) + 0.5 - row.start) / periods[1] % 1 * height
    pixels = np.asarray(patch.resize((width, height), resample))
    return Image.fromarray(pixels.take(ys.astype(int), 0, mode="clip").take(xs.astype(int), 1, mode="clip"))


def _span(strip: _Strip, start: float, end: float) -> Iterator[float]:
    """Which of the strip's pixels fall between two places of the picture."""
    length = strip.last - strip.first
    for place in (start, end):
        yield min(length, max(0, (place - strip.start) / (strip.end - strip.start) * length))


def _paint_plate(plate: Plate, graphic: Graphic, box: Rect, to_pixels: Affine, size: tuple[int, int]) -> Image.Image:
    outer, zoom = snapped(to_pixels.bounds(box)), min(to_pixels.a, to_pixels.d)
    left, top, right, bottom = (snap(edge * zoom) for edge in plate.edge)
    inner = Rect.from_edges(outer.x + left, outer.y + top, outer.right - right, outer.bottom - bottom)
    radii = [max(0, min(radius * zoom, min(outer.size) / 2)) for radius in plate.radii]
    fill = graphic.tint if graphic.draw_centre else graphic.tint._replace(a=0)
    result = Image.new("RGBA", size, fill.rgba8)
    if any(plate.edge):
        rims = (min(left, top), min(top, right), min(right, bottom), min(bottom, left))
        middle = _rounded_mask(inner, [max(0, radius - rim) for radius, rim in zip(radii, rims, strict=True)], size)
        rim = Image.new("RGBA", size, plate.edge_color.rgba8)
        result = Image.composite(result.convert("RGBa"), rim.convert("RGBa"), middle).convert("RGBA")
    shaped = Image.new("RGBA", size, (*(plate.edge_color if any(plate.edge) else fill).rgba8[:3], 0))
    shaped.paste(result, mask=_rounded_mask(outer, radii, size))
    return shaped


def _rounded_mask(rect: Rect, radii: list[float], size: tuple[int, int]) -> Image.Image:
    mask, whole = np.zeros(size[::-1], np.uint8), Rect(0, 0, *size)
    _part(mask, rect.intersection(whole))[:] = 255
    corners = ((rect.x, 1, rect.y, 1), (rect.right, -1, rect.y, 1))
    corners_below = ((rect.right, -1, rect.bottom, -1), (rect.x, 1, rect.bottom, -1))
    for radius, (x, inward_x, y, inward_y) in zip(radii, corners + corners_below, strict=True):
        reach = math.floor(radius)
        square = Rect(min(x, x + inward_x * reach), min(y, y + inward_y * reach), reach, reach).intersection(whole)
        if not square.empty:
            dx = np.arange(square.x, square.right) + 0.5 - (x + inward_x * radius)
            dy = np.arange(square.y, square.bottom) + 0.5 - (y + inward_y * radius)
            coverage = np.clip(radius + 0.5 - np.hypot(dx, dy[:, None]), 0, 1)
            _part(mask, square)[:] = _part(mask, square) * coverage
    return Image.fromarray(mask)


def _part(pixels: NDArray[np.uint8], rect: Rect) -> NDArray[np.uint8]:
    left, top, right, bottom = map(int, rect.edges)
    return pixels[top:bottom, left:right]
