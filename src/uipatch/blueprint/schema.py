"""The blueprint's schema, and loading one."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pydantic
from pydantic import PositiveFloat, model_validator

from uipatch.assembly import FilePath, Model, Options, Paths
from uipatch.blueprint.settings import Canvas
from uipatch.blueprint.validation import check_version, validate
from uipatch.blueprint.yaml_file import Location, YamlFile, read_yaml
from uipatch.engines.registry import installed_engines
from uipatch.model import UipatchError, refuse
from uipatch.model.paths import is_pattern, listing
from uipatch_assemblers import ASSEMBLERS
from uipatch_assemblers.list import CellPiece, ListOptions

VERSION = 1
BLUEPRINT_SUFFIXES = (".yaml", ".yml")


class Frame(Model):
    layer: str | None = None
    """This layer's box is the rectangle of `node`."""
    node: str = "."
    """The root, unless named."""
    scale: PositiveFloat | None = None
    """In place of `layer`: units of the root for each pixel of the design; 0.5 for a 2x design."""
    origin: tuple[float, float] = (0, 0)
    """With `scale`: the pixel of the design, as `[x, y]`, at which the top left of `node` lies."""

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.layer is None) == (self.scale is None) or (self.layer and any(self.origin)):
            raise ValueError("give either `layer`, or `scale` and `origin`")
        return self


class Piece(CellPiece, ListOptions):
    """One part of the design, and the node that it goes to."""

    target: str = pydantic.Field(min_length=1)
    """The node. With `*` or `**`, every match that accepts the assembler and is not kept; but not for `layout`."""


class Header(Model):
    version: int = pydantic.Field(ge=1, le=VERSION)
    """The format's version: 1."""
    reference: FilePath
    """The prefab or scene to copy. File paths start at the blueprint's folder."""
    output: FilePath | None = None
    """Where the copy goes; `{design}` stands for the design's name. By default `NAME_{design}` beside the reference.
    Name the reference to patch it in place."""
    design: FilePath | None = None
    """The PSD or PSB. One on the command line wins."""
    canvas: Canvas | None = None
    """The size of a root that stretches or has none. It wins over the settings' and the design's."""
    frame: Frame | None = None
    """Where the design lies on the prefab, if its canvas is not the root."""
    keep: Paths = ()
    """These nodes and all below them stay as they are; `*` and `**` work."""
    exclude: Paths = ()
    """These layers and all below them are in no sprite and no match; `*` and `**` work."""


class BlueprintSchema(Header):
    """Declares which parts of a prefab are regenerated from a design."""

    pieces: tuple[Piece, ...] = ()
    """What is regenerated."""


@dataclass(frozen=True)
class Blueprint:
    """As much of a blueprint as is sound; `file.faults` has the rest."""

    file: YamlFile
    header: Header
    pieces: dict[int, Piece]
    """By their place in the file's list."""


def load_blueprint(path: Path, content: bytes) -> Blueprint:
    if any(path.suffix.lower() in engine.suffixes for engine in installed_engines()):
        remedy = f"`uipatch draft {path.name} DESIGN -o NAME.yaml` writes one for it."
        raise refuse("not-a-blueprint", f"{path.name} is a prefab, not a blueprint.", remedy, file=str(path))
    file = read_yaml(path, content)
    check_version(file, "blueprint", VERSION)
    entries = file.data.get("pieces", [])
    if not isinstance(entries, list):
        file.fault(["pieces"], "invalid-value", '"pieces" has to be a list.', "Start each piece with `- `.")
        entries = []
    header = validate(BlueprintSchema, file.data | {"pieces": []}, file)
    pieces = {}
    for index, entry in enumerate(entries):
        piece = validate(Piece, entry, file, ("pieces", index))
        problems = list(_problems(piece)) if piece else []
        for location, message in problems:
            file.fault(("pieces", index, *location), "invalid-piece", message)
        if piece and not problems:
            pieces[index] = piece
    if header is None:
        raise UipatchError(*file.faults)
    return Blueprint(file, header, pieces)


def _problems(piece: Piece) -> Iterator[tuple[Location, str]]:
    yield from _option_problems(piece, ())
    if "layout" in piece.assembler and is_pattern(piece.target):
        yield ("target",), "`layout` places one node, so its target cannot hold `*`."
    if "list" in piece.assembler and not set(piece.assembler) <= {"list", "layout"}:
        yield ("assembler",), "`list` goes with `layout` only. Give the other assembler a piece of its own."
    for path, entry in piece.cell.items():
        yield from _option_problems(entry, ("cell", path))
        if "list" in entry.assembler and len(entry.assembler) > 1:
            yield ("cell", path), "A cell's entry is either plain or names other assemblers than `list`."
        if "layout" in entry.assembler and (path == "." or is_pattern(path)):
            yield ("cell", path), "`layout` in a cell places one node inside it, never the cell itself."


def _option_problems(piece: Options, at: Location) -> Iterator[tuple[Location, str]]:
    assemblers = [ASSEMBLERS[name] for name in piece.assembler]
    for key in sorted(piece.model_fields_set - {"target"}):
        if not any(key in assembler.options.model_fields for assembler in assemblers):
            owners = " or ".join(name for name, other in ASSEMBLERS.items() if key in other.options.model_fields)
            typed = key.rstrip("_")
            yield (*at, typed), f"`{typed}` is an option of the {owners} assembler, which this piece does not use."
    whitelist = [*assembler.fields for assembler in assemblers]
    if beyond := [field for field in piece.only or () if field not in whitelist]:
        yield (*at, "only"), f"`only` cannot add {listing(beyond)} to this piece's whitelist: {listing(whitelist)}."
    for assembler in assemblers:
        for message in assembler.problems(piece):
            yield at, message
