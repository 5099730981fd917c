"""The design shows a node rotated, mirrored and scaled. The engine will do all that again, so it is undone here."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

from PIL import Image

from uipatch.assembly import Binding
from uipatch.design.finishing import reframe, resize, turn
from uipatch.model import Affine, Border, Field, Graphic, Node, Rect, Size
from uipatch_assemblers.fitting import Placement, has_shape

# Past this, a node was saved at the start of an animation, and no design shows it so.
_FLATTEST = 1 / 20


class Posed(NamedTuple):
    """What `fit` takes."""

    images: Sequence[Image.Image]
    placement: Placement
    graphic: Graphic
    border: Border | None


def pose(
    images: Sequence[Image.Image], box: Rect, body: Rect, binding: Binding[Any], node: Node, graphic: Graphic
) -> Posed:
    """The images lie at `box` in the design."""
    slanted = min(abs(node.transform.a), abs(node.transform.b)) > 1e-3 * node.transform.scale[0]
    # Layout only moves a slanted node.
    sizes_node = "layout" in binding.options.assembler and binding.allows(Field.SIZE) and not slanted
    squash = _squash(node)
    if not sizes_node and not node.box.empty and has_shape(Size(*images[0].size), node.size):
        squash = Affine()  # It was drawn for the unscaled node, such as a bar that the game empties by its scale.
    to_shown = _to_node(node, graphic, binding.frame)
    placement = Placement()
    if to_shown and binding.frame and not binding.collapses(max(node.transform.scale)):
        to_shown = squash @ to_shown
        placement = Placement(density=2 / sum(to_shown.scale), sizes_node=sizes_node)
        # Art from elsewhere on the canvas is not a picture of this node.
        if binding.layers and overlap(binding.frame.bounds(box), node.rect):
            images, area = _upright(images, to_shown, to_shown.bounds(box))
            placement = placement._replace(area=area, body=None if slanted else to_shown.bounds(body))
    posed = Posed(images, placement, graphic, binding.options.border and Border(*binding.options.border))
    return posed if squash == Affine() else _unsquashed(posed, node, squash)


def overlap(a: Rect, b: Rect) -> bool:
    return a.intersection(b).area * 2 >= min(a.area, b.area) > 0


def _squash(node: Node) -> Affine:
    """How much more the node is scaled down along one axis than along the other."""
    across, down = node.transform.scale
    larger = max(across, down)
    uneven = _FLATTEST * larger < min(across, down) < 0.99 * larger
    return Affine.scaling(across / larger, down / larger) if uneven else Affine()


def _to_node(node: Node, graphic: Graphic, frame: Affine | None) -> Affine | None:
    x, y = (graphic.box or node.box).centre
    mirror = Affine.scaling(*(-1 if flipped else 1 for flipped in graphic.flip))
    inverse = (node.transform @ Affine.translation(x, y) @ mirror @ Affine.translation(-x, -y)).inverse()
    return inverse @ frame if inverse and frame else None


def _upright(images: Sequence[Image.Image], to_node: Affine, area: Rect) -> tuple[Sequence[Image.Image], Rect]:
    scale_x, scale_y = to_node.scale
    rotation = Affine(to_node.a / scale_x, to_node.b / scale_x, to_node.c / scale_y, to_node.d / scale_y)
    if rotation.a >= 0.9999 and rotation.d >= 0.9999:
        return images, area
    images = [turn(image, rotation) for image in images]
    if min(abs(rotation.a), abs(rotation.b)) <= 1e-4:
        return images, area
    whole = Rect(0, 0, *images[0].size)
    inked = reduce(Rect.union, (Rect.from_edges(*(image.getbbox() or whole.edges)) for image in images))
    unit = area.width / whole.width
    area = (Affine.translation(area.x, area.y) @ Affine.scaling(unit, unit)).bounds(inked)
    return [reframe(image, whole, inked) for image in images], area


def _unsquashed(posed: Posed, node: Node, squash: Affine) -> Posed:
    """So far the art and its placement have the proportions that the player sees, and the node's box has not."""
    images, placement, graphic, border = posed
    if graphic.mode in ("stretch", "filled") and not graphic.size_follows:
        # A stretched sprite can have any proportions, so it is fitted to the box as shown, and never resampled.
        return posed._replace(graphic=replace(graphic, box=squash.bounds(graphic.box or node.box), can_slice=False))
    grow = Affine.scaling(1 / squash.a, 1 / squash.d)
    area, body = (rect and grow.bounds(rect) for rect in (placement.area, placement.body))
    border = border and Border(*(round(edge * factor) for edge, factor in zip(border, grow.scale * 2, strict=True)))
    images = [resize(image, *grow.vector(*image.size)) for image in images]
    return Posed(images, placement._replace(area=area, body=body), graphic, border)
