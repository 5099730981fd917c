"""Pixels that know their place on the canvas, and the two ways in which they combine: `paint` and `mix`.

Like Photoshop's, they are bytes with straight alpha. Floats exist only for a band of rows at a time, and only for the
pixels that need them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from uipatch.design.colors import Rgb
from uipatch.design.draw.blending import DISSOLVE, NORMAL, BlendMode, Floats
from uipatch.design.psd.box import Box
from uipatch.design.psd.channels import Bytes

Words = NDArray[np.uint32]
"""A pixel in each: red in the lowest byte, alpha in the highest."""

OPAQUE = np.uint32(0xFF000000)
_BAND_PIXELS = 1 << 16


@dataclass
class Leaks:
    """Where blend modes met a backdrop that was not opaque, so that the result depends on what lies beneath."""

    box: Box = field(default_factory=Box)
    modes: set[str] = field(default_factory=set)
    dropped: bool = False
    """Leave such paint out, to learn how opaque the rest is."""

    def add(self, box: Box, where: NDArray[np.bool_], mode: str) -> None:
        if where.any():
            self.box = Box.enclosing([self.box, occupied(where, box)])
            self.modes.add(mode)


@dataclass(slots=True)
class Surface:
    box: Box
    words: Words
    leaks: Leaks | None = None
    """Set where the design's backdrop would show through; None inside an isolated group."""

    @classmethod
    def clear(cls, box: Box, leaks: Leaks | None = None) -> Surface:
        return cls(box, np.zeros(box.shape, np.uint32), leaks)

    @classmethod
    def solid(cls, box: Box, color: Rgb) -> Surface:
        """Read-only."""
        return cls(box, np.broadcast_to(np.uint32(int.from_bytes(bytes([*color, 255]), "little")), box.shape))

    @classmethod
    def of(cls, box: Box, image: Image.Image) -> Surface:
        return cls(box, np.frombuffer(bytearray(image.tobytes()), np.uint32).reshape(box.shape))

    @property
    def rgba(self) -> Bytes:
        return self.words[..., None].view(np.uint8)

    @property
    def alpha(self) -> Bytes:
        return self.rgba[..., 3]

    def image(self) -> Image.Image:
        return _image(self.words)

    def view(self, box: Box) -> Surface:
        box &= self.box
        return Surface(box, self.words[box.within(self.box)] if not box.empty else self.words[:0, :0], self.leaks)

    def copy(self, box: Box) -> Surface:
        part = self.view(box)
        return Surface(part.box, part.words.copy(), self.leaks)

    def is_all(self, word: int | np.uint32) -> bool:
        return bool(self.words[0, 0] == word and (self.words == word).all())

    def unmixed(self, backdrop: Surface, weight: Bytes) -> Surface:
        """What `backdrop` has to `mix` with, by `weight`, to become this surface."""
        result = Surface.clear(self.box, self.leaks)
        for band in bands(self.box):
            here = band.within(self.box)
            (color, alpha), (old_color, old_alpha) = unpack(self.words[here]), unpack(backdrop.words[here])
            share = np.maximum(to_floats(weight[here]), 1e-3)
            old_alpha *= 1 - share
            added = np.maximum(alpha - old_alpha, 1e-6)
            result.words[here] = pack((color * alpha - old_color * old_alpha) / added, added / share)
        return result

    def fade(self, weight: Bytes) -> None:
        self.alpha[:] = times(self.alpha, weight)

    def paint(
        self,
        source: Surface,
        mode: BlendMode = NORMAL,
        *,
        coverage: Bytes | None = None,
        opacity: float = 1.0,
        fill: float = 1.0,
        gamma: float = 1.0,
    ) -> None:
        """Lay `source` on top. `coverage`, of the source's size, fades it in the way that fill opacity does."""
        for band in bands(self.box & source.box):
            here = band.within(source.box)
            below, above = self.words[band.within(self.box)], source.words[here]
            strength = None if coverage is None else coverage[here]
            if strength is not None and not strength.any():
                continue
            if mode is NORMAL or mode is DISSOLVE:
                above = _faded(above, strength, opacity * fill)
                _over(below, _dissolved(above, band) if mode is DISSOLVE else above, gamma)
                continue
            touched = above > 0xFFFFFF if strength is None else (above > 0xFFFFFF) & (strength > 0)
            backdrop = below[touched]
            if self.leaks:
                self.leaks.add(band, touched & (below < OPAQUE), mode.name)
            fills = np.float32(fill) if strength is None else strength[touched] * np.float32(fill / 255)
            blended = _blend(backdrop, above[touched], mode, opacity, fills)
            below[touched] = blended & ~OPAQUE | backdrop & OPAQUE if self.leaks and self.leaks.dropped else blended

    def mix(self, other: Surface, weight: Bytes | float, gamma: float = 1.0) -> None:
        """Fade towards `other`, transparency included. An array of weights has the other's size."""
        weights = weight if isinstance(weight, np.ndarray) else np.full((1, 1), round(weight * 255), np.uint8)
        weights = np.broadcast_to(weights, other.box.shape)
        for band in bands(self.box & other.box):
            here = band.within(other.box)
            old, new, share = self.words[band.within(self.box)], other.words[here], weights[here]
            np.copyto(old, new, where=share == 255)
            between = (share > 0) & (old != new)
            if between.any():
                old[between] = _mix(old[between], new[between], share[between] * np.float32(1 / 255), gamma)


def bands(box: Box, scale: int = 1) -> Iterator[Box]:
    """Runs of rows that fit the processor's cache, or `scale` times as many."""
    rows = max(1, scale * _BAND_PIXELS // max(1, box.width))
    for top in range(box.top, box.bottom, rows):
        yield Box(box.left, top, box.right, min(box.bottom, top + rows))


def times(a: Bytes, b: Bytes | int) -> Bytes:
    """The product of two coverages."""
    product = a.astype(np.uint16)
    product *= b
    product += 127
    product //= 255
    return product.astype(np.uint8)


def to_bytes(shares: Floats) -> Bytes:
    scaled = shares * np.float32(255)
    scaled += 0.5
    return scaled.clip(0, 255, out=scaled).astype(np.uint8)


def to_floats(values: Bytes) -> Floats:
    floats: Floats = values * np.float32(1 / 255)
    return floats


def placed(values: Bytes, box: Box, wanted: Box, outside: int = 0) -> Bytes:
    """A plane that covers `box`, cut or extended to `wanted`."""
    shared = box & wanted
    if shared == wanted:
        return values[wanted.within(box)]
    result = np.full(wanted.shape, outside, np.uint8)
    if not shared.empty:
        result[shared.within(wanted)] = values[shared.within(box)]
    return result


def occupied(plane: NDArray[np.generic], box: Box) -> Box:
    """The box round what is not zero."""
    rows, columns = np.flatnonzero(plane.any(axis=1)), np.flatnonzero(plane.any(axis=0))
    if not rows.size:
        return Box()
    return Box(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1).moved(box.left, box.top)


def unpack(words: Words) -> tuple[Floats, Floats]:
    """Colour, with its channels first, and alpha."""
    planes = np.moveaxis(words[..., None].view(np.uint8), -1, 0).astype(np.float32, order="C")
    planes /= 255
    return planes[:3], planes[3]


def pack(color: Floats, alpha: Floats) -> Words:
    return np.stack([*to_bytes(color), to_bytes(alpha)], axis=-1).view(np.uint32)[..., 0]


def noise(box: Box) -> Bytes:
    """Evenly spread values that depend only on the place, so every cut of a layer gets the same grain."""
    x, y = np.arange(box.left, box.right).astype(np.uint32), np.arange(box.top, box.bottom).astype(np.uint32)
    state = x * np.uint32(0x9E3779B1) ^ (y * np.uint32(0x85EBCA77))[:, None]
    for _ in range(2):
        state = (state ^ state >> 15) * np.uint32(0x2C1B3C6D)
    return (state >> 24).astype(np.uint8)


def _image(words: Words) -> Image.Image:
    height, width = words.shape
    return Image.frombuffer("RGBA", (width, height), np.ascontiguousarray(words), "raw", "RGBA", 0, 1)


def _faded(words: Words, coverage: Bytes | None, opacity: float) -> Words:
    if coverage is None and opacity == 1:
        return words
    words = words.copy()
    channel = words[..., None].view(np.uint8)[..., 3]
    alpha = channel if coverage is None else times(channel, coverage)
    channel[:] = alpha if opacity == 1 else times(alpha, round(opacity * 255))
    return words


def _dissolved(words: Words, box: Box) -> Words:
    return np.where(words >> 24 > noise(box).clip(0, 254), words | OPAQUE, np.uint32(0))


def _over(below: Words, above: Words, gamma: float) -> None:
    if above.min() >= OPAQUE or not below.any():
        below[:] = above
        return
    result = np.frombuffer(Image.alpha_composite(_image(below), _image(above)).tobytes(), np.uint32)
    if gamma == 1:
        below[:] = result.reshape(below.shape)
        return
    edge = (above > 0xFFFFFF) & (above < OPAQUE)
    mixed = _mix(below[edge], above[edge] | OPAQUE, (above[edge] >> 24).astype(np.float32) / 255, gamma)
    below[:] = result.reshape(below.shape)
    below[edge] = mixed


def _mix(old: Words, new: Words, share: Floats, gamma: float) -> Words:
    (old_color, old_alpha), (new_color, new_alpha) = unpack(old), unpack(new)
    new_alpha *= share
    alpha = old_alpha * (1 - share) + new_alpha
    weight = new_alpha / np.maximum(alpha, 1e-6)
    if gamma == 1:
        return pack(old_color + (new_color - old_color) * weight, alpha)
    return pack((old_color**gamma * (1 - weight) + new_color**gamma * weight) ** (1 / gamma), alpha)


def _blend(below: Words, above: Words, mode: BlendMode, opacity: float, fill: Floats | np.float32) -> Words:
    (backdrop, backdrop_alpha), (source, source_alpha) = unpack(below), unpack(above)
    source_alpha *= opacity
    if mode.neutral is None:
        change = (mode.formula(backdrop, source) - backdrop) * (source_alpha * fill)
    else:
        change = (mode.formula(backdrop, mode.neutral + (source - mode.neutral) * fill) - backdrop) * source_alpha
    bare = source_alpha * fill * (1 - backdrop_alpha)
    alpha = backdrop_alpha + bare
    return pack(((backdrop + change) * backdrop_alpha + source * bare) / np.maximum(alpha, 1e-6), alpha)
