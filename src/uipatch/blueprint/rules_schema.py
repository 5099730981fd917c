"""The `rules` of `uipatch.yaml`."""

import re
from typing import Annotated, Any, Literal

import pydantic
from pydantic import AfterValidator, BeforeValidator, PositiveFloat, PositiveInt

from uipatch.assembly import FilePath, Model, Paths
from uipatch.model import Color
from uipatch.model.node import NodeKind

USUAL_CONTRAST = 4.5


def _ratio(value: Any) -> Any:
    switches = {"true": USUAL_CONTRAST, "yes": USUAL_CONTRAST, "on": USUAL_CONTRAST, "false": 1, "no": 1, "off": 1}
    return switches.get(value.lower(), value.removesuffix(":1")) if isinstance(value, str) else value


def _pattern(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as error:
        raise ValueError(f"it is not a regular expression: {error}") from None


class Rules(Model):
    palette: tuple[Annotated[str, AfterValidator(lambda text: Color.parse(text).hex)], ...] = ()
    """The colours allowed for text, outlines, shadows and tints, whatever their alpha. A white tint is no tint."""
    type_scale: tuple[PositiveFloat, ...] = ()
    """The allowed font sizes."""
    tokens: FilePath | None = None
    """A W3C design-tokens file, whose colours and font sizes are added to those two."""
    fonts: Paths = ()
    """The allowed font files; `default` allows the engine's own."""
    grid: PositiveFloat | None = None
    """Sizes, and offsets from the parent, are multiples of this, unless the engine's layout sets them."""
    contrast: (
        Annotated[float, pydantic.Field(ge=1, le=21), BeforeValidator(_ratio, json_schema_input_type=bool | float)]
        | None
    ) = None
    """The least ratio between text and what is drawn behind it; `true` is 4.5."""
    max_sprite_size: PositiveInt | None = None
    """The longest side of an image, in pixels."""
    texture_budget_mb: PositiveFloat | None = None
    """All the images of one prefab, at four bytes a pixel."""
    min_touch_target: PositiveFloat | None = None
    """The shortest side of a button, toggle or input field."""
    names: dict[NodeKind | Literal["any", "sprite"], Annotated[str, AfterValidator(_pattern)]] = pydantic.Field(
        default={}
    )
    """Regular expressions for whole names: by a node's kind as `inspect` shows it, `any` for the other nodes, and
    `sprite` for image files. New sprites are named to fit."""
