"""Whole-pixel rectangles on the canvas."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from uipatch.model import Rect

Edges = tuple[float, float, float, float]
"""Left, top, right and bottom, which may lie between pixels."""


class Box(NamedTuple):
    """The right and bottom edges are exclusive."""

    left: int = 0
    top: int = 0
    right: int = 0
    bottom: int = 0

    @classmethod
    def around(cls, left: float, top: float, right: float, bottom: float) -> Box:
        return cls(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))

    @classmethod
    def enclosing(cls, boxes: Iterable[Box]) -> Box:
        filled = [box for box in boxes if not box.empty]
        if not filled:
            return cls()
        lefts, tops, rights, bottoms = zip(*filled, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> int:
        return max(0, self.right - self.left)

    @property
    def height(self) -> int:
        return max(0, self.bottom - self.top)

    @property
    def shape(self) -> tuple[int, int]:
        return self.height, self.width

    @property
    def empty(self) -> bool:
        return self.right <= self.left or self.bottom <= self.top

    @property
    def rect(self) -> Rect:
        return Rect(self.left, self.top, self.width, self.height)

    def __and__(self, other: Box) -> Box:
        shared = Box(
            max(self.left, other.left),
            max(self.top, other.top),
            min(self.right, other.right),
            min(self.bottom, other.bottom),
        )
        return Box() if shared.empty else shared

    def grown(self, margin: int) -> Box:
        if self.empty:
            return self
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def moved(self, dx: int, dy: int) -> Box:
        return Box(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def within(self, outer: Box) -> tuple[slice, slice]:
        """The rows and columns that this box takes in an array that covers `outer`."""
        top, left = self.top - outer.top, self.left - outer.left
        return slice(top, top + self.height), slice(left, left + self.width)
