"""Files inside files. A ProjectNode stands for the root of the file that it names, and can override nothing in it."""

from dataclasses import replace

from uipatch.engines.cocos_studio.assets import Assets
from uipatch.engines.cocos_studio.document import Document, Item, property_of
from uipatch.engines.cocos_studio.syntax import Element
from uipatch.engines.nesting import require_nestable, require_within_limits
from uipatch.model import Diagnostic, UipatchError


class Nesting:
    """All that a file nests, found and measured before a single node is built."""

    def __init__(self, assets: Assets, top: Document) -> None:
        self.sources: dict[Item, Document] = {}
        """The file that each ProjectNode holds, where that can be read."""
        self.diagnostics: list[Diagnostic] = []
        self._assets, self._top = assets, top
        self._open: list[str] = []
        self._extents: dict[str, tuple[int, int]] = {}
        self._extent_of_file(top, 0)

    def _extent_of_file(self, document: Document, depth: int) -> tuple[int, int]:
        if document.file not in self._extents:
            self._open.append(document.file)
            self._extents[document.file] = self._extent(document, document.root, depth)
            self._open.pop()
        return self._extents[document.file]

    def _extent(self, document: Document, item: Item, depth: int) -> tuple[int, int]:
        """How many nodes lie below this one, and how many levels."""
        require_within_limits(self._top.file, depth=depth)
        count = levels = 0
        if item.ctype == "ProjectNode" and item is not document.root and (source := self._source(document, item)):
            self.sources[item] = source
            count, levels = self._extent_of_file(source, depth)
        for child in item.children:
            below, deep = self._extent(document, child, depth + 1)
            count, levels = count + below + 1, max(levels, deep + 1)
        require_within_limits(self._top.file, nodes=count, depth=depth + levels)
        return count, levels

    def _source(self, document: Document, item: Item) -> Document | None:
        path, line = item.element.get("FileData.Path"), item.element.line
        file = document.file_of(item.element.child("FileData"))
        if file:
            require_nestable(file, self._open, line)
        try:
            if file and self._assets.workspace.exists(file):
                return self._assets.document(file)
            fault = "is not in the project."
        except UipatchError as error:
            fault = f"cannot be read. {error}"
        if path:
            message = f"{item.name} nests {path}, which {fault}"
            self.diagnostics.append(Diagnostic("missing-prefab", message, "warning", file=document.file, line=line))
        return None


def on_first_frame(item: Item) -> Item:
    """The runtime puts a nested file's timeline on frame 0, so the first keys beat the node's own values."""
    if not item.timelines:
        return item
    attributes, children = dict(item.element.attributes), []
    for timeline in (timeline for timeline in item.timelines if timeline.children):
        name, key = property_of(timeline), timeline.children[0]
        x, y = key.get("X") or "0", key.get("Y") or "0"
        if name == "Position":
            children.append(Element(name, {"X": x, "Y": y}))
        elif name in ("Scale", "AnchorPoint"):
            children.append(Element(name, {"ScaleX": x, "ScaleY": y}))
        elif name == "RotationSkew":
            attributes |= {"RotationSkewX": x, "RotationSkewY": y}
        elif name in ("VisibleForFrame", "Alpha"):
            attributes[name] = key.get("Value") or ("0" if name == "Alpha" else "False")
        elif name in ("CColor", "FileData") and key.children:
            children += [replace(value, tag=name) for value in key.children if value.tag in ("Color", "TextureFile")]
            if timeline.get("FrameType") == "ColorFrame":
                attributes["Alpha"] = key.get("Alpha") or "0"
    return replace(
        item, element=replace(item.element, attributes=attributes, children=children + item.element.children)
    )
