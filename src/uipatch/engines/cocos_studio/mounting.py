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
    if old.children or old.timelines:
        message = f"{old.name} was mounted in {point.name}, and has since been given children or animation."
        raise refuse("mount-in-use", message, "Keep the mount, or delete the instance in the editor.")
    children = point.element.child("Children")
    out.remove(children if children and len(point.children) == 1 else old.element)


def size_as_instance(assets: Assets, file: str) -> Size:
    source = assets.document(file) if assets.workspace.exists(file) else None
    if source is None or source.xml.get("PropertyGroup.Type") == "Node":
        return Size(0, 0)
    return Size(*map(source.root.element.number, ("Size.X", "Size.Y")))
