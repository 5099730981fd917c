"""Filling a vector mask: exact along each row, and sampled on several rows within a pixel."""

import numpy as np
from numpy.typing import NDArray

from uipatch.design.draw.blending import Floats
from uipatch.design.draw.surface import bands, to_bytes
from uipatch.design.psd.box import Box
from uipatch.design.psd.channels import Bytes
from uipatch.design.psd.paths import SUBTRACT, UNITE, XOR, Shape, VectorMask, flatten

_SAMPLES = 16


def fill_mask(mask: VectorMask, box: Box) -> Bytes:
    result = np.empty(box.shape, np.uint8)
    shapes = [(shape, _segments(shape)) for shape in mask.shapes if shape.subpaths]
    for band in bands(box):
        total: Floats = np.full(band.shape, mask.starts_full, np.float32)
        for shape, segments in shapes:
            total = _combine(total, _fill(segments, band, even_odd=shape.even_odd), shape.operation)
        result[band.within(box)] = to_bytes(1 - total if mask.inverted else total)
    return result


def _combine(total: Floats, shape: Floats, operation: int) -> Floats:
    both = total * shape
    if operation in (UNITE, XOR):
        return total + shape - (both if operation == UNITE else 2 * both)
    return total - both if operation == SUBTRACT else both


def _segments(shape: Shape) -> NDArray[np.float64]:
    """The start and end of each straight piece."""
    polygons = [np.array(flatten(subpath)) for subpath in shape.subpaths]
    return np.concatenate([np.stack([points, np.roll(points, -1, axis=0)]) for points in polygons], axis=1)


def _fill(segments: NDArray[np.float64], box: Box, *, even_odd: bool) -> Floats:
    (x0, y0), (x1, y1) = ((segments - box[:2]) * (1, _SAMPLES)).transpose(0, 2, 1)
    first, last = (np.ceil(y - 0.5).clip(0, box.height * _SAMPLES).astype(np.intp) for y in np.sort([y0, y1], axis=0))
    counts = last - first
    edge = np.repeat(np.arange(len(counts)), counts)
    row = np.arange(len(edge)) + (first - counts.cumsum() + counts)[edge]
    x = (x0[edge] + (row + 0.5 - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]).clip(0, box.width)

    order = np.lexsort((x, row))
    winding = np.sign(y1 - y0)[edge][order].cumsum()
    inside = winding % 2 != 0 if even_odd else winding != 0
    step = np.diff(inside.astype(np.float64), prepend=0) / _SAMPLES
    column, part = np.divmod(x[order], 1)
    stride = box.width + 2
    cell = row[order] // _SAMPLES * stride + column.astype(np.intp)
    steps = np.bincount(np.r_[cell, cell + 1], np.r_[step * (1 - part), step * part], box.height * stride)
    return steps.reshape(box.height, stride).cumsum(axis=1)[:, : box.width].astype(np.float32)
