"""The design's side of a match: each layer, group or run of layers that could be one sprite or one label."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice, pairwise

from uipatch.draft.names import is_guide
from uipatch.draft.targets import Role
from uipatch.model import Layer, Rect

_LONGEST_RUN = 9  # The tiles of a 9-slice.
_LARGEST_GROUP = 48

# Priors, against a plain layer. A small group that holds nothing else is the usual way to build one sprite.
_PLAIN_GROUP, _DEEP_GROUP = 1.0, -1.0
_TILED_RUN, _LOOSE_RUN = -0.7, -2.0
_COVERED = _GUIDE = _CLIPPED = -2.5
_LETTERING = -4.0
"""A type layer as an image's art, such as a logo or a glyph from an icon font."""


@dataclass(frozen=True, eq=False)
class Source:
    role: Role
    layers: tuple[Layer, ...]
    leaves: frozenset[Layer]
    """The layers that hold its pixels. No two matches share one."""
    box: Rect
    prior: float = 0.0
    """How much likelier it is than a plain layer to be some node's, as a logarithm."""
    visible: bool = True
    trim: bool = False
    """It lies as an inset, a shadow or a clipped texture of its neighbour, so it may be only a part of that sprite."""


def find_sources(document: Layer, revealed: Set[Layer] = frozenset()) -> list[Source]:
    """The groups in `revealed` count as shown."""
    backdrops = [leaf for leaf in art_leaves(document) if is_backdrop(leaf)]
    # Beneath another backdrop lies, as a rule, a screenshot of the game.
    covered = {leaf for above, leaf in pairwise(backdrops) if page(above) is page(leaf)}
    trims = {*_trims(group) for group in document.walk()}
    sources = []
    for layer in document.walk():
        lineage = list(layer.lineage())[:-1]
        doubt = _COVERED * (layer in covered) + _GUIDE * any(is_guide(above.name) for above in lineage)
        visible = all(above.shown or above in revealed for above in lineage)
        found = (*_as_one(layer), *_runs(layer))
        sources += [replace(s, prior=s.prior + doubt, visible=visible, trim=s.leaves <= trims) for s in found]
    return sources


def _trims(group: Layer) -> Iterator[Layer]:
    yield from (layer for layer in group.children if layer.clipped and _clipped_box(layer) != layer.rect)
    for upper, lower in pairwise(art_siblings(group)):
        if is_art(upper) and is_art(lower):
            if is_inset(upper.rect, lower.rect):
                yield upper
            elif is_shadow(lower.rect, upper.rect):
                yield lower


def is_inset(part: Rect, base: Rect) -> bool:
    """The same narrow rim is left on all four sides."""
    rims = part.x - base.x, part.y - base.y, base.right - part.right, base.bottom - part.bottom
    return 0 < min(rims) <= 0.25 * min(base.size) and max(rims) - min(rims) <= 1


def is_shadow(part: Rect, base: Rect) -> bool:
    """Of the same size, and a little lower."""
    reach = 0.1 * min(base.size) + 1
    same_size = abs(part.width - base.width) <= 1 and abs(part.height - base.height) <= 1
    return same_size and 0 < part.y - base.y <= reach and abs(part.x - base.x) <= reach


def hidden_screens(document: Layer) -> set[Layer]:
    """Hidden groups that are large enough to be one of several screens in the file."""
    return {layer for layer in document.walk() if not layer.shown and len(list(islice(layer.walk(), 5))) == 5}


def _as_one(layer: Layer) -> Iterator[Source]:
    own = frozenset([layer])
    if layer.type and layer.type.text.strip():
        yield Source("text", (layer,), own, _text_box(layer))
        if not layer.rect.empty:
            yield Source("image", (layer,), own, layer.rect, _LETTERING)
    elif is_art(layer) and not (box := _clipped_box(layer)).empty:
        yield Source("image", (layer,), own, without_overscan(box, layer), _CLIPPED * layer.clipped)
    elif layer.kind == "group" and 1 < len(leaves := art_leaves(layer)) <= _LARGEST_GROUP:
        box = without_overscan(box_of(leaves), layer)
        others = any(child.children or (child.type and not is_small(box, layer)) for child in layer.children)
        plain = not others and len(leaves) <= _LONGEST_RUN
        yield Source("image", (layer,), frozenset(leaves), box, _PLAIN_GROUP if plain else _DEEP_GROUP)


def without_overscan(box: Rect, layer: Layer) -> Rect:
    """Backgrounds and bars are painted past both edges of the canvas, which is no part of their size."""
    canvas = page(layer).rect
    x, width = (canvas.x, canvas.width) if box.x <= canvas.x and box.right >= canvas.right else (box.x, box.width)
    y, height = (canvas.y, canvas.height) if box.y <= canvas.y and box.bottom >= canvas.bottom else (box.y, box.height)
    return Rect(x, y, width, height)


def is_art(layer: Layer) -> bool:
    return layer.kind in ("pixel", "shape", "smart-object", "fill") and not layer.rect.empty


def art_leaves(layer: Layer) -> list[Layer]:
    """What gives the layer's sprite its shape, top first: neither words, nor hidden or clipped layers."""
    if is_art(layer):
        return [layer]
    return [*art_leaves(child) for child in layer.children if child.shown and not child.clipped]


def art_siblings(group: Layer) -> list[Layer]:
    return [child for child in group.children if child.shown and not child.clipped and art_leaves(child)]


def box_of(layers: Iterable[Layer]) -> Rect:
    return reduce(Rect.union, (layer.rect for layer in layers), Rect(0, 0, 0, 0))


def page(layer: Layer) -> Layer:
    """Its artboard, or else the document."""
    return next(above for above in layer.lineage() if above.kind in ("artboard", "document"))


def is_backdrop(layer: Layer) -> bool:
    canvas = page(layer).rect
    return layer.rect.intersection(canvas).area >= 0.97 * canvas.area


def is_small(box: Rect, on: Layer) -> bool:
    """Like a button or an icon, and not like a panel, on that layer's page."""
    return box.area <= 0.12 * page(on).rect.area


def overlap(a: Rect, b: Rect) -> float:
    """Intersection over union."""
    shared = a.intersection(b).area
    return shared / (a.area + b.area - shared) if shared else 0.0


def _text_box(layer: Layer) -> Rect:
    """Scripts write type layers without pixels, which then have only their anchor."""
    assert layer.type is not None
    if not layer.rect.empty or layer.type.main_run is None:
        return layer.rect
    size, (x, y) = layer.type.main_run.size, layer.type.anchor
    return layer.type.box or Rect(x - size / 2, y - size * 0.7, size, size * 0.7)


def _clipped_box(layer: Layer) -> Rect:
    if not layer.clipped or layer.parent is None:
        return layer.rect
    below = layer.parent.children[layer.parent.children.index(layer) :]
    return layer.rect.intersection(next((base for base in below if not base.clipped), layer).rect)


def _runs(group: Layer) -> Iterator[Source]:
    """Neighbours in the stack that touch, and together fill a larger box than any of them does alone."""
    loose = art_siblings(group)
    for start, first in enumerate(loose):
        run: list[Layer] = []
        box, filled = first.rect, 0.0
        for layer in loose[start : start + _LONGEST_RUN]:
            if not is_art(layer) or box.grown(1.5).intersection(layer.rect).empty:
                break
            if any(layer.rect.contains(other.rect) or other.rect.contains(layer.rect) for other in run):
                break  # Layers that lie on each other are gathered later, once one of them is matched.
            run.append(layer)
            box, filled = box.union(layer.rect), filled + layer.rect.area
            whole_group = len(run) == len(loose) and group.kind == "group"
            if not whole_group and filled >= 0.6 * box.area and max(each.rect.area for each in run) < 0.9 * box.area:
                prior = _TILED_RUN if filled >= 0.95 * box.area else _LOOSE_RUN
                yield Source("image", tuple(run), frozenset(run), box, prior)
