"""Creator 3's prefab instances: adding one, and swapping the source of one.

Overrides and references name the parts of an instance by fileId, and the engine skips an id that it does not find.
So a swap has to carry each id over to the part of the new prefab that matches.
"""

from uipatch.engines.cocos_creator.draft import Draft
from uipatch.engines.cocos_creator.expand import Expansion, target_map
from uipatch.engines.cocos_creator.overrides import (
    add_override,
    add_target_info,
    local_id,
    overrides_of,
    property_path,
    stored_path,
)
from uipatch.engines.cocos_creator.parcels import links_by_name, pack, part_names, routes, unpack
from uipatch.engines.cocos_creator.parts import Entity, LocalId, Override, Part
from uipatch.engines.cocos_creator.syntax import Object, as_list, as_text, link, reference, same, struct
from uipatch.model import Json, UipatchError, refuse

_PLACEMENT = {
    "_name": "",
    "_active": True,
    "_lpos": struct("Vec3", x=0, y=0, z=0),
    "_lrot": struct("Quat", x=0, y=0, z=0, w=1),
    "_euler": struct("Vec3", x=0, y=0, z=0),
    "_lscale": struct("Vec3", x=1, y=1, z=1),
}
INSTANCE_LIST = "nestedPrefabInstanceRoots"


def placement(node: Part) -> Object:
    """What a swap leaves as it is on an instance's root, with defaults for what is not stored."""
    return {
        key: default | node.struct(key[1:]) if isinstance(default, dict) else node.values.get(key, default)
        for key, default in _PLACEMENT.items()
    }


def add_instance(draft: Draft, tree: Expansion, host: Entity, instance_id: str, uuid: str, source: Entity) -> None:
    document = draft.document
    stub: Object = {"__type__": "cc.Node", "_objFlags": 0, "_parent": None, "_prefab": None, "__editorExtras__": {}}
    added = draft.add(stub)
    info: Object = {"__type__": "cc.PrefabInfo", "root": added, "asset": reference(uuid, "Prefab", True)}
    stub["_prefab"] = draft.add(info)
    instance = draft.add(
        {"__type__": "cc.PrefabInstance", "fileId": instance_id}
        | {"prefabRootNode": None if document.is_scene else link(document.root)}
        | {key: [] for key in ("mountedChildren", "mountedComponents", "propertyOverrides", "removedComponents")}
    )
    info |= {"fileId": source.node.file_id, "instance": instance, "targetOverrides": None}
    for key, value in (("_name", source.name), ("_lpos", _PLACEMENT["_lpos"])):
        add_override(draft, instance["__id__"], (source.node.file_id,), (key,), value)
    if host.node.index is not None:
        stub["_parent"] = link(host.node.index)
        draft.append(host.node.index, "_children", added)
    else:
        _mount_inside(draft, tree, host, stub, added)
    # The engine expands only the instances that the root lists.
    root = draft.edit(document.root)
    if draft.index(root.get("_prefab")) is None:
        blank = {"root": None, "asset": None, "fileId": as_text(root.get("_id")), "instance": None}
        root["_prefab"] = draft.add({"__type__": "cc.PrefabInfo", **blank, "targetOverrides": None})
    draft.append(root["_prefab"]["__id__"], INSTANCE_LIST, added)


def _mount_inside(draft: Draft, tree: Expansion, host: Entity, stub: Object, added: Object) -> None:
    """A child for a node of a nested prefab is listed by the instance that the node belongs to."""
    assert host.node.address is not None
    instance, target = host.node.address
    owner = next(
        e.index for e in tree.entities.values() if e.index and e.node.address and e.node.address[0] == instance
    )
    stub |= {"_parent": link(owner), "__editorExtras__": {"mountedRoot": link(owner)}}
    for entry in draft.indices(draft.objects[instance].get("mountedChildren")):
        if local_id(draft, draft.objects[entry].get("targetInfo")) == target:
            draft.append(entry, "nodes", added)
            return
    listing = {"__type__": "cc.MountedChildrenInfo", "targetInfo": add_target_info(draft, target), "nodes": [added]}
    draft.append(instance, "mountedChildren", draft.add(listing))


class Instance:
    """An instance whose stub is in the open file."""

    def __init__(self, draft: Draft, tree: Expansion, entity: Entity) -> None:
        assert entity.index is not None
        self._draft, self._tree, self._entity = draft, tree, entity
        document = self._document = draft.document
        info = document.index(document.objects[entity.index].get("_prefab"))
        instance = None if info is None else document.index(document.objects[info].get("instance"))
        if info is None or instance is None:
            raise document.fault("an instance's records are not objects of their own", entity.index)
        self._info, self._instance = info, instance
        self._root_id = (entity.node.file_id,)
        self._overrides = overrides_of(document, document.objects[instance])

    def _places(self, override: Override) -> bool:
        key = stored_path(self._entity.node, override.path)[:1]
        return override.target == self._root_id and any(key == (kept,) for kept in _PLACEMENT)

    def snapshot(self) -> Object:
        """All that a swap changes or drops."""
        names = part_names(self._tree)
        overrides = [
            [list(o.target), list(o.path), pack(self._document, {"value": o.value}, o.position, names).objects]
            for o in sorted(self._overrides, key=lambda override: override.target)
            if not self._places(o)
        ]
        return {"source": self._entity.source, "root": self._root_id[0], "overrides": overrides}

    def restore(self, snapshot: Object, old: Entity | None, new: Entity | None) -> None:
        draft = self._draft
        if snapshot["source"] != self._entity.source:
            self.swap(snapshot["source"], snapshot["root"], old, new)
        draft.unlist(self._instance, "propertyOverrides", (o.position for o in self._overrides if not self._places(o)))
        outside = links_by_name(self._tree)
        for target, path, objects in snapshot["overrides"]:
            position = add_override(draft, self._instance, target, path, None)
            entry = dict(draft.objects[position])
            unpack(draft, objects, position, outside)
            draft.objects[position] = entry | draft.objects[position]

    def swap(self, uuid: str, root_id: str, old: Entity | None, new: Entity | None) -> list[str]:
        """`old` and `new` are the two prefabs, if the project has them. Returns the overrides that were dropped."""
        draft = self._draft
        matches = _matches(old, new) | {self._root_id: (root_id,)}
        asset = reference(uuid, "Prefab", True) if uuid else None
        draft.edit(self._info).update(asset=asset, fileId=root_id)
        for holder, key, purpose in self.references():
            target = local_id(self._document, self._document.objects[holder].get(key))
            if target in matches:
                self._retarget(draft.edit(holder), key, matches[target])
            elif target in self._entity.targets or old is None:
                raise self._dangling(target, purpose)
        lost = [override for override in self._overrides if override.target not in matches]
        draft.unlist(self._instance, "propertyOverrides", (override.position for override in lost))
        for override in self._overrides:
            if override.target in matches:
                self._retarget(draft.edit(override.position), "targetInfo", matches[override.target])
        removed = as_list(draft.objects[self._instance].get("removedComponents"))
        for position, target_info in enumerate(removed):
            if target := matches.get(local_id(self._document, target_info), ()):
                self._retarget(draft.edit(self._instance)["removedComponents"], position, target)
        if new:
            self._pin_placement(new)
        targets = self._entity.targets
        return [f'{".".join(o.path)} of "{targets[o.target].entity.name}"' for o in lost if o.target in targets]

    def references(self) -> list[tuple[int, str, str]]:
        """What names a part of the instance and would break without it: an object, its key, and what it is for."""
        document = self._document
        found = [
            (entry, "targetInfo", purpose)
            for key, purpose in (("mountedChildren", "holds added nodes"), ("mountedComponents", "holds components"))
            for entry in document.indices(document.objects[self._instance].get(key))
        ]
        for index, entry in enumerate(document.objects):
            if entry.get("__type__") == "cc.TargetOverrideInfo":
                sides = (side for side in ("source", "target") if document.index(entry.get(side)) == self._entity.index)
                purpose = f"is wired by the field `{'.'.join(property_path(entry))}`"
                found += [(index, f"{side}Info", purpose) for side in sides if entry.get(f"{side}Info")]
        return found

    def _retarget(self, holder: Json, key: str | int, target: LocalId) -> None:
        if local_id(self._draft, holder[key]) != target:
            self._draft.inner(holder, key)["localID"] = list(target)

    def _pin_placement(self, new: Entity) -> None:
        """What the instance took from the old prefab's root becomes an override, where the new one's differs."""
        node = self._entity.node
        overridden = {stored_path(node, override.path) for override in node.overrides}
        offered = placement(new.node)
        for key, value in placement(node).items():
            if (key,) not in overridden and not same(value, offered[key]):
                add_override(self._draft, self._instance, (new.node.file_id,), (key,), value)

    def _dangling(self, target: LocalId, purpose: str) -> UipatchError:
        part = self._entity.targets.get(target)
        return no_counterpart(part.title if part else "a part of the missing prefab", purpose)


def no_counterpart(what: str, purpose: str) -> UipatchError:
    message = f"The new prefab has nothing to match {what}, which {purpose}."
    return refuse("reference-would-dangle", message, "Give it a node at the same path, with the same components.")


def _matches(old: Entity | None, new: Entity | None) -> dict[LocalId, LocalId]:
    """A prefab and its copies share their ids; parts that do not are matched by path and role."""
    if new is None:
        return {}
    offered = target_map(new)
    if old is None:
        return {target: target for target in offered}
    wanted, old_routes, new_routes = target_map(old), routes(old), routes(new)
    found = {t: t for t, part in wanted.items() if t in offered and offered[t].role == part.role}
    free = {new_routes[part]: target for target, part in offered.items() if target not in found}
    return {t: free[old_routes[part]] for t, part in wanted.items() if old_routes[part] in free} | found
