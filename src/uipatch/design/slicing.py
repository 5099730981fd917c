"""9-slices: finding where art can stretch, and stretching or shrinking it there."""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from uipatch.model import Border

# Out of 255. Neighbouring lines this close are a gradient, which stretches unseen; an edge is steeper.
_SMOOTH_STEP = 4
# Lines this close to each other differ only by dithering or rounding.
_SAME = 1
_KEPT_MIDDLE = 4
_WORTH_SHRINKING = 16


class Band(NamedTuple):
    """A run of columns or rows that can stretch, and the fixed pixels on either side of it."""

    before: int
    length: int
    after: int


def _pixels(image: Image.Image) -> NDArray[np.uint8]:
    """Premultiplied, so that colour under transparent pixels does not count."""
    return np.asarray(image.convert("RGBa"))


def find_bands(images: Sequence[Image.Image]) -> tuple[Band | None, Band | None]:
    """The longest band of columns, and of rows, along which all these same-sized images can stretch."""
    arrays = [_pixels(image) for image in images]
    across = np.max([_steps(a[:, 1:], a[:, :-1]).max(axis=0).max(axis=1) for a in arrays], axis=0)
    down = np.max([_steps(a[1:], a[:-1]).max(axis=(1, 2)) for a in arrays], axis=0)
    return _best_band(across), _best_band(down)


def _steps(a: NDArray[np.uint8], b: NDArray[np.uint8]) -> NDArray[np.uint8]:
    steps: NDArray[np.uint8] = np.maximum(a, b) - np.minimum(a, b)
    return steps


def _best_band(steps: NDArray[np.uint8]) -> Band | None:
    smooth, flat = _longest_band(steps <= _SMOOTH_STEP), _longest_band(steps == 0)
    # A flat band leaves soft shadows and glows whole, and can be shrunk.
    return flat if flat and smooth and flat.length * 2 >= smooth.length else smooth


def _longest_band(calm: NDArray[np.bool_]) -> Band | None:
    edges = np.flatnonzero(np.diff(np.concatenate(([False], calm, [False]))))
    if not len(edges):
        return None
    starts, ends = edges[::2], edges[1::2]
    best = int(np.argmax(ends - starts))
    # The run's first and last line stay in the border, so that filtering at the seam samples the same colour.
    first, last = int(starts[best]) + 1, int(ends[best])
    return Band(first, last - first, len(calm) + 1 - last) if last > first else None


def border_of(across: Band | None, down: Band | None) -> Border:
    left, _, right = across or (0, 0, 0)
    top, _, bottom = down or (0, 0, 0)
    return Border(left, top, right, bottom)


def stretch(image: Image.Image, border: Border, size: tuple[int, int]) -> Image.Image:
    """Draw the image at another size as an engine would; borders that do not fit are squeezed."""
    if image.size == size:
        return image
    result = Image.new("RGBA", size)
    columns = _cuts(image.width, size[0], border.left, border.right)
    rows = _cuts(image.height, size[1], border.top, border.bottom)
    for ((x0, x1), (u0, u1)), ((y0, y1), (v0, v1)) in product(columns, rows):
        patch = image.crop((x0, y0, x1, y1)).resize((u1 - u0, v1 - v0), Image.Resampling.BILINEAR)
        result.paste(patch, (u0, v0))
    return result


def _cuts(old: int, new: int, before: int, after: int) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """Along one axis: where each of the three parts lies in the source, and where it goes."""
    squeeze = min(1.0, new / max(1, before + after))
    first = round(before * squeeze)
    # With no middle, engines stretch the seam.
    source = [(0, before), (min(before, old - 1), max(before + 1, old - after)), (old - after, old)]
    target = pairwise((0, first, max(first, new - round(after * squeeze)), new))
    return [(a, b) for a, b in zip(source, target, strict=True) if a[1] > a[0] and b[1] > b[0]]


def shrink(image: Image.Image, border: Border) -> Image.Image:
    """Drop most of the middle on each axis where stretching what is left gives the same art back."""
    pixels, straight = _pixels(image), np.asarray(image)
    for axis, before, after in ((1, border.left, border.right), (0, border.top, border.bottom)):
        end = pixels.shape[axis] - after
        if before + after == 0 or end - before < _WORTH_SHRINKING:
            continue
        if _is_even(pixels.view(np.uint32)[..., 0].swapaxes(0, axis)[before:end]):
            dropped = slice(before + _KEPT_MIDDLE, end)
            pixels, straight = np.delete(pixels, dropped, axis), np.delete(straight, dropped, axis)
    return Image.fromarray(straight)


def _is_even(lines: NDArray[np.uint32]) -> bool:
    """Whether these rows or columns of packed pixels are all alike."""
    channels = np.ascontiguousarray(lines).view(np.uint8)
    return bool((channels.max(axis=0) - channels.min(axis=0)).max() <= _SAME)
