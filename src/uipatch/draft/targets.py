"""The prefab's side of a match: each image and label that a piece could take."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from uipatch.draft.looks import Looks
from uipatch.draft.names import is_template
from uipatch.model import Affine, Field, Node, Rect

Role = Literal["image", "text"]


@dataclass(frozen=True, eq=False)
class Target:
    node: Node
    role: Role
    boxes: tuple[Rect, ...]
    """Where a design could have it, in the root's units. The first is its whole box."""
    inked: tuple[Rect, ...] = ()
    """Those that the old art covers, where it leaves a margin."""
    hidden_by: Node | None = None
    """The node itself, or the ancestor, that keeps it off screen as saved."""
    out_of_view: bool = False
    """Beyond the edge of the screen or of a scroll view."""

    @property
    def box(self) -> Rect:
        return self.boxes[0]

    @property
    def em(self) -> float:
        """A label's font size, in the root's units."""
        return max(1.0, self.node.label.font_size * self.node.transform.scale[1]) if self.node.label else 1.0

    @property
    def template(self) -> bool:
        """Hidden only because it is the cell that the game clones, which a design does show."""
        cell = self.hidden_by
        if cell is None or cell.parent is None:
            return False
        return cell.parent.kind == "scroll" or is_template(cell.name)

    @property
    def blank(self) -> bool:
        """An image that draws nothing even when it is shown, such as a mask or a hit area."""
        graphic = self.node.graphic
        if self.role == "text":
            return False
        return not graphic or bool(graphic.unseen) or not graphic.tint.a or not (graphic.sprite or graphic.plate)


def find_targets(root: Node, looks: Looks) -> list[Target]:
    """In the order of drawing."""
    return sorted(_targets(root, None, None, looks), key=lambda target: target.node.z)


def _targets(node: Node, hidden_by: Node | None, window: Rect | None, looks: Looks) -> Iterator[Target]:
    # A popup is often saved inactive or faded out, for code to open.
    if node.parent and not (node.shown and node.modulate.a > 0):
        hidden_by = node
    out_of_view = bool(window and not window.empty and window.intersection(node.rect.grown(1)).empty)
    if Field.SPRITE in node.writable:
        own = node.graphic.box or node.box if node.graphic else node.box
        if not (box := node.transform.bounds(own)).empty:
            inked = tuple(ink for ink in looks.inked(node) if _differs(ink, box))
            partial = [part for part in _parts(node, own, window) if _differs(part, box)]
            yield Target(node, "image", (box, *inked, *partial), inked, hidden_by, out_of_view)
    if Field.TEXT in node.writable and node.label and all(node.transform.scale):
        yield Target(node, "text", (node.transform.bounds(node.label.box or node.box),), (), hidden_by, out_of_view)
    if node.clips or node.parent is None:
        window = node.rect.intersection(window) if window and not window.empty else node.rect
    for child in node.children:
        yield from _targets(child, hidden_by, window, looks)


def _parts(node: Node, own: Rect, window: Rect | None) -> Iterator[Rect]:
    """A designer may draw only what shows of a bar, or of something that the screen or a scroll view cuts off."""
    if node.graphic and node.graphic.fill:
        yield (node.transform @ Affine(own.width, 0, 0, own.height, own.x, own.y)).bounds(node.graphic.fill)
    if window:
        yield node.transform.bounds(own).intersection(window)


def _differs(part: Rect, box: Rect) -> bool:
    return not part.empty and (part.width < box.width * 0.98 or part.height < box.height * 0.98)
