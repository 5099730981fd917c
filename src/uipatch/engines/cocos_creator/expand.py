"""Builds a file's tree with its nested prefabs expanded, as the engine does on loading.

Creator 3 saves an instance as a stub, with overrides. Creator 2 saves a full copy, or, if the instance is set to
sync, a stub that keeps only its name, active flag, position and rotation.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from uipatch.engines.cocos_creator.overrides import apply_override, local_id, overrides_of, property_path, stored_path
from uipatch.engines.cocos_creator.parts import Entity, LocalId, Part, Scope, role_of
from uipatch.engines.cocos_creator.syntax import Document, Object, as_list, as_text, uuid_of
from uipatch.engines.nesting import require_nestable, require_within_limits

ROOT_ID = "root"
_KEPT_BY_SYNC = ("_name", "_active", "_position", "_eulerAngles", "_rotationX", "_rotationY", "_quat")

Sources = Callable[[str], Document | None]
"""The prefab that has a uuid."""


@dataclass
class Expansion:
    root: Entity
    scope: Scope
    entities: dict[str, Entity] = field(init=False)
    parts: dict[str, Part] = field(init=False)
    """By `Part.key`."""

    def __post_init__(self) -> None:
        self.entities = {entity.id: entity for entity in self.root.walk()}
        self.parts = {part.key: part for entity in self.entities.values() for part in entity.parts}

    @property
    def document(self) -> Document:
        return self.scope.document


def expand(document: Document, sources: Sources) -> Expansion:
    _count_nodes(document, sources, (), {})
    builder = _Builder(document, sources, "", None)
    root = builder.build(0)
    depths = {root: 0}
    for entity in root.walk():
        require_within_limits(document.file, depth=depths[entity])
        depths.update((child, depths[entity] + 1) for child in entity.children)
        seen: Counter[str] = Counter()
        for part in entity.parts:
            seen[part.role] += 1
            part.label = part.role if seen[part.role] == 1 else f"{part.role}#{seen[part.role]}"
    return Expansion(root, builder.scope)


def target_map(root: Entity) -> dict[LocalId, Part]:
    """Where two parts have one fileId the later wins, as in the engine."""
    targets = {}
    stack: list[tuple[Entity, LocalId]] = [(root, ())]
    while stack:
        entity, prefix = stack.pop()
        if entity is not root and entity.instance_id is not None:
            prefix = (*prefix, entity.instance_id)
        targets.update({(*prefix, part.file_id): part for part in entity.parts if part.file_id})
        stack.extend((child, prefix) for child in reversed(entity.children))
    return targets


def _stub_source(document: Document, index: int) -> str | None:
    """If the node is a stub, the uuid of the prefab that fills it."""
    info = document.follow(document.objects[index].get("_prefab"))
    is_stub = info.get("instance") or (info.get("sync") and document.index(info.get("root")) == index)
    # A prefab made from an instance can keep that record on its root, where the engine ignores it.
    return (uuid_of(info.get("asset")) or "") if is_stub and index != document.root else None


def _count_nodes(document: Document, sources: Sources, chain: tuple[str, ...], known: dict[str, int]) -> int:
    """Refuses loops and runaway growth before any of it is built."""
    require_nestable(document.file, chain)
    if document.file not in known:
        total = 0
        for index, stored in enumerate(document.objects):
            if "_prefab" in stored or "_children" in stored:
                uuid = _stub_source(document, index)
                source = sources(uuid) if uuid else None
                total += _count_nodes(source, sources, (*chain, document.file), known) if source else 1
        require_within_limits(document.file, nodes=total)
        known[document.file] = total
    return known[document.file]


class _Builder:
    """Instantiates one file once. `outer` is the id of the instance that it fills; None for the open file."""

    def __init__(self, document: Document, sources: Sources, prefix: str, outer: str | None) -> None:
        self.document = document
        self.scope = Scope(document)
        self._sources = sources
        self._prefix = prefix
        self._root_id = outer or ROOT_ID
        self._open = outer is None
        self._ids: Counter[str] = Counter({ROOT_ID: 1})
        self._node_ids: dict[int, str] = {}

    def build(self, depth: int) -> Entity:
        root = self._entity(self.document.root, depth)
        for index in self._node_ids:
            info = self.document.follow(self.document.objects[index].get("_prefab"))
            for entry in as_list(info.get("targetOverrides")):
                self._wire(self.document.follow(entry))
        return root

    def _entity(self, index: int, depth: int) -> Entity:
        document = self.document
        stored = document.objects[index]
        require_within_limits(document.file, depth=depth)
        if index in self._node_ids or index in self.scope.parts:
            raise document.fault(f"object {index} is in the tree twice", index)
        info = document.follow(stored.get("_prefab"))
        node_id = self._node_ids[index] = self._identify(index, info)
        uuid = _stub_source(document, index)
        source = self._sources(uuid) if uuid else None
        if source:
            entity = _Builder(source, self._sources, f"{node_id}/", node_id).build(depth)
        else:
            entity = self._own_entity(node_id, index, depth)
            entity.node.file_id = as_text(info.get("fileId"))
        self.scope.parts[index] = entity.node
        entity.index = index if self._open else None
        if uuid is not None and info.get("instance"):
            entity.source = uuid
            self._apply_instance(entity, info, depth)
        elif document.index(info.get("root")) == index != document.root:
            entity.source = uuid_of(info.get("asset")) or ""
            if uuid is not None:
                self._sync(entity, index)
        return entity

    def _own_entity(self, node_id: str, index: int, depth: int) -> Entity:
        stored = self.document.objects[index]
        entity = Entity(node_id)
        entity.node = Part(entity, "Node", stored, self.scope, index=index if self._open else None)
        self._add_components(entity, stored.get("_components"))
        for child in self.document.indices(stored.get("_children")):
            entity.adopt(self._entity(child, depth + 1))
        return entity

    def _add_components(self, entity: Entity, links: object) -> None:
        for index in self.document.indices(links):
            if index in self.scope.parts or index in self._node_ids:
                raise self.document.fault(f"object {index} is in the tree twice", index)
            stored = self.document.objects[index]
            file_id = as_text(self.document.follow(stored.get("__prefab")).get("fileId"))
            part = Part(entity, role_of(stored), stored, self.scope, file_id, index=index if self._open else None)
            entity.components.append(part)
            self.scope.parts[index] = part

    def _identify(self, index: int, info: Object) -> str:
        """An id that the editor keeps when it saves, unlike the node's place in the array."""
        document = self.document
        if index == document.root:
            return self._root_id
        stored = document.objects[index]
        own_id, file_id = as_text(stored.get("_id")), as_text(info.get("fileId"))
        found = as_text(document.follow(info.get("instance")).get("fileId")) or (own_id if document.is_scene else "")
        owner = document.index(info.get("root"))
        if not found and file_id and owner not in (index, document.root) and owner in self._node_ids:
            # Each of Creator 2's copies of a prefab repeats its fileIds.
            found = f"{self._node_ids[owner].removeprefix(self._prefix)}/{file_id}"
        found = found or file_id or own_id or f"'{as_text(stored.get('_name'))}'"
        self._ids[found] += 1
        return self._prefix + (found if self._ids[found] == 1 else f"{found}~{self._ids[found]}")

    def _sync(self, entity: Entity, index: int) -> None:
        stub, node = self.document.objects[index], entity.node
        kept = {key: stub[key] for key in _KEPT_BY_SYNC if key in stub}
        placed = Part(entity, "Node", stub, self.scope).trs
        if placed:
            kept["_trs"] = {"array": placed[:7] + (node.trs[7:] or [1, 1, 1])}
        node.values = node.values | kept
        node.scopes.update(dict.fromkeys(kept, self.scope))
        node.index = entity.index
        entity.synced = True

    def _apply_instance(self, entity: Entity, info: Object, depth: int) -> None:
        document = self.document
        instance, position = document.follow(info["instance"]), document.index(info["instance"])
        entity.instance_id = as_text(instance.get("fileId"))
        entity.targets = targets = target_map(entity)
        if self._open and position is not None:
            entity.node.index = None
            for name, part in targets.items():
                part.address = position, name
        for entry in map(document.follow, as_list(instance.get("mountedChildren"))):
            if host := targets.get(local_id(document, entry.get("targetInfo"))):
                for child in document.indices(entry.get("nodes")):
                    host.entity.adopt(self._entity(child, depth + 1))
        for target_info in as_list(instance.get("removedComponents")):
            removed = targets.get(local_id(document, target_info))
            if removed and removed in removed.entity.components:
                removed.entity.components.remove(removed)
        for entry in map(document.follow, as_list(instance.get("mountedComponents"))):
            if host := targets.get(local_id(document, entry.get("targetInfo"))):
                self._add_components(host.entity, entry.get("components"))
        for override in overrides_of(document, instance):
            if overridden := targets.get(override.target):
                apply_override(overridden, override, self.scope)
                overridden.overrides += [override] if self._open else []

    def _wire(self, entry: Object) -> None:
        source, target = (self._end(entry, side) for side in ("source", "target"))
        path = property_path(entry)
        if source and target and len(path) == 1:
            source.wired[stored_path(source, path)[0]] = target

    def _end(self, entry: Object, side: str) -> Part | None:
        index = self.document.index(entry.get(side))
        part = None if index is None else self.scope.parts.get(index)
        if part and entry.get(f"{side}Info"):
            return part.entity.targets.get(local_id(self.document, entry[f"{side}Info"]))
        return part
