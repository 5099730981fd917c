"""Putting a .csd into a node: as a ProjectNode's source, or as one more child of any other."""

import posixpath
import zlib
from collections.abc import Iterator

from uipatch.engines.cocos_studio.assets import Assets
from uipatch.engines.cocos_studio.document import Document, Item
from uipatch.engines.cocos_studio.geometry import AXES, spelt
from uipatch.engines.cocos_studio.rewrite import Rewriter
from uipatch.engines.cocos_studio.syntax import Element
from uipatch.engines.cocos_studio.table import MARGINS
from uipatch.model import Size, refuse

# What follows from the instance's file and position, or is the editor's own.
_DERIVED = {"Name", "Tag", "IconVisible", "CanEdit", "FileData", "Size", "PreSize", "PrePosition", "Children", *MARGINS}


def instance_id(point: Item) -> str:
    """The `ActionTag` of the instance that a mount appends, by which a later run knows it."""
    return str(zlib.crc32(f"uipatch mount {point.id}".encode()) >> 1)


def appended(point: Item) -> Item | None:
    tag = instance_id(point)
    return next((child for child in point.children if child.id == tag and child.ctype == "ProjectNode"), None)


def additions(document: Document, point: Item, room: Size) -> Iterator[str]:
    instance = appended(point)
    if instance is None:
        return
    element, new = instance.element, _new_instance(document, point, room)
    yield from (f"the node {child.name}" for child in instance.children)
    for key, value in element.attributes.items():
        if key not in _DERIVED and value != new.attributes.get(key, "False"):
            yield key
    for child in (child for child in element.children if child.tag not in _DERIVED):
        twin = new.child(child.tag) or Element(child.tag, {})
        if any(child.number(key) != twin.number(key) for key in {*child.attributes, *twin.attributes}):
            yield child.tag


def check_mountable(source: Document) -> None:
    if source.xml.get("PropertyGroup.Type") == "Scene":
        message = f"{source.file} is a Scene, and Cocos Studio nests only Layers and Nodes."
        raise refuse("mount-scene", message, "Mount a Layer or a Node.")


def append(out: Rewriter, assets: Assets, document: Document, point: Item, room: Size, file: str) -> None:
    """Make the node's appended instance hold this file. A new one goes in the middle of the node."""
    old = appended(point)
    if old and document.file_of(old.element.child("FileData")) == file:
        return
    instance = old.element if old else _new_instance(document, point, room)
    size = size_as_instance(assets, file)
    out.set(instance, "Name", posixpath.splitext(posixpath.basename(file))[0])
    out.set_child(instance, "FileData", document.reference(file))
    for keys, letter, length, extent in zip(AXES, "XY", size, room, strict=True):
        anchor, position = instance.number(f"AnchorPoint.Scale{letter}"), instance.number(keys.position)
        for key, value in keys.values_for(position, length, anchor, extent).items():
            out.set(instance, key, spelt(document, key, document.rounded(value)))
    if not old:
        children = point.element.child("Children")
        out.append(children or point.element, instance if children else Element("Children", {}, [instance]))


def _new_instance(document: Document, point: Item, room: Size) -> Element:
    """With its anchor in the middle, and all but its name, source and size."""
    tag = "AbstractNodeData" if document.version >= (2, 3) else "NodeObjectData"
    siblings = point.children or document.root.children
    attributes = {"ActionTag": instance_id(point), "IconVisible": "True", "ctype": "ProjectNodeObjectData"}
    attributes |= {"InnerActionSpeed": document.spell(1)} if document.version >= (2, 2) else {}
    children = [
        Element("Size", {}),
        Element("AnchorPoint", dict.fromkeys(("ScaleX", "ScaleY"), document.spell(0.5))),
        Element("Position", {"X": document.spell(room.width / 2), "Y": document.spell(room.height / 2)}),
        Element("Scale", dict.fromkeys(("ScaleX", "ScaleY"), document.spell(1))),
        Element("CColor", dict.fromkeys("ARGB", "255")),
        Element("PrePosition", {}),
        Element("PreSize", {}),
    ]
    return Element(siblings[0].element.tag if siblings else tag, attributes, children)


def remove_appended(out: Rewriter, point: Item) -> None:
    old = appended(point)
    if old is None:
        return
    if any(item.timelines for item in old.walk()):
        message = f"{old.name} was mounted in {point.name}, and has since been animated."
        raise refuse("mount-in-use", message, "Keep the mount, or delete the instance in the editor.")
    children = point.element.child("Children")
    out.remove(children if children and len(point.children) == 1 else old.element)


def size_as_instance(assets: Assets, file: str) -> Size:
    source = assets.document(file) if assets.workspace.exists(file) else None
    if source is None or source.xml.get("PropertyGroup.Type") == "Node":
        return Size(0, 0)
    return Size(*map(source.root.element.number, ("Size.X", "Size.Y")))
