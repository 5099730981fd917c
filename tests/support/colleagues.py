"""What people do to a project between runs, in each format, and small shops for the formats that have no sample."""

import json
import re

from tests.engines.cocos_creator import kit
from tests.engines.godot.game import png
from tests.support.projects import ENGINES, Shop, nodes

FORMATS = (*ENGINES, "godot3", "cocos_creator2")
WITH_IMPORT_SETTINGS = tuple(name for name in FORMATS if name != "cocos_studio")
WITH_IMAGE_IDS = ("unity", "godot", "cocos_creator", "cocos_creator2")

_IMPORT_3 = '[remap]\n\nimporter="texture"\ntype="StreamTexture"\n\n[params]\n\ncompress/mode=0\nsize_limit=0\n'
_BANNER_3 = '[gd_scene format=2]\n\n[node name="{}" type="Control"]\nmargin_right = 40.0\nmargin_bottom = 40.0\n'
_SHOP_3 = """[gd_scene load_steps=5 format=2]

[ext_resource path="res://ui/ribbon.png" type="Texture" id=1]
[ext_resource path="res://ui/buy.png" type="Texture" id=2]
[ext_resource path="res://ui/WinterBanner.tscn" type="PackedScene" id=3]

[sub_resource type="StyleBoxTexture" id=1]
texture = ExtResource( 2 )
region_rect = Rect2( 0, 0, 72, 66 )
margin_left = 30.0
margin_right = 26.0

[node name="Shop" type="Control"]
margin_right = 1280.0
margin_bottom = 720.0

[node name="Window" type="Control" parent="."]

[node name="Ribbon" type="TextureRect" parent="Window"]
margin_right = 460.0
margin_bottom = 96.0
texture = ExtResource( 1 )
expand = true

[node name="BuyButton" type="Button" parent="Window"]
margin_right = 200.0
margin_bottom = 66.0
custom_styles/normal = SubResource( 1 )

[node name="Banner" parent="Window" instance=ExtResource( 3 )]

[node name="BadgeSlot" type="Control" parent="Window"]
margin_right = 100.0
margin_bottom = 100.0
"""


def shop_for(folder, name):
    return Shop(folder, name) if name in ENGINES else _SmallShop(folder, name)


class _SmallShop(Shop):
    def __init__(self, folder, engine):
        self.folder, self.engine = folder.resolve(), engine
        self.root, self.blueprint = self.folder / "game", self.folder / "shop.yaml"
        (_godot3 if engine == "godot3" else _creator2)(self.root)
        self.reference = self.prefab("shop")
        self.output = self.reference.with_stem("New")


def _godot3(root):
    (root / "ui").mkdir(parents=True)
    (root / "project.godot").write_text("config_version=4\n")
    (root / "ui/shop.tscn").write_text(_SHOP_3)
    for name in ("SaleBanner", "WinterBanner"):
        (root / f"ui/{name}.tscn").write_text(_BANNER_3.format(name))
    for name, size in (("ribbon", (460, 96)), ("buy", (72, 66))):
        (root / f"ui/{name}.png").write_bytes(png(*size))
        (root / f"ui/{name}.png.import").write_text(_IMPORT_3)


def _creator2(root):
    game = kit.Game(root, 2)
    for name in ("SaleBanner", "WinterBanner"):
        game.save(kit.node(name, kit.node("Words", game.label(name))), salt=name)
    ribbon = game.image("ribbon", 460, 96, {"packable": True})
    buy = game.image("buy", 72, 66, borderLeft=30, borderRight=26)
    parts = (
        kit.node("Ribbon", game.sprite(_spriteFrame=ribbon), box=(460, 96)),
        kit.node("BuyButton", game.sprite(_spriteFrame=buy, _type=1), box=(200, 66)),
        kit.node("BadgeSlot"),
    )
    game.save(kit.node("Shop", kit.node("Window", *parts), box=(1280, 720)))


def sprite(shop, path):
    return shop.root / nodes(shop.output)[path].graphic.sprite.file


def sidecar(file):
    return next(file.parent.glob(f"{file.name}.*"), None)


def rewrite(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, path.read_bytes().decode(), count=1, flags=re.DOTALL)
    assert count, f"no {pattern} in {path}"
    path.write_bytes(text.encode())


def move(shop, old, new, in_editor=True):
    """With its id file. An editor also mends the paths by which other files name it."""
    new.parent.mkdir(exist_ok=True)
    if beside := sidecar(old):
        beside.rename(new.with_name(new.name + beside.suffix))
    old.rename(new)
    start = shop.root / "cocosstudio" if shop.engine == "cocos_studio" else shop.root
    before, after = (path.relative_to(start).as_posix().encode() for path in (old, new))
    for user in (*shop.root.rglob("*.tscn"), *shop.root.rglob("*.csd")) if in_editor else ():
        user.write_bytes(user.read_bytes().replace(before, after))
    return new


def delete(file):
    for path in filter(None, (file, sidecar(file))):
        path.unlink()


def add_child_to_instance(shop, point):
    """A node called HandChild, under the instance that was mounted at this node."""
    instance, path = nodes(shop.output)[point].children[-1], shop.output
    if shop.engine.startswith("godot"):
        block = f'\n[node name="HandChild" type="Button" parent="{instance.path}"]\n'
        rewrite(path, rf'(\[node name="{instance.name}" [^\n]*\n)', rf"\1{block}")
    elif shop.engine == "cocos_studio":
        child = '<AbstractNodeData Name="HandChild" ActionTag="77" ctype="SingleNodeObjectData" />'
        rewrite(path, rf'(ActionTag="{instance.id}"[^>]*>)', rf"\1<Children>{child}</Children>")
    elif shop.engine == "unity":
        stub = re.search(rf"&(\d+) stripped\nRectTransform:\n[^&]*?{{fileID: {instance.id}}}", path.read_text())[1]
        path.write_text(path.read_text() + _UNITY_CHILD.replace("PARENT", stub))
    else:
        objects = json.loads(path.read_bytes())
        host = next(each for each in objects if each.get("_name") == point.rpartition("/")[2])
        link, added = host["_children"][-1], {"__id__": len(objects)}
        objects.append({"__type__": "cc.Node", "_name": "HandChild", "_parent": link, "_children": []})
        mounted = objects[link["__id__"]]
        if shop.engine == "cocos_creator2":
            mounted["_children"].append(added)
        else:
            info = objects[mounted["_prefab"]["__id__"]]
            objects[info["instance"]["__id__"]]["mountedChildren"].append({"__id__": len(objects) + 1})
            objects.append({"__type__": "cc.TargetInfo", "localID": [info["fileId"]]})
            target = {"__id__": len(objects) - 1}
            objects.append({"__type__": "cc.MountedChildrenInfo", "targetInfo": target, "nodes": [added]})
        path.write_text(json.dumps(objects, indent=2))
    assert any(node.name == "HandChild" for node in nodes(path)[instance.path].walk())


_UNITY_CHILD = """--- !u!1 &77
GameObject:
  m_Component:
  - component: {fileID: 78}
  m_Name: HandChild
  m_IsActive: 1
--- !u!224 &78
RectTransform:
  m_GameObject: {fileID: 77}
  m_Children: []
  m_Father: {fileID: PARENT}
  m_Pivot: {x: 0.5, y: 0.5}
"""
