"""How each Container sizes itself round its children, and which cell it gives each of them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from uipatch.engines.godot import defaults
from uipatch.engines.godot.dialect import SIDES
from uipatch.engines.godot.minimum import largest, padded
from uipatch.engines.godot.text import Text
from uipatch.engines.godot.theme import Edges, Themes, inset, padding
from uipatch.engines.godot.tree import Element
from uipatch.model import Rect, Size

FILL, EXPAND, CENTRE, END = 1, 2, 4, 8


class Child(NamedTuple):
    element: Element
    minimum: Size

    def flags(self, axis: int) -> int:
        element = self.element
        if axis == 0:
            return int(element.number("size_flags_horizontal", 0 if element.is_a("VSlider", "VScrollBar") else FILL))
        default = (
            CENTRE if element.is_a("Label") else 0 if element.is_a("HSlider", "ProgressBar", "HScrollBar") else FILL
        )
        return int(element.number("size_flags_vertical", default))

    def weight(self, axis: int) -> float:
        """Its share of spare room."""
        return self.element.number("size_flags_stretch_ratio", 1) if self.flags(axis) & EXPAND else 0

    def fit(self, cell: Rect) -> Rect:
        """Its rectangle in a cell: the whole, or its minimum at the start, middle or end."""
        start, length = [cell.x, cell.y], [cell.width, cell.height]
        for axis in (0, 1):
            flags, spare = self.flags(axis), length[axis] - self.minimum[axis]
            if not flags & FILL:
                start[axis] += spare if flags & END else spare // 2 if flags & CENTRE else 0
                length[axis] = self.minimum[axis]
        return Rect(*start, *length)


class Stack:
    """All children share one cell inside the margins. The other containers vary on this."""

    def __init__(self, element: Element, themes: Themes, children: Sequence[Child]) -> None:
        self.element, self.themes, self.children = element, themes, children

    def margins(self) -> Edges:
        if self.element.is_a("MarginContainer"):
            left, top, right, bottom = (self.themes.constant(self.element, f"margin_{side}") for side in SIDES)
            return left, top, right, bottom
        return self.themes.margins(self.element, "panel")

    def minimum(self, size: Size | None) -> Size:
        """`size` is what it was last given."""
        return padded(largest(*(child.minimum for child in self.children)), padding(self.margins()))

    def cells(self, size: Size) -> list[Rect]:
        return [inset(size, self.margins())] * len(self.children)

    def place(self, size: Size) -> list[Rect]:
        return [child.fit(cell) for child, cell in zip(self.children, self.cells(size), strict=True)]

    @property
    def axis(self) -> int:
        return int(self.element.classes[0].startswith("V") or bool(self.element.get("vertical")))

    def gap(self, axis: int) -> float:
        return self.themes.constant(self.element, "hv"[axis] + "_separation")

    def aligned(self, spare: float) -> float:
        return spare * self.element.number("alignment") // 2


def _oriented(axis: int, along: float, across: float) -> Size:
    return Size(across, along) if axis else Size(along, across)


def _share(minimums: Sequence[float], weights: Sequence[float], room: float) -> list[float]:
    """Lengths in proportion to the weights, where that is above the minimum; whole, with the error carried on."""
    growing = {index for index, weight in enumerate(weights) if weight > 0}
    unit = 0.0
    while growing:
        fixed = sum(minimum for index, minimum in enumerate(minimums) if index not in growing)
        unit = (room - fixed) / sum(weights[index] for index in growing)
        if not (cramped := {index for index in growing if weights[index] * unit < minimums[index]}):
            break
        growing -= cramped
    lengths, error = list(minimums), 0.0
    for index in sorted(growing):
        exact = weights[index] * unit + error
        lengths[index] = math.floor(exact + 1e-6)
        error = exact - lengths[index]
    return lengths


def _starts(first: float, lengths: Sequence[float], gap: float) -> list[float]:
    starts = [first]
    for length in lengths:
        starts.append(starts[-1] + length + gap)
    return starts


def _span(lengths: Sequence[float], gap: float) -> float:
    return sum(lengths) + gap * max(0, len(lengths) - 1)


class Box(Stack):
    def gap(self, axis: int) -> float:
        return self.themes.constant(self.element, "separation")

    def minimum(self, size: Size | None) -> Size:
        along = _span([int(child.minimum[self.axis]) for child in self.children], self.gap(self.axis))
        return _oriented(self.axis, along, largest(*(child.minimum for child in self.children))[1 - self.axis] // 1)

    def cells(self, size: Size) -> list[Rect]:
        return self.line(self.children, size[self.axis] // 1, 0, size[1 - self.axis] // 1)

    def line(self, children: Sequence[Child], length: float, offset: float, thickness: float) -> list[Rect]:
        axis, gap = self.axis, self.gap(self.axis)
        minimums = [int(child.minimum[axis]) for child in children]
        lengths = _share(minimums, [child.weight(axis) for child in children], length - gap * (len(children) - 1))
        starts = _starts(self.aligned(max(0, length - _span(lengths, gap))), lengths, gap)
        pairs = zip(starts, lengths, strict=False)
        return [Rect(*_oriented(axis, start, offset), *_oriented(axis, extent, thickness)) for start, extent in pairs]


class Split(Box):
    def cells(self, size: Size) -> list[Rect]:
        if len(self.children) != 2:
            return super().cells(size)
        axis, gap, (first, second) = self.axis, self.gap(self.axis), self.children
        weights = first.weight(axis), second.weight(axis)
        rest = size[axis] * weights[0] / sum(weights) - gap / 2 if all(w > 0 for w in weights) else 0
        rest = size[axis] - gap if weights[0] and not weights[1] else rest
        wanted = rest + self.element.number("split_offset")
        cut = max(first.minimum[axis], min(wanted, size[axis] - gap - second.minimum[axis])) // 1
        spans = (0, cut), (cut + gap, size[axis] - cut - gap)
        return [Rect(*_oriented(axis, start, 0), *_oriented(axis, extent, size[1 - axis])) for start, extent in spans]


class Flow(Box):
    gap = Stack.gap

    def _lines(self, length: float) -> list[tuple[list[Child], float]]:
        """Each line's children and thickness."""
        lines: list[list[Child]] = []
        used = math.inf
        for child in self.children:
            used += self.gap(self.axis) + child.minimum[self.axis]
            if used > length:
                lines.append([])
                used = child.minimum[self.axis]
            lines[-1].append(child)
        return [(line, max(child.minimum[1 - self.axis] for child in line)) for line in lines]

    def minimum(self, size: Size | None) -> Size:
        along = largest(*(child.minimum for child in self.children))[self.axis]
        thicknesses = [thickness for _, thickness in self._lines(size[self.axis] if size else 1e30)]
        return _oriented(self.axis, along, _span(thicknesses, self.gap(1 - self.axis)))

    def cells(self, size: Size) -> list[Rect]:
        cells, offset = [], 0.0
        for line, thickness in self._lines(size[self.axis]):
            cells += self.line(line, size[self.axis], offset, thickness)
            offset += thickness + self.gap(1 - self.axis)
        return cells


class Grid(Stack):
    def _slot(self, index: int) -> tuple[int, int]:
        row, column = divmod(index, max(1, int(self.element.number("columns", 1))))
        return column, row

    def _tracks(self, axis: int) -> tuple[list[float], list[float]]:
        """The minimum of each column or row, and whether it expands."""
        minimums: dict[int, float] = {}
        weights: dict[int, float] = {}
        for index, child in enumerate(self.children):
            track = self._slot(index)[axis]
            minimums[track] = max(minimums.get(track, 0), int(child.minimum[axis]))
            weights[track] = max(weights.get(track, 0), bool(child.flags(axis) & EXPAND))
        return list(minimums.values()), list(weights.values())

    def minimum(self, size: Size | None) -> Size:
        return Size(*(_span(self._tracks(axis)[0], self.gap(axis)) for axis in (0, 1)))

    def cells(self, size: Size) -> list[Rect]:
        lengths = []
        for axis in (0, 1):
            minimums, weights = self._tracks(axis)
            room = size[axis] - self.gap(axis) * (len(minimums) - 1)
            # Columns that no child reaches still take their share of the spare room.
            empty = max(0, min(1024, int(self.element.number("columns", 1))) - len(minimums)) if axis == 0 else 0
            lengths.append(_share(minimums + [0] * empty, weights + [1] * empty, room))
        xs, ys = (_starts(0, lengths[axis], self.gap(axis)) for axis in (0, 1))
        slots = map(self._slot, range(len(self.children)))
        return [Rect(xs[column], ys[row], lengths[0][column], lengths[1][row]) for column, row in slots]


class Centre(Stack):
    def minimum(self, size: Size | None) -> Size:
        return Size(0, 0) if self.element.get("use_top_left") else super().minimum(size)

    def cells(self, size: Size) -> list[Rect]:
        width, height = (0, 0) if self.element.get("use_top_left") else size
        sizes = (child.minimum for child in self.children)
        return [Rect((width - least.width) // 2, (height - least.height) // 2, *least) for least in sizes]


class AspectRatio(Stack):
    def cells(self, size: Size) -> list[Rect]:
        ratio = self.element.number("ratio", 1) or 1
        by_width = size.width / ratio
        heights = (by_width, size.height, min(by_width, size.height), max(by_width, size.height))
        height = heights[int(self.element.number("stretch_mode", 2)) % 4]
        across, down = (self.element.number(f"alignment_{axis}", 1) / 2 for axis in ("horizontal", "vertical"))
        sizes = (largest(Size(height * ratio, height), child.minimum) for child in self.children)
        return [Rect((size.width - s.width) * across, (size.height - s.height) * down, *s) for s in sizes]


class Scroll(Stack):
    def _mode(self, axis: int) -> float:
        """0 is off, 1 shows a bar when needed, 2 always, and 3 never."""
        name = ("horizontal", "vertical")[axis]
        return self.element.number(f"{name}_scroll_mode", self.element.number(f"scroll_{name}_enabled", 1))

    def _bars(self, size: Size | None) -> Size:
        """The width of the upright bar and the height of the other, where they show."""
        content = super().minimum(size)
        shows = [self._mode(a) in (2, 4) or (self._mode(a) == 1 and size and content[a] > size[a]) for a in (1, 0)]
        return Size(*(defaults.SCROLL_BAR[self.element.major] if shown else 0 for shown in shows))

    def minimum(self, size: Size | None) -> Size:
        content, frame, bars = super().minimum(size), padding(self.margins()), self._bars(size)
        return Size(*(frame[axis] if self._mode(axis) else content[axis] + bars[axis] for axis in (0, 1)))

    def cells(self, size: Size) -> list[Rect]:
        view, bars = inset(size, self.margins()), self._bars(size)
        room = view.width - bars.width, view.height - bars.height
        return [
            Rect(view.x, view.y, *(max(c.minimum[a], room[a] if c.flags(a) & EXPAND else 0) for a in (0, 1)))
            for c in self.children
        ]


class Tabs(Stack):
    def place(self, size: Size) -> list[Rect]:
        return self.cells(size)  # A page fills it, whatever its size flags.

    def margins(self) -> Edges:
        left, top, right, bottom = super().margins()
        return left, top + tab_bar_height(self.element, self.themes), right, bottom


def tab_bar_height(tabs: Element, themes: Themes) -> float:
    if not (tabs.get("tabs_visible", True) and tabs.children):
        return 0
    return Text(tabs, themes).height + padding(themes.margins(tabs, "tab_selected")).height


_CONTAINERS = {
    "BoxContainer": Box,
    "SplitContainer": Split,
    "FlowContainer": Flow,
    "GridContainer": Grid,
    "CenterContainer": Centre,
    "AspectRatioContainer": AspectRatio,
    "ScrollContainer": Scroll,
    "TabContainer": Tabs,
    "MarginContainer": Stack,
    "PanelContainer": Stack,
}


def container_kind(element: Element) -> type[Stack] | None:
    return next((_CONTAINERS[name] for name in element.classes if name in _CONTAINERS), None)


def is_managed(element: Element) -> bool:
    """Its parent sets its position and size, whatever it stores."""
    if element.get("top_level") or not element.is_a("Control") or element.is_a("Popup"):
        return False
    return element.parent is not None and container_kind(element.parent) is not None
