import pytest

from tests.engines.godot.game import IMPORT, MENU_4
from uipatch.engines.protocol import User, Viewport
from uipatch.model import Border, Color, Field, Rect, Size


def test_themes_reach_controls_and_variations_come_first(game):
    nodes = game.load().nodes
    buy = nodes["Row/Buy"]
    assert (buy.graphic.sprite.file, buy.graphic.sprite.border) == ("old.png", Border(3, 4, 5, 6))
    assert (buy.label.font_size, nodes["Big"].label.font_size, nodes["Row/Box/标题"].label.font_size) == (20, 30, 12)
    assert buy.label.box[:2] == (3, 9)


def test_atlas_pieces_flat_styles_and_sprites(game):
    nodes = game.load().nodes
    assert nodes["Row/Icon"].graphic.sprite.region == Rect(2, 4, 8, 6)
    assert (nodes["Twin"].graphic.plate.edge.left, nodes["Twin"].graphic.tint.hex) == (2, "#335566")
    assert nodes["Lamp"].rect == (290, 292, 20, 16)


def test_a_leafs_modulate_is_its_tint_but_its_alpha_stays_apart(game):
    frame = game.load().nodes["Frame"]
    assert (frame.graphic.tint, frame.modulate) == (Color(1, 0, 0), Color(1, 1, 1, 0.5))


def test_instances_tracks_and_script_variables(game):
    scene = game.load()
    assert (scene.nodes["Cell"].prefab, scene.nodes["Cell/Icon"].rect) == ("cell.tscn", (7, 0, 40, 32))
    lamp = scene.nodes["Lamp"]
    assert (lamp.frames, lamp.animated) == (("old.png", "frame.png"), {Field.SPRITE: "blink"})
    assert scene.root.slots == {"cell": "cell.tscn", "spare": None}


def test_a_container_is_named_as_what_places_a_node(game):
    buy = game.load().nodes["Row/Buy"]
    assert Field.POSITION not in buy.writable
    assert "HBoxContainer" in buy.limits[Field.POSITION]


def test_an_extensions_control_is_placed_like_any_other(game):
    assert game.load(MENU_4.replace('type="Panel"', 'type="SpineView"')).nodes["Twin"].rect == (0, 100, 50, 30)


def test_a_known_uid_wins_over_the_path(game):
    game.write("frame.png.import", IMPORT.format(uid="uid://old"))
    scene = game.load()
    assert scene.nodes["Lamp"].graphic.sprite.file == "frame.png"
    assert [(fault.code, fault.line) for fault in scene.check()] == [("stale-uid", 5)]


def test_check_finds_each_kind_of_broken_reference(game):
    assert game.load().check() == []
    text = MENU_4.replace("frame.png", "gone.png").replace('SubResource("own")', 'SubResource("no")')
    text = text.replace('from="Row/Buy"', 'from="Row/Sell"') + '\n[node name="X" type="Label" parent="Nowhere"]\n'
    found = [fault.code for fault in game.load(text).check()]
    assert found == ["broken-reference", "missing-sprite", "broken-reference", "orphan-node"]


def test_a_missing_scene_is_a_warning_and_can_be_swapped(game):
    scene = game.load(MENU_4.replace('uid="uid://cell" path="res://cell', 'path="res://gone'))
    assert ([fault.code for fault in scene.diagnostics], scene.nodes["Cell"].prefab) == (["missing-prefab"], "")
    assert game.edit(scene, ("Cell", Field.PREFAB, "other.tscn")).nodes["Cell"].prefab == "other.tscn"


def test_a_binary_theme_bars_a_new_style_only_where_its_margins_size_something(game):
    game.write("look.theme", b"RSRC\0")
    buy = game.load(MENU_4.replace("theme.tres", "look.theme")).nodes["Row/Buy"]
    assert Field.SPRITE not in buy.writable
    assert "look.theme" in buy.limits[Field.SPRITE]
    scene = game.load(MENU_4.replace("theme.tres", "look.theme").replace('"Big" type="Label"', '"Big" type="Button"'))
    after = game.edit(scene, ("Big", Field.SPRITE, game.art()))
    assert after.nodes["Big"].graphic.tint == Color(1, 1, 1)
    assert game.restore(after, scene, ("Big", Field.SPRITE)).data == scene.data


def test_gradients_tiling_and_a_toggles_saved_state_reach_the_preview(game):
    ramp = '"Gradient" id="g"]\noffsets = PackedFloat32Array(0.5, 1e-05)\n\n[sub_resource type="GradientTexture2D"'
    text = MENU_4.replace('"AtlasTexture"', ramp).replace('atlas = ExtResource("3_o")', 'gradient = SubResource("g")')
    text = text.replace("patch_margin_top", "axis_stretch_vertical = 2\npatch_margin_top")
    on = 'toggle_mode = true\nbutton_pressed = true\ntexture_pressed = ExtResource("4_f")\ntexture_normal'
    nodes = game.load(text.replace("texture_normal", on)).nodes
    assert nodes["Row/Icon"].graphic.sprite.gradient.stops == ((1e-05, Color(1, 1, 1)), (0.5, Color(0, 0, 0)))
    assert nodes["Frame"].graphic.tiling == ("stretch", "fit")
    assert (nodes["Row/Close"].kind, nodes["Row/Close"].extras[0].sprite.file) == ("toggle", "frame.png")


@pytest.mark.parametrize(
    ("stretch", "canvas"),
    [("", (2000, 800)), ('mode="viewport"', (500, 400)), ('mode="2d"\nwindow/stretch/aspect="expand"', (1000, 400))],
)
def test_the_projects_stretch_settings_size_the_canvas(game, stretch, canvas):
    game.write(
        "project.godot", f"window/size/viewport_width=500\nwindow/size/viewport_height=400\nwindow/stretch/{stretch}"
    )
    assert game.project.load("menu.tscn", MENU_4.encode(), Viewport(screen=Size(2000, 800))).root.size == canvas


def test_pixel_art_is_not_smoothed(game, game3):
    game.write("project.godot", "textures/canvas_textures/default_texture_filter=0\n")
    assert not game.load().nodes["Lamp"].graphic.sprite.smooth
    assert game3.load().nodes["Icon"].graphic.sprite.smooth
    game3.write("old.png.import", IMPORT.format(uid=""))
    assert not game3.load().nodes["Icon"].graphic.sprite.smooth


def test_users_are_found_by_path_relative_path_and_uid(game):
    game.write("code/a.gd", 'const CELL = preload("../cell.tscn")\nvar no = "res://code/cell.tscn"')
    game.write("code/b.cs", 'GD.Load<PackedScene>("uid://cell");')
    game.write("code/c.gd", 'preload("res://my_cell.tscn")')
    expected = [User("code/a.gd", "../cell.tscn"), User("code/b.cs", "uid://cell"), User("menu.tscn", "cell")]
    assert game.project.users("cell.tscn") == expected


def test_a_copy_has_its_own_uid_and_still_finds_relative_paths(game):
    scene = game.load(MENU_4.replace("res://frame.png", "frame.png"))
    data = game.project.copy(scene, "sub/new.tscn")
    assert b"uid://menu" not in data
    assert data == game.project.copy(scene, "sub/new.tscn")
    assert game.load(data, "sub/new.tscn").nodes["Lamp"].frames == ("old.png", "frame.png")
    game.write("renamed.tscn", data)
    assert game.project.copy(scene, "sub/new.tscn") != data
