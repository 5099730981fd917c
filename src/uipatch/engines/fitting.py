"""For engines whose labels take their size from their words, and cut them off if they are given another."""

from dataclasses import replace

from uipatch.engines.building import Anchors, Hold, Part
from uipatch.model import Label, Rect, Size

_SHARES = {"center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
_HOLDS: dict[float, Hold] = {0: "start", 0.5: "center", 1: "end"}


def aligned_point(label: Label) -> tuple[float, float]:
    """What stays put as the words change, as shares of the label's size from its top left."""
    return _SHARES.get(label.align, 0.0), _SHARES.get(label.valign, 0.0)


def can_fit(part: Part) -> bool:
    """A root and a grid's cell have to keep their size."""
    return bool(part.label and part.parent and not part.parent.grid)


def fitted(part: Part, label: Label, size: Size) -> Part:
    """The label at the size of its words. Where it stretched, it holds to the edge that they are aligned to."""
    across, down = aligned_point(label)
    x, y = part.rect.x + (part.rect.width - size.width) * across, part.rect.y + (part.rect.height - size.height) * down
    sideways = _HOLDS[across] if part.anchors.x == "stretch" and not label.wraps else part.anchors.x
    upright = _HOLDS[down] if part.anchors.y == "stretch" else part.anchors.y
    return replace(part, rect=Rect(x, y, *size), anchors=Anchors(sideways, upright))
