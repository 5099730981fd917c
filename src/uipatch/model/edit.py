"""An `Edit` is all that passes from an assembler to an engine."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from uipatch.model.color import Color
from uipatch.model.diagnostics import Origin
from uipatch.model.geometry import Border, Size
from uipatch.model.style import Outline, Shadow

type Json = Any


class Field(StrEnum):
    """The engine-neutral fields, each with the value that an edit gives it."""

    SPRITE = "sprite"
    """`NewSprite`. With `Edit.detail`, only the animation keys that hold that old image."""
    HOVER = "sprite.hover"
    PRESSED = "sprite.pressed"
    SELECTED = "sprite.selected"
    DISABLED = "sprite.disabled"
    """The four states take a `NewSprite`, on the control, and switch it to sprite swap."""
    TINT = "tint"
    """`Color`."""
    TEXT = "text"
    """`str`."""
    FONT = "font"
    """`str`: a font file of the project."""
    FONT_SIZE = "font_size"
    """`float`, in the node's units; the engine rounds if it has to."""
    COLOR = "color"
    """`Color`."""
    ALIGN = "align"
    """`Align`; the vertical alignment stays."""
    OUTLINE = "outline"
    """`Outline`."""
    SHADOW = "shadow"
    """`Shadow`."""
    PREFAB = "prefab"
    """`str`: a prefab of the project. With `Edit.detail`, it goes into the script field of that name."""
    POSITION = "position"
    """`Shift`."""
    SIZE = "size"
    """`Size`, in the node's units."""


STATE_FIELDS = {"hover": Field.HOVER, "pressed": Field.PRESSED, "selected": Field.SELECTED, "disabled": Field.DISABLED}


class Shift(NamedTuple):
    """How far to move a node from where it is now, along its parent's axes, y down."""

    dx: float
    dy: float


@dataclass(frozen=True, slots=True)
class NewSprite:
    """A PNG that is already in the workspace. The engine adds what its editor keeps beside an image."""

    file: str
    size: Size
    border: Border = field(default_factory=Border)
    """Any edge above zero asks for 9-slice drawing; none, for plain. A bar stays a bar."""
    density: float = 1.0
    """Pixels per unit of the node. It differs from the old graphic's only where that has `any_density`."""


@dataclass(frozen=True, slots=True)
class Restore:
    """For any field: put back exactly what `Scene.stored` returned, perhaps on another version of the file."""

    stored: Json


@dataclass(frozen=True, slots=True)
class Edit:
    node: str
    """A `Node.id`."""
    field: Field
    value: NewSprite | Color | str | float | Outline | Shadow | Shift | Size | Restore
    detail: str = ""
    origin: Origin = Origin()  # noqa: RUF009

    @property
    def address(self) -> tuple[str, Field, str]:
        return self.node, self.field, self.detail
