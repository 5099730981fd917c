"""A list's cells: which layer of one stands for which of another, and the grid that they lie on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from uipatch.engines.building import Grid
from uipatch.generate.cuts import enclosing
from uipatch.model import Layer, Rect, Size
from uipatch_assemblers.cells import stem

# Designers place cells by eye. A grid that is off by this share of a cell, up to this many pixels, is meant as one.
_SLOPPY, _MOST_SLOPPY = 0.012, 2
_FARTHEST = 0.5


@dataclass(frozen=True)
class View:
    """One cell, seen through the layers of the cell that the IR describes."""

    twins: dict[Layer, Layer] | None = None
    """None outside a list, where each layer stands for itself."""
    shift: tuple[float, float] = (0, 0)
    """From the described cell to this one."""

    def layers(self, described: Sequence[Layer]) -> list[Layer]:
        """A layer that this cell lacks or hides is left out, unless the described one is hidden too."""
        if self.twins is None:
            return list(described)
        pairs = ((layer, self.twins.get(layer)) for layer in described)
        return [twin for layer, twin in pairs if twin and (twin.shown or not layer.shown)]

    def back(self, rect: Rect) -> Rect:
        """Where something of this cell would lie in the described one."""
        return rect.moved(-self.shift[0], -self.shift[1])


def body(cell: Sequence[Layer]) -> Rect:
    """The box of a cell's largest art, which badges and long words do not move."""
    leaves = [layer for top in cell for layer in _shown(top) if not layer.children and not layer.clipped]
    art = [layer.rect for layer in leaves if layer.kind != "type"]
    return max(art, key=lambda rect: rect.area) if art else enclosing(layer.rect for layer in cell)


def _shown(layer: Layer) -> list[Layer]:
    return [layer, *(*_shown(child) for child in layer.children if child.shown)]


def view_of(described: Sequence[Layer], cell: Sequence[Layer]) -> View:
    home, there = body(described), body(cell)
    view = View({}, (there.x - home.x, there.y - home.y))
    _pair(described, cell, view, max(1.0, math.hypot(*home.size)))
    return view


def _pair(ours: Sequence[Layer], theirs: Sequence[Layer], view: View, reach: float) -> None:
    """The likest two first. Place counts most, since copies often keep no name."""
    assert view.twins is not None

    def distance(i: int, j: int) -> float:
        a, b = ours[i], theirs[j]
        apart = sum(abs(p - q) for p, q in zip(a.rect.edges, view.back(b.rect).edges, strict=True)) / (4 * reach)
        unlike = (stem(a.name) != stem(b.name)) + (a.shown != b.shown) + (a.clipped != b.clipped)
        return apart + 0.1 * unlike + 0.001 * abs(i - j)

    pairs = ((i, j) for i, a in enumerate(ours) for j, b in enumerate(theirs) if _role(a) == _role(b))
    taken = set()
    for cost, i, j in sorted((distance(i, j), i, j) for i, j in pairs):
        if cost <= _FARTHEST and ours[i] not in view.twins and j not in taken:
            view.twins[ours[i]] = theirs[j]
            taken.add(j)
            _pair(ours[i].children, theirs[j].children, view, reach)


def _role(layer: Layer) -> str:
    if layer.kind in ("type", "adjustment"):
        return layer.kind
    return "group" if any(below.kind == "type" for below in layer.walk()) else "art"


def lattice(boxes: Sequence[Rect]) -> Grid | None:
    """The grid, in whole units, that starts at the first of these same-sized boxes and holds them all in order."""
    first = boxes[0]
    slack = min(_MOST_SLOPPY, _SLOPPY * min(first.size))
    columns = next((n for n, box in enumerate(boxes) if abs(box.y - first.y) > slack), len(boxes))
    rows = math.ceil(len(boxes) / columns)
    across = round((boxes[columns - 1].x - first.x) / (columns - 1)) if columns > 1 else first.width
    down = round((boxes[-1].y - first.y) / (rows - 1)) if rows > 1 else first.height
    grid = Grid(columns, first.size, Size(across - first.width, down - first.height))
    places = (grid.place(index).moved(first.x, first.y) for index in range(len(boxes)))
    fits = all(max(abs(a.x - b.x), abs(a.y - b.y)) <= slack for a, b in zip(places, boxes, strict=True))
    return grid if fits and min(grid.gap) >= -_MOST_SLOPPY else None
