"""The proof that nothing else changed.

The guard believes neither the assemblers nor the engine's splice. It sees only the blueprint's grants, the field
table, and the two files as they parse.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

import jsonpatch
from jsonpointer import JsonPointer

from uipatch.blueprint.protection import protection
from uipatch.engines.protocol import FieldTable, Place, Scene
from uipatch.model import STATE_FIELDS, Diagnostic, Field, Json, Node
from uipatch.patch.resolve import Task
from uipatch.workspace import Workspace

Grants = Mapping[str, set[tuple[Field, str]]]
"""By node id: the fields that may change, with their details."""

_FORBIDDEN_NAME = re.compile(r'[<>:"|?*\\]|[. ]$|^(?:con|prn|aux|nul|(?:com|lpt)[1-9]) *(?:\.|$)', re.IGNORECASE)
_REMEDY = "Nothing was written. This is a fault in an assembler or an engine, not in the blueprint; please report it."


@dataclass(frozen=True)
class Verdict:
    patch: tuple[Json, ...]
    """The RFC 6902 operations from the old file's data to the new one's."""
    faults: tuple[Diagnostic, ...]


def grants_of(tasks: Iterable[Task]) -> Grants:
    """What the pieces cover: their targets and their lists' cells."""
    return grants_on(
        (task.binding.node, field, detail)
        for task in tasks
        for field in task.fields
        for detail in task.assembler.details(task.binding.options)
    )


def grants_on(fields: Iterable[tuple[Node, Field, str]]) -> Grants:
    """An image's fields reach its control, which holds the states and, in some engines, a copy of the rest."""
    grants: dict[str, set[tuple[Field, str]]] = defaultdict(set)
    for node, field, detail in fields:
        grants[node.id].add((field, detail))
        if node.control and field in (Field.SPRITE, Field.TINT, *STATE_FIELDS.values()):
            grants[node.control.id].add((field, detail))
    return grants


def judge(before: Scene, after: Scene, table: FieldTable, grants: Grants, kept: frozenset[str]) -> Verdict:
    patch = data_patch(before, after)
    faults = []
    for operation in patch:
        kind, path = operation["op"], JsonPointer(operation["path"]).parts
        places = [scene.locate(path) for scene, skips in ((before, "add"), (after, "remove")) if kind != skips]
        for place in dict.fromkeys(places):
            if reason := _objection(place, kind, table, grants, kept):
                node = before.nodes.get(place.node or "") or after.nodes.get(place.node or "")
                owner = f' of "{node.path}"' if node else ""
                message = f"The guard refused a change to {place.key}{owner}: {reason}."
                remedy = "Narrow `keep`, or drop the piece that reaches it." if place.node in kept else _REMEDY
                faults.append(Diagnostic("guard-refused", message, remedy=remedy, node=node.path if node else None))
    return Verdict(tuple(patch), tuple(faults))


def data_patch(before: Scene, after: Scene) -> list[Json]:
    """The difference in stored data, as `add`, `remove` and `replace`, each as deep as the data's keys go."""
    old_leaves, new_leaves = differing_leaves(before, after)
    # With each leaf a text of its own, jsonpatch finds no moves between them and takes lists whole.
    old_tagged, new_tagged = (
        {key: f"{key}={value!r}" for key, value in side.items()} for side in (old_leaves, new_leaves)
    )
    patch = []
    for operation in jsonpatch.make_patch(old_tagged, new_tagged):
        (pointer,) = JsonPointer(operation["path"]).parts
        value = {} if operation["op"] == "remove" else {"value": new_leaves[pointer]}
        patch.append({"op": operation["op"], "path": pointer, **value})
    return sorted(patch, key=lambda operation: operation["path"])


def differing_leaves(before: Scene, after: Scene) -> tuple[dict[str, Json], dict[str, Json]]:
    """The values of each side that the other lacks or has otherwise, by JSON Pointer."""
    old, new = before.plain(after), after.plain(before)
    return dict(_differing(old, new, ())), dict(_differing(new, old, ()))


def _differing(data: Json, other: Json, path: tuple[str, ...]) -> Iterator[tuple[str, Json]]:
    if isinstance(data, dict) and data:
        others = other if isinstance(other, dict) else {}
        for key, value in data.items():
            if key not in others or others[key] != value:
                yield from _differing(value, others.get(key), (*path, key))
    elif not (data == {} and isinstance(other, dict)):
        yield JsonPointer.from_parts(path).path, data


def _objection(place: Place, kind: str, table: FieldTable, grants: Grants, kept: frozenset[str]) -> str | None:
    if place.node is None:
        allowed = table.bookkeeping if kind == "replace" else table.bookkeeping + table.additions
        return None if covers(allowed, place.key) else "it belongs to no piece"
    if place.node in kept:
        return "the node is under `keep`"
    if not grants.get(place.node):
        return "no piece declares the node"
    keys = [*table.keys(field, detail) for field, detail in grants[place.node]]
    return None if covers(keys, place.key) else "it is not on the piece's whitelist"


def covers(patterns: Sequence[str], key: str) -> bool:
    return any(fnmatchcase(key, pattern) or fnmatchcase(key, pattern + ".*") for pattern in patterns)


def judge_files(
    workspace: Workspace, outputs: Iterable[str], removed: Sequence[str], table: FieldTable, protected: Sequence[str]
) -> Iterator[Diagnostic]:
    """No file changes but the outputs and the engine's registries, and none outside the project or protected."""
    changed = [file for file, data in workspace.pending.items() if data != workspace.saved(file)]
    for file in (*changed, *removed):
        if workspace.relative(workspace.path(file)) is None:
            yield Diagnostic("outside-project", f"{file} would be written outside the project, {workspace.root}.")
        elif fault := protection(protected, file) or _unportable(workspace, file):
            yield fault
    for file in sorted(workspace.pending.keys() - set(outputs)):
        old, new = workspace.saved(file), workspace.pending[file]
        if old not in (None, new) and not (file.endswith(table.registries) and _only_gains(old or b"", new, removed)):
            yield Diagnostic("guard-refused", f"The guard refused a change to {file}.", remedy=_REMEDY)


def _unportable(workspace: Workspace, file: str) -> Diagnostic | None:
    """A new name that Windows forbids would stop every checkout there."""
    path = workspace.path(file)
    new = (each.name for each in (path, *path.parents) if not os.path.exists(each))  # noqa: PTH110
    name = next(filter(_FORBIDDEN_NAME.search, new), None)
    remedy = "Choose another `output` or `sprite_folder`."
    return Diagnostic("bad-name", f'Windows allows no file or folder named "{name}".', remedy=remedy) if name else None


def _only_gains(old: bytes, new: bytes, removed: Sequence[str]) -> bool:
    def entries(data: bytes) -> set[str]:
        return set(re.findall(r'"([^"]*)"', data.decode(errors="replace")))

    return entries(old) - entries(new) <= {part for file in removed for part in (file, *file.split("/"))}
