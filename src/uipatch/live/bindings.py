"""Which piece gives a node what, and the edits that change that."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from uipatch.blueprint.schema import Blueprint
from uipatch.blueprint.yaml_file import Location
from uipatch.draft import editing
from uipatch.draft.editing import Entry
from uipatch.draft.spelling import one_or_list
from uipatch.model import STATE_FIELDS, Json, Layer, Node, refuse
from uipatch.model.paths import find, matches, relative_path
from uipatch.patch.resolve import Task
from uipatch_assemblers import ASSEMBLERS
from uipatch_assemblers.list import CellPiece

_BY_HAND = "chosen by hand"
_DRAFTS_REASON = re.compile(r"\d+%: .*|chosen by .*")
_NOT_FROM_LAYERS = ("file", "clear")


@dataclass(frozen=True)
class Holder:
    """A piece, or with `key` an entry of its `cell`."""

    entry: Entry
    key: str | None = None
    cells: Sequence[Layer] = ()
    """The design's cells, at which the entry's layer paths start."""


class Bindings:
    """A role is what a node can take from a layer: an assembler's work, or a state such as `pressed`."""

    def __init__(self, text: str, blueprint: Blueprint, root: Node, tasks: Sequence[Task]) -> None:
        self.text, self.root = text, root
        self.entries = editing.entries(text)
        self._holders: dict[Node, dict[str, Holder]] = defaultdict(dict)
        in_cells = [task.binding for task in tasks if task.binding.cell]
        for entry in self.entries:
            if entry.index is None or not (piece := blueprint.pieces.get(entry.index)):
                continue
            self._hold(matches(root, piece.target), piece, Holder(entry))
            own = (each for each in in_cells if entry.line <= (each.origin.line or 0) <= entry.last_line)
            pairs = {each.cell: each.scope for each in own if each.cell and each.scope} if piece.cell else {}
            for key, part in piece.cell.items():
                nodes = (*matches(cell, key) for cell in pairs)
                self._hold(nodes, part, Holder(entry, key, list(pairs.values())))

    def _hold(self, nodes: Iterable[Node], piece: CellPiece, holder: Holder) -> None:
        names = ["image" if name == "list" and holder.key else name for name in piece.assembler]
        drawn = piece.source or piece.file or piece.clear
        for node in nodes:
            held = self._holders[node]
            held.update(dict.fromkeys(piece.states, holder))
            for name in names:
                if piece.source or (name == "image" and (drawn or name not in held)):
                    held[name] = holder

    def roles(self, node: Node) -> dict[str, int | None]:
        """Each with the line of the piece that binding it would change; None where a piece would be added."""
        names = [name for name in ("image", "text", "layout") if ASSEMBLERS[name].accepts(node)]
        states = [name for name, field in STATE_FIELDS.items() if node.control and field in node.control.writable]
        roles = dict.fromkeys([*self._holders[node], *names, *(states if "image" in names else ())])
        return {role: holder.entry.line if (holder := self._holder(node, role)) else None for role in roles}

    def _holder(self, node: Node, role: str) -> Holder | None:
        held = self._holders[node]
        joins_image = role in STATE_FIELDS and "image" in held and held["image"].key is None
        return held.get(role) or (held["image"] if joins_image else None)

    def bound(self, path: str, role: str, layers: Sequence[Layer]) -> str:
        """The text in which the node takes that role from these layers."""
        node = find(self.root, path, "node")
        if role not in self.roles(node):
            raise refuse("not-accepted", f'"{node.path}" does not take a layer as its {role}.')
        holder, source = self._holder(node, role), one_or_list([layer.path for layer in layers])
        if holder is None:
            return editing.bind(self.text, _new_piece(node, role, source), _BY_HAND)
        entry = holder.entry
        if holder.key is None and role not in STATE_FIELDS and entry.piece.keys() & _NOT_FROM_LAYERS:
            rest = {key: value for key, value in entry.piece.items() if key not in (*_NOT_FROM_LAYERS, "source")}
            return editing.bind(editing.switch_off(self.text, {entry.line: ""}), {"source": source} | rest, _BY_HAND)
        if holder.key is not None:
            source = one_or_list([_in_cell(layer, holder) for layer in layers])
        return _by_hand(editing.set_values(self.text, _new_source(holder, role, source)), entry)

    def moved(self, line: int, path: str) -> str:
        """The text in which the piece on that line goes to another node."""
        text = editing.rebind(self.text, line, target=find(self.root, path, "node").path)
        return _by_hand(text, next(entry for entry in self.entries if entry.line <= line <= entry.last_line))


def _new_piece(node: Node, role: str, source: Json) -> dict[str, Json]:
    if role in STATE_FIELDS:
        return {"target": node.path, "assembler": "image", "states": {role: source}}
    return {"source": source, "target": node.path, "assembler": role}


def _new_source(holder: Holder, role: str, source: Json) -> dict[Location, Json]:
    at: Location = ("pieces", holder.entry.index or 0)
    typed: Json = holder.entry.piece
    if holder.key is not None:
        at, typed = (*at, "cell", holder.key), typed.get("cell", {}).get(holder.key)
    if not isinstance(typed, Mapping):
        return {at: source}
    if role not in STATE_FIELDS:
        return {(*at, "source"): source}
    return {(*at, "states", role): source} if typed.get("states") else {(*at, "states"): {role: source}}


def _in_cell(layer: Layer, holder: Holder) -> str:
    cell = next((above for above in layer.lineage() if above in holder.cells), None)
    if cell is None:
        message = f'The node is in a cell of the list on line {holder.entry.line}, and "{layer.path}" is in none.'
        raise refuse("layer-outside-cell", message, "Pick a layer in one of the design's cells.")
    return relative_path(cell, layer)


def _by_hand(text: str, entry: Entry) -> str:
    """A draft's reason for the old binding is no longer true. A person's comment stays."""
    row = editing.lines_of(text)[entry.line - 1].rstrip()
    if not (_DRAFTS_REASON.fullmatch(entry.comment) and row.endswith(entry.comment)):
        return text
    return editing.replace_lines(text, entry.line, entry.line, [row.removesuffix(entry.comment) + _BY_HAND])
