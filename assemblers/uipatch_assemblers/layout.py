"""`layout`: where a node is and how large. Never its anchors, pivot, rotation, scale, parent or order.

It proposes only what is still off, so asking it again after a splice shows whether the values held.
"""

import math
from collections.abc import Iterator
from functools import reduce

from uipatch.assembly import Assembler, Binding, Context, Options, Phase, Proposal
from uipatch.model import Affine, Diagnostic, Field, Label, Layer, Node, Rect, Shift, Size, TypeSetting, refuse
from uipatch_assemblers.text import ALIGN_SHARE, type_layer, vertical_text
lazy from uipatch_assemblers.art import gather

# In the root's units. Layers lie on whole pixels, and some engines keep whole numbers.
_CLOSE_ENOUGH = 0.51
_VALIGN_SHARE = {"top": 0, "middle": 0.5, "bottom": 1}

_Point = tuple[float, float]


class LayoutAssembler(Assembler[Options]):
    name = "layout"
    fields = (Field.POSITION, Field.SIZE)
    options = Options
    phase = Phase.LAYOUT

    def accepts(self, node: Node) -> bool:
        return not node.writable.isdisjoint(self.fields)

    def propose(self, binding: Binding[Options], node: Node, context: Context) -> Iterator[Proposal | Diagnostic]:
        if binding.frame is None:
            remedy = "Add `frame: {layer: ..., node: ...}`, naming a layer whose box is that node's rectangle."
            raise refuse("frame-unknown", "`layout` needs a frame: the design is not the shape of the root.", remedy)
        to_parent = node.parent.transform.inverse() if node.parent else Affine()
        scale_x, scale_y = node.transform.scale
        if to_parent is None or binding.collapses(min(scale_x, scale_y)):
            raise refuse("zero-scale", f'"{node.path}" is saved at or near scale 0, so it has no place yet.')
        layer = binding.layers[0]
        if "text" in binding.options.assembler and node.graphic is None:
            layer = type_layer(binding.layers, context.excluded | binding.excluded)
        setting = None if node.id in context.painters else layer.type
        if node.label and setting and setting.vertical:
            yield vertical_text(layer, node, "takes no size from it: `layout` only centres the label on the column")
            size, anchor, goal = node.size, node.box.centre, binding.frame.bounds(layer.rect).centre
        elif node.label and setting:
            size, anchor, goal = _text_goal(binding.frame, layer, setting, node, node.label, context)
        else:
            rect = binding.frame.bounds(_design_box(binding, context))
            size, anchor, goal = _local_size(rect, node), node.box.centre, rect.centre
        wider, taller = (size.width - node.size.width) * scale_x, (size.height - node.size.height) * scale_y
        if max(abs(wider), abs(taller)) > _CLOSE_ENOUGH:
            width = round(size.width, 2) if abs(wider) > _CLOSE_ENOUGH else node.size.width
            height = round(size.height, 2) if abs(taller) > _CLOSE_ENOUGH else node.size.height
            yield Proposal(node, Field.SIZE, Size(width, height), layer)
        x, y = node.transform.point(*anchor)
        dx, dy = (miss if abs(miss) > _CLOSE_ENOUGH else 0.0 for miss in (goal[0] - x, goal[1] - y))
        if dx or dy:
            yield Proposal(node, Field.POSITION, Shift(*(round(d, 2) for d in to_parent.vector(dx, dy))), layer)


def _design_box(binding: Binding[Options], context: Context) -> Rect:
    """With new art, the sprite's own box, shadow and all, so that the art lands where the designer put it."""
    painter = context.painters.get(binding.node.id)
    if painter and painter.layers == binding.layers:
        # Layout is asked several times, and a large sprite is not kept in between.
        if binding.node.id not in context.painted_boxes:
            sheet = gather(painter, context)
            context.painted_boxes[binding.node.id] = sheet.box if sheet else None
        if painted := context.painted_boxes[binding.node.id]:
            return painted
    excluded = context.excluded | binding.excluded
    box = reduce(Rect.union, (_content_box(layer, excluded) for layer in binding.layers))
    if box.empty:
        raise refuse("empty-layer", f'"{binding.layers[0].path}" shows nothing, so it gives no rectangle.')
    return box


def _content_box(layer: Layer, excluded: frozenset[Layer]) -> Rect:
    if layer.kind != "group" or excluded.isdisjoint(layer.walk()):
        return layer.rect
    content = (child for child in layer.children if child.shown and not child.clipped and child not in excluded)
    return reduce(Rect.union, (_content_box(child, excluded) for child in content), Rect(0, 0, 0, 0))


def _local_size(rect: Rect, node: Node) -> Size:
    """The box round a slanted node does not tell its size, so that one is only moved."""
    transform = node.transform
    scale_x, scale_y = transform.scale
    if abs(transform.b) < 1e-3 * scale_x:
        return Size(rect.width / scale_x, rect.height / scale_y)
    if abs(transform.a) < 1e-3 * scale_x:
        return Size(rect.height / scale_x, rect.width / scale_y)
    return node.size


def _text_goal(
    frame: Affine, layer: Layer, setting: TypeSetting, node: Node, label: Label, context: Context
) -> tuple[Size, _Point, _Point]:
    """The label's size, a point of its text, and where the design has that point. The ink's box is not the text's."""
    font, box = context.font(label.font), label.box or node.box
    wraps = setting.box and label.wraps and label.font_size
    lines = font.wrap(setting.text, box.width / label.font_size if wraps else None)
    step = label.line_height or font.line_height * label.font_size
    block = (font.ascent + font.descent) * label.font_size + (len(lines) - 1) * step
    share = ALIGN_SHARE[label.align]
    x, top = box.x + box.width * share, box.y + (box.height - block) * _VALIGN_SHARE[label.valign]
    if setting.box:
        needed = _local_size(frame.bounds(setting.box), node)
        anchor, goal = (x, top), (setting.box.x + setting.box.width * share, setting.box.y)
        # Lines that cannot wrap may hold the label wider than the paragraph. A finding says so.
        takes_box = label.wraps or max(map(font.width, label.text.split("\n"))) * label.font_size <= needed.width
    else:
        takes_box = False
        # Point text has no box, so the label keeps its own, grown if the words would wrap or be cut off.
        words = max(map(font.width, lines)) * label.font_size
        needed = Size(
            *(math.ceil(want + 2) if want > has + 1 else has for want, has in ((words, box.width), (block, box.height)))
        )
        edge = setting.anchor[0] if label.align == setting.align else layer.rect.x + layer.rect.width * share
        anchor, goal = (x, top + font.ascent * label.font_size), (edge, setting.anchor[1])
    size = Size(node.size.width + needed.width - box.width, node.size.height + needed.height - box.height)
    sizes_itself = Field.SIZE not in node.writable or (Field.SIZE in node.limits and not takes_box)
    return node.size if sizes_itself else size, anchor, frame.point(*goal)
