"""Vector masks. Points are stored y first, as fixed-point shares of the canvas."""

import struct
from typing import NamedTuple

from uipatch.design.psd.box import Box, Edges

Point = tuple[float, float]

XOR, UNITE, SUBTRACT, INTERSECT = range(4)
_CURVE_STEPS = 24


Knot = tuple[Point, Point, Point]
"""The incoming handle, the anchor and the outgoing handle."""


class Shape(NamedTuple):
    """Subpaths that are filled together, then combined with the shapes before them."""

    operation: int
    subpaths: list[list[Knot]]
    even_odd: bool


class VectorMask(NamedTuple):
    shapes: list[Shape]
    inverted: bool
    starts_full: bool
    edges: Edges | None
    """Round what it shows. None if that has no end."""


def read_vector_mask(data: bytes, canvas: Box) -> VectorMask | None:
    """None for a disabled mask."""
    flags = int.from_bytes(data[4:8])
    if flags & 4:
        return None
    shapes: list[Shape] = []
    starts_full = False
    scale_x, scale_y = canvas.width / (1 << 24), canvas.height / (1 << 24)
    for start in range(8, len(data) - 25, 26):
        selector, first, operation, rule = struct.unpack_from(">HHhH", data, start)
        if selector in (0, 3):
            if operation >= 0 or not shapes:
                shapes.append(Shape(operation if operation >= 0 else UNITE, [], even_odd=rule != 2))
            shapes[-1].subpaths.extend([[]] if first else [])
        elif selector in (1, 2, 4, 5):
            y0, x0, y1, x1, y2, x2 = struct.unpack_from(">6i", data, start + 2)
            knot = (x0 * scale_x, y0 * scale_y), (x1 * scale_x, y1 * scale_y), (x2 * scale_x, y2 * scale_y)
            shapes[-1].subpaths[-1].append(knot)
        elif selector == 8:
            starts_full = first == 1
    inverted, starts_full = bool(flags & 1), shapes[0].operation >= SUBTRACT if shapes else starts_full
    subpaths = [subpath for shape in shapes for subpath in shape.subpaths if subpath]
    return VectorMask(
        shapes, inverted, starts_full, None if inverted or starts_full or not subpaths else _edges(subpaths)
    )


def _edges(subpaths: list[list[Knot]]) -> Edges:
    edges = _around([*knot for subpath in subpaths for knot in subpath])
    # A curve stays within its handles, so it is followed only if they reach further than the anchors.
    if edges != _around([anchor for subpath in subpaths for _, anchor, _ in subpath]):
        return _around([*flatten(subpath) for subpath in subpaths])
    return edges


def _around(points: list[Point]) -> Edges:
    xs, ys = zip(*points, strict=True)
    return round(min(xs), 3), round(min(ys), 3), round(max(xs), 3), round(max(ys), 3)


def flatten(knots: list[Knot]) -> list[Point]:
    """A closed polygon that follows the curves."""
    points = []
    for (_, start, leaving), (arriving, end, _) in zip(knots, knots[1:] + knots[:1], strict=True):
        steps = 1 if start == leaving and arriving == end else _CURVE_STEPS
        for step in range(steps):
            t = step / steps
            a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            points.append(
                (
                    a * start[0] + b * leaving[0] + c * arriving[0] + d * end[0],
                    a * start[1] + b * leaving[1] + c * arriving[1] + d * end[1],
                )
            )
    return points
