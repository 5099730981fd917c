"""Colours, as sRGB with straight alpha."""

import re
from typing import NamedTuple, Self


class Color(NamedTuple):
    """Each channel runs from 0 to 1."""

    r: float
    g: float
    b: float
    a: float = 1.0

    @classmethod
    def from_bytes(cls, r: float, g: float, b: float, a: float = 255) -> Self:
        return cls(r / 255, g / 255, b / 255, a / 255)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `#RGB`, `#RRGGBB` or `#RRGGBBAA`; the `#` is optional."""
        digits = text.strip().removeprefix("#")
        if not re.fullmatch(r"[0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8}", digits):
            raise ValueError(f'{text!r} is not a colour such as "#FFCC00"')
        if len(digits) == 3:
            digits = "".join(digit * 2 for digit in digits)
        return cls.from_bytes(*bytes.fromhex(digits))

    @property
    def rgba8(self) -> tuple[int, int, int, int]:
        r, g, b, a = (round(min(1.0, max(0.0, channel)) * 255) for channel in self)
        return r, g, b, a

    @property
    def hex(self) -> str:
        """`#RRGGBB`, followed by the alpha unless the colour is opaque."""
        channels = self.rgba8
        return "#" + bytes(channels[:3] if channels[3] == 255 else channels).hex().upper()

    def times(self, other: Color) -> Color:
        return Color(*(a * b for a, b in zip(self, other, strict=True)))


WHITE = Color(1.0, 1.0, 1.0)
