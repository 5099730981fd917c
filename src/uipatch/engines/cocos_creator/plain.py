"""A file as plain data, for the guard and for `diff`.

The array's order means nothing, so objects are filed under their node and links name what they lead to:

    identity: what ties the file to its own uuid
    file:     the asset's own object, and any objects that nothing links to
    nodes:    id -> `Node`, `PrefabInfo` or a component -> key -> value

An override is filed under the node and key that it overrides. What a mount swapped or added is summed up under
`Instance` at the mount point.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Literal

from uipatch.engines.cocos_creator import copies, instances
from uipatch.engines.cocos_creator.draft import Draft
from uipatch.engines.cocos_creator.expand import Expansion
from uipatch.engines.cocos_creator.overrides import overrides_of, stored_path
from uipatch.engines.cocos_creator.parcels import Parcel, pack, part_names, routes
from uipatch.engines.cocos_creator.parts import Entity, is_mounted
from uipatch.engines.cocos_creator.syntax import Object, as_list, as_object, same, uuid_of
from uipatch.engines.protocol import Place
from uipatch.model import Json
from uipatch.workspace import digest

type Mounts = Mapping[str, Literal["added", "swapped"]]
"""By id, the instances that a mount added to one of two files, and those whose source differs between them."""

_OVERRIDE_KEYS = {"__type__", "targetInfo", "propertyPath", "value"}


def locate(path: Sequence[str]) -> Place:
    if len(path) > 1 and path[0] == "nodes":
        return Place(path[1], ".".join(path[2:]))
    return Place(None, ".".join(path))


def remounted(tree: Expansion, other: Expansion) -> Mounts:
    found: dict[str, Literal["added", "swapped"]] = {}
    for here, there in ((tree, other), (other, tree)):
        for entity in here.entities.values():
            if entity.source is None or entity.index is None:
                continue
            twin = there.entities.get(entity.id)
            if twin is None and is_mounted(entity):
                found[entity.id] = "added"
            elif twin and twin.index is not None and twin.source not in (None, entity.source):
                found[entity.id] = "swapped"
    return found


def without_shared(data: Object, other: Object) -> Object:
    nodes = {key: node for key, node in data["nodes"].items() if not same(node, other["nodes"].get(key))}
    return data | {"nodes": nodes}


def plain_data(tree: Expansion, mounts: Mounts) -> Object:
    try:
        return _Flattener(tree, mounts).run()
    except RecursionError:
        raise tree.document.fault("its objects are linked in too long a chain") from None


class _Flattener:
    def __init__(self, tree: Expansion, mounts: Mounts) -> None:
        self._tree, self._document, self._remounting = tree, tree.document, bool(mounts)
        self._names = part_names(tree)
        self._filed = set(self._names)
        self._nodes: dict[str, Object] = {}
        self._identity: Object = {}
        self._added = [entity for entity in tree.entities.values() if mounts.get(entity.id) == "added"]
        self._swapped = [entity for entity in tree.entities.values() if mounts.get(entity.id) == "swapped"]
        self._unlisted = {entity.index for entity in self._added}
        self._summed: set[Entity] = set()

    def run(self) -> Object:
        document = self._document
        for entity in self._added:
            self._sum_up(entity, self._pack_below(entity))
            self._summed.update(entity.walk())
        for entity in self._swapped:
            self._swap(entity)
        for index, stored in enumerate(document.objects if self._added else ()):
            listed = document.indices(stored.get("nodes")) if "targetInfo" in stored else None
            if listed and self._unlisted.issuperset(listed):
                self._unlisted.add(index)
                self._inline({"__id__": index}, {})
        for entity in self._tree.entities.values():
            if entity not in self._summed:
                self._entity(entity)
        asset = self._object(document.objects[0])
        loose = [self._inline({"__id__": i}, {}) for i in range(len(document.objects)) if i not in self._filed]
        return {"identity": self._identity, "file": {"asset": asset, "loose": loose}, "nodes": self._nodes}

    def _at(self, entity: Entity) -> Object:
        return self._nodes.setdefault(entity.id, {})

    def _object(self, stored: Object, *apart: str) -> Object:
        seen: dict[int, int] = {}
        return {key: self._inline(value, seen) for key, value in stored.items() if key not in apart}

    def _inline(self, value: Json, seen: dict[int, int]) -> Json:
        """Links to nodes and components become names; other linked objects are written out, each once."""
        if isinstance(value, list):
            hiding = bool(self._unlisted)
            listed = (item for item in value if self._document.index(item) not in self._unlisted) if hiding else value
            return [self._inline(item, seen) for item in listed]
        if not isinstance(value, dict):
            return value
        index = self._document.index(value) if "__id__" in value and len(value) == 1 else None
        if index is not None:
            if index in self._names or index in seen:
                return {"__link__": self._names.get(index, seen.get(index))}
            seen[index] = len(seen)
            value = self._take(value)
        return {key: self._inline(item, seen) for key, item in value.items()}

    def _take(self, value: Json) -> Object:
        index = self._document.index(value)
        if index is not None:
            self._filed.add(index)
        return self._document.follow(value)

    def _entity(self, entity: Entity) -> None:
        for part in entity.components:
            if part.index is not None:
                stored = self._object(part.values)
                self._at(entity)[part.label] = _keyed_lists(stored) if part.role.startswith("Script") else stored
        if entity.index is None:
            return
        stored, filed = self._document.objects[entity.index], self._at(entity)
        info = self._take(stored.get("_prefab"))
        node = self._object(stored, "_prefab" if info else "")
        filed["Node" if entity.instance_id is None else "Stub"] = _named_trs(node)
        if entity in self._swapped:
            return
        filed["PrefabInfo"] = self._object(info, "instance" if entity.instance_id is not None else "")
        self._set_identity_apart(entity, node, info)
        if entity.instance_id is not None:
            instance = self._take(info["instance"])
            filed["PrefabInstance"] = self._object(instance, "propertyOverrides")
            self._overrides(entity, instance)

    def _set_identity_apart(self, entity: Entity, node: Object, info: Object) -> None:
        document, filed = self._document, self._at(entity)
        if uuid_of(info.get("asset")) and document.index(info.get("root")) == document.root:
            self._identity[entity.id] = filed["PrefabInfo"].pop("asset")
        if entity.parent is None and document.is_scene:
            self._identity["scene"] = [node.pop("_id", None), filed["PrefabInfo"].pop("fileId", None)]
        if entity.parent is None and self._remounting:
            # The first instance in a file brings the root's list of them, and in a scene the record that holds that.
            node.pop("_prefab", None)
            filed["PrefabInfo"] = {k: v for k, v in filed["PrefabInfo"].items() if v and k != "__type__"}

    def _overrides(self, entity: Entity, instance: Object) -> None:
        cells: dict[tuple[Entity, str, str], list[Object]] = {}
        for override in overrides_of(self._document, instance):
            entry = self._object(self._take({"__id__": override.position}))
            part = entity.targets.get(override.target)
            path = stored_path(part, override.path) if part else (*override.target, *override.path)
            owner, label = (part.entity, part.label) if part else (entity, "StaleOverride")
            cells.setdefault((owner, label, ".".join(path)), []).append(entry)
        for (owner, label, key), entries in cells.items():
            only = entries[0]
            bare = len(entries) == 1 and only.keys() == _OVERRIDE_KEYS and only["propertyPath"] == key.split(".")
            self._at(owner).setdefault(label, {})[key] = only["value"] if bare else entries

    def _pack_below(self, entity: Entity) -> Parcel:
        assert entity.index is not None
        inside = set(entity.walk())
        outside = {index: name for index, name in self._names.items() if not index or self._owner(index) not in inside}
        return pack(self._document, self._document.objects[entity.index], entity.index, outside)

    def _owner(self, index: int) -> Entity | None:
        part = self._tree.scope.parts.get(index)
        return part.entity if part else None

    def _sum_up(self, entity: Entity, parcel: Parcel) -> None:
        self._filed.update(parcel.origins)
        host = entity.parent if entity.parent and is_mounted(entity) else entity
        self._at(host)["Instance"] = {"source": entity.source, "contents": digest(json.dumps(parcel.objects).encode())}

    def _swap(self, entity: Entity) -> None:
        """The instance's placement stays in view, under its own keys."""
        assert entity.index is not None
        document, node = self._document, entity.node
        if entity.instance_id is None:
            self._sum_up(entity, copies.pack_copy(self._tree, entity))
            self._summed.update(entity.walk())
            named = routes(entity).items()
            self._names.update({p.index: f"{entity.id}{route}" for p, route in named if p.index and p is not node})
            placed = (key for key in copies.PLACEMENT if key in node.values)
            kept = _named_trs({key: document.follow(node.values[key]) or node.values[key] for key in placed})
        else:
            references = instances.Instance(Draft(document), self._tree, entity).references()
            targets = [
                document.objects[holder][key] for holder, key, _ in references if key in document.objects[holder]
            ]
            stub = {"info": document.objects[entity.index].get("_prefab"), "targets": targets}
            self._sum_up(entity, pack(document, stub, entity.index, self._names))
            self._names.update(dict.fromkeys(document.indices(targets), f"{entity.id}:target"))
            kept = instances.placement(node)
        self._at(entity)["Node"] = kept | {"_parent": entity.parent and entity.parent.id}


def _named_trs(node: Object) -> Object:
    """A list is compared as a whole, so Creator 2's transform is split: a move must not be able to scale."""
    trs = as_object(node.get("_trs"))
    if len(array := as_list(trs.get("array"))) >= 10:
        rest = {key: value for key, value in trs.items() if key != "array"}
        node["_trs"] = {**rest, "position": array[:2], "z": array[2], "rotation": array[3:7], "scale": array[7:]}
    return node


def _keyed_lists(value: Json) -> Json:
    """A script's lists, keyed by position so that one prefab in them can be told from the others."""
    if isinstance(value, list) and any(item is None or isinstance(item, dict) for item in value):
        return {str(position): _keyed_lists(item) for position, item in enumerate(value)}
    return {key: _keyed_lists(item) for key, item in value.items()} if isinstance(value, dict) else value
