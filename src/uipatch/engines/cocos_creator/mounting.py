"""The `prefab` field: swaps an instance's source, gives any other node one instance as its last child, or sets a
script's field.
"""

from uipatch.engines.cocos_creator import copies
from uipatch.engines.cocos_creator.assets import Assets
from uipatch.engines.cocos_creator.draft import Draft
from uipatch.engines.cocos_creator.expand import Expansion, expand
from uipatch.engines.cocos_creator.instances import INSTANCE_LIST, Instance, add_instance
from uipatch.engines.cocos_creator.layout import saved_box
from uipatch.engines.cocos_creator.parts import Entity, mount_id, mounted_on
from uipatch.engines.cocos_creator.slots import slots_of
from uipatch.engines.cocos_creator.stage import Stage
from uipatch.engines.cocos_creator.store import Cell, Store
from uipatch.engines.cocos_creator.syntax import Object, as_text, reference
from uipatch.model import Diagnostic, refuse

COPY_DIGEST = "contents"
"""A key of the stored value that only tells versions apart: a restore copies the prefab as it is now."""


def prefab_uuid(assets: Assets, file: str, modern: bool) -> str:
    """Of a prefab that a file of this version can hold."""
    source = assets.document(file, assets.workspace.read(file))
    if source.is_scene or source.modern != modern:
        version = 3 if modern else 2
        raise refuse("not-a-prefab", f"{file} is not a Cocos Creator {version} prefab, so it cannot be mounted.")
    uuid = as_text(assets.meta(file).get("uuid"))
    if not uuid:
        raise refuse("missing-meta", f"{file} has no .meta with a uuid.", "Open the project in the editor once.")
    if (owner := assets.owner(uuid)) != file:
        raise refuse("uuid-shared", f"{file} has the same uuid as {owner}.", "Delete the .meta of the later copy.")
    return uuid


class Mounter:
    def __init__(self, stage: Stage, draft: Draft) -> None:
        self._stage, self._tree, self._draft = stage, stage.tree, draft
        self.warnings: list[Diagnostic] = []

    def stored(self, entity: Entity) -> Object:
        if entity.source is None:
            mounted = mounted_on(entity)
            return {"mounted": mounted.source if mounted else None}
        if entity.index is None or entity.synced:
            return {"source": entity.source}
        if entity.instance_id is not None:
            return Instance(self._draft, self._tree, entity).snapshot()
        return copies.snapshot(self._tree, entity)

    def fill_slot(self, entity: Entity, name: str, file: str) -> None:
        slot = slots_of(entity, self._stage.assets).get(name)
        uuid = prefab_uuid(self._stage.assets, file, self._stage.document.modern)
        if slot is None or not slot.part.editable:
            raise refuse("slot-not-found", f'No script on "{entity.name}" has a field "{name}" that this file can set.')
        if slot.uuid != uuid:
            Store(self._draft).put(Cell(slot.part, slot.path), reference(uuid, "Prefab", slot.part.modern))

    def mount(self, entity: Entity, file: str) -> None:
        if file == self._stage.document.file:
            raise refuse("prefab-cycle", f"{file} cannot be mounted in itself.")
        self._hold(entity, prefab_uuid(self._stage.assets, file, self._stage.document.modern))

    def restore(self, entity: Entity, stored: Object) -> None:
        current = self.stored(entity)
        if current == stored:
            return
        if current.keys() != stored.keys() - {COPY_DIGEST}:
            message = f'"{entity.name}" has become, or has stopped being, a prefab instance since it was patched.'
            raise refuse("mount-changed", message, "Take that edit back, or delete the output and apply again.")
        if "overrides" in stored:
            old, new = self._root(entity.source), self._root(stored["source"])
            Instance(self._draft, self._tree, entity).restore(stored, old, new)
        elif "objects" in stored:
            copies.restore_copy(self._draft, self._tree, entity, stored)
        elif uuid := stored.get("source") or stored.get("mounted"):
            self._hold(entity, uuid)
        elif mounted := mounted_on(entity):
            self._remove(mounted)

    def _source(self, uuid: str | None) -> Expansion | None:
        document = self._stage.assets.prefab(uuid) if uuid else None
        return expand(document, self._stage.assets.prefab) if document else None

    def _root(self, uuid: str | None) -> Entity | None:
        source = self._source(uuid)
        return source.root if source else None

    def _hold(self, entity: Entity, uuid: str) -> None:
        instance = entity if entity.source is not None else mounted_on(entity)
        if instance and instance.source == uuid:
            return
        draft, tree, source = self._draft, self._tree, self._source(uuid)
        if source is None:
            raise refuse("missing-prefab", f"The prefab with the uuid {uuid} is no longer in the project.")
        if instance:
            self._swap(instance, uuid, source)
        elif tree.document.modern:
            add_instance(draft, tree, entity, mount_id(entity), uuid, source.root)
        else:
            copies.add_copy(draft, tree, entity, mount_id(entity), uuid, source)

    def _swap(self, entity: Entity, uuid: str, source: Expansion) -> None:
        assert entity.index is not None
        draft, old, message = self._draft, self._root(entity.source), None
        if entity.instance_id is not None:
            lost = Instance(draft, self._tree, entity).swap(uuid, source.root.node.file_id, old, source.root)
            if lost:
                message = f'"{entity.name}" loses overrides that the new prefab has no part for: {", ".join(lost)}.'
        elif entity.synced:
            if saved_box(source.root).scale != saved_box(entity).scale:
                message = f'"{entity.name}" syncs with its prefab, so it would take the new one\'s different scale.'
                raise refuse("mount-rescales", message, "Give the roots of the two prefabs the same scale.")
            draft.inner(draft.edit(entity.index), "_prefab")["asset"] = reference(uuid, "Prefab", False)
        else:
            copies.swap_copy(draft, self._tree, entity, uuid, old, source)
            message = f'"{entity.name}" keeps its placement, additions and wiring, but no other value changed in it.'
        if message:
            self.warnings.append(Diagnostic("overrides-dropped", message, "warning"))

    def _remove(self, mounted: Entity) -> None:
        draft, index = self._draft, mounted.index
        assert index is not None
        for holder, stored in enumerate(draft.objects):
            for key in ("_children", INSTANCE_LIST, "nodes" if "targetInfo" in stored else ""):
                draft.unlist(holder, key, [index])
        for holder, stored in enumerate(draft.objects):
            emptied = (e for e in draft.indices(stored.get("mountedChildren")) if not draft.objects[e].get("nodes"))
            draft.unlist(holder, "mountedChildren", emptied)
        inside = {part.index for below in mounted.walk() for part in below.parts} | {index}
        if not inside.isdisjoint(draft.reach([0])):
            message = f'"{mounted.name}" cannot be taken out again: the rest of the file now refers to it.'
            raise refuse("reference-would-dangle", message, "Clear those references in the editor first.")
