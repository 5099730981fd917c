"""Pieces that end up away from where the design has them, and nodes that were carried along."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from statistics import median

from uipatch.engines.typesetting import typeset
from uipatch.model import Affine, Diagnostic, Field, Graphic, Label, Layer, Node, Rect
from uipatch.model.paths import listing
from uipatch.patch.findings.patched import MOST_LISTED, Patched, warning
from uipatch.patch.resolve import Task

_MOVED = 0.51
# In the root's units, or as a share of the piece: less than this is not seen without an overlay.
_NEAR, _NEAR_SHARE = 4.0, 0.02


def other_scale(patched: Patched) -> Iterator[Diagnostic]:
    """A root that stretches takes the design's size, though the game may be laid out at another resolution."""
    design, before, frame = patched.context.design, patched.before, patched.frame
    if not (design and frame and before.stretches) or patched.canvas or before.root.rect.size != design.size:
        return
    laid_out = f"The root stretches, so it was laid out at the design's {design.size.width:g} x {design.size.height:g}."
    game = patched.project.resolution()
    # With one side in common, the design shows the same game on a screen of another shape.
    if game and all(own != drawn for own, drawn in zip(game, design.size, strict=True)) and frame.a == 1:
        message = f"{laid_out} The project's resolution is {game.width:g} x {game.height:g}."
        remedy = f"Say `canvas: {game.width:g}x{game.height:g}` here or in uipatch.yaml."
        yield Diagnostic("other-scale", message, "warning", remedy)
    elif scale := _common_scale(patched, frame):
        message = f"{laid_out} Most of the images are about {scale:.2g} times the size of their layers."
        yield Diagnostic("other-scale", message, "warning", "Set `canvas` to the size that the game is laid out at.")


def _common_scale(patched: Patched, frame: Affine) -> float | None:
    """Of the nodes over their layers, if most agree on one that is far from 1."""
    before = patched.before
    drawn = {task.binding.layers: task.binding.node for task in patched.tasks if Field.SPRITE in task.fields}
    boxes = ((frame.bounds(own[0].rect), before.nodes[node.id].rect) for own, node in drawn.items() if len(own) == 1)
    ratios = [
        (old.width / new.width, old.height / new.height)
        for new, old in boxes
        if not (new.empty or old.empty or old.contains(before.root.rect))
    ]
    scale = median(*pair for pair in ratios) if ratios else 1
    agreeing = sum(all(abs(ratio / scale - 1) <= 0.12 for ratio in pair) for pair in ratios)
    return scale if not 0.8 <= scale <= 1.25 and agreeing >= max(3, len(ratios) / 2) else None


def off_design(patched: Patched) -> Iterator[Diagnostic]:
    laid_out = {task.binding.node.id for task in patched.tasks if {Field.POSITION, Field.SIZE} <= set(task.fields)}
    # A layer that serves several nodes is a picture of at most one.
    uses = Counter(task.binding.layers for task in patched.tasks if Field.SPRITE in task.fields)
    for task in patched.tasks:
        binding, node = task.binding, patched.after.nodes.get(task.binding.node.id)
        if not (node and binding.frame and binding.layers) or node.id in laid_out or not binding.layers[0].visible:
            continue
        if Field.SPRITE in task.fields and node.graphic and (binding.cell or uses[binding.layers] == 1):
            miss = _art_miss(patched, task, binding.frame, node, node.graphic)
        elif Field.TEXT in task.fields and node.label and binding.layers[0].type:
            miss = _text_miss(patched, binding.frame.bounds(binding.layers[0].rect), node, node.label)
        else:
            continue
        if miss and node.visible:
            message = f'"{node.path}" shows {miss} "{binding.layers[0].path}".'
            yield warning(task, node, "off-design", message, _remedy(task, node))


def _remedy(task: Task, node: Node) -> str:
    if Field.POSITION not in node.writable and Field.POSITION in node.limits:
        return node.limits[Field.POSITION]
    if "layout" in task.binding.options.assembler:
        return "Let `only` take `position` and `size`, to follow the design."
    return "Add `layout` to the piece's assemblers, to follow the design."


def _art_miss(patched: Patched, task: Task, frame: Affine, node: Node, graphic: Graphic) -> str | None:
    """A layer's box lacks its shadow and glow, so a node that is somewhat larger all round is where it should be."""
    binding, context = task.binding, patched.context
    left_out = binding.excluded | context.used | context.excluded
    drawn = reduce(Rect.union, (_art_box(layer, left_out) for layer in binding.layers))
    *_, document = binding.layers[0].lineage()
    wanted, actual = frame.bounds(drawn.intersection(document.rect)), node.transform.bounds(graphic.box or node.box)
    if wanted.empty or actual.empty:
        return None
    near = max(_NEAR, _NEAR_SHARE * max(wanted.size))
    shares = wanted.width / actual.width, wanted.height / actual.height
    is_cropped = drawn != drawn.intersection(document.rect)
    enlarged = not is_cropped and (min(shares) < 0.6 if graphic.mode == "sliced" else max(shares) < 0.5)
    if actual.grown(near).contains(wanted) and not enlarged:
        return None
    shift = _shift(actual.centre[0] - wanted.centre[0], actual.centre[1] - wanted.centre[1], near / 2)
    if not enlarged and wanted.width <= actual.width + near and wanted.height <= actual.height + near:
        return f"{shift} where the design has"
    size = f"at {actual.width:.0f} x {actual.height:.0f}"
    place = f", {shift} where" if shift else ", where"
    return f"{size}{place} the design has {wanted.width:.0f} x {wanted.height:.0f} for"


def _art_box(layer: Layer, left_out: frozenset[Layer]) -> Rect:
    if layer.kind != "group":
        return layer.rect
    parts = (c for c in layer.children if c.shown and not c.clipped and c not in left_out and c.type is None)
    return reduce(Rect.union, (_art_box(part, left_out) for part in parts), Rect(0, 0, 0, 0)).intersection(layer.rect)


def _text_miss(patched: Patched, ink: Rect, node: Node, label: Label) -> str | None:
    """The words and the font may differ from the design's, so text is in place if either end or its middle is."""
    block = typeset(label, node.box, patched.project.font(label.font))
    if block.rect.empty or ink.empty:
        return None
    actual = node.transform.bounds(block.rect)
    dx = min(actual.x - ink.x, actual.centre[0] - ink.centre[0], actual.right - ink.right, key=abs)
    dy = min(actual.y - ink.y, actual.centre[1] - ink.centre[1], key=abs)
    shift = _shift(dx, dy, max(_NEAR, block.size * node.transform.scale[1] / 2))
    return f"{shift} where the design has" if shift else None


def _shift(dx: float, dy: float, least: float) -> str:
    ways = ((dx, "left of", "right of"), (dy, "above", "below"))
    return " and ".join(f"{abs(d):.0f} {back if d < 0 else on}" for d, back, on in ways if abs(d) >= least)


def moved_along(patched: Patched) -> Iterator[Diagnostic]:
    placed = {node.id for node, _, _ in patched.changes(Field.POSITION, Field.SIZE, Field.TEXT, Field.FONT_SIZE)}
    placed |= {task.binding.node.id for task in patched.tasks if task.assembler.name == "layout"}
    moved = [
        node.path
        for node in patched.after.root.walk()
        if node.id not in placed and node not in patched.mounted and (old := patched.before.nodes.get(node.id))
        if max(abs(a - b) for a, b in zip(old.rect, node.rect, strict=True)) > _MOVED
    ]
    if moved:
        message = (
            f"These keep their stored values, but move or resize with what changed: {listing(moved, MOST_LISTED)}."
        )
        yield Diagnostic("moved-along", message, "note", "Give a `layout` piece to any that should not follow.")
