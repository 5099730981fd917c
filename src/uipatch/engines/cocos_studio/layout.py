"""Builds the neutral tree, with each node where cocos2d-x puts it once `doLayout` has run."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from uipatch.engines.cocos_studio.abilities import abilities, animated, nested_limits
from uipatch.engines.cocos_studio.assets import Assets
from uipatch.engines.cocos_studio.document import Document, Item
from uipatch.engines.cocos_studio.geometry import Axis, axes_of, room_in
from uipatch.engines.cocos_studio.looks import Looks, fits_its_text, tint_of
from uipatch.engines.cocos_studio.nesting import Nesting, on_first_frame
from uipatch.engines.cocos_studio.syntax import Element
from uipatch.engines.protocol import Viewport
from uipatch.model import WHITE, Affine, Color, Node, Size
from uipatch.model.node import NodeKind

DEFAULT_CANVAS = Size(1280, 1280)
"""For a Node file, which has no size: room for a popup of either orientation."""
_KINDS: dict[str, NodeKind] = {
    **dict.fromkeys(("Sprite", "ImageView"), "image"),
    **dict.fromkeys(("Text", "TextBMFont", "TextAtlas"), "label"),
    **dict.fromkeys(("ScrollView", "ListView", "PageView"), "scroll"),
    "Button": "button",
    "CheckBox": "toggle",
    "Slider": "slider",
    "LoadingBar": "progress",
    "TextField": "input",
    "Panel": "container",
}
_ACROSS = {"Align_HorizontalCenter": 0.5, "Align_Right": 1.0, "Align_VerticalCenter": 0.5, "Align_Bottom": 1.0}


class _Scope(NamedTuple):
    """The file that some nodes come from, and what goes before their ids: nothing in the top file."""

    document: Document
    prefix: str = ""


@dataclass(slots=True)
class _Child:
    node: Node
    item: Item
    scope: _Scope
    anchor: tuple[float, float]
    """In the node's box, y down."""
    position: tuple[float, float]
    """Of the anchor, from the parent's origin, y down."""


class TreeBuilder:
    def __init__(self, assets: Assets, document: Document, viewport: Viewport) -> None:
        self._assets = assets
        self.nesting = Nesting(assets, document)
        self._local_z: dict[Node, float] = {}
        scope, item = _Scope(document), document.root
        root = self._child(scope, item, None, Size(0, 0)).node
        room = room_in(item, root.size)
        origin = (0.0, room.height)
        self.stretches = not (root.size.width > 0 and root.size.height > 0)
        if self.stretches:  # The editor shows a Node file with its origin in the middle.
            root.size = viewport.canvas or viewport.screen or DEFAULT_CANVAS
            origin = root.box.centre
        self._fill(root, item, scope, room, origin)
        if self._local_z:
            self._number_by_draw_order(root)
        self.root = root.link()

    def _child(self, scope: _Scope, item: Item, parent: Item | None, room: Size) -> _Child:
        document, shown = scope.document, on_first_frame(item) if scope.prefix else item
        x, y = axes = axes_of(document, shown, room, parent)
        node = self._node(scope, shown, axes)
        if scope.prefix:
            node.limits = nested_limits(document.file)
        else:
            node.writable, node.limits = abilities(document, item, parent, axes)
            keys = (self._assets.sprite(document, key) for _, key in item.texture_keys())
            node.frames = tuple(dict.fromkeys(sprite.name or sprite.file or "" for sprite in keys if sprite))
        width, height = node.size
        position = (x.position_at(width), -y.position_at(height))
        return _Child(node, item, scope, (x.anchor * width, (1 - y.anchor) * height), position)

    def _node(self, scope: _Scope, item: Item, axes: tuple[Axis, Axis]) -> Node:
        element, looks = item.element, Looks(self._assets, scope.document)
        size, label = Size(axes[0].size, axes[1].size), looks.label(item)
        if label and fits_its_text(item):
            size = looks.text_size(item, label, size)
        node = Node(
            name=item.name,
            id=scope.prefix + item.id,
            kind=_KINDS.get(item.ctype, "node"),
            # `Visible` is only the eye in the editor's outline; the runtime ignores it.
            shown=element.get("VisibleForFrame") != "False",
            size=size,
            modulate=Color(1, 1, 1, element.number("Alpha", 255) / 255),
            clips="box" if item.component == "Panel" and element.flag("ClipAble") else None,
            graphic=looks.graphic(item),
            extras=looks.extras(item, size),
            label=label,
            animated=animated(scope.document, item),
        )
        if node.kind in ("button", "toggle"):
            node.control, node.states = node, looks.states(item)
        if item.ctype == "ProjectNode":
            file = scope.document.file_of(element.child("FileData"))
            node.prefab = file if file and self._assets.workspace.exists(file) else ""
        if z := element.number("ZOrder"):
            self._local_z[node] = z
        return node

    def _fill(self, node: Node, item: Item, scope: _Scope, room: Size, origin: tuple[float, float]) -> None:
        """Build all below a node. `origin` is where its children measure from, in its box."""
        children = []
        if source := self.nesting.sources.get(item):
            inner = _Scope(source, f"{node.id}/")
            # Old versions store no size on a ProjectNode, which then keeps that of the nested root.
            space = room if any(room) else Size(*map(source.root.element.number, ("Size.X", "Size.Y")))
            children += [self._child(inner, child, source.root, space) for child in source.root.children]
        children += [self._child(scope, child, item, room) for child in item.children]
        if item.ctype in ("ListView", "PageView"):
            _arrange(item, room, children)
        tint = tint_of(item)
        for child in children:
            below = child.node
            shown = on_first_frame(child.item) if child.scope.prefix else child.item
            x, y = origin[0] + child.position[0], origin[1] + child.position[1]
            linear = _linear(shown.element, mirrors=shown.ctype != "Sprite")
            dx, dy = linear.vector(*child.anchor)
            below.transform = node.transform @ linear._replace(tx=x - dx, ty=y - dy)
            if tint != WHITE:
                below.modulate = below.modulate.times(tint)
            node.children.append(below)
            inside = room_in(child.item, below.size)
            self._fill(below, child.item, child.scope, inside, (0.0, inside.height))

    def _number_by_draw_order(self, root: Node) -> None:
        """`ZOrder` sorts only siblings, and puts a negative one behind its parent."""

        def drawn(node: Node) -> Iterator[Node]:
            children = sorted(node.children, key=lambda child: self._local_z.get(child, 0))
            behind = sum(self._local_z.get(child, 0) < 0 for child in children)
            for child in children[:behind]:
                yield from drawn(child)
            yield node
            for child in children[behind:]:
                yield from drawn(child)

        order = list(drawn(root))
        if order != list(root.walk()):
            for z, node in enumerate(order):
                node.z = z


def _linear(element: Element, mirrors: bool) -> Affine:
    """Each axis has a rotation of its own. A flipped Sprite turns only its image; a widget turns with its children."""
    sx, sy = (
        element.number(f"Scale.Scale{axis}", 1) * (-1 if mirrors and element.flag(f"Flip{axis}") else 1)
        for axis in "XY"
    )
    of_y, of_x = (math.radians(element.number(f"RotationSkew{axis}")) for axis in "XY")
    return Affine(math.cos(of_x) * sx, math.sin(of_x) * sx, -math.sin(of_y) * sy, math.cos(of_y) * sy)


def _arrange(view: Item, room: Size, children: list[_Child]) -> None:
    """A ListView or PageView lines its children up from its top left, whatever their stored positions."""
    element = view.element
    vertical = view.ctype == "ListView" and element.get("DirectionType") == "Vertical"
    across = _ACROSS.get(element.get("HorizontalType" if vertical else "VerticalType") or "", 0.0)
    along = 0.0
    for child in children:
        width, height = child.node.size
        left, top = ((room.width - width) * across, along) if vertical else (along, (room.height - height) * across)
        child.position = (left + child.anchor[0], top + child.anchor[1] - room.height)
        along += (height if vertical else width) + element.number("ItemMargin")
