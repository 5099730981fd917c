"""Comparing a sprite with the merged image that Photoshop stored, where the sprite is opaque and nothing covers it.

What covers it is judged generously: a pixel that another layer may have touched is left out, so that a sprite is
never blamed for its neighbours.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from uipatch.design.draw.blending import DISSOLVE, blend_mode
from uipatch.design.draw.mattes import dilated
from uipatch.design.draw.sources import Sources
from uipatch.design.draw.surface import OPAQUE, Surface, bands, occupied
from uipatch.design.effects import BEHIND
from uipatch.design.neighbours import margin, reach, spread
from uipatch.design.pieces import Piece
from uipatch.design.psd.box import Box
from uipatch.design.psd.channels import Bytes
from uipatch.design.sheets import Sheet

SLIGHT, WRONG = 8, 32
"""Differences in a channel, out of 255."""

_FEWEST_PIXELS = 16

Flags = NDArray[np.bool_]


class Comparison(NamedTuple):
    slight: float
    """The share of the compared pixels that differ by more than `SLIGHT`."""
    wrong: float
    worst: int
    box: Box
    """Round the pixels that differ most."""


class SelfCheck:
    def __init__(self, sources: Sources, near: Callable[[Box], list[Sheet]]) -> None:
        self._sources = sources
        self._near = near

    def compare(self, piece: Piece, sprite: Surface) -> Comparison | None:
        """None where nothing differs, or there is nothing to compare with."""
        sprite = sprite.view(self._sources.file.canvas)
        if sprite.box.empty or not piece.visible or not self._has_reference:
            return None
        compared = sprite.words >= OPAQUE
        for group in piece.framing:
            if group.kind == "artboard":
                compared &= _filled(group.box, sprite.box)
        if not compared.any():
            return None
        difference = self._difference(sprite)
        difference *= compared
        if difference.max() <= SLIGHT:
            return None
        for sheet, distance in _covers(piece, self._near(sprite.box)):
            box = reach(sheet, distance) & sprite.box
            if not box.empty and compared[box.within(sprite.box)].any():
                compared[box.within(sprite.box)] &= ~self._footprint(sheet, box, distance)
        difference *= compared
        count, worst = np.count_nonzero(compared), int(difference.max())
        if count < _FEWEST_PIXELS or worst <= SLIGHT:
            return None
        slight, wrong = (int(np.count_nonzero(difference > limit)) / int(count) for limit in (SLIGHT, WRONG))
        return Comparison(slight, wrong, worst, occupied(difference > (WRONG if wrong else SLIGHT), sprite.box))

    @cached_property
    def _has_reference(self) -> bool:
        file = self._sources.file
        if not file.merged_by_photoshop:
            return False
        first = self._sources.merged(Box(0, 0, 1, 1)).words[0, 0]
        return any((self._sources.merged(part).words != first).any() for part in bands(file.canvas, 16))

    def _difference(self, sprite: Surface) -> Bytes:
        difference = np.empty(sprite.box.shape, np.uint8)
        for band in bands(sprite.box, 8):
            ours, theirs = sprite.view(band).rgba, self._sources.in_srgb(partial(Sources.merged, box=band)).rgba
            gaps = np.maximum(ours, theirs) - np.minimum(ours, theirs)
            difference[band.within(sprite.box)] = np.maximum(np.maximum(gaps[..., 0], gaps[..., 1]), gaps[..., 2])
        return difference

    def _footprint(self, sheet: Sheet, box: Box, distance: int) -> Flags:
        around = box.grown(distance)
        if sheet.adjustment:
            mask = self._sources.mask(sheet, box)
            return np.ones(box.shape, np.bool_) if mask is None else mask > 0
        own = sheet.box & around
        flags = _filled(own, around)
        if not own.empty and not sheet.is_group and not self._sources.has_gaps(sheet):
            alpha = self._sources.alpha if sheet.mask_hides_effects else self._sources.masked_alpha
            flags[own.within(around)] = alpha(sheet, own) > 0
        return dilated(flags, distance)[box.within(around)]


def _covers(piece: Piece, near: list[Sheet]) -> Iterator[tuple[Sheet, int]]:
    """Each layer that the design draws over the piece, and how far from its pixels that can show."""
    for sheet in piece.framing:
        own_look = sheet.stroke_width or any(effect.kind not in BEHIND for effect in sheet.effects)
        if own_look or sheet.record.blend not in ("pass", "norm"):
            yield sheet, 0
    yield from ((sheet, spread(sheet)) for sheet in piece.drawn if _is_grainy(sheet))
    lowest, own = piece.lowest, piece.drawn | piece.framing
    for sheet in near:
        if sheet not in own and (sheet.order > lowest or _shapes_effects(sheet, piece)) and sheet.visible:
            yield sheet, margin(sheet)


def _shapes_effects(sheet: Sheet, piece: Piece) -> bool:
    return any(group in piece.drawn and group.effects for group in sheet.ancestors())


def _is_grainy(sheet: Sheet) -> bool:
    """Random grains look like Photoshop's, but do not fall on the same pixels."""
    modes = sheet.record.blend, *(effect.mode for effect in sheet.effects)
    return any(blend_mode(mode) is DISSOLVE for mode in modes) or any(e.share("Nose") > 0.1 for e in sheet.effects)


def _filled(box: Box, outer: Box) -> Flags:
    flags = np.zeros(outer.shape, np.bool_)
    if not (box & outer).empty:
        flags[(box & outer).within(outer)] = True
    return flags
