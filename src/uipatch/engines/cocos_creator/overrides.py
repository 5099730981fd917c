"""Creator 3's property overrides: how an instance differs from its prefab.

Each names a part by fileIds and a property by its path, spelt as the stored key (`_lpos`) or as the accessor
(`position`). They apply in order, and one whose part is gone is skipped.
"""

from collections.abc import Sequence

from uipatch.engines.cocos_creator.draft import Draft
from uipatch.engines.cocos_creator.parts import LocalId, Override, Part, Scope
from uipatch.engines.cocos_creator.syntax import Object, Objects, as_list
from uipatch.model import Json

_ACCESSORS = {
    ("Node", "position"): ("_lpos",),
    ("Node", "rotation"): ("_lrot",),
    ("Node", "scale"): ("_lscale",),
    ("Node", "eulerAngles"): ("_euler",),
    ("UITransform", "width"): ("_contentSize", "width"),
    ("UITransform", "height"): ("_contentSize", "height"),
    ("UITransform", "anchorX"): ("_anchorPoint", "x"),
    ("UITransform", "anchorY"): ("_anchorPoint", "y"),
    ("Sprite", "spriteAtlas"): ("_atlas",),
    ("Sprite", "trim"): ("_isTrimmedMode",),
    ("Label", "useSystemFont"): ("_isSystemFontUsed",),
    ("RichText", "useSystemFont"): ("_isSystemFontUsed",),
    ("Layout", "type"): ("_layoutType",),
}
_MAX_PATH = 32


def local_id(objects: Objects, target_info: Json) -> LocalId:
    return tuple(map(str, as_list(objects.follow(target_info).get("localID"))))


def property_path(entry: Object) -> tuple[str, ...]:
    return tuple(map(str, as_list(entry.get("propertyPath"))))


def overrides_of(objects: Objects, instance: Object) -> list[Override]:
    entries = ((index, objects.objects[index]) for index in objects.indices(instance.get("propertyOverrides")))
    return [
        Override(index, local_id(objects, entry.get("targetInfo")), property_path(entry), entry.get("value"))
        for index, entry in entries
    ]


def stored_path(part: Part, path: tuple[str, ...]) -> tuple[str, ...]:
    """The path with an accessor replaced by the key that it sets."""
    if not path or path[0] in part.values or path[0].startswith("_"):
        return path
    backed = f"_{path[0]}" in part.values or not part.role.startswith("Script")
    return _ACCESSORS.get((part.role, path[0]), (f"_{path[0]}" if backed else path[0],)) + path[1:]


def apply_override(part: Part, override: Override, scope: Scope) -> None:
    path = stored_path(part, override.path)
    if len(path) == 1:
        part.values = {**part.values, path[0]: override.value}
        part.scopes[path[0]] = scope
        part.wired.pop(path[0], None)
    elif 1 < len(path) <= _MAX_PATH:
        part.values = with_value(part.source(path[0]).document, part.values, path, override.value)


def with_value(objects: Objects, holder: Json, path: tuple[str, ...], value: Json) -> Json:
    """A copy of `holder` with a value at this path. As in the engine, a path that leads nowhere sets nothing."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(holder, dict):
        members = objects.follow(holder)
        return {**members, step: with_value(objects, members.get(step), rest, value)}
    if isinstance(holder, list):
        if step == "length" and type(value) is int and 0 <= value <= 100_000:
            return holder[:value] + [None] * (value - len(holder))
        return [with_value(objects, item, rest, value) if str(at) == step else item for at, item in enumerate(holder)]
    return holder


def add_target_info(draft: Draft, target: LocalId) -> Object:
    return draft.add({"__type__": "cc.TargetInfo", "localID": list(target)})


def add_override(draft: Draft, instance: int, target: LocalId, path: Sequence[str], value: Json) -> int:
    """Returns where its object went."""
    entry = {"__type__": "CCPropertyOverrideInfo", "targetInfo": None, "propertyPath": list(path), "value": value}
    added = draft.add(entry)
    entry["targetInfo"] = add_target_info(draft, target)
    draft.append(instance, "propertyOverrides", added)
    return int(added["__id__"])
