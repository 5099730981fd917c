"""Folds the pieces of repeated cells into one `list` piece, where its assembler would pair the cells the same way."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path

from uipatch.assembly import Binding, Context
from uipatch.blueprint.schema import Piece
from uipatch.draft.analysis import Analysis
from uipatch.draft.spelling import one_or_list
from uipatch.draft.targets import Target
from uipatch.engines.fonts import load_font
from uipatch.model import WHITE, Json, Layer, Node, Origin, UipatchError
from uipatch.model.paths import relative_path
from uipatch.model.tree import Tree
from uipatch_assemblers.cells import find_cells
from uipatch_assemblers.list import CellPair, ListAssembler

_Part = tuple[str, str]
"""A node's path in its cell, and its role."""


@dataclass(frozen=True)
class Folded:
    piece: dict[str, Json]
    targets: list[Target]
    """All that it covers."""
    reason: str


def fold_lists(analysis: Analysis, plain: Set[Target], excluded: frozenset[Layer]) -> list[Folded]:
    """Only `plain` targets are folded: those with neither layout nor states."""
    return list(_Folder(analysis, plain, excluded).below(analysis.scene.root))


class _Folder:
    def __init__(self, analysis: Analysis, plain: Set[Target], excluded: frozenset[Layer]) -> None:
        self.bound, self.doubtful, self.plain = analysis.verdict.bound, analysis.verdict.doubtful, plain
        self.context = Context(
            analysis.scene.root, analysis.design, Path(), {}, lambda _: load_font(None), str, excluded=excluded
        )
        self.inside: dict[Node, list[Target]] = {}
        for target in analysis.targets:
            for above in target.node.lineage():
                self.inside.setdefault(above, []).append(target)

    def below(self, node: Node) -> Iterator[Folded]:
        cells = [child for child in node.children if any(t in self.bound for t in self.inside.get(child, ()))]
        folded = self._one_for_all(node, cells[0]) if len(cells) == 1 else self._each_its_own(node) if cells else None
        if folded:
            yield folded
        done = {*target.node.lineage() for target in folded.targets} if folded else set()
        for cell in cells:
            if cell not in done:
                yield from self.below(cell)

    def _cells(self, container: Node) -> list[Node]:
        def skip(node: Node) -> bool:
            return node.parent is not container or node not in self.inside

        return find_cells(container, lambda _: 1, skip)

    def _parts(self, cell: Node) -> dict[_Part, Target]:
        return {(relative_path(cell, target.node), target.role): target for target in self.inside[cell]}

    def _each_its_own(self, container: Node) -> Folded | None:
        cells = self._cells(container)
        layers = [[*self.bound[t].layers for t in self.inside[cell] if t in self.bound] for cell in cells]
        if len(cells) < 3 or not all(layers):
            return None
        source = _common([*each for each in layers])
        groups = _own_groups([_common(each) for each in layers], source)
        if source.parent is None or groups is None:
            return None
        first, *others = (self._entries(cell, group) for cell, group in zip(cells, groups, strict=True))
        shared = {part: entry for part, entry in first.items() if all(other.get(part) == entry for other in others)}
        piece: dict[str, Json] = {"source": source.path, "target": container.path, "assembler": "list"}
        return self._checked(
            piece, shared, container, source, dict(zip(cells, groups, strict=True)), f"{len(cells)} cells"
        )

    def _one_for_all(self, container: Node, drawn: Node) -> Folded | None:
        """Designers often draw one cell of a list. What is the same in all the old cells follows it."""
        cells, matched = self._cells(container), [target for target in self.inside[drawn] if target in self.bound]
        group = _common([*self.bound[target].layers for target in matched])
        asked = any(target in self.doubtful for cell in cells if cell is not drawn for target in self.inside[cell])
        if len(cells) < 3 or drawn not in cells or len(matched) < 2 or asked or group.parent is None:
            return None
        if any(abs(own - other) > 1 for cell in cells for own, other in zip(drawn.size, cell.size, strict=True)):
            return None  # Buttons of one make, rather than cells of one list.
        parts, shared = [self._parts(cell) for cell in cells], {}
        for part, entry in self._entries(drawn, group).items():
            twins = [each[part].node for each in parts if part in each]
            if len(twins) == len(cells) and part[1] == "text":
                shared[part] = entry | {"content": "keep"}
            elif len(twins) == len(cells) and len({node.graphic for node in twins}) == 1:
                shared[part] = entry
        piece: dict[str, Json] = {"from": group.path, "target": container.path, "assembler": "list"}
        return self._checked(
            piece, shared, container, group, dict.fromkeys(cells, group), f"one cell drawn for {len(cells)}"
        )

    def _entries(self, cell: Node, group: Layer) -> dict[_Part, Json]:
        entries = {}
        for part, target in self._parts(cell).items():
            if target in self.plain:
                source = one_or_list([relative_path(group, layer) for layer in self.bound[target].layers])
                untinted = target.role == "image" and (
                    not target.node.graphic or target.node.graphic.tint.hex == WHITE.hex
                )
                entries[part] = source if untinted else {"source": source, "assembler": target.role}
        return entries

    def _checked(
        self,
        piece: dict[str, Json],
        entries: Mapping[_Part, Json],
        container: Node,
        source: Layer,
        pairs: Mapping[Node, Layer],
        reason: str,
    ) -> Folded | None:
        # A node with both an image and a label has only one key in `cell`; its label keeps a piece of its own.
        chosen = {path: (path, role) for path, role in entries if role == "image" or (path, "image") not in entries}
        if not any(role == "image" for _, role in chosen.values()):
            return None
        piece = piece | {"cell": {path: entries[part] for path, part in chosen.items()}}
        assert self.context.design is not None
        binding = Binding(Piece.model_validate(piece), container, Origin(), None, self.context.design.root, (source,))
        try:
            found = list(ListAssembler().pairs(binding, self.context))
        except UipatchError:
            return None
        if {pair.node: pair.layer for pair in found if isinstance(pair, CellPair)} != pairs:
            return None
        return Folded(
            piece,
            [target for cell in pairs for part, target in self._parts(cell).items() if chosen.get(part[0]) == part],
            reason,
        )


def _common[Member: Tree](members: Sequence[Member]) -> Member:
    """Their nearest common ancestor, which may be one of them."""
    shared = set.intersection(*(set(member.lineage()) for member in members))
    return next(above for above in members[0].lineage() if above in shared)


def _own_groups(groups: Sequence[Layer], source: Layer) -> list[Layer] | None:
    """For each cell, the outermost group that holds no other cell. None if two cells are mixed up."""
    holders: dict[Layer, int] = {}
    for group in groups:
        for above in group.lineage():
            holders[above] = holders.get(above, 0) + 1
    if any(holders[group] > 1 or group is source for group in groups):
        return None
    return [[above for above in group.lineage() if holders[above] == 1][-1] for group in groups]
