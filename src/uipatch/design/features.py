"""What Photoshop can put in a layer and uipatch cannot draw."""

from collections.abc import Iterator

from uipatch.design.draw.adjustments import DRAWABLE
from uipatch.design.draw.sources import Sources
from uipatch.design.effects import Kind
from uipatch.design.psd.descriptor import Descriptor
from uipatch.design.psd.file import Mode
from uipatch.design.sheets import ADJUSTMENTS, Sheet


def undrawable(sheet: Sheet, sources: Sources) -> Iterator[str]:
    if sheet.file.mode in (Mode.MULTICHANNEL, Mode.DUOTONE):
        yield f"the {sheet.file.mode.name.title()} colour mode"
    if sheet.adjustment and (sheet.adjustment not in DRAWABLE or sheet.file.mode != Mode.RGB):
        outside_rgb = "" if sheet.file.mode == Mode.RGB else " outside RGB mode"
        yield f"a {ADJUSTMENTS[sheet.adjustment]} adjustment{outside_rgb}"
    if sheet.needs_filling:
        yield from _undrawable_paint(sheet.fill, sources)
        if sheet.stroke_width and sheet.vector_stroke.get("strokeStyleLineDashSet"):
            yield "a dashed outline whose pixels the file does not hold"
    for effect in sheet.effects:
        if effect.kind is Kind.BEVEL:
            if effect.settings.get("useTexture"):
                yield "a bevel with a texture"
            if effect.settings.get("bvlS") == "strokeEmboss":
                yield "a stroke emboss"
        elif effect.settings.get("PntT") != "SClr":
            yield from _undrawable_paint(effect.settings, sources)


def _undrawable_paint(paint: Descriptor, sources: Sources) -> Iterator[str]:
    if paint.get("PntT") != "Ptrn" and paint.get("Grad", {}).get("GrdF") == "ClNs":
        yield "a noise gradient"
    if paint.get("PntT") != "GrFl" and "Ptrn" in paint and not sources.patterns.has(paint):
        yield "a pattern that the file does not hold"
