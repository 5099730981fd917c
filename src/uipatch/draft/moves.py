"""Finds what really moved or changed size, and can be made to follow."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from uipatch.draft.deciding import Choice
from uipatch.draft.looks import Looks
from uipatch.draft.sides import Frame, alignments
from uipatch.draft.sources import is_backdrop, overlap, without_overscan
from uipatch.draft.targets import Target
from uipatch.model import Field, Node, Rect

_BOTH = (Field.POSITION, Field.SIZE)


class _Move(NamedTuple):
    dx: float = 0
    dy: float = 0
    wider: float = 0
    taller: float = 0


class Layout(NamedTuple):
    """What a `layout` piece may write."""

    node: Node
    """The target's own, or the undrawn parent, such as a button, whose plate the target is."""
    fields: tuple[Field, ...]


def find_layouts(bound: Mapping[Target, Choice], frame: Frame | None, looks: Looks) -> dict[Target, list[Layout]]:
    """For the targets whose layers have moved or changed size."""
    return _Placer(bound, frame, looks).run() if frame else {}


class _Placer:
    def __init__(self, bound: Mapping[Target, Choice], frame: Frame, looks: Looks) -> None:
        self.bound, self.frame, self.looks = bound, frame, looks
        self.slack = 1 + max(1.0, frame.scale) / 2
        self.moves: dict[Node, _Move] = {}
        self.stuck: set[Node] = set()
        """Nodes that moved in the design and cannot follow. What lies on them has to stay with them."""

    def run(self) -> dict[Target, list[Layout]]:
        steps = [(target.node, target) for target in self.bound if target.node.parent]
        layouts: dict[Target, list[Layout]] = {}
        for node, target in sorted([*steps, *self._holders().items()], key=lambda step: len(list(step[0].lineage()))):
            if node not in self.moves and (fields := self._place(node, target)):
                layouts.setdefault(target, []).append(Layout(node, fields))
        return layouts

    def _holders(self) -> dict[Node, Target]:
        """Nodes with no layer of their own, each with the image below it that has its rectangle."""
        drawn = {target.node for target in self.bound}
        holders: dict[Node, Target] = {}
        for target in (target for target in self.bound if target.role == "image"):
            for above in list(target.node.lineage())[1:-1]:
                shift = _between(above.rect, target.box)
                if above in drawn or overlap(above.rect, target.box) < 0.7 or max(map(abs, shift[:2])) > self.slack:
                    break
                holders.setdefault(above, target)
        return holders

    def _place(self, node: Node, target: Target) -> tuple[Field, ...]:
        wanted = _BOTH if node is target.node else (Field.POSITION,)
        free = [field for field in wanted if field in node.writable and field not in node.limits]
        # The game places the clones of a template, wherever that lies.
        if not self.stuck.isdisjoint(node.lineage()) or (target.template and node is target.hidden_by):
            free = [field for field in free if field is not Field.POSITION]
        # A node follows its parent, so one that the design left behind has moved too.
        carried = next((self.moves[above] for above in node.lineage() if above in self.moves), _Move())
        pinned = target.role == "image" and Field.POSITION not in free and not _fills_root(target)
        if pinned and self._move(target, carried, [Field.POSITION]):
            self.stuck.add(node)
        move = self._move(target, carried, free) if free else None
        if move is None:
            return ()
        shift = move if Field.POSITION in free else carried
        self.moves[node] = _Move(shift.dx, shift.dy, *(move[2:] if Field.SIZE in free else (0, 0)))
        return tuple(free)

    def _move(self, target: Target, carried: _Move, free: Sequence[Field]) -> _Move | None:
        """None if the node can be left alone."""
        choice, to_root = self.bound[target], self.frame.affine.bounds
        box = to_root(choice.box)
        if target.role == "text":
            moved = Field.POSITION in free and _text_moved(target, box, carried)
            return _between(target.node.rect, box)._replace(wider=0, taller=0) if moved else None
        if _stays_anyway(target, choice) or _in_place(target, box, carried, free, self.slack):
            return None
        # The old art may have had the same shadow, and the node's size includes it.
        box = to_root(without_overscan(self.looks.sprite_box(choice.layers) or choice.box, choice.layers[0]))
        return None if _in_place(target, box, carried, free, self.slack) else _between(target.node.rect, box)


def _between(old: Rect, new: Rect) -> _Move:
    (x, y), (new_x, new_y) = old.centre, new.centre
    return _Move(new_x - x, new_y - y, new.width - old.width, new.height - old.height)


def _stays_anyway(target: Target, choice: Choice) -> bool:
    """A backdrop fills the screen as it is, and a bar's or a slider's art is not its node's rectangle."""
    graphic = target.node.graphic
    return (is_backdrop(choice.layers[0]) and _fills_root(target)) or bool(graphic and (graphic.fill or graphic.box))


def _fills_root(target: Target) -> bool:
    root = list(target.node.lineage())[-1].rect
    return not root.empty and target.box.grown(1).contains(root)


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
