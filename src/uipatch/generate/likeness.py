"""Small pictures of components, and how alike two are whatever their colours and size."""

import base64
import math
import zlib
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Floats = NDArray[np.float32]

_SIDE = 32
_FAINT = 24
_SAME_COLOR = 0.1


class Thumbnail:
    """What shows of a picture, squeezed into a square."""

    def __init__(self, pixels: bytes, aspect: float) -> None:
        self._bytes, self.aspect = pixels, aspect

    @classmethod
    def of(cls, image: Image.Image) -> Self | None:
        edges = visible_edges(image)
        if edges is None:
            return None
        small = image.crop(edges).convert("RGBa").resize((_SIDE, _SIDE), Image.Resampling.BILINEAR)
        return cls(small.tobytes(), (edges[2] - edges[0]) / (edges[3] - edges[1]))

    def to_text(self) -> str:
        return f"{self.aspect} {base64.b64encode(zlib.compress(self._bytes)).decode()}"

    @classmethod
    def from_text(cls, text: str) -> Self:
        aspect, packed = text.split()
        return cls(zlib.decompress(base64.b64decode(packed)), float(aspect))

    @cached_property
    def _pixels(self) -> Floats:
        return np.frombuffer(self._bytes, np.uint8).reshape(_SIDE, _SIDE, 4).astype(np.float32) / np.float32(255)

    @cached_property
    def _patterns(self) -> Floats:
        """Its edges and its shading, neither of which a new palette moves much. Each is centred and of length 1."""
        colors, alpha = self._pixels[..., :3], self._pixels[..., 3]
        down, across = np.gradient(self._pixels, axis=(0, 1))
        edges = np.sqrt(np.sqrt((down**2 + across**2).sum(axis=2)))
        light = colors.max(axis=2) + colors.min(axis=2)
        shading = light - alpha * light.sum() / alpha.sum().clip(1e-3)
        rows = np.stack([edges.ravel() - edges.mean(), shading.ravel()])
        # The constant makes two plain pictures alike, and keeps their noise from counting as a pattern.
        rows = np.pad(rows, ((0, 0), (0, 1)), constant_values=0.3)
        return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True), np.float32)

    def likeness(self, other: Thumbnail) -> float:
        """From 0 to 1."""
        edges, shading = (self._patterns * other._patterns).sum(axis=1)
        apart = np.abs(self._pixels - other._pixels).mean(axis=(0, 1))
        outline, colors = math.exp(-6 * apart[3]), math.exp(-4 * apart[:3].mean())
        proportions = math.exp(-abs(math.log(self.aspect / other.aspect)))
        return float(0.4 * max(0, edges) + 0.15 * abs(shading) + 0.25 * outline + 0.08 * colors + 0.12 * proportions)

    def share_alike(self, other: Thumbnail) -> float:
        """How much of the two has the same colour."""
        return float((np.abs(self._pixels - other._pixels).max(axis=2) <= _SAME_COLOR).mean())


def visible_edges(image: Image.Image) -> tuple[int, int, int, int] | None:
    return image.getchannel("A").point([0] * _FAINT + [255] * (256 - _FAINT)).getbbox()
