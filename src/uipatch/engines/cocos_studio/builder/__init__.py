"""Spells a tree of parts as a Layer, in the dialect of the project's editor.

A Layer's root draws nothing, so a root that does gets a first child that covers it. The editor has no anchor to the
middle: a centred node keeps its place as a share of its parent. Version 2.0 has no anchors at all.
"""

import itertools
import math
import posixpath
import re
from dataclasses import replace

from uipatch.engines.builders import aligned_point, can_fit, fitted
from uipatch.engines.building import Anchors, Part
from uipatch.engines.cocos_studio.assets import Assets
from uipatch.engines.cocos_studio.builder.widgets import Keys, Widgets, color, inner_size
from uipatch.engines.cocos_studio.document import Document
from uipatch.engines.cocos_studio.geometry import AXES, spelt
from uipatch.engines.cocos_studio.identity import new_identity
from uipatch.engines.cocos_studio.mounting import check_mountable
from uipatch.engines.cocos_studio.rewrite import Rewriter
from uipatch.engines.cocos_studio.syntax import Element
from uipatch.model import WHITE, Rect, Size

_EMPTY_LAYER = """<{root}>
  <PropertyGroup Name="" Type="Layer" ID="" Version="{version}" />
  <Content ctype="GameProjectContent">
    <Content>
      <Animation Duration="0" Speed="{speed}" />
      <ObjectData />
    </Content>
  </Content>
</{root}>"""
_VERSION = re.compile(rb'<PropertyGroup [^>]*\bVersion="([23](?:\.[0-9]{1,4}){1,3})"')
_ORDER = ("Size", "Children", "AnchorPoint", "Position", "Scale", "CColor", "PrePosition", "PreSize")
_OLD_ORDER = ("Position", "Scale", "AnchorPoint", "CColor", "Size", "PrePosition", "PreSize", "Children")
_EDGES = ({"start": "LeftEdge", "end": "RightEdge"}, {"start": "TopEdge", "end": "BottomEdge"})


def build(assets: Assets, file: str, root: Part) -> bytes:
    version = _editor_version(assets, file)
    tag, speed = "GameFile" if version[0] == "3" else "GameProjectFile", "1" if version < "2.1" else "1.0000"
    document = Document(file, _EMPTY_LAYER.format(root=tag, version=version, speed=speed).encode())
    return _Layer(assets, document).data(root)


def _editor_version(assets: Assets, file: str) -> str:
    """As the nearest .ccs has it, or else a .csd."""
    others = assets.workspace.files([".ccs"]) or assets.workspace.files([".csd"])
    nearest = sorted(others, key=lambda other: -len(posixpath.commonpath([other, file])))
    stated = (_VERSION.search(assets.workspace.find(other) or b"") for other in nearest)
    return next((found[1].decode() for found in stated if found), "3.10.0.0")


class _Layer:
    def __init__(self, assets: Assets, document: Document) -> None:
        self._assets, self._document, self._out = assets, document, Rewriter(document.data)
        self._widgets, self._tags = Widgets(document), itertools.count(1)
        self._modern = document.version >= (2, 3)

    def data(self, root: Part) -> bytes:
        document, children = self._document, root.children
        if root.kind not in ("panel", "grid"):
            below = children if root.kind == "scroll" else []
            face = replace(root, opacity=1, shown=True, anchors=Anchors("stretch", "stretch"), children=below)
            face.parent, face.path = replace(root, kind="panel"), "./#face"
            children = [face, *(() if below else children)]
        self._fill(document.root.element, self._head(root) | self._root(root), children, root.rect.size)
        for key, value in new_identity(self._assets.workspace, document, document.file).items():
            self._out.set(document.xml, key, value)
        return self._out.result()

    def _root(self, root: Part) -> Keys:
        if self._modern:
            return {"Size.X": float(root.rect.width), "Size.Y": float(root.rect.height), "ctype": "GameLayerObjectData"}
        keys = self._geometry(root, Size(0, 0), (0, 0))
        if self._document.version >= (2, 0, 5):
            return keys | {"ctype": "LayerObjectData"}
        return keys | self._widgets.panel() | {"CanEdit": "False", "ctype": "PanelObjectData"}

    def _head(self, part: Part) -> Keys:
        return {
            "Name": part.name,
            "VisibleForFrame": None if part.shown else "False",
            "Alpha": str(round(255 * part.opacity)) if part.opacity < 1 else None,
            "FrameEvent": None if self._modern else "",
            "Tag": next(self._tags),
        }

    def _fill(self, element: Element, keys: Keys, children: list[Part], room: Size) -> None:
        """Child elements are made first, to get the editor's order."""
        tags = {key.partition(".")[0]: None for key in keys if "." in key} | dict.fromkeys(
            ["Children"] * bool(children)
        )
        order = [tag for tag in (_ORDER if self._modern else _OLD_ORDER) if tag in tags]
        made = {tag: Element(tag, {}) for tag in (*order, *tags)}
        for inner in made.values():
            self._out.append(element, inner)
        for key, value in keys.items():
            if isinstance(value, float):
                self._out.set(element, key, spelt(self._document, key, self._document.rounded(value)))
            elif isinstance(value, str) or value:
                self._out.set(element, key, str(value))
        for child in children:
            self._out.append(made["Children"], self._node(self._sized(child), room))

    def _node(self, part: Part, room: Size) -> Element:
        element = Element("AbstractNodeData" if self._modern else "NodeObjectData", {})
        kind, own = ("ProjectNode", self._instance(part, part.prefab)) if part.prefab else self._widgets.content(part)
        if part.prefab and not any(self._size_of(part.prefab)):  # A file with no size is drawn round its origin.
            part = replace(part, rect=Rect(*part.rect.centre, 0, 0))
        across, down = aligned_point(part.label) if part.label else (0, 1) if part.prefab else (0.5, 0.5)
        keys = self._head(part) | {
            "ActionTag": int.from_bytes(part.seed(self._document.file)[:4], signed=True),
            "ObjectIndex": not self._modern and 1,
            "IconVisible": bool(part.prefab) or ("False" if self._modern else None),
            "ctype": f"{kind}ObjectData",
        }
        keys |= self._geometry(part, room, (across, 1 - down)) | own | self._edges(part)
        self._fill(element, keys, part.children, inner_size(part) if part.kind == "scroll" else part.rect.size)
        return element

    def _geometry(self, part: Part, room: Size, pivot: tuple[float, float]) -> Keys:
        keys: Keys = {"Scale.ScaleX": 1.0, "Scale.ScaleY": 1.0} | color("CColor", WHITE)
        corner = (part.rect.x, room.height - part.rect.bottom) if any(room) else (0, 0)
        for axis, letter in enumerate("XY"):
            length, share = part.rect.size[axis], pivot[axis]
            values = AXES[axis].values_for(corner[axis] + share * length, length, share, room[axis])
            keys |= {key: float(value) for key, value in values.items() if any(room) or "." in key}
            keys[f"AnchorPoint.Scale{letter}"] = float(share) or None
        return keys

    def _edges(self, part: Part) -> Keys:
        """Only along an axis on which the parent can change size."""
        keys: Keys = {}
        parent = part.parent or part
        holds = ("start", "start") if parent.kind in ("grid", "scroll") else part.anchors
        for axis, (direction, length) in enumerate((("Horizontal", "Width"), ("Vertical", "Height"))):
            if self._document.version >= (2, 1) and (parent.anchors[axis] == "stretch" or not parent.parent):
                keys[f"{direction}Edge"] = _EDGES[axis].get(holds[axis], "BothEdge")
                keys |= {f"Stretch{length}Enable": True} if holds[axis] == "stretch" else {}
        return keys

    def _size_of(self, prefab: str) -> Size:
        source = self._assets.document(prefab)
        check_mountable(source)
        return Size(*map(source.root.element.number, ("Size.X", "Size.Y")))

    def _instance(self, part: Part, prefab: str) -> Keys:
        keys = self._widgets.file("FileData", prefab)
        if self._modern:
            resized = part.rect.size != self._size_of(prefab) or "stretch" in part.anchors
            keys |= {"StretchWidthEnable": "False", "StretchHeightEnable": "False"}
            keys |= {"InnerActionSpeed": 1.0, "CustomSizeEnabled": str(resized)}
        return keys

    def _sized(self, part: Part) -> Part:
        """A label at the size that the runtime will give it. One that wraps gets room for all its lines."""
        if not (label := part.label) or not can_fit(part):
            return part
        font, size = self._assets.font(label.font), max(1, round(label.font_size))
        edge = 2 * max(1, round(label.outline.width)) if label.outline and self._modern else 0
        lines = font.wrap(label.text, part.rect.width / size if label.wraps else None)
        width, height = max(map(font.width, lines)) * size + edge, len(lines) * font.line_height * size + edge
        if label.wraps:
            width, height = part.rect.width, max(height, part.rect.height)
        return fitted(part, label, Size(math.ceil(width), math.ceil(height)))
