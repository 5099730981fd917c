"""Script fields that name a prefab, which is how games list the cells that they create at run time."""

from collections.abc import Iterator
from typing import NamedTuple

from uipatch.engines.cocos_creator.assets import Assets
from uipatch.engines.cocos_creator.parts import Entity, Part, Scope
from uipatch.engines.cocos_creator.syntax import as_text, uuid_of
from uipatch.model import Json

_ENGINE_KEYS = ("__prefab", "__editorExtras__", "node")
_MAX_DEPTH = 4


class Slot(NamedTuple):
    part: Part
    path: tuple[str, ...]
    uuid: str | None


def slots_of(entity: Entity, assets: Assets) -> dict[str, Slot]:
    """By name: `cell`, or `cells.0` and `pages.0.cell` within lists and plain data."""
    found: dict[str, Slot] = {}
    for part in entity.components:
        for key, stored in part.values.items() if part.role.startswith("Script") else ():
            if key not in _ENGINE_KEYS:
                for path, value in _references(stored, (key,), part.source(key), set()):
                    if _names_prefab(path, value, assets):
                        found.setdefault(".".join(path), Slot(part, path, uuid_of(value)))
    return found


def _references(
    value: Json, path: tuple[str, ...], scope: Scope, seen: set[int]
) -> Iterator[tuple[tuple[str, ...], Json]]:
    index = scope.document.index(value)
    if value is None or uuid_of(value):
        yield path, value
    elif isinstance(value, dict | list) and len(path) < _MAX_DEPTH and index not in scope.parts and index not in seen:
        seen.update(() if index is None else [index])
        for step, item in enumerate(value) if isinstance(value, list) else scope.document.follow(value).items():
            yield from _references(item, (*path, str(step)), scope, seen)


def _names_prefab(path: tuple[str, ...], value: Json, assets: Assets) -> bool:
    """An empty field has no saved type, and in Creator 2 nor has a dangling one; then only the name can tell."""
    uuid = uuid_of(value)
    if uuid and (expected := as_text(value.get("__expectedType__"))):
        return expected == "cc.Prefab"
    file = assets.owner(uuid) if uuid else None
    return file.lower().endswith(".prefab") if file else "prefab" in ".".join(path).lower()
