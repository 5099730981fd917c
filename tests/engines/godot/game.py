"""Small Godot projects, written by the tests."""

import io

from PIL import Image

from uipatch.engines.godot import ENGINE
from uipatch.engines.protocol import Viewport
from uipatch.model import Border, Edit, NewSprite, Restore, Size
from uipatch.patch.guard import data_patch, grants_on, judge
from uipatch.workspace import Workspace

IMPORT = '[remap]\n\nimporter="texture"\ntype="T"\nuid="{uid}"\npath="res://x"\n\n[params]\n\nflags/filter=false\nsize_limit=8\n'

THEME = """[gd_resource type="Theme" format=3]

[ext_resource type="Texture2D" path="res://old.png" id="1"]

[sub_resource type="StyleBoxTexture" id="plate"]
texture = ExtResource("1")
texture_margin_left = 3.0
texture_margin_top = 4.0
texture_margin_right = 5.0
texture_margin_bottom = 6.0
content_margin_top = 9.0

[resource]
default_font_size = 20
Button/styles/normal = SubResource("plate")
Big/base_type = &"Label"
Big/font_sizes/font_size = 30
"""
SETTINGS = '[gd_resource type="LabelSettings" format=3]\n\n[resource]\nfont_size = 12\nline_spacing = 1.0\n'
CELL = """[gd_scene load_steps=2 format=3 uid="uid://cell"]

[ext_resource type="Texture2D" path="res://old.png" id="1"]

[node name="Cell" type="Control"]
layout_mode = 3
anchors_preset = 0
offset_left = 7.0
offset_right = 57.0
offset_bottom = 40.0
scale = Vector2(2, 2)

[node name="Icon" type="TextureRect" parent="."]
texture = ExtResource("1")

[node name="Name" type="Label" parent="."]
text = "名字"
"""
OTHER_CELL = """[gd_scene format=3]

[node name="Other" type="Control"]
layout_mode = 3
anchors_preset = 15
anchor_right = 1.0
anchor_bottom = 1.0
grow_horizontal = 2

[node name="Icon" type="TextureRect" parent="."]
"""
MENU_4 = """[gd_scene load_steps=12 format=3 uid="uid://menu"]

[ext_resource type="Script" path="res://menu.gd" id="1_s"]
[ext_resource type="Theme" path="res://theme.tres" id="2_t"]
[ext_resource type="Texture2D" uid="uid://old" path="res://old.png" id="3_o"]
[ext_resource type="Texture2D" path="res://frame.png" id="4_f"]
[ext_resource type="LabelSettings" path="res://settings.tres" id="5_l"]
[ext_resource type="PackedScene" uid="uid://cell" path="res://cell.tscn" id="6_c"]

[sub_resource type="StyleBoxFlat" id="shared"]
bg_color = Color(0.2, 0.33333334, 0.4, 1)
border_width_left = 2

[sub_resource type="AtlasTexture" id="piece"]
atlas = ExtResource("3_o")
region = Rect2(2, 4, 8, 6)

[sub_resource type="LabelSettings" id="own"]
font_size = 24

[sub_resource type="Animation" id="blink"]
tracks/0/type = "value"
tracks/0/path = NodePath("Lamp:texture")
tracks/0/keys = {
"times": PackedFloat32Array(0, 1),
"values": [ExtResource("3_o"), ExtResource("4_f")]
}

[sub_resource type="AnimationLibrary" id="clips"]
_data = {
&"blink": SubResource("blink")
}

[node name="Menu" type="Control"]
layout_mode = 3
anchors_preset = 15
anchor_right = 1.0
anchor_bottom = 1.0
theme = ExtResource("2_t")
script = ExtResource("1_s")
cell = ExtResource("6_c")
notes = "first line
[node name=\\"Fake\\" type=\\"Label\\" parent=\\".\\"]"

[node name="Row" type="HBoxContainer" parent="."]
offset_right = 400.0

[node name="Buy" type="Button" parent="Row"]
layout_mode = 2
text = "Buy"

[node name="Icon" type="TextureRect" parent="Row"]
layout_mode = 2
texture = SubResource("piece")

[node name="Close" type="TextureButton" parent="Row"]
layout_mode = 2
texture_normal = ExtResource("3_o")

[node name="Box" type="PanelContainer" parent="Row"]
layout_mode = 2
theme_override_styles/panel = SubResource("shared")

[node name="标题" type="Label" parent="Row/Box"]
layout_mode = 2
text = "冬"
label_settings = ExtResource("5_l")

[node name="Twin" type="Panel" parent="."]
offset_top = 100.0
offset_right = 50.0
offset_bottom = 130.0
theme_override_styles/panel = SubResource("shared")

[node name="Frame" type="NinePatchRect" parent="."]
modulate = Color(1, 0, 0, 0.5)
offset_top = 200.0
texture = ExtResource("3_o")
patch_margin_left = 9
patch_margin_top = 8
patch_margin_right = 7
patch_margin_bottom = 6
metadata/_edit_lock_ = true

[node name="Lamp" type="Sprite2D" parent="."]
position = Vector2(300, 300)
texture = ExtResource("3_o")

[node name="Big" type="Label" parent="."]
theme_type_variation = &"Big"
text = "Big" ; typed by hand

[node name="Own" type="Label" parent="."]
label_settings = SubResource("own")

[node name="Cell" parent="." instance=ExtResource("6_c")]

[node name="Player" type="AnimationPlayer" parent="."]
libraries = {
&"": SubResource("clips")
}

[connection signal="pressed" from="Row/Buy" to="." method="_on_buy"]
"""
MENU_3 = """[gd_scene load_steps=4 format=2]

[ext_resource path="res://old.png" type="Texture" id=1]
[ext_resource path="res://font.ttf" type="DynamicFontData" id=2]

[sub_resource type="DynamicFont" id=1]
size = 18
font_data = ExtResource( 2 )

[node name="Menu" type="Control"]
anchor_right = 1.0
anchor_bottom = 1.0
__meta__ = {
"_edit_use_anchors_": false
}

[node name="Buy" type="Button" parent="."]
margin_right = 90.0
margin_bottom = 40.0
custom_fonts/font = SubResource( 1 )
text = "Buy"

[node name="Title" type="Label" parent="."]
custom_fonts/font = SubResource( 1 )
text = "Title"

[node name="Plain" type="RichTextLabel" parent="."]
bbcode_enabled = true
bbcode_text = "[b]Hi[/b]"
text = "Hi"

[node name="Icon" type="TextureRect" parent="."]
margin_left = 100.0
texture = ExtResource( 1 )
"""
SCRIPT = "extends Control\n\n@export var cell: PackedScene\n@export var spare: PackedScene\n@export var notes := ''\n"


def png(width, height):
    stream = io.BytesIO()
    Image.new("RGBA", (width, height), "teal").save(stream, "PNG")
    return stream.getvalue()


class Game:
    def __init__(self, root, major=4):
        self.root = root.resolve()
        self.write("project.godot", f"config_version={major + 1}\n")
        self.write("old.png", png(20, 16))
        self.write("frame.png", png(20, 16))
        self.write("menu.tscn", MENU_4 if major == 4 else MENU_3)
        if major == 4:
            files = {"theme.tres": THEME, "settings.tres": SETTINGS, "cell.tscn": CELL, "other.tscn": OTHER_CELL}
            for file, text in (files | {"menu.gd": SCRIPT + "\nfunc _on_buy():\n\tpass\n"}).items():
                self.write(file, text)

    def write(self, file, content):
        path = self.root / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        self.project = ENGINE.open(Workspace(self.root))

    def load(self, content=None, file="menu.tscn"):
        data = content.encode() if isinstance(content, str) else content or self.project.workspace.read(file)
        return self.project.load(file, data, Viewport())

    def art(self, width=20, height=16, border=(0, 0, 0, 0), name="new"):
        file = f"{name}_{width}x{height}.png"
        self.project.workspace.create(file, lambda: png(width, height))
        return NewSprite(file, Size(width, height), Border(*border))

    def edit(self, scene, *edits):
        """Each edit is (node, field, value[, detail]). The result has passed the guard."""
        edits = [Edit(*edit) for edit in edits]
        data, diagnostics = scene.splice(edits)
        assert [fault.text for fault in diagnostics if fault.severity == "error"] == []
        after = self.load(data, scene.file)
        grants = grants_on((scene.nodes[edit.node], edit.field, edit.detail) for edit in edits)
        assert [fault.message for fault in judge(scene, after, ENGINE.table, grants, frozenset()).faults] == []
        return after

    def restore(self, scene, wanted, *addresses):
        edits = [(node, field, Restore(wanted.stored(node, field, *rest)), *rest) for node, field, *rest in addresses]
        return self.edit(scene, *edits)


def node_changes(before, after):
    return [op["path"] for op in data_patch(before, after) if op["path"].startswith("/nodes/")]


def rects(scene):
    return {node.id: node.rect for node in scene.root.walk()}
