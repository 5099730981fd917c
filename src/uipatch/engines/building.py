"""The finished tree that an engine spells as a new prefab, and the geometry that every engine needs for it.

All choices are made before an engine sees it. Lengths are in the prefab's units, from the parent's top left, y down.
"""

import hashlib
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from uipatch.model import Field, Label, NewSprite, Rect, Size
from uipatch.model.tree import Tree

PartKind = Literal["panel", "image", "label", "button", "toggle", "progress", "grid", "scroll", "instance"]
"""
- `panel` draws nothing.
- `image` draws `sprite` over its rectangle, as a 9-slice if that has a border.
- `label` draws `label` in its rectangle, and has no children. Words that need more room spill over it.
- `button` draws `sprite`, if it has one, and swaps it for those in `states`.
- `toggle` draws `sprite`, and `states[Field.SELECTED]` while it is on. Neither has a border.
- `progress` draws the left `value` of `sprite`, which has no border. Its track is another part.
- `grid` lays out its children as `grid` says. They are all of one size, and their rectangles already agree with it.
- `scroll` cuts off and scrolls its one child, which starts at its top left. It shows no bars.
- `instance` is `prefab`, under this name, with this rectangle and these anchors. It has no children, and no
  opacity of its own.

Only buttons, toggles and scroll views take the pointer.
"""

Hold = Literal["start", "center", "end", "stretch"]
"""What a part keeps its distance to, along one axis, when its parent changes size. `start` is the left or the top."""

_FRACTIONS: dict[Hold, tuple[float, float]] = {"start": (0, 0), "center": (0.5, 0.5), "end": (1, 1), "stretch": (0, 1)}


class Anchors(NamedTuple):
    x: Hold = "center"
    y: Hold = "center"


class Edges(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def y_up(self) -> Edges:
        """Distances as an engine counts them whose y points up."""
        return Edges(self.left, 0 - self.top, self.right, 0 - self.bottom)


class Grid(NamedTuple):
    """Cells fill each row from the left, and rows from the top, with no padding. A list has one row or one column."""

    columns: int
    cell: Size
    gap: Size

    def place(self, index: int) -> Rect:
        row, column = divmod(index, self.columns)
        return Rect(column * (self.cell.width + self.gap.width), row * (self.cell.height + self.gap.height), *self.cell)


@dataclass(eq=False, kw_only=True)
class Part(Tree):
    """Children are drawn in order, over their parent. Siblings' names differ, and hold only letters, digits and `_`.

    The root is never an instance. Its rectangle starts at zero, and it either stretches both ways or is centred.
    """

    kind: PartKind = "panel"
    rect: Rect
    anchors: Anchors = field(default_factory=Anchors)
    opacity: float = 1.0
    """Of the part and all below it."""
    sprite: NewSprite | None = None
    """At one pixel a unit. It may be an old image of the project, whose sidecar then stays as it is."""
    states: dict[Field, NewSprite] = field(default_factory=dict)
    """Each has the size and border of `sprite`."""
    label: Label | None = None
    """It has no `box`, `best_fit` or `markup`."""
    value: float = 0.0
    """How full a bar is, from 0 to 1. A toggle is on at 1."""
    grid: Grid | None = None
    scrolls: tuple[bool, bool] = (False, False)
    """Sideways, and up and down."""
    prefab: str | None = None
    """A file of the project, perhaps a pending one. What an instance overrides is spliced in afterwards, as edits."""

    def seed(self, file: str, role: str = "") -> bytes:
        """Sixteen random-looking bytes for an id, the same on every run. `role` tells one part's objects apart."""
        return hashlib.sha256("\0".join((file, self.path, role)).encode()).digest()[:16]

    @property
    def room(self) -> Size:
        """The parent's size. A root lies in a room of its own size."""
        return (self.parent or self).rect.size

    @property
    def fractions(self) -> Edges:
        """Where each edge is anchored, as a share of the parent's width or height from its top left."""
        (left, right), (top, bottom) = _FRACTIONS[self.anchors.x], _FRACTIONS[self.anchors.y]
        return Edges(left, top, right, bottom)

    @property
    def offsets(self) -> Edges:
        """How far each edge lies to the right of its anchor, or below it."""
        spans = (*self.room, *self.room)
        return Edges(*(e - share * span for e, share, span in zip(self.rect.edges, self.fractions, spans, strict=True)))

    @property
    def margins(self) -> Edges:
        """How far each edge lies inside the same edge of the parent."""
        return Edges(self.rect.x, self.rect.y, self.room.width - self.rect.right, self.room.height - self.rect.bottom)

    def centre_from(self, x: float, y: float) -> tuple[float, float]:
        """The part's centre with y up, from the point at these shares of the parent's size from its bottom left."""
        (across, down), (width, height) = self.rect.centre, self.room
        return across - x * width, height - down - y * height

    def cover(self, name: str, sprite: NewSprite | None = None) -> Part:
        """A child that fills this part, for an engine that needs a node of its own for a tick mark or a viewport."""
        return Part(
            name=name,
            kind="image" if sprite else "panel",
            rect=Rect(0, 0, *self.rect.size),
            anchors=Anchors("stretch", "stretch"),
            sprite=sprite,
            parent=self,
            path=f"{self.path}/#{name}",
        )


@runtime_checkable
class Builder(Protocol):
    """A `Project` that can write new prefabs."""

    def build(self, file: str, root: Part) -> bytes:
        """A linked tree as the project's editor would save it at `file`, the same on every run.

        The sidecars of the prefab and of its sprites are made with `workspace.create`.
        """
