"""Adds an instance as a mount point's last child, and takes it out again."""

import re
from collections.abc import Iterator

from uipatch.engines.unity.documents import INSTANCE, PREFAB_ASSET_ID, Document
from uipatch.engines.unity.graph import ADDED_OBJECTS, Actor, Graph, Instance, Object, nested_id
from uipatch.engines.unity.matching import PLACEMENT
from uipatch.engines.unity.values import NULL, Ref, Value, as_ref, derived_hex
from uipatch.engines.unity.writing import Draft, entry_text, line, list_spans, override_order, override_text
from uipatch.model import UipatchError, refuse


def mounted(graph: Graph, actor: Actor) -> Instance | None:
    """The instance that a mount added here, known by its id, which follows from the mount point and the prefab."""
    instances = filter(None, map(graph.instance_at, actor.children))
    return next((i for i in instances if i.id in _instance_ids(graph, actor, i.guid)), None)


def append(draft: Draft, actor: Actor, source: Graph, guid: str) -> None:
    graph, file, root = draft.graph, draft.graph.file, source.roots[0]
    instance_id = next((i for i in _instance_ids(graph, actor, guid) if i not in file.by_id), None)
    if instance_id is None:
        raise refuse("mount-id-taken", f'Instances that were mounted at "{actor.name}" have been moved elsewhere.')
    asset = Ref(PREFAB_ASSET_ID, guid, 2 if graph.predates_nesting else 3)
    parent, outer = actor.transform, actor.transform.instance
    parent_id = parent.id
    if outer and parent.inner and parent_id not in file.by_id:
        parent_id = _stub_id(graph, outer.id, parent.inner.id)
        draft.add(_stub(graph, parent_id, parent.inner, outer.document.source, outer.id))
    draft.add(_instance(graph, instance_id, parent_id, asset, _overrides(graph, actor, root)))
    stub_id = _stub_id(graph, instance_id, root.transform.id)
    if outer is None:
        listed, entry = parent.document.body.at("m_Children"), line(file, "  -", Ref(stub_id)) + file.eol
    else:
        listed = outer.document.body.at(ADDED_OBJECTS)
        target = outer.document.source._replace(file_id=parent.inner.id if parent.inner else 0)
        members: dict[str, Value] = {
            "targetCorrespondingSourceObject": target,
            "insertIndex": "-1",
            "addedObject": Ref(stub_id),
        }
        entry = entry_text(file, members)
    holder = (outer or parent).document
    draft.change(holder, *list_spans(file, listed, [], [(len(listed.items) if listed else 0, entry)]))
    if listed:
        draft.add(_stub(graph, stub_id, root.transform, asset, instance_id))


def held_by(instance: Instance) -> list[Document]:
    """The instance's documents, and those of the objects and components that were added to it."""
    documents = [instance.document, *instance.stubs]
    for member in (*actor.objects for actor in instance.root.walk()):
        if member.instance is not instance:
            documents += [member.instance.document, *member.instance.stubs] if member.instance else [member.document]
    return list(dict.fromkeys(documents))


def unmount(draft: Draft, actor: Actor, instance: Instance) -> None:
    graph, parent = draft.graph, actor.transform
    documents = held_by(instance)
    draft.remove(*documents)
    holder = (parent.instance or parent).document
    listed, stub = holder.body.at(ADDED_OBJECTS if parent.instance else "m_Children"), Ref(instance.root.transform.id)
    entries = [item for item in listed.items if as_ref(item.get("addedObject") or item.value) == stub] if listed else []
    draft.change(holder, *list_spans(graph.file, listed, entries, []))
    for gone in documents:
        if user := referrer(draft, gone.id):
            raise dangling(graph, user, gone, "is part of the prefab that was mounted here before")
    if parent.instance and parent.id in graph.file.by_id and not referrer(draft, parent.id):
        draft.remove(graph.file.by_id[parent.id])


def referrer(draft: Draft, object_id: int) -> Document | None:
    """A document that will still refer to an object of this file."""
    mention = f"{{fileID: {object_id}}}"
    return next(
        (d for d in draft.graph.file.documents if object_id in d.mentions and mention in draft.text_of(d)), None
    )


def dangling(graph: Graph, user: Document, stub: Document, why: str) -> UipatchError:
    instance = graph.instances.get(user.id)
    owner = (
        instance.root if instance else graph.owners.get(graph.objects[user.id]) if user.id in graph.objects else None
    )
    target = graph.owners.get(graph.objects[stub.id]) if stub.id in graph.objects else None
    fields = re.findall(rf"(\w+):[^:]*\{{fileID: {stub.id}\}}", user.text)
    who = f'{fields[0] if fields else "A field"} on "{owner.name if owner else user.class_name}"'
    what = f'the {stub.class_name} of "{target.name}"' if target else f"a {stub.class_name}"
    remedy = "Give the new prefab an object of that name with that component, or clear the reference in Unity."
    return refuse("dangling-reference", f"{who} refers to {what}, which {why}.", remedy)


def _instance_ids(graph: Graph, actor: Actor, guid: str) -> Iterator[int]:
    """The first is used unless somebody has moved that instance away. Scenes have 31-bit ids."""
    for attempt in range(4):
        yield int(derived_hex("mount", actor.key, guid, attempt), 16) >> (97 if graph.is_scene else 65)


def _stub_id(graph: Graph, instance_id: int, source_id: int) -> int:
    if not graph.is_scene:
        return nested_id(instance_id, source_id)
    stub_id = int(derived_hex("stub", instance_id, source_id), 16) >> 97
    while stub_id in graph.file.by_id:
        stub_id += 1
    return stub_id


def _overrides(graph: Graph, parent: Actor, root: Actor) -> list[tuple[int, str, Value]]:
    """Those that the editor gives every instance. It sits on its anchors, unless it stretches between them."""
    transform = root.transform
    values = {path: transform.get(path) for path in PLACEMENT if not path.startswith("m_LocalScale")}
    values["m_RootOrder"] = str(len(parent.children)) if "m_RootOrder" in graph.file.text else None
    for axis in "xy":
        values[f"m_LocalPosition.{axis}"] = "0"
        if root.has_rect and transform.get(f"m_AnchorMin.{axis}") == transform.get(f"m_AnchorMax.{axis}"):
            values[f"m_AnchoredPosition.{axis}"] = "0"
    overrides = [(transform.id, path, value) for path, value in values.items() if value is not None]
    return sorted([*overrides, (root.game_object.id, "m_Name", root.name)], key=override_order)


def _instance(
    graph: Graph, instance_id: int, parent_id: int, asset: Ref, overrides: list[tuple[int, str, Value]]
) -> Iterator[str]:
    file, old = graph.file, graph.predates_nesting
    # From 2022.2 on, an instance also lists what was added to it and removed from it.
    lists_additions = "m_AddedGameObjects:" in file.text or not (old or graph.instances or "m_RootOrder" in file.text)
    yield f"--- !u!{INSTANCE} &{instance_id}"
    yield "Prefab:" if old else "PrefabInstance:"
    yield from ("  m_ObjectHideFlags: 0", "  serializedVersion: 2", "  m_Modification:")
    if lists_additions:
        yield "    serializedVersion: 3"
    yield line(file, "    m_TransformParent:", Ref(parent_id))
    yield "    m_Modifications:"
    for target, path, value in overrides:
        yield override_text(file, asset._replace(file_id=target), path, value).removesuffix(file.eol)
    yield "    m_RemovedComponents: []"
    if lists_additions:
        yield from ("    m_RemovedGameObjects: []", "    m_AddedGameObjects: []", "    m_AddedComponents: []")
    oldest = "m_PrefabParentObject:" in file.text
    yield line(file, "  m_ParentPrefab:" if oldest else "  m_SourcePrefab:", asset)
    if old:
        yield "  m_IsPrefabParent: 0" if oldest else "  m_IsPrefabAsset: 0"


def _stub(graph: Graph, stub_id: int, real: Object, asset: Ref, instance_id: int) -> Iterator[str]:
    file = graph.file
    source_key = "m_PrefabParentObject" if "m_PrefabParentObject:" in file.text else "m_CorrespondingSourceObject"
    yield f"--- !u!{real.document.class_id} &{stub_id} stripped"
    yield f"{real.document.class_name}:"
    yield line(file, f"  {source_key}:", asset._replace(file_id=real.id))
    yield line(file, "  m_PrefabInternal:" if graph.predates_nesting else "  m_PrefabInstance:", Ref(instance_id))
    if not graph.predates_nesting:
        yield line(file, "  m_PrefabAsset:", NULL)
