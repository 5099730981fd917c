"""uGUI's horizontal, vertical and grid layout groups."""

import math
from collections.abc import Callable

from uipatch.engines.unity.boxes import EXTENTS, Box, Demand
from uipatch.engines.unity.graph import Object

Measure = Callable[[Box, int], Demand]
_FIXED_COLUMNS, _FIXED_ROWS = 1, 2


class Group:
    """One group along one axis, for a given choice of children."""

    def __init__(self, component: Object, box: Box, members: list[Box], axis: int) -> None:
        self.component, self.box, self.members, self.axis = component, box, members, axis

    def padding(self, axis: int) -> tuple[float, float]:
        """Before the first child, and on both sides together."""
        edges = ("Top", "Bottom") if axis else ("Left", "Right")
        before, after = (self.component.number(f"m_Padding.m_{edge}") for edge in edges)
        return before, before + after

    def alignment(self, axis: int) -> float:
        row, column = divmod(self.component.integer("m_ChildAlignment"), 3)
        return (row if axis else column) / 2

    def start(self, axis: int, size: float, needed: float) -> float:
        before, both = self.padding(axis)
        return before + (size - needed - both) * self.alignment(axis)


class Unknown(Group):
    """A script's own kind of group. Its children stay where they were saved, but it would move them back."""

    def demand(self) -> Demand:
        return Demand(-1, -1, -1)

    def arrange(self, size: float) -> None:
        for member in self.members:
            member.placed_by[self.axis] = self.component


class Line(Group):
    def __init__(
        self, component: Object, box: Box, members: list[Box], axis: int, along: bool, measure: Measure
    ) -> None:
        super().__init__(component, box, members[::-1] if component.integer("m_ReverseArrangement") else members, axis)
        extent = EXTENTS[axis]
        self._along = along
        self._spacing = component.number("m_Spacing")
        # Groups always controlled their children's size until there was a field for it.
        self._controls = component.integer(f"m_ChildControl{extent}", 1)
        expands, scales = (component.integer(f"m_Child{name}{extent}") for name in ("ForceExpand", "Scale"))
        self._rows = []
        for member in self.members:
            asked = measure(member, axis) if self._controls else Demand(member.delta[axis], member.delta[axis], 0)
            asked = asked._replace(flexible=max(asked.flexible, expands))
            self._rows.append((member, asked, member.scale[axis] if scales else 1.0))

    def demand(self) -> Demand:
        padding = self.padding(self.axis)[1]
        columns = [[asked[index] * scale for _, asked, scale in self._rows] for index in range(3)]
        if self._along:
            gaps = self._spacing * max(0, len(self._rows) - 1)
            least, preferred, flexible = sum(columns[0]) + gaps, sum(columns[1]) + gaps, sum(columns[2])
        else:
            least, preferred, flexible = (max([0.0, *column]) for column in columns)
        return Demand(least + padding, max(least, preferred) + padding, flexible)

    def arrange(self, size: float) -> None:
        if self._along:
            self._arrange_along(size)
            return
        inner = size - self.padding(self.axis)[1]
        for member, asked, scale in self._rows:
            cell = asked.least if inner < asked.least else min(inner, size if asked.flexible > 0 else asked.preferred)
            self._put(member, self.start(self.axis, size, cell * scale), cell, scale)

    def _arrange_along(self, size: float) -> None:
        total = self.demand()
        offset, padding = self.padding(self.axis)
        surplus = max(0.0, size - total.preferred)
        if surplus and not total.flexible:
            offset = self.start(self.axis, size, total.preferred - padding)
        share = surplus / total.flexible if total.flexible > 0 else 0.0
        slack = total.preferred - total.least
        blend = min(1.0, max(0.0, (size - total.least) / slack)) if slack else 0.0
        for member, asked, scale in self._rows:
            cell = asked.least + (asked.preferred - asked.least) * blend + asked.flexible * share
            self._put(member, offset, cell, scale)
            offset += cell * scale + self._spacing

    def _put(self, member: Box, offset: float, cell: float, scale: float) -> None:
        if not self._controls:
            offset += (cell - member.delta[self.axis]) * self.alignment(self.axis)
        member.put(self.axis, offset, cell if self._controls else None, scale, self.component)


class Grid(Group):
    def __init__(self, component: Object, box: Box, members: list[Box], axis: int, spreads: bool) -> None:
        """With `spreads`, the last cells each start a line of their own where that fills a fixed count of lines."""
        super().__init__(component, box, members, axis)
        self._spreads = spreads
        self._cell, self._spacing = component.pair("m_CellSize"), component.pair("m_Spacing")
        self._fixed_axis = {_FIXED_COLUMNS: 0, _FIXED_ROWS: 1}.get(component.integer("m_Constraint"))
        self._fixed_count = max(1, component.integer("m_ConstraintCount", 2))

    def demand(self) -> Demand:
        count = len(self.members)
        if self._fixed_axis is not None:
            least = preferred = self._capacity(self.axis, 0)
        elif self.axis == 0:
            least, preferred = 1, math.ceil(math.sqrt(count))
        else:
            least = preferred = math.ceil(count / self._capacity(0, self.box.size[0]))
        padding = self.padding(self.axis)[1]
        return Demand(padding + self._length(self.axis, least), padding + self._length(self.axis, preferred), -1)

    def arrange(self, size: float) -> None:
        """Cells get their width first, and their places once the grid's height is known too."""
        if self.axis == 0 or not self.members:
            for member in self.members:
                member.put(0, 0, self._cell[0], 1, self.component)
            return
        sizes, count = (self.box.size[0], size), len(self.members)
        main = self.component.integer("m_StartAxis") % 2
        per_line = max(1, self._capacity(main, sizes[main]))
        lines = min(max(1, self._capacity(1 - main, sizes[1 - main])), math.ceil(count / per_line))
        places = [divmod(index, per_line) for index in range(count)]
        if self._spreads and self._fixed_axis == 1 - main:
            lines = min(self._fixed_count, count)
            # No cell lies so early that those after it could not fill the remaining lines.
            places = [max(place, (lines - count + index, 0)) for index, place in enumerate(places)]
        for axis in (0, 1):
            used = min(per_line, count) if axis == main else lines
            start = self.start(axis, sizes[axis], self._length(axis, used))
            backwards = self.component.integer("m_StartCorner") >> axis & 1
            for member, (line, along) in zip(self.members, places, strict=True):
                place = along if axis == main else line
                offset = (self._cell[axis] + self._spacing[axis]) * (used - 1 - place if backwards else place)
                member.put(axis, start + offset, self._cell[axis], 1, self.component)

    def _capacity(self, axis: int, size: float) -> int:
        """How many cells there is room for along an axis."""
        if self._fixed_axis is not None:
            return self._fixed_count if axis == self._fixed_axis else math.ceil(len(self.members) / self._fixed_count)
        pitch = self._cell[axis] + self._spacing[axis]
        room = size - self.padding(axis)[1] + self._spacing[axis] + 0.001
        return max(1, math.floor(room / pitch) if pitch > 1e-6 else len(self.members))

    def _length(self, axis: int, cells: int) -> float:
        return (self._cell[axis] + self._spacing[axis]) * cells - self._spacing[axis]
