"""Each node's rectangle, as the engine settles it before any script runs.

An edge is its anchor times the parent's size, plus its offset. A container overrides all of that, and a control that
is below its minimum size grows. Wrapped text is as tall as its width allows, so the layout repeats until it settles.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from uipatch.engines.godot.containers import Child, Stack, container_kind, is_managed
from uipatch.engines.godot.dialect import SIDES
from uipatch.engines.godot.minimum import largest, own_minimum
from uipatch.engines.godot.text import Text, has_text
from uipatch.engines.godot.theme import Themes
from uipatch.engines.godot.tree import Element
from uipatch.engines.godot.values import Value, number, numbers
from uipatch.model import Affine, Rect, Size

_MAX_PASSES = 4
# The left, top, right and bottom anchors of each `anchors_preset`, in halves.
_PRESETS = "0000 2020 0202 2222 0101 1010 2121 1212 1111 0002 0020 2022 0222 1012 0121 0022".split()  # noqa: SIM905


@dataclass
class Placement:
    """What a control stores about its rectangle: four anchors, four offsets, and which way each axis grows."""

    anchors: list[float]
    offsets: list[float]
    grow: list[float]

    @classmethod
    def of(cls, element: Element, layers: Iterable[dict[str, Value]]) -> Placement:
        """In Godot 4 some lines rewrite others, so they are replayed in order, scene by scene."""
        placement = cls([0.0] * 4, [0.0] * 4, [1, 1])
        slots = {"grow_horizontal": (placement.grow, 0), "grow_vertical": (placement.grow, 1)}
        for index, side in enumerate(SIDES):
            slots[f"anchor_{side}"] = placement.anchors, index
            slots[element.key(f"offset_{side}")] = placement.offsets, index
        mode: Value = None
        for layer in layers:
            for key, value in layer.items():
                if key in slots:
                    values, index = slots[key]
                    values[index] = number(value)
                elif key == "layout_mode" and (mode := value) == 0:
                    placement.apply_preset(0)
                elif key == "anchors_preset" and mode in (1, 3) and value in range(16):
                    placement.apply_preset(int(value))
        return placement

    def apply_preset(self, preset: int) -> None:
        self.anchors[:] = [int(half) / 2 for half in _PRESETS[preset]]
        for axis in (0, 1):
            start, end = self.anchors[axis], self.anchors[axis + 2]
            length = max(0, self.offsets[axis + 2] - self.offsets[axis]) if preset < 9 else 0
            self.offsets[axis], self.offsets[axis + 2] = -length * start, length * (1 - end)
            self.grow[axis] = 0 if start == 1 else 1 if end == 0 else 2

    def by_key(self, element: Element) -> dict[str, float]:
        keys = [element.key(f"{name}_{side}") for name in ("anchor", "offset") for side in SIDES]
        values = (*self.anchors, *self.offsets, *self.grow)
        return dict(zip((*keys, "grow_horizontal", "grow_vertical"), values, strict=True))

    def moved(self, dx: float, dy: float) -> Placement:
        return replace(self, offsets=[offset + (dx, dy)[index % 2] for index, offset in enumerate(self.offsets)])

    def enlarged(self, wider: float, taller: float) -> Placement:
        left, top, right, bottom = self.offsets
        return replace(self, offsets=[left, top, right + wider, bottom + taller])

    def stored_rect(self, area: Size) -> Rect:
        return Rect.from_edges(*(self.anchors[i] * area[i % 2] + self.offsets[i] for i in range(4)))

    def grown(self, rect: Rect, minimum: Size) -> Rect:
        size = largest(rect.size, minimum)
        shares = [{0: 1, 2: 0.5}.get(int(direction), 0) for direction in self.grow]
        x, y = (rect[axis] - (size[axis] - rect.size[axis]) * shares[axis] for axis in (0, 1))
        return Rect(x, y, *size)


class Layout:
    def __init__(self, root: Element, themes: Themes, canvas: Size) -> None:
        self.themes, self.canvas = themes, canvas
        self._elements = list(root.walk())
        self.texts = {element: Text(element, themes) for element in self._elements if has_text(element)}
        self.placements = {e: Placement.of(e, e.layers) for e in self._elements if e.is_a("Control")}
        self.rects: dict[Element, Rect] = {}
        """Of each control, in its parent's units."""
        self.minimums: dict[Element, Size] = {}
        self._containers: dict[Element, Stack] = {}
        for _ in range(_MAX_PASSES):
            before = dict(self.minimums)
            self._measure()
            if self.minimums == before:
                break
            self._arrange()

    def own_minimum(self, element: Element) -> Size:
        """What its content asks for, without `custom_minimum_size`."""
        size = self.rects[element].size if element in self.rects else None
        if element in self._containers:
            return self._containers[element].minimum(size)
        return own_minimum(element, self.themes, self.texts.get(element), size)

    def _measure(self) -> None:
        for element in reversed(self.placements):
            if kind := container_kind(element):
                managed = (c for c in element.children if is_managed(c) and (c.shown or element.is_a("TabContainer")))
                self._containers[element] = kind(element, self.themes, [Child(c, self.minimums[c]) for c in managed])
            self.minimums[element] = largest(self.own_minimum(element), Size(*element.pair("custom_minimum_size")))

    def _arrange(self) -> None:
        given: dict[Element, Rect] = {}
        for element, placement in self.placements.items():
            wanted = given.get(element) or placement.stored_rect(self.area(element))
            self.rects[element] = rect = placement.grown(wanted, self.minimums[element])
            if container := self._containers.get(element):
                given.update(
                    zip((child.element for child in container.children), container.place(rect.size), strict=True)
                )

    def area(self, element: Element) -> Size:
        """What its anchors are fractions of."""
        parent = element.parent
        if parent is None or element.get("top_level"):
            return self.canvas
        if parent in self.rects:
            return self.rects[parent].size
        if parent.is_a("Node2D"):
            return self.box(parent).size
        viewport = next((e for e in parent.lineage() if e.is_a("Window", "SubViewport")), None)
        return Size(*viewport.pair("size", 100 if viewport.is_a("Window") else 512)) if viewport else self.canvas

    def box(self, element: Element) -> Rect:
        """In its own units. A Sprite2D's lies round its position; a node that draws nothing has an empty one."""
        if element in self.rects:
            return Rect(0, 0, *self.rects[element].size)
        if element.is_a("TouchScreenButton"):
            return Rect(0, 0, *self.themes.texture_size(element.get("texture_normal") or element.get("normal")))
        if element.is_a("Window"):
            return Rect(0, 0, *element.pair("size", 100))
        if not element.is_a("Sprite2D"):
            return Rect(0, 0, 0, 0)
        region = sprite_region(element, self.themes.texture_size(element.get("texture")))
        box = Rect(*element.pair("offset"), *region.size)
        return box.moved(-box.width / 2, -box.height / 2) if element.get("centered", True) else box

    def transform(self, element: Element) -> Affine:
        """From its own units to its parent's."""
        if element not in self.rects:
            # A root CanvasLayer is the canvas itself, wherever it waits to slide in.
            position = element.pair("offset" if element.is_a("CanvasLayer") and element.parent else "position")
            return Affine.translation(*position) @ _turned(element, element.number("rotation"))
        rect = self.rects[element]
        if is_managed(element) and element.shown:  # A container also resets rotation and scale.
            return Affine.translation(rect.x, rect.y)
        (x, y), (across, down) = element.pair("pivot_offset"), element.pair("pivot_offset_ratio")
        x, y = x + across * rect.width, y + down * rect.height
        angle = element.number("rotation") if element.major == 4 else math.radians(element.number("rotation"))
        return Affine.translation(rect.x + x, rect.y + y) @ _turned(element, angle) @ Affine.translation(-x, -y)


def _turned(element: Element, angle: float) -> Affine:
    """Godot saves a scale of zero as 1e-05. A root saved so is a popup that grows when shown, and is read as open."""
    collapsed = 0 if element.parent else 1
    return Affine.rotation(angle) @ Affine.scaling(
        *(s if abs(s) > 1e-4 else collapsed for s in element.pair("scale", 1))
    )


def sprite_region(element: Element, texture: Size) -> Rect:
    """The part of its texture that a Sprite2D shows."""
    whole = Rect(0, 0, *texture)
    if element.get("region_enabled"):
        whole = Rect(*numbers(element.get("region_rect"), 0, 0, 0, 0))
    columns, rows = (max(1, int(element.number(name, 1))) for name in ("hframes", "vframes"))
    row, column = divmod(element.number("frame"), columns)
    width, height = whole.width / columns, whole.height / rows
    return Rect(whole.x + column * width, whole.y + row * height, width, height)
