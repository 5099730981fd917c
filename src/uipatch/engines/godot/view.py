"""The neutral tree of a laid-out scene."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from uipatch.engines.godot import skins, widgets
from uipatch.engines.godot.animation import Track
from uipatch.engines.godot.containers import is_managed
from uipatch.engines.godot.layout import Layout
from uipatch.engines.godot.limits import barriers, cautions
from uipatch.engines.godot.text import Text
from uipatch.engines.godot.theme import Themes, inset
from uipatch.engines.godot.tree import Element
from uipatch.engines.godot.values import External, color
from uipatch.model import WHITE, Affine, Color, Field, Label, Node, Rect, Sprite
from uipatch.model.node import NodeKind

_KINDS: dict[NodeKind, tuple[str, ...]] = {
    "toggle": ("CheckBox", "CheckButton"),
    "button": ("BaseButton", "TouchScreenButton"),
    "label": ("Label", "RichTextLabel"),
    "input": ("LineEdit", "TextEdit", "SpinBox"),
    "slider": ("Slider", "ScrollBar"),
    "progress": ("ProgressBar", "TextureProgressBar"),
    "scroll": ("ScrollContainer",),
    "image": ("TextureRect", "NinePatchRect", "Sprite2D", "ColorRect", "Panel", "PanelContainer"),
    "container": ("Container",),
}
_ANIMATED = {
    Field.SPRITE: r"texture(_normal|_progress)?|icon|frame|region_rect|\w+_styles/(normal|panel)",
    Field.TINT: r"self_modulate|color",
    Field.TEXT: r"(bbcode_)?text",
    Field.COLOR: r"\w+_colors/(font|default)_color",
    Field.FONT_SIZE: r"\w+_font_sizes/\w+",
    Field.POSITION: r"(rect_)?(global_)?position|(offset|margin)_(left|top)",
    Field.SIZE: r"(rect_)?size|custom_minimum_size|rect_min_size|(offset|margin)_(right|bottom)",
}
_EXPORTED_SCENE = re.compile(
    r"^@export\s+var\s+(\w+)\s*:\s*PackedScene\b|^export\s*\(\s*PackedScene\s*\)\s*var\s+(\w+)"
    r"|\[Export\]\s*(?:\w+\s+){0,2}PackedScene\??\s+(\w+)",
    re.MULTILINE,
)


def owns_modulate(element: Element, tracks: Sequence[Track]) -> bool:
    """With nothing below it and no fade, `modulate` is just another tint."""
    return not element.children and not any(track.driven == "modulate" for track in tracks)


def frame_tracks(element: Element, tracks: Sequence[Track], themes: Themes) -> list[Track]:
    """The tracks in the scene's own file that set the node's texture."""
    skin = skins.skin_of(element, themes) if tracks else None
    return [track for track in tracks if track.local and track.values and skin == skins.Skin(track.driven)]


class View:
    def __init__(self, layout: Layout, tracks: Sequence[Track]) -> None:
        self._layout, self._themes = layout, layout.themes
        self._library = layout.themes.library
        self.tracks: dict[Element, list[Track]] = defaultdict(list)
        for track in tracks:
            self.tracks[track.target].append(track)
        self.stretches = False

    def build(self, root: Element) -> Node:
        """A root with a rectangle of its own is the origin. Any other stands for the canvas."""
        layout = self._layout
        box, placed = layout.box(root), layout.transform(root)
        if not box.empty:
            anchors = layout.placements[root].anchors if root in layout.placements else [0.0] * 4
            self.stretches = anchors[:2] != anchors[2:]
            corner = placed.bounds(box)
            return self._node(root, Affine(), Affine.translation(-corner.x, -corner.y), 0).link()
        self.stretches = True
        node = self._node(root, Affine(), Affine(), 0)
        node.size, node.transform = layout.canvas, Affine()
        if node.graphic and node.graphic.box is None:
            node.graphic = replace(node.graphic, unseen="it has no size")
        return node.link()

    def _node(self, element: Element, outer: Affine, origin: Affine, z: int) -> Node:
        """`outer` maps the parent's units to the canvas, and `origin` the canvas to the root's box."""
        parent, drawn = element.parent, element.is_a("Control", "Node2D")
        if not (drawn or not element.classes) or element.get("top_level"):
            outer = Affine()
        own, box = outer @ self._layout.transform(element), self._layout.box(element)
        z = (z if element.get("z_as_relative", True) else 0) + int(element.number("z_index"))
        if element.is_a("CanvasLayer") and parent:
            z = 10_000 * int(element.number("layer", 1))
        node = Node(
            name=element.name,
            id=element.id,
            shown=element.shown and not element.is_a("SubViewport") and _is_open_tab(element),
            kind=_kind(element),
            size=box.size,
            transform=origin @ own @ Affine.translation(box.x, box.y),
            z=z,
            children=[self._node(child, own, origin, z) for child in element.children],
        )
        if drawn:
            self._paint(node, element)
        self._link(node, element)
        self._permit(node, element)
        return node

    def _paint(self, node: Node, element: Element) -> None:
        tint, node.modulate = color(element.get("self_modulate"), WHITE), color(element.get("modulate"), WHITE)
        graphic, text = skins.graphic_of(element, self._themes, node.size), self._layout.texts.get(element)
        if (graphic or text) and owns_modulate(element, self.tracks[element]):
            tint, node.modulate = tint.times(node.modulate._replace(a=1)), Color(1, 1, 1, node.modulate.a)
        if text:
            node.label = self._label(text, node, WHITE if graphic else tint)
        if graphic:
            unseen = "its self_modulate is transparent" if tint.a == 0 else graphic.unseen
            sprite = graphic.sprite and self._sampled(graphic.sprite, element)
            node.graphic = replace(graphic, sprite=sprite, tint=graphic.tint.times(tint), unseen=unseen)
        extras, states = widgets.extras_of(element, self._themes, node.size), skins.state_sprites(element, self._themes)
        node.extras = tuple(replace(e, sprite=e.sprite and self._sampled(e.sprite, element)) for e in extras)
        node.states = {field: self._sampled(sprite, element) for field, sprite in states.items()}
        node.control = node if skins.state_skins(element) else None
        if element.get("clip_children"):
            node.clips = "graphic"
        elif element.get("clip_contents", element.is_a("ScrollContainer", "RichTextLabel")):
            node.clips = "box"

    def _sampled(self, sprite: Sprite, element: Element) -> Sprite:
        """Filtering is an import setting in Godot 3. In Godot 4 a node inherits it, in the end from the project."""
        if element.major == 3:
            nearest = b"\nflags/filter=false" in (self._library.find(f"{sprite.file}.import") or b"")
        elif own := next(filter(None, (ancestor.number("texture_filter") for ancestor in element.lineage())), None):
            nearest = own in (1, 3, 5)
        else:
            nearest = self._library.setting("textures/canvas_textures/default_texture_filter") in (0, 3)
        return replace(sprite, smooth=False) if nearest else sprite

    def _label(self, text: Text, node: Node, tint: Color) -> Label:
        element, label = text.element, text.label()
        box = inset(node.size, self._themes.margins(element, "normal"))
        beside = []
        if element.is_a("CheckBox", "CheckButton", "OptionButton"):
            beside.append((widgets.mark_box(element, self._themes, node.size), element.is_a("CheckBox")))
        if element.is_a("Button") and element.get("icon") and element.number("icon_alignment") != 1:
            beside.append((skins.icon_box(element, self._themes, node.size), not element.number("icon_alignment")))
        for symbol, on_left in beside:
            taken = symbol.width + self._themes.constant(element, "h_separation")
            box = Rect(box.x + taken * on_left, box.y, box.width - taken, box.height)
        return replace(label, color=label.color.times(tint), box=None if box == node.box else box)

    def _link(self, node: Node, element: Element) -> None:
        """What ties the node to other files and to animations."""
        if element.source:
            node.prefab = element.source.file if self._library.has(element.source.file) else ""
        if script := element.get("script"):
            node.slots = self._slots(element, script)
        for track in self.tracks[element]:
            for field, pattern in _ANIMATED.items():
                if track.clip != "RESET" and re.fullmatch(pattern, track.driven):
                    node.animated.setdefault(field, track.clip)
        values = (*track.values for track in frame_tracks(element, self.tracks[element], self._themes))
        node.frames = tuple(dict.fromkeys(value.file for value in values if isinstance(value, External)))

    def _slots(self, element: Element, script: object) -> dict[str, str | None]:
        code = self._library.script(script)
        slots: dict[str, str | None] = {"".join(name): None for name in _EXPORTED_SCENE.findall(code)}
        for key, value in element.props.items():
            if isinstance(value, External) and value.type == "PackedScene":
                slots[key] = value.file
            elif isinstance(value, str) and value.startswith(("res://", "uid://")):
                file = self._library.locate("", value)
                slots |= {key: file} if file.endswith((".tscn", ".scn")) else {}
        return slots

    def _permit(self, node: Node, element: Element) -> None:
        offered = {Field.PREFAB, *skins.state_skins(element)}
        if node.graphic or element.is_a("Button", "AnimatedSprite2D"):
            offered |= {Field.SPRITE, Field.TINT} if node.graphic else {Field.SPRITE}
        if node.label:
            offered |= {Field.TEXT, Field.FONT, Field.FONT_SIZE, Field.COLOR, Field.ALIGN, Field.OUTLINE, Field.SHADOW}
        if element.is_a("Control", "Node2D"):
            offered |= {Field.POSITION, Field.SIZE}
        barred = barriers(element, self._layout)
        node.writable = frozenset(offered - barred.keys())
        node.limits = cautions(element, self._layout) | {
            field: why for field, why in barred.items() if field in offered
        }


def _kind(element: Element) -> NodeKind:
    if element.is_a("BaseButton") and element.get("toggle_mode"):
        return "toggle"
    return next((kind for kind, classes in _KINDS.items() if element.is_a(*classes)), "node")


def _is_open_tab(element: Element) -> bool:
    parent = element.parent
    if parent is None or not parent.is_a("TabContainer") or not is_managed(element):
        return True
    tabs = [child for child in parent.children if is_managed(child)]
    return tabs.index(element) == max(0, parent.number("current_tab"))
