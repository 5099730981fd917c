"""Decides which layers make one sprite: a matched layer takes in the unclaimed ones that belong with it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from uipatch.draft.looks import Looks
from uipatch.draft.matching import Candidate
from uipatch.draft.names import is_guide, state_named
from uipatch.draft.sources import Source, art_leaves, art_siblings, box_of, is_backdrop, overlap
from uipatch.draft.targets import Target
from uipatch.model import Layer, Rect

BINDS_FROM = 0.85
ASKS_FROM = 0.12
_OFFERED_FROM = 0.02
_MOST_OPTIONS = 4


@dataclass(frozen=True)
class Choice:
    """Layers for a target, and how sure that is."""

    layers: tuple[Layer, ...]
    """The main one first."""
    leaves: frozenset[Layer]
    box: Rect
    confidence: float
    reason: str


@dataclass(frozen=True)
class Verdict:
    bound: dict[Target, Choice]
    doubtful: dict[Target, list[Choice]]


def decide(candidates: Mapping[Target, Sequence[Candidate]], looks: Looks) -> Verdict:
    picks = _picks(candidates)
    sprites = _Gatherer({target: pick.source for target, pick in picks.items()}, looks).run()
    favourites = {}
    for target, pick in picks.items():
        leaves = sprites[target]
        confidence = sum(other.probability for other in candidates[target] if other.source.leaves <= leaves)
        favourites[target] = _choice(pick, leaves, confidence)
    bound = {t: favourites[t] for t in candidates if t in favourites and favourites[t].confidence >= BINDS_FROM}
    taken = {leaf for target in bound for leaf in picks[target].source.leaves}
    doubtful = {}
    for target in (target for target in candidates if target not in bound):
        options = [favourites[target]] if target in favourites else []
        for other in candidates[target]:
            leaves = other.source.leaves
            if (
                other.probability >= _OFFERED_FROM
                and taken.isdisjoint(leaves)
                and not any(leaves <= o.leaves for o in options)
            ):
                options.append(_choice(other, leaves, other.probability))
        if sum(option.confidence for option in options) >= ASKS_FROM:
            doubtful[target] = sorted(options, key=lambda option: -option.confidence)[:_MOST_OPTIONS]
    return Verdict(bound, doubtful)


def fewest_layers(leaves: frozenset[Layer]) -> tuple[Layer, ...]:
    """Groups stand in for their layers where they hold no other art. The largest comes first, then the lowest."""

    def cover(leaf: Layer) -> Layer:
        best, count = leaf, 1
        for group in list(leaf.lineage())[1:]:
            inside = art_leaves(group)
            if group.kind != "group" or leaf not in inside or not leaves.issuperset(inside):
                break
            best, count = (group, len(inside)) if len(inside) > count else (best, count)
        return best

    layers = {cover(leaf) for leaf in leaves} if len(leaves) > 1 else leaves
    return tuple(sorted(layers, key=lambda layer: (-layer.rect.area, _height(layer))))


def _height(layer: Layer) -> list[int]:
    return [-above.parent.children.index(above) for above in layer.lineage() if above.parent][::-1]


def _choice(candidate: Candidate, leaves: frozenset[Layer], confidence: float) -> Choice:
    box = candidate.source.box.union(box_of(leaves - candidate.source.leaves))
    reason = candidate.reason + (f"; {len(leaves)} layers as one" if len(leaves) > 1 else "")
    return Choice(fewest_layers(leaves), leaves, box, min(1.0, confidence), reason)


def _picks(candidates: Mapping[Target, Sequence[Candidate]]) -> dict[Target, Candidate]:
    """The likeliest pairs first, each layer once."""
    picks: dict[Target, Candidate] = {}
    taken: set[Layer] = set()
    pairs = [(target, c) for target, found in candidates.items() for c in found if c.probability >= ASKS_FROM]
    for target, candidate in sorted(pairs, key=lambda pair: -pair[1].probability):
        likely = sum(other.probability for other in candidates[target]) >= 0.35
        if likely and target not in picks and taken.isdisjoint(candidate.source.leaves):
            picks[target] = candidate
            taken |= candidate.source.leaves
    return picks


class _Gatherer:
    def __init__(self, anchors: Mapping[Target, Source], looks: Looks) -> None:
        self.anchors, self.looks = anchors, looks
        self.owners = {leaf: target for target, source in anchors.items() for leaf in source.leaves}
        self.siblings = cache(art_siblings)

    def run(self) -> dict[Target, frozenset[Layer]]:
        images = {target: source for target, source in self.anchors.items() if target.role == "image"}
        claims: list[tuple[float, Target, Layer]] = []
        for target, source in images.items():
            if not source.layers[0].clipped:
                layers, boxed = self._own_group(target, source)
                claims += [(2.0, target, layer) for layer in boxed]
                claims += [(fit, target, layer) for fit, layer in self._neighbours(target, source, layers)]
        owners = dict(self.owners)
        for _, target, layer in sorted(claims, key=lambda claim: -claim[0]):
            for leaf in art_leaves(layer):
                owners.setdefault(leaf, target)
        sprites: dict[Target, set[Layer]] = {target: set() for target in self.anchors}
        for leaf, target in owners.items():
            sprites[target].add(leaf)
        return {target: frozenset(leaves) for target, leaves in sprites.items()}

    def _own_group(self, target: Target, source: Source) -> tuple[Sequence[Layer], list[Layer]]:
        """The outermost group that holds this sprite and at most its caption, and the art in it."""
        layers, leaves = source.layers, []
        room = source.box.grown(0.2 * min(source.box.size) + 2)
        while (group := layers[0].parent) and group.kind == "group" and layers[0].shown:
            others = {self.owners[below] for below in group.walk() if below in self.owners} - {target}
            inside = [leaf for leaf in art_leaves(group) if not _stands_apart(leaf) or leaf in source.leaves]
            if len(others) > 1 or any(o.role == "image" for o in others) or not room.contains(box_of(inside)):
                break
            layers, leaves = (group,), inside
            if len(inside) > len(source.leaves) or len(source.leaves) > 1:
                return (), leaves
        return layers if len(source.layers) > 1 or not source.layers[0].children else (), leaves

    def _neighbours(self, target: Target, source: Source, layers: Sequence[Layer]) -> Iterator[tuple[float, Layer]]:
        """The layers next to it in the stack that are shaped to go with it, each with how well."""
        stack = self.siblings(layers[0].parent) if layers and layers[0].parent and layers[0].shown else []
        if not stack or layers[0] not in stack:
            return
        above, below = stack[: stack.index(layers[0])][::-1], stack[stack.index(layers[-1]) + 1 :]
        for side in (above, below):
            for layer in side:
                if _stands_apart(layer) or any(member in self.owners for member in layer.walk()):
                    break
                box = box_of(art_leaves(layer))
                if side is below and is_backdrop(layer) and not self._needs_ground(target, source):
                    break
                if not (_lies_on(box, source.box) if side is above else _backs(box, source.box)):
                    break
                yield overlap(box, source.box) + 0.2 * (side is above), layer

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
