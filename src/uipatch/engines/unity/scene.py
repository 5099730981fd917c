"""One version of a prefab or scene."""

from collections.abc import Sequence

from uipatch.engines.protocol import Place, Scene, Splice, Viewport
from uipatch.engines.unity.additions import additions
from uipatch.engines.unity.appending import mounted
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.cautions import cautions
from uipatch.engines.unity.checks import Checker
from uipatch.engines.unity.fields import FieldWriter
from uipatch.engines.unity.keys import STATE_KEYS
from uipatch.engines.unity.labels import Labels
from uipatch.engines.unity.layout import Layout
from uipatch.engines.unity.mounting import Mounter, stored_prefab
from uipatch.engines.unity.nodes import TreeBuilder
from uipatch.engines.unity.plain import PlainView
from uipatch.engines.unity.stored import restore_keys, stored_keys
from uipatch.engines.unity.writing import Writer, reporting
from uipatch.model import Diagnostic, Edit, Field, Json, Restore


class UnityScene(Scene):
    def __init__(self, assets: Assets, file: str, data: bytes, viewport: Viewport) -> None:
        self.file, self.data, self._assets = file, data, assets
        self._graph = assets.graph(file, data)
        labels = Labels(assets)
        self._layout = Layout(self._graph, assets, labels, viewport)
        self.root = TreeBuilder(self._graph, self._layout, assets, labels).build()
        self.stretches = self._layout.stretches
        self._checker = Checker(self._graph, assets, self.nodes)
        self.diagnostics = list(self._checker.missing_prefabs())

    def splice(self, edits: Sequence[Edit]) -> Splice:
        diagnostics: list[Diagnostic] = []
        write = self._mount if any(edit.field is Field.PREFAB for edit in edits) else self._write
        return Splice(write(edits, diagnostics), diagnostics)

    def _write(self, edits: Sequence[Edit], diagnostics: list[Diagnostic]) -> bytes:
        edits = [edit for edit in edits if edit.node in self._graph.actors]
        writer = Writer(self._graph)
        fields = FieldWriter(self._graph, self._assets, writer)
        # States come second, since they depend on how the normal sprite is drawn, which may be on another node.
        for states in (False, True):
            by_node: dict[str, list[Edit]] = {}
            for edit in edits:
                if (edit.field in STATE_KEYS) == states:
                    by_node.setdefault(edit.node, []).append(edit)
            for node, own in by_node.items():
                actor = self._graph.actors[node]
                restores = [(edit.field, edit.value.stored) for edit in own if isinstance(edit.value, Restore)]
                with reporting(diagnostics, own[0]):
                    restore_keys(writer, self._assets, actor, restores)
                    fields.write(self._layout.boxes[actor], [e for e in own if not isinstance(e.value, Restore)])
        for edit in edits:
            diagnostics += cautions(self._graph, writer, self.nodes[edit.node], edit)
        return writer.data()

    def _mount(self, edits: Sequence[Edit], diagnostics: list[Diagnostic]) -> bytes:
        for edit in edits:
            node = self.nodes.get(edit.node)
            if node and Field.PREFAB in node.limits and not (edit.detail or isinstance(edit.value, Restore)):
                message = f'Nothing can be mounted at "{node.path}". {node.limits[Field.PREFAB]}'
                diagnostics.append(Diagnostic("cannot-mount", message).at(edit.origin))
        return Mounter(self._assets, self._graph, diagnostics).apply(edits)

    def stored(self, node: str, field: Field, detail: str = "") -> Json:
        actor = self._graph.actors.get(node)
        if actor is None:
            return None
        if field is Field.PREFAB:
            return stored_prefab(self._assets, self._graph, actor, detail)
        return stored_keys(actor, field)

    def linked(self, name: str) -> str | None:
        return self._assets.file(name)

    def additions(self, node: str) -> list[str]:
        instance = mounted(self._graph, self._graph.actors[node])
        return list(dict.fromkeys(additions(instance, self.nodes))) if instance else []

    def plain(self, against: Scene) -> dict[str, Json]:
        assert isinstance(against, UnityScene)
        return PlainView(self._graph, against._graph).data()

    def locate(self, path: Sequence[str]) -> Place:
        return Place(path[0] or None, path[2])

    def check(self) -> list[Diagnostic]:
        return [*self.diagnostics, *self._checker.faults()]
