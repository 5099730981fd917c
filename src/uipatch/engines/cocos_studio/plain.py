"""A file as plain data for the guard: `nodes` by id, with their timelines, and the rest under `file`."""

from collections.abc import Callable, Iterable, Sequence

from uipatch.engines.cocos_studio.document import Document, Item, property_of
from uipatch.engines.cocos_studio.geometry import AXES, Geometry
from uipatch.engines.cocos_studio.mounting import appended
from uipatch.engines.cocos_studio.syntax import Element
from uipatch.engines.protocol import Place
from uipatch.model import Json

_COMMON = {key.partition(".")[0] for keys in AXES for key in keys} | {
    *("Name", "Children", "Scale", "AnchorPoint", "Rotation", "RotationSkewX", "RotationSkewY")
}


def plain_data(document: Document, geometry: Geometry, other: Document, other_geometry: Geometry) -> dict[str, Json]:
    """Redundant geometry is left out only where it is up to date in both versions, and what it follows has changed."""
    nodes = {}
    for item in document.items.values():
        values = nodes[item.id] = _node(item)
        if twin := other.items.get(item.id):
            for key in geometry.explained(item, other_geometry, twin):
                tag, _, name = key.rpartition(".")
                holder = values.get(tag) if tag else values
                if isinstance(holder, dict):
                    holder.pop(name, None)
    for point in (item for item in document.items.values() if item.children and item.id in other.items):
        _fold_instance(nodes, point, other.items[point.id])
    apart = {document.root.element, *(*item.timelines for item in document.items.values())}
    return {"file": {"#tag": document.xml.tag, **_element(document.xml, lambda e: e not in apart)}, "nodes": nodes}


def locate(document: Document, path: Sequence[str]) -> Place:
    if len(path) < 2 or path[0] != "nodes":
        return Place(None, ".".join(path[1:]))
    item, keys = document.items.get(path[1]), list(path[2:])
    if keys[:1] in (["Timeline"], ["Instance"]):
        return Place(path[1], ".".join(keys))
    component = item.component if item and keys and keys[0] not in _COMMON else "Node"
    return Place(path[1], ".".join([component, *keys]))


def _fold_instance(nodes: dict[str, Json], point: Item, twin: Item) -> None:
    """An instance that a mount added, replaced or removed belongs to the mount point."""
    instance, theirs = appended(point), appended(twin)
    if instance and (not theirs or theirs.element.get("FileData.Path") != instance.element.get("FileData.Path")):
        values = nodes[point.id]
        values["Instance"] = nodes.pop(instance.id) | {"#index": point.children.index(instance)}
        values["Instance"]["#below"] = {item.id: nodes.pop(item.id) for item in instance.walk() if item is not instance}
        values["Children"].remove(instance.id)


def _node(item: Item) -> dict[str, Json]:
    children = item.element.child("Children")
    pairs: list[tuple[str, Json]] = [("#tag", item.element.tag), ("Children", [child.id for child in item.children])]
    pairs.append(("Timeline", _keyed((property_of(timeline), _element(timeline)) for timeline in item.timelines)))
    if children and (children.attributes or children.text):
        pairs.append(("#children", _element(children, lambda _: False)))
    values = _keyed([*pairs, *_element(item.element, lambda child: child is not children).items()])
    # `Instance` is kept for `_fold_instance`, and an absent `Position` is the same as an empty one.
    if "Instance" in values:
        values["#Instance"] = values.pop("Instance")
    return {tag: {} for tag in ("Position", "Size", "PrePosition", "PreSize")} | values


def _element(element: Element, wanted: Callable[[Element], bool] = lambda _: True) -> dict[str, Json]:
    pairs: list[tuple[str, Json]] = list(element.attributes.items())
    for child in element.children:
        if wanted(child):
            pairs.append((child.tag, _element(child, wanted)))
    return _keyed([*pairs, ("#text", element.text.strip())] if element.text else pairs)


def _keyed(pairs: Iterable[tuple[str, Json]]) -> dict[str, Json]:
    """A name that comes again is numbered from `#2`."""
    values: dict[str, Json] = {}
    counts: dict[str, int] = {}
    for name, value in pairs:
        count = counts[name] = counts.get(name, 0) + 1
        values[name if count == 1 else f"{name}#{count}"] = value
    return values
