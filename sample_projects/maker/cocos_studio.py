"""Writes the shop as Cocos Studio 3.10 saves it.

Nothing inside a nested file can be overridden there, so the cells are copies. Scripts are not part of its files.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from PIL import ImageColor

from sample_projects.maker import shop
from sample_projects.maker.shop import Files, Label, Node, Sprite

Attributes = dict[str, object]
Content = tuple[str, Attributes, dict[str, Attributes]]
"""A node's class, its own attributes and its own child elements."""

VERSION = "3.10.0.0"


def files() -> Files:
    layers = {f"{name}.csd": root for name, root in shop.prefabs().items() if name != "ShopCell"}
    images = {f"{name}.png": sprite.image for name, sprite in shop.sprites().items()}
    solution = Element("Solution")
    _add(solution, "PropertyGroup", {"Name": "Shop", "Version": VERSION, "Type": "CocosStudio"})
    group = _add(SubElement(solution, "SolutionFolder"), "Group", {"ctype": "ResourceGroup"})
    top = _add(group, "RootFolder", {"Name": "."})
    folder = _add(top, "Folder", {"Name": "sprites"})
    for name in sorted(images):
        _add(folder, "Image", {"Name": name})
    for name in sorted(layers):
        _add(top, "Project", {"Name": name, "Type": "Layer"})
    return {
        "Shop.ccs": _text(solution),
        **{f"cocosstudio/{name}": _layer(root) for name, root in layers.items()},
        **{f"cocosstudio/sprites/{name}": image for name, image in images.items()},
    }


def _layer(root: Node) -> str:
    file, tags = Element("GameFile"), itertools.count(1)
    _add(
        file,
        "PropertyGroup",
        {"Name": root.name, "Type": "Layer", "ID": shop.stable_uuid(root.name), "Version": VERSION},
    )
    content = SubElement(_add(file, "Content", {"ctype": "GameProjectContent"}), "Content")
    _add(content, "Animation", {"Duration": "0", "Speed": 1.0})
    layer = _add(content, "ObjectData", {"Name": "Layer", "Tag": next(tags), "ctype": "GameLayerObjectData"})
    _add(layer, "Size", _pair(*root.box.size))
    _children(layer, root, tags)
    return _text(file)


def _children(element: Element, parent: Node, tags: Iterator[int]) -> None:
    if parent.children:
        children = SubElement(element, "Children")
        for child in parent.children:
            _node(children, _unpacked(child) if child.overrides else child, parent, tags)


def _unpacked(instance: Node) -> Node:
    copies = []
    for child in instance.prefab.children:
        copy = replace(child, box=child.box.move(instance.box.x, instance.box.y))
        match instance.overrides.get(child.name):
            case Sprite() as sprite:
                copy.sprite = sprite
            case str() as words:
                copy.label = child.label._replace(text=words)
        copies.append(copy)
    return Node(instance.name, instance.box, copies)


def _node(siblings: Element, node: Node, parent: Node, tags: Iterator[int]) -> None:
    kind, attributes, elements = _content(node)
    (width, height), (outer_width, outer_height) = node.box.size, parent.box.size
    left, top = node.box.x - parent.box.x, node.box.y - parent.box.y
    right, bottom = outer_width - left - width, outer_height - top - height
    anchor = 0.0 if kind in ("Panel", "ProjectNode") else 0.5
    x, y = left + anchor * width, bottom + anchor * height
    tag = next(tags)
    action_tag = int.from_bytes(shop.stable_bytes(node.name, str(tag))[:4], signed=True)
    head = {"Name": node.name, "ActionTag": action_tag, "CallBackType": node.on_click and "Click"}
    head |= {"CallBackName": node.on_click and f"on{node.on_click}", "Tag": tag, "IconVisible": str(bool(node.prefab))}
    margins = {"LeftMargin": left, "RightMargin": right, "TopMargin": top, "BottomMargin": bottom}
    head |= {key: float(margin) for key, margin in margins.items()}
    element = _add(siblings, "AbstractNodeData", head | attributes | {"ctype": f"{kind}ObjectData"})
    _add(element, "Size", _pair(width, height))
    _children(element, node, tags)
    common = {
        "AnchorPoint": {"ScaleX": anchor, "ScaleY": anchor},
        "Position": _pair(x, y),
        "Scale": {"ScaleX": 1.0, "ScaleY": 1.0},
        "CColor": _color("white"),
        "PrePosition": _pair(x / outer_width, y / outer_height),
        "PreSize": _pair(width / outer_width, height / outer_height),
    }
    for name, values in (common | elements).items():
        _add(element, name, values)


def _content(node: Node) -> Content:
    if node.prefab:
        attributes = {"StretchWidthEnable": "False", "StretchHeightEnable": "False", "InnerActionSpeed": 1.0}
        attributes["CustomSizeEnabled"] = "False"
        return "ProjectNode", attributes, {"FileData": _file(f"{node.prefab.name}.csd")}
    if node.label:
        return _label(node.label)
    if not node.sprite:
        colors = {"SingleColor": _color("#96c8ff"), "FirstColor": _color("#96c8ff"), "EndColor": _color("white")}
        attributes = {"ClipAble": "False", "BackColorAlpha": 102, "ColorAngle": 90.0}
        return "Panel", attributes, colors | {"ColorVector": {"ScaleY": 1.0}}
    if not node.on_click:
        return "ImageView", _slices(node.sprite), {"FileData": _image(node.sprite)}
    faces = {
        f"{state.title()}FileData": _image(node.states.get(state, node.sprite))
        for state in ("disabled", "pressed", "normal")
    }
    attributes = (
        {"TouchEnable": "True", "FontSize": 14} | _slices(node.sprite) | {"ShadowOffsetX": 2.0, "ShadowOffsetY": -2.0}
    )
    effects = {"OutlineColor": _color("red"), "ShadowColor": _color("#6e6e6e")}
    return "Button", attributes, {"TextColor": _color("#414146")} | faces | effects


def _label(label: Label) -> Content:
    attributes = {
        "IsCustomSize": "True",
        "FontSize": label.size,
        "LabelText": label.text,
        "HorizontalAlignmentType": "HT_Center",
        "VerticalAlignmentType": "VT_Center",
        "OutlineSize": label.outline and shop.OUTLINE_WIDTH,
        "OutlineEnabled": bool(label.outline),
        "ShadowOffsetX": "0.0000",
        "ShadowOffsetY": -float(shop.SHADOW_DROP),
        "ShadowEnabled": label.shadow,
    }
    colors = {"CColor": label.color, "OutlineColor": label.outline or "red", "ShadowColor": "#00000066"}
    return "Text", attributes, {name: _color(color) for name, color in colors.items()}


def _slices(sprite: Sprite) -> Attributes:
    left, top, right, bottom = sprite.border
    return {
        "Scale9Enable": any(sprite.border),
        "LeftEage": left,
        "RightEage": right,
        "TopEage": top,
        "BottomEage": bottom,
        "Scale9OriginX": left,
        "Scale9OriginY": top,
        "Scale9Width": sprite.image.width - left - right,
        "Scale9Height": sprite.image.height - top - bottom,
    }


def _image(sprite: Sprite) -> Attributes:
    return _file(f"sprites/{sprite.name}.png")


def _file(path: str) -> Attributes:
    return {"Type": "Normal", "Path": path, "Plist": ""}


def _pair(x: float, y: float) -> Attributes:
    return {"X": float(x), "Y": float(y)}


def _color(color: str) -> Attributes:
    red, green, blue, alpha = map(str, ImageColor.getcolor(color, "RGBA"))
    return {"A": alpha, "R": red, "G": green, "B": blue}


def _add(parent: Element, name: str, attributes: Attributes) -> Element:
    """The editor leaves out what is zero, false or empty, but for `Plist`."""
    kept = {key: value for key, value in attributes.items() if value or key == "Plist"}
    return SubElement(parent, name, {key: f"{v:.4f}" if isinstance(v, float) else str(v) for key, v in kept.items()})


def _text(root: Element) -> str:
    indent(root)
    return tostring(root, encoding="unicode")
