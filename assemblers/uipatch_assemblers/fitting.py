"""Fits art to a node without squashing it: by a 9-slice where the art can stretch, otherwise by padding."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image

from uipatch.design.finishing import reframe, resize
from uipatch.design.slicing import Band, border_of, find_bands, shrink, stretch
from uipatch.model import Border, Graphic, Node, Rect, Size, refuse

_CLEAR_SIDE = 4
_LARGEST_SIDE = 8192
# A plate that covers less of its node than this, on either axis, was drawn small in order to be stretched.
_LEAST_SHARE = 0.6


class Placement(NamedTuple):
    """What the frame says of the art; nothing, if it is unknown."""

    density: float | None = None
    """The art's pixels per unit of the node."""
    area: Rect | None = None
    """Where the design has the art, in the node's box."""
    sizes_node: bool = False
    """The piece's `layout` makes the node as large as the art."""
    body: Rect | None = None
    """As `area`, without shadows and glows."""


class Fitted(NamedTuple):
    images: Sequence[Image.Image]
    border: Border
    density: float


def clear_size(node: Node, graphic: Graphic) -> tuple[int, int]:
    if not graphic.size_follows:
        return _CLEAR_SIDE, _CLEAR_SIDE
    return _pixels(graphic.sprite.size if graphic.sprite and graphic.sprite.size else node.size, 1)


def fit(
    images: Sequence[Image.Image],
    placement: Placement,
    node: Node,
    graphic: Graphic,
    border: Border | None,
    keep_mode: bool,
) -> Fitted:
    """The images share a size, and come out sharing one. With `keep_mode`, the node's own sprite stays as it is."""
    graphic = _with_room(graphic, node, placement.area)
    box = graphic.box or node.box
    native = placement.density or 1.0
    width, height = images[0].size
    if placement.sizes_node or box.empty:
        box = Rect(0, 0, width / native, height / native)
    was_sliced = graphic.mode == "sliced" and (graphic.sprite is None or _has_edges(graphic))
    may_slice = (
        graphic.can_slice and graphic.mode != "filled" and (was_sliced or not (keep_mode or graphic.size_follows))
    )
    if border and (border.left + border.right >= width or border.top + border.bottom >= height):
        raise refuse("border-too-wide", f"`border` leaves no middle in art of {width} x {height} pixels.")

    in_place = None if placement.sizes_node else _in_place(placement.area, box)
    if in_place and was_sliced and border is None and min(_shares(in_place, box)) >= _LEAST_SHARE:
        images = [reframe(image, Rect(0, 0, width, height), _margins(in_place, box, native)) for image in images]
        (width, height), in_place = images[0].size, None
    same_shape = has_shape(Size(width, height), box.size)
    if border is None:
        stretches = was_sliced or not (same_shape or in_place or graphic.mode in ("fit", "native"))
        slices = _slices(images, box.size, native, was_sliced) if stretches else None
    else:
        slices = (border, _slice_density(Size(width, height), border, box.size, native)) if any(border) else None
    if slices:
        fitted = _sliced(images, *slices, node, graphic, box.size, may_slice, native)
        if fitted:
            return fitted
    own = Rect(0, 0, width, height)
    if in_place:
        frame = _margins(in_place, box, native)
    else:
        grow = max(width / box.width, height / box.height)
        frame = own if same_shape else _around(own, box.width * grow, box.height * grow)
    if frame == own:
        return _plain(images, node, graphic, box.size, placement.density)
    # Padded to the shape of a hairline, an icon would be millions of pixels long.
    shrink = min(1.0, max(_LARGEST_SIDE, width, height) / max(frame.size))
    own, frame = (Rect(*(value * shrink for value in rect)) for rect in (own, frame))
    padded = [reframe(resize(image, *own.size), own, frame) for image in images]
    return _plain(padded, node, graphic, box.size, placement.density and placement.density * shrink)


def _with_room(graphic: Graphic, node: Node, area: Rect | None) -> Graphic:
    """An old image that is not stretched may fill only a corner of its node. New art may use the rest."""
    if graphic.mode in ("native", "fit") and graphic.box and area and not graphic.size_follows:
        outgrows = node.box.grown(0.51).contains(area) and not graphic.box.grown(0.51).contains(area)
        return replace(graphic, box=None) if outgrows else graphic
    return graphic


def _has_edges(graphic: Graphic) -> bool:
    """Editors leave plain icons marked as sliced; only a border, or a built-in sprite, shows that it was meant."""
    return graphic.sprite is not None and (graphic.sprite.file is None or any(graphic.sprite.border))


def has_shape(art: Size, box: Size) -> bool:
    """Within a pixel, or a hundredth."""
    grow = max(art.width / box.width, art.height / box.height)
    slack = max(box.width * grow - art.width, box.height * grow - art.height)
    return slack <= max(1.0, min(art) / 100)


def _in_place(area: Rect | None, box: Rect) -> Rect | None:
    """The art's area, if the designer drew it inside the node's box and smaller, as an icon in its margins."""
    if area is None or not box.grown(0.51).contains(area) or area.grown(0.51).contains(box):
        return None
    return area if max(_shares(area, box)) >= 0.5 else None


def _shares(area: Rect, box: Rect) -> tuple[float, float]:
    return area.width / box.width, area.height / box.height


def _margins(area: Rect, box: Rect, native: float) -> Rect:
    """The node's box, in the pixels of art that lies at `area`."""
    return Rect(*(value * native for value in box.moved(-area.x, -area.y)))


def _around(box: Rect, width: float, height: float) -> Rect:
    return Rect(box.centre[0] - width / 2, box.centre[1] - height / 2, width, height)


def _slices(images: Sequence[Image.Image], box: Size, native: float, was_sliced: bool) -> tuple[Border, float] | None:
    """A border that lets the art fill the box, and the pixels per unit to draw it at."""

    def usable(band: Band | None) -> Band | None:
        # Where the old art was plain, only a plate stretches: a sword's straight blade must not grow.
        return band if band and (was_sliced or band.length * 2 >= sum(band)) else None

    border = border_of(*map(usable, find_bands(images)))
    if not any(border):
        return None
    art = Size(*images[0].size)
    density = _slice_density(art, border, box, native)
    rigid = [(art.width, box.width)] if not border.left else [(art.height, box.height)] if not border.top else []
    return (border, density) if all(abs(pixels - units * density) <= 1 for pixels, units in rigid) else None


def _slice_density(art: Size, border: Border, box: Size, native: float) -> float:
    """An axis with no border has to fit as it is, and the borders have to fit on the other."""
    across, down = border.left + border.right, border.top + border.bottom
    if not (across and down):
        pixels, units = (art.height, box.height) if across else (art.width, box.width)
        native = native if abs(pixels - units * native) <= 1 else pixels / units
    return max(native, across / box.width, down / box.height)


def _sliced(
    images: Sequence[Image.Image],
    border: Border,
    density: float,
    node: Node,
    graphic: Graphic,
    box: Size,
    may_slice: bool,
    native: float,
) -> Fitted | None:
    if not may_slice:
        if max(box) * density > _LARGEST_SIDE:
            return None
        return _plain([stretch(image, border, _pixels(box, density)) for image in images], node, graphic, box, native)
    wanted = graphic.density
    if graphic.any_density and not graphic.size_follows:
        # Keep the density that a 2x design comes down to, whatever the fit added to it.
        wanted = density * min(1.0, max(graphic.density, *node.transform.scale) / native)
    images, border = _rescaled(images, border, wanted / density)
    if graphic.size_follows:
        return Fitted([stretch(image, border, _pixels(box, wanted)) for image in images], border, wanted)
    return Fitted([shrink(image, border) for image in images], border, wanted)


def _rescaled(images: Sequence[Image.Image], border: Border, scale: float) -> tuple[Sequence[Image.Image], Border]:
    width, height = images[0].size
    size = _pixels(Size(width, height), scale)
    if size == (width, height):
        return images, border

    def edges(before: int, after: int, length: int) -> tuple[int, int]:
        # Resampling smears an edge by a pixel, which has to stay out of the middle.
        before, after = (round(edge * scale) + 1 if edge else 0 for edge in (before, after))
        excess = max(0, before + after + 1 - length)
        return max(0, before - (excess + 1) // 2), max(0, after - excess // 2)

    left, right = edges(border.left, border.right, size[0])
    top, bottom = edges(border.top, border.bottom, size[1])
    return [resize(image, *size) for image in images], Border(left, top, right, bottom)


def _plain(images: Sequence[Image.Image], node: Node, graphic: Graphic, box: Size, native: float | None) -> Fitted:
    """The images already have the box's shape; this settles their resolution."""
    size = images[0].size
    if graphic.size_follows or graphic.mode == "native":
        size = _pixels(box, graphic.density)
    elif native is not None:
        # A 2x design comes down to the canvas's resolution, but never below that of the art that it replaces.
        old = graphic.sprite.size if graphic.sprite and graphic.mode != "sliced" else None
        sharpness = min(old.width / box.width, old.height / box.height) if old else 0
        scale = max(sharpness, *node.transform.scale) / native
        size = _pixels(Size(*size), scale) if scale < 0.95 else size
    density = size[0] / box.width if graphic.any_density else graphic.density
    return Fitted([image if image.size == size else resize(image, *size) for image in images], Border(), density)


def _pixels(size: Size, density: float) -> tuple[int, int]:
    width, height = (max(1, round(side * density)) for side in size)
    if max(width, height) > 2 * _LARGEST_SIDE:
        raise refuse("sprite-too-large", f"The sprite would be {width} x {height} pixels, more than engines load.")
    return width, height
