"""Decides which layers make one sprite: a matched layer takes in the unclaimed ones that belong with it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, takewhile

from uipatch.draft.looks import Looks
from uipatch.draft.matching import Candidate
from uipatch.draft.names import is_guide, is_mockup, state_named
from uipatch.draft.sources import Source, art_leaves, art_siblings, box_of, is_backdrop, overlap, page
from uipatch.draft.targets import Target
from uipatch.model import Layer, Rect

BINDS_FROM = 0.85
ASKS_FROM = 0.12
_DOUBTFUL = 0.7
_OFFERED_FROM = 0.02
_MOST_OPTIONS = 4
_SMALL_SHARE = 0.12
_OWN_ELEMENT = 0.3
"""A group that covers less of a sprite than this is a thing of its own, such as a new button on a cell."""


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
    candidates = _without_mockups(candidates)
    picks = _picks(candidates)
    sprites = _Gatherer({target: pick.source for target, pick in picks.items()}, looks).run()
    blanks = [target in picks for target in candidates if target.blank and not target.hidden_by]
    draws_blanks = sum(blanks) >= max(2, len(blanks) / 2)
    favourites = {}
    for target, pick in picks.items():
        leaves = sprites[target]
        confidence = sum(other.probability for other in candidates[target] if _same_answer(other.source, pick, leaves))
        if doubt := _doubt(target, pick, draws_blanks, looks):
            pick, confidence = pick._replace(reason=f"{pick.reason}, but {doubt}"), min(confidence, _DOUBTFUL)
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


def _same_answer(other: Source, pick: Candidate, sprite: frozenset[Layer]) -> bool:
    """A part of the sprite, or the pick with a little more in the same box, is no rival to it."""
    return other.leaves <= sprite or (other.leaves > pick.source.leaves and overlap(other.box, pick.source.box) >= 0.8)


def _doubt(target: Target, pick: Candidate, draws_blanks: bool, looks: Looks) -> str | None:
    """Why a match needs a person's word however well it fits."""
    if not pick.source.visible and not target.hidden_by:
        return "the layer is hidden"
    if target.hidden_by and not (pick.named or (pick.in_place and (pick.same_size or target.role == "text"))):
        return "the node is hidden"
    if is_backdrop(pick.source.layers[0]) and not pick.named and _unlike_its_node(target, pick, looks):
        return "it may be the mock-up's backdrop"
    return "the node draws nothing now" if target.blank and not (pick.named or draws_blanks) else None


def _unlike_its_node(target: Target, backdrop: Candidate, looks: Looks) -> bool:
    """Of another size; or a solid picture where the node only dims what is behind it."""
    if not backdrop.same_size:
        return True
    old = looks.old(target.node)
    new = looks.new(backdrop.source.layers) if old and not old.opaque and not old.busy else None
    return bool(new and new.opaque and new.busy)


def _without_mockups(candidates: Mapping[Target, Sequence[Candidate]]) -> Mapping[Target, Sequence[Candidate]]:
    """A designer who names layers with care means "mock-up" when a group says so, unless the whole screen is in it."""

    def mocked(candidate: Candidate) -> bool:
        return any(is_mockup(group.name) for group in candidate.source.layers[0].lineage() if group.kind == "group")

    likely = [found[0] for found in candidates.values() if found and found[0].probability >= 0.5]
    if sum(c.named for c in likely) * 4 < len(likely) or sum(map(mocked, likely)) * 2 >= len(likely):
        return candidates
    return {target: [c for c in found if not mocked(c)] for target, found in candidates.items()}


def _fewest_layers(leaves: frozenset[Layer]) -> tuple[Layer, ...]:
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
    return Choice(_fewest_layers(leaves), leaves, box, min(1.0, confidence), reason)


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
        claims = [(fit, t, layer) for t, source in images.items() for fit, layer in self._claims(t, source)]
        owners = dict(self.owners)
        for _, target, layer in sorted(claims, key=lambda claim: -claim[0]):
            for leaf in art_leaves(layer):
                owners.setdefault(leaf, target)
        sprites: dict[Target, set[Layer]] = {target: set() for target in self.anchors}
        for leaf, target in owners.items():
            sprites[target].add(leaf)
        return {target: frozenset(leaves) for target, leaves in sprites.items()}

    def _claims(self, target: Target, source: Source) -> Iterator[tuple[float, Layer]]:
        """The layers that seem part of its sprite, each with how strongly."""
        first, last = source.layers[0], source.layers[-1]
        if first.clipped or not first.shown or first.parent is None:
            return
        stack = self.siblings(first.parent)
        if self._is_own_group(first.parent, target, source):
            loose = (layer for layer in stack if not layer.children or overlap(layer.rect, source.box) >= _OWN_ELEMENT)
            yield from ((2.0, layer) for layer in loose if not _stands_apart(layer))
        elif not first.children:
            yield from self._above(source, stack[: stack.index(first)][::-1])
            yield from self._below(target, source, stack[stack.index(last) + 1 :])

    def _is_own_group(self, group: Layer, target: Target, source: Source) -> bool:
        """Whether the group holds this sprite and at most its caption."""
        others = (self.owners[below] for below in group.walk() if self.owners.get(below, target) is not target)
        if group.kind != "group" or [other.role for other in islice(others, 2)] not in ([], ["text"]):
            return False
        art = box_of(leaf for leaf in art_leaves(group) if not _stands_apart(leaf))
        return source.box.grown(0.2 * min(source.box.size) + 2).contains(art)

    def _above(self, source: Source, layers: Sequence[Layer]) -> Iterator[tuple[float, Layer]]:
        # A stray seldom lands both on a small sprite and next to it in the stack; on a large one it may.
        small = source.box.area <= _SMALL_SHARE * page(source.layers[0]).rect.area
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
            if is_backdrop(layer) and not self._needs_ground(target, source):
                return
            if _backs(layer.rect, source.box):
                yield from ((overlap(layer.rect, source.box), each) for each in between)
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
