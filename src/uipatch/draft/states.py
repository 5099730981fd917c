"""Finds the layers for a control's hover, pressed, selected and disabled states."""

import colorsys
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from uipatch.draft.deciding import Choice
from uipatch.draft.looks import Look, Looks
from uipatch.draft.names import is_discarded, is_guide, state_named, without_state
from uipatch.draft.sources import art_leaves, box_of, overlap
from uipatch.draft.targets import Target
from uipatch.model import STATE_FIELDS, Layer, Node

_NOTICEABLE = 0.03
_SAME_HUE = 1 / 12


@dataclass
class States:
    bound: dict[str, Layer] = field(default_factory=dict)
    doubtful: dict[str, list[Layer]] = field(default_factory=dict)


def find_states(bound: Mapping[Target, Choice], looks: Looks) -> dict[Target, States]:
    taken = {*choice.leaves for choice in bound.values()}
    controls = {target.node.control: target for target in bound if target.role == "image" and target.node.control}
    claims = [(fit, layer, target) for target in controls.values() for fit, layer in _spares(bound[target], taken)]
    owners = {layer: target for _, layer, target in sorted(claims, key=lambda claim: claim[0])}
    spares: dict[Target, list[Layer]] = {}
    for layer, target in owners.items():
        spares.setdefault(target, []).append(layer)
    found = {}
    for control, target in controls.items():
        if target in spares:
            found[target] = _assign(control, spares[target], bound[target], looks)
    return found


def _spares(choice: Choice, taken: Set[Layer]) -> Iterator[tuple[float, Layer]]:
    """Hidden twins in the same place, and twins nearby that are named for a state; each with how well it fits."""
    main = choice.layers[0]
    for group in list(main.lineage())[:3]:
        for layer in group.children:
            leaves = art_leaves(layer)
            if not leaves or not taken.isdisjoint(leaves) or layer.clipped:
                continue
            if is_guide(layer.name) or is_discarded(layer.name):
                continue
            box = box_of(leaves)
            in_place = overlap(box, choice.box)
            same_size = overlap(box._replace(x=0, y=0), choice.box._replace(x=0, y=0)) >= 0.8
            named = state_named(layer.name) is not None
            related = layer.parent is main.parent and without_state(layer.name) == without_state(main.name)
            if (in_place >= 0.65 and (named or not layer.shown)) or (named and related and same_size):
                yield in_place, layer


def _assign(control: Node, layers: list[Layer], normal: Choice, looks: Looks) -> States:
    writable = [state for state, name in STATE_FIELDS.items() if name in control.writable]
    states = States({state: layer for layer in layers if (state := state_named(layer.name)) in writable and state})
    nameless = [layer for layer in layers if not state_named(layer.name)]
    worn = [state for state in writable if STATE_FIELDS[state] in control.states and state not in states.bound]
    seeming = {layer: _seeming_state(looks.new(_original(layer, normal)), looks.new([layer])) for layer in nameless}
    # Without a name, a hidden twin may as well be last week's version: only a state that the control has is bound.
    for state in worn:
        alike = [layer for layer in nameless if seeming[layer] == state or len(worn) == len(nameless) == 1]
        if len(alike) == 1 and _in_register(alike[0], normal):
            states.bound[state] = alike[0]
    left = [layer for layer in nameless if layer not in states.bound.values()]
    for state in worn or [state for state in writable if state == "pressed"]:
        if left and state not in states.bound:
            states.doubtful[state] = sorted(left, key=lambda layer: seeming[layer] != state)
    states.bound = {state: states.bound[state] for state in STATE_FIELDS if state in states.bound}
    return states


def _in_register(twin: Layer, normal: Choice) -> bool:
    """A state is drawn on the very spot, or pressed straight down. An abandoned attempt lies a little aside."""
    box = box_of(art_leaves(twin))
    spots = (normal.box, *(leaf.rect for leaf in normal.leaves))
    return any(abs(box.centre[0] - spot.centre[0]) <= 0.5 and overlap(box, spot) >= 0.8 for spot in spots)


def _original(twin: Layer, normal: Choice) -> Sequence[Layer]:
    """A twin of one layer is often a copy of only the plate, under the same gloss or inset."""
    plates = [leaf for leaf in normal.leaves if leaf.rect == twin.rect]
    return plates if len(plates) == 1 and not twin.children else normal.layers


def _seeming_state(normal: Look | None, other: Look | None) -> str | None:
    if normal is None or other is None:
        return None
    vivid, other_vivid = (look.mean.max() - look.mean.min() for look in (normal, other))
    if vivid > 4 * _NOTICEABLE and other_vivid < min(vivid / 3, 3 * _NOTICEABLE):
        return "disabled"
    if min(vivid, other_vivid) > 2 * _NOTICEABLE and _turn(normal, other) > _SAME_HUE:
        return None  # Another colour scheme, more likely than a state.
    lighter = other.mean.mean() - normal.mean.mean()
    return "hover" if lighter > _NOTICEABLE else "pressed" if lighter < -_NOTICEABLE else None


def _turn(a: Look, b: Look) -> float:
    """Between their hues, as a share of the colour wheel."""
    first, second = (colorsys.rgb_to_hsv(*look.mean.tolist())[0] for look in (a, b))
    return abs((first - second + 0.5) % 1 - 0.5)
