"""One version of a prefab or scene."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from uipatch.engines.cocos_creator import paint, plain
from uipatch.engines.cocos_creator.additions import additions, components_of
from uipatch.engines.cocos_creator.check import Checker
from uipatch.engines.cocos_creator.draft import Draft
from uipatch.engines.cocos_creator.fields import FieldWriter, field_cells
from uipatch.engines.cocos_creator.layout import AXES
from uipatch.engines.cocos_creator.mounting import COPY_DIGEST, Mounter
from uipatch.engines.cocos_creator.parts import mounted_on
from uipatch.engines.cocos_creator.stage import Stage
from uipatch.engines.cocos_creator.store import Store, contents
from uipatch.engines.cocos_creator.syntax import Object, as_object
from uipatch.engines.cocos_creator.view import build_tree
from uipatch.engines.protocol import Place, Scene, Splice
from uipatch.model import Diagnostic, Edit, Field, Json, NewSprite, Node, Restore, UipatchError, refuse
from uipatch.workspace import digest


class CreatorScene(Scene):
    def __init__(self, data: bytes, stage: Stage) -> None:
        self.file = stage.document.file
        self.data = data
        self.stage = stage
        self.root = build_tree(stage)
        self.stretches = stage.sizeless or any(map(stage.follows_canvas, AXES))
        missing = Checker(stage, self.nodes).missing_prefabs()
        self.diagnostics = [replace(fault, severity="warning") for fault in missing]

    def splice(self, edits: Sequence[Edit]) -> Splice:
        store = Store(Draft(self.stage.document))
        diagnostics: list[Diagnostic] = []
        for edit in sorted(edits, key=lambda edit: edit.field in paint.STATES and isinstance(edit.value, NewSprite)):
            try:
                found = self._write(edit, store)
            except UipatchError as error:
                found = list(error.diagnostics)
            diagnostics += [fault.at(edit.origin) for fault in found]
        return Splice(store.draft.render(), diagnostics)

    def _write(self, edit: Edit, store: Store) -> list[Diagnostic]:
        stage, field, value = self.stage, edit.field, edit.value
        if edit.node not in self.nodes:
            raise refuse("node-not-found", f"{self.file} no longer has the node whose {field} was to be set.")
        entity, node, mounter = stage.tree.entities[edit.node], self.nodes[edit.node], Mounter(stage, store.draft)
        if isinstance(value, Restore) and (field is not Field.PREFAB or edit.detail):
            store.restore(field_cells(stage, entity, field, edit.detail), as_object(value.stored))
        elif field is Field.PREFAB and edit.detail and isinstance(value, str):
            mounter.fill_slot(entity, edit.detail, value)
        elif field not in node.writable or edit.detail:
            raise refuse("not-writable", f'The {field} of "{node.path}" cannot be set.', node.limits.get(field))
        elif isinstance(value, Restore):
            mounter.restore(entity, as_object(value.stored))
        elif field is Field.PREFAB and isinstance(value, str):
            mounter.mount(entity, value)
        else:
            FieldWriter(stage, store).write(entity, edit)
        return mounter.warnings

    def stored(self, node: str, field: Field, detail: str = "") -> Json:
        stage, entity = self.stage, self.stage.tree.entities.get(node)
        if entity is None:
            return None
        if field is Field.PREFAB and not detail:
            record = Mounter(stage, Draft(stage.document)).stored(entity)
            copy = mounted_on(entity) if record.get("mounted") and not stage.document.modern else None
            return record | {COPY_DIGEST: self._digest_of(self.nodes[copy.id])} if copy else record
        return contents(stage.document, field_cells(stage, entity, field, detail))

    def _digest_of(self, copy: Node) -> str:
        """Tells a Creator 2 copy from one of a later version of its prefab, by values that a save does not change."""
        values = []
        for node in copy.walk():
            entity = self.stage.tree.entities[node.id]
            driven = node is copy or entity.enabled("Widget")
            geometry = {field for field in (Field.POSITION, Field.SIZE) if driven or field in node.limits}
            fields = sorted(node.writable - geometry - {Field.PREFAB})
            values.append(
                [node.name, node.shown, components_of(entity), *(self.stored(node.id, field) for field in fields)]
            )
        return digest(json.dumps(values, sort_keys=True).encode())

    def linked(self, name: str) -> str | None:
        return self.stage.assets.file(name)

    def additions(self, node: str) -> list[str]:
        """Edits to a Creator 2 copy show in `stored`, as only that can tell them from changes to its prefab."""
        instance = mounted_on(self.stage.tree.entities[node])
        return list(additions(self.stage, instance, self.nodes)) if instance and self.stage.document.modern else []

    def plain(self, against: Scene) -> dict[str, Json]:
        if not isinstance(against, CreatorScene):
            return self._plain
        here, there = self.stage.tree, against.stage.tree
        if mounts := plain.remounted(here, there):
            return plain.without_shared(plain.plain_data(here, mounts), plain.plain_data(there, mounts))
        return plain.without_shared(self._plain, against._plain)

    @cached_property
    def _plain(self) -> Object:
        return plain.plain_data(self.stage.tree, {})

    def locate(self, path: Sequence[str]) -> Place:
        return plain.locate(path)

    def check(self) -> list[Diagnostic]:
        return Checker(self.stage, self.nodes).all()
