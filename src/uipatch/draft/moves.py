"""Finds what really moved or changed size, and can be made to follow."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from uipatch.draft.deciding import Choice
from uipatch.draft.looks import Looks
from uipatch.draft.sides import Frame, alignments
from uipatch.draft.sources import is_backdrop, without_overscan
from uipatch.draft.targets import Target
from uipatch.model import Field, Node, Rect

_BOTH = (Field.POSITION, Field.SIZE)


class _Move(NamedTuple):
    dx: float = 0
    dy: float = 0
    wider: float = 0
    taller: float = 0


def layout_fields(bound: Mapping[Target, Choice], frame: Frame | None, looks: Looks) -> dict[Target, tuple[Field, ...]]:
    """For the targets that need `layout`: the fields that it may write."""
    if frame is None:
        return {}
    fields: dict[Target, tuple[Field, ...]] = {}
    laid_out: dict[Node, _Move] = {}
    for target in sorted(bound, key=lambda target: (len(list(target.node.lineage())), target.role)):
        node = target.node
        free = tuple(field for field in _BOTH if field in node.writable and field not in node.limits)
        if free and node.parent and node not in laid_out:
            # A node follows its parent, so one that the design left behind has moved too.
            carried = next((laid_out[above] for above in node.lineage() if above in laid_out), _Move())
            if move := _move(target, bound[target], carried, free, frame, looks):
                fields[target], laid_out[node] = free, move
    return fields


def _move(
    target: Target, choice: Choice, carried: _Move, free: Sequence[Field], frame: Frame, looks: Looks
) -> _Move | None:
    """None if the node can be left alone."""
    box, slack = frame.affine.bounds(choice.box), 1 + max(1.0, frame.scale) / 2
    if target.role == "text":
        moved = Field.POSITION in free and _text_moved(target, box, carried)
        return _between(target.node.rect, box)._replace(wider=0, taller=0) if moved else None
    if _stays_anyway(target, choice) or _in_place(target, box, carried, free, slack):
        return None
    # The old art may have had the same shadow, and the node's size includes it.
    box = frame.affine.bounds(without_overscan(looks.sprite_box(choice.layers) or choice.box, choice.layers[0]))
    return None if _in_place(target, box, carried, free, slack) else _between(target.node.rect, box)


def _between(old: Rect, new: Rect) -> _Move:
    (x, y), (new_x, new_y) = old.centre, new.centre
    return _Move(new_x - x, new_y - y, new.width - old.width, new.height - old.height)


def _stays_anyway(target: Target, choice: Choice) -> bool:
    """A backdrop fills the screen as it is, and a bar's or a slider's art is not its node's rectangle."""
    graphic, root = target.node.graphic, list(target.node.lineage())[-1]
    fills_screen = is_backdrop(choice.layers[0]) and target.box.grown(1).contains(root.rect)
    return fills_screen or bool(graphic and (graphic.fill or graphic.box))


def _in_place(target: Target, box: Rect, carried: _Move, free: Sequence[Field], slack: float) -> bool:
    if max(abs(carried.wider), abs(carried.taller)) > slack:
        return False  # Where its anchors would leave it is for the engine to say.
    box = box.moved(-carried.dx, -carried.dy)
    for old in target.boxes:
        move, limit = _between(old, box), slack + 0.004 * max(old.size)
        stayed = Field.POSITION not in free or max(abs(move.dx), abs(move.dy)) <= limit
        if stayed and (Field.SIZE not in free or max(abs(move.wider), abs(move.taller)) <= 2 * limit):
            return True
    return _sits_inside(target, box, slack)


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
