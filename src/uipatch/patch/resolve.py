"""Turns a blueprint's paths into the reference's nodes and the design's layers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from uipatch.assembly import Assembler, Binding, Context
from uipatch.blueprint.lock import SeenLayer
from uipatch.blueprint.schema import Blueprint
from uipatch.blueprint.yaml_file import Location
from uipatch.model import Affine, Diagnostic, Field, Layer, Node, UipatchError, refuse
from uipatch.model.paths import as_spelt_in, find_all, is_pattern, listing
from uipatch.patch.faults import Faults
from uipatch.patch.frame import find_frame
from uipatch.patch.renames import offering_successor
from uipatch_assemblers import ASSEMBLERS
from uipatch_assemblers.list import CellPair, CellPiece, ListAssembler, has_part


@dataclass(frozen=True, eq=False)
class Task:
    """One assembler's work on one node."""

    assembler: Assembler[Any]
    binding: Binding[Any]

    @property
    def fields(self) -> list[Field]:
        return [field for field in self.assembler.fields if self.binding.allows(field)]


@dataclass
class Resolved:
    tasks: list[Task] = field(default_factory=list)
    kept: frozenset[Node] = frozenset()
    frame: Affine | None = None
    sources: set[Layer] = field(default_factory=set)
    """The layers that the blueprint names outside cells."""


def resolve(blueprint: Blueprint, context: Context, seen: Mapping[str, SeenLayer], faults: Faults) -> Resolved:
    """Also fills in what the context says of all pieces. A piece with a fault is left out."""
    return _Resolver(blueprint, context, seen, faults).run()


class _Resolver:
    def __init__(self, blueprint: Blueprint, context: Context, seen: Mapping[str, SeenLayer], faults: Faults) -> None:
        self.blueprint, self.context, self.seen, self.faults = blueprint, context, seen, faults
        self.origin = blueprint.file.origin
        self.result = Resolved()
        self.list_layers: set[Layer] = set()

    def run(self) -> Resolved:
        header, context, result = self.blueprint.header, self.context, self.result
        document = context.design.root if context.design else None
        result.kept = self._below(context.root, "keep", header.keep, "node")
        if document:
            context.excluded = self._below(document, "exclude", header.exclude, "layer")
            with self.faults.catching(self.origin("frame")):
                result.frame, warnings = find_frame(header.frame, context.root, document)
                self.faults.add(warnings, self.origin("frame"))
        for index, piece in self.blueprint.pieces.items():
            self._piece(piece, piece.target, ("pieces", index), context.root, document, result.frame)
        self._note_usage()
        self._refuse_work_inside_swaps()
        return result

    def _below[Member: (Node, Layer)](
        self, root: Member, key: str, patterns: Sequence[str], noun: str
    ) -> frozenset[Member]:
        found: list[Member] = []
        for index, pattern in enumerate(patterns):
            with self.faults.catching(self.origin(key, index)):
                found += find_all(root, pattern, noun)
        return frozenset(below for member in found for below in member.walk())

    def _piece(
        self, piece: CellPiece, target: str, at: Location, start: Node, scope: Layer | None, frame: Affine | None
    ) -> None:
        """`start` and `scope` are the roots, or a pair of cells."""
        in_cell = "cell" in at[2:3]
        assemblers = [ASSEMBLERS[name] for name in dict.fromkeys(piece.assembler)]
        nodes: list[Node] = []
        with self.faults.catching(self.origin(*at, "target")):
            # A list's plain entry draws as an image does.
            judges = [ASSEMBLERS["image"]] if in_cell and "list" in piece.assembler else assemblers
            nodes = self._targets(start, target, judges, in_cell)
        if in_cell and not nodes:
            return
        binding = self._bind(piece, at, start, scope, frame, assemblers)
        for node in nodes if binding else ():
            assert binding is not None
            bound = replace(binding, node=node, cell=start if in_cell else None)
            for assembler in assemblers:
                if isinstance(assembler, ListAssembler) and not in_cell:
                    with self.faults.catching(bound.origin):
                        self._cells(assembler, bound, at)
                else:
                    self.result.tasks.append(Task(assembler, bound))

    def _targets(self, start: Node, path: str, assemblers: Sequence[Assembler[Any]], in_cell: bool) -> list[Node]:
        nodes = find_all(start, path, "node")
        free = [node for node in nodes if node not in self.result.kept]
        if in_cell and not free:
            return []  # `keep` may pick cells out of a list.
        if not free:
            raise refuse("target-kept", f'"{nodes[0].path}" lies under `keep`.', "Drop the piece or narrow `keep`.")
        accepted = [node for node in free if all(assembler.accepts(node) for assembler in assemblers)]
        if accepted:
            return accepted
        if is_pattern(path):
            names = " and ".join(assembler.name for assembler in assemblers)
            raise refuse("not-accepted", f'No node that "{path}" matches accepts {names}.')
        raise UipatchError(*(_not_accepted(free[0], other) for other in assemblers if not other.accepts(free[0])))

    def _bind(
        self,
        piece: CellPiece,
        at: Location,
        node: Node,
        scope: Layer | None,
        frame: Affine | None,
        assemblers: Sequence[Assembler[Any]],
    ) -> Binding[Any] | None:
        wanted: dict[tuple[Field, str] | None, Sequence[str]] = {None: piece.source}
        for assembler in assemblers:
            wanted.update(assembler.variants(piece).items())
        found: dict[Any, tuple[Layer, ...]] = {}
        for key, paths in wanted.items():
            place = ("source",) if key is None else ("frames", key[1]) if key[1] else ("states", key[0].split(".")[1])
            layers = []
            for path in paths:
                with (
                    self.faults.catching(self.origin(*at, *place)),
                    offering_successor(scope, path, self.seen),
                ):
                    layers.append(self.context.layer(scope, path))
            if len(layers) == len(paths):
                found[key] = tuple(layers)
        if len(found) < len(wanted):
            return None
        if scope and scope.parent is None:
            self.result.sources.update(*found.values())
        with self.faults.catching(self.origin(*at, "exclude")):
            excluded = self.context.exclusions(
                scope, [layer for each in found.values() for layer in each], piece.exclude
            )
            sources = found.pop(None)
            if both := [layer.path for layer in sources if layer in excluded]:
                raise refuse("source-excluded", f"The piece excludes its own source, {listing(both)}.")
            return Binding(piece, node, self.origin(*at), frame, scope, sources, found, excluded)
        return None

    def _cells(self, assembler: ListAssembler, binding: Binding[Any], at: Location) -> None:
        self.list_layers.update(binding.layers)
        first = len(self.result.tasks)
        found = list(assembler.pairs(binding, self.context))
        self.faults.add((each for each in found if isinstance(each, Diagnostic)), binding.origin)
        pairs = [each for each in found if isinstance(each, CellPair)]
        self.list_layers.update(pair.layer for pair in pairs)
        for path, piece in assembler.entries(binding.options).items():
            # An empty slot lacks its icon. A part that no cell has is a mistake, which each then reports.
            whole = [p for p in pairs if has_part(p.node, path) and all(has_part(p.layer, s) for s in piece.source)]
            if lacking := [pair.node.path for pair in pairs if whole and pair not in whole]:
                message = f'"{path}" stays as it is in {listing(lacking, 5)}: the cell or its design lacks it.'
                self.faults.add([Diagnostic("cell-part-missing", message, "warning")], self.origin(*at, "cell", path))
            for node, layer, frame in whole or pairs:
                self._piece(piece, as_spelt_in(node, path), (*at, "cell", path), node, layer, frame)
        if binding.excluded:
            self.result.tasks[first:] = [
                Task(task.assembler, replace(task.binding, excluded=task.binding.excluded | binding.excluded))
                for task in self.result.tasks[first:]
            ]

    def _note_usage(self) -> None:
        context, used = self.context, set(self.list_layers)
        for task in self.result.tasks:
            if Field.SPRITE in task.fields and task.binding.layers:
                context.painters[task.binding.node.id] = task.binding
        for task in self.result.tasks:
            binding, node = task.binding, task.binding.node
            # A layer that only gives a container or a repainted node its rectangle is still part of the art round it.
            measures_only = node.id in context.painters or not (node.graphic or node.label)
            if task.assembler.name != "layout" or not measures_only:
                used.update(binding.layers, *binding.variants.values())
        context.used = frozenset(used)

    def _refuse_work_inside_swaps(self) -> None:
        swaps = {
            task.binding.node: task
            for task in self.result.tasks
            if task.assembler.name == "mount" and task.binding.node.prefab is not None and not task.binding.options.slot
        }
        for task in self.result.tasks if swaps else ():
            node = task.binding.node
            point = next((above for above in node.lineage() if above in swaps), None)
            if point and swaps[point] is not task and not (point is node and task.assembler.name == "layout"):
                message = f'"{node.path}" is in the prefab that line {swaps[point].binding.origin.line} swaps out.'
                fault = Diagnostic(
                    "target-swapped", message, remedy="Patch the new prefab with a blueprint of its own."
                )
                self.faults.add([fault], task.binding.origin)
        for point, task in swaps.items():
            self.faults.add(_kept_inside(point, self.result.kept), task.binding.origin)


def _kept_inside(point: Node, kept: frozenset[Node]) -> Iterator[Diagnostic]:
    if inside := [node.path for node in point.walk() if node in kept]:
        message = f'Swapping "{point.path}" would replace {listing(inside, 3)}, under `keep`.'
        yield Diagnostic("target-kept", message, remedy="Drop the piece or narrow `keep`.")


def _not_accepted(node: Node, assembler: Assembler[Any]) -> Diagnostic:
    reasons = [node.limits[field] for field in assembler.fields if field in node.limits]
    inside = [below.path for below in node.walk() if assembler.accepts(below)]
    if inside and assembler.name in ("image", "text"):
        reasons.append(f"Below it, these do: {listing(inside, 4)}.")
    others = [other.name for other in ASSEMBLERS.values() if other.accepts(node)]
    remedy = " ".join(dict.fromkeys(reasons)) or f"It accepts {', '.join(others) or 'none'}."
    message = f'"{node.path}" does not accept the {assembler.name} assembler.'
    return Diagnostic("not-accepted", message, remedy=remedy, node=node.path)
