"""Antialiased drawing. A shape is its signed distance, so outlines, rims and soft shadows are all arithmetic."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageColor

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    distance: Callable[[np.ndarray, np.ndarray], np.ndarray]
    """From x and y (down) to pixels from the edge, negative inside."""

    def __or__(self, other: Shape) -> Shape:
        return Shape(lambda x, y: np.minimum(self.distance(x, y), other.distance(x, y)))

    def __and__(self, other: Shape) -> Shape:
        return Shape(lambda x, y: np.maximum(self.distance(x, y), other.distance(x, y)))

    def __sub__(self, other: Shape) -> Shape:
        return Shape(lambda x, y: np.maximum(self.distance(x, y), -other.distance(x, y)))

    def grow(self, by: float) -> Shape:
        return Shape(lambda x, y: self.distance(x, y) - by)

    def move(self, dx: float, dy: float) -> Shape:
        return Shape(lambda x, y: self.distance(x - dx, y - dy))

    def turn(self, degrees: float) -> Shape:
        """Clockwise, about the origin."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return Shape(lambda x, y: self.distance(x * cos + y * sin, y * cos - x * sin))

    def mirror(self) -> Shape:
        """The right half and its reflection."""
        return Shape(lambda x, y: self.distance(np.abs(x), y))

    def around(self, count: int) -> Shape:
        """A shape that points up, repeated about the origin."""
        step = 2 * math.pi / count

        def distance(x: np.ndarray, y: np.ndarray) -> np.ndarray:
            angle, radius = (np.arctan2(x, -y) + step / 2) % step - step / 2, np.hypot(x, y)
            return self.distance(radius * np.sin(angle), -radius * np.cos(angle))

        return Shape(distance)


def circle(cx: float, cy: float, radius: float) -> Shape:
    return Shape(lambda x, y: np.hypot(x - cx, y - cy) - radius)


def oval(cx: float, cy: float, rx: float, ry: float) -> Shape:
    def distance(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        u, v = (x - cx) / rx + 1e-6, (y - cy) / ry
        return np.hypot(u, v) * (np.hypot(u, v) - 1) / np.hypot(u / rx, v / ry)

    return Shape(distance)


def box(cx: float, cy: float, width: float, height: float, radius: float = 0) -> Shape:
    def distance(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        u, v = np.abs(x - cx) - width / 2 + radius, np.abs(y - cy) - height / 2 + radius
        return np.hypot(np.maximum(u, 0), np.maximum(v, 0)) + np.minimum(np.maximum(u, v), 0) - radius

    return Shape(distance)


def line(start: Point, end: Point, width: float = 0) -> Shape:
    dx, dy = end[0] - start[0], end[1] - start[1]

    def distance(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        u, v = x - start[0], y - start[1]
        along = np.clip((u * dx + v * dy) / (dx * dx + dy * dy), 0, 1)
        return np.hypot(u - along * dx, v - along * dy) - width / 2

    return Shape(distance)


def polygon(*points: Point) -> Shape:
    edges = list(zip(points, points[1:] + points[:1], strict=True))

    def distance(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        nearest = np.minimum.reduce([line(a, b).distance(x, y) for a, b in edges])
        crossings = sum(
            ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
            for (ax, ay), (bx, by) in edges
            if ay != by
        )
        return np.where(crossings % 2, -nearest, nearest)

    return Shape(distance)


def mix(color: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(color), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def light(color: str, share: float = 0.35) -> str:
    return mix(color, "#ffffff", share)


def dark(color: str, share: float = 0.55) -> str:
    """Towards plum, since shading with black looks muddy."""
    return mix(color, "#24102e", share)


class Canvas:
    """The origin is at the centre, and one unit is `zoom` pixels."""

    def __init__(self, width: int, height: int, zoom: float = 1) -> None:
        self.image = Image.new("RGBA", (width, height))
        self._zoom = zoom
        self._x = (np.arange(width, dtype=np.float32)[None, :] + 0.5 - width / 2) / zoom
        self._y = (np.arange(height, dtype=np.float32)[:, None] + 0.5 - height / 2) / zoom

    def fill(self, shape: Shape, color: str | Sequence[str], opacity: float = 1, soft: float = 1) -> None:
        """Several colours make a gradient down the shape; the edge fades over `soft` pixels."""
        cover = np.clip(0.5 - shape.distance(self._x, self._y) * self._zoom / soft, 0, 1)
        cover = cover * cover * (3 - 2 * cover) if soft > 1 else cover
        alpha = Image.fromarray(np.rint(cover * opacity * 255).astype(np.uint8))
        if not (bounds := alpha.getbbox()):
            return
        alpha = alpha.crop(bounds)
        stops = np.array([ImageColor.getrgb(stop) for stop in ([color] if isinstance(color, str) else color)])
        down = np.linspace(0, len(stops) - 1, alpha.height)
        column = np.stack([np.interp(down, range(len(stops)), channel) for channel in stops.T], axis=-1)
        paint = Image.fromarray(np.rint(column[:, None]).astype(np.uint8)).resize(alpha.size, Image.Resampling.NEAREST)
        paint.putalpha(alpha)
        self.image.alpha_composite(paint, bounds[:2])

    def solid(self, shape: Shape, color: str, outline: float = 2.5, depth: float = 4) -> None:
        """A toy-like body: a dark outline, a gradient, a lit upper rim and a shaded underside."""
        self.fill(shape.grow(outline), dark(color, 0.65))
        self.fill(shape, [light(color, 0.25), color])
        self.fill(shape - shape.move(0, -depth), dark(color), 0.4)
        self.fill(shape - shape.move(0, depth / 2), "white", 0.5)

    def stamp(self, image: Image.Image, x: float, y: float) -> None:
        """Centres an image on a point."""
        left, top = (self.image.width - image.width) / 2 + x, (self.image.height - image.height) / 2 + y
        self.image.alpha_composite(image, (round(left), round(top)))
