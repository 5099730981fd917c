"""Gathers a piece's pixels: its source, states and frames, registered with each other and upright for the node."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from uipatch.assembly import Art, Binding, Context, Proposal
from uipatch.design.finishing import reframe, turn
from uipatch.model import Affine, Border, Diagnostic, Field, Graphic, Layer, Node, Rect, refuse
from uipatch.workspace import read_input
from uipatch_assemblers.fitting import Placement, clear_size, fit

_NORMAL = (Field.SPRITE, "")
_LARGEST_SIDE = 16384


@dataclass(frozen=True)
class Sheet:
    """A piece's images, all of one size, by field and detail."""

    images: dict[tuple[Field, str], Image.Image]
    box: Rect
    """Where they lie in the design."""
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
    images, placement = _upright(sheet, binding, node, graphic)
    border = binding.options.border and Border(*binding.options.border)
    finished, border, density = fit(images, placement, node, graphic, border, keep_mode=_NORMAL not in sheet.images)
    for (field, detail), image in zip(sheet.images, finished, strict=True):
        layers = binding.variants.get((field, detail), binding.layers)
        source = layers[0] if layers else None
        name = source.name if source else Path(binding.options.file).stem
        if node.name.casefold() not in name.casefold():
            name = f"{node.name[:24]} {name}"
        yield Proposal(node, field, Art(image, name, border, density), source, detail)


def gather(binding: Binding[Any], context: Context) -> Sheet | None:
    """None if the piece names no pixels."""
    parts: dict[tuple[Field, str], tuple[Image.Image, Rect]] = {}
    diagnostics: list[Diagnostic] = []
    wanted = ({_NORMAL: binding.layers} if binding.layers else {}) | dict(binding.variants)
    if file := getattr(binding.options, "file", None):
        image = _open_image(context.folder / file)
        box = Rect(0, 0, *image.size)
        parts[_NORMAL] = image, _centred(box, binding.layers[0].rect) if binding.layers else box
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
        parts[key] = cutout.image, cutout.box
        diagnostics += cutout.diagnostics
    if not parts:
        return None
    _, first = next(iter(parts.values()))
    # States are either stacked in place, which keeps a pressed button's dip, or laid out side by side.
    boxes = {key: box if _overlap(box, first) else _centred(box, first) for key, (_, box) in parts.items()}
    whole = first
    for box in boxes.values():
        whole = whole.union(box)
    whole = whole if overscan or not binding.layers else _on_canvas(whole, canvas)
    images = {
        key: image if boxes[key] == whole else reframe(image, boxes[key], whole) for key, (image, _) in parts.items()
    }
    return Sheet(images, whole, diagnostics)


def _left_out(binding: Binding[Any], layers: Sequence[Layer], context: Context) -> frozenset[Layer]:
    """Excluded layers and those of other pieces, as far as they could be in this sprite."""
    own = {member for layer in layers for member in layer.lineage()}
    near = [below for layer in layers for top in (layer, *clipped_to(layer)) for below in top.walk()]
    return frozenset(
        layer
        for layer in near
        if layer not in own and (layer in context.used or layer in context.excluded or layer in binding.excluded)
    )


def clipped_to(base: Layer) -> Iterator[Layer]:
    siblings = base.parent.children if base.parent and not base.clipped else [base]
    for layer in reversed(siblings[: siblings.index(base)]):
        if not layer.clipped:
            return
        yield layer


def _overlap(a: Rect, b: Rect) -> bool:
    return a.intersection(b).area * 2 >= min(a.area, b.area) > 0


def _centred(box: Rect, on: Rect) -> Rect:
    return box.moved(round(on.centre[0] - box.centre[0]), round(on.centre[1] - box.centre[1]))


def _on_canvas(box: Rect, canvas: Rect) -> Rect:
    """A backdrop or a band that is painted past both edges of the canvas is cut to them."""
    shown = box.intersection(canvas)
    return shown if (shown.width == canvas.width or shown.height == canvas.height) and not shown.empty else box


def _upright(sheet: Sheet, binding: Binding[Any], node: Node, graphic: Graphic) -> tuple[list[Image.Image], Placement]:
    """The design shows the node rotated and mirrored, and the engine will do that again, so it is undone here."""
    images = list(sheet.images.values())
    box = graphic.box or node.box
    mirror = Affine.scaling(*(-1 if flipped else 1 for flipped in graphic.flip))
    about_centre = Affine.translation(*box.centre) @ mirror @ Affine.translation(-box.centre[0], -box.centre[1])
    to_node = (node.transform @ about_centre).inverse()
    if binding.frame is None or to_node is None:
        return images, Placement()
    to_node = to_node @ binding.frame
    scale_x, scale_y = to_node.scale
    laid_out = "layout" in binding.options.assembler and binding.allows(Field.SIZE)
    placement = Placement(density=2 / (scale_x + scale_y), sizes_node=laid_out)
    if not binding.layers or not _overlap(binding.frame.bounds(sheet.box), node.rect):
        return images, placement  # Art from elsewhere on the canvas is not a picture of this node.
    rotation = Affine(to_node.a / scale_x, to_node.b / scale_x, to_node.c / scale_y, to_node.d / scale_y)
    area = to_node.bounds(sheet.box)
    if rotation.a < 0.9999 or rotation.d < 0.9999:
        images = [turn(image, rotation) for image in images]
        inked = Rect.from_edges(*(images[0].getbbox() or (0, 0, *images[0].size)))
        if len(images) == 1 and min(abs(rotation.a), abs(rotation.b)) > 1e-4:
            unit = area.width / images[0].width
            area = (Affine.translation(area.x, area.y) @ Affine.scaling(unit, unit)).bounds(inked)
            images = [reframe(images[0], Rect(0, 0, *images[0].size), inked)]
    return images, placement._replace(area=area)


def _open_image(path: Path) -> Image.Image:
    try:
        with Image.open(io.BytesIO(read_input(path))) as image:
            if max(image.size) > _LARGEST_SIDE:
                raise refuse("image-too-large", f"{path.name} is over {_LARGEST_SIDE} pixels on a side.")
            return image.convert("RGBA")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise refuse("image-unreadable", f"{path.name} is not an image, or is damaged.") from None
