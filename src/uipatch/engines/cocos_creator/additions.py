"""Tells what people did to an appended instance from what the mount and the editor wrote."""

from collections.abc import Iterator, Mapping

from uipatch.engines.cocos_creator.expand import expand, target_map
from uipatch.engines.cocos_creator.instances import placement
from uipatch.engines.cocos_creator.overrides import stored_path
from uipatch.engines.cocos_creator.parts import Entity, Part
from uipatch.engines.cocos_creator.stage import Stage
from uipatch.engines.cocos_creator.syntax import Object, as_list, same
from uipatch.model import Field, Json, Node

_DRIVEN = ("_lpos", "_contentSize")


def additions(stage: Stage, instance: Entity, nodes: Mapping[str, Node]) -> Iterator[str]:
    """For Creator 3. The editor overrides an instance's placement even with the values that it has anyway."""
    document, source = stage.document, stage.assets.prefab(instance.source or "")
    originals = target_map(expand(source, stage.assets.prefab).root) if source else {}
    for entity in instance.walk():
        if entity is not instance and entity.index is not None:
            yield f"the node {entity.name}"
    for target, part in instance.targets.items():
        where = "" if part.entity is instance else f" of {part.entity.name}"
        is_root = target == (instance.node.file_id,)  # By id, which a node inside may share.
        driven = not nodes[part.entity.id].limits.keys().isdisjoint((Field.POSITION, Field.SIZE))
        for key in dict.fromkeys(*stored_path(part, override.path)[:1] for override in part.overrides):
            ours = is_root and (key == "_name" or (key == "_lpos" and not any(part.vector("lpos"))))
            inherited = target in originals and same(_value(part, key), _value(originals[target], key))
            if not (ours or inherited or (driven and key in _DRIVEN) or key == "_actualFontSize"):
                yield f"{key}{where}"
    stub = document.objects[instance.index or 0]
    record = document.follow(document.follow(stub.get("_prefab")).get("instance"))
    for key, what in (("mountedComponents", "added components"), ("removedComponents", "the removal of components")):
        if as_list(record.get(key)):
            yield what


def _value(part: Part, key: str) -> Json:
    return (placement(part) if part.role == "Node" else {}).get(key, part.values.get(key))


def components_of(entity: Entity) -> list[Json]:
    """For Creator 2, whose copies record no overrides: the components, their wiring and their scripts' plain values."""
    return [[part.label, len(as_list(part.values.get("clickEvents"))), _settings(part)] for part in entity.components]


def _settings(part: Part) -> Object:
    values = part.values.items() if part.role.startswith("Script") else ()
    return {key: value for key, value in values if isinstance(value, str | int | float) and not key.startswith("_")}
