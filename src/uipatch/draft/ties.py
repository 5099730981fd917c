"""What links one match to another: stacking order, moving together, and being grouped together."""

from collections.abc import Sequence

import numpy as np

from uipatch.draft.beliefs import Ints, Ties
from uipatch.draft.evidence import Evidence, Habits
from uipatch.draft.sides import Sides
from uipatch.draft.targets import Target
from uipatch.model import Layer

_STACKED_NEIGHBOURS = 5
_OUT_OF_ORDER = 0.02
_SAME_GROUP = 2.0
_MOVES_ALONG = 0.5
"""How often a node is placed from its carrier's new place rather than from its own old one."""


class Relations:
    """The part that depends on neither the frame nor the options."""

    def __init__(self, sides: Sides, document: Layer) -> None:
        order = {layer: place for place, layer in enumerate(document.walk())}
        self._leaves = [sorted(order[leaf] for leaf in source.leaves) for source in sides.sources]
        self._depth = np.array([leaves[-1] for leaves in self._leaves])
        groups = [source.layers[0].parent for source in sides.sources]
        self._group = np.array([order[group] if group and group.kind == "group" else -1 for group in groups])
        stacked, carried = _stacked(sides), _carried(sides.targets)
        self._pairs = np.array(sorted(stacked | carried), np.intp).reshape(-1, 2)
        self._is_stacked, self._is_carried = (
            np.array([tuple(pair) in kind for pair in self._pairs.tolist()], bool) for kind in (stacked, carried)
        )

    def ties(self, evidence: Evidence, habits: Habits) -> Ties:
        options = evidence.options
        lower, upper = options[self._pairs[:, 0], :, None], options[self._pairs[:, 1], None, :]
        inverted = (self._depth[lower] < self._depth[upper]) & self._is_stacked[:, None, None]
        harmony = np.where(inverted, _OUT_OF_ORDER, 1.0)
        carriers, riders = self._pairs[self._is_carried].T
        offsets = evidence.offsets(habits)
        alone = evidence.place_density(riders, offsets[riders, None], habits)
        along = evidence.place_density(riders, offsets[riders, None] - offsets[carriers, :, None], habits)
        grouped = ((self._group[lower] == self._group[upper]) & (self._group[lower] >= 0))[self._is_carried]
        moving = 1 - _MOVES_ALONG + _MOVES_ALONG * np.minimum(along / alone, 300)
        harmony[self._is_carried] *= moving * np.where(grouped, _SAME_GROUP, 1)
        used = [self._leaves[source] for source in options.ravel()]
        numbers = np.repeat(np.arange(options.size), [len(leaves) for leaves in used])
        return Ties(numbers, np.array([leaf for leaves in used for leaf in leaves], np.intp), self._pairs, harmony)


def _stacked(sides: Sides) -> set[tuple[int, int]]:
    """Targets that lie on each other, the lower first; for each, only those that it could most be taken for."""
    centre, size, pairs = sides.centre[:, 0], sides.size[:, 0], set()
    low, high, area = centre - size / 2, centre + size / 2, size.prod(1)
    for row in range(len(centre)):
        shared = (np.minimum(high, high[row]) - np.maximum(low, low[row])).clip(0).prod(1)
        likeness = np.where(shared > 0.3 * np.minimum(area, area[row]), shared / (area + area[row] - shared), 0)
        likeness[row] = 0
        near: Ints = np.flatnonzero(likeness)
        for other in near[np.argsort(-likeness[near], kind="stable")[:_STACKED_NEIGHBOURS]].tolist():
            pairs.add((min(row, other), max(row, other)))
    return pairs


def _carried(targets: Sequence[Target]) -> set[tuple[int, int]]:
    """Each target after its carrier: the largest image, drawn before it, of the nearest branch that has one."""
    largest: dict[object, int] = {}
    pairs = set()
    for row, target in enumerate(targets):
        lineage = list(target.node.lineage())
        carrier = next((largest[node] for node in lineage if node in largest), None)
        if carrier is not None:
            pairs.add((carrier, row))
        if target.role == "image" and not target.blank and not target.hidden_by:
            for node in lineage[:2]:
                if node not in largest or targets[largest[node]].box.area < target.box.area:
                    largest[node] = row
    return pairs
