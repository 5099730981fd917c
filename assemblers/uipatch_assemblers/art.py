"""Gathers a piece's pixels: its source, states and frames, registered with each other."""

import io
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from uipatch.assembly import Art, Binding, Context, Proposal
from uipatch.design.finishing import reframe
from uipatch.model import Border, Diagnostic, Field, Graphic, Layer, Node, Rect, refuse
from uipatch.workspace import read_input
from uipatch_assemblers.fitting import Placement, clear_size, fit
from uipatch_assemblers.posing import overlap, pose

_NORMAL = (Field.SPRITE, "")
_LARGEST_SIDE, _MOST_PIXELS = 16384, 8192 * 8192
# Art that keeps this share of its size, or loses under this many units, still looks like the design.
_LEAST_BODY, _UNSEEN = 0.9, 4


class _Part(NamedTuple):
    image: Image.Image
    box: Rect
    body: Rect


@dataclass(frozen=True)
class Sheet:
    """A piece's images, all of one size, by field and detail."""

    images: dict[tuple[Field, str], Image.Image]
    box: Rect
    """Where they lie in the design."""
    body: Rect
    """The first one's box without its shadows and glows."""
    diagnostics: Sequence[Diagnostic]


def sprites(binding: Binding[Any], node: Node, context: Context) -> Iterator[Proposal | Diagnostic]:
    """A proposal on the node for each of the piece's images."""
    graphic = node.graphic or Graphic()
    if getattr(binding.options, "clear", False):
        blank = Image.new("RGBA", clear_size(node, graphic))
        yield Proposal(node, Field.SPRITE, Art(blank, "clear", density=graphic.density))
    sheet = gather(binding, context)
    if sheet is None:
        return
    yield from sheet.diagnostics
    images, placement, graphic, border = pose(
        list(sheet.images.values()), sheet.box, sheet.body, binding, node, graphic
    )
    finished, border, density = fit(images, placement, node, graphic, border, keep_mode=_NORMAL not in sheet.images)
    if _NORMAL in sheet.images and binding.layers and binding.layers[0].visible and node.visible:
        yield from _crowded(node, graphic.box or node.box, placement, border)
    for (field, detail), image in zip(sheet.images, finished, strict=True):
        layers = binding.variants.get((field, detail), binding.layers)
        source = layers[0] if layers else None
        name = source.name if source else Path(binding.options.file).stem
        if node.name.casefold() not in name.casefold():
            name = f"{node.name[:24]} {name}"
        art = Art(image, name, border, density, binding.options.border is not None)
        yield Proposal(node, field, art, source, detail)


def gather(binding: Binding[Any], context: Context) -> Sheet | None:
    """None if the piece names no pixels."""
    parts: dict[tuple[Field, str], _Part] = {}
    diagnostics: list[Diagnostic] = []
    wanted = ({_NORMAL: binding.layers} if binding.layers else {}) | dict(binding.variants)
    if file := getattr(binding.options, "file", None):
        image = _open_image(context.folder / file)
        box = Rect(0, 0, *image.size)
        box = box.moved(*_centring(box, binding.layers[0].rect)) if binding.layers else box
        parts[_NORMAL] = _Part(image, box, box)
        wanted.pop(_NORMAL, None)
    # Where the prefab clips the node itself, as in a scroll view, a group's mask would leave half a cell for good.
    clipped = any(above.clips for above in binding.node.lineage() if above is not binding.node)
    canvas = context.design.root.rect if context.design else Rect(0, 0, 0, 0)
    overruns = binding.frame is not None and not binding.frame.bounds(canvas).grown(1).contains(binding.node.rect)
    overscan = overruns or "layout" in binding.options.assembler
    for key, layers in wanted.items():
        assert context.design is not None
        without = _left_out(binding, layers, context)
        cutout = context.design.cut(
            layers, without=without, text=binding.options.bake_text, group_masks=not clipped, overscan=overscan
        )
        body = reduce(Rect.union, (layer.rect for layer in layers)).intersection(cutout.box)
        parts[key] = _Part(cutout.image, cutout.box, cutout.box if body.empty else body)
        diagnostics += cutout.diagnostics
    if not parts:
        return None
    first = next(iter(parts.values()))
    # States are either stacked in place, which keeps a pressed button's dip, or laid out side by side.
    boxes = {
        key: part.box if overlap(part.box, first.box) else part.box.moved(*_centring(part.body, first.body))
        for key, part in parts.items()
    }
    whole = reduce(Rect.union, boxes.values())
    whole = whole if overscan or not binding.layers else _on_canvas(whole, canvas)
    images = {
        key: image if boxes[key] == whole else reframe(image, boxes[key], whole) for key, (image, _, _) in parts.items()
    }
    return Sheet(images, whole, first.body, diagnostics)


def _left_out(binding: Binding[Any], layers: Sequence[Layer], context: Context) -> frozenset[Layer]:
    """Excluded layers and those of other pieces, as far as they could be in this sprite."""
    return frozenset(
        layer
        for layer in carried_by(layers)
        if layer in context.used or layer in context.excluded or layer in binding.excluded
    )


def carried_by(layers: Sequence[Layer]) -> set[Layer]:
    """What a sprite of these layers also takes in: all that is inside them or clipped to them."""
    near = {*top.walk() for layer in layers for top in (layer, *clipped_to(layer))}
    return near - {*layer.lineage() for layer in layers}


def clipped_to(base: Layer) -> Iterator[Layer]:
    siblings = base.parent.children if base.parent and not base.clipped else [base]
    for layer in reversed(siblings[: siblings.index(base)]):
        if not layer.clipped:
            return
        yield layer


def _centring(box: Rect, on: Rect) -> tuple[int, int]:
    return round(on.centre[0] - box.centre[0]), round(on.centre[1] - box.centre[1])


def _on_canvas(box: Rect, canvas: Rect) -> Rect:
    """A backdrop or a band that is painted past both edges of the canvas is cut to them."""
    shown = box.intersection(canvas)
    return shown if (shown.width == canvas.width or shown.height == canvas.height) and not shown.empty else box


def _crowded(node: Node, box: Rect, placement: Placement, border: Border) -> Iterator[Diagnostic]:
    """The body fits the node, but has to share it with its effects. A body that does not fit has its own finding."""
    area, body = placement.area, placement.body
    if placement.sizes_node or area is None or body is None or body.empty or not box.grown(1).contains(body):
        return
    shrink = min(1.0, box.width / area.width, box.height / area.height)
    shown = [
        side - max(0, whole - room) if any(border) else side * shrink
        for side, whole, room in zip(body.size, area.size, box.size, strict=True)
    ]
    if any(now < min(_LEAST_BODY * side, side - _UNSEEN) for now, side in zip(shown, body.size, strict=True)):
        message = (
            f'"{node.path}" shows its art at about {shown[0]:.0f} x {shown[1]:.0f}, where the design has '
            f"{body.width:.0f} x {body.height:.0f}, since its shadow or glow has to fit inside the node too."
        )
        remedy = "Add `layout` to the piece's assemblers, so that the node grows to hold them."
        yield Diagnostic("off-design", message, "warning", remedy, node=node.path)


def _open_image(path: Path) -> Image.Image:
    limit = f"{_LARGEST_SIDE} pixels on a side, or {_MOST_PIXELS // 10**6} million in all"
    too_large = refuse("image-too-large", f"{path.name} is over {limit}.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(read_input(path))) as image:
            if max(image.size) > _LARGEST_SIDE or image.width * image.height > _MOST_PIXELS:
                raise too_large
            return image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except OSError, SyntaxError, ValueError:
        raise refuse("image-unreadable", f"{path.name} is not an image, or is damaged.") from None
