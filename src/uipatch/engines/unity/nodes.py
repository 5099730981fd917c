"""Turns the laid-out objects into the neutral tree."""

from dataclasses import replace
from pathlib import PurePosixPath

from uipatch.engines.unity.assets import Assets, is_built_in
from uipatch.engines.unity.boxes import GROUPS, Box
from uipatch.engines.unity.clips import animated_fields
from uipatch.engines.unity.graph import Actor, Graph, Object
from uipatch.engines.unity.keys import IMAGES, SPRITE_SWAP, STATE_KEYS, sprite_key
from uipatch.engines.unity.labels import LABELS, Labels
from uipatch.engines.unity.layout import FILLED, SIMPLE, SLICED, TILED, Layout
from uipatch.engines.unity.slots import find_slots
from uipatch.engines.unity.sprites import find_art
from uipatch.model import Affine, Color, Field, Graphic, Node, Plate, Rect, Size
from uipatch.model.node import DrawMode, NodeKind

_MODES: dict[int, DrawMode] = {SLICED: "sliced", TILED: "tiled", FILLED: "filled"}
_CONTROLS: dict[str, NodeKind] = {"m_IsOn": "toggle", "m_HandleRect": "slider", "m_CharacterLimit": "input"}
_TEXT_FIELDS = frozenset({Field.TEXT, Field.FONT, Field.FONT_SIZE, Field.COLOR, Field.ALIGN})
_PLATE_RADII = {"UISprite": 4.0, "Background": 4.0, "InputFieldBackground": 4.0, "UIMask": 4.0, "Knob": 1e4}
_CENTRE = [0.5, 0.5]


class TreeBuilder:
    def __init__(self, graph: Graph, layout: Layout, assets: Assets, labels: Labels) -> None:
        self._graph, self._layout, self._assets, self._labels = graph, layout, assets, labels
        self._animated = animated_fields(assets, graph)
        self._nodes: dict[Actor, Node] = {}

    def build(self) -> Node:
        layout = self._layout
        if layout.has_virtual_root:
            root = Node(name=PurePosixPath(self._graph.file.file).stem, id=".", size=layout.canvas)
            root.limits[Field.PREFAB] = "The root of a scene is no object. Name one of its objects."
            canvas = list(layout.canvas)
            root.children = [self._node(box, box.in_parent(canvas, _CENTRE)) for box in layout.roots]
        else:
            root = self._node(layout.roots[0], Affine())
        for actor, node in self._nodes.items():
            if control := actor.find("Selectable"):
                self._add_states(node, control)
                self._fade_tick(control)
        return root.link()

    def _node(self, box: Box, transform: Affine) -> Node:
        actor, size = box.actor, Size(*(max(0.0, extent) for extent in box.size))
        if box.is_screen:
            transform = Affine.scaling(*(a / (b or 1) for a, b in zip(self._layout.canvas, size, strict=True)))
        node = Node(name=actor.name, id=actor.key, shown=actor.active, size=size, transform=transform)
        self._nodes[actor] = node
        node.z = _sorting_order(box, self._nodes[box.parent.actor].z if box.parent else 0)
        node.animated = self._animated.get(actor, {})
        if image := actor.find(*IMAGES):
            node.graphic = self._graphic(box, image)
            node.writable |= {Field.SPRITE, Field.TINT}
        if label := actor.find(*LABELS):
            self._add_label(node, actor, label)
        if group := actor.running("CanvasGroup"):
            node.modulate = Color(1, 1, 1, min(1.0, max(0.0, group.number("m_Alpha", 1.0))))
        node.clips = "box" if actor.running("RectMask2D") else "graphic" if image and actor.running("Mask") else None
        node.kind = _kind(box, node)
        self._add_geometry(node, box)
        self._add_mounting(node, actor)
        node.children = [self._node(child, transform @ child.in_parent(box.size, box.pivot)) for child in box.children]
        return node

    def _graphic(self, box: Box, image: Object) -> Graphic:
        ref, kind = image.ref(sprite_key(image)), image.integer("m_Type")
        art = find_art(self._assets, ref)
        density = art.pixels_per_unit / box.reference_pixels if art else 1.0
        if kind in (SLICED, TILED):
            density *= max(0.01, image.number("m_PixelsPerUnitMultiplier", 1.0))
        plate = Plate() if art is None else None
        if art and is_built_in(ref.guid) and (radius := _PLATE_RADII.get(art.sprite.name)):
            radius = min(radius, max(0.0, min(box.size)) / 2)
            plate = Plate((radius, radius, radius, radius))
        # Slicing would change what a layout gets from a simple image: room for its borders, not for all of it.
        # From one that asks for nothing, it would start to ask.
        measured_whole = kind in (SIMPLE, FILLED) and any(box.image_extent)
        axis = box.decisive_axis()
        asks_nothing = axis is not None and not box.image_extent[axis]
        return Graphic(
            art.sprite if art else None,
            plate,
            image.color("m_Color"),
            _MODES.get(kind, "fit" if image.integer("m_PreserveAspect") else "stretch"),
            density=density,
            any_density=True,
            size_follows=measured_whole and (box.follows_image(0) or box.follows_image(1)),
            can_slice=image.kind == "Image" and kind != FILLED and not (measured_whole or asks_nothing),
            draw_centre=kind not in (SLICED, TILED) or bool(image.integer("m_FillCenter", 1)),
            fill=_fill(box, image),
            unseen=_unseen(box.actor, image),
        )

    def _add_label(self, node: Node, actor: Actor, label: Object) -> None:
        node.label = self._labels.read(actor, label, node.size)
        node.writable |= _TEXT_FIELDS
        for field, kind in ((Field.OUTLINE, "Outline"), (Field.SHADOW, "Shadow")):
            if self._labels.material(label) if label.kind == "TMP" else actor.running(kind):
                node.writable |= {field}
            elif label.kind == "TMP":
                node.limits[field] = "Its font asset or its distance-field material is not in the project."
            else:
                node.limits[field] = f"It has no enabled {kind} component, and uipatch adds none. Add one in Unity."

    def _add_states(self, node: Node, control: Object) -> None:
        target = self._graph.linked_actor(control, "m_TargetGraphic")
        if target is None or not target.find("Image"):
            reason = "Its Target Graphic is no Image, so it cannot swap sprites. Set one in Unity."
            node.limits |= dict.fromkeys(STATE_KEYS, reason)
            return
        painted = self._nodes[target]
        if painted.control is None or painted is node:
            painted.control = node
        for field, key in STATE_KEYS.items():
            if control.get(key) is None:
                node.limits[field] = "The version of Unity that saved it has no such state."
                continue
            node.writable |= {field}
            art = find_art(self._assets, control.ref(key))
            if art and control.text("m_Transition") == SPRITE_SWAP:
                node.states[field] = art.sprite
            elif art:
                node.dormant |= {field}

    def _fade_tick(self, control: Object) -> None:
        """A Toggle that is off keeps its graphic active, and fades it without its children."""
        tick = self._graph.linked_actor(control, "graphic") if control.get("m_IsOn") == "0" else None
        node = self._nodes[tick] if tick and control.enabled else None
        if node and not node.children:
            node.modulate = node.modulate._replace(a=0.0)
        elif node and node.graphic:
            node.graphic = replace(node.graphic, unseen="its Toggle is saved as off")

    def _add_geometry(self, node: Node, box: Box) -> None:
        if not box.actor.transform.document.has("m_LocalScale"):
            node.limits |= dict.fromkeys((Field.POSITION, Field.SIZE), "Its prefab cannot be read.")
            return
        is_root = box.parent is None and not self._layout.has_virtual_root
        if is_root:
            node.limits[Field.POSITION] = "Everything is measured from the root, so the root cannot move."
        elif any(box.placed_by):
            node.limits[Field.POSITION] = self._driven(box, box.placed_by, "position", "position")
        if not (is_root or all(box.placed_by)):
            node.writable |= {Field.POSITION}
        if not box.has_rect or (is_root and self._layout.stretches and not any(box.sized_by)):
            node.limits[Field.SIZE] = "It takes the canvas's size." if box.has_rect else "It has no RectTransform."
            return
        if any(box.sized_by):
            node.limits[Field.SIZE] = self._driven(box, box.sized_by, "width", "height")
        if not all(box.sized_by) or box.size_element(0) or box.size_element(1):
            node.writable |= {Field.SIZE}

    def _driven(self, box: Box, drivers: list[Object | None], *aspects: str) -> str:
        driven: dict[Object, list[str]] = {}
        for driver, aspect in zip(drivers, aspects, strict=True):
            if driver:
                driven.setdefault(driver, []).append(aspect)
        sentences = []
        for driver, what in driven.items():
            owner = self._graph.owners[driver]
            whose = f"its own {driver.kind}" if owner is box.actor else f'the {driver.kind} on "{owner.name}"'
            sentences.append(
                f"Its {' and '.join(dict.fromkeys(what))} {'are' if len(set(what)) > 1 else 'is'} set by {whose}."
            )
        return " ".join([*sentences, "Change that in Unity."])

    def _add_mounting(self, node: Node, actor: Actor) -> None:
        node.slots = {name: slot.file for name, slot in find_slots(self._assets, actor).items()}
        if actor.source is not None:
            node.prefab = self._assets.file(actor.source) or ""
        outer = actor.transform.instance
        if outer and actor.source is not None and outer.root is not actor:
            holder = self._assets.file(outer.guid)
            node.limits[Field.PREFAB] = (
                f"It is an instance inside {holder}, which no override can swap. Mount it there."
            )
        elif self._graph.predates_nesting and not self._graph.is_scene:
            node.limits[Field.PREFAB] = (
                "Prefabs saved before Unity 2018.3 cannot nest another. Use `slot:`, or save it with a newer editor."
            )
        if node.slots or Field.PREFAB not in node.limits:
            node.writable |= {Field.PREFAB}


def _kind(box: Box, node: Node) -> NodeKind:
    actor = box.actor
    if control := actor.find("Selectable"):
        return next((kind for key, kind in _CONTROLS.items() if control.document.has(key)), "button")
    if actor.find("ScrollRect"):
        return "scroll"
    if node.label:
        return "label"
    if actor.find(*GROUPS):
        return "container"
    return "image" if node.graphic else "node"


def _sorting_order(box: Box, inherited: int) -> int:
    canvas = box.actor.running("Canvas")
    sorts_itself = canvas and (box.is_screen or canvas.integer("m_OverrideSorting"))
    return canvas.integer("m_SortingOrder") if canvas and sorts_itself else inherited


def _fill(box: Box, image: Object) -> Rect | None:
    """A radial fill has no rectangle, and counts as full unless it is empty."""
    if image.integer("m_Type") == FILLED:
        share = box.fill[1] if box.fill else min(1.0, max(0.0, image.number("m_FillAmount", 1.0)))
        method = image.integer("m_FillMethod")
        if method not in (0, 1):
            return None if share else Rect(0, 0, 0, 1)
        direction = 2 * method + image.integer("m_FillOrigin") % 2
    elif box.fill:
        direction, share = box.fill
    else:
        return None
    # From the left, right, bottom or top.
    rest = 1 - share
    return (Rect(0, 0, share, 1), Rect(rest, 0, share, 1), Rect(0, rest, 1, share), Rect(0, 0, 1, share))[direction]


def _unseen(actor: Actor, image: Object) -> str | None:
    if not image.enabled:
        return f"its {image.kind} component is disabled"
    mask = actor.running("Mask")
    return "its Mask hides its graphic" if mask and not mask.integer("m_ShowMaskGraphic") else None
