"""What no piece takes: layers to exclude or list, and nodes to keep or ask about."""

import re
from collections.abc import Iterator, Mapping, Set

from uipatch.draft.deciding import Choice
from uipatch.draft.names import is_guide
from uipatch.draft.sources import is_art, is_backdrop, overlap, page
from uipatch.draft.targets import Target
from uipatch.model import Field, Layer, Node, Sprite
from uipatch_assemblers.cells import stem

_NOTIFICATION = re.compile("red(dot|point)|notification(dot|badge)|红点|紅點")


def exclusions(group: Layer, needed: Set[Layer]) -> Iterator[tuple[Layer, str]]:
    """With the reason for each. `needed` holds the layers that pieces and questions use, and the groups round them."""
    for layer in group.children:
        if layer not in needed and is_guide(layer.name):
            yield layer, "named as a guide or mock-up"
        elif layer not in needed and is_art(layer) and layer.visible and not layer.clipped and is_backdrop(layer):
            yield layer, "covers the screen, and no node matches it"
        elif layer not in needed and is_art(layer) and _is_rule(layer):
            yield layer, "a line across the screen"
        else:
            yield from exclusions(layer, needed)


def unmatched_layers(group: Layer, needed: Set[Layer], excluded: Set[Layer]) -> Iterator[Layer]:
    """The outermost ones that show."""
    for layer in group.children:
        if layer in needed:
            yield from unmatched_layers(layer, needed, excluded)
        elif any(
            below.visible and below not in excluded and not below.clipped and (is_art(below) or below.type)
            for below in layer.walk()
        ):
            yield layer


def keepers(node: Node, needed: Set[Node]) -> Iterator[tuple[Node, str]]:
    """Nodes that a reskin seldom wants changed, each with why. `needed` holds the targets and their ancestors."""
    for child in node.children:
        if child not in needed and (reason := _why_keep(child)):
            yield child, reason
        else:
            yield from keepers(child, needed)


def twin_options(unmatched: list[Target], bound: Mapping[Target, Choice]) -> dict[Target, list[Choice]]:
    """A node that the design does not show may still want the new art of one that wore the same old art."""
    wearers: dict[Sprite, list[Target]] = {}
    for target in bound:
        if sprite := _sprite(target):
            wearers.setdefault(sprite, []).append(target)
    options = {}
    for target in unmatched:
        sprite = _sprite(target)
        twin = next((other for other in wearers.get(sprite, ()) if _alike(other, target)), None) if sprite else None
        if twin:
            choice, reason = bound[twin], f"not in the design, but it wears the same old art as {twin.node.path}"
            options[target] = [Choice(choice.layers, choice.leaves, target.box, 0.5, reason)]
    return options


def _sprite(target: Target) -> Sprite | None:
    graphic = target.node.graphic
    worn = target.role == "image" and not target.blank and graphic and graphic.sprite and graphic.sprite.file
    return graphic.sprite if graphic and worn else None


def _alike(a: Target, b: Target) -> bool:
    tints = {target.node.graphic.tint for target in (a, b) if target.node.graphic}
    return len(tints) == 1 and overlap(a.box._replace(x=0, y=0), b.box._replace(x=0, y=0)) > 0.9


def _is_rule(layer: Layer) -> bool:
    (width, height), canvas = layer.rect.size, page(layer).rect
    return (height <= 2 and width >= canvas.width) or (width <= 2 and height >= canvas.height)


def _why_keep(node: Node) -> str | None:
    if _NOTIFICATION.search(stem(node.name)):
        return "a notification mark, which the whole game shares"
    if any(Field.SPRITE in below.writable or below.label for child in node.children for below in child.walk()):
        return None
    if Field.SPRITE in node.animated:
        return f'the animation "{node.animated[Field.SPRITE]}" sets its sprite'
    return node.graphic.unseen if node.graphic and Field.SPRITE in node.writable and not node.label else None
