"""What differs between two versions of a prefab, node by node: stored values, not their consequences for layout."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from difflib import SequenceMatcher

from jsonpointer import JsonPointer

from uipatch.engines.protocol import FieldTable, Project, Scene
from uipatch.model import Diagnostic, Field, Json, Node
from uipatch.model.values import field_value
from uipatch.patch.guard import covers, differing_leaves

_Keys = dict[str, tuple[Json, Json]]
"""Stored keys that differ, with their old and new values."""


@dataclass(frozen=True, slots=True)
class Difference:
    node: str | None
    """Its path in the new version, or in the old one if it was removed. None for what belongs to no node."""
    field: str
    """A neutral field; `added`, `removed`, `name`, `parent` or `order`; `pixels`; or an engine's stored key."""
    old: Json
    new: Json


@dataclass(frozen=True)
class Version:
    project: Project
    scene: Scene


@dataclass(frozen=True)
class FileDiff:
    """A file that was added has no `before`, and a deleted one no `after`. An image that no node wears has neither."""

    file: str
    before: Version | None
    after: Version | None
    changes: tuple[Difference, ...]


@dataclass(frozen=True)
class Diff:
    files: tuple[FileDiff, ...]
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def changes(self) -> list[Difference]:
        return [*file.changes for file in self.files]

    @property
    def ok(self) -> bool:
        return all(fault.severity != "error" for fault in self.diagnostics)

    def to_json(self) -> dict[str, Json]:
        return {
            "ok": self.ok,
            "diagnostics": [fault.to_json() for fault in self.diagnostics],
            "changes": [asdict(change) | {"file": file.file} for file in self.files for change in file.changes],
        }


def compare(before: Scene, after: Scene, table: FieldTable) -> list[Difference]:
    pairs = pair_nodes(before.root, after.root)
    old_leaves, new_leaves = differing_leaves(before, after)
    keys = _stored_differences(before, after, old_leaves, new_leaves, pairs)
    changes = list(_Comparison(before, after, table, pairs, keys).run())
    plumbing = table.bookkeeping + table.additions
    changes += [Difference(None, key, *values) for key, values in keys[None].items() if not covers(plumbing, key)]
    if changes:
        return changes
    # Whatever could not be put in a node's terms is still a difference.
    return [Difference(None, key, old_leaves.get(key), new_leaves.get(key)) for key in old_leaves | new_leaves]


def pair_nodes(old_root: Node, new_root: Node) -> dict[Node, Node]:
    """From old to new: by id, and where an engine's ids follow the path, by name and then by likeness."""
    new_by_id = {node.id: node for node in new_root.walk()}
    pairs = {node: new_by_id[node.id] for node in old_root.walk() if node.id in new_by_id}
    pairs = {old: new for old, new in pairs.items() if new is not new_root} | {old_root: new_root}
    taken = set(pairs.values())
    strays: dict[object, list[Node]] = defaultdict(list)
    for node in new_root.walk():
        if node not in taken:
            strays[node.name, _likeness(node)].append(node)
    for node in old_root.walk():
        if node in pairs:
            continue
        parent = pairs.get(node.parent) if node.parent else None
        siblings = [child for child in parent.children if child not in taken] if parent else []
        candidates = (
            [other for other in siblings if other.name == node.name]
            or [other for other in strays[node.name, _likeness(node)] if other not in taken]
            or [other for other in siblings if _likeness(other) == _likeness(node) and other.rect == node.rect]
        )
        if candidates:
            pairs[node] = candidates[0]
            taken.add(candidates[0])
    return pairs


def _likeness(node: Node) -> object:
    sprite = node.graphic.sprite if node.graphic else None
    return node.kind, sprite, node.label.text if node.label else None, node.prefab, len(node.children)


def _stored_differences(
    before: Scene,
    after: Scene,
    old_leaves: Mapping[str, Json],
    new_leaves: Mapping[str, Json],
    pairs: Mapping[Node, Node],
) -> dict[Node | None, _Keys]:
    """By node: the new one, or the old one if it was removed."""
    sides: dict[tuple[Node | None, str], tuple[dict[str, Json], dict[str, Json]]] = defaultdict(lambda: ({}, {}))
    renamed = _renaming(pairs)
    for side, (scene, leaves) in enumerate(((before, old_leaves), (after, new_leaves))):
        for pointer, value in leaves.items():
            path = JsonPointer(pointer).parts
            place = scene.locate(path)
            node = scene.nodes.get(place.node or "")
            key = place.key
            if node is None and side == 0:
                key, value = renamed(key), renamed(value) if isinstance(value, str) else value
            values = sides[node and pairs.get(node, node), key][side]
            values[path[-1] if path[-1] not in values else pointer] = value
    keys: dict[Node | None, _Keys] = defaultdict(dict)
    for (node, key), (old, new) in sides.items():
        if old != new:
            single = len(old | new) == 1
            keys[node][key] = (*(next(iter(side.values()), None) if single else side or None for side in (old, new)),)  # type: ignore[assignment]
    return keys


def _renaming(pairs: Mapping[Node, Node]) -> Callable[[str], str]:
    """Puts new paths for old in text that belongs to no node, such as a signal's connection, which follows a rename."""
    paths = {old.path: new.path for old, new in pairs.items() if old.path != new.path}
    known = re.compile("|".join(map(re.escape, sorted(paths, key=len, reverse=True))) or "(?!)")
    return lambda text: known.sub(lambda found: paths[found[0]], text)


@dataclass
class _Comparison:
    before: Scene
    after: Scene
    table: FieldTable
    pairs: Mapping[Node, Node]
    keys: Mapping[Node | None, _Keys]

    def run(self) -> Iterator[Difference]:
        olds = {new: old for old, new in self.pairs.items()}
        swapped = {new for new, old in olds.items() if old.prefab != new.prefab}
        shapes = {new: list(self._reshaping(old, new, olds)) for new, old in olds.items() if new not in swapped}
        reshaped = any(shapes.values())
        for new in self.after.root.walk():
            if new in olds and swapped.isdisjoint(list(new.lineage())[1:] if swapped else ()):
                yield from self._values(olds[new], new, reshaped, new in swapped)
                yield from shapes.get(new, ())

    def _reshaping(self, old: Node, new: Node, olds: Mapping[Node, Node]) -> Iterator[Difference]:
        """The node's name and parent, and the children that it gained, lost or reordered."""

        def stored_here(*nodes: Node) -> bool:
            """Otherwise the change came from a nested prefab's own file."""
            return any(self.keys[below] for node in nodes for below in node.walk())

        if old.name != new.name and (new.parent or self.keys[new]):
            yield Difference(new.path, "name", old.name, new.name)
        if old.parent and new.parent and self.pairs.get(old.parent) is not new.parent:
            yield Difference(new.path, "parent", old.parent.path, new.parent.path)
        for child in old.children:
            if child not in self.pairs and (self.keys[new] or stored_here(child)):
                yield Difference(child.path, "removed", child.prefab or child.kind, None)
        for child in new.children:
            if child not in olds and (self.keys[new] or stored_here(child)):
                yield Difference(child.path, "added", None, child.prefab or child.kind)
        stayed = [self.pairs[c] for c in old.children if c in self.pairs and self.pairs[c].parent is new]
        staying = set(stayed)
        if stayed != (now := [child for child in new.children if child in staying]):
            blocks = SequenceMatcher(None, stayed, now, autojunk=False).get_matching_blocks()
            settled = {*now[block.b : block.b + block.size] for block in blocks}
            for child in now:
                if child not in settled:
                    places = old.children.index(olds[child]) + 1, new.children.index(child) + 1
                    yield Difference(child.path, "order", *places)

    def _values(self, old: Node, new: Node, reshaped: bool, swapped: bool) -> Iterator[Difference]:
        keys, told = self.keys[new], set()
        if swapped and not keys and new.parent and self.keys[new.parent]:  # Mounted on its parent, which stores it.
            yield Difference(new.path, Field.PREFAB.value, old.prefab, new.prefab)
        for field, detail in self._addresses(old, new) if keys else ():
            carried = [key for key in keys if covers(self.table.keys(field, detail), key)]
            values = field_value(old, field, detail), field_value(new, field, detail)
            # Some engines store edges, so a move touches the keys of the size, which layout may have changed too.
            consequence = field in (Field.POSITION, Field.SIZE) and self._same_stored(old, new, field)
            if carried and values[0] != values[1] and not consequence:
                told.update(carried)
                yield Difference(new.path, f"{field} ({detail})" if detail else field.value, *values)
        if [child.prefab for child in old.children] != [child.prefab for child in new.children]:
            told.update(key for key in keys if covers(self.table.keys(Field.PREFAB), key))  # The child tells of these.
        for key, values in keys.items():
            if key not in told and not ((reshaped or swapped) and covers(self.table.structure, key)):
                yield Difference(new.path, key, *values)

    def _same_stored(self, old: Node, new: Node, field: Field) -> bool:
        return bool(self.before.stored(old.id, field) == self.after.stored(new.id, field))

    @staticmethod
    def _addresses(old: Node, new: Node) -> Sequence[tuple[Field, str]]:
        return [*((field, "") for field in Field), *((Field.PREFAB, slot) for slot in old.slots | new.slots)]
