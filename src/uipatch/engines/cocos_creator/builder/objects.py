"""Fresh objects as one version of the editor saves them, and the flat array that it makes of them."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import yaml

from uipatch.engines.cocos_creator.assets import Assets
from uipatch.engines.cocos_creator.syntax import Object, Style, as_object, as_text, link
from uipatch.model import Json

Version = tuple[int, ...]


class Linked(dict[str, Json]):
    """An object that gets a place of its own in the array. Others hold it directly until then."""


def editor_version(assets: Assets, neighbour: str | None) -> Version:
    """The project's own word. Before 2.2 it gave none, and the prefabs of a bare assets folder speak for it."""
    package, old = as_object(assets.json("package.json")), as_object(assets.json("project.json"))
    stated = as_text(as_object(package.get("creator")).get("version") or old.get("version"))
    if stated.startswith(("2.", "3.")):
        return tuple(map(int, re.findall(r"[0-9]{1,4}", stated)[:3]))
    text = (assets.workspace.find(neighbour) if neighbour else None) or b""
    if b'"_lpos"' in text or not (old or text):
        return (3, 8) if b'"_mobility"' in text or not text else (3, 4)
    return (2, 3) if b'"_trs"' in text else (2, 0)


def fresh(kind: str, version: Version, values: Mapping[str, Json], is_component: bool = False) -> Linked:
    """See `assign` for how values find their keys."""
    own = _defaults(kind, version)
    if is_component:
        own = _defaults("Component", version) | own | {"_id": ""}
    return assign(Linked({"__type__": f"cc.{kind}"} | own), values)


def assign(target: Linked, values: Mapping[str, Json]) -> Linked:
    """A value goes under each spelling of its name that the object has: `string` is `_string` and `_N$string`."""
    target.update({key: values[name] for key in target if (name := key.lstrip("_").removeprefix("N$")) in values})
    return target


@cache
def _defaults(kind: str, version: Version) -> Object:
    found = {}
    for entry, value in _table()[version[0]][kind].items():
        key, _, span = entry.partition(" ")
        if not span or (version < tuple(map(int, span.strip("-").split(".")))) == span.startswith("-"):
            found[key] = value
    return found


@cache
def _table() -> Json:
    return yaml.load(files(__package__).joinpath("defaults.yaml").read_bytes(), yaml.CSafeLoader)


def flattened(asset: Linked) -> bytes:
    """Each object comes where the editor first meets it, going down through the keys in order."""
    places: dict[int, int] = {}
    objects: list[Json] = []

    def visit(value: Json) -> Json:
        if isinstance(value, list):
            return [visit(item) for item in value]
        if not isinstance(value, dict):
            return value
        if not isinstance(value, Linked):
            return {key: visit(item) for key, item in value.items()}
        if id(value) not in places:
            places[id(value)] = len(objects)
            objects.append(None)
            objects[places[id(value)]] = visit(dict(value))
        return link(places[id(value)])

    visit(asset)
    return Style().dump(objects).encode()
