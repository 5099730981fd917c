"""Creator 2's prefab instances, each a full copy of its prefab: adding one, and swapping the source of one.

A copy records no overrides. What the file added to it, and what ties it to the rest of the file, is carried over to
the parts of the new prefab that have the same path and role.
"""

from uipatch.engines.cocos_creator.draft import Draft
from uipatch.engines.cocos_creator.expand import Expansion
from uipatch.engines.cocos_creator.ids import new_file_id
from uipatch.engines.cocos_creator.instances import no_counterpart
from uipatch.engines.cocos_creator.parcels import ASSET, Parcel, links_by_name, pack, part_names, routes, unpack
from uipatch.engines.cocos_creator.parts import Entity, Part
from uipatch.engines.cocos_creator.syntax import Object, link

PLACEMENT = (
    *("_name", "_active", "_parent", "_id", "_trs", "_eulerAngles", "_position", "_quat"),
    *("_scale", "_scaleX", "_scaleY", "_rotationX", "_rotationY", "_localZOrder", "_zIndex"),
)
"""The keys of a copy's root that a swap leaves as they are."""
_STRUCTURE = ("_parent", "_children", "_components", "_prefab", "node")


def pack_copy(tree: Expansion, entity: Entity) -> Parcel:
    """A node and all below it, without its placement."""
    assert entity.index is not None
    inside = set(entity.walk())
    names = {index: part.key for index, part in tree.scope.parts.items() if part.entity not in inside} | {0: ASSET}
    root = {key: value for key, value in tree.document.objects[entity.index].items() if key not in PLACEMENT}
    return pack(tree.document, root, entity.index, names)


def snapshot(tree: Expansion, entity: Entity) -> Object:
    parcel, named = pack_copy(tree, entity), routes(entity)
    parts = (tree.scope.parts.get(origin) for origin in parcel.origins)
    positions = {named[part]: position for position, part in enumerate(parts) if part in named}
    return {"source": entity.source, "objects": parcel.objects, "routes": positions}


def _graft(draft: Draft, tree: Expansion, at: int, copy: Object, uuid: str | None) -> dict[str, int]:
    """Put a snapshot in place of the node at `at`, but for its placement. Returns where each route went.

    With `uuid`, the snapshot is of that prefab's own file, and becomes an instance of it.
    """
    old = dict(draft.objects[at])
    outside = links_by_name(tree) | ({ASSET: {"__uuid__": uuid}} if uuid else {})
    places = unpack(draft, copy["objects"], at, outside)
    root = draft.objects[at]
    kept = {key: value for key, value in old.items() if key in PLACEMENT or key in root}
    draft.objects[at] = kept | root  # The old order of keys keeps the splice small.
    if uuid:
        _mark_as_instance(draft, places, old, uuid)
    return {route: places[position] for route, position in copy["routes"].items()}


def _mark_as_instance(draft: Draft, places: list[int], old_root: Object, uuid: str) -> None:
    """The root keeps the id that it had, and in a scene the rest get ids of their own."""
    at, root = places[0], draft.objects[places[0]]
    if draft.index(root.get("_prefab")) is None:
        root["_prefab"] = draft.add({"__type__": "cc.PrefabInfo"})
    file_id = draft.follow(old_root.get("_prefab")).get("fileId", "")
    draft.follow(root["_prefab"]).update(root=link(at), fileId=file_id, sync=False)
    for position, stored in enumerate(draft.objects[place] for place in places):
        info = draft.follow(stored.get("_prefab"))
        if draft.index(info.get("root")) == at:
            info["asset"] = {"__uuid__": uuid}
        if position and "_id" in stored and draft.document.is_scene:
            stored["_id"] = new_file_id(root.get("_id"), uuid, position)


def add_copy(draft: Draft, tree: Expansion, host: Entity, instance_id: str, uuid: str, source: Expansion) -> None:
    assert host.node.index is not None
    root = source.root.node
    placed = {key: source.document.follow(value) or value for key, value in root.values.items()}
    placed |= {"_parent": link(host.node.index), "_id": instance_id if draft.document.is_scene else ""}
    placed["_prefab"] = {"fileId": root.file_id if draft.document.is_scene else instance_id}
    if root.trs:
        placed["_trs"] = root.struct("trs") | {"array": [0, 0, 0, *root.trs[3:]]}
    if "_position" in placed:
        placed["_position"] = root.struct("position") | {"x": 0, "y": 0}
    added = draft.add(placed)
    draft.append(host.node.index, "_children", added)
    _graft(draft, tree, added["__id__"], snapshot(source, source.root), uuid)


def restore_copy(draft: Draft, tree: Expansion, entity: Entity, copy: Object) -> None:
    assert entity.index is not None
    _relink(draft, tree, routes(entity), _graft(draft, tree, entity.index, copy, None))


def swap_copy(draft: Draft, tree: Expansion, entity: Entity, uuid: str, old: Entity | None, new: Expansion) -> None:
    """`old` is the prefab that the copy was made from, if the project has it."""
    assert entity.index is not None
    named = routes(entity)
    places = _graft(draft, tree, entity.index, snapshot(new, new.root), uuid)
    original = set(routes(old).values()) if old else {route for route in named.values() if route != ":Widget"}
    outside = set(part_names(tree)) - {part.index for part in named}
    for part, route in list(named.items()):
        if part not in named or part.index is None:
            continue
        if route in original or route in places:
            _carry_wiring(draft, tree, part, places.get(route), outside)
            continue
        is_node = part is part.entity.node
        host = part.entity.parent if is_node else part.entity
        if host is None or named[host.node] not in places:
            raise no_counterpart(f'"{host.name if host else ""}"', "holds nodes or components that were added to it")
        draft.append(places[named[host.node]], "_children" if is_node else "_components", link(part.index))
        for carried in [*below.parts for below in part.entity.walk()] if is_node else [part]:
            del named[carried]
    _relink(draft, tree, named, places)


def _carry_wiring(draft: Draft, tree: Expansion, part: Part, place: int | None, outside: set[int]) -> None:
    """Keep the values that lead out of the copy, such as a button's click events."""
    assert part.index is not None
    document, names = tree.document, part_names(tree)
    for key, value in document.objects[part.index].items():
        if key in _STRUCTURE or not any(document.links(value)):
            continue
        carried = pack(document, {key: value}, part.index, names).origins[1:]
        reached = {*document.indices(list(document.links(value))), *(*document.targets(c) for c in carried)}
        if reached.isdisjoint(outside):
            continue
        if place is None:
            raise no_counterpart(part.title, f"is wired to the file by `{key}`")
        draft.edit(place)[key] = value


def _relink(draft: Draft, tree: Expansion, replaced: dict[Part, str], places: dict[str, int]) -> None:
    """Point all that led into the old copy at the parts of the new one."""

    def target(index: int) -> Object:
        part = tree.scope.parts.get(index)
        if part is None or part not in replaced:
            return link(index)
        if replaced[part] not in places:
            raise no_counterpart(part.title, "the rest of the file refers to")
        return link(places[replaced[part]])

    seen, waiting = {0}, [0]
    while waiting:
        index = waiting.pop()
        if any(tree.scope.parts.get(linked) in replaced for linked in draft.targets(index)):
            draft.edit(index).update(draft.relinked(draft.objects[index], target))
        fresh = draft.targets(index) - seen
        seen |= fresh
        waiting += fresh
