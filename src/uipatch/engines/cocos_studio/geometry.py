"""Cocos Studio stores a node's place three times: in units, as fractions of its parent, and as four margins.

On each axis the node's flags choose one value that governs its position and one that governs its size, as in the
runtime's `LayoutComponent::refreshLayout`. The other values follow from those. They are not idle, since a game that
never calls `doLayout` reads `Position` and `Size` whatever the flags say. Old files hold stale ones.

Here y points up, from the parent's bottom left corner.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from uipatch.engines.cocos_studio.document import Document, Item
from uipatch.engines.cocos_studio.rewrite import Rewriter
from uipatch.engines.cocos_studio.table import MARGINS
from uipatch.model import Edit, Field, Restore, Shift, Size

GEOMETRY = (Field.SIZE, Field.POSITION)
_UNSEEN = 5e-5

# Size drivers that are no single key: the sum of both margins, and the size of the PageView that holds a page.
_BOTH_MARGINS, _PAGE = "Margins", "Page"


class _Keys(NamedTuple):
    position: str
    size: str
    pre_position: str
    pre_size: str
    near: str
    far: str

    def values_for(self, position: float, size: float, anchor: float, room: float) -> dict[str, float]:
        near = position - anchor * size
        fractions = (position / room, size / room) if room else (0.0, 0.0)
        return dict(zip(self, (position, size, *fractions, near, room - near - size), strict=True))


_X = _Keys("Position.X", "Size.X", "PrePosition.X", "PreSize.X", "LeftMargin", "RightMargin")
_Y = _Keys("Position.Y", "Size.Y", "PrePosition.Y", "PreSize.Y", "BottomMargin", "TopMargin")
AXES = (_X, _Y)


@dataclass(frozen=True, slots=True)
class Axis:
    keys: _Keys
    values: Mapping[str, float]
    anchor: float
    room: float
    """The parent's length."""
    position_driver: str
    size_driver: str

    @property
    def size(self) -> float:
        return self._settled(self.keys.size, self._governed_size())

    @property
    def position(self) -> float:
        """Of the anchor."""
        return self.position_at(self.size)

    def position_at(self, size: float) -> float:
        """Where the anchor comes to lie if the node has this size."""
        return self._settled(self.keys.position, self._governed_position(size))

    def _governed_position(self, size: float) -> float:
        keys, value = self.keys, self.values[self.position_driver]
        if self.position_driver == keys.near:
            return value + self.anchor * size
        if self.position_driver == keys.far:
            return self.room - value - (1 - self.anchor) * size
        return value * self.room if self.position_driver == keys.pre_position else value

    def _governed_size(self) -> float:
        if self.size_driver == _BOTH_MARGINS:
            return max(0.0, self.room - self.values[self.keys.near] - self.values[self.keys.far])
        if self.size_driver == _PAGE:
            return self.room
        return self.values[self.size_driver] * (self.room if self.size_driver == self.keys.pre_size else 1)

    def _settled(self, key: str, governed: float) -> float:
        """A fraction has only four decimals, so a stored length that agrees with it is the more exact."""
        return self.values[key] if self.agrees(key, governed) else governed

    def agrees(self, key: str, value: float) -> bool:
        """Is the stored value this one, but for the editor's rounding?"""
        is_fraction = key in (self.keys.pre_position, self.keys.pre_size)
        return abs(self.values[key] - value) <= (2e-4 if is_fraction else 0.01 + abs(self.room) * 1e-4)

    def followers(self) -> dict[str, float]:
        """What each value that governs nothing ought to be."""
        implied = self.keys.values_for(self.position, self.size, self.anchor, self.room)
        implied |= {self.keys.position: self._governed_position(self.size), self.keys.size: self._governed_size()}
        drivers = (self.position_driver, self.keys.far if self.size_driver == _BOTH_MARGINS else self.size_driver)
        return {key: value for key, value in implied.items() if key in self.values and key not in drivers}

    def governing(self, of_size: bool) -> dict[str, float]:
        """The value behind the size or the position, which no change to the other or to the parent disturbs."""
        if of_size and self.size_driver == _BOTH_MARGINS:
            return {self.keys.far: round(self.values[self.keys.near] + self.values[self.keys.far], 4)}
        driver = self.size_driver if of_size else self.position_driver
        return {} if driver == _PAGE else {driver: self.values[driver]}

    def governed_by(self, values: Mapping[str, float], of_size: bool) -> Axis:
        """The reverse of `governing`. Keys of the other axis are passed over."""
        near, far = self.keys.near, self.keys.far
        changes = {key: value for key, value in values.items() if key in self.values}
        if self.size_driver == _BOTH_MARGINS:
            total = changes.pop(far) if of_size and far in changes else self.values[near] + self.values[far]
            changes[far] = round(total - changes.get(near, self.values[near]), 4)
        return self.changed(changes)

    def placed(self, position: float, size: float, of_size: bool, document: Document) -> Axis:
        """With the size or the position set, both in what governs it and in its own key."""
        driver, own = (self.size_driver, self.keys.size) if of_size else (self.position_driver, self.keys.position)
        wanted = self.keys.values_for(position, size, self.anchor, self.room) | {_BOTH_MARGINS: self.room - size}
        if driver in (self.keys.pre_position, self.keys.pre_size) and not self.room:
            return self
        key = self.keys.far if driver == _BOTH_MARGINS else driver
        return self.governed_by({key: document.rounded(wanted[driver]), own: document.rounded(wanted[own])}, of_size)

    def changed(self, values: Mapping[str, float]) -> Axis:
        return replace(self, values={**self.values, **values})

    def following(self, old: Axis, document: Document) -> Axis:
        """With the followers that were up to date in `old` kept so. Stale ones stay as they are."""
        axis, before = self, old.followers()
        # The size comes first and the position second, since each settles what the next is derived from.
        for key in sorted(before, key=lambda key: (key != self.keys.size, key != self.keys.position)):
            value = axis.followers()[key]
            if value != before[key] and old.agrees(key, before[key]) and self.values[key] == old.values[key]:
                axis = axis.changed({key: document.rounded(value)})
        return axis


def axes_of(document: Document, item: Item, room: Size, parent: Item | None) -> tuple[Axis, Axis]:
    is_page = parent is not None and parent.ctype == "PageView"
    arranged = parent is None or parent.ctype in ("PageView", "ListView")

    def axis(keys: _Keys, letter: str, direction: str, length: str, extent: float) -> Axis:
        element = item.element
        stored = keys if document.version >= (2, 1) else keys[:4]
        edge = element.get(f"{direction}Edge") if keys.near in stored else None
        stretches = element.flag(f"Stretch{length}Enable") and keys.near in stored
        position, size = keys.position, keys.size
        if stretches or element.flag(f"Percent{length}Enable") or element.flag(f"Percent{length}Enabled"):
            size = keys.pre_size
        if edge == "BothEdge":
            position, size = (keys.near, _BOTH_MARGINS) if stretches else (keys.pre_position, size)
        elif edge in ("RightEdge", "TopEdge"):
            position = keys.far
        elif edge in ("LeftEdge", "BottomEdge") or stretches:
            position = keys.near
        elif element.flag(f"PositionPercent{letter}Enabled") or element.flag(f"PositionPercent{letter}Enable"):
            position = keys.pre_position
        if arranged and size != _BOTH_MARGINS:
            position = keys.position
        size = _PAGE if is_page else size if parent else keys.size
        values = {key: element.number(key) for key in stored}
        return Axis(keys, values, element.number(f"AnchorPoint.Scale{letter}"), extent, position, size)

    return axis(_X, "X", "Horizontal", "Width", room.width), axis(_Y, "Y", "Vertical", "Height", room.height)


def spelt(document: Document, key: str, value: float) -> str | None:
    """None where the editor leaves the key out: zero margins, and in later versions zero positions too."""
    is_margin = key in MARGINS
    if is_margin and document.version < (2, 1):
        return None
    is_optional = is_margin or ("Position" in key and document.version >= (2, 3))
    return None if is_optional and not value else document.spell_exactly(value)


def room_in(item: Item, size: Size) -> Size:
    """What a node's children are laid out in: for a ScrollView, its inner container."""
    if item.ctype != "ScrollView":
        return size
    inner = (item.element.number(f"InnerNodeSize.{side}") for side in ("Width", "Height"))
    return Size(*map(max, inner, size, strict=True))


class Geometry:
    """The axes of each of a file's own nodes."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def _walk(self, adjust: Callable[[Item, Axis, int], Axis]) -> dict[Item, tuple[Axis, Axis]]:
        """Parents come first, and children see them as adjusted."""
        found = {}
        stack: list[tuple[Item, Size, Item | None]] = [(self._document.root, Size(0, 0), None)]
        while stack:
            item, room, parent = stack.pop()
            x, y = axes_of(self._document, item, room, parent)
            x, y = found[item] = adjust(item, x, 0), adjust(item, y, 1)
            inner = room_in(item, Size(x.size, y.size))
            stack += [(child, inner, item) for child in item.children]
        return found

    @cached_property
    def axes(self) -> dict[Item, tuple[Axis, Axis]]:
        return self._walk(lambda _item, axis, _index: axis)

    def room_in(self, item: Item) -> Size:
        return room_in(item, Size(*(axis.size for axis in self.axes[item])))

    def stored(self, item: Item, field: Field) -> dict[str, float]:
        x, y = self.axes[item]
        return x.governing(field is Field.SIZE) | y.governing(field is Field.SIZE)

    def write(self, out: Rewriter, edits: Mapping[tuple[str, Field, str], Edit]) -> None:
        """Write the edits, and all that follows from them in their nodes and below."""

        def adjust(item: Item, axis: Axis, index: int) -> Axis:
            for field in GEOMETRY:
                if edit := edits.get((item.id, field, "")):
                    axis = self._edited(axis, index, edit)
            old = self.axes[item][index]
            if axis != old:
                axis = axis.following(old, self._document)
                for key, value in axis.values.items():
                    if value != old.values[key]:
                        out.set(item.element, key, spelt(self._document, key, value))
            return axis

        self._walk(adjust)

    def _edited(self, axis: Axis, index: int, edit: Edit) -> Axis:
        value = edit.value
        if isinstance(value, Restore):
            return axis.governed_by(value.stored, edit.field is Field.SIZE)
        if isinstance(value, Size) and abs(value[index] - axis.size) >= _UNSEEN:
            return axis.placed(axis.position, value[index], True, self._document)
        if isinstance(value, Shift) and abs(value[index]) >= _UNSEEN:
            return axis.placed(axis.position + (value.dx, -value.dy)[index], axis.size, False, self._document)
        return axis

    def explained(self, item: Item, other: Geometry, twin: Item) -> Iterator[str]:
        """The keys that differ between two versions of a node only because what they follow differs."""
        for axis, other_axis in zip(self.axes[item], other.axes[twin], strict=True):
            if axis != other_axis:
                theirs = other_axis.followers()
                for key, value in axis.followers().items():
                    if (
                        theirs.get(key, value) != value
                        and axis.agrees(key, value)
                        and other_axis.agrees(key, theirs[key])
                    ):
                        yield key
