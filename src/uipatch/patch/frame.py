"""Where the design lies on the prefab."""

from uipatch.blueprint.schema import Frame
from uipatch.model import Affine, Diagnostic, Layer, Node, Rect, refuse
from uipatch.model.paths import find


def find_frame(frame: Frame | None, root: Node, document: Layer) -> tuple[Affine | None, list[Diagnostic]]:
    """The map from the design's pixels to the root's units; None if it cannot be known."""
    if frame is None:
        return (_mapping(document.rect, root.rect) if _alike(document.rect, root.rect, 0.01) else None), []
    node = find(root, frame.node, "node")
    if frame.scale:
        to_origin = Affine.translation(-frame.origin[0], -frame.origin[1])
        return Affine(frame.scale, 0, 0, frame.scale, node.rect.x, node.rect.y) @ to_origin, []
    layer = find(document, frame.layer or ".", "layer")
    for member, rect in ((layer, layer.rect), (node, node.rect)):
        if rect.empty:
            raise refuse("frame-empty", f'"{member.path}" has no size, so it cannot be the frame.')
    mapping = _mapping(layer.rect, node.rect)
    if _alike(layer.rect, node.rect, 0.05):
        return mapping, []
    message = (
        f'The frame\'s layer is {layer.rect.width:g} x {layer.rect.height:g} and "{node.path}" is '
        f"{node.rect.width:g} x {node.rect.height:g}, so positions are scaled unevenly."
    )
    return mapping, [Diagnostic("frame-uneven", message, "warning", "If the window changed shape, give `scale`.")]


def _alike(a: Rect, b: Rect, tolerance: float) -> bool:
    """A small design cannot come nearer than half of one of its pixels."""
    if a.empty or b.empty:
        return False
    return abs(a.width * b.height / (a.height * b.width) - 1) <= max(tolerance, 0.5 / min(a.size))


def _mapping(design: Rect, node: Rect) -> Affine:
    scaled = Affine(node.width / design.width, 0, 0, node.height / design.height, node.x, node.y)
    return scaled @ Affine.translation(-design.x, -design.y)
