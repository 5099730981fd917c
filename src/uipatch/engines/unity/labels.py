"""Reads Text and TextMeshPro components, and measures their text for layout."""

from typing import Literal

from uipatch.engines.typesetting import shown_words
from uipatch.engines.unity.assets import Assets
from uipatch.engines.unity.components import TMP_IN_WORLD
from uipatch.engines.unity.graph import Actor, Object
from uipatch.engines.unity.markup import Parsing
from uipatch.engines.unity.materials import Material, find_material
from uipatch.engines.unity.typefaces import font_metrics
from uipatch.engines.unity.values import Ref
from uipatch.model import Align, Label, Outline, Rect, Shadow, Size

LABELS = ("Text", "TMP")
TEXT_ALIGNS: tuple[Align, ...] = ("left", "center", "right")
TMP_ALIGNS: dict[int, Align] = {1: "left", 2: "center", 4: "right", 8: "justify", 16: "justify", 32: "center"}
TMP_SPLIT_ALIGNMENT = 65535
"""The value of `m_textAlignment` under which the horizontal and vertical fields count."""

_VALIGNS: tuple[Literal["top", "middle", "bottom"], ...] = ("top", "middle", "bottom")
_TMP_BOLD, _TMP_CAPITALS = 1, 16


def tmp_alignment(component: Object) -> tuple[int, int]:
    """The horizontal and vertical flags that are in effect."""
    joined = component.integer("m_textAlignment", TMP_SPLIT_ALIGNMENT)
    if joined == TMP_SPLIT_ALIGNMENT:
        return component.integer("m_HorizontalAlignment", 1), component.integer("m_VerticalAlignment", 256)
    if 0 <= joined < 256:  # The first versions counted row by row, four to a row.
        return 1 << joined % 4, 256 << joined // 4 % 6
    return joined & 0xFF, joined & 0xFF00


def units_per_point(component: Object) -> float:
    """TextMeshPro outside a canvas draws at a tenth of its size."""
    return 0.1 if component.document.script.guid == TMP_IN_WORLD else 1.0


class Labels:
    """The labels of one scene."""

    def __init__(self, assets: Assets) -> None:
        self._assets = assets
        self._materials: dict[tuple[Ref, Ref], Material | None] = {}

    def material(self, component: Object) -> Material | None:
        refs = component.ref("m_fontAsset"), component.ref("m_sharedMaterial")
        if refs not in self._materials:
            self._materials[refs] = find_material(self._assets, *refs)
        return self._materials[refs]

    def read(self, actor: Actor, component: Object, size: Size) -> Label:
        return self._tmp(component, size) if component.kind == "TMP" else self._text(actor, component)

    def preferred(self, actor: Actor, component: Object, axis: int, width: float) -> float:
        """The width of the text on unbroken lines, or its height within `width`."""
        label = self.read(actor, component, Size(width, 0))
        font = font_metrics(self._assets, label.font)
        text = (shown_words(label) if label.markup else label.text).replace("\r", "")
        em, tracking = label.font_size, 0.0
        if component.kind == "Text":
            em = component.number("m_FontData.m_FontSize")
        elif not text:
            return 0.0
        else:
            style = component.integer("m_fontStyle")
            text = text.upper() if style & _TMP_CAPITALS else text
            tracking = (component.number("m_characterSpacing") + (7 if style & _TMP_BOLD else 0)) / 100
        if em <= 0:
            return 0.0
        inner = label.box or Rect(0, 0, width, 0)
        if axis == 0:
            widest = max(font.width(line) + tracking * max(0, len(line) - 1) for line in text.split("\n"))
            return widest * em + max(0.0, width - inner.width)
        lines = len(font.wrap(text, inner.width / em if label.wraps and inner.width > 0 else None))
        step = label.line_height or font.line_height * em
        return (font.ascent + font.descent) * em + (lines - 1) * step + max(0.0, -inner.height)

    def _text(self, actor: Actor, text: Object) -> Label:
        best_fit = bool(text.integer("m_FontData.m_BestFit"))
        size = text.number("m_FontData.m_MaxSize" if best_fit else "m_FontData.m_FontSize")
        row, column = divmod(text.integer("m_FontData.m_Alignment") % 9, 3)
        font = self._assets.file(text.ref("m_FontData.m_Font").guid)
        spacing = text.number("m_FontData.m_LineSpacing", 1.0)
        outline = shadow = None
        if effect := actor.running("Outline"):
            outline = Outline(effect.color("m_EffectColor"), max(map(abs, effect.pair("m_EffectDistance"))))
        if effect := actor.running("Shadow"):
            x, y = effect.pair("m_EffectDistance")
            shadow = Shadow(effect.color("m_EffectColor"), x, -y)
        words, has_tags = Parsing.of(text).read(text.text("m_Text"))
        return Label(
            words,
            size,
            text.color("m_Color"),
            font,
            TEXT_ALIGNS[column],
            _VALIGNS[row],
            outline,
            shadow,
            line_height=None if spacing == 1 else font_metrics(self._assets, font).line_height * size * spacing,
            wraps=not text.integer("m_FontData.m_HorizontalOverflow"),
            best_fit=best_fit,
            markup="angle" if has_tags else None,
        )

    def _tmp(self, text: Object, size: Size) -> Label:
        best_fit = bool(text.integer("m_enableAutoSizing"))
        em = text.number("m_fontSizeMax" if best_fit else "m_fontSize") * units_per_point(text)
        horizontal, vertical = tmp_alignment(text)
        font = self._assets.file(text.ref("m_fontAsset").guid)
        material = self.material(text)
        left, top, right, bottom = margins = [text.number(f"m_margin.{edge}") for edge in "xyzw"]
        spacing = text.number("m_lineSpacing") / 100
        words, has_tags = Parsing.of(text).read(text.text("m_text"))
        return Label(
            words,
            em,
            text.color("m_fontColor"),
            font,
            TMP_ALIGNS.get(horizontal, "left"),
            "top" if vertical == 256 else "bottom" if vertical == 1024 else "middle",
            material.outline(em) if material else None,
            material.shadow(em) if material else None,
            box=Rect.from_edges(left, top, size.width - right, size.height - bottom) if any(margins) else None,
            line_height=(font_metrics(self._assets, font).line_height + spacing) * em if spacing else None,
            wraps=text.integer("m_TextWrappingMode", text.integer("m_enableWordWrapping")) in (1, 2),
            best_fit=best_fit,
            markup="angle" if has_tags else None,
        )
