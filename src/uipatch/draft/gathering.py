"""Decides which layers make one sprite: a matched layer takes in the unclaimed ones that belong with it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, takewhile

from uipatch.draft.looks import Looks
from uipatch.draft.names import is_guide, state_named
from uipatch.draft.sources import Source, art_leaves, art_siblings, box_of, is_backdrop, is_shadow, is_small, overlap
from uipatch.draft.targets import Target
from uipatch.model import Layer, Rect

_OWN_ELEMENT = 0.3
"""A group that covers less of a sprite than this is a thing of its own, such as a new button on a cell."""


def gather(anchors: Mapping[Target, Source], looks: Looks) -> dict[Target, frozenset[Layer]]:
    """Each target's layers. One that two sprites could take goes to the one that it fits better."""
    return _Gatherer(anchors, looks).run()


class _Gatherer:
    def __init__(self, anchors: Mapping[Target, Source], looks: Looks) -> None:
        self.anchors, self.looks = anchors, looks
        self.owners = {leaf: target for target, source in anchors.items() for leaf in source.leaves}
        self.siblings = cache(art_siblings)

    def run(self) -> dict[Target, frozenset[Layer]]:
        images = {target: source for target, source in self.anchors.items() if target.role == "image"}
        claims = [(fit, t, layer) for t, source in images.items() for fit, layer in self._claims(t, source)]
        owners = dict(self.owners)
        for _, target, layer in sorted(claims, key=lambda claim: -claim[0]):
            for leaf in art_leaves(layer) or [layer]:
                owners.setdefault(leaf, target)
        sprites: dict[Target, set[Layer]] = {target: set() for target in self.anchors}
        for leaf, target in owners.items():
            sprites[target].add(leaf)
        return {target: frozenset(leaves) for target, leaves in sprites.items()}

    def _claims(self, target: Target, source: Source) -> Iterator[tuple[float, Layer]]:
        """The layers that seem part of its sprite, each with how strongly."""
        first, last = source.layers[0], source.layers[-1]
        if first.clipped or first.type or not first.shown or first.parent is None:
            return
        stack, source = self.siblings(first.parent), replace(source, box=box_of(source.leaves))  # With any overscan.
        if self._is_own_group(first.parent, target, source):
            loose = (layer for layer in stack if not layer.children or overlap(layer.rect, source.box) >= _OWN_ELEMENT)
            yield from ((2.0, layer) for layer in loose if not _stands_apart(layer))
            yield from ((2.0, layer) for layer in self._lettering(first.parent, target, source))
        elif first.children:
            yield from ((2.0, layer) for layer in self._lettering(first, target, source))
        else:
            yield from self._above(source, stack[: stack.index(first)][::-1])
            yield from self._below(target, source, stack[stack.index(last) + 1 :])

    def _is_own_group(self, group: Layer, target: Target, source: Source) -> bool:
        """Whether the group holds only this sprite, with its caption if it is small."""
        others = (self.owners[below] for below in group.walk() if self.owners.get(below, target) is not target)
        allowed = [[], ["text"]] if is_small(source.box, group) else [[]]
        if group.kind != "group" or [other.role for other in islice(others, 2)] not in allowed:
            return False
        art = box_of(leaf for leaf in art_leaves(group) if not _stands_apart(leaf))
        return source.box.grown(0.2 * min(source.box.size) + 2).contains(art)

    def _lettering(self, group: Layer, target: Target, source: Source) -> list[Layer]:
        """Words in the middle of a sprite whose node has no label were in its old art too."""
        middle = source.box.grown(-0.35 * min(source.box.size))
        words = [layer for layer in group.children if layer.type and layer.shown and self._is_free(layer)]
        words = [w for w in words if source.box.contains(w.rect) and not middle.intersection(w.rect).empty]
        near = (target.node.parent or target.node).walk() if words else ()
        labelled = any(node.label and not target.box.intersection(node.rect.grown(1)).empty for node in near)
        return words if len(words) == 1 and is_small(source.box, source.layers[0]) and not labelled else []

    def _above(self, source: Source, layers: Sequence[Layer]) -> Iterator[tuple[float, Layer]]:
        # A stray seldom lands both on a small sprite and next to it in the stack; on a large one it may.
        small = is_small(source.box, source.layers[0])
        for layer in takewhile(self._is_free, layers):
            fit, inside = overlap(layer.rect, source.box), small and source.box.grown(1).contains(layer.rect)
            if not (inside or _lies_on(layer.rect, source.box)) or (layer.children and fit < _OWN_ELEMENT):
                return
            yield fit + 0.2, layer

    def _below(self, target: Target, source: Source, layers: Sequence[Layer]) -> Iterator[tuple[float, Layer]]:
        """Down to the lowest layer that backs it, with whatever lies between."""
        between = []
        for layer in takewhile(self._is_free, layers):
            between.append(layer)
            if is_backdrop(layer) and not (is_shadow(layer.rect, source.box) or self._needs_ground(target, source)):
                return
            if _backs(layer.rect, source.box):
                fit = 1.5 if is_shadow(layer.rect, source.box) else overlap(layer.rect, source.box)
                yield from ((fit, each) for each in between)
                between = []
            elif not source.box.grown(1).contains(layer.rect):
                return

    def _is_free(self, layer: Layer) -> bool:
        return not _stands_apart(layer) and not any(member in self.owners for member in layer.walk())

    def _needs_ground(self, target: Target, source: Source) -> bool:
        """A see-through layer for art that was opaque is a finish on the layer below; a dimmer is not."""
        old, new = self.looks.old(target.node), self.looks.new(source.layers)
        return bool(old and new and old.opaque and not new.opaque)


def _stands_apart(layer: Layer) -> bool:
    return is_guide(layer.name) or state_named(layer.name) in ("pressed", "disabled")


def _lies_on(part: Rect, base: Rect) -> bool:
    """A gloss, an inset or a rim follows the base's edges or its middle; a stray does not."""
    if not base.grown(0.06 * min(base.size) + 1).contains(part):
        return _backs(part, base)
    slack_x, slack_y = (0.02 * side + 1 for side in base.size)
    across, down = abs(part.centre[0] - base.centre[0]) <= slack_x, abs(part.centre[1] - base.centre[1]) <= slack_y
    edges = sum(abs(a - b) <= 1 for a, b in zip(part.edges, base.edges, strict=True))
    spans = (across and part.width >= 0.6 * base.width) or (down and part.height >= 0.6 * base.height)
    return edges >= 2 or spans or part.area >= 0.6 * base.area or (across and down and part.area >= 0.1 * base.area)


def _backs(part: Rect, base: Rect) -> bool:
    """A shadow or an outline is about as large as what it backs."""
    return overlap(part, base) >= 0.7
