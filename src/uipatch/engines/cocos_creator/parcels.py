"""Lifts linked objects out of a file's array, in a form that does not depend on where they lay, and puts them back."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from uipatch.engines.cocos_creator.draft import Draft
from uipatch.engines.cocos_creator.expand import Expansion
from uipatch.engines.cocos_creator.parts import Entity, Part
from uipatch.engines.cocos_creator.syntax import Object, Objects, link
from uipatch.model import Json, refuse

ASSET = "asset"
_OUTSIDE = "__outside__"


class Parcel(NamedTuple):
    objects: list[Object]
    """The first is what was asked for. Links count within this list, or name something outside it."""
    origins: list[int]
    """Where in the file each came from."""


def part_names(tree: Expansion) -> dict[int, str]:
    """What the objects that a link may lead to are called in any version of the file."""
    return {0: ASSET} | {index: part.key for index, part in tree.scope.parts.items()}


def routes(root: Entity) -> dict[Part, str]:
    """Each part below a node, named by path and role: how parts of different prefabs are matched."""
    paths, found = {root: ""}, {}
    for entity in root.walk():
        seen: Counter[str] = Counter()
        for child in entity.children:
            seen[child.name] += 1
            paths[child] = f"{paths[entity]}/{child.name}[{seen[child.name]}]"
        found.update({part: f"{paths[entity]}:{part.label}" for part in entity.parts})
    return found


def pack(source: Objects, first: Object, origin: int, outside: Mapping[int, str]) -> Parcel:
    """`first` stands for the object at `origin`. All that it reaches comes along, up to the `outside` objects."""
    origins, positions = [origin], {origin: 0}

    def renumber(index: int) -> Json:
        if index in outside and index != origin:
            return {_OUTSIDE: outside[index]}
        if index not in positions:
            positions[index] = len(origins)
            origins.append(index)
        return link(positions[index])

    objects = [source.relinked(first, renumber)]
    while len(objects) < len(origins):
        objects.append(source.relinked(source.objects[origins[len(objects)]], renumber))
    return Parcel(objects, origins)


def unpack(draft: Draft, objects: list[Object], at: int, outside: Mapping[str, Json]) -> list[int]:
    """The first object takes the place of the one at `at`, and the others are added. Returns where each went."""
    places = [at, *range(len(draft.objects), len(draft.objects) + len(objects) - 1)]

    def placed(value: Json) -> Json:
        if isinstance(value, list):
            return [placed(item) for item in value]
        if not isinstance(value, dict):
            return value
        if _OUTSIDE in value:
            if value[_OUTSIDE] not in outside:
                raise refuse("reference-lost", "The instance refers to a node or component that is gone from the file.")
            return outside[value[_OUTSIDE]]
        if type(position := value.get("__id__")) is int:
            return link(places[position]) if 0 <= position < len(places) else None
        return {key: placed(item) for key, item in value.items()}

    first, *rest = map(placed, objects)
    draft.edit(at).clear()
    draft.edit(at).update(first)
    draft.objects.extend(rest)
    return places


def links_by_name(tree: Expansion) -> dict[str, Json]:
    return {name: link(index) for index, name in part_names(tree).items()}
