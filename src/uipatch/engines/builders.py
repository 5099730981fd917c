"""What several engines' builders work out from a part in the same way."""

from dataclasses import replace
from typing import Literal

from uipatch.engines.building import Anchors, Grid, Hold, Part
from uipatch.model import Field, Label, Rect, Size

_SHARES = {"center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
_HOLDS: dict[float, Hold] = {0: "start", 0.5: "center", 1: "end"}


def flow(part: Part, grid: Grid) -> Literal["row", "column", "grid"]:
    """A single row or column should stay one as the game adds cells."""
    return "column" if grid.columns == 1 else "row" if part.rect.height <= grid.cell.height else "grid"


def check_mark(part: Part) -> Part | None:
    """The child that shows while a toggle is on. The space keeps its name apart from the other children's."""
    art = part.states.get(Field.SELECTED)
    return part.cover("Check Mark", art) if art and part.kind == "toggle" else None


def aligned_point(label: Label) -> tuple[float, float]:
    """What stays put as the words change, as shares of the label's size from its top left."""
    return _SHARES.get(label.align, 0.0), _SHARES.get(label.valign, 0.0)


def can_fit(part: Part) -> bool:
    """Whether it is a label that may take its size from its words, which a root or a grid's cell may not."""
    return bool(part.label and part.parent and not part.parent.grid)


def fitted(part: Part, label: Label, size: Size) -> Part:
    """The label at the size of its words. Where it stretched, it holds to the edge that they are aligned to."""
    across, down = aligned_point(label)
    x, y = part.rect.x + (part.rect.width - size.width) * across, part.rect.y + (part.rect.height - size.height) * down
    sideways = _HOLDS[across] if part.anchors.x == "stretch" and not label.wraps else part.anchors.x
    upright = _HOLDS[down] if part.anchors.y == "stretch" else part.anchors.y
    return replace(part, rect=Rect(x, y, *size), anchors=Anchors(sideways, upright))
