"""`list`: the sprites inside repeated cells. Never the number, order or layout of the cells."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

import pydantic
from pydantic import BeforeValidator

from uipatch.assembly import Assembler, Binding, Context, Phase, Proposal
from uipatch.model import WHITE, Affine, Diagnostic, Field, Layer, Node, refuse
from uipatch.model.paths import as_spelt_in, find, matches
from uipatch_assemblers.cells import find_cells, reading_order
from uipatch_assemblers.image import ArtOptions, ImageOptions
from uipatch_assemblers.mount import MountOptions
from uipatch_assemblers.text import TextOptions
lazy from uipatch_assemblers.art import sprites


class CellPiece(ImageOptions, TextOptions, MountOptions):
    """A piece for each cell. Its layer paths start at the design's cell."""


def _as_piece(value: Any) -> Any:
    return {"assembler": "list", **value} if isinstance(value, dict) else {"assembler": "list", "source": value}


_CellEntry = Annotated[CellPiece, BeforeValidator(_as_piece, json_schema_input_type=str | list[str] | CellPiece)]


class ListOptions(ArtOptions):
    cell: dict[str, _CellEntry] = pydantic.Field(default={})
    """`node in a cell: layer in a cell`, or a whole piece under its own whitelist. `.` is the cell itself, and
    `{".": "."}` the default."""
    template: str | None = None
    """The node that the game clones to fill the list; it is then the only cell."""
    from_: str | None = pydantic.Field(default=None, alias="from")
    """The one cell of the design to use, for the template or for every cell."""


class CellPair(NamedTuple):
    node: Node
    layer: Layer
    frame: Affine | None


class ListAssembler(Assembler[ListOptions]):
    """Its piece turns into one for each entry of `cell` in each cell; the plain entries come back to `propose`."""

    name = "list"
    fields = (Field.SPRITE,)
    options = ListOptions
    phase = Phase.ART

    def accepts(self, node: Node) -> bool:
        return any(Field.SPRITE in below.writable for child in node.children for below in child.walk())

    def problems(self, options: ListOptions) -> Iterator[str]:
        if len(options.source) > 1 or not (options.source or getattr(options, "from_", None)):
            yield "The list assembler needs one `source`: the group that holds the cells."
        if options.tint not in (None, "keep") and "image" not in options.assembler:
            yield "A list cannot set a tint; make the cell's entry an `image` piece."

    def entries(self, options: ListOptions) -> dict[str, CellPiece]:
        """The pieces for a cell; plain ones take the list's own options."""
        cell = options.cell or {".": CellPiece(assembler=("list",), source=(".",))}
        shared = {"only", "tint", "bake_text", "border"} & options.model_fields_set
        return {
            path: piece.model_copy(update={key: getattr(options, key) for key in shared - piece.model_fields_set})
            if piece.assembler == ("list",)
            else piece
            for path, piece in cell.items()
        }

    def pairs(self, binding: Binding[ListOptions], context: Context) -> Iterator[CellPair | Diagnostic]:
        """The nth cell of the design goes to the nth cell of the target."""
        options, entries = binding.options, self.entries(binding.options)
        if options.template:
            nodes = [find(_start(context.root, [binding.node], options.template), options.template, "node")]
        else:
            nodes = _cells(binding.node, list(entries), frozenset())
        if options.from_:
            scope = binding.scope and _start(binding.scope, binding.layers, options.from_)
            layers = [context.layer(scope, options.from_)] * len(nodes)
        else:
            sources = [*piece.source for piece in entries.values()]
            layers = _cells(binding.layers[0], sources, context.excluded | binding.excluded)
            # Hidden cells are spares, unless it takes them to make up the number.
            complete = len(layers) == len(nodes)
            layers = reading_order(layers) if complete else [layer for layer in layers if layer.shown] or layers
        shown = sum(node.shown for node in nodes)
        if len(layers) < len(nodes) or (len(layers) > shown and not options.template):
            message = f'The design has {len(layers)} cells for the {len(nodes)} of "{binding.node.path}"'
            if len(layers) < len(nodes):
                remedy = "Add cells to the design, or name one for all with `from`."
                yield Diagnostic("cell-count", f"{message}, so the rest keep their old art.", "warning", remedy)
            elif len(layers) > len(nodes):
                yield Diagnostic("cell-count", f"{message}; the rest are not used.", "note")
        for node, layer in zip(nodes, layers, strict=False):
            yield CellPair(node, layer, _cell_frame(binding.frame, node, layer))

    def propose(self, binding: Binding[ListOptions], node: Node, context: Context) -> Iterator[Proposal | Diagnostic]:
        if node.graphic and node.graphic.tint.hex != WHITE.hex and binding.options.tint != "keep":
            message = f'"{node.path}" is tinted {node.graphic.tint.hex}, which would discolour the new art.'
            remedy = "Make its entry `{source: ..., assembler: image}`, which resets the tint, or add `tint: keep`."
            raise refuse("cell-tinted", message, remedy)
        yield from sprites(binding, node, context)


def _start[Member: (Node, Layer)](root: Member, containers: Sequence[Member], path: str) -> Member:
    """`template` and `from` may be written in full, or from the list."""
    if path != "." and matches(root, path):
        return root
    return next((start for start in containers if matches(start, path)), root)


def has_part[Member: (Node, Layer)](cell: Member, path: str) -> bool:
    return bool(matches(cell, as_spelt_in(cell, path)))


def _cells[Member: (Node, Layer)](container: Member, paths: Sequence[str], excluded: frozenset[object]) -> list[Member]:
    def skip(member: Member) -> bool:
        return member in excluded

    def parts(member: Member) -> int:
        if inner := [path for path in paths if path != "."]:
            return sum(has_part(member, path) for path in inner)
        return member.kind not in ("type", "label")

    # If no member has any of the parts, the repeated ones are still the cells, and each missing part gets its error.
    cells = find_cells(container, parts, skip) or ([container] if parts(container) and set(paths) != {"."} else [])
    cells = cells or find_cells(container, lambda _: 1, skip)
    if not cells:
        remedy = "If the game fills the list, name the node that it clones with `template`, or patch the cell's file."
        raise refuse("no-cells", f'"{container.path}" holds no cells.', remedy if isinstance(container, Node) else None)
    return cells


def _cell_frame(frame: Affine | None, node: Node, layer: Layer) -> Affine | None:
    """The frame, shifted so that the design's cell lies on the node's, wherever the engine puts that."""
    if frame is None:
        return None

    def misfit(part: Layer) -> float:
        box = frame.bounds(part.rect)
        return abs(box.width - node.rect.width) + abs(box.height - node.rect.height)

    # A badge that sticks out shifts a group's box, so the part that is most like the cell in size stands for it.
    plate = frame.bounds(min(layer.walk(), key=misfit).rect)
    if node.rect.grown(1).contains(frame.bounds(layer.rect)):
        return frame
    return Affine.translation(node.rect.centre[0] - plate.centre[0], node.rect.centre[1] - plate.centre[1]) @ frame
