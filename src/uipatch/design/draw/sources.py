"""What the file stores, as surfaces: layers' pixels and masks, fills, patterns and the merged image."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np
from PIL import Image

from uipatch.design.colors import ColorSpace
from uipatch.design.draw.gradients import draw_gradient, ramp
from uipatch.design.draw.mattes import feather, grow
from uipatch.design.draw.patterns import Patterns
from uipatch.design.draw.surface import OPAQUE, Surface, Words, bands, pack, placed, times, to_bytes, unpack
from uipatch.design.draw.vectors import fill_mask
from uipatch.design.psd.box import Box, Edges
from uipatch.design.psd.channels import Bytes, Planes
from uipatch.design.psd.cursor import Cursor
from uipatch.design.psd.descriptor import Descriptor
from uipatch.design.psd.file import Mode, PsdFile, Resource
from uipatch.design.psd.records import ALPHA, Mask
from uipatch.design.sheets import Sheet, feather_reach

_MERGED_ROWS = 32
_KEPT_MERGED_PIXELS = 5_000_000


class Sources:
    """Each method reads only what lies in the box that it is given. No layer's pixels are kept."""

    def __init__(self, file: PsdFile, colors: ColorSpace) -> None:
        self.file = file
        self.colors = colors
        self._ramps: dict[str, Words] = {}
        # The merged image is packed in whole rows, and every piece that lies on them is compared with it.
        self._merged_rows = lru_cache(_KEPT_MERGED_PIXELS // (_MERGED_ROWS * file.canvas.width))(self._decode_merged)

    def release(self) -> None:
        self._merged_rows.cache_clear()

    def pixels(self, sheet: Sheet, box: Box) -> Surface:
        """A layer's own pixels, without its masks. `box` lies within `sheet.box`."""
        if not self.file.records:
            return self.merged(box)
        if sheet.needs_filling:
            return self._filled(sheet, box)
        record = sheet.record
        surface = Surface(box, np.empty(box.shape, np.uint32))
        self._store_colors(surface, [(self._channel(sheet, n, record.box), 0) for n in range(self.file.mode.channels)])
        surface.alpha[:] = self.alpha(sheet, box)
        return surface

    def alpha(self, sheet: Sheet, box: Box) -> Bytes:
        if ALPHA not in sheet.record.channels or sheet.needs_filling:
            return np.full(box.shape, 255, np.uint8)
        return self._channel(sheet, ALPHA, sheet.record.box).decode(box)

    def masked_alpha(self, sheet: Sheet, box: Box) -> Bytes:
        mask = self.mask(sheet, box)
        return self.alpha(sheet, box) if mask is None else times(self.alpha(sheet, box), mask)

    def mask(self, sheet: Sheet, box: Box) -> Bytes | None:
        """The painted mask times the vector mask. A shape's pixels are stored already cut to its path."""
        masks = sheet.record.masks
        result = None
        if masks.painted and self._hides_something(sheet, masks.painted):
            around = box.grown(feather_reach(masks.feather))
            stored = masks.painted.box & around
            plane = np.zeros((0, 0), np.uint8)
            if not stored.empty:
                plane = self._channel(sheet, masks.painted.channel, masks.painted.box).decode(stored)
            plane = feather(placed(plane, stored, around, masks.painted.outside), masks.feather)
            result = _thinned(placed(plane, around, box), masks.density)
        if sheet.kind != "shape" and sheet.vector_mask:
            around = box.grown(feather_reach(masks.vector_feather))
            plane = feather(fill_mask(sheet.vector_mask, around), masks.vector_feather)
            plane = _thinned(placed(plane, around, box), masks.vector_density)
            result = plane if result is None else times(result, plane)
        return result

    def outline(self, sheet: Sheet, surface: Surface) -> None:
        """Draw a filled shape's own stroke again, since it lies above the shape's overlays and clipped layers."""
        style = sheet.vector_stroke
        if style.get("fillEnabled", True) and not style.get("strokeStyleLineDashSet"):
            self._stroke_path(sheet, surface, whole_pixels=True)

    def has_gaps(self, sheet: Sheet) -> bool:
        """Whether a shape's fill may be transparent in places."""
        fades = any(stop["Opct"] < 100 for stop in sheet.fill.get("Grad", {}).get("Trns", []))
        return (fades or "Ptrn" in sheet.fill) and sheet.vector_stroke.get("fillEnabled", True)

    def merged(self, box: Box) -> Surface:
        """Photoshop's own picture of the document."""
        surface = Surface(box, np.empty(box.shape, np.uint32))
        for top in range(box.top - box.top % _MERGED_ROWS, box.bottom, _MERGED_ROWS):
            part = self._merged_rows(top).view(box)
            surface.view(part.box).words[:] = part.words
        return surface

    def _decode_merged(self, top: int) -> Surface:
        file, count = self.file, self.file.mode.channels
        box = Box(0, top, file.canvas.right, top + _MERGED_ROWS) & file.canvas
        planes = Planes(file.read, file.merged, file.canvas, file.depth, file.big, file.channel_count)
        surface = Surface(box, np.full(box.shape, OPAQUE))
        self._store_colors(surface, [(planes, index) for index in range(count)])
        if file.mode == Mode.INDEXED and (index := file.resource(Resource.TRANSPARENT_INDEX)):
            surface.alpha[planes.decode(box) == int.from_bytes(index)] = 0
        elif file.merged_has_alpha and file.channel_count > count:
            surface.alpha[:] = planes.decode(box, count)
            # It is stored over white.
            edge = (surface.words > 0xFFFFFF) & (surface.words < OPAQUE)
            color, alpha = unpack(surface.words[edge])
            surface.words[edge] = pack((color - 1) / alpha + 1, alpha)
        return surface

    def in_srgb(self, draw: Callable[[Sources], Surface]) -> Surface:
        """What `draw` makes from these sources, converted from the colours that are blended."""
        surface = draw(self)
        if self.colors.needs_converting:
            black = draw(Sources(self.file, self.colors.black)) if self.colors.black else None
            for band in bands(surface.box, 8):
                part = surface.view(band)
                converted = self.colors.to_srgb(part.image(), black.view(band).image() if black else None)
                part.words[:] = Surface.of(band, converted).words
        return surface

    def paint(self, paint: Descriptor, sheet: Sheet, box: Box, frame: Edges) -> Surface:
        """A colour, gradient or pattern, read-only. A gradient that is aligned with its layer spans `frame`."""
        kind = paint.get("PntT") or ("GrFl" if "Grad" in paint else "Ptrn" if "Ptrn" in paint else "SClr")
        if kind == "GrFl":
            return draw_gradient(paint, self.ramp(paint), box, frame if paint.get("Algn", True) else sheet.page)
        if kind == "Ptrn":
            linked = paint.get("Algn", True) and paint.get("Lnkd", True) and "fxrp" in sheet.record.blocks
            x, y = Cursor.over(sheet.record.blocks["fxrp"]).unpack("2d") if linked else (0, 0)
            return self.patterns.draw(paint, box, (x, y))
        return Surface.solid(box, self.colors.rgb(paint["Clr"]))

    def ramp(self, paint: Descriptor) -> Words:
        """A skin repeats a few gradients on many layers."""
        key = repr(paint)
        if key not in self._ramps:
            self._ramps[key] = ramp(paint, self.colors)
        return self._ramps[key]

    @cached_property
    def patterns(self) -> Patterns:
        return Patterns(self.file, self.colors)

    def _hides_something(self, sheet: Sheet, mask: Mask) -> bool:
        if not mask.enabled or mask.box.empty:
            return mask.enabled and not mask.outside
        # A fill layer's pixels may be stored with its mask already applied.
        channels = sheet.record.channels
        if sheet.kind == "fill" and mask.box == sheet.record.box and ALPHA in channels:
            return self.file.read(channels[ALPHA]) != self.file.read(channels[mask.channel])
        return True

    def _channel(self, sheet: Sheet, channel: int, box: Box) -> Planes:
        return Planes(self.file.read, sheet.record.channels[channel], box, self.file.depth, self.file.big)

    def _store_colors(self, surface: Surface, channels: list[tuple[Planes, int]]) -> None:
        decoded = (planes.decode(surface.box, index, linear=True) for planes, index in channels)
        if self.file.mode == Mode.RGB:
            for index, plane in enumerate(decoded):
                surface.rgba[..., index] = plane
        else:
            image = self.colors.merge([Image.fromarray(plane) for plane in decoded], self.file.mode)
            surface.words[:] = Surface.of(surface.box, image.convert("RGBA")).words

    def _filled(self, sheet: Sheet, box: Box) -> Surface:
        surface = Surface.clear(box)
        if sheet.vector_stroke.get("fillEnabled", True):
            path = fill_mask(sheet.vector_mask, box) if sheet.vector_mask else None
            surface.paint(self.paint(sheet.fill, sheet, box, sheet.frame), coverage=path)
        self._stroke_path(sheet, surface, whole_pixels=False)
        return surface

    def _stroke_path(self, sheet: Sheet, surface: Surface, *, whole_pixels: bool) -> None:
        if not sheet.vector_mask or not sheet.stroke_width:
            return
        style, box = sheet.vector_stroke, surface.box
        outside = sheet.stroke_outside
        around = box.grown(round(sheet.stroke_width) + 2)
        inside = fill_mask(sheet.vector_mask, around)
        outer, inner = grow(inside, outside), 1 - grow(~inside, sheet.stroke_width - outside)
        band = to_bytes(1 - inner / np.maximum(outer, 1e-3) if whole_pixels else outer - inner)
        ink = self.paint(style["strokeStyleContent"], sheet, box, sheet.frame)
        surface.paint(ink, coverage=placed(band, around, box), opacity=style.get("strokeStyleOpacity", 100) / 100)


def _thinned(mask: Bytes, density: float) -> Bytes:
    return mask if density == 1 else ~times(~mask, round(density * 255))
