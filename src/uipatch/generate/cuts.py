"""The design's pixels as generation needs them: cut once, as the design shows them, and compared."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from functools import reduce

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from uipatch.design import Design
from uipatch.design.document import Cutout
from uipatch.model import Layer, Rect, UipatchError
from uipatch_assemblers.art import carried_by

NOWHERE = Rect(0, 0, 0, 0)

_VISIBLY_OFF = 16
_FLAWS = ("undrawable", "self-check")


class Cuts:
    """Any number of threads may ask at once."""

    def __init__(self, design: Design, excluded: frozenset[Layer] = frozenset(), strict: bool = False) -> None:
        """With `strict`, a layer that cannot be drawn rightly is an error, as it is for any piece of a blueprint."""
        self.design, self.excluded, self._strict = design, excluded, strict
        self._known: dict[tuple[frozenset[Layer], frozenset[Layer]], Cutout | None] = {}
        self._depths = {layer: depth for depth, layer in enumerate(design.root.walk())}
        self._adjustments = [
            layer
            for layer in self._depths
            if layer.kind == "adjustment" and layer.visible and not layer.clipped and layer not in excluded
        ]

    def shows(self, layer: Layer) -> bool:
        return layer.shown and layer not in self.excluded

    def shown_in(self, layer: Layer) -> Iterator[Layer]:
        """The layer itself, and all below it that shows with it."""
        yield layer
        for child in filter(self.shows, layer.children):
            yield from self.shown_in(child)

    def get(self, layers: Sequence[Layer], others: Set[Layer] = frozenset()) -> Cutout | None:
        """One sprite, without the layers of `others` and under the adjustment layers above it. None if it is empty."""
        without = frozenset(layer for layer in carried_by(layers) if layer in others or layer in self.excluded)
        key = frozenset(layers), without
        if key not in self._known:
            self._known[key] = self._cut(layers, without) if layers else None
        return self._known[key]

    def opacity(self, layer: Layer) -> float:
        """How solid a type layer shows through the groups round it."""
        styled = any(group is not layer and self.design.is_styled(group) for group in layer.lineage())
        cutout = self.get([layer]) if styled else None
        return int(np.asarray(cutout.image)[..., 3].max()) / 255 if cutout else 1.0

    def _cut(self, layers: Sequence[Layer], without: frozenset[Layer]) -> Cutout | None:
        lowest = max(self._depths[layer] for layer in layers)
        named = [*layers, *(layer for layer in self._adjustments if self._depths[layer] < lowest)]
        try:
            return self.design.cut(named, without=without)
        except UipatchError as error:
            flaws = error.diagnostics
            if flaws[0].code == "empty-sprite":
                return None
            if self._strict or flaws[0].code not in _FLAWS:
                raise
        # One odd layer should not hold back a whole panel, which somebody is about to open and finish.
        remedy = "Look at its sprite. If that is wrong, rasterize or merge the layer in Photoshop."
        warnings = tuple(replace(flaw, severity="warning", remedy=remedy) for flaw in flaws)
        try:
            return replace(self.design.cut(named, without=without, check=False), diagnostics=warnings)
        except UipatchError:
            raise UipatchError(*flaws) from None


def enclosing(rects: Iterable[Rect]) -> Rect:
    return reduce(Rect.union, rects, NOWHERE)


def meet(a: Rect, b: Rect) -> bool:
    return a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.y + b.height and b.y < a.y + a.height


def share_inside(inner: Rect, outer: Rect) -> float:
    return inner.intersection(outer).area / max(1.0, inner.area) if meet(inner, outer) else 0.0


def coincidence(a: Rect, b: Rect) -> float:
    """1 for the same rectangle, 0 for two that do not meet."""
    shared = a.intersection(b).area
    return shared / max(1.0, a.area + b.area - shared)


def stacked(cutouts: Iterable[Cutout], box: Rect) -> Image.Image:
    picture = Image.new("RGBA", (round(box.width), round(box.height)))
    for cutout in cutouts:
        picture.alpha_composite(cutout.image, (round(cutout.box.x - box.x), round(cutout.box.y - box.y)))
    return picture


def unlike(a: Image.Image, b: Image.Image) -> NDArray[np.bool_]:
    """Where two images of one size differ visibly."""
    first, second = (np.asarray(image.convert("RGBa")) for image in (a, b))
    return np.asarray((np.maximum(first, second) - np.minimum(first, second)).max(axis=2) > _VISIBLY_OFF)
