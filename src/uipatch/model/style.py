"""Text styling that designs and prefabs have in common. Lengths are in their owner's units."""

from typing import Literal, NamedTuple

from uipatch.model.color import Color

Align = Literal["left", "center", "right", "justify"]


class Outline(NamedTuple):
    color: Color
    width: float
    """How far it reaches outside the glyphs."""


class Shadow(NamedTuple):
    color: Color
    dx: float
    dy: float
    blur: float = 0.0
