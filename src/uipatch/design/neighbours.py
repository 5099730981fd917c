"""Which layers can show in a part of the canvas, so that a small piece costs little however large its design is."""

from contextlib import suppress

import numpy as np

from uipatch.design.effects import OVERLAYS
from uipatch.design.psd.box import Box
from uipatch.design.psd.cursor import MALFORMED
from uipatch.design.sheets import Sheet

_EVERYWHERE = Box(-(1 << 31), -(1 << 31), 1 << 31, 1 << 31)


class Neighbours:
    def __init__(self, document: Sheet) -> None:
        self._sheets = [sheet for sheet in document.walk() if sheet.kind != "group" and sheet.layer.shown]
        self._edges = np.array([reach(sheet, margin(sheet)) for sheet in self._sheets]).reshape(-1, 4).T

    def near(self, box: Box) -> list[Sheet]:
        """In the order of drawing, and without groups. Those in hidden groups are among them."""
        left, top, right, bottom = self._edges
        touching = (left < box.right) & (right > box.left) & (top < box.bottom) & (bottom > box.top)
        return [self._sheets[index] for index in np.flatnonzero(touching)]


def margin(sheet: Sheet) -> int:
    """How far from a layer's pixels its effects, and those of its groups, can show."""
    return sum(map(spread, (sheet, *sheet.ancestors())))


def spread(sheet: Sheet) -> int:
    """A group's inner effects count too: they follow the edge of a layer that a piece leaves out."""
    with suppress(*MALFORMED):  # Effects that cannot be read stop only a piece that draws them.
        effects = [effect for effect in sheet.effects if effect.kind not in OVERLAYS]
        return max((effect.reach for effect in effects if effect.spills or sheet.is_group), default=0)
    return 0


def reach(sheet: Sheet, margin: int) -> Box:
    """The box that a layer can change."""
    own = _EVERYWHERE if sheet.adjustment else sheet.box.grown(margin)
    if not sheet.base or sheet.base.adjustment:
        return own
    return own & sheet.base.box.grown(sum(map(spread, sheet.base.walk())) if sheet.base.is_group else 0)
