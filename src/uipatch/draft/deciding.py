"""From probabilities to decisions: what is bound, what is asked, and with which options."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from uipatch.draft.gathering import gather
from uipatch.draft.looks import Looks
from uipatch.draft.matching import Candidate
from uipatch.draft.names import is_mockup
from uipatch.draft.sources import Source, art_leaves, box_of, is_backdrop, overlap, page
from uipatch.draft.targets import Target
from uipatch.model import Layer, Rect

_BINDS_FROM = 0.85
_ASKS_FROM = 0.12
_DOUBTFUL = 0.7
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
    candidates = _without_mockups(candidates)
    picks = _picks(candidates)
    sprites = gather({target: pick.source for target, pick in picks.items()}, looks)
    blanks = [target in picks for target in candidates if target.blank and not target.hidden_by]
    draws_blanks = sum(blanks) >= max(3, len(blanks) / 2)
    favourites = {}
    for target, pick in picks.items():
        confidence = sum(c.probability for c in candidates[target] if _same_answer(c.source, pick, sprites[target]))
        if doubt := _doubt(target, pick, draws_blanks, looks):
            pick, confidence = pick._replace(reason=f"{pick.reason}, but {doubt}"), min(confidence, _DOUBTFUL)
        whole = _choice(pick, sprites[target], confidence)
        favourites[target] = _track_or_fill(target, whole.leaves) or [whole]
        if (mark := _bare_mark(target, candidates, picks)) and (tick := _tick(whole)):
            box = whole.leaves - {tick}
            unticked = Choice(_fewest_layers(box), box, box_of(box), 0.6, "the box without its tick")
            favourites[target] = [unticked, replace(whole, confidence=0.3)]
            favourites[mark] = [Choice((tick,), frozenset([tick]), tick.rect, 0.6, "lies on the toggle's box")]
    bound = {t: favourites[t][0] for t in candidates if t in favourites and favourites[t][0].confidence >= _BINDS_FROM}
    taken = {*picks[target].source.leaves for target in bound}
    options = {t: _options(favourites.get(t, []), found, taken) for t, found in candidates.items() if t not in bound}
    return Verdict(bound, {t: each for t, each in options.items() if sum(o.confidence for o in each) >= _ASKS_FROM})


def _options(favourites: list[Choice], candidates: Sequence[Candidate], taken: set[Layer]) -> list[Choice]:
    options = list(favourites)
    for candidate in candidates:
        leaves = candidate.source.leaves
        offered = any(leaves <= option.leaves for option in options)
        if candidate.probability >= _OFFERED_FROM and taken.isdisjoint(leaves) and not offered:
            options.append(_choice(candidate, leaves, candidate.probability))
    return sorted(options, key=lambda option: -option.confidence)[:_MOST_OPTIONS]


def _track_or_fill(target: Target, leaves: frozenset[Layer]) -> list[Choice]:
    """A bar that is drawn part full over its track is two sprites, and the node takes only one of them."""
    graphic = target.node.graphic
    if len(leaves) != 2 or not (target.node.kind == "progress" or (graphic and graphic.fill)):
        return []
    track, fill = sorted(leaves, key=_height)
    if not (track.rect.contains(fill.rect) and fill.rect.height == track.rect.height and fill.rect != track.rect):
        return []
    reasons = {fill: "looks like the bar's fill, part full", track: "as large as the full bar, but may be its track"}
    return [Choice((layer,), frozenset([layer]), track.rect, 0.45, reason) for layer, reason in reasons.items()]


def _bare_mark(box: Target, targets: Iterable[Target], picks: Container[Target]) -> Target | None:
    """If this is a toggle's box: an image on it that has no layer."""
    if not any(node and node.kind == "toggle" for node in (box.node, box.node.parent)):
        return None
    later = dropwhile(lambda target: target is not box, targets)
    inside = (t for t in later if t.role == "image" and not t.blank and t.node.parent in (box.node, box.node.parent))
    return next((t for t in inside if t not in picks and overlap(t.box, box.box)), None)


def _tick(sprite: Choice) -> Layer | None:
    """Baked into the box, it would show the toggle as on for ever."""
    top = max(sprite.leaves, key=_height)
    return top if top.rect.area < 0.7 * sprite.box.area else None


def _same_answer(other: Source, pick: Candidate, sprite: frozenset[Layer]) -> bool:
    """A part of the sprite, or the pick with a little more in the same box, is no rival to it."""
    return other.leaves <= sprite or (other.leaves > pick.source.leaves and overlap(other.box, pick.source.box) >= 0.8)


def _doubt(target: Target, pick: Candidate, draws_blanks: bool, looks: Looks) -> str | None:
    """Why a match needs a person's word however well it fits."""
    if not pick.source.visible and not target.hidden_by:
        return "the layer is hidden"
    if target.role == "image" and pick.source.layers[0].type and not (pick.in_place and pick.same_size):
        return "it is a type layer"
    if target.hidden_by and not (pick.named or (pick.in_place and (pick.same_size or target.role == "text"))):
        return "the node is hidden"
    if is_backdrop(pick.source.layers[0]) and not pick.named and _unlike_its_node(target, pick, looks):
        return "it may be the mock-up's backdrop"
    return "the node draws nothing now" if target.blank and not (pick.named or draws_blanks) else None


def _unlike_its_node(target: Target, backdrop: Candidate, looks: Looks) -> bool:
    """Of another size; a screenshot or the file's ground where the node only dims; or blank paper for a picture."""
    if not backdrop.same_size:
        return True
    layers = backdrop.source.layers
    old, lowest = looks.old(target.node), art_leaves(page(layers[0]))[-1:] == [layers[0]]
    dims = old.dims if old else bool(target.node.graphic and target.node.graphic.tint.a < 0.9)
    new = looks.new(layers) if dims or (old and lowest) else None
    if new is None or not new.opaque:
        return False
    return (lowest or new.busy) if dims else bool(new.blank and old and not old.blank)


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
    pairs = [(target, c) for target, found in candidates.items() for c in found if c.probability >= _ASKS_FROM]
    for target, candidate in sorted(pairs, key=lambda pair: -pair[1].probability):
        # A pick keeps its layer out of other sprites, which a trim most likely belongs to.
        likely = sum(other.probability for other in candidates[target]) >= (0.5 if candidate.source.trim else 0.35)
        if likely and target not in picks and taken.isdisjoint(candidate.source.leaves):
            picks[target] = candidate
            taken |= candidate.source.leaves
    return picks
