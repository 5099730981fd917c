"""Broken references, unresolved assets and malformed structure."""

from collections.abc import Iterator, Mapping

from uipatch.engines.cocos_creator import paint
from uipatch.engines.cocos_creator.assets import built_in_name
from uipatch.engines.cocos_creator.instances import INSTANCE_LIST
from uipatch.engines.cocos_creator.labels import font_uuid
from uipatch.engines.cocos_creator.overrides import local_id, property_path
from uipatch.engines.cocos_creator.parts import Entity, Part
from uipatch.engines.cocos_creator.slots import slots_of
from uipatch.engines.cocos_creator.stage import Stage
from uipatch.engines.cocos_creator.syntax import as_text, uuid_of
from uipatch.model import Diagnostic, Node

_FRAME_PROPERTIES = {
    "Sprite": ("spriteFrame",),
    "Mask": ("spriteFrame",),
    "Button": ("normalSprite", *paint.STATES.values()),
}


class Checker:
    def __init__(self, stage: Stage, nodes: Mapping[str, Node]) -> None:
        self._stage, self._nodes = stage, nodes
        self._document, self._assets = stage.document, stage.assets

    def missing_prefabs(self) -> list[Diagnostic]:
        """Instances that have nothing to show. A Creator 2 copy shows without its prefab."""
        return [
            self._at(
                entity, "missing-prefab", f"is an instance of a prefab that is not in the project ({entity.source})"
            )
            for entity in self._stage.tree.entities.values()
            if (entity.instance_id is not None or entity.synced) and not self._assets.file(entity.source)
        ]

    def all(self) -> list[Diagnostic]:
        found = [*self._meta(), *self._links(), *self.missing_prefabs()]
        for entity in self._stage.tree.entities.values():
            found += self._assets_of(entity)
            if entity.index is not None:
                found += self._structure(entity, entity.index)
        return found

    def _at(self, entity: Entity, code: str, predicate: str, remedy: str | None = None) -> Diagnostic:
        path, stored = self._nodes[entity.id].path, entity
        while stored.index is None and stored.parent:
            stored = stored.parent
        line = self._document.line(stored.index or 0)
        return Diagnostic(code, f'"{path}" {predicate}.', "error", remedy, self._document.file, line, path)

    def _meta(self) -> Iterator[Diagnostic]:
        file = self._document.file
        uuid = as_text(self._assets.meta(file).get("uuid"))
        if not uuid:
            yield Diagnostic("missing-meta", f"{file} has no .meta with a uuid.", "warning", file=file)
        elif twins := [other for other in self._assets.owners(uuid) if other != file]:
            yield Diagnostic("uuid-shared", f"{file} has the same uuid as {twins[0]}.", file=file)

    def _links(self) -> Iterator[Diagnostic]:
        document = self._document
        for index, stored in enumerate(document.objects):
            faults = [
                f"links to object {found['__id__']!r}"
                for found in document.links(stored)
                if document.index(found) is None
            ]
            if stored.get("__type__") == "cc.TargetOverrideInfo" and self._wire_is_loose(index):
                faults.append(f"wires `{'.'.join(property_path(stored))}` to a part of an instance")
            for fault in faults:
                message = f"Object {index} {fault}, which does not exist."
                yield Diagnostic("broken-reference", message, file=document.file, line=document.line(index))

    def _wire_is_loose(self, index: int) -> bool:
        document, entry = self._document, self._document.objects[index]
        target = self._stage.tree.scope.parts.get(document.index(entry.get("target")) or 0)
        if target is None or not entry.get("targetInfo") or not self._assets.prefab(target.entity.source or ""):
            return False
        return local_id(document, entry["targetInfo"]) not in target.entity.targets

    def _assets_of(self, entity: Entity) -> Iterator[Diagnostic]:
        for part in entity.components:
            for name in _FRAME_PROPERTIES.get(part.role, ()):
                if (uuid := uuid_of(part.get(name))) and self._is_used(part) and not self._has_image(uuid):
                    yield self._at(entity, "missing-sprite", f"has a {name} that is not in the project ({uuid})")
            uuid = font_uuid(part) if part.role in ("Label", "RichText") else None
            if uuid and not built_in_name(uuid) and not self._assets.file(uuid):
                yield self._at(entity, "missing-font", f"has a font that is not in the project ({uuid})")
        for name, slot in slots_of(entity, self._assets).items():
            if slot.uuid and not self._assets.file(slot.uuid):
                yield self._at(entity, "missing-prefab", f"names a prefab in `{name}` that is not in the project")

    def _is_used(self, part: Part) -> bool:
        return part.role != "Button" or paint.mode_of(part) == paint.SPRITE_MODE

    def _has_image(self, uuid: str) -> bool:
        return bool(built_in_name(uuid) or self._assets.sprite(uuid, True).file)

    def _structure(self, entity: Entity, index: int) -> Iterator[Diagnostic]:
        document, stored = self._document, self._document.objects[index]
        parent = entity.parent.node.index if entity.parent else None
        if parent is not None and document.index(stored.get("_parent")) != parent:
            yield self._at(entity, "malformed", "names another parent than the node that lists it")
        for part in entity.components if entity.instance_id is None else ():
            if part.index is not None and document.index(part.values.get("node")) != index:
                yield self._at(entity, "malformed", f"lists a {part.role} that belongs to another node")
        if entity.instance_id is None:
            return
        listed = document.follow(document.objects[document.root].get("_prefab")).get(INSTANCE_LIST)
        if isinstance(listed, list) and parent is not None and index not in document.indices(listed):
            yield self._at(entity, "malformed", f"is missing from the root's {INSTANCE_LIST}, so it loads empty")
