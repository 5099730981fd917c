"""Spells a tree of parts as a new scene: bare node headers, into which the scene writer puts lines and resources.

Lines come in the editor's order, which matters in Godot 4: `layout_mode` and `anchors_preset` rewrite the offsets.
"""

import math
from functools import cache

from uipatch.engines.builders import flow
from uipatch.engines.building import Grid, Part
from uipatch.engines.fonts import load_font
from uipatch.engines.godot import defaults
from uipatch.engines.godot.dialect import SIDES, control_key, override_key, slice_key
from uipatch.engines.godot.layout import Placement
from uipatch.engines.godot.lettering import require_font
from uipatch.engines.godot.library import Library
from uipatch.engines.godot.rewriting import Changes, rewrite
from uipatch.engines.godot.scene import GodotScene
from uipatch.engines.godot.text import ALIGNMENTS, OUTLINE_SIZE_PER_PIXEL
from uipatch.engines.godot.theme import EMPTY_STYLE
from uipatch.engines.godot.tree import ROOT, Element, Expander
from uipatch.engines.godot.values import Call, External, Resource, Value, construct, quote, string
from uipatch.engines.protocol import Viewport
from uipatch.model import Field, Label, NewSprite

Lines = dict[str, Value]
"""By Godot 4's property names. None leaves a property at its default."""

_IGNORES_MOUSE = 2
_POSITION, _ANCHORS, _CONTAINER, _UNCONTROLLED = range(4)
"""The values of `layout_mode`."""
_CUSTOM_PRESET = -1
_NO_BAR = 3
"""The scroll mode that scrolls and shows no bar; 0 does not scroll."""
_GROWTH = {"left": 1, "justify": 1, "top": 1, "center": 2, "middle": 2, "right": 0, "bottom": 0}
_VALIGNMENTS = ("top", "middle", "bottom")
_STATES = {"pressed": Field.PRESSED, "hover": Field.HOVER, "disabled": Field.DISABLED}
_BAR_STYLES = ("grabber", "grabber_highlight", "grabber_pressed", "scroll", "scroll_focus")


def build(library: Library, file: str, uid: str, root: Part) -> bytes:
    speller, changes = _Speller(library), Changes()
    blocks = [speller.scene_header(uid)]
    for part in root.walk():
        kind, changes.lines[part.path] = speller.node(part)
        blocks.append(speller.node_header(part, kind, file))
        if part.prefab:
            changes.instances[part.path] = part.prefab
    bare = library.document(file, ("\n\n".join(blocks) + "\n").encode())
    return rewrite(bare, Expander(library).expand(bare), changes, library).replace(b" load_steps=1 ", b" ", 1)


class _Speller:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._major = library.major
        features = library.setting("config/features")
        minor = string(features.args[0]).partition(".")[2] if isinstance(features, Call) and features.args else ""
        self._has_node_ids = self._major == 4 and minor.isdecimal() and int(minor) >= 6
        self._source = cache(lambda file: GodotScene(library, file, library.workspace.read(file), Viewport()))

    def scene_header(self, uid: str) -> str:
        steps = "" if self._has_node_ids else " load_steps=1"
        return f"[gd_scene{steps} format=2]" if self._major == 3 else f"[gd_scene{steps} format=3 uid={quote(uid)}]"

    def node_header(self, part: Part, kind: str, file: str) -> str:
        attributes = {
            "name": quote(part.name),
            "type": kind and quote(kind),
            "parent": part.parent and quote(part.parent.path),
            "unique_id": self._has_node_ids and int.from_bytes(part.seed(file)[:4]) >> 1,
            "instance": part.prefab and "null",
        }
        return "[node" + "".join(f" {name}={value}" for name, value in attributes.items() if value) + "]"

    def node(self, part: Part) -> tuple[str, Lines]:
        """Its class, which an instance has none of, and its lines."""
        kind, content = ("", {}) if part.prefab else self._content(part)
        lines = {
            "visible": None if part.shown else False,
            "modulate": construct("Color", 1, 1, 1, part.opacity) if part.opacity < 1 else None,
            **(self._instance(part, part.prefab) if part.prefab else self._control(part, kind)),
            **content,
        }
        return kind, {control_key(key, self._major): value for key, value in lines.items() if value is not None}

    def _instance(self, part: Part, prefab: str) -> Lines:
        scene = self._source(prefab)
        source = scene.elements[ROOT]
        if source.is_a("Control"):
            upright: Lines = {"rotation": 0.0 if source.number("rotation") else None}
            upright["scale"] = None if source.pair("scale", 1) == (1, 1) else construct("Vector2", 1, 1)
            return self._control(part, "", source) | upright
        box = scene.layout.box(source)
        return {"position": construct("Vector2", part.rect.x - box.x, part.rect.y - box.y)}

    def _control(self, part: Part, kind: str, source: Element | None = None) -> Lines:
        """A container gives each child its minimum size. A root states one, so that it can be a cell."""
        managed = bool(part.parent and part.parent.kind in ("grid", "scroll"))
        inherited = source.pair("custom_minimum_size") if source else (0, 0)
        rigid = managed or not (part.parent or "stretch" in part.anchors)
        least = tuple(part.rect.size if rigid else map(min, inherited, part.rect.size, strict=True))
        minimum = {"custom_minimum_size": None if least == inherited else construct("Vector2", *least)}
        if self._major == 3:
            return self._placement(part, source) | minimum
        if managed:
            return minimum | {"layout_mode": _CONTAINER}
        return minimum | self._preset(part, kind) | self._placement(part, source)

    def _preset(self, part: Part, kind: str) -> Lines:
        """Which of the two lines the editor leaves out depends on the class, whose defaults differ."""
        wanted, trial = _placed(part), Placement([0] * 4, [0] * 4, [1, 1])
        preset = _CUSTOM_PRESET
        for candidate in range(16):
            trial.apply_preset(candidate)
            if (trial.anchors, trial.grow) == (wanted.anchors, wanted.grow):
                preset = candidate
        if not part.parent:
            return {"layout_mode": _UNCONTROLLED if kind == "Control" else None, "anchors_preset": preset}
        if any(wanted.anchors):
            return {"layout_mode": _ANCHORS, "anchors_preset": preset}
        return {
            "layout_mode": None if kind == "Control" else _POSITION,
            "anchors_preset": 0 if kind in ("Control", "") else None,
        }

    def _placement(self, part: Part, source: Element | None) -> Lines:
        """An instance states all of it, since its preset has undone what it inherited."""
        element = source or Element(part.name, ("Control",), self._major)
        unset = Placement.of(element, ()).by_key(element)
        return {
            key: int(value) if key.startswith("grow") else round(value, 4) + 0.0
            for key, value in _placed(part).by_key(element).items()
            if source or value != unset[key]
        }

    def _content(self, part: Part) -> tuple[str, Lines]:
        passive = {"mouse_filter": _IGNORES_MOUSE}
        if part.label:
            return "Label", self._label(part.label)
        if part.kind in ("button", "toggle"):
            return self._button(part)
        if part.kind == "scroll":
            return "ScrollContainer", self._scroll(part)
        if part.grid:
            kind, lines = self._container(part, part.grid)
            return kind, passive | lines
        if not part.sprite:
            return "Control", passive
        texture = External(part.sprite.file)
        if part.kind == "progress":
            bar = {"max_value": 1.0, "step": 0.001, "value": round(part.value, 3) + 0.0 or None}
            art = {"nine_patch_stretch": True, "texture_progress": texture}
            return "TextureProgress" if self._major == 3 else "TextureProgressBar", passive | bar | art
        if any(part.sprite.border):
            margins = zip(SIDES, part.sprite.border, strict=True)
            return "NinePatchRect", {"texture": texture} | {f"patch_margin_{s}": width or None for s, width in margins}
        return "TextureRect", passive | {"texture": texture, "expand_mode": True if self._major == 3 else 1}

    def _container(self, part: Part, grid: Grid) -> tuple[str, Lines]:
        across, down = (round(gap) for gap in grid.gap)
        match flow(part, grid):
            case "row":
                return "HBoxContainer", self._theme("constants", separation=across)
            case "column":
                return "VBoxContainer", self._theme("constants", separation=down)
        gaps = self._theme("constants", h_separation=across, v_separation=down)
        return "GridContainer", gaps | {"columns": grid.columns}

    def _button(self, part: Part) -> tuple[str, Lines]:
        """A TextureButton cannot draw a 9-slice, and a Button shows the theme's look in any state that it lacks."""
        faces = {"normal": part.sprite} | {name: part.states.get(field) for name, field in _STATES.items()}
        selected, switch = part.states.get(Field.SELECTED), {}
        if part.kind == "toggle":
            faces["pressed"], selected = selected, None
            switch = {"toggle_mode": True, "button_pressed": part.value >= 1 or None}
        if part.sprite and any(part.sprite.border):
            styles = {name: self._style(face or part.sprite) for name, face in faces.items()}
            return "Button", self._theme("styles", **styles, focus=self._style(selected) if selected else EMPTY_STYLE)
        faces["focused"] = selected
        textures = {f"texture_{name}": External(face.file) for name, face in faces.items() if face}
        scaled = {"ignore_texture_size": True, "stretch_mode": 0 if self._major == 4 else None}
        return "TextureButton", switch | textures | scaled

    def _style(self, art: NewSprite) -> Resource:
        region = construct("Rect2", 0, 0, *art.size) if self._major == 3 else None
        margins = {slice_key(s, self._major): float(width) or None for s, width in zip(SIDES, art.border, strict=True)}
        # Godot 3 makes a button as tall as a line of text and its content margins, even if it has no text.
        bare = {f"content_margin_{side}": 0.0 for side in SIDES if self._major == 3}
        return Resource("StyleBoxTexture", bare).changed(
            {"texture": External(art.file), "region_rect": region} | margins
        )

    def _scroll(self, part: Part) -> Lines:
        """Along an axis that does not scroll the container would grow to fit its content, not cut it off."""
        lengths = zip(part.scrolls, part.children[0].rect.size, part.rect.size, strict=True)
        across, down = (scrolls or inner > outer for scrolls, inner, outer in lengths)
        if self._major == 4:
            return {"horizontal_scroll_mode": _NO_BAR * across, "vertical_scroll_mode": _NO_BAR * down}
        # Godot 3 cannot hide a bar, so it gets empty styles.
        bars = ["HScrollBar"] * across + ["VScrollBar"] * down
        return {"theme": Resource("Theme", {f"{bar}/styles/{s}": EMPTY_STYLE for bar in bars for s in _BAR_STYLES})}

    def _label(self, label: Label) -> Lines:
        shadow, size = label.shadow, max(1, round(label.font_size))
        outline = label.outline and {
            "outline_size": max(1, round(label.outline.width * OUTLINE_SIZE_PER_PIXEL[self._major])),
            "outline_color": construct("Color", *label.outline.color),
        }
        own = outline if outline and self._major == 4 else {}
        return {
            **self._theme(
                "colors",
                font_color=construct("Color", *label.color),
                font_shadow_color=shadow and construct("Color", *shadow.color),
                font_outline_color=own.get("outline_color"),
            ),
            **self._theme(
                "constants",
                line_spacing=self._line_spacing(label, size),
                shadow_offset_x=shadow and round(shadow.dx),
                shadow_offset_y=shadow and round(shadow.dy),
                outline_size=own.get("outline_size"),
            ),
            **self._theme("fonts", font=label.font and self._font(label.font, {"size": size} | (outline or {}))),
            **self._theme("font_sizes", font_size=size if self._major == 4 else None),
            "text": label.text or None,
            "horizontal_alignment": ALIGNMENTS.index(label.align) or None,
            "vertical_alignment": _VALIGNMENTS.index(label.valign) or None,
            "autowrap_mode": (True if self._major == 3 else 3) if label.wraps else None,
        }

    def _font(self, file: str, settings: Lines) -> Value:
        """Godot 3 keeps size and outline in a DynamicFont, so its built-in font and bitmap fonts have neither."""
        font = External(file, "FontFile" if self._major == 4 else "BitmapFont")
        if self._major == 3 and file.lower().endswith((".ttf", ".otf", ".woff", ".woff2")):
            return Resource("DynamicFont", settings | {"use_filter": True, "font_data": font})
        opened = require_font(self._library, file)
        return opened.changed(settings) if opened and opened.type == "DynamicFont" else font

    def _line_spacing(self, label: Label, size: int) -> int | None:
        if label.line_height is None or (self._major == 3 and not label.font):
            return None
        font = load_font(self._library.find(label.font)) if label.font else defaults.FONTS[4]
        return round(label.line_height - math.ceil(font.ascent * size) - math.ceil(font.descent * size))

    def _theme(self, group: str, **items: Value) -> Lines:
        return {override_key(group, name, self._major): value for name, value in items.items()}


def _placed(part: Part) -> Placement:
    """Words that need more room grow their label away from the edge that they are aligned to."""
    anchors = list(part.fractions)
    grow: list[float] = [0 if anchors[axis] == 1 else 1 if anchors[axis + 2] == 0 else 2 for axis in (0, 1)]
    if part.label:
        grow = [_GROWTH[part.label.align], _GROWTH[part.label.valign]]
    return Placement(anchors, list(part.offsets), grow)
