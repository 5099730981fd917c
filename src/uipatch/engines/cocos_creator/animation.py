"""Which fields the clips of Animation components drive. Clips are files of their own, and are never written."""

from collections.abc import Iterator

from uipatch.engines.cocos_creator.assets import Assets
from uipatch.engines.cocos_creator.parts import Entity
from uipatch.engines.cocos_creator.syntax import Object, Objects, as_list, as_object, as_text, uuid_of
from uipatch.model import Field, Json

_PROPERTIES = {
    Field.SPRITE: ("spriteFrame",),
    Field.TINT: ("color", "opacity"),
    Field.COLOR: ("color", "opacity"),
    Field.TEXT: ("string",),
    Field.FONT_SIZE: ("fontSize",),
    Field.POSITION: ("position", "x", "y"),
    Field.SIZE: ("contentSize", "width", "height"),
}


def animated_fields(root: Entity, assets: Assets) -> dict[Entity, dict[Field, str]]:
    """For each node, the fields that a clip drives, with the clip's name."""
    found: dict[Entity, dict[Field, str]] = {}
    for owner in root.walk():
        animation = owner.find("Animation")
        for clip in as_list(animation.get("clips")) if animation else ():
            file = assets.file(uuid_of(clip))
            if file is None or not file.lower().endswith(".anim"):
                continue
            for path, name in _tracks(assets.json(file)):
                entity = _descend(owner, path)
                # A UIOpacity fades the node without touching its colour.
                if entity and not (name == "opacity" and entity.node.modern):
                    fields = (field for field, names in _PROPERTIES.items() if name in names)
                    found.setdefault(entity, {}).update(dict.fromkeys(fields, file.rpartition("/")[2][:-5]))
    return found


def _descend(entity: Entity, path: str) -> Entity | None:
    for name in filter(None, path.split("/")):
        child = next((child for child in entity.children if child.name == name), None)
        if child is None:
            return None
        entity = child
    return entity


def _tracks(stored: Json) -> Iterator[tuple[str, str]]:
    """Each track's node path and property, from any of the three formats that clips have had."""
    clip = Objects()
    clip.objects = [as_object(item) for item in (stored if isinstance(stored, list) else [stored])]
    for holder in clip.objects:
        curves = as_object(holder.get("curveData"))
        for path, node in {"": curves, **as_object(curves.get("paths"))}.items():
            yield from ((path, name) for name in _curve_names(as_object(node)))
        curve_paths = (clip.follow(curve).get("modifiers") for curve in as_list(holder.get("curves")))
        for steps in map(as_list, (holder.get("_paths"), *curve_paths)):
            path = "/".join(as_text(clip.follow(step).get("path")) for step in steps)
            yield path, next((step for step in steps if isinstance(step, str)), "")


def _curve_names(node: Object) -> Iterator[str]:
    yield from as_object(node.get("props"))
    for curves in as_object(node.get("comps")).values():
        yield from as_object(curves)
