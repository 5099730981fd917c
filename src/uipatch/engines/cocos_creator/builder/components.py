"""The components that make a node the kind of part that it is."""

from uipatch.engines.builders import aligned_point, can_fit, fitted, flow
from uipatch.engines.building import Part
from uipatch.engines.cocos_creator import paint
from uipatch.engines.cocos_creator.assets import Assets, is_frame, sub_metas
from uipatch.engines.cocos_creator.builder.objects import Version
from uipatch.engines.cocos_creator.fields import color_struct, font_reference
from uipatch.engines.cocos_creator.labels import BASELINE_RATIO
from uipatch.engines.cocos_creator.metas import Metas
from uipatch.engines.cocos_creator.syntax import Object, as_text, reference, struct
from uipatch.engines.fonts import Font, load_font
from uipatch.model import Label, NewSprite, Size

Components = dict[str, Object]
"""By class. The values go by their names without prefix, and links are added afterwards."""

_GROWS, _SHRINKS, _GROWS_DOWN = 0, 2, 3
"""A Label's overflow."""
_LAYOUT_TYPES = {"row": 1, "column": 2, "grid": 3}
_FIXED_COLUMNS = 2
_FLAGS = ({"start": 8, "center": 16, "end": 32, "stretch": 40}, {"start": 1, "center": 2, "end": 4, "stretch": 5})


def pivot_of(part: Part) -> tuple[float, float]:
    """As shares of its size from its bottom left. What scrolls, and what shows it, hang from their top left."""
    if part.label and can_fit(part):
        across, down = aligned_point(part.label)
        return across, 1 - down
    return (0, 1) if "scroll" in (part.kind, part.parent and part.parent.kind) else (0.5, 0.5)


def widget(part: Part) -> Object:
    """The values of a Widget. With no flags, none is needed."""
    flags = sum(_FLAGS[axis][hold] for axis, hold in enumerate(part.anchors) if _needs_widget(part, axis))
    across, up = part.centre_from(0.5, 0.5)
    margins = part.margins._asdict() | {"horizontalCenter": across, "verticalCenter": up}
    return {"alignFlags": flags} | {name: round(margin, 3) for name, margin in margins.items()}


def _needs_widget(part: Part, axis: int) -> bool:
    """A node keeps its distance to its parent's pivot by itself, and a Widget would fight a Layout or scrolling."""
    parent, stretches = part.parent, part.anchors[axis] == "stretch"
    if parent is None:
        return stretches
    if parent.kind in ("grid", "scroll"):
        return stretches and not (parent.grid or parent.scrolls[axis])
    across, up = pivot_of(parent)
    return stretches or part.fractions[axis] != (across, 1 - up)[axis]


def _grows(part: Part, label: Label) -> bool:
    """A Widget that holds another edge than the words are aligned to would push them aside as they change."""
    held_apart = part.anchors.x in ("start", "end") and part.fractions.left != aligned_point(label)[0]
    return can_fit(part) and (label.wraps or not held_apart)


class Outfitter:
    def __init__(self, assets: Assets, metas: Metas, version: Version) -> None:
        self._assets, self._metas, self._version, self._modern = assets, metas, version, version >= (3,)
        self._frames: dict[str, Object] = {}

    def sized(self, part: Part) -> Part:
        """A label at the size that the engine will give it."""
        if not (label := part.label) or not can_fit(part):
            return part
        font, edge = self._font(label), 2 * label.outline.width if label.outline else 0
        lines = font.wrap(label.text, part.rect.width / label.font_size if label.wraps else None)
        width = part.rect.width if label.wraps else max(map(font.width, lines)) * label.font_size + edge
        width = width if _grows(part, label) else max(width, part.rect.width)
        height = (len(lines) + (0 if font.pixels else BASELINE_RATIO)) * self._line_height(label) + edge
        return fitted(part, label, Size(round(width, 2), round(height, 2)))

    def components(self, part: Part) -> Components:
        found: Components = {}
        if part.label:
            found |= self._label(part.label, _grows(part, part.label))
        if part.sprite:
            mode = paint.SLICED if any(part.sprite.border) else paint.SIMPLE
            found["Sprite"] = {"spriteFrame": self._frame(part.sprite), "type": mode}
        if part.sprite and part.kind == "progress":
            found["Sprite"] |= {"type": paint.FILLED, "fillRange": part.value}
            found["ProgressBar"] = {"progress": part.value}
        if part.kind in ("button", "toggle"):
            found[part.kind.title()] = self._button(part) | {"isChecked": part.value >= 1}
        if part.kind == "scroll":  # From 3.6 on, a Mask draws its stencil with a Graphics.
            found |= {"Mask": {}} | ({"Graphics": {}} if self._version >= (3, 6) else {})
            found["ScrollView"] = {"horizontal": part.scrolls[0], "vertical": part.scrolls[1]}
        found |= _layout(part)
        if (pins := widget(part))["alignFlags"]:
            found["Widget"] = pins
        if part.opacity < 1 and self._modern:
            found["UIOpacity"] = {"opacity": round(255 * part.opacity)}
        return found

    def _frame(self, art: NewSprite) -> Object:
        if art.file not in self._frames:
            old = {} if art.file in self._assets.workspace.claimed else self._assets.meta(art.file)
            uuid = as_text(next(filter(is_frame, sub_metas(old).values()), {}).get("uuid"))
            self._frames[art.file] = reference(uuid or self._metas.for_image(art, None), "SpriteFrame", self._modern)
        return self._frames[art.file]

    def _button(self, part: Part) -> Object:
        """A state with no sprite would keep the last one. With none at all, the button darkens when pressed."""
        if not part.sprite or part.states.keys().isdisjoint(paint.STATES):
            return {"transition": paint.COLOR_MODE if part.sprite else 0}
        faces = {name: self._frame(part.states.get(field, part.sprite)) for field, name in paint.STATES.items()}
        return faces | {"normalSprite": self._frame(part.sprite), "transition": paint.SPRITE_MODE}

    def _font(self, label: Label) -> Font:
        return load_font(self._assets.workspace.find(label.font) if label.font else None)

    def _line_height(self, label: Label) -> float:
        return round(label.line_height or self._font(label).line_height * label.font_size, 2)

    def _label(self, label: Label, grows: bool) -> Components:
        font = font_reference(self._assets, label.font, self._modern) if label.font else None
        across, down = aligned_point(label)
        own: Object = {
            "color": color_struct(label.color),
            "string": label.text,
            "horizontalAlign": 2 * across,
            "verticalAlign": 2 * down,
            **dict.fromkeys(("fontSize", "actualFontSize"), round(label.font_size, 2)),
            "lineHeight": self._line_height(label),
            "overflow": (_GROWS_DOWN if label.wraps else _GROWS) if grows else _SHRINKS,
            "enableWrapText": label.wraps,
            **dict.fromkeys(("font", "file"), font),
            "isSystemFontUsed": font is None,
        }
        effects: Components = {}
        if outline := label.outline:
            effects["Outline"] = {"color": color_struct(outline.color), "width": round(outline.width, 2)}
        if (shadow := label.shadow) and self._version >= (2, 1):
            offset = struct("Vec2", x=round(shadow.dx, 2), y=round(-shadow.dy, 2))
            effects["Shadow"] = {"color": color_struct(shadow.color), "offset": offset, "blur": round(shadow.blur, 2)}
        if self._version < (3, 8, 2):
            return {"Label": own} | {f"Label{kind}": values for kind, values in effects.items()}
        for kind, values in effects.items():
            own |= {f"enable{kind}": True} | {kind.lower() + name.title(): value for name, value in values.items()}
        return {"Label": own}


def _layout(part: Part) -> Components:
    """What scrolls grows as the game adds cells. Creator 2 has no fixed columns, and wraps at the node's width."""
    if not part.grid:
        return {}
    columns, cell, gap = part.grid
    kind = flow(part, part.grid)
    grows = int(bool(part.parent and part.parent.scrolls[kind != "row"]))
    values = {
        "layoutSize": struct("Size", **part.rect.size._asdict()),
        **dict.fromkeys(("resize", "resizeMode"), grows),
        "layoutType": _LAYOUT_TYPES[kind],
        "cellSize": struct("Size", **cell._asdict()),
        "spacingX": gap.width,
        "spacingY": gap.height,
    }
    return {"Layout": values | ({"constraint": _FIXED_COLUMNS, "constraintNum": columns} if kind == "grid" else {})}
