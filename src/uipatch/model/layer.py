"""A design's layers, without their pixels. Lengths are in the design's pixels."""

from dataclasses import dataclass
from typing import Literal

from uipatch.model.color import Color
from uipatch.model.geometry import Rect
from uipatch.model.style import Align, Outline, Shadow
from uipatch.model.tree import Tree

LayerKind = Literal["document", "artboard", "group", "pixel", "shape", "type", "smart-object", "fill", "adjustment"]


@dataclass(frozen=True, slots=True)
class TextRun:
    text: str
    font: str
    """The PostScript name."""
    size: float
    """After the layer's transform."""
    color: Color
    """As seen: an overlay wins over the fill, and the layer's opacity is in the alpha."""


@dataclass(frozen=True, slots=True)
class TypeSetting:
    text: str
    """Lines end in a line feed. An all-caps style is already applied."""
    runs: tuple[TextRun, ...]
    align: Align
    anchor: tuple[float, float]
    """Point text: where the first baseline meets the alignment edge. Box text: the box's top left."""
    box: Rect | None = None
    """The paragraph box; None for point text."""
    outline: Outline | None = None
    shadow: Shadow | None = None
    vertical: bool = False
    """The words run in columns, from top to bottom."""

    @property
    def main_run(self) -> TextRun | None:
        """The longest run, whose style stands for the layer. Empty text has none."""
        return max(self.runs, key=lambda run: len(run.text.strip()), default=None)


@dataclass(eq=False, kw_only=True)
class Layer(Tree):
    """Children are listed top first, as in Photoshop's panel. The root is the document."""

    kind: LayerKind
    rect: Rect
    """Its pixels' box without effects; for a group, that of its shown, unclipped content; an artboard's frame."""
    id: int | None = None
    """Photoshop's layer id, which survives renaming."""
    clipped: bool = False
    type: TypeSetting | None = None
