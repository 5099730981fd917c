"""The plane operations, against slow and obvious versions of them."""

import math
import random

import numpy as np
import pytest
from scipy import interpolate, ndimage

from uipatch.design.draw import mattes
from uipatch.design.draw.curves import LEVELS, spline
from uipatch.design.draw.surface import to_bytes, to_floats
from uipatch.design.draw.vectors import fill_mask
from uipatch.design.psd.box import Box
from uipatch.design.psd.paths import SUBTRACT, UNITE, Shape, VectorMask

seeds = pytest.mark.parametrize("seed", range(6))


def blobs(seed):
    rng, plane = random.Random(seed), np.zeros((130, 150), np.uint8)
    for _ in range(3):
        y, x = rng.randrange(20, 80), rng.randrange(20, 100)
        plane[y : y + rng.randint(1, 30), x : x + rng.randint(1, 30)] = 255
    return plane


@seeds
def test_the_blur_is_a_tent(seed):
    plane, size = to_floats(blobs(seed)), seed * 3 + 2
    tent = np.convolve(np.ones(size), np.ones(size)) / size**2
    assert np.allclose(mattes.soften(plane, size), ndimage.convolve(plane, np.outer(tent, tent)), atol=1e-5)


@seeds
def test_near_and_far_distances_agree_and_are_nearly_euclidean(seed):
    near, far = mattes.distance(blobs(seed), 6), mattes.distance(blobs(seed), 40)
    exact = ndimage.distance_transform_edt(blobs(seed) == 0)
    assert np.allclose(near.clip(0, 6), far.clip(0, 6), atol=1e-4)
    assert np.allclose(far[exact < 38], exact[exact < 38], rtol=0.03, atol=1e-4)


@seeds
def test_skipping_equal_rows_and_columns_changes_nothing(seed):
    def operation(plane):
        return to_bytes(mattes.soften(mattes.grow(plane, 2), seed + 2))

    assert np.abs(mattes.locally(operation, blobs(seed), seed + 6).astype(int) - operation(blobs(seed))).max() <= 1


@seeds
def test_dilation_reaches_exactly_its_margin(seed):
    flags = blobs(seed) > 0
    assert np.array_equal(mattes.dilated(flags, seed * 3), ndimage.maximum_filter(flags, seed * 6 + 1))


@seeds
def test_a_filled_ring_has_the_area_of_its_polygons(seed):
    def polygon(radius, operation):
        angles = [seed + corner * math.tau / (seed + 3) for corner in range(seed + 3)]
        knots = [((3.3 + radius * math.cos(angle), radius * math.sin(angle)),) * 3 for angle in angles]
        return Shape(operation, [knots], even_odd=bool(seed % 2))

    ring = VectorMask([polygon(30, UNITE), polygon(12, SUBTRACT)], False, False, None)
    area = (seed + 3) / 2 * math.sin(math.tau / (seed + 3)) * (30**2 - 12**2)
    whole = fill_mask(ring, Box(-40, -40, 40, 40))
    assert whole.sum() / 255 == pytest.approx(area, rel=0.003)
    assert np.abs(fill_mask(ring, Box(0, -5, 20, 40)).astype(int) - whole[35:, 40:60]).max() <= 1


@seeds
def test_a_contour_is_a_natural_spline(seed):
    rng = random.Random(seed)
    xs = [0, *sorted(x / 10 for x in rng.sample(range(1, 10), seed)), 1]
    ys = [rng.random() for _ in xs]
    expected = interpolate.CubicSpline(xs, ys, bc_type="natural")(LEVELS).clip(0, 1)
    assert np.allclose(spline(list(zip(xs, ys, strict=True))), expected, atol=1e-3)
