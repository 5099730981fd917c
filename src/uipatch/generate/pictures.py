"""Cut art in the prefab's units."""

from collections.abc import Sequence, Set
from functools import reduce
from itertools import takewhile
from typing import NamedTuple

from PIL import Image

from uipatch.design.finishing import reframe, resize
from uipatch.design.slicing import find_bands, stretch
from uipatch.generate.cells import View
from uipatch.generate.cuts import Cuts, meet
from uipatch.generate.labels import can_be_live
from uipatch.model import Affine, Border, Diagnostic, Layer, Rect


class Picture(NamedTuple):
    image: Image.Image
    box: Rect

    def over(self, box: Rect) -> Image.Image:
        return self.image if box == self.box else reframe(self.image, self.box, box)

    def on(self, box: Rect) -> Picture:
        """Centred on the box, unless it lies on it already."""
        dx, dy = (round(a - b) for a, b in zip(box.centre, self.box.centre, strict=True))
        return self if meet(self.box, box) else self._replace(box=self.box.moved(dx, dy))

    def filled(self, value: float) -> Picture:
        """A bar that shows this share of its length, drawn out to all of it without moving what shows."""
        band, _ = find_bands([self.image])
        width = round(self.box.width / value)
        cap = band.after if band else 0
        image = stretch(self.image, Border(self.image.width - cap - 1, 0, cap, 0), (width, self.image.height))
        return Picture(image, self.box._replace(width=width))


class Pictures:
    def __init__(self, cuts: Cuts, scale: float) -> None:
        self._cuts, self.frame = cuts, Affine.scaling(scale, scale)
        self.diagnostics: list[Diagnostic] = []

    def place(self, rect: Rect) -> Rect:
        """From the design's pixels to whole units."""
        left, top, right, bottom = map(round, self.frame.bounds(rect).edges)
        return Rect(left, top, max(1, right - left), max(1, bottom - top))

    def of(self, described: Sequence[Layer], view: View, others: Set[Layer] = frozenset()) -> Picture | None:
        """These layers as one cell has them, placed in the described cell. None if they draw nothing there."""
        layers = view.layers(described)
        if _is_cut_off(layers) and [layer.rect.size for layer in layers] == [layer.rect.size for layer in described]:
            layers, view = list(described), View()  # A scroll view's mask hides part of it.
        cutout = self._cuts.get(layers, others)
        if cutout is None:
            return None
        self.diagnostics += cutout.diagnostics
        box = self.place(view.back(cutout.box))
        return Picture(cutout.image if box.size == cutout.image.size else resize(cutout.image, *box.size), box)

    def art_of(self, members: Sequence[Layer], view: View) -> Picture | None:
        """All that these layers show at rest, but for the words that become labels."""
        shown = [layer for layer in members if layer.shown] or members
        inside = (*self._cuts.shown_in(layer) for layer in shown)
        return self.of([b for b in inside if (b in shown or b.kind == "type") and not can_be_live(b)], view)


def clear(box: Rect) -> Image.Image:
    return Image.new("RGBA", (max(1, round(box.width)), max(1, round(box.height))))


def _is_cut_off(layers: Sequence[Layer]) -> bool:
    return any(unmasked_box(layer) != layer.rect for layer in layers if not layer.clipped)


def unmasked_box(layer: Layer) -> Rect:
    """The part of a layer's box that its groups' masks leave."""
    groups = takewhile(lambda member: member.shown, layer.lineage())
    return reduce(Rect.intersection, (group.rect for group in groups if group.kind == "group"), layer.rect)
