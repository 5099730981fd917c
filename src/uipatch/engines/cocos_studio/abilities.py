"""Which of a node's fields can be written, why the others cannot, and which a timeline drives."""

from collections.abc import Sequence

from uipatch.engines.cocos_studio.document import Document, Item, property_of
from uipatch.engines.cocos_studio.geometry import Axis
from uipatch.engines.cocos_studio.looks import fits_its_text
from uipatch.engines.cocos_studio.mounting import instance_id
from uipatch.engines.cocos_studio.syntax import Element
from uipatch.engines.cocos_studio.table import keys_of
from uipatch.model import STATE_FIELDS, Field

_STYLE = (Field.FONT, Field.FONT_SIZE, Field.ALIGN, Field.OUTLINE, Field.SHADOW)
_ANIMATED = {"Position": (Field.POSITION,), "FileData": (Field.SPRITE,), "CColor": (Field.TINT, Field.COLOR)}


def abilities(
    document: Document, item: Item, parent: Item | None, axes: Sequence[Axis]
) -> tuple[frozenset[Field], dict[Field, str]]:
    """`Node.writable` and `Node.limits` for a node of the file that is being patched."""
    stored = {field for field in Field if keys_of(item.component, field)}
    barred = _lacking(document, item, stored) | _fixed_geometry(item, parent) | _unmountable(item, parent)
    writable = (stored | {Field.POSITION, Field.SIZE, Field.PREFAB}) - barred.keys()
    return frozenset(writable), _caveats(axes) | barred


def nested_limits(file: str) -> dict[Field, str]:
    reason = (
        f"It lies inside {file}, and Cocos Studio cannot override anything in a nested file. "
        "Give that file a blueprint of its own, and `mount` the result."
    )
    return dict.fromkeys(Field, reason)


def _lacking(document: Document, item: Item, stored: set[Field]) -> dict[Field, str]:
    limits = {}
    if Field.SPRITE in stored:
        for name, field in STATE_FIELDS.items():
            if field not in stored:
                limits[field] = f"A {item.ctype} of Cocos Studio has no image for a {name} state. Leave that state out."
    if Field.TEXT in stored:
        reason = f"A {item.ctype} of Cocos Studio has no such setting; a Text has."
        limits |= {field: reason for field in _STYLE if field not in stored}
    if Field.OUTLINE in stored and document.version < (2, 3) and not item.element.child("OutlineColor"):
        reason = (
            "The version of Cocos Studio that saved this file has no outlines or shadows. Save it with 2.3 or later."
        )
        limits |= {Field.OUTLINE: reason, Field.SHADOW: reason}
    return limits


def _fixed_geometry(item: Item, parent: Item | None) -> dict[Field, str]:
    limits = {}
    if parent is None:
        limits[Field.POSITION] = "The root is placed by whatever loads it."
        if not (item.element.number("Size.X") and item.element.number("Size.Y")):
            limits[Field.SIZE] = "The root of a Node file has no size."
    elif parent.ctype in ("ListView", "PageView"):
        limits[Field.POSITION] = f"The {parent.ctype} {parent.name} arranges its children. Lay that out instead."
        if parent.ctype == "PageView":
            limits[Field.SIZE] = f"A page has the size of its PageView. Resize {parent.name} instead."
    if item.ctype == "Sprite":
        limits[Field.SIZE] = "A Sprite has the size of its image. Add `image` to the piece, or make it an ImageView."
    elif fits_its_text(item):
        limits[Field.SIZE] = f"This {item.ctype} takes its size from its words."
    elif parent and item.ctype in ("SingleNode", "SimpleAudio", "Particle", "GameMap", "ArmatureNode"):
        limits[Field.SIZE] = f"A {item.ctype} has no size that can be set. Lay out its children, or use a Panel."
    return limits


def _unmountable(item: Item, parent: Item | None) -> dict[Field, str]:
    if item.ctype in ("ListView", "PageView"):
        return {Field.PREFAB: f"The runtime drops a nested file that lies directly in a {item.ctype}. Target a cell."}
    if parent and item.id == instance_id(parent):
        return {Field.PREFAB: f"A mount on {parent.name} made this instance. Target that node to replace it."}
    return {}


def _caveats(axes: Sequence[Axis]) -> dict[Field, str]:
    reason = "Its {} is a percentage of a parent that has no size. Set it in pixels in the editor."
    limits = {}
    for axis in (axis for axis in axes if not axis.room):
        if axis.position_driver == axis.keys.pre_position:
            limits[Field.POSITION] = reason.format("position")
        if axis.size_driver == axis.keys.pre_size:
            limits[Field.SIZE] = reason.format("size")
    return limits


def animated(document: Document, item: Item) -> dict[Field, str]:
    return {
        field: _clip_name(document, timeline)
        for timeline in item.timelines
        for field in _ANIMATED.get(property_of(timeline), ())
        if timeline.children and (field is Field.POSITION or keys_of(item.component, field))
    }


def _clip_name(document: Document, timeline: Element) -> str:
    """A file has one timeline, whose stretches may have names."""
    frames = [key.number("FrameIndex") for key in timeline.children]
    for clip in document.clips:
        if any(clip.number("StartIndex") <= frame <= clip.number("EndIndex") for frame in frames):
            return clip.get("Name") or "timeline"
    return "timeline"
