"""Finds what really moved or changed size, and can be made to follow."""

from collections.abc import Mapping
from typing import NamedTuple

from uipatch.draft.deciding import Choice
from uipatch.draft.sides import Frame, alignments
from uipatch.draft.sources import is_backdrop
from uipatch.draft.targets import Target
from uipatch.model import Field, Node, Rect

_BOTH = (Field.POSITION, Field.SIZE)


class _Move(NamedTuple):
    dx: float = 0
    dy: float = 0
    wider: float = 0
    taller: float = 0


def layout_fields(bound: Mapping[Target, Choice], frame: Frame | None) -> dict[Target, tuple[Field, ...]]:
    """For the targets that need `layout`: the fields that it may write."""
    fields: dict[Target, tuple[Field, ...]] = {}
    laid_out: dict[Node, _Move] = {}
    for target in sorted(bound, key=lambda target: (len(list(target.node.lineage())), target.role)) if frame else ():
        assert frame is not None
        node, choice = target.node, bound[target]
        free = tuple(field for field in _BOTH if field in node.writable and field not in node.limits)
        if not free or node.parent is None or node in laid_out:
            continue
        # A node follows its parent, so one that the design left behind has moved too.
        carried = next((laid_out[above] for above in node.lineage() if above in laid_out), _Move())
        box = frame.affine.bounds(choice.box)
        if target.role == "text":
            needed = Field.POSITION in free and _text_moved(target, box, carried)
        else:
            needed = _image_needs(target, choice, box, carried, free, 1 + max(1.0, frame.scale) / 2)
        if needed:
            fields[target] = free
            move = _between(node.rect, box)
            laid_out[node] = move if target.role == "image" else move._replace(wider=0, taller=0)
    return fields


def _between(old: Rect, new: Rect) -> _Move:
    (x, y), (new_x, new_y) = old.centre, new.centre
    return _Move(new_x - x, new_y - y, new.width - old.width, new.height - old.height)


def _image_needs(
    target: Target, choice: Choice, box: Rect, carried: _Move, free: tuple[Field, ...], slack: float
) -> bool:
    graphic, root = target.node.graphic, list(target.node.lineage())[-1]
    if graphic and (graphic.fill or graphic.box):
        return False  # The art is not the node's rectangle.
    if is_backdrop(choice.layers[0]) and target.box.grown(1).contains(root.rect):
        return False
    if max(abs(carried.wider), abs(carried.taller)) > slack:
        return True  # Where its anchors would leave it is for the engine to say.
    box = box.moved(-carried.dx, -carried.dy)
    if _sits_inside(target, box, slack):
        return False
    for old in target.boxes:
        move, limit = _between(old, box), slack + 0.004 * max(old.size)
        stayed = Field.POSITION not in free or max(abs(move.dx), abs(move.dy)) <= limit
        if stayed and (Field.SIZE not in free or max(abs(move.wider), abs(move.taller)) <= 2 * limit):
            return False
    return True


def _sits_inside(target: Target, box: Rect, slack: float) -> bool:
    """An icon of another shape in the middle of the same slot has not moved."""
    slot, graphic = target.box, target.node.graphic
    move, shares = _between(slot, box), (box.width / slot.width, box.height / slot.height)
    centred = abs(move.dx) <= slack + 0.05 * slot.width and abs(move.dy) <= slack + 0.05 * slot.height
    plate = graphic is None or graphic.sprite is None or any(graphic.sprite.border)
    return centred and slot.grown(slack).contains(box) and not plate and (bool(target.inked) or min(shares) < 0.85)


def _text_moved(target: Target, ink: Rect, carried: _Move) -> bool:
    """Ink is not a text's box, so only a shift of half a letter, under any likely alignment, counts."""
    box, limit = target.box.moved(carried.dx, carried.dy), 0.45 * target.em
    return not any(
        abs(box.x + (box.width - ink.width) * across - ink.x) <= limit + abs(carried.wider * (across - 0.5))
        and abs(box.y + (box.height - ink.height) * down - ink.y) <= limit + abs(carried.taller * (down - 0.5))
        for across, down in alignments(target)[:4]
    )
