"""Turns an IR's paths into the design's layers, and reports all that are wrong at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from uipatch.blueprint.yaml_file import Location
from uipatch.generate.cells import View, view_of
from uipatch.generate.ir import Ir, PartSchema
from uipatch.model import Layer, UipatchError, refuse
from uipatch.model.paths import find
from uipatch.patch.faults import Faults
from uipatch_assemblers.text import type_layer


@dataclass(frozen=True)
class Cell:
    layers: Sequence[Layer]
    view: View
    described: bool
    """The list's part names this cell's layers."""


class Sources:
    def __init__(self, ir: Ir, document: Layer) -> None:
        self._faults = Faults()
        self._layers: dict[str, Layer] = {}
        self.scope = document
        with self._faults.catching(ir.origin("layer")):
            self.scope = find(document, ir.values.layer or ".", "layer")
        parts = list(_walk(ir.values.parts, ()))
        for at, part in parts:
            for key, paths in _named(part):
                for path in paths:
                    with self._faults.catching(ir.origin(*at, *key)):
                        self._layers[path] = find(document, path, "layer")
        self._raise_faults()
        self.used = {*self._drawn(part) for _, part in parts}
        """The layers that some part draws, and that are therefore in no other's sprite."""
        self.cells: dict[Location, list[Cell]] = {}
        for at, part in parts:
            with self._faults.catching(ir.origin(*at)):
                if part.kind == "label":
                    self.type_layer(part.source)
                elif part.kind == "list":
                    self.cells[at] = self._read_cells(part)
        self._raise_faults()

    def layers(self, paths: Sequence[str]) -> list[Layer]:
        return [self._layers[path] for path in paths]

    def type_layer(self, paths: Sequence[str]) -> Layer:
        layer = type_layer(self.layers(paths), frozenset())
        if not (layer.type and layer.type.text.strip()):
            raise refuse("not-text", f'The type layer "{layer.path}" has no words.')
        return layer

    def _raise_faults(self) -> None:
        if self._faults.failed:
            raise UipatchError(*self._faults.sorted())

    def _drawn(self, part: PartSchema) -> list[Layer]:
        own = () if part.kind in ("panel", "scroll") else part.source
        return self.layers([*own, *(*paths for paths in part.states.values())])

    def _read_cells(self, part: PartSchema) -> list[Cell]:
        cells = [self.layers(paths) for paths in part.cells]
        inside = [inner for _, inner in _walk(part.parts, ())]
        named = [*self.layers(paths) for inner in inside for _, paths in _named(inner)]
        homes = [cell for cell in cells if all(not set(cell).isdisjoint(layer.lineage()) for layer in named)]
        if not homes:
            message = f'The layers that the cell of "{part.name}" names do not all lie in one of its `cells`.'
            raise refuse("cell-mixed", message, "Describe one cell; the others follow from it.")
        found = [Cell(cell, view_of(homes[0], cell), cell is homes[0]) for cell in cells]
        for cell in found:
            self.used.update(*cell.view.layers(self._drawn(inner)) for inner in inside)
        return found


def _walk(parts: Sequence[PartSchema], above: Location) -> Iterator[tuple[Location, PartSchema]]:
    for index, part in enumerate(parts):
        yield (at := (*above, "parts", index)), part
        yield from _walk(part.parts, at)


def _named(part: PartSchema) -> Iterator[tuple[Location, Sequence[str]]]:
    yield ("source",), part.source
    yield from ((("states", state), paths) for state, paths in part.states.items())
    yield from ((("overrides", node), paths) for node, paths in part.overrides.items())
    yield from ((("cells", index), paths) for index, paths in enumerate(part.cells))
