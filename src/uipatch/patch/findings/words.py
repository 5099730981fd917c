"""Text that no longer fits, or that its font cannot show."""

from collections.abc import Iterator

from uipatch.engines.typesetting import shown_words, typeset
from uipatch.model import Diagnostic, Field, Node, Rect
from uipatch.patch.findings.patched import Patched, warning
from uipatch.patch.resolve import Task
from uipatch_assemblers.text import type_layer

# Shares of the font size. A line's box is taller than its ink, and a glyph's is a little wider.
_SLACK_ACROSS, _SLACK_DOWN = 0.1, 0.3
# A share of the text's width, where a font that is not in the project had to be measured by a stand-in.
_GUESSWORK = 0.05


def overflowing(patched: Patched) -> Iterator[Diagnostic]:
    """Many labels overflow their own box by design, so only a room that held the old words counts."""
    unwrapped = dict(filter(None, (_unwrapped(patched, task) for task in patched.tasks)))
    yield from unwrapped.values()
    changed = patched.changes(Field.TEXT, Field.FONT, Field.FONT_SIZE, Field.SIZE)
    for node, task in {node: task for node, _, task in changed if node.label}.items():
        if node in unwrapped:
            continue
        backing = next((above for above in node.lineage() if above.graphic or above.clips), node)
        for room in dict.fromkeys((node, backing)):
            excess = _excess(patched, node, room)
            if excess and not _excess(patched, patched.before.nodes[node.id], patched.before.nodes[room.id]):
                place = "its box" if room is node else f'"{room.path}"'
                message = f'The text of "{node.path}" runs {excess} {place}, and will spill out or be cut off.'
                remedy = "Shorten it, move or size the label with `layout`, or keep the old `font_size` with `only`."
                yield warning(task, node, "text-overflow", message, remedy)
                break


def _unwrapped(patched: Patched, task: Task) -> tuple[Node, Diagnostic] | None:
    """A paragraph that needs its box to break its lines, on a label that breaks none."""
    binding, node = task.binding, patched.after.nodes.get(task.binding.node.id)
    if not (node and node.label and binding.layers) or node.label.wraps:
        return None
    if Field.TEXT in task.fields:
        layer = type_layer(binding.layers, patched.context.excluded | binding.excluded)
    elif Field.SIZE in task.fields:
        layer = binding.layers[0]
    else:
        return None
    setting, font, scale = layer.type, patched.project.font(node.label.font), node.transform.scale[0]
    if not (setting and setting.box and setting.main_run) or setting.vertical:
        return None
    size = setting.main_run.size
    if binding.frame and not binding.collapses(scale):
        size = node.label.font_size * scale / binding.frame.scale[0]
    widest = max(map(font.width, shown_words(node.label).split("\n"))) * size
    if widest <= setting.box.width * (1 + _GUESSWORK) + _SLACK_ACROSS * size:
        return None
    message = (
        f'"{node.path}" does not wrap, so the paragraph "{layer.path}" runs {widest:.0f} pixels wide on it, '
        f"where the design's box is {setting.box.width:.0f}."
    )
    remedy = "Switch word wrap on for the label in the reference, or break the lines by hand in the design."
    return node, warning(task, node, "text-not-wrapped", message, remedy)


def _excess(patched: Patched, node: Node, room: Node) -> str | None:
    to_room = room.transform.inverse()
    if node.label is None or to_room is None:
        return None
    font = patched.project.font(node.label.font)
    block = typeset(node.label, node.box, font)
    text, (scale_x, scale_y) = (to_room @ node.transform).bounds(block.rect), (to_room @ node.transform).scale
    box = node.label.box or node.box if room is node else room.box
    across, down = _overhang(text, box)
    if across > _SLACK_ACROSS * block.size * scale_x + (0 if font.known else _GUESSWORK * text.width):
        return f"{across:.0f} past the sides of"
    return (
        f"{down:.0f} past the top or bottom of"
        if down > _SLACK_DOWN * block.size * scale_y and not text.empty
        else None
    )


def _overhang(text: Rect, box: Rect) -> tuple[float, float]:
    across = max(0, box.x - text.x) + max(0, text.right - box.right)
    return across, max(0, box.y - text.y) + max(0, text.bottom - box.bottom)


def missing_glyphs(patched: Patched) -> Iterator[Diagnostic]:
    for node, _, task in patched.changes(Field.TEXT, Field.FONT):
        if node.label:
            font = patched.project.font(node.label.font)
            shown = "".join(line.text for line in typeset(node.label, node.box, font).lines)
            if missing := font.missing(shown):
                message = (
                    f'"{node.path}" will show boxes, gaps or another font for "{missing}", '
                    f"which {node.label.font or 'the default font'} lacks."
                )
                remedy = f'Map the design\'s font to one that has "{missing}", under `fonts` in uipatch.yaml.'
                yield warning(task, node, "missing-glyphs", message, remedy)
