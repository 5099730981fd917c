"""Plane geometry. Everywhere in the neutral model the origin is at the top left and y points down."""

import math
from typing import NamedTuple, Self


class Size(NamedTuple):
    width: float
    height: float


class Border(NamedTuple):
    """The fixed edges of a 9-slice, in the image's pixels."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def from_edges(cls, left: float, top: float, right: float, bottom: float) -> Self:
        return cls(left, top, right - left, bottom - top)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def edges(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.right, self.bottom

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def empty(self) -> bool:
        return self.width <= 0 or self.height <= 0

    @property
    def area(self) -> float:
        return 0.0 if self.empty else self.width * self.height

    def moved(self, dx: float, dy: float) -> Rect:
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def grown(self, margin: float) -> Rect:
        return Rect(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)

    def union(self, other: Rect) -> Rect:
        if self.empty or other.empty:
            return other if self.empty else self
        return Rect.from_edges(
            min(self.x, other.x), min(self.y, other.y), max(self.right, other.right), max(self.bottom, other.bottom)
        )

    def intersection(self, other: Rect) -> Rect:
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Rect(x, y, max(0, min(self.right, other.right) - x), max(0, min(self.bottom, other.bottom) - y))

    def contains(self, other: Rect) -> bool:
        return self.x <= other.x and self.y <= other.y and self.right >= other.right and self.bottom >= other.bottom

    def rounded(self) -> list[float]:
        """For showing: two decimals, and no negative zero."""
        return [round(value, 2) + 0 for value in self]


class Affine(NamedTuple):
    """Maps (x, y) to (a x + c y + tx, b x + d y + ty). The default is the identity."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    tx: float = 0.0
    ty: float = 0.0

    @classmethod
    def translation(cls, dx: float, dy: float) -> Self:
        return cls(tx=dx, ty=dy)

    @classmethod
    def scaling(cls, sx: float, sy: float) -> Self:
        return cls(a=sx, d=sy)

    @classmethod
    def rotation(cls, radians: float) -> Self:
        """Clockwise on screen."""
        cos, sin = math.cos(radians), math.sin(radians)
        return cls(cos, sin, -sin, cos)

    def __matmul__(self, inner: Affine) -> Affine:
        """`outer @ inner` applies `inner` first."""
        return Affine(*self.vector(inner.a, inner.b), *self.vector(inner.c, inner.d), *self.point(inner.tx, inner.ty))

    def vector(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y, self.b * x + self.d * y

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.tx, self.b * x + self.d * y + self.ty

    def bounds(self, rect: Rect) -> Rect:
        """The upright box round the mapped rectangle."""
        x, y = self.point(*rect.centre)
        width = abs(self.a * rect.width) + abs(self.c * rect.height)
        height = abs(self.b * rect.width) + abs(self.d * rect.height)
        return Rect(x - width / 2, y - height / 2, width, height)

    @property
    def scale(self) -> tuple[float, float]:
        """The lengths of the mapped x and y axes."""
        return math.hypot(self.a, self.b), math.hypot(self.c, self.d)

    def inverse(self) -> Affine | None:
        """None where a zero scale has flattened the plane."""
        determinant = self.a * self.d - self.b * self.c
        if abs(determinant) < 1e-18:
            return None
        linear = Affine(self.d / determinant, -self.b / determinant, -self.c / determinant, self.a / determinant)
        return linear @ Affine.translation(-self.tx, -self.ty)
