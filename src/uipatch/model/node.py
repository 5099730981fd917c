"""A prefab as a tree for reading, after layout, with nested prefabs expanded.

File names are relative to the project's root, with forward slashes. Lengths are in the node's own units, before scale.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from uipatch.model.color import WHITE, Color
from uipatch.model.edit import Field
from uipatch.model.geometry import Affine, Border, Rect, Size
from uipatch.model.style import Align, Outline, Shadow
from uipatch.model.tree import Tree

NodeKind = Literal["node", "image", "label", "button", "toggle", "slider", "progress", "input", "scroll", "container"]
DrawMode = Literal["stretch", "sliced", "tiled", "filled", "fit", "cover", "native"]
Tiling = Literal["repeat", "fit", "stretch"]


class Gradient(NamedTuple):
    """A texture that the engine generates. Its points are fractions of its size."""

    stops: tuple[tuple[float, Color], ...]
    start: tuple[float, float] = (0, 0)
    end: tuple[float, float] = (1, 0)
    radial: bool = False


@dataclass(frozen=True, slots=True)
class Sprite:
    file: str | None
    """The image; None for an engine's built-in or a dangling reference."""
    name: str = ""
    """A sheet's frame, or what is known of a sprite that has no file."""
    size: Size | None = None
    """The whole sprite in pixels, with any margins that a packer trimmed."""
    region: Rect | None = None
    """Its pixels in a sheet, as they lie there."""
    rotated: bool = False
    """The region is turned a quarter clockwise in the sheet."""
    offset: tuple[float, float] = (0, 0)
    """The upright region's top left within `size`."""
    border: Border = field(default_factory=Border)
    smooth: bool = True
    """False where the engine samples the nearest pixel, as for pixel art."""
    gradient: Gradient | None = None


@dataclass(frozen=True, slots=True)
class Plate:
    """A panel that the engine draws itself, filled with the graphic's tint."""

    radii: tuple[float, float, float, float] = (0, 0, 0, 0)
    """Clockwise from the top left."""
    edge: Border = field(default_factory=Border)
    edge_color: Color = WHITE


@dataclass(frozen=True, slots=True)
class Graphic:
    """What a node draws behind its text and children. With neither sprite nor plate it draws nothing."""

    sprite: Sprite | None = None
    plate: Plate | None = None
    tint: Color = WHITE
    mode: DrawMode = "stretch"
    """`fit` and `cover` keep the sprite's proportions; `native` keeps its size."""
    box: Rect | None = None
    """Where it is drawn in the node, if not over all of it."""
    density: float = 1.0
    """The sprite's pixels per unit of the node, which sizes borders, tiles and `native`."""
    any_density: bool = False
    """New art of any resolution can be drawn at the right size. If not, it has to be cut at `density`."""
    size_follows: bool = False
    """The node takes its size, or its minimum, from the image, so new art has to be the old size."""
    can_slice: bool = True
    draw_centre: bool = True
    tiling: tuple[Tiling, Tiling] = ("repeat", "repeat")
    """How `tiled` fills each axis; `fit` scales the tiles so that a whole number of them do."""
    flip: tuple[bool, bool] = (False, False)
    fill: Rect | None = None
    """The part of a bar that shows, as fractions of the box. The node's size is that of the full bar."""
    unseen: str | None = None
    """Why it never shows as saved, as a clause: "its Mask hides its graphic"."""


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    font_size: float
    """Under best fit, the maximum."""
    color: Color = WHITE
    font: str | None = None
    """None for the engine's default, or a font that is not in the project."""
    align: Align = "left"
    valign: Literal["top", "middle", "bottom"] = "top"
    outline: Outline | None = None
    shadow: Shadow | None = None
    box: Rect | None = None
    """Where it is laid out in the node, if not in all of it."""
    line_height: float | None = None
    """From baseline to baseline, if not the font's own."""
    wraps: bool = False
    best_fit: bool = False
    markup: Literal["angle", "bracket"] | None = None
    """The tags that the engine interprets in `text`: `<b>` or `[b]`."""


@dataclass(eq=False, kw_only=True)
class Node(Tree):
    id: str
    """Unique in the scene. The same in a copy, after any edit, and after the editor saves the file again."""
    kind: NodeKind = "node"
    size: Size = field(default_factory=lambda: Size(0, 0))
    transform: Affine = field(default_factory=Affine)
    """From the node's box, whose top left is the origin, to the root's."""
    modulate: Color = WHITE
    """Multiplies this node and all below it; group opacity goes in the alpha."""
    clips: Literal["box", "graphic"] | None = None
    """What it cuts its children to."""
    z: int = 0
    """Nodes draw in tree order unless this differs; it already includes what ancestors add."""
    graphic: Graphic | None = None
    """The one that `sprite` and `tint` write."""
    extras: tuple[Graphic, ...] = ()
    """Drawn over it and not patchable, such as a slider's knob where that is no node."""
    label: Label | None = None
    control: Node | None = field(default=None, repr=False)
    """The button or toggle, perhaps this node, whose states swap this node's sprite."""
    states: dict[Field, Sprite] = field(default_factory=dict)
    """On a control: the sprites that its states show."""
    dormant: frozenset[Field] = frozenset()
    """On a control that swaps no sprites: the states that still hold one, which would show once it did."""
    frames: tuple[str, ...] = ()
    """The images that animation tracks in this same file put on the node."""
    prefab: str | None = None
    """If the node is an instance, its source; empty if that is not in the project."""
    slots: dict[str, str | None] = field(default_factory=dict)
    """Script fields that can name a prefab, and the file that each names."""
    writable: frozenset[Field] = frozenset()
    limits: dict[Field, str] = field(default_factory=dict)
    """Why a field is not writable or may not hold, and what to do instead, in whole sentences."""
    animated: dict[Field, str] = field(default_factory=dict)
    """Fields that an animation drives, with the clip's name."""

    @property
    def box(self) -> Rect:
        return Rect(0, 0, *self.size)

    @property
    def rect(self) -> Rect:
        """The upright box round the node, from the root's top left."""
        return self.transform.bounds(self.box)
