"""Draws a tree of nodes in order, each under what its ancestors clip and modulate."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from PIL import Image

from uipatch.engines.protocol import Project
from uipatch.model import STATE_FIELDS, WHITE, Affine, Color, Graphic, Node, Plate, Rect, refuse
from uipatch.preview.gallery import Gallery
from uipatch.preview.graphics import draw_graphic
from uipatch.preview.labels import draw_label
from uipatch.preview.tiles import Clip, Tile, is_upright, snapped, tinted

LARGEST_PICTURE = 100_000_000
"""In pixels."""


class Painter:
    """Draws one project's nodes. Keep it for as long as there is more to draw: it remembers decoded images."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.gallery = Gallery(project.workspace)

    def draw(
        self, root: Node, area: Rect, *, state: str | None = None, scale: float = 1.0, text: bool = True
    ) -> Image.Image:
        """`root` and all below it, as far as they lie in `area`, on a transparent ground."""
        picture, view = _blank(area, scale)
        for _ in self._paint(picture, view, root, state, text):
            pass
        return picture

    def behind_labels(self, root: Node, area: Rect) -> Iterator[tuple[Node, Color, Image.Image]]:
        """Each shown label, with what modulates it and all that is drawn before its words, but for other text.

        The image is the same one each time, and is drawn on further when the next is asked for.
        """
        picture, view = _blank(area, 1.0)
        for node, color in self._paint(picture, view, root, None, text=False):
            if node.label:
                yield node, color, picture

    def _paint(
        self, picture: Image.Image, view: Affine, root: Node, state: str | None, text: bool
    ) -> Iterator[tuple[Node, Color]]:
        """Yields each node once it is drawn."""
        queue = self._queue(root, view, WHITE, Clip(Rect(0, 0, *picture.size)), is_root=True)
        for node, color, clip in sorted(queue, key=lambda entry: entry[0].z):
            for tile in filter(None, self._tiles(node, view @ node.transform, clip.window, state, text)):
                picture.alpha_composite(tinted(clip.cut(tile), color), (tile.x, tile.y))
            yield node, color

    def art(self, node: Node, *, state: str | None = None, scale: float = 1.0) -> Image.Image | None:
        """The node's own graphic alone, as it lies on screen, over `node.rect`. None if it draws nothing.

        It is drawn even if the node is hidden, and a bar is drawn full.
        """
        graphic = _in_state(node, state)
        if graphic is None or node.rect.empty:
            return None
        picture, view = _blank(node.rect, scale)
        window = Rect(0, 0, *picture.size)
        tile = draw_graphic(replace(graphic, fill=None), node.box, view @ node.transform, window, self.gallery)
        return tile and tile.over(window)

    def _queue(
        self, node: Node, view: Affine, color: Color, clip: Clip, is_root: bool = False
    ) -> Iterator[tuple[Node, Color, Clip]]:
        # A popup is often saved inactive or faded out, for code to open.
        color = color.times(node.modulate._replace(a=node.modulate.a or 1) if is_root else node.modulate)
        if (node.shown or is_root) and color.a > 0 and not clip.window.empty:
            yield node, color, clip
            inner = self._clip(node, view @ node.transform, clip) if node.clips and node.children else clip
            for child in node.children:
                yield from self._queue(child, view, color, inner)

    def _clip(self, node: Node, transform: Affine, outer: Clip) -> Clip:
        graphic = node.graphic if node.clips == "graphic" else None
        if graphic and (graphic.plate or (graphic.sprite and self.gallery.sprite(graphic.sprite))):
            shape = replace(graphic, tint=WHITE)
        elif is_upright(transform) and math.isfinite(sum(box := transform.bounds(node.box))):
            return outer._replace(window=snapped(box).intersection(outer.window))
        else:
            shape = Graphic(plate=Plate())
        return outer.within(draw_graphic(shape, node.box, transform, outer.window, self.gallery))

    def _tiles(
        self, node: Node, transform: Affine, window: Rect, state: str | None, text: bool
    ) -> Iterator[Tile | None]:
        for graphic in (_in_state(node, state), *node.extras):
            if graphic and not graphic.unseen:
                yield draw_graphic(graphic, node.box, transform, window, self.gallery)
        if text and node.label:
            font = self.project.font(node.label.font)
            yield from draw_label(node.label, node.box, transform, window, font, self.gallery)


def picture_size(area: Rect, scale: float) -> tuple[int, int]:
    width, height = (max(1.0, side * scale) for side in area.size)
    if not width * height <= LARGEST_PICTURE:
        message = f"The picture would be {width:.0f} x {height:.0f} pixels, over {LARGEST_PICTURE // 10**6} million."
        raise refuse("picture-too-large", message, "Draw it at a smaller scale.")
    return round(width), round(height)


def _blank(area: Rect, scale: float) -> tuple[Image.Image, Affine]:
    view = Affine.scaling(scale, scale) @ Affine.translation(-area.x, -area.y)
    return Image.new("RGBA", picture_size(area, scale)), view


def _in_state(node: Node, state: str | None) -> Graphic | None:
    sprite = node.control.states.get(STATE_FIELDS[state]) if state and node.control else None
    if sprite is None or sprite.file is None:
        return node.graphic
    graphic = node.graphic or Graphic()
    if graphic.plate and not graphic.sprite:  # A flat panel's tint is its fill, which the state's sprite replaces.
        return Graphic(sprite, mode="sliced", box=graphic.box)
    return replace(graphic, sprite=sprite)


def content_box(root: Node) -> Rect:
    """The box round all that shows of a node and those below it."""
    own = root.rect if (root.graphic and not root.graphic.unseen) or root.label else Rect(0, 0, 0, 0)
    below = (content_box(child) for child in root.children if child.shown and child.modulate.a > 0)
    inside = reduce(Rect.union, below, Rect(0, 0, 0, 0))
    return own.union(inside.intersection(root.rect) if root.clips else inside)
