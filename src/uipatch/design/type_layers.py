"""What a type layer says and how it looks.

A run states only what differs from the normal style sheet, and its length counts UTF-16 units and a closing carriage
return. A run's font size is in pixels before the layer's transform, whatever the resolution, but the normal sheet's
is in points.
"""

import math
import struct
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

from uipatch.design.colors import ColorSpace
from uipatch.design.effects import Effect, Kind
from uipatch.design.psd.descriptor import Descriptor, read_engine_data
from uipatch.design.psd.records import Record
from uipatch.model import Affine, Align, Color, Outline, Rect, Shadow, TextRun, TypeSetting
lazy from uipatch.design.draw.blending import blend_colors

_ALIGNS: dict[int, Align] = {0: "left", 1: "right", 2: "center"}
_ALL_CAPS = 2
_CAP_HEIGHT = 0.72
_LINE_ENDS = str.maketrans("\r\x03", "\n\n")


def read_type(
    record: Record, effects: Sequence[Effect], colors: ColorSpace, *, opacity: float, pixels_per_point: float
) -> TypeSetting:
    """`opacity` is the layer's, times that of the groups round it."""
    transform = Affine(*struct.unpack_from(">2x6d", record.blocks["TySh"]))
    settings = record.descriptor("TySh", skip=56) or {}
    # The document's resources follow, and repeat the layer's.
    data, repeated, _ = settings.get("EngineData", b"<<>>").partition(b"\n\t/DocumentResources")
    engine_data = read_engine_data(data + b">>" if repeated else data)
    # Scripts and other editors write only some of this.
    engine, resources = engine_data.get("EngineDict", {}), engine_data.get("ResourceDict", {})
    stored = engine["Editor"]["Text"] if "Editor" in engine else settings["Txt"]
    text = stored.removesuffix("\r").translate(_LINE_ENDS)

    fill_opacity = record.byte("iOpa", 255) / 255
    runs = []
    for words, style in _styled_words(text, engine, resources, pixels_per_point):
        fill = _fill_color(style, colors, fill_opacity)
        color = _seen_color(fill, effects, colors)
        font = resources["FontSet"][int(style.get("Font", 0))]["Name"] if "FontSet" in resources else ""
        size = style["FontSize"] * style.get("VerticalScale", 1) * transform.scale[1]
        runs.append(TextRun(words, font, round(size, 3), color._replace(a=color.a * opacity)))
    box = _paragraph_box(engine, transform)
    setting = TypeSetting(
        text="".join(run.text for run in runs) or text,
        runs=_joined(runs),
        align=_align(engine, resources),
        anchor=(box.x, box.y) if box else (transform.tx, transform.ty),
        box=box,
        outline=_outline(effects, colors, opacity),
        shadow=_shadow(effects, colors, opacity),
        vertical=settings.get("Ornt") == "Vrtc",
    )
    return setting if box else replace(setting, anchor=_anchor_on(record.box.rect, setting))


def _anchor_on(ink: Rect, setting: TypeSetting) -> tuple[float, float]:
    """Where a script has left the transform at the origin or at a corner, the pixels say where the text stands."""
    size = setting.main_run.size if setting.main_run else ink.height
    has_letters = any(character.isalnum() for character in setting.text.partition("\n")[0])
    if ink.empty or not has_letters or ink.y + min(size, ink.height) / 4 < setting.anchor[1] < ink.bottom + size:
        return setting.anchor
    share = {"center": 0.5, "right": 1}.get(setting.align, 0)
    return ink.x + ink.width * share, ink.y + min(ink.height, _CAP_HEIGHT * size)


def _styled_words(
    text: str, engine: Descriptor, resources: Descriptor, pixels_per_point: float
) -> Iterator[tuple[str, Descriptor]]:
    sheets = resources.get("StyleSheetSet") or [{"StyleSheetData": {}}]
    normal = sheets[int(resources.get("TheNormalStyleSheet", 0))]["StyleSheetData"]
    normal = normal | {"FontSize": normal.get("FontSize", 12) * pixels_per_point}
    styles = engine.get("StyleRun", {})
    runs = styles.get("RunArray", [])
    # A run may end in the middle of an emoji, which then goes to the run that it starts in.
    offsets = list(accumulate((1 + (ord(character) > 0xFFFF) for character in text), initial=0))
    ends = [bisect_left(offsets, units) for units in accumulate(styles.get("RunLengthArray", offsets[-1:]), initial=0)]
    for run, (start, end) in zip(runs, pairwise(ends), strict=False):
        style = normal | run["StyleSheet"].get("StyleSheetData", {})
        words = text[start:end]
        if words:
            yield words.upper() if style.get("FontCaps") == _ALL_CAPS else words, style


def _joined(runs: list[TextRun]) -> tuple[TextRun, ...]:
    """Photoshop also splits runs for kerning and language, which do not make a style mixed."""
    alike = groupby(runs, key=lambda run: replace(run, text=""))
    return tuple(replace(style, text="".join(run.text for run in group)) for style, group in alike)


def _fill_color(style: Descriptor, colors: ColorSpace, opacity: float) -> Color:
    alpha, *values = style.get("FillColor", {}).get("Values", [1, 0, 0, 0])
    if len(values) == 4:
        setting = {key: 100 * value for key, value in zip(("Cyn", "Mgnt", "Ylw", "Blck"), values, strict=True)}
    else:
        setting = {key: 255 * value for key, value in zip(("Rd", "Grn", "Bl"), values * 3, strict=False)}
    return colors.srgb(setting, alpha * opacity)


def _seen_color(color: Color, effects: Sequence[Effect], colors: ColorSpace) -> Color:
    for effect in effects:
        if effect.kind in (Kind.GRADIENT_OVERLAY, Kind.COLOR_OVERLAY) and (top := _effect_color(effect, colors, 1.0)):
            color = _blended(color, top, effect.mode)
    return color


def _blended(below: Color, top: Color, mode: str) -> Color:
    alpha = top.a + below.a * (1 - top.a)
    if not alpha:
        return below
    mixed: Sequence[float] = top[:3]
    if mode not in ("Nrml", "normal"):
        mixed = [t + (m - t) * below.a for t, m in zip(mixed, blend_colors(mode, below[:3], mixed), strict=True)]
    red, green, blue = (b + (m - b) * top.a / alpha for b, m in zip(below[:3], mixed, strict=True))
    return Color(red, green, blue, alpha)


def _effect_color(effect: Effect, colors: ColorSpace, opacity: float) -> Color | None:
    """A gradient counts as the mean of its stops. A pattern has no colour."""
    paint = effect.settings
    is_gradient = effect.kind is Kind.GRADIENT_OVERLAY or paint.get("PntT") == "GrFl"
    stops = paint["Grad"].get("Clrs", []) if is_gradient else [paint]
    found = [colors.srgb(stop["Clr"], effect.opacity * opacity) for stop in stops if "Clr" in stop]
    return Color(*(math.fsum(channel) / len(found) for channel in zip(*found, strict=True))) if found else None


def _outline(effects: Sequence[Effect], colors: ColorSpace, opacity: float) -> Outline | None:
    """The topmost stroke that reaches outside the glyphs."""
    for effect in reversed(effects):
        if effect.kind is Kind.STROKE and effect.spills and (color := _effect_color(effect, colors, opacity)):
            return Outline(color, effect.stroke_widths[0])
    return None


def _shadow(effects: Sequence[Effect], colors: ColorSpace, opacity: float) -> Shadow | None:
    for effect in reversed(effects):
        if effect.kind is Kind.DROP_SHADOW and (color := _effect_color(effect, colors, opacity)):
            return Shadow(color, *effect.offset, blur=effect.size)
    return None


def _align(engine: Descriptor, resources: Descriptor) -> Align:
    sheets = resources.get("ParagraphSheetSet") or [{}]
    normal = sheets[int(resources.get("TheNormalParagraphSheet", 0))].get("Properties", {})
    paragraphs = engine.get("ParagraphRun", {}).get("RunArray") or [{"ParagraphSheet": {}}]
    first = normal | paragraphs[0]["ParagraphSheet"].get("Properties", {})
    return _ALIGNS.get(int(first.get("Justification", 0)), "justify")


def _paragraph_box(engine: Descriptor, transform: Affine) -> Rect | None:
    for shape in engine.get("Rendered", {}).get("Shapes", {}).get("Children", []):
        if edges := shape.get("Cookie", {}).get("Photoshop", {}).get("BoxBounds"):
            return transform.bounds(Rect.from_edges(*edges))
    return None
