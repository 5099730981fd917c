"""Blurs and distances over a coverage plane. Callers leave a margin, since nothing is known beyond the plane."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from uipatch.design.draw.blending import Floats
from uipatch.design.draw.surface import to_floats
from uipatch.design.psd.channels import Bytes

_SMALL_PLANE = 1 << 13
_SMALL_RADIUS = 8


def locally(operation: Callable[[Bytes], Bytes], plane: Bytes, radius: int) -> Bytes:
    """Apply an operation that looks no further than `radius`, skipping runs of equal rows and of equal columns.

    Most UI shapes are a few corners joined by straight edges, so a whole panel costs as much as a small button.
    """
    if plane.size < _SMALL_PLANE:
        return operation(plane)
    rows = _near_changes((plane[1:] != plane[:-1]).any(axis=1), radius)
    plane = plane[rows]
    columns = _near_changes((plane[:, 1:] != plane[:, :-1]).any(axis=0), radius)
    result = operation(plane.compress(columns, axis=1))
    return np.asarray(result.take(columns.cumsum() - 1, axis=-1).take(rows.cumsum() - 1, axis=-2))


def _near_changes(changes: NDArray[np.bool_], radius: int) -> NDArray[np.bool_]:
    window = np.ones(2 * radius + 3)
    return np.asarray(np.convolve(np.r_[True, changes], window)[radius + 1 : -radius - 1] > 0)


def soften(values: Floats, size: float) -> Floats:
    """The blur of shadows and glows: a tent that reaches `size` pixels, and at least two."""
    if size <= 0:
        return values
    size = max(2, size)
    for _ in range(2):
        values = _tent(values, size).T
    return values


def _tent(values: Floats, size: float) -> Floats:
    """Down the columns. A tent is the second difference of the twice-summed values."""
    whole = int(size)
    part = size - whole
    sums = np.pad(values, ((whole + 3, whole + 1), (0, 0)), "edge").cumsum(axis=0, dtype=np.float64).cumsum(axis=0)

    def at(shift: int) -> NDArray[np.float64]:
        return sums[whole + 2 + shift :][: len(values)]

    total = (1 - part) * (at(whole) + at(-whole)) + part * (at(whole + 1) + at(-whole - 1)) - 2 * at(0)
    return (total / ((1 - part) * whole**2 + part * (whole + 1) ** 2)).astype(np.float32)


def feather(plane: Bytes, radius: float) -> Bytes:
    return np.asarray(Image.fromarray(plane).filter(ImageFilter.GaussianBlur(radius))) if radius > 0 else plane


def dilated(flags: NDArray[np.bool_], margin: int) -> NDArray[np.bool_]:
    """True within a square of this reach round each true pixel."""
    flags = flags.copy()
    for view in (flags, flags.T):
        reached = 0
        while reached < margin:
            step = min(reached + 1, margin - reached)
            view[step:] |= view[:-step]
            view[:-step] |= view[step:]
            reached += step
    return flags


def grow(plane: Bytes, width: float) -> Floats:
    """Move the edge outwards. Whatever is partly covered becomes fully covered."""
    return (width + 1 - distance(plane, width + 1)).clip(0, 1) if width > 0 else to_floats(plane)


def distance(plane: Bytes, limit: float) -> Floats:
    """From each pixel to the covered ones, right up to `limit`. One that is partly covered counts as further off."""
    field = np.where(plane > 0, 1 - to_floats(plane), np.float32(limit + 1))
    radius = math.ceil(limit) - 1
    if radius > _SMALL_RADIUS:
        return _sweep(_sweep(field)[::-1, ::-1])[::-1, ::-1]
    height, width = field.shape
    padded = np.pad(field, radius, constant_values=limit + 1)
    for dy in range(radius + 1):
        rows = np.minimum(padded[radius - dy :][:height], padded[radius + dy :][:height])
        for dx in range(radius + 1):
            if 0 < (length := _length(dx, dy)) < limit:
                nearest = np.minimum(rows[:, radius - dx :][:, :width], rows[:, radius + dx :][:, :width])
                np.minimum(field, nearest + length, out=field)
    return field


def _length(dx: int, dy: int) -> float:
    """Photoshop measures by straight, diagonal and knight's moves, so a wide stroke has sixteen-sided corners."""
    short, long = sorted((dx, dy))
    knights = min(short, long - short)
    return knights * math.sqrt(5) + (short - knights) * math.sqrt(2) + long - short - knights


def _sweep(field: Floats) -> Floats:
    """One pass of a chamfer transform, downwards and to the right."""
    steps = [(dy, dx, math.hypot(dx, dy)) for dy in (1, 2) for dx in range(-2, 3) if math.gcd(dx, dy) == 1]
    height, width = field.shape
    padded = np.pad(field, 2, constant_values=np.inf)
    columns = np.arange(width, dtype=np.float32)
    for y in range(2, height + 2):
        row = padded[y, 2:-2]
        for dy, dx, length in steps:
            np.minimum(row, padded[y - dy, 2 + dx : 2 + dx + width] + length, out=row)
        row[:] = np.minimum.accumulate(row - columns) + columns
    return padded[2:-2, 2:-2]
