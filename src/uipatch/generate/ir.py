"""The IR: what each part of a new prefab is, which layers it comes from, and how it anchors."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import pydantic
from pydantic import AfterValidator, BeforeValidator

from uipatch.assembly import FilePath, Model, Paths
from uipatch.assembly.options import LayerPaths, Text
from uipatch.blueprint.validation import check_version, validate
from uipatch.blueprint.yaml_file import Location, YamlFile, read_yaml
from uipatch.draft.spelling import spell
from uipatch.engines.building import Anchors, Hold
from uipatch.model import Json, Origin, UipatchError
from uipatch.model.paths import fold

VERSION = 1

Kind = Literal["panel", "image", "label", "button", "toggle", "progress", "list", "scroll", "instance"]
State = Literal["hover", "pressed", "selected", "disabled"]

_ACROSS: dict[str, Hold] = {"left": "start", "right": "end", "wide": "stretch"}
_DOWN: dict[str, Hold] = {"top": "start", "bottom": "end", "tall": "stretch"}
_BOTH = {"center": Anchors("center", "center"), "stretch": Anchors("stretch", "stretch")}

_EVERY_KIND = ("name", "kind", "anchor", "hidden", "opacity")
# For each kind, the keys that it needs and those that it may have besides.
_KEYS: dict[Kind, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "panel": ((), ("source", "parts")),
    "image": (("source",), ("border", "parts")),
    "label": (("source",), ("text", "align")),
    "button": ((), ("source", "states", "border", "parts")),
    "toggle": (("source", "states"), ("value", "parts")),
    "progress": (("source",), ("value", "parts")),
    "list": (("cells", "parts"), ()),
    "scroll": (("parts",), ("source",)),
    "instance": (("prefab", "source"), ("overrides",)),
}


def parse_anchor(text: str) -> Anchors:
    words = text.lower().replace("-", " ").split()
    if len(words) == 1 and words[0] in _BOTH:
        return _BOTH[words[0]]
    across, down = ([holds[word] for word in words if word in holds] for holds in (_ACROSS, _DOWN))
    if len(across) > 1 or len(down) > 1 or not words or not set(words) <= {*_ACROSS, *_DOWN, "center"}:
        raise ValueError("use center, stretch, or one of top, bottom and tall with one of left, right and wide")
    return Anchors(across[0] if across else "center", down[0] if down else "center")


def anchor_text(anchors: Anchors) -> str:
    words = [word for word, hold in _DOWN.items() if hold == anchors.y]
    words += [word for word, hold in _ACROSS.items() if hold == anchors.x]
    return next((word for word, both in _BOTH.items() if both == anchors), " ".join(words))


def _anchor(text: str) -> str:
    return anchor_text(parse_anchor(text))


def is_name(text: str) -> bool:
    return text.replace("_", "a").isalnum() and len(text) <= 60


def _name(text: str) -> str:
    if not is_name(text):
        raise ValueError("a name is up to 60 letters, digits and _")
    return text


def _no_border(value: Any) -> Any:
    return (0, 0, 0, 0) if value == "none" else value


Name = Annotated[str, AfterValidator(_name)]
Anchor = Annotated[str, AfterValidator(_anchor)]
_Share = Annotated[float, pydantic.Field(ge=0, le=1)]
_Edges = tuple[pydantic.NonNegativeInt, pydantic.NonNegativeInt, pydantic.NonNegativeInt, pydantic.NonNegativeInt]


class PartSchema(Model):
    """One node of the prefab."""

    name: Name
    """Letters, digits and `_`; no two siblings share one."""
    kind: Kind
    """What it is."""
    source: Paths = ()
    """The layers that it draws, less those of other parts. For a panel or a scroll view, those that give its box."""
    anchor: Anchor = "center"
    """`center`, `stretch`, or one of `top`, `bottom` and `tall` with one of `left`, `right` and `wide`."""
    hidden: bool = False
    """It starts out inactive."""
    opacity: _Share = 1
    """Of the part and all in it, on top of what the design's layers have."""
    border: Annotated[_Edges, BeforeValidator(_no_border, json_schema_input_type=Literal["none"] | _Edges)] | None = (
        None
    )
    """The 9-slice's left, top, right and bottom, or `none`. By default it is found from the art."""
    states: dict[State, LayerPaths] = pydantic.Field(default={})
    """The layers of a button's states. A toggle's `selected` is how it looks when on."""
    value: _Share | None = None
    """How full the design shows a bar, by default 1; 1 for a toggle that starts on."""
    text: str | None = None
    """Words in place of the layer's, such as a localisation key."""
    align: Literal["left", "center", "right"] | None = None
    """By default it follows from the layer and from where it sits."""
    cells: tuple[LayerPaths, ...] = ()
    """A list's cells in reading order, each a group or several layers. Its one part describes any one of them."""
    prefab: FilePath | None = None
    """What an instance shows, from the project's root."""
    overrides: dict[Text, LayerPaths] = pydantic.Field(default={})
    """`node inside the instance: layer` that gives it its words or its sprite."""
    parts: tuple[PartSchema, ...] = ()
    """What lies on it, bottom first."""


class IrSchema(Model):
    """What `uipatch new` compiles into a prefab."""

    version: int = pydantic.Field(ge=1, le=VERSION)
    """The format's version: 1."""
    design: FilePath | None = None
    """The PSD or PSB, from this file's folder."""
    layer: Text | None = None
    """The group or artboard that the root stands for; by default the whole canvas."""
    anchor: Literal["center", "stretch"] = "center"
    """Whether the root keeps its size or fills the screen."""
    scale: float = pydantic.Field(default=1, ge=0.05, le=8)
    """The prefab's units to a pixel of the design."""
    parts: tuple[PartSchema, ...]
    """Bottom first. A single part that fills the root becomes the root."""


@dataclass(frozen=True)
class Ir:
    values: IrSchema
    file: YamlFile
    """Without lines if the IR was inferred: its path is then the design's."""

    def origin(self, *location: str | int) -> Origin:
        return self.file.origin(*location) if self.file.lines else Origin(str(self.file.path))


def load_ir(path: Path, content: bytes) -> Ir:
    return checked(read_yaml(path, content))


def checked(file: YamlFile) -> Ir:
    """Raises all faults that can be seen without the design."""
    check_version(file, "prefab IR", VERSION)
    values = validate(IrSchema, file.data, file)
    for location, code, message in _problems(values.parts, (), in_cell=False) if values else ():
        file.fault(location, code, message)
    if values is None or file.faults:
        raise UipatchError(*sorted(file.faults, key=lambda fault: fault.line or 0))
    return Ir(values, file)


def _problems(parts: tuple[PartSchema, ...], above: Location, in_cell: bool) -> Iterator[tuple[Location, str, str]]:
    names = set()
    if not (parts or above):
        yield ("parts",), "missing-value", "There has to be at least one part."
    for index, part in enumerate(parts):
        at, (needed, optional) = (*above, "parts", index), _KEYS[part.kind]
        what = f'The {part.kind} "{part.name}"'
        if fold(part.name) in names:
            yield (*at, "name"), "duplicate-name", f'Another part beside this one is named "{part.name}".'
        names.add(fold(part.name))
        for key in needed:
            if not getattr(part, key):
                yield at, "missing-key", f'{what} needs "{key}".'
        for key in sorted(part.model_fields_set - {*_EVERY_KIND, *needed, *optional}):
            yield (*at, key), "unknown-key", f'{what} cannot have "{key}".'
        if reason := _contradiction(part, in_cell):
            yield at, "invalid-value", f"{what} {reason}."
        yield from _problems(part.parts, at, in_cell or part.kind == "list")


def _contradiction(part: PartSchema, in_cell: bool) -> str | None:
    if part.kind in ("panel", "button") and not (part.source or part.parts):
        return 'needs a "source" or "parts"'
    if part.states and not part.source:
        return 'has states, so it needs a "source" for how it looks at rest'
    if part.kind == "toggle" and part.states and "selected" not in part.states:
        return 'needs the state "selected"'
    if part.kind == "progress" and part.value is not None and part.value < 0.02:
        return "shows too little of its bar to tell the rest from"
    if part.kind == "list" and len(part.parts) > 1:
        return "has to have one part, which is its cell: put several in a panel"
    if (part.kind == "instance" and part.opacity < 1) or (
        part.kind == "list" and any(p.opacity < 1 for p in part.parts)
    ):
        return "cannot fade an instance: put it in a panel, and fade that"
    if part.kind == "list" and in_cell:
        return "lies in another list's cell: generate it by itself, and use an instance here"
    return None


def format_ir(data: dict[str, Json]) -> bytes:
    """A part takes one line, unless it holds others."""
    lines = [f"{key}: {spell(value)}" for key, value in data.items() if key != "parts"]
    return "\n".join([*lines, "parts:", *_part_lines(data["parts"]), ""]).encode()


def _part_lines(parts: list[Json]) -> Iterator[str]:
    for part in parts:
        if not part.keys() & {"parts", "states", "overrides"}:
            yield f"  - {spell(part)}"
            continue
        lines = []
        for key, value in part.items():
            if key == "parts":
                lines += ["parts:", *_part_lines(value)]
            elif key == "cells":
                lines += ["cells:", *(f"  - {spell(cell)}" for cell in value)]
            elif isinstance(value, dict):
                lines += [f"{key}:", *(f"  {spell(name)}: {spell(layers)}" for name, layers in value.items())]
            else:
                lines.append(f"{key}: {spell(value)}")
        yield from (f"  {'  ' if number else '- '}{line}" for number, line in enumerate(lines))
