"""Putting a .csd into a node: as a ProjectNode's source, or as one more child of any other."""

import posixpath
import zlib

from uipatch.engines.cocos_studio.assets import Assets
from uipatch.engines.cocos_studio.document import Document, Item
from uipatch.engines.cocos_studio.geometry import AXES, spelt
from uipatch.engines.cocos_studio.rewrite import Rewriter
from uipatch.engines.cocos_studio.syntax import Element
from uipatch.model import Size, refuse


def instance_id(point: Item) -> str:
    """The `ActionTag` of the instance that a mount appends, by which a later run knows it."""
    return str(zlib.crc32(f"uipatch mount {point.id}".encode()) >> 1)


def appended(point: Item) -> Item | None:
    tag = instance_id(point)
    return next((child for child in point.children if child.id == tag and child.ctype == "ProjectNode"), None)


def check_mountable(source: Document) -> None:
    if source.xml.get("PropertyGroup.Type") == "Scene":
        message = f"{source.file} is a Scene, and Cocos Studio nests only Layers and Nodes."
        raise refuse("mount-scene", message, "Mount a Layer or a Node.")


def append(out: Rewriter, assets: Assets, document: Document, point: Item, room: Size, file: str) -> None:
    """Make the node's appended instance hold this file. A new one goes in the middle of the node."""
    old = appended(point)
    if old and document.file_of(old.element.child("FileData")) == file:
        return
    name, size = posixpath.splitext(posixpath.basename(file))[0], _size_as_instance(assets, file)
    if old:
        out.set(old.element, "Name", name)
        out.set_child(old.element, "FileData", document.reference(file))
        for key, value in _geometry(document, old.element, size, room).items():
            out.set(old.element, key, value)
        return
    tag = "AbstractNodeData" if document.version >= (2, 3) else "NodeObjectData"
    siblings = point.children or document.root.children
    attributes = {"Name": name, "ActionTag": instance_id(point), "IconVisible": "True"}
    attributes |= {"InnerActionSpeed": document.spell(1)} if document.version >= (2, 2) else {}
    new = Element(siblings[0].element.tag if siblings else tag, attributes | {"ctype": "ProjectNodeObjectData"})
    anchor, one = document.spell(0.5 if any(size) else 0), document.spell(1)
    new.children = [
        Element("Size", {}),
        Element("AnchorPoint", {"ScaleX": anchor, "ScaleY": anchor}),
        Element("Position", {"X": document.spell(room.width / 2), "Y": document.spell(room.height / 2)}),
        Element("Scale", {"ScaleX": one, "ScaleY": one}),
        Element("CColor", dict.fromkeys("ARGB", "255")),
        Element("PrePosition", {}),
        Element("PreSize", {}),
        Element("FileData", document.reference(file)),
    ]
    for key, value in _geometry(document, new, size, room).items():
        out.set(new, key, value)
    if children := point.element.child("Children"):
        out.append(children, new)
    else:
        out.append(point.element, Element("Children", {}, [new]))


def remove_appended(out: Rewriter, point: Item) -> None:
    old = appended(point)
    if old is None:
        return
    if old.children or old.timelines:
        message = f"{old.name} was mounted in {point.name}, and has since been given children or animation."
        raise refuse("mount-in-use", message, "Keep the mount, or delete the instance in the editor.")
    children = point.element.child("Children")
    out.remove(children if children and len(point.children) == 1 else old.element)


def _size_as_instance(assets: Assets, file: str) -> Size:
    source = assets.document(file) if assets.workspace.exists(file) else None
    if source is None or source.xml.get("PropertyGroup.Type") == "Node":
        return Size(0, 0)
    return Size(*map(source.root.element.number, ("Size.X", "Size.Y")))


def _geometry(document: Document, element: Element, size: Size, room: Size) -> dict[str, str | None]:
    values: dict[str, str | None] = {}
    for keys, letter, length, extent in zip(AXES, "XY", size, room, strict=True):
        anchor, position = element.number(f"AnchorPoint.Scale{letter}"), element.number(keys.position)
        for key, value in keys.values_for(position, length, anchor, extent).items():
            values[key] = spelt(document, key, document.rounded(value))
    return values
