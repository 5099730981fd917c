"""Script fields that name a prefab, which is how games say what they create at run time."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.documents import SCRIPT, Document, remembered
from uipatch.engines.unity.graph import Actor, Object
from uipatch.engines.unity.values import NULL, Ref
from uipatch.model import refuse

_DECLARATION = re.compile(r"\b([A-Z]\w*)(?:\[\]|>)?[ \t]+(\w+)\s*(?:;|=(?!>))")
_ENGINE_TYPES = {"GameObject": "GameObject", "Transform": "Transform", "RectTransform": "Transform"}


class Slot(NamedTuple):
    script: Object
    path: str
    file: str | None


def field_name(actor: Actor, script: Object, path: str) -> str:
    """As code would write it: `cells[0].prefab`. The second script on a node to have a `cell` has `cell#2`."""
    # This file's own scripts come first, so that swapping a prefab does not rename their fields.
    ranked = sorted(actor.components, key=lambda component: component.instance is not None)
    earlier = ranked[: ranked.index(script)]
    rivals = sum(other.kind == "Script" and other.document.has(path.partition(".")[0]) for other in earlier)
    return code_name(path) + (f"#{rivals + 1}" if rivals else "")


def code_name(path: str) -> str:
    return path.replace(".Array.data[", "[")


def find_slots(assets: Assets, actor: Actor) -> dict[str, Slot]:
    """Fields that name a prefab, and empty ones that the script's source declares with a type that a prefab has."""
    slots = {}
    for script in actor.components:
        for path in dict.fromkeys(_candidates(assets, script)) if script.kind == "Script" else ():
            ref = script.get(path)
            if not isinstance(ref, Ref):
                continue
            file = assets.file(ref.guid)
            if (
                file.lower().endswith(".prefab")
                if file
                else (ref.guid or ref == NULL) and _declared(assets, script, path)
            ):
                slots[field_name(actor, script, path)] = Slot(script, path, file)
    return slots


def slot_value(assets: Assets, slot: Slot, prefab: str) -> Ref:
    """A reference to the prefab, of the type that the field has."""
    graph, old = assets.prefab(prefab), slot.script.ref(slot.path)
    model = assets.prefab(slot.file).objects.get(old.file_id) if slot.file else None
    wanted = _type_name(assets, model) if model else _declared(assets, slot.script, slot.path)
    wanted = _ENGINE_TYPES.get(wanted or "GameObject", wanted)
    for member in graph.roots[0].objects:
        if _type_name(assets, member) == wanted:
            kind = old.type or (2 if slot.script.graph.predates_nesting else 3)
            return Ref(member.id, assets.imported_guid(prefab), kind)
    message = f"The field {code_name(slot.path)} holds a {wanted}, and the root of {prefab} has none."
    raise refuse("slot-type", message, "Add that component to the root, or reskin a copy of the old prefab.")


def _type_name(assets: Assets, member: Object) -> str:
    if member.document.class_id != SCRIPT:
        return member.kind
    script = member.document.script
    file = assets.named(script.guid)
    if file and file.endswith(".cs"):
        return PurePosixPath(file).stem
    return f"script {script.guid}:{script.file_id}" if member.kind == "Script" else member.kind


def _candidates(assets: Assets, script: Object) -> Iterator[str]:
    """Paths worth a closer look. Most scripts have none, and are never parsed."""
    document = script.document
    source = _declarations(assets, document)
    guids = re.findall(r"guid: (\w+)", document.text)
    if source or any((assets.named(guid) or "").lower().endswith(".prefab") for guid in guids):
        yield from _reference_paths(document)
    yield from (*layer.overrides for layer in script.layers())


@remembered
def _reference_paths(document: Document) -> list[str]:
    """Without the object's own bookkeeping, and the targets and arguments of its events."""
    own = [key for key in document.keys if not re.match(r"m_(Script|GameObject|Prefab(Asset|In|ParentO)|Corresp)", key)]
    fields = (document.field(key) for key in own if "{fileID: " in document.raw(key))
    leaves = (*field.items() for field in fields)
    return [path for path, value in leaves if isinstance(value, Ref) and ".m_PersistentCalls." not in path]


def _declared(assets: Assets, script: Object, path: str) -> str | None:
    name = re.sub(r"\.Array\.data\[\d+\]$", "", path).rpartition(".")[2]
    return _declarations(assets, script.document).get(name)


def _declarations(assets: Assets, document: Document) -> dict[str, str]:
    file = assets.named(document.script.guid)
    return assets.remember(_read_declarations, file) if file and file.endswith(".cs") else {}


def _read_declarations(assets: Assets, file: str) -> dict[str, str]:
    """An empty field may as well be for an object of the same file, so a component's has to be named for a prefab."""
    source = (assets.workspace.find(file) or b"").decode("utf-8", "replace")
    return {
        name: kind
        for kind, name in _DECLARATION.findall(source)
        if kind == "GameObject" or re.search("prefab|template", name, re.IGNORECASE)
    }
