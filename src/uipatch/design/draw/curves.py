"""The curve that Photoshop draws through the points of a contour."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from uipatch.design.draw.blending import Floats

LEVELS = np.linspace(0, 1, 256, dtype=np.float32)


def spline(points: Sequence[tuple[float, float]], corners: Sequence[int] = ()) -> Floats:
    """Its value at each of `LEVELS`: natural cubic splines that meet at the corners, and level ends."""
    xs, ys = np.array(points, np.float64).T
    xs = np.maximum.accumulate(xs) + np.arange(len(xs)) * 1e-6
    bends = np.zeros(len(xs))
    for first, last in pairwise(sorted({0, *corners, len(xs) - 1})):
        bends[first + 1 : last] = _second_derivatives(xs[first : last + 1], ys[first : last + 1])
    index = (np.searchsorted(xs, LEVELS) - 1).clip(0, len(xs) - 2)
    span = xs[index + 1] - xs[index]
    t = ((LEVELS - xs[index]) / span).clip(0, 1)
    curve = (((1 - t) ** 3 - (1 - t)) * bends[index] + (t**3 - t) * bends[index + 1]) * span**2 / 6
    return np.asarray((ys[index] * (1 - t) + ys[index + 1] * t + curve).clip(0, 1), np.float32)


def _second_derivatives(xs: NDArray[np.float64], ys: NDArray[np.float64]) -> NDArray[np.float64]:
    spans = np.diff(xs)
    if len(spans) < 2:
        return np.zeros(0)
    system = np.diag(2 * (spans[:-1] + spans[1:])) + np.diag(spans[1:-1], 1) + np.diag(spans[1:-1], -1)
    return np.asarray(np.linalg.solve(system, 6 * np.diff(np.diff(ys) / spans)), np.float64)
