"""Broken references, unresolved assets and malformed structure."""

import math
from collections.abc import Iterator, Mapping
from typing import Literal

from uipatch.engines.unity.assets import Assets, is_built_in
from uipatch.engines.unity.documents import TRANSFORMS, Document
from uipatch.engines.unity.graph import Actor, Graph
from uipatch.engines.unity.keys import STATE_KEYS
from uipatch.engines.unity.values import as_number
from uipatch.model import Diagnostic, Node

_ASSET_KEYS = {
    "Image": ("sprite", ["m_Sprite"]),
    "RawImage": ("sprite", ["m_Texture"]),
    "Selectable": ("sprite", list(STATE_KEYS.values())),
    "Text": ("font", ["m_FontData.m_Font"]),
    "TMP": ("font", ["m_fontAsset"]),
}
_GEOMETRY = ("m_AnchorMin", "m_AnchorMax", "m_AnchoredPosition", "m_SizeDelta", "m_Pivot", "m_LocalScale")


class Checker:
    def __init__(self, graph: Graph, assets: Assets, nodes: Mapping[str, Node]) -> None:
        self._graph, self._assets, self._nodes = graph, assets, nodes

    def missing_prefabs(self) -> Iterator[Diagnostic]:
        """One warning for each prefab. An imported model has no objects to show, and is no fault."""
        told = set()
        for actor in self._graph.actors.values():
            guid = actor.source
            if (
                guid is not None
                and guid not in told
                and (guid in self._assets.unreadable or not self._assets.file(guid))
            ):
                told.add(guid)
                reason = self._assets.unreadable.get(guid, f"No file in the project has the guid {guid}.")
                message = f'Nothing inside "{self._nodes[actor.key].path}" is shown, for lack of its prefab. {reason}'
                yield self._fault("missing-prefab", message, "warning", actor)

    def faults(self) -> Iterator[Diagnostic]:
        file = self._graph.file
        for document in file.documents:
            if file.by_id[document.id] is not document:
                yield self._in(document, "duplicate-id", f"Two objects have the id {document.id}.")
            for missing in sorted(i for i in document.mentions if i not in file.by_id):
                message = f"A {document.class_name} refers to object {missing}, which is not in the file."
                yield self._in(document, "dangling-reference", message)
        for transform in file.of_class(*TRANSFORMS):
            yield from self._placement_faults(transform)
        for actor in self._graph.actors.values():
            yield from self._asset_faults(actor)

    def _placement_faults(self, transform: Document) -> Iterator[Diagnostic]:
        father = self._graph.file.by_id.get(transform.parent_id)
        if str(transform.id) not in self._graph.actors:
            yield self._in(transform, "broken-hierarchy", f"Transform {transform.id} is its own ancestor.")
        elif father and not father.stripped and transform.id not in self._graph.listed_children:
            yield self._in(transform, "broken-hierarchy", f"The parent of transform {transform.id} does not list it.")
        for key in _GEOMETRY:
            for path, value in transform.field(key).items():
                if math.isnan(as_number(value, math.nan)):
                    yield self._in(transform, "bad-number", f"{path} is {value!r}, which is no usable number.")

    def _asset_faults(self, actor: Actor) -> Iterator[Diagnostic]:
        """Only warnings: the asset may come from a package that Unity keeps outside the project."""
        for component in actor.components:
            noun, keys = _ASSET_KEYS.get(component.kind, ("", []))
            for guid in (component.ref(key).guid for key in keys):
                if guid and not is_built_in(guid) and not self._assets.file(guid):
                    name = self._assets.named(guid) or f"guid {guid}"
                    message = f'A {noun} of "{self._nodes[actor.key].path}" is not in the project: {name}.'
                    yield self._fault(f"missing-{noun}", message, "warning", actor)

    def _in(self, document: Document, code: str, message: str) -> Diagnostic:
        member = self._graph.objects.get(document.id)
        actor = self._graph.owners.get(member) if member else None
        return self._fault(code, message, "error", actor, self._graph.file.line_of(document.text))

    def _fault(
        self,
        code: str,
        message: str,
        severity: Literal["error", "warning"],
        actor: Actor | None,
        line: int | None = None,
    ) -> Diagnostic:
        path = self._nodes[actor.key].path if actor else None
        return Diagnostic(code, message, severity, file=self._graph.file.file, line=line, node=path)
