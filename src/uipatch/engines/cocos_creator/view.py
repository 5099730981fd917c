"""Turns a stage into the neutral tree."""

from dataclasses import replace
from typing import Literal

from uipatch.engines.cocos_creator import paint
from uipatch.engines.cocos_creator.animation import animated_fields
from uipatch.engines.cocos_creator.assets import built_in_name
from uipatch.engines.cocos_creator.labels import text_part
from uipatch.engines.cocos_creator.layout import AXES, X, Y
from uipatch.engines.cocos_creator.limits import Limits
from uipatch.engines.cocos_creator.parts import Entity, Part
from uipatch.engines.cocos_creator.slots import slots_of
from uipatch.engines.cocos_creator.stage import Stage
from uipatch.engines.cocos_creator.syntax import uuid_of
from uipatch.model import WHITE, Affine, Border, Color, Field, Graphic, Node, Plate, Rect, Size, Sprite
from uipatch.model.node import DrawMode, NodeKind

_KINDS: dict[str, NodeKind] = {
    "EditBox": "input",
    "Slider": "slider",
    "ProgressBar": "progress",
    "ScrollView": "scroll",
    "PageView": "scroll",
    "Button": "button",
    "Label": "label",
    "RichText": "label",
    "Layout": "container",
    "Sprite": "image",
}
_MODES: dict[float, DrawMode] = {paint.SLICED: "sliced", paint.TILED: "tiled", paint.FILLED: "filled"}


def build_tree(stage: Stage) -> Node:
    return _View(stage).root()


class _View:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._animated = animated_fields(stage.root, stage.assets)
        self._nodes: dict[Entity, Node] = {}

    def root(self) -> Node:
        stage = self._stage
        size, anchor = self._size(stage.root), stage.boxes[stage.root].anchor
        root = self._node(stage.root, Affine(1, 0, 0, -1, size.width * anchor[X], size.height * (1 - anchor[Y])), 1.0)
        for target, button in stage.buttons.items():
            if target in self._nodes and self._nodes[target].graphic:
                self._nodes[target].control = self._nodes[button.entity]
        return root.link()

    def _size(self, entity: Entity) -> Size:
        stage = self._stage
        if entity is stage.root and stage.sizeless:
            return stage.canvas
        size, bar = list(stage.boxes[entity].size), stage.bars.get(entity)
        if bar and bar.number("mode") in AXES:
            size[int(bar.number("mode"))] = bar.number("totalLength", 1)
        return Size(*size)

    def _node(self, entity: Entity, to_root: Affine, fade: float) -> Node:
        """`to_root` maps from the node's anchor, y up. `fade` is the alpha of its parent's own colour."""
        stage, size = self._stage, self._size(entity)
        anchor = stage.boxes[entity].anchor
        limits = Limits(stage, entity)
        color, opacity = self._color(entity)
        sprite, label = entity.find("Sprite"), stage.labels.get(entity)
        node = self._nodes[entity] = Node(
            id=entity.id,
            name=entity.name,
            shown=entity.active,
            kind=_kind(entity),
            size=size,
            transform=to_root @ Affine(1, 0, 0, -1, -size.width * anchor[X], size.height * (1 - anchor[Y])),
            modulate=Color(1, 1, 1, fade * opacity),
            clips=_clips(entity),
            graphic=self._graphic(sprite, color) if sprite else None,
            label=replace(label, color=color) if label else None,
            states=self._states(entity),
            prefab=None if entity.source is None else stage.assets.file(entity.source) or "",
            slots={name: stage.assets.file(slot.uuid) for name, slot in slots_of(entity, stage.assets).items()},
            writable=frozenset(limits.writable),
            limits=limits.reasons,
            animated={f: clip for f, clip in self._animated.get(entity, {}).items() if f in limits.writable},
        )
        node.children = [self._node(c, to_root @ stage.boxes[c].to_parent, color.a) for c in entity.children]
        return node

    def _color(self, entity: Entity) -> tuple[Color, float]:
        """What the node draws in, and an opacity over that.

        An alpha of zero counts as opacity: it hides a node until code fades it in, and new art must not reveal it.
        """
        renderer, fader = entity.find("Sprite") or text_part(entity), entity.enabled("UIOpacity")
        opacity = fader.number("opacity", 255) / 255 if fader else 1.0
        if renderer is None:
            return WHITE, opacity if entity.node.modern else entity.node.number("opacity", 255) / 255
        color = paint.own_color(renderer, self._stage.buttons.get(entity))
        return (color, opacity) if color.a else (color._replace(a=1.0), 0.0)

    def _sprite(self, part: Part, uuid: str) -> Sprite:
        trimmed = part.number("type") != paint.SIMPLE or bool(part.get("isTrimmedMode", True))
        return self._stage.assets.sprite(uuid, trimmed)

    def _graphic(self, part: Part, tint: Color) -> Graphic:
        entity, mode = part.entity, _MODES.get(part.number("type"), "stretch")
        uuid = paint.frame_uuid(entity, self._stage.buttons.get(entity))
        fill = self._fill(part)
        return Graphic(
            sprite=self._sprite(part, uuid) if uuid else None,
            plate=_stand_in(uuid) if uuid else None,
            tint=tint,
            mode=mode,
            size_follows=paint.size_mode(part) > paint.CUSTOM_SIZE and entity not in self._stage.bars,
            can_slice=mode != "filled",
            fill=fill,
            unseen=_unseen(part, fill),
        )

    def _fill(self, part: Part) -> Rect | None:
        bar = self._stage.bars.get(part.entity)
        if part.number("type") == paint.FILLED:
            axis, start, share = part.number("fillType"), part.number("fillStart"), part.number("fillRange")
        elif bar:
            axis, start, share = bar.number("mode"), 0.0, bar.number("progress")
            start, share = (1.0, -share) if bar.get("reverse") else (start, share)
        else:
            return None
        low, high = sorted(min(1.0, max(0.0, edge)) for edge in (start, start + share))
        if axis not in AXES:  # A radial fill shows whole, unless it is empty.
            return None if share else Rect(0, 0, 0, 0)
        return Rect(0, 1 - high, 1, high - low) if axis == Y else Rect(low, 0, high - low, 1)

    def _states(self, entity: Entity) -> dict[Field, Sprite]:
        button = entity.find("Button")
        sprite = paint.target_of(button).find("Sprite") if button else None
        if not button or not sprite or button.number("transition") != paint.SPRITE_MODE:
            return {}
        uuids = {field: uuid_of(button.get(name)) for field, name in paint.STATES.items()}
        return {field: self._sprite(sprite, uuid) for field, uuid in uuids.items() if uuid}


def _stand_in(uuid: str) -> Plate | None:
    """For the editor's own images, which are not in the project: a white square, and rounded grey-edged controls."""
    name = built_in_name(uuid)
    if name == "white":
        return Plate()
    return Plate((4, 4, 4, 4), Border(1, 1, 1, 1), Color(0.7, 0.7, 0.7)) if name else None


def _kind(entity: Entity) -> NodeKind:
    roles = {part.role: part for part in entity.components}
    if "Button" in roles and roles["Button"].spelling("isChecked"):
        return "toggle"
    return next((kind for role, kind in _KINDS.items() if role in roles), "node")


def _clips(entity: Entity) -> Literal["box", "graphic"] | None:
    mask = entity.enabled("Mask")
    if mask is None or mask.get("inverted"):
        return None
    return "graphic" if mask.modern and mask.number("type") == 3 and entity.find("Sprite") else "box"


def _unseen(sprite: Part, fill: Rect | None) -> str | None:
    if not sprite.get("enabled", True):
        return "its Sprite component is switched off"
    if _clips(sprite.entity) == "graphic":
        return "its Mask only uses its sprite as a stencil"
    return "it is saved with an empty fill" if fill and fill.empty else None
