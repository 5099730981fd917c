"""Brings a fresh result together with an output that people may have edited since the last run.

For each field there are three values: what the last run wrote, what the file holds now, and what this run wants.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from uipatch.blueprint.lock import Address, Written
from uipatch.engines.protocol import Scene
from uipatch.model import Diagnostic, Edit, Json, Node, Origin, Restore
from uipatch.model.values import field_value
from uipatch.patch.faults import Faults
from uipatch.patch.splicer import Splicer


def restores(scene: Scene, values: Mapping[Address, Json]) -> list[Edit]:
    """The edits that would give the scene these stored values."""
    return [
        Edit(node, field, Restore(value), detail)
        for (node, field, detail), value in values.items()
        if node in scene.nodes and value != scene.stored(node, field, detail)
    ]


@dataclass
class Merge:
    before: Scene
    current: Scene
    fresh: Scene
    last: Mapping[Address, Written]
    wanted: Mapping[Address, Written]
    splicer: Splicer
    may_overwrite: Callable[[Address, Json], bool]
    """Whether a value that this blueprint did not write is nobody's hand edit, or one to discard."""

    def run(self, origins: Mapping[Address, Origin], faults: Faults) -> tuple[Scene, Sequence[Address]]:
        """`current` with this run's changes, and the fields that it was free to write."""
        goals: dict[Address, Json] = {}
        # Fields share stored keys, so what is taken back goes first and what is wanted has the last word.
        for address in [*(address for address in self.last if address not in self.wanted), *self.wanted]:
            goal = self.wanted[address].written if address in self.wanted else self.last[address].old
            if obstacle := self._obstacle(address, goal):
                faults.add([obstacle], origins.get(address))
            else:
                goals[address] = goal
        scene = self.splicer.splice(self.current, restores(self.current, goals), faults)
        undone = restores(scene, {address: goals[address] for address in goals if address in self.wanted})
        return self.splicer.splice(scene, undone, faults), list(goals)

    @cached_property
    def _last_result(self) -> Scene:
        written = {address: entry.written for address, entry in self.last.items()}
        return self.splicer.splice(self.before, restores(self.before, written), Faults())

    def _base(self, address: Address) -> Json:
        """A field that the last run did not write may still share a key with one that it did."""
        return self.last[address].written if address in self.last else self._last_result.stored(*address)

    def _obstacle(self, address: Address, goal: Json) -> Diagnostic | None:
        node_id, field, _ = address
        path, node = (self.wanted.get(address) or self.last[address]).path, self.current.nodes.get(node_id)
        if node:
            held = self.current.stored(*address)
            if held == goal or held == self._base(address) or self.may_overwrite(address, held):
                return None
        what = f'The {field} of "{path}" was edited by hand' if node else f'"{path}" was deleted or renamed by hand'
        if address not in self.wanted or goal == self._base(address):
            remedy = "`--discard-edits` takes the design's value instead." if node else None
            message = f"{what} in {self.current.file}, and that stays."
            return Diagnostic("hand-edit-kept", message, "note", remedy, node=path)
        theirs = f" to {_shown(node, address)}" if node else ""
        ours = _shown(self.fresh.nodes[node_id], address)
        message = f"{what}{theirs} in {self.current.file}, and this run would set its {field} to {ours}."
        remedy = "To keep the edit, leave the field out with `only`. To take the design's, use `--discard-edits`."
        return Diagnostic("edit-conflict", message, remedy=remedy, node=path)


def _shown(node: Node, address: Address) -> str:
    return repr(field_value(node, *address[1:]))
