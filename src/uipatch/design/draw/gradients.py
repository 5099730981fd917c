"""Gradients: a table of colours, looked up by each pixel's place along the gradient's line."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from uipatch.design.colors import ColorSpace
from uipatch.design.draw.blending import Floats
from uipatch.design.draw.surface import Surface, Words, bands, pack
from uipatch.design.psd.box import Box, Edges
from uipatch.design.psd.descriptor import Descriptor

Doubles = NDArray[np.float64]

_STEPS = 1024
_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
"""From linear sRGB. Oklab is a linear map of the cube roots of these, so interpolating those is the same."""


def ramp(paint: Descriptor, colors: ColorSpace) -> Words:
    """The gradient's colours from start to end."""
    gradient = paint["Grad"]
    method = paint.get("gradientsInterpolationMethod", paint.get("gs99", "Gcls"))
    smoothness = gradient.get("Intr", 4096) / 4096
    stops = sorted(gradient.get("Clrs") or [{"Lctn": 0}], key=lambda stop: stop["Lctn"])
    values = np.array([colors.rgb(stop["Clr"]) if "Clr" in stop else (128, 128, 128) for stop in stops]) / 255
    if method in ("Perc", "Smoo"):
        cones = np.cbrt(_to_light(values) @ _TO_CONES.T)
        cones = _interpolate(stops, cones, smoothness) if method == "Perc" else _flow(stops, cones)
        color = _from_light(cones**3 @ np.linalg.inv(_TO_CONES).T)
    elif method == "Lnr" or colors.is_linear:
        color = _from_light(_interpolate(stops, _to_light(values), smoothness))
    else:
        color = _interpolate(stops, values, smoothness)
    stops = sorted(gradient.get("Trns") or [{"Lctn": 0, "Opct": 100}], key=lambda stop: stop["Lctn"])
    alpha = _interpolate(stops, np.array([[stop["Opct"] / 100] for stop in stops]), smoothness)
    table = pack(color.T.astype(np.float32), alpha[:, 0].astype(np.float32))
    return table[::-1] if paint.get("Rvrs") else table


def look_up(table: Words, position: Floats) -> Words:
    return np.asarray(table[(position.clip(0, 1) * (len(table) - 1) + 0.5).astype(np.intp)])


def draw_gradient(paint: Descriptor, table: Words, box: Box, frame: Edges) -> Surface:
    """The part in `box` of a gradient that is laid out over `frame`. Read-only."""
    style = paint.get("Type", "Lnr")
    (x0, y0), (dx, dy) = _line(paint, frame, from_centre=style != "Lnr")

    def colors_in(part: Box) -> Words:
        x = np.arange(part.left, part.right, dtype=np.float32) - x0
        y = np.arange(part.top, part.bottom, dtype=np.float32)[:, None] - y0
        along, across = (x * dx + y * dy) / (dx * dx + dy * dy), (x * dy - y * dx) / (dx * dx + dy * dy)
        return look_up(table, _position(style, along, across))

    if style in ("Lnr", "Rflc") and not (dx and dy):
        line = box._replace(bottom=box.top + 1) if dx else box._replace(right=box.left + 1)
        return Surface(box, np.broadcast_to(colors_in(line), box.shape))
    surface = Surface.clear(box)
    for band in bands(box):
        surface.words[band.within(box)] = colors_in(band)
    return surface


def _position(style: str, along: Floats, across: Floats) -> Floats:
    if style == "Rdl":
        return np.hypot(along, across)
    if style == "Angl":
        return np.asarray(np.arctan2(-across, along) / math.tau % 1)
    if style == "Dmnd":
        return np.abs(along) + np.abs(across)
    return along if style == "Lnr" else np.abs(along)


def _line(paint: Descriptor, frame: Edges, *, from_centre: bool) -> tuple[tuple[int, int], tuple[int, int]]:
    """Where the gradient starts, and the way to its end. Photoshop puts both ends on whole pixels."""
    left, top, right, bottom = frame
    width, height = max(1.0, right - left), max(1.0, bottom - top)
    offset = paint.get("Ofst", {})
    x, y = left + width * (0.5 + offset.get("Hrzn", 0) / 100), top + height * (0.5 + offset.get("Vrtc", 0) / 100)
    angle = math.radians(paint.get("Angl", 0))
    cos, sin = math.cos(angle), -math.sin(angle)
    half = paint.get("Scl", 100) / 200 / max(abs(cos) / width, abs(sin) / height)
    start, centre, end = ((_whole(x + side * half * cos), _whole(y + side * half * sin)) for side in (-1, 0, 1))
    if paint.get("Scl", 100) != 100:
        # A scaled line is measured from its centre, in whole pixels.
        dx, dy = int(half * cos * 1.00001), int(half * sin * 1.00001)
        start, end = (centre[0] - dx, centre[1] - dy), (centre[0] + dx, centre[1] + dy)
    start = centre if from_centre else start
    return start, (end[0] - start[0], end[1] - start[1]) if end != start else (round(cos), round(sin))


def _whole(value: float) -> int:
    return math.floor(value + 0.001)


def _interpolate(stops: Sequence[Descriptor], values: Doubles, smoothness: float) -> Doubles:
    """Smoothness fades from straight lines to a Catmull-Rom spline through the stops."""
    if len(stops) == 1:
        return np.repeat(values, _STEPS, axis=0)
    places = np.array([stop["Lctn"] / 4096 for stop in stops])
    position = np.linspace(0, 1, _STEPS)
    index = (np.searchsorted(places, position, side="right") - 1).clip(0, len(stops) - 2)
    t = ((position - places[index] + 1e-9) / (places[index + 1] - places[index] + 1e-9)).clip(0, 1)
    middle = _midpoints(stops)[index + 1]
    t = np.where(t < middle, t / middle / 2, 1 - (1 - t) / (1 - middle) / 2)[:, None]
    before, start, end, after = (values[(index + step).clip(0, len(stops) - 1)] for step in (-1, 0, 1, 2))
    return _hermite(start, end, (end - before) / 2, (after - start) / 2, t, smoothness)


def _flow(stops: Sequence[Descriptor], values: Doubles) -> Doubles:
    """The "Smooth" method: one spline, in place and colour together, through the stops and their midpoints."""
    if len(stops) == 1:
        return _interpolate(stops, values, 0)
    ends = np.column_stack([[stop["Lctn"] / 4096 for stop in stops], values])
    knots = np.repeat(ends, 2, axis=0)[:-1]
    knots[1::2] += np.diff(ends, axis=0) / 2
    knots[1::2, 0] += np.diff(ends[:, 0]) * (_midpoints(stops)[1:] - 0.5)
    tangents = np.gradient(knots, axis=0)
    tangents[[0, -1]] *= 0.75, 0.45, 0.45, 0.45
    index, t = np.divmod(np.linspace(0, len(knots) - 1, 4 * _STEPS, endpoint=False), 1)
    first = index.astype(np.intp)
    curve = _hermite(knots[first], knots[first + 1], tangents[first], tangents[first + 1], t[:, None], 1)
    places = np.maximum.accumulate(curve[:, 0])
    return np.column_stack([np.interp(np.linspace(0, 1, _STEPS), places, channel) for channel in curve.T[1:]])


def _hermite(start: Doubles, end: Doubles, leaving: Doubles, arriving: Doubles, t: Doubles, bend: float) -> Doubles:
    rise = end - start
    return np.asarray(start + rise * t + bend * t * (1 - t) * ((leaving - rise) * (1 - t) - (arriving - rise) * t))


def _midpoints(stops: Sequence[Descriptor]) -> Doubles:
    """For each stop, where between it and the one before their colours are half mixed."""
    return np.array([stop.get("Mdpn", 50) / 100 for stop in stops]).clip(0.01, 0.99)


def _to_light(values: Doubles) -> Doubles:
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def _from_light(light: Doubles) -> Doubles:
    light = light.clip(0, 1)
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
