"""The layer tree. A `Layer` is what the rest of uipatch sees; its `Sheet` holds how it is drawn."""

import math
from collections.abc import Iterator, Set
from contextlib import suppress
from functools import cached_property

from uipatch.design.colors import ColorSpace
from uipatch.design.effects import Effect, Kind, read_effects
from uipatch.design.psd.box import Box, Edges
from uipatch.design.psd.cursor import MALFORMED
from uipatch.design.psd.descriptor import Descriptor
from uipatch.design.psd.file import Mode, PsdFile
from uipatch.design.psd.paths import VectorMask, read_vector_mask
from uipatch.design.psd.records import MaskSettings, Record
from uipatch.design.type_layers import read_type
from uipatch.model import Layer, refuse
from uipatch.model.layer import LayerKind

MAX_NESTING = 100
ALL_TONES = bytes([0, 0, 255, 255])

ADJUSTMENTS = {
    "brit": "Brightness/Contrast",
    "levl": "Levels",
    "curv": "Curves",
    "expA": "Exposure",
    "vibA": "Vibrance",
    "hue2": "Hue/Saturation",
    "hue ": "Hue/Saturation",
    "blnc": "Color Balance",
    "blwh": "Black & White",
    "phfl": "Photo Filter",
    "mixr": "Channel Mixer",
    "clrL": "Color Lookup",
    "nvrt": "Invert",
    "post": "Posterize",
    "thrs": "Threshold",
    "selc": "Selective Color",
    "grdm": "Gradient Map",
}
_FILLS = ("SoCo", "GdFl", "PtFl")
_ARTBOARDS = ("artb", "artd", "abdd")
_GROUP_END = 3
_SHARE_OUTSIDE = {"strokeStyleAlignInside": 0.0, "strokeStyleAlignOutside": 1.0}
_WIDEST_STROKE = 1200
_HAIR = 0.05
"""Paths that were meant to lie on the pixel grid miss it by up to this."""


class Sheet:
    """Settings are parsed when they are first needed."""

    def __init__(self, file: PsdFile, record: Record, children: list[Sheet], kind: LayerKind) -> None:
        self.file = file
        self.record = record
        self.children = children
        """Bottom first, which is the order of drawing."""
        self.parent: Sheet | None = None
        self.base: Sheet | None = None
        """The layer that it is clipped to."""
        self.clipped: list[Sheet] = []
        self._adopt_children()
        self.order = 0
        """Its place in the document's `walk`."""
        self.kind = kind
        self.adjustment = next((key for key in ADJUSTMENTS if kind == "adjustment" and key in record.blocks), "")
        """The key of an adjustment layer's settings."""
        self.box = self._masked(self._stored_box())
        """Round its pixels, without effects."""
        self.bounds = self._masked(self._tight_box())
        """As `box`, less the empty margin that Photoshop stores round a shape."""
        self.layer: Layer = Layer(
            name=record.name,
            kind=self.kind,
            rect=self.bounds.rect,
            id=int.from_bytes(record.blocks["lyid"][:4]) if "lyid" in record.blocks else None,
            shown=not record.hidden,
            children=[child.layer for child in reversed(children)],
        )

    def walk(self) -> Iterator[Sheet]:
        """In the order of drawing, a group before its content."""
        yield self
        for child in self.children:
            yield from child.walk()

    def ancestors(self) -> list[Sheet]:
        """The groups round it, innermost first."""
        return [self.parent, *self.parent.ancestors()] if self.parent and self.parent.parent else []

    def bottom(self, drawn: Set[Sheet]) -> Sheet:
        """The lowest layer in it that is shown or drawn; else itself."""
        return next((s for s in self.walk() if not s.is_group and (s.layer.shown or s in drawn)), self)

    def supports(self) -> list[Sheet]:
        """The groups round it, and what it and they are clipped to."""
        groups = self.ancestors()
        return groups + [sheet.base for sheet in (self, *groups) if sheet.base]

    @property
    def visible(self) -> bool:
        return all(sheet.layer.shown for sheet in (self, *self.supports()))

    @property
    def is_group(self) -> bool:
        return self.kind in ("group", "artboard")

    @property
    def fill_opacity(self) -> float:
        return self.record.byte("iOpa", 255) / 255

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        return () if self.kind == "adjustment" else read_effects(self.record, self.file.light)

    @cached_property
    def vector_mask(self) -> VectorMask | None:
        data = self.record.blocks.get("vsms", self.record.blocks.get("vmsk"))
        return read_vector_mask(data, self.file.canvas) if data else None

    @cached_property
    def fill(self) -> Descriptor:
        """What a fill or shape layer is painted with."""
        return self.record.descriptor(*_FILLS) or self.record.descriptor("vscg", skip=8) or {}

    @cached_property
    def vector_stroke(self) -> Descriptor:
        return self.record.descriptor("vstk") or {}

    @cached_property
    def artboard(self) -> Descriptor:
        return self.record.descriptor(*_ARTBOARDS) or {}

    @property
    def background(self) -> Descriptor | None:
        """An artboard's colour, unless it is transparent."""
        kind = self.artboard.get("artboardBackgroundType")
        return {1: {"Gry": 0}, 2: {"Gry": 100}, 4: self.artboard.get("Clr")}.get(kind or 0)

    @property
    def page(self) -> Box:
        """The artboard that it lies on, else the canvas."""
        return next((group.box for group in self.ancestors() if group.kind == "artboard"), self.file.canvas)

    @property
    def frame(self) -> Edges:
        """What its gradients span."""
        return (self.kind == "shape" and self.vector_mask and self.vector_mask.edges) or self.bounds

    @property
    def passes_through(self) -> bool:
        return self.kind == "group" and self.record.blend == "pass" and self.fill_opacity == 1 and not self.blends_if

    @property
    def knocks_out(self) -> bool:
        return self.record.byte("knko", 0) > 0

    @property
    def blends_if(self) -> bool:
        return any(sliders != ALL_TONES for pair in self.blend_ranges for sliders in pair)

    @cached_property
    def blend_ranges(self) -> list[tuple[bytes, bytes]]:
        """For grey, then each channel: the four "Blend If" sliders of the layer, and of what is beneath it."""
        data = self.record.blend_ranges[: 32 if self.file.mode == Mode.RGB else 8]
        return [(data[at : at + 4], data[at + 4 : at + 8]) for at in range(0, len(data) - 7, 8)]

    @property
    def options_need_backdrop(self) -> bool:
        return bool(self.spared_channels) or any(beneath != ALL_TONES for _, beneath in self.blend_ranges)

    @property
    def mask_hides_effects(self) -> bool:
        painted = self.record.byte("lmgm", 0) and self.record.masks.painted
        vector = self.record.byte("vmgm", 0) and self.kind != "shape" and self.vector_mask
        return bool((painted or vector) and self.effects)

    @cached_property
    def adjustments(self) -> list[Sheet]:
        """Those in it that the design shows."""
        return [sheet for sheet in self.walk() if sheet.adjustment and sheet.visible]

    def adjusts(self, other: Sheet) -> bool:
        """Whether this adjustment layer reaches the other layer."""
        if self.order < other.order or (self.mask_box and (self.mask_box & other.box).empty):
            return False
        if self.base:
            return self.base in other.supports()
        return all(group.passes_through or group in other.ancestors() for group in self.ancestors())

    def has(self, *kinds: Kind) -> bool:
        return any(effect.kind in kinds for effect in self.effects)

    @property
    def spared_channels(self) -> list[int]:
        """The colour channels that its blending options leave as they are."""
        return list(self.record.blocks.get("brst", b"")[3::4]) if self.file.mode == Mode.RGB else []

    @property
    def needs_filling(self) -> bool:
        """Photoshop stores a fill or shape layer's pixels, except in some deep or incompatible files."""
        return self.kind in ("fill", "shape") and self.record.box.empty

    @cached_property
    def mask_box(self) -> Box | None:
        """Outside it the masks leave nothing of the layer's shape. None if there is no such box."""
        if self.mask_hides_effects:
            return None
        masks = self.record.masks
        box = None
        if masks.painted and masks.painted.enabled and not masks.painted.outside and masks.density == 1:
            box = masks.painted.box.grown(feather_reach(masks.feather))
        if self.kind != "shape" and self.vector_mask and masks.vector_density == 1 and self.vector_mask.edges:
            path_box = Box.around(*self.vector_mask.edges).grown(feather_reach(masks.vector_feather))
            box = path_box & box if box else path_box
        return box

    def _adopt_children(self) -> None:
        base = None
        for child in self.children:
            child.parent = self
            if child.record.clipped and base:
                child.base = base
                child.layer.clipped = True
                base.clipped.append(child)
            else:
                base = child

    def _masked(self, box: Box) -> Box:
        return box & self.mask_box if self.mask_box else box

    def _tight_box(self) -> Box:
        if self.kind == "group":
            return Box.enclosing(child.bounds for child in self.children if child.layer.shown and not child.base)
        masks = self.record.masks
        edges = self.vector_mask.edges if self.kind == "shape" and self.vector_mask else None
        if not edges or self.stroke_outside or masks.vector_feather or masks.vector_density < 1:
            return self.box
        left, top, right, bottom = edges
        return Box.around(left + _HAIR, top + _HAIR, right - _HAIR, bottom - _HAIR) & self.box

    def _stored_box(self) -> Box:
        if self.kind == "artboard":
            frame = self.artboard["artboardRect"]
            box = Box(*(round(frame[edge]) for edge in ("Left", "Top", "Rght", "Btom")))
        elif self.kind == "group":
            box = Box.enclosing(child.box for child in self.children if child.layer.shown and not child.base)
        elif self.needs_filling:
            edges = self.vector_mask.edges if self.vector_mask else None
            box = Box.around(*edges).grown(round(self.stroke_width)) if edges else self.file.canvas
        else:
            box = self.record.box
        return box

    @property
    def stroke_width(self) -> float:
        """Of a shape's own stroke, which is not an effect."""
        style = self.vector_stroke
        return min(float(style["strokeStyleLineWidth"]), _WIDEST_STROKE) if style.get("strokeEnabled") else 0.0

    @property
    def stroke_outside(self) -> float:
        return self.stroke_width * _SHARE_OUTSIDE.get(self.vector_stroke.get("strokeStyleLineAlignment", ""), 0.5)


def feather_reach(feather: float) -> int:
    return round(3 * min(feather, 1000))


def read_sheets(file: PsdFile, colors: ColorSpace) -> Sheet:
    """The document's sheet, with its layers linked."""
    open_groups: list[list[Sheet]] = [[]]
    for record in file.records or [_flat_record("Background", file.canvas)]:
        if record.section == _GROUP_END:
            open_groups.append([])
            if len(open_groups) > MAX_NESTING + 1:
                message = f"In {file.path.name}, groups are nested more than {MAX_NESTING} deep."
                raise refuse("design-too-deep", message, "Ungroup some of them.", file=str(file.path))
            continue
        children = open_groups.pop() if record.section and len(open_groups) > 1 else []
        open_groups[-1].append(Sheet(file, record, children, _kind(record)))
    if len(open_groups) > 1:
        raise ValueError("a group is never closed")
    document = Sheet(file, _flat_record(file.path.stem, file.canvas), open_groups[0], "document")
    for order, sheet in enumerate(document.walk()):
        sheet.order = order
        if sheet.kind == "type":
            opacity = math.prod(member.record.opacity for member in (sheet, *sheet.ancestors()))
            # Settings that cannot be read stop only a piece that needs them: the layer's pixels can still be cut.
            with suppress(*MALFORMED):
                sheet.layer.type = read_type(
                    sheet.record, sheet.effects, colors, opacity=opacity, pixels_per_point=file.pixels_per_point
                )
    document.layer.link()
    return document


def _flat_record(name: str, box: Box) -> Record:
    """A file without layers has its merged image as its only one."""
    return Record(name, box, "norm", 1.0, False, False, MaskSettings(), b"", {})


def _kind(record: Record) -> LayerKind:
    keys = record.blocks.keys()
    if record.section:
        return "artboard" if keys & set(_ARTBOARDS) else "group"
    if "TySh" in keys:
        return "type"
    if keys & {"SoLd", "SoLE", "PlLd", "plLd"}:
        return "smart-object"
    if keys & {*_FILLS, "vscg"}:
        return "shape" if keys & {"vmsk", "vsms"} else "fill"
    return "adjustment" if keys & ADJUSTMENTS.keys() else "pixel"
