"""Laying a layer's effects on a canvas.

Each pixel has a part inside the layer's shape and a part outside it. The two are drawn separately, each on its own
copy of the backdrop and as if it filled the pixel. So every effect blends with the real backdrop in its own mode,
and a shadow does not show through a layer whose fill is faded.
"""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from uipatch.design.draw import shading
from uipatch.design.draw.blending import MULTIPLY, NORMAL, SCREEN, blend_mode
from uipatch.design.draw.gradients import look_up
from uipatch.design.draw.shading import Silhouette
from uipatch.design.draw.sources import Sources
from uipatch.design.draw.surface import OPAQUE, Surface, occupied, times, to_bytes, to_floats
from uipatch.design.draw.vectors import fill_mask
from uipatch.design.effects import OVERLAYS, Effect, Kind
from uipatch.design.psd.box import Box, Edges
from uipatch.design.psd.channels import Bytes
from uipatch.design.sheets import Sheet

_WHITE = 0xFFFFFFFF


class Styler:
    def __init__(self, sources: Sources, sheet: Sheet, content: Surface, backdrop: Surface) -> None:
        self._sources = sources
        self._sheet = sheet
        self.shape = Silhouette(content.box, content.alpha.copy())
        self._backdrop = backdrop.copy(backdrop.box) if any(map(_shows_backdrop, sheet.effects)) else None

    def draw_outside(self, canvas: Surface, effects: Iterable[Effect]) -> None:
        for effect in effects:
            box = canvas.box & effect.spill(self.shape.box)
            if box.empty:
                continue
            if effect.kind is Kind.STROKE and self._stroked is not self.shape:
                self._stroke(canvas, effect, box, self._band_in_gaps(effect, box))
            elif effect.spills:
                self._draw(canvas, effect, box, inside=False)

    def draw_inside(self, canvas: Surface, effects: Iterable[Effect]) -> None:
        for effect in effects:
            self._draw(canvas, effect, canvas.box, inside=True)

    def _draw(self, canvas: Surface, effect: Effect, box: Box, *, inside: bool) -> None:
        if effect.kind in OVERLAYS:
            _paint(canvas, self._ink(effect, box), effect.mode, None, effect.opacity)
        elif effect.kind is Kind.STROKE:
            if effect.stroke_widths[inside]:
                self._stroke(canvas, effect, box, shading.stroke(self._stroked, effect, box, inside=inside))
        elif effect.kind is Kind.BEVEL:
            if not inside or effect.settings.get("bvlS") != "OtrB":
                self._bevel(canvas, effect, box)
        elif effect.kind in (Kind.OUTER_GLOW, Kind.INNER_GLOW):
            self._glow(canvas, effect, box)
        else:
            matte = (shading.satin if effect.kind is Kind.SATIN else shading.shadow)(self.shape, effect, box)
            _paint(canvas, self._ink(effect, box), effect.mode, matte, effect.opacity)

    @cached_property
    def _stroked(self) -> Silhouette:
        """A stroke follows a shape layer's path, even where a gradient or pattern leaves the shape transparent."""
        sheet, box = self._sheet, self.shape.box
        if sheet.kind != "shape" or not sheet.vector_mask or not self._sources.has_gaps(sheet):
            return self.shape
        path, mask = fill_mask(sheet.vector_mask, box), self._sources.mask(sheet, box)
        return Silhouette(box, np.maximum(self.shape.alpha, path if mask is None else times(path, mask)))

    def _band_in_gaps(self, effect: Effect, box: Box) -> Bytes:
        """The stroke's share of what the fill leaves uncovered, on either side of the path."""
        outer, inner = (to_floats(shading.stroke(self._stroked, effect, box, inside=side)) for side in (False, True))
        path, filled = to_floats(self._stroked.over(box)), to_floats(self.shape.over(box))
        return to_bytes((outer * (1 - path) + inner * (path - filled)) / np.maximum(1 - filled, 1e-3))

    @cached_property
    def _frame(self) -> Edges:
        """What its gradients span: a shape's path, else the pixels that are at least half as opaque as any."""
        sheet = self._sheet
        if sheet.is_group or sheet.box.empty or (sheet.kind == "shape" and sheet.vector_mask):
            return sheet.frame
        alpha = self.shape.alpha if self.shape.box == sheet.box else self._sources.masked_alpha(sheet, sheet.box)
        return occupied(alpha > alpha.max() // 2, sheet.box)

    def _ink(self, effect: Effect, box: Box) -> Surface:
        left, top, right, bottom = self._frame if "Grad" in effect.settings else box
        margin = 0.0
        if effect.kind is Kind.STROKE:
            if effect.settings.get("PntT") == "GrFl" and effect.settings.get("Type") == "shapeburst":
                return self._mapped(effect, box, shading.stroke_position(self._stroked, effect, box))
            margin = effect.stroke_widths[0]
        frame = left - margin, top - margin, right + margin, bottom + margin
        return self._sources.paint(effect.settings, self._sheet, box, frame)

    def _mapped(self, effect: Effect, box: Box, position: Bytes) -> Surface:
        return Surface(box, look_up(self._sources.ramp(effect.settings), to_floats(position)))

    def _glow(self, canvas: Surface, effect: Effect, box: Box) -> None:
        matte = shading.glow(self.shape, effect, box)
        if "Grad" in effect.settings:
            # The gradient runs from the glow's source to its end, where it fades out quickly.
            ink, matte = self._mapped(effect, box, ~matte), to_bytes(to_floats(matte) * 8)
        else:
            ink = self._ink(effect, box)
        _paint(canvas, ink, effect.mode, matte, effect.opacity)

    def _stroke(self, canvas: Surface, effect: Effect, box: Box, band: Bytes) -> None:
        ink = self._ink(effect, box)
        if self._backdrop and _shows_backdrop(effect):
            stroked = self._backdrop.copy(box)
            _paint(stroked, ink, effect.mode, (band > 0) * np.uint8(255), effect.opacity)
            canvas.mix(stroked, band)
        else:
            _paint(canvas, ink, effect.mode, band, effect.opacity)

    def _bevel(self, canvas: Surface, effect: Effect, box: Box) -> None:
        for matte, side in zip(shading.bevel(self.shape, effect, box), ("hgl", "sdw"), strict=True):
            ink = Surface.solid(box, self._sources.colors.rgb(effect.settings[f"{side}C"]))
            _paint(canvas, ink, effect.settings[f"{side}M"], matte, effect.share(f"{side}O"))


def _shows_backdrop(effect: Effect) -> bool:
    """Unless it overprints, a stroke takes the place of the layer and its other effects, and may not hide the gap."""
    if effect.kind is not Kind.STROKE or effect.settings.get("overprint"):
        return False
    return effect.opacity < 1 or blend_mode(effect.mode) is not NORMAL or effect.settings.get("PntT", "SClr") != "SClr"


def _paint(canvas: Surface, ink: Surface, code: str, matte: Bytes | None, opacity: float) -> None:
    mode = blend_mode(code)
    # The usual black shadow and white light look the same over any backdrop, and normal paint is much faster.
    if (mode is MULTIPLY and ink.is_all(OPAQUE)) or (mode is SCREEN and ink.is_all(_WHITE)):
        mode = NORMAL
    canvas.paint(ink, mode, coverage=matte, fill=opacity)
