"""Pairs the objects of two prefabs, as the editor does when it replaces an instance's source."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator

from uipatch.engines.unity.graph import Actor, Instance, Object

PLACEMENT = (
    *(f"{key}.{axis}" for key in ("m_Pivot", "m_AnchorMax", "m_AnchorMin", "m_SizeDelta") for axis in "xy"),
    *(f"{key}.{axis}" for key in ("m_LocalScale", "m_LocalPosition", "m_LocalEulerAnglesHint") for axis in "xyz"),
    *(f"m_LocalRotation.{axis}" for axis in "wxyz"),
    "m_AnchoredPosition.x",
    "m_AnchoredPosition.y",
    "m_RootOrder",
)
"""The values of an instance's root transform that say where it is."""


def placement(actor: Actor) -> list[tuple[Object, str]]:
    """What a mount point keeps through a swap."""
    return [(actor.game_object, "m_Name"), *((actor.transform, path) for path in PLACEMENT)]


def placement_default(path: str) -> float:
    """What holds where neither a missing prefab nor an override says otherwise."""
    return 1.0 if path.startswith(("m_LocalScale", "m_LocalRotation.w")) else 0.5 if "Pivot" in path else 0.0


def source_root(instance: Instance) -> Actor:
    """The root as the source has it, or as far as it is known of a source that is missing."""
    if instance.source:
        return instance.source.roots[0]
    root = instance.root
    return Actor("", root.game_object.inner or root.game_object, root.transform.inner or root.transform, [])


def match_objects(old: Actor, new: Actor) -> dict[int, int]:
    """From ids in one prefab to ids in the other: by path, then by a name unique in both. It is symmetric."""
    pairs = dict(_by_path(old, new))
    taken = set(pairs.values())
    old_names, new_names = _unique_names(old), _unique_names(new)
    for name, actor in old_names.items():
        if actor not in pairs and name in new_names and new_names[name] not in taken:
            pairs[actor] = new_names[name]
    return {a.id: b.id for one, other in pairs.items() for a, b in _pairs(one.objects, other.objects, _type)}


def _by_path(old: Actor, new: Actor) -> Iterator[tuple[Actor, Actor]]:
    yield old, new
    for one, other in _pairs(old.children, new.children, lambda actor: actor.name):
        yield from _by_path(one, other)


def _unique_names(root: Actor) -> dict[str, Actor]:
    counts = Counter(actor.name for actor in root.walk())
    return {actor.name: actor for actor in root.walk() if counts[actor.name] == 1}


def _type(member: Object) -> Hashable:
    """uGUI's own components have other scripts in old files, but all controls are of one kind."""
    return member.document.script[:2] if member.kind in ("Script", "Selectable") else member.kind


def _pairs[T](old: Iterable[T], new: Iterable[T], key: Callable[[T], Hashable]) -> Iterator[tuple[T, T]]:
    """The nth of a key with the nth of that key."""
    waiting: dict[Hashable, list[T]] = {}
    for item in reversed(list(new)):
        waiting.setdefault(key(item), []).append(item)
    for item in old:
        if others := waiting.get(key(item)):
            yield item, others.pop()
