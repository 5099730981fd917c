"""Reads and writes a part's stored keys: in the part itself, or in an override if it belongs to a nested prefab."""

from typing import NamedTuple

from uipatch.engines.cocos_creator.draft import Draft
from uipatch.engines.cocos_creator.overrides import add_override, stored_path
from uipatch.engines.cocos_creator.parts import Override, Part, spellings
from uipatch.engines.cocos_creator.syntax import Object, Objects, as_list, same
from uipatch.model import Json

_ABSENT = object()


class Cell(NamedTuple):
    """A place that can hold a value."""

    part: Part
    path: tuple[str, ...]

    def name(self, path: tuple[str, ...]) -> str:
        return ".".join((self.part.label, *path))

    def holds(self, path: tuple[str, ...]) -> bool:
        """Whether an override with this path sets the cell or something in it."""
        return stored_path(self.part, path)[: len(self.path)] == self.path


def cells_of(part: Part, name: str) -> list[Cell]:
    """Every key that may hold a property."""
    return [Cell(part, (key,)) for key in spellings(name)[: 1 if part.modern else None]]


def _usual_key(part: Part, name: str) -> str:
    """For a property that a part lacks in every spelling."""
    if part.modern or name == "isSystemFontUsed":
        return f"_{name}"
    notifying = part.role in ("Button", "RichText") or name in ("string", "file", "horizontalAlign")
    return f"_N${name}" if notifying else f"_{name}"


def contents(objects: Objects, cells: list[Cell]) -> Object:
    """What the open file itself holds in the cells, by name. An empty cell is left out."""
    found = {}
    for cell in cells:
        if cell.part.index is not None:
            found[cell.name(cell.path)] = _read(objects, objects.objects[cell.part.index], cell.path)
        found |= {cell.name(o.path): _read(objects, o.value, ()) for o in cell.part.overrides if cell.holds(o.path)}
    return {name: value for name, value in found.items() if value is not _ABSENT}


def _read(objects: Objects, value: Json, path: tuple[str, ...]) -> Json:
    for step in path:
        members = {str(at): item for at, item in enumerate(as_list(value))} or objects.follow(value)
        value = members.get(step, _ABSENT)
    return value if objects.index(value) is None else objects.follow(value)


class Store:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._written: dict[tuple[Part, str], Json] = {}
        self._overrides: dict[Part, list[Override]] = {}

    def get(self, part: Part, name: str) -> Json:
        """A property's value, with the writes so far."""
        return self._written.get((part, name), part.get(name))

    def set(self, part: Part, name: str, value: Json, default: Json = None) -> None:
        """Write a property to each of its keys that the part has, unless the value is in effect already."""
        cells = cells_of(part, name)
        present = [cell for cell in cells if cell.path[0] in part.values]
        current = [part.values[cell.path[0]] for cell in present] or [default]
        if (part, name) in self._written:
            current = [self._written[part, name]]
        if all(same(held, value) for held in current):
            return
        self._written[part, name] = value
        for cell in present or [Cell(part, (_usual_key(part, name),))]:
            self.put(cell, value)

    def put(self, cell: Cell, value: Json) -> None:
        if cell.part.address is None:
            self._put_own(cell, value)
            return
        overrides = self._overrides_in(cell)
        whole = [override for override in overrides if stored_path(cell.part, override.path) == cell.path]
        self._drop_overrides(cell, [override for override in overrides if override not in whole])
        self._put_override(cell, whole[-1].path if whole else cell.path, value)

    def restore(self, cells: list[Cell], stored: Object) -> None:
        """Make `contents` give `stored`."""
        for cell in cells:
            if cell.part.index is not None:
                self._put_own(cell, stored.get(cell.name(cell.path), _ABSENT))
            elif cell.part.address is not None:
                self._restore_overrides(cell, stored)

    def _restore_overrides(self, cell: Cell, stored: Object) -> None:
        prefix = cell.name(()) + "."
        named = {
            tuple(name.removeprefix(prefix).split(".")): v for name, v in stored.items() if name.startswith(prefix)
        }
        wanted = {path: v for path, v in named.items() if cell.holds(path)}
        self._drop_overrides(cell, [override for override in self._overrides_in(cell) if override.path not in wanted])
        for path, value in wanted.items():
            self._put_override(cell, path, value)

    def _put_own(self, cell: Cell, value: Json) -> None:
        draft, index = self.draft, cell.part.index
        assert index is not None
        if same(_read(draft, draft.objects[index], cell.path), value):
            return
        holder: Json = draft.edit(index)
        for step in cell.path[:-1]:
            holder = draft.inner(holder, _subscript(holder, step))
        if value is not _ABSENT:
            holder[_subscript(holder, cell.path[-1])] = value
        elif isinstance(holder, dict):
            del holder[cell.path[-1]]

    def _put_override(self, cell: Cell, path: tuple[str, ...], value: Json) -> None:
        assert cell.part.address is not None
        existing = [override for override in self._overrides_in(cell) if override.path == path]
        if existing:
            self.draft.edit(existing[-1].position)["value"] = value
        else:
            instance, target = cell.part.address
            position = add_override(self.draft, instance, target, path, value)
            self._overrides[cell.part].append(Override(position, target, path, value))

    def _overrides_in(self, cell: Cell) -> list[Override]:
        current = self._overrides.setdefault(cell.part, list(cell.part.overrides))
        return [override for override in current if cell.holds(override.path)]

    def _drop_overrides(self, cell: Cell, overrides: list[Override]) -> None:
        assert cell.part.address is not None
        for override in overrides:
            self.draft.unlist(cell.part.address[0], "propertyOverrides", [override.position])
            self._overrides[cell.part].remove(override)


def _subscript(holder: Json, step: str) -> str | int:
    return int(step) if isinstance(holder, list) else step
