"""Thumbnails of the old art and of the design's layers, and how alike two are."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from uipatch.design import Cutout, Design
from uipatch.engines.protocol import Project
from uipatch.model import Affine, Layer, Node, Rect, UipatchError
from uipatch.preview import Painter

Floats = NDArray[np.float64]

_SIDE = 16
_OLD_ART_SIDE = 192
_FAINT = 8


class Look:
    """The visible part of a picture, squeezed into a small square."""

    def __init__(self, image: Image.Image) -> None:
        small = image.resize((_SIDE, _SIDE), Image.Resampling.BOX, _ink(image, solid=True), reducing_gap=2)
        pixels = np.asarray(small, np.float64).reshape(-1, 4) / 255
        self.alpha: Floats = pixels[:, 3]
        self.colors: Floats = pixels[:, :3] * pixels[:, 3:]

    @cached_property
    def mean(self) -> Floats:
        """The average colour of what shows."""
        mean: Floats = self.colors.sum(0) / max(1e-6, self.alpha.sum())
        return mean

    @property
    def opaque(self) -> bool:
        return bool(self.alpha.mean() > 0.97)

    @property
    def dims(self) -> bool:
        """An even veil over whatever is behind it."""
        return not self.opaque and bool(np.ptp(self.alpha) < 0.1) and not self.busy

    @property
    def blank(self) -> bool:
        """One flat white, grey or black."""
        return bool(np.ptp(self.colors) < 0.02)

    @property
    def busy(self) -> bool:
        """More like a picture than like a flat colour or a gradient."""
        grey = self.colors.mean(1).reshape(_SIDE, _SIDE)[1:-1, 1:-1]
        return bool(np.abs(np.diff(np.diff(grey, axis=0), axis=1)).mean() > 0.008)

    @property
    def signature(self) -> str:
        """The colour of each quarter, as three hexadecimal digits."""
        quarters = self.colors.reshape(2, _SIDE // 2, 2, _SIDE // 2, 3).mean((1, 3))
        return "".join(f"{round(channel * 15):x}" for channel in quarters.ravel().tolist())

    @cached_property
    def _patterns(self) -> Floats:
        """The silhouette and the shading, each of length 1 unless it is too plain to tell anything."""
        rows = np.stack([self.alpha, (self.colors - self.mean * self.alpha[:, None]).mean(1)])
        rows -= rows.mean(1, keepdims=True)
        patterns: Floats = rows / np.maximum(np.linalg.norm(rows, axis=1), [0.2 * _SIDE, 0.04 * _SIDE])[:, None]
        return patterns

    def same_shape(self, other: Look) -> float:
        """From 0 to 1, whatever the colours."""
        return float(np.clip(((self._patterns * other._patterns).sum(1).max() - 0.7) / 0.25, 0, 1))

    def same_colors(self, other: Look) -> float:
        difference = np.abs(self.colors - other.colors).mean() + np.abs(self.alpha - other.alpha).mean() / 2
        return float(np.exp(-((difference / 0.07) ** 2)))


def signature_likeness(a: str, b: str) -> float:
    """From 0 to 1."""
    return max(0.0, 1 - sum(abs(int(x, 16) - int(y, 16)) for x, y in zip(a, b, strict=True)) / len(a) / 1.5)


class Looks:
    """Draws each picture once, when it is first asked for."""

    def __init__(self, project: Project, design: Design) -> None:
        self._painter, self._design = Painter(project), design
        self._old: dict[object, Image.Image | None] = {}
        self._looks: dict[object, Look | None] = {}

    def inked(self, node: Node) -> list[Rect]:
        """The boxes round the node's old art, with and without its soft edges, in the root's units."""
        image, rect = self._art(node, None), node.rect
        if image is None:
            return []
        to_root = Affine(rect.width / image.width, 0, 0, rect.height / image.height, rect.x, rect.y)
        boxes = dict.fromkeys(_ink(image, solid) for solid in (True, False))
        return [to_root.bounds(Rect.from_edges(*edges)) for edges in boxes if edges]

    def old(self, node: Node, state: str | None = None) -> Look | None:
        if (node, state) not in self._looks:
            image = self._art(node, state)
            self._looks[node, state] = Look(image) if image else None
        return self._looks[node, state]

    def new(self, layers: Sequence[Layer]) -> Look | None:
        """None if the layers draw nothing."""
        key = frozenset(layers)
        if key not in self._looks:
            cutout = self._cut(layers)
            self._looks[key] = Look(cutout.image) if cutout else None
        return self._looks[key]

    def sprite_box(self, layers: Sequence[Layer]) -> Rect | None:
        """Unlike the layers' own box, it has their shadows and strokes, and not their transparent margins."""
        cutout = self._cut(layers)
        return cutout.box if cutout else None

    def _cut(self, layers: Sequence[Layer]) -> Cutout | None:
        try:
            return self._design.cut(layers, check=False)
        except UipatchError:
            return None

    def _art(self, node: Node, state: str | None) -> Image.Image | None:
        key = node.graphic, node.size, node.transform[:4], state and (node, state)
        if key not in self._old:
            scale = min(1.0, _OLD_ART_SIDE / max(1.0, *node.rect.size))
            self._old[key] = self._painter.art(node, state=state, scale=scale)
        return self._old[key]


def _ink(image: Image.Image, solid: bool) -> tuple[int, int, int, int] | None:
    alpha = image.getchannel("A")
    least = max(1, int(np.asarray(alpha).max()) // 2) if solid else _FAINT
    return alpha.point([0] * least + [255] * (256 - least)).getbbox()
