"""Tells what people did to an appended instance from what the mount and the editor wrote."""

import math
from collections.abc import Iterator, Mapping

from uipatch.engines.unity.graph import REMOVED_LISTS, Actor, Instance, Object
from uipatch.engines.unity.values import as_number
from uipatch.model import Field, Node

# The mount copies these from the prefab, which may have changed since, and the editor keeps the others up to date.
_COPIED = ("m_Name", "m_RootOrder", "m_LocalPosition", "m_LocalEulerAnglesHint", "m_SizeDelta")
_DRIVEN = ("m_Anchor", "m_SizeDelta", "m_LocalPosition")


def additions(instance: Instance, nodes: Mapping[str, Node]) -> Iterator[str]:
    for actor in instance.root.walk():
        if actor.transform.instance is not instance:
            yield f"the object {actor.name}"
            continue
        where = "" if actor is instance.root else f" of {actor.name}"
        driven = not nodes[actor.key].limits.keys().isdisjoint((Field.POSITION, Field.SIZE))
        for member in actor.objects:
            if member.instance is None:
                yield f"an added {member.kind}{where}"
            for path in member.overrides:
                ours = actor is instance.root and _is_placement(actor, member, path)
                if not (ours or (driven and path.startswith(_DRIVEN)) or _is_inherited(member, path)):
                    yield f"{path.partition('.')[0]}{where}"
    if any(instance.document.body.listed(path) for path in REMOVED_LISTS):
        yield "the removal of some of its parts"


def _is_placement(root: Actor, member: Object, path: str) -> bool:
    if path.startswith("m_AnchoredPosition"):
        return not member.number(path)
    return member in (root.game_object, root.transform) and path.startswith(_COPIED)


def _is_inherited(member: Object, path: str) -> bool:
    value, beneath = member.get(path), member.inner.get(path) if member.inner else None
    return value == beneath or as_number(value, math.nan) == as_number(beneath, math.nan)
