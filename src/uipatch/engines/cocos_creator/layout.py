"""Runs Widgets and Layouts.

Here y points up, and a position is the node's anchor measured from its parent's anchor. Pairs are indexed by axis.
"""

import math
from dataclasses import dataclass
from itertools import accumulate

from uipatch.engines.cocos_creator.parts import Entity, Part
from uipatch.model import Affine, Size

X, Y = AXES = 0, 1
# By axis, a Widget's flags and margins for the low edge, the centre and the high edge.
_WIDGET_FLAGS = (8, 16, 32), (4, 2, 1)
_WIDGET_MARGINS = ("left", "horizontalCenter", "right"), ("bottom", "verticalCenter", "top")
LOW, CENTRE, HIGH = range(3)
_ROW, _COLUMN, _GRID = 1, 2, 3
_RESIZE_CONTAINER, _RESIZE_CHILDREN = 1, 2
_PADDINGS = ("paddingLeft", "paddingRight"), ("paddingBottom", "paddingTop")
_MAX_PASSES = 6


@dataclass(slots=True)
class Box:
    position: list[float]
    size: list[float]
    anchor: list[float]
    scale: list[float]
    rotation: Affine

    @property
    def to_parent(self) -> Affine:
        (sx, sy), turn = self.scale, self.rotation
        return Affine(turn.a * sx, turn.b * sx, turn.c * sy, turn.d * sy, *self.position)


def saved_box(entity: Entity) -> Box:
    node, transform = entity.node, entity.transform
    size = transform.size("contentSize") if transform else [0.0, 0.0]
    anchor = transform.vector("anchorPoint", 0.5) if transform else [0.5, 0.5]
    if node.modern:
        quaternion = node.vector("lrot", 0, "xyz") + node.vector("lrot", 1, "w")
        return Box(node.vector("lpos"), size, anchor, node.vector("lscale", 1), _flattened(*quaternion))
    if trs := node.trs:
        position, scale = trs[:2], trs[7:9]
    else:
        position = node.vector("position")
        scale = node.vector("scale", 1) if node.struct("scale") else [node.number(f"scale{axis}", 1) for axis in "XY"]
    degrees = node.vector("eulerAngles", 0, "z")[0] or -node.number("rotationX")
    rotation = _flattened(*trs[3:7]) if trs and not degrees else Affine.rotation(math.radians(degrees))
    return Box(position, size, anchor, scale, rotation)


def _flattened(x: float, y: float, z: float, w: float) -> Affine:
    """A quaternion's rotation as the UI's camera sees it."""
    return Affine(1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * y - z * w), 1 - 2 * (x * x + z * z))


def pinned(entity: Entity, axis: int) -> dict[int, str]:
    """The margins by which a Widget holds the node on an axis, by side."""
    widget = entity.enabled("Widget")
    flags = int(widget.number("alignFlags")) if widget and entity.transform else 0
    sides = [side for side in (LOW, CENTRE, HIGH) if flags & _WIDGET_FLAGS[axis][side]]
    sides = [LOW, HIGH] if LOW in sides and HIGH in sides else [CENTRE] if CENTRE in sides else sides
    return {side: _WIDGET_MARGINS[axis][side] for side in sides}


def stretched(entity: Entity, axis: int) -> bool:
    return len(pinned(entity, axis)) == 2


class Arrangement:
    """A Layout component's settings."""

    def __init__(self, part: Part) -> None:
        self.part = part
        kind = part.number("layoutType")
        self.grid = kind == _GRID
        self.main = int(part.number("startAxis") == 1) if self.grid else {_ROW: X, _COLUMN: Y}.get(int(kind))
        """The axis that the children follow each other on; None if it only wraps them."""
        self.resize = part.number("resizeMode" if part.modern else "resize")

    @classmethod
    def of(cls, entity: Entity | None) -> Arrangement | None:
        part = entity.enabled("Layout") if entity and entity.transform else None
        return cls(part) if part else None

    def places(self, axis: int) -> bool:
        return self.main is not None and (self.grid or axis == self.main or bool(self.part.get("isAlign")))

    def sizes_children(self, axis: int) -> bool:
        return self.resize == _RESIZE_CHILDREN and (self.grid or axis == self.main)

    def sizes_itself(self, axis: int) -> bool:
        wraps = self.main is None and not self.part.modern
        return self.resize == _RESIZE_CONTAINER and (
            wraps or (self.main is not None and (axis == self.main) != self.grid)
        )

    def backwards(self, axis: int) -> bool:
        return self.part.number("verticalDirection", 1) == 1 if axis else self.part.number("horizontalDirection") == 1

    def spacing(self, axis: int) -> float:
        return self.part.number("spacingY" if axis else "spacingX")

    def padding(self, axis: int) -> list[float]:
        """Before the first child, and after the last."""
        edges = [self.part.number(name, self.part.number("padding")) for name in _PADDINGS[axis]]
        return edges[::-1] if self.backwards(axis) else edges

    def per_line(self, count: int) -> int:
        """A grid's fixed number of children to a line, or 0."""
        constraint, number = self.part.number("constraint"), int(self.part.number("constraintNum", 2))
        if constraint not in (1, 2) or number <= 0:
            return 0
        return math.ceil(count / number) if (constraint == 1) == (self.main == X) else number

    def scale(self, box: Box, axis: int) -> float:
        return abs(box.scale[axis]) if self.part.get("affectedByScale") else 1.0

    def extent(self, box: Box, axis: int) -> float:
        return box.size[axis] * self.scale(box, axis)


class Layout:
    """Every node's box. Hidden branches are laid out as they would be once shown."""

    def __init__(self, root: Entity, boxes: dict[Entity, Box], screen: Size) -> None:
        self.boxes = boxes
        self._screen = screen
        entities = list(root.walk())
        self._pins = {e: [pinned(e, axis) for axis in AXES] for e in entities[1:] if e.enabled("Widget")}
        self._arranged = {e: arrangement for e in reversed(entities) if (arrangement := Arrangement.of(e))}

    def run(self) -> None:
        """Widgets work from the top down and Layouts from the bottom up, so they take turns until all is still."""
        self._align_all()
        for _ in range(_MAX_PASSES if self._arranged else 0):
            before = [tuple(box.size) for box in self.boxes.values()]
            for entity, arrangement in self._arranged.items():
                self._arrange(entity, arrangement)
            self._align_all()
            if before == [tuple(box.size) for box in self.boxes.values()]:
                return

    def frame(self, entity: Entity, axis: int) -> tuple[float, float, float]:
        """What a Widget aligns to: its low edge in the parent's space, its length, and its unit in the parent's."""
        widget, parent = entity.enabled("Widget"), entity.parent
        assert widget is not None
        assert parent is not None
        named = widget.target("target")
        target, offset, scale = parent, 0.0, 1.0
        while named and target is not named.entity and target.parent:
            offset += self.boxes[target].position[axis]
            scale *= self.boxes[target].scale[axis] or 1.0
            target = target.parent
        box = self.boxes[target]
        if target.transform is None and target.parent:
            return -offset / scale, self._screen[axis], 1 / scale
        return (-box.anchor[axis] * box.size[axis] - offset) / scale, box.size[axis], 1 / scale

    def margin_unit(self, entity: Entity, axis: int, margin: str) -> float:
        """What a margin of 1 measures in the parent's units; it may be a fraction of the target."""
        widget = entity.enabled("Widget")
        _, length, unit = self.frame(entity, axis)
        return unit if widget and widget.get(f"isAbs{margin[0].upper()}{margin[1:]}", True) else unit * length

    def _align_all(self) -> None:
        for entity, pins in self._pins.items():
            for axis in AXES:
                if pins[axis]:
                    self._align(entity, axis, pins[axis])

    def _align(self, entity: Entity, axis: int, pins: dict[int, str]) -> None:
        widget, box = entity.enabled("Widget"), self.boxes[entity]
        assert widget is not None
        start, length, unit = self.frame(entity, axis)
        at = {
            side: start
            + length * unit * side / 2
            + widget.number(margin) * self.margin_unit(entity, axis, margin) * (-1 if side == HIGH else 1)
            for side, margin in pins.items()
        }
        scale = abs(box.scale[axis])
        if len(at) == 2 and scale:
            box.size[axis] = (at[HIGH] - at[LOW]) / scale
        anchor, side = box.anchor[axis] if box.scale[axis] >= 0 else 1 - box.anchor[axis], min(at)
        box.position[axis] = at[side] + (anchor - side / 2) * box.size[axis] * scale

    def _arrange(self, entity: Entity, arrangement: Arrangement) -> None:
        own, main = self.boxes[entity], arrangement.main
        children = [self.boxes[child] for child in entity.children if child.active and child.transform]
        if main is None or not children:
            return
        _resize_children(arrangement, own, children, main)
        lines = _break_lines(arrangement, own, children, main) if arrangement.grid else [children]
        for line in lines:
            _stack(arrangement, own, [[box] for box in line], main)
        if arrangement.grid:
            _stack(arrangement, own, lines, 1 - main)
        elif arrangement.places(1 - main):
            for box in children:
                box.position[1 - main] = 0


def _resize_children(arrangement: Arrangement, own: Box, children: list[Box], main: int) -> None:
    room = own.size[main] - sum(arrangement.padding(main)) - (len(children) - 1) * arrangement.spacing(main)
    for axis in filter(arrangement.sizes_children, AXES):
        length = arrangement.part.size("cellSize", 40)[axis] if arrangement.grid else room / len(children)
        for box in children:
            box.size[axis] = length / (arrangement.scale(box, axis) or 1)


def _break_lines(arrangement: Arrangement, own: Box, children: list[Box], main: int) -> list[list[Box]]:
    per_line, spacing = arrangement.per_line(len(children)), arrangement.spacing(main)
    room = own.size[main] - sum(arrangement.padding(main))
    lines: list[list[Box]] = [[]]
    used = 0.0
    for box in children:
        extent = arrangement.extent(box, main)
        if lines[-1] and (len(lines[-1]) == per_line if per_line else used + extent > room + 1e-6):
            lines.append([])
            used = 0.0
        lines[-1].append(box)
        used += extent + spacing
    return lines


def _stack(arrangement: Arrangement, own: Box, groups: list[list[Box]], axis: int) -> None:
    """Put the groups one after another along an axis. The members of a group start together."""
    spacing, (lead, trail) = arrangement.spacing(axis), arrangement.padding(axis)
    lengths = (max(arrangement.extent(box, axis) for box in group) + spacing for group in groups)
    starts = list(accumulate(lengths, initial=lead))
    if arrangement.sizes_itself(axis):
        own.size[axis] = starts[-1] - spacing + trail
    backwards = arrangement.backwards(axis)
    edge = (backwards - own.anchor[axis]) * own.size[axis]
    for group, start in zip(groups, starts, strict=False):
        for box in group:
            inset = 1 - box.anchor[axis] if backwards else box.anchor[axis]
            if axis != arrangement.main:
                # Across a grid's lines the engine takes the anchor from one end, whichever way the lines run.
                inset = 1 - box.anchor[axis] if arrangement.part.modern else box.anchor[axis]
            box.position[axis] = edge + (-1 if backwards else 1) * (start + inset * arrangement.extent(box, axis))
