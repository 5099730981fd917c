"""One version of one .csd."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from uipatch.engines.cocos_studio.assets import Assets
from uipatch.engines.cocos_studio.document import Document, Item, resolve
from uipatch.engines.cocos_studio.fields import Writer, stored_keys
from uipatch.engines.cocos_studio.geometry import GEOMETRY, Geometry
from uipatch.engines.cocos_studio.layout import TreeBuilder
from uipatch.engines.cocos_studio.mounting import additions
from uipatch.engines.cocos_studio.plain import locate, plain_data
from uipatch.engines.protocol import Place, Scene, Splice, Viewport
from uipatch.model import Diagnostic, Edit, Field, Json


class StudioScene(Scene):
    def __init__(self, assets: Assets, document: Document, viewport: Viewport) -> None:
        self.file, self.data, self.document = document.file, document.data, document
        self._assets, self._geometry = assets, Geometry(document)
        tree = TreeBuilder(assets, document, viewport)
        self.root, self.stretches, self.diagnostics = tree.root, tree.stretches, tree.nesting.diagnostics

    def splice(self, edits: Sequence[Edit]) -> Splice:
        return Writer(self._assets, self.document, self._geometry, edits).splice()

    def stored(self, node: str, field: Field, detail: str = "") -> Json:
        item = self.document.items.get(node)
        if item is None:
            return {}
        return self._geometry.stored(item, field) if field in GEOMETRY else stored_keys(item, field)

    def linked(self, name: str) -> str | None:
        file = resolve(self.document.folder, name)
        return file if file and self._assets.workspace.exists(file) else None

    def relinked(self, name: str, file: str) -> str:
        return file.removeprefix(self.document.folder)

    def additions(self, node: str) -> list[str]:
        item = self.document.items.get(node)
        return list(additions(self.document, item, self._geometry.room_in(item))) if item else []

    def plain(self, against: Scene) -> dict[str, Json]:
        other = against if isinstance(against, StudioScene) else self
        return plain_data(self.document, self._geometry, other.document, other._geometry)

    def locate(self, path: Sequence[str]) -> Place:
        return locate(self.document, path)

    def check(self) -> list[Diagnostic]:
        faults = [replace(fault, severity="error") for fault in self.diagnostics]
        for item in self.document.items.values():
            faults += self._faults_of(item)
        for timeline in self.document.timelines:
            if timeline.children and not self.document.owner(timeline):
                message = f"A timeline animates the ActionTag {timeline.get('ActionTag')}, which no node has."
                faults.append(Diagnostic("broken-reference", message, "warning", file=self.file, line=timeline.line))
        return faults

    def _faults_of(self, item: Item) -> Iterator[Diagnostic]:
        node = self.nodes[item.id]
        tag, shared, _ = item.id.partition("#")
        if shared and (first := self.document.items.get(tag)) and first.timelines:
            message = f"{node.path} has the ActionTag of {self.nodes[tag].path}, so only one of them is animated."
            yield Diagnostic("duplicate-id", message, "warning", file=self.file, line=item.element.line, node=node.path)
        references = item.element.children if item.ctype != "ProjectNode" else []
        for reference in (*references, *(key for _, key in item.texture_keys())):
            path, kind = reference.get("Path"), reference.get("Type")
            if path and kind != "Default":
                sprite = self._assets.sprite(self.document, reference)
                if sprite and sprite.file is None:
                    where = f"the sheet {reference.get('Plist')}" if kind == "PlistSubImage" else "the project"
                    message = f"The {reference.tag} of {node.path} names {path}, which is not in {where}."
                    code = "missing-font" if "Font" in reference.tag else "missing-sprite"
                    yield Diagnostic(code, message, file=self.file, line=reference.line, node=node.path)
