"""Labels and rich text.

A label whose overflow is NONE takes its size from its text, and one set to RESIZE_HEIGHT its height. The editor saves
that size, and the engine works it out again on loading.
"""

import re
from dataclasses import replace
from typing import Literal, NamedTuple

from uipatch.engines.cocos_creator.assets import Assets
from uipatch.engines.cocos_creator.parts import Entity, Part
from uipatch.engines.cocos_creator.syntax import as_text, uuid_of
from uipatch.engines.fonts import load_font
from uipatch.model import WHITE, Align, Color, Label, Outline, Shadow

ALIGNS: tuple[Align, ...] = ("left", "center", "right")
_VALIGNS: tuple[Literal["top", "middle", "bottom"], ...] = ("top", "middle", "bottom")
_NONE, _CLAMP, _SHRINK, _RESIZE_HEIGHT = range(4)
_BLACK = Color(0, 0, 0)
BASELINE_RATIO = 0.26
"""Of a line: what the engine adds below the last one, except with a bitmap font."""
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


class Effect(NamedTuple):
    """Where a label's outline or shadow is stored: on the Label from Creator 3.8.2, in a component before."""

    part: Part
    switch: str
    prefix: str

    def name(self, setting: str) -> str:
        return self.prefix + setting.title() if self.prefix else setting


def text_part(entity: Entity) -> Part | None:
    return entity.find("Label") or entity.find("RichText")


def font_property(part: Part) -> str:
    return "file" if part.role == "Label" and not part.modern else "font"


def font_uuid(part: Part) -> str | None:
    return uuid_of(part.get(font_property(part)))


def has_bitmap_font(part: Part, assets: Assets) -> bool:
    return (assets.owner(font_uuid(part) or "") or "").lower().endswith((".fnt", ".labelatlas"))


def find_effect(entity: Entity, kind: Literal["Outline", "Shadow"]) -> Effect | None:
    label = entity.find("Label")
    if label is None:
        return None
    if label.spelling(f"enable{kind}"):
        return Effect(label, f"enable{kind}", kind.lower())
    component = entity.find(f"Label{kind}")
    return Effect(component, "enabled", "") if component else None


def _active_effect(entity: Entity, kind: Literal["Outline", "Shadow"]) -> Effect | None:
    effect = find_effect(entity, kind)
    # A component left over from before 3.8.2 still switches the Label's own effect on.
    return effect if effect and (entity.enabled(f"Label{kind}") or effect.part.get(effect.switch)) else None


def _outline(entity: Entity) -> Outline | None:
    effect = _active_effect(entity, "Outline")
    if effect is None:
        return None
    color, width = (_BLACK, 2) if effect.part.modern else (WHITE, 1)
    return Outline(effect.part.color(effect.name("color"), color), effect.part.number(effect.name("width"), width))


def _shadow(entity: Entity) -> Shadow | None:
    effect = _active_effect(entity, "Shadow")
    if effect is None:
        return None
    part = effect.part
    right, up = part.vector(effect.name("offset"), 2)
    color = part.color(effect.name("color"), _BLACK if part.modern else WHITE)
    return Shadow(color, right, -up, part.number(effect.name("blur"), 2))


def escape_markup(text: str) -> str:
    return "".join(_ENTITIES.get(character, character) for character in text)


def _unescaped(text: str) -> str:
    for character, entity in reversed(_ENTITIES.items()):
        text = text.replace(entity, character)
    return text


def _overflow(part: Part) -> float:
    if part.role == "RichText":
        return _RESIZE_HEIGHT if part.number("maxWidth") > 0 else _NONE
    return part.number("overflow")


def sized_by_text(entity: Entity) -> tuple[bool, bool]:
    """Whether the text sets the node's width, and its height. Rich text wraps at `maxWidth`, whatever its size."""
    part = entity.enabled("Label") or entity.enabled("RichText")
    if part is None:
        return False, False
    return _overflow(part) == _NONE or part.role == "RichText", _overflow(part) in (_NONE, _RESIZE_HEIGHT)


def read_label(entity: Entity, assets: Assets) -> Label | None:
    """All but its colour, which a button may govern."""
    part = text_part(entity)
    if part is None:
        return None
    rich, overflow, stored = part.role == "RichText", _overflow(part), part.get("string", "")
    text = str(stored) if type(stored) in (int, float) else as_text(stored)
    label = Label(
        text=text,
        font_size=part.number("fontSize", 40),
        font=None if part.get("isSystemFontUsed") and part.modern else assets.file(font_uuid(part)),
        align=ALIGNS[int(part.number("horizontalAlign", int(part.modern and not rich))) % 3],
        valign=_VALIGNS[int(part.number("verticalAlign", int(part.modern))) % 3 if not rich else 1],
        line_height=part.number("lineHeight", 40) or None,
        wraps=overflow == _RESIZE_HEIGHT or (overflow != _NONE and bool(part.get("enableWrapText", True))),
        best_fit=overflow == _SHRINK,
    )
    if rich:
        return replace(label, markup="angle") if "<" in text else replace(label, text=_unescaped(text))
    return label if has_bitmap_font(part, assets) else replace(label, outline=_outline(entity), shadow=_shadow(entity))


def text_size(entity: Entity, label: Label, saved: list[float], assets: Assets) -> list[float]:
    """The size that the text gives its node.

    The editor measured with the real font, so the saved size stands as long as the text could have given it.
    """
    part, (by_width, by_height) = text_part(entity), sized_by_text(entity)
    if part is None or not by_height or label.font_size <= 0:
        return saved
    font = load_font(assets.workspace.find(label.font) if label.font else None)
    edge = 2 * label.outline.width if label.outline else 0
    text = re.sub(r"<[^<>]*>", "", re.sub(r"<br\s*/?>", "\n", label.text)) if label.markup else label.text
    limit = part.number("maxWidth") or (None if by_width else saved[0])
    lines = font.wrap(text, limit and limit / label.font_size)
    width = limit or max(map(font.width, lines)) * label.font_size + edge
    step = label.line_height or label.font_size
    height = (len(lines) + (0 if has_bitmap_font(part, assets) else BASELINE_RATIO)) * step + edge
    guessed = bool(label.markup or (font_uuid(part) and not font.known))
    fits_width = abs(width - saved[0]) <= edge + 2 + width * (0.5 if guessed else 0.08)
    fits_height = abs(height - saved[1]) <= edge + 1 + (height / 2 if guessed else step * BASELINE_RATIO)
    return [saved[0] if fits_width else round(width, 2), saved[1] if fits_height else round(height, 2)]
