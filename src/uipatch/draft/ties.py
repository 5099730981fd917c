"""What links one match to another: stacking order, moving together, and being grouped together."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from uipatch.draft.beliefs import Ints, Ties
from uipatch.draft.evidence import Evidence, Habits
from uipatch.draft.looks import Floats
from uipatch.draft.sides import Sides
from uipatch.draft.targets import Target
from uipatch.model import Layer

_STACKED_NEIGHBOURS = 5
_OUT_OF_ORDER = 0.01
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
        shown = [row for row, target in enumerate(sides.targets) if not (target.hidden_by or target.blank)]
        following = set(pairwise(shown))
        self._pairs = np.array(sorted(stacked | carried | following), np.intp).reshape(-1, 2)
        self._is_stacked, self._is_carried, self._is_next = (
            np.array([tuple(pair) in kind for pair in self._pairs.tolist()], bool)
            for kind in (stacked, carried, following)
        )

    def ties(self, evidence: Evidence, habits: Habits) -> Ties:
        options = evidence.options
        lower, upper = options[self._pairs[:, 0], :, None], options[self._pairs[:, 1], None, :]
        inverted = self._depth[lower] < self._depth[upper]
        following = np.where(inverted, 2 - 2 * habits.order, 2 * habits.order)
        harmony = np.where(self._is_stacked[:, None, None], np.where(inverted, _OUT_OF_ORDER, 1.0), 1.0)
        harmony = np.where((self._is_next & ~self._is_stacked)[:, None, None], following, harmony)
        carriers, riders = self._pairs[self._is_carried].T
        offsets = evidence.offsets(habits)
        alone = evidence.place_density(riders, offsets[riders, None], habits)
        along = evidence.place_density(riders, offsets[riders, None] - offsets[carriers, :, None], habits)
        grouped = ((self._group[lower] == self._group[upper]) & (self._group[lower] >= 0))[self._is_carried]
        moving = 1 - _MOVES_ALONG + _MOVES_ALONG * np.minimum(along / alone, 300)
        # Riders tend to stay behind together, so a plate that left twenty is hardly odder than one that left two.
        moving = np.where(moving < 1, moving ** np.minimum(1, 2 / np.bincount(carriers)[carriers, None, None]), moving)
        harmony[self._is_carried] *= moving * np.where(grouped, _SAME_GROUP, 1)
        return Ties([self._leaves[source] for source in options.ravel()], self._pairs, harmony)

    def orderliness(self, evidence: Evidence, belief: Floats) -> float:
        """Of the nodes that are drawn in turn but lie apart: how many have layers in that order too."""
        first, second = self._pairs[self._is_next & ~self._is_stacked].T
        both = belief[first, :, None] * belief[second, None, :]
        steps = self._depth[evidence.options[first, :, None]] - self._depth[evidence.options[second, None, :]]
        return float(np.clip(((both * (steps > 0)).sum() + 1.5) / (both.sum() + 3), 0.5, 0.93))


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
