"""Where each effect falls, from the layer's shape. The models are fitted to Photoshop's own merged images."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from uipatch.design.draw.blending import Floats
from uipatch.design.draw.curves import spline
from uipatch.design.draw.mattes import distance, grow, locally, soften
from uipatch.design.draw.surface import noise, placed, to_bytes, to_floats
from uipatch.design.effects import Effect, Kind
from uipatch.design.psd.box import Box
from uipatch.design.psd.channels import Bytes
from uipatch.design.psd.descriptor import Descriptor


@dataclass(frozen=True, slots=True)
class Silhouette:
    """A layer's shape, which is empty beyond its box."""

    box: Box
    alpha: Bytes

    def over(self, box: Box) -> Bytes:
        return placed(self.alpha, self.box, box)

    def filtered(self, box: Box, radius: int, operation: Callable[[Bytes], Bytes]) -> Bytes:
        around = box.grown(radius)
        return locally(operation, self.over(around), radius)[..., radius:-radius, radius:-radius]


def shadow(shape: Silhouette, effect: Effect, box: Box) -> Bytes:
    """A drop shadow, or an inner one, which is the shadow of everything but the shape."""
    dx, dy = effect.offset

    def cast(alpha: Bytes) -> Bytes:
        matte = _spread_and_soften(~alpha if effect.kind is Kind.INNER_SHADOW else alpha, effect)
        return to_bytes(_contoured(matte, effect.settings.get("TrnS")))

    return _grainy(shape.filtered(box.moved(-dx, -dy), effect.radius, cast), effect, box)


def glow(shape: Silhouette, effect: Effect, box: Box) -> Bytes:
    def cast(alpha: Bytes) -> Bytes:
        alpha = ~alpha if effect.kind is Kind.INNER_GLOW else alpha
        if effect.settings.get("GlwT") == "PrBL":
            solid = effect.size * effect.share("Ckmt")
            matte = ((effect.size + 1 - distance(alpha, effect.size + 1)) / (effect.size + 1 - solid)).clip(0, 1) / 2
        else:
            matte = _spread_and_soften(alpha, effect)
        matte = (matte / max(0.01, effect.share("Inpr", 50))).clip(0, 1)
        matte = _contoured(matte, effect.settings.get("TrnS"))
        # Photoshop rounds down here, which decides how far a wide glow reaches.
        return to_bytes((1 - matte if effect.settings.get("glwS") == "SrcC" else matte) - 0.499 / 255)

    return _grainy(shape.filtered(box, effect.radius, cast), effect, box)


def satin(shape: Silhouette, effect: Effect, box: Box) -> Bytes:
    """The difference between two blurred copies of the shape, moved opposite ways."""
    dx, dy = effect.offset

    def cast(alpha: Bytes) -> Bytes:
        return to_bytes(_contoured(soften(to_floats(alpha), effect.size), effect.settings.get("MpgS")))

    one, other = (shape.filtered(box.moved(side * dx, side * dy), effect.radius, cast) for side in (1, -1))
    difference = np.maximum(one, other) - np.minimum(one, other)
    return ~difference if effect.settings.get("Invr") else difference


def stroke(shape: Silhouette, effect: Effect, box: Box, *, inside: bool) -> Bytes:
    """The share that a stroke takes of each pixel's part inside the shape, or of its part outside."""
    width = effect.stroke_widths[inside]

    def band(alpha: Bytes) -> Bytes:
        source = ~alpha if inside else alpha
        covered = to_floats(source)
        return to_bytes((grow(source, width) - covered) / np.maximum(1 - covered, 1e-3))

    return shape.filtered(box, effect.radius, band)


def stroke_position(shape: Silhouette, effect: Effect, box: Box) -> Bytes:
    """For a "shape burst" gradient: from 0 at the stroke's outer edge to 1 at its inner one."""
    outside, inside = effect.stroke_widths

    def across(alpha: Bytes) -> Bytes:
        depth = distance(~alpha, inside + 1) - distance(alpha, outside + 1)
        return to_bytes((depth + outside) / max(1.0, effect.size))

    return shape.filtered(box, effect.radius, across)


def bevel(shape: Silhouette, effect: Effect, box: Box) -> Bytes:
    """Two planes: the highlight and the shade on a relief that is raised from the shape."""
    settings = effect.settings
    style = settings.get("bvlS", "InrB")
    size = effect.size / 2 if style in ("Embs", "PlEb") else effect.size
    # The height is at least one pixel, and a size of one counts as two, as it does for every blur.
    rise = max(1, settings.get("srgR", 100) / 100 * (max(size, 2) if size else 1))
    steepness = -rise if settings.get("bvlD") == "Out" else rise
    flat = math.sin(effect.altitude)

    def lit(alpha: Bytes) -> Bytes:
        rise_y, rise_x = np.gradient(_relief(alpha, effect, size) * np.float32(steepness))
        facing = (rise_y * math.sin(effect.angle) - rise_x * math.cos(effect.angle)) * math.cos(effect.altitude)
        if style == "PlEb":
            facing *= 2 * to_floats(alpha) - 1
        light = ((facing + flat) / np.sqrt(rise_x**2 + rise_y**2 + 1)).clip(0, 1)
        light = soften(_contoured(light, settings.get("TrnS")), settings.get("Sftn", 0))
        return to_bytes(np.stack([(light - flat) / max(1 - flat, 1e-3), (flat - light) / max(flat, 1e-3)]))

    return shape.filtered(box, effect.radius, lit)


def _relief(alpha: Bytes, effect: Effect, size: float) -> Floats:
    if effect.settings.get("bvlT", "SfBL") == "SfBL":
        height = soften(to_floats(alpha), size)
    else:
        depth = distance(~alpha, size + 1) - distance(alpha, size + 1)
        height = (0.5 + depth / (2 * size + 1)).clip(0, 1)
    if effect.settings.get("useShape"):
        height = _contoured(height, effect.settings.get("MpgS"))
    return height


def _spread_and_soften(alpha: Bytes, effect: Effect) -> Floats:
    spread = math.floor(effect.size * effect.share("Ckmt") + 0.5)
    return soften(grow(alpha, spread), effect.size - spread)


def _contoured(values: Floats, contour: Descriptor | None) -> Floats:
    knots = contour.get("Crv", []) if contour else []
    points = [(knot["Hrzn"] / 255, knot["Vrtc"] / 255) for knot in knots]
    if len(points) < 2 or points == [(0, 0), (1, 1)]:
        return values
    corners = [index for index, knot in enumerate(knots) if not knot.get("Cnty", True)]
    return spline(points, corners)[to_bytes(values)]


def _grainy(matte: Bytes, effect: Effect, box: Box) -> Bytes:
    """Photoshop's noise has the same strength, but not the same grains."""
    if not effect.share("Nose"):
        return matte
    values = to_floats(matte)
    return to_bytes(values + (to_floats(noise(box)) - 0.5) * 4 * effect.share("Nose") * np.minimum(values, 1 - values))
