"""Instancing a prefab of the project where it would look just as the design does."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from uipatch.generate.catalog import Catalog, Component, ink_box, shown_labels
from uipatch.generate.cells import View
from uipatch.generate.cuts import Cuts, coincidence, share_inside, unlike
from uipatch.generate.guess import Guess
from uipatch.generate.likeness import Thumbnail
from uipatch.generate.pictures import Picture, Pictures, clear
from uipatch.generate.workshop import Workshop
from uipatch.model import Affine, Field, Layer, Node, Rect, UipatchError
from uipatch.model.paths import relative_path
from uipatch.preview import Painter

_CONTROLS = ("button", "toggle")
_TRIED = 3
_FLAT_COLORS = 3
_WORTH_TRYING = 0.55
_TOLERATED = 0.02
_MOST_OVERRIDDEN = 0.5
# Of words. A label in a stand-in font may have been set smaller.
_SAME_COLOR, _SAME_SIZE = 0.15, 0.66


class Reuser:
    def __init__(self, workshop: Workshop, catalog: Catalog, cuts: Cuts, scale: float) -> None:
        self._workshop, self._catalog, self._pictures = workshop, catalog, Pictures(cuts, scale)
        self._candidates = cache(self._components)

    def _components(self, labels: int) -> list[Component]:
        """Neither what this run writes, nor anything that holds it."""
        shop = self._workshop
        own = {shop.target.file, *shop.tenure.owned, *shop.session.outputs}
        prefabs = {file for file in own if file.endswith(shop.target.engine.suffixes)}
        return [c for c in self._catalog.components(labels) if c.look.art and prefabs.isdisjoint(c.uses)]

    def __call__(self, part: Guess, views: Sequence[View]) -> Guess | None:
        """In a list, `views` are its cells, and the prefab has to do for all of them."""
        # A lone layer is better served by a sprite than by a prefab, which may bring scripts along.
        lone = part.is_plain and not any(member.children for member in part.members)
        if lone or part.kind in ("label", "list", "scroll"):
            return None
        fitting = self._candidates(sum(below.kind == "label" for below in part.walk()))
        picture = self._pictures.art_of(part.members, View()) if fitting else None
        thumbnail = picture and Thumbnail.of(picture.image)
        if picture is None or thumbnail is None or (part.is_plain and picture.image.getcolors(_FLAT_COLORS)):
            return None
        scores = [(thumbnail.share_alike(c.look.art), c.file) for c in fitting if c.look.art]
        for score, file in sorted(scores, key=lambda pair: -pair[0])[:_TRIED]:
            if score >= _WORTH_TRYING and (overrides := self._try(file, part, picture, views)) is not None:
                return replace(
                    part,
                    kind="instance",
                    source=part.members,
                    prefab=file,
                    overrides=overrides,
                    parts=[],
                    states={},
                    value=None,
                )
        return None

    def _try(self, file: str, part: Guess, picture: Picture, views: Sequence[View]) -> dict[str, list[Layer]] | None:
        """What the instance would have to override; None if that would not be enough."""
        component = self._catalog.measure(file)
        if component is None:
            return None
        place = component.placed(ink_box(picture.image, Affine.translation(picture.box.x, picture.box.y)))
        try:
            root = self._workshop.instance_of(file, place.size)
        except UipatchError:
            return None
        if any(below.states for below in part.walk()) and not any(node.kind in _CONTROLS for node in root.walk()):
            return None
        area = picture.box.moved(-place.x, -place.y)
        drawn = Painter(self._workshop.scratch).draw(root, area, text=False)
        wrong = np.logical_or.reduce([unlike(drawn, self._seen(part, view, picture.box)) for view in views])
        to_instance = Affine.translation(-place.x, -place.y) @ self._pictures.frame
        words = _paired_labels(part, root, to_instance, varies=len(views) > 1)
        icons = _swapped_icons(part, root, to_instance, wrong, area)
        if words is None or wrong.sum() > _TOLERATED * np.count_nonzero(np.asarray(picture.image)[..., 3]):
            return None
        return {relative_path(root, node): layers for node, layers in (icons | words).items()}

    def _seen(self, part: Guess, view: View, box: Rect) -> Image.Image:
        picture = self._pictures.art_of(part.members, view)
        return picture.over(box) if picture else clear(box)


def _paired_labels(part: Guess, root: Node, to_instance: Affine, varies: bool) -> dict[Node, list[Layer]] | None:
    """Each type layer needs a label where it stands, which can take its words if they differ."""
    free, words = shown_labels(root), {}
    for guess in (below for below in part.walk() if below.kind == "label"):
        ink, setting = to_instance.bounds(guess.rect), guess.source[0].type
        near = [node for node in free if share_inside(ink, node.rect.grown(ink.height)) >= 0.4]
        if not near:
            return None
        node = min(near, key=lambda node: abs(node.rect.centre[1] - ink.centre[1]) - coincidence(node.rect, ink))
        free.remove(node)
        if not _same_style(node, guess.source[0], to_instance.a):
            return None
        if varies or not (node.label and setting and node.label.text.strip() == setting.text.strip()):
            if Field.TEXT not in node.writable:
                return None
            words[node] = guess.source
    return words


def _same_style(node: Node, layer: Layer, scale: float) -> bool:
    label, run = node.label, layer.type.main_run if layer.type else None
    if label is None or run is None:
        return False
    ratio = label.font_size * node.transform.scale[1] / max(1.0, run.size * scale)
    apart = max(abs(a - b) for a, b in zip(label.color, run.color, strict=True))
    return apart <= _SAME_COLOR and _SAME_SIZE <= ratio <= 1 / _SAME_SIZE


def _swapped_icons(
    part: Guess, root: Node, to_instance: Affine, wrong: NDArray[np.bool_], area: Rect
) -> dict[Node, list[Layer]]:
    """Small images that differ and have a node to go into. Their pixels are struck from `wrong`."""
    nodes = [
        node
        for node in root.walk()
        if node.visible and node.graphic and node.graphic.mode != "sliced" and Field.SPRITE in node.writable
    ]
    icons, budget = {}, _MOST_OVERRIDDEN * area.area
    for guess in (below for below in part.walk() if below.is_plain and below is not part):
        box = to_instance.bounds(guess.ink)
        node = max(nodes, key=lambda node: coincidence(node.rect, box), default=None)
        if node is None or coincidence(node.rect, box) < 0.4 or share_inside(box, node.rect) < 0.98:
            continue
        left, top, right, bottom = (max(0, round(edge)) for edge in node.rect.moved(-area.x, -area.y).edges)
        if node.rect.area <= budget and wrong[top:bottom, left:right].mean() > _TOLERATED:
            icons[node], budget = guess.source, budget - node.rect.area
            nodes.remove(node)
            wrong[top:bottom, left:right] = False
    return icons
