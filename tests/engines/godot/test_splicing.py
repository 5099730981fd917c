import random

import pytest

from tests.engines.godot.game import IMPORT, MENU_3, MENU_4, node_changes, rects
from uipatch.model import STATE_FIELDS, WHITE, Border, Color, Edit, Field, Outline, Shadow, Shift, Size
from uipatch.patch.splicer import took_effect

RED = Color(1, 0, 0)


def test_only_the_spliced_bytes_differ(game):
    for text in (MENU_4, "\ufeff" + MENU_4.replace("\n", "\r\n").rstrip()):
        after = game.edit(game.load(text), ("Big", Field.TEXT, '春 "x"\\\n[node]'), ("Big", Field.ALIGN, "right"))
        new = '"春 \\"x\\"\\\\\n[node]" ; typed by hand\nhorizontal_alignment = 2'
        new = new.replace("\n[", "\\n[").replace("\n", "\r\n") if "\r" in text else new
        assert after.data.decode() == text.replace('"Big" ; typed by hand', new)


def test_a_value_in_effect_writes_nothing(game):
    scene = game.load()
    same = [("Row/Buy", Field.FONT_SIZE, 20.0), ("Row/Buy", Field.ALIGN, "center"), ("Own", Field.COLOR, WHITE)]
    same += [("Lamp", Field.TINT, WHITE), ("Cell/Name", Field.TEXT, "名字"), ("Cell", Field.PREFAB, "cell.tscn")]
    assert game.edit(scene, *same).data == scene.data


def test_a_themed_button_gets_a_local_style_that_keeps_its_margins(game):
    scene = game.load()
    after = game.edit(scene, ("Row/Buy", Field.SPRITE, game.art(40, 40, (11, 12, 13, 14))))
    assert after.nodes["Row/Buy"].graphic.sprite.border == Border(11, 12, 13, 14)
    assert rects(after) == rects(scene)
    assert after.nodes["Row/Buy"].label.box == scene.nodes["Row/Buy"].label.box
    assert b"load_steps=14" in after.data


def test_a_shared_style_is_copied_and_a_private_resource_is_edited_where_it_is(game):
    scene = game.load()
    after = game.edit(scene, ("Twin", Field.TINT, RED), ("Own", Field.FONT_SIZE, 30.0))
    assert after.nodes["Twin"].graphic.tint == RED
    assert after.nodes["Row/Box"].graphic == scene.nodes["Row/Box"].graphic
    assert b'[sub_resource type="LabelSettings" id="own"]\nfont_size = 30\n' in after.data


def test_label_settings_from_a_file_are_copied_and_given_back(game):
    scene, title = game.load(), "Row/Box/标题"
    after = game.edit(scene, (title, Field.COLOR, RED), (title, Field.FONT_SIZE, 14.0))
    assert b"line_spacing = 1.0" in after.data
    half = game.restore(after, scene, (title, Field.COLOR))
    assert (half.nodes[title].label.color, half.nodes[title].label.font_size) == (WHITE, 14)
    assert node_changes(scene, game.restore(half, scene, (title, Field.FONT_SIZE))) == []


@pytest.mark.parametrize("node", ["Row/Icon", "Row/Close", "Row/Box", "Frame", "Cell/Icon"])
@pytest.mark.parametrize("size", [(4, 4), (90, 70)])
def test_art_of_another_size_moves_nothing(game, node, size):
    scene = game.load()
    assert rects(game.edit(scene, (node, Field.SPRITE, game.art(*size, border=(1, 1, 1, 1))))) == rects(scene)


def test_a_new_sprite_has_an_entry_of_its_own_and_the_old_import_settings(game):
    game.write("old.png.import", IMPORT.format(uid="uid://old"))
    art = game.art()
    after = game.edit(game.load(), ("Row/Close", Field.SPRITE, art))
    assert f'[ext_resource type="Texture2D" path="res://{art.file}" id="'.encode() in after.data
    settings = game.project.workspace.pending[f"{art.file}.import"]
    uid = game.project.identity(art.file)
    assert uid not in (None, "uid://old")
    remap = f'[remap]\n\nimporter="texture"\ntype="T"\nuid="{uid}"\n'
    assert settings.decode() == f"{remap}\n[params]\n\nflags/filter=false\nsize_limit=0\n"


def test_the_replaced_sprite_is_swapped_in_its_tracks_and_other_frames_by_name(game):
    scene, first, second = game.load(), game.art(), game.art(name="second")
    assert game.edit(scene, ("Lamp", Field.SPRITE, first)).nodes["Lamp"].frames == (first.file, "frame.png")
    after = game.edit(scene, ("Lamp", Field.SPRITE, second, "frame.png"), ("Lamp", Field.SPRITE, first))
    assert after.nodes["Lamp"].frames == (first.file, second.file)
    assert b"frame.png" not in after.data
    assert node_changes(scene, game.restore(after, scene, ("Lamp", Field.SPRITE))) == []


def test_a_node_in_an_instance_gets_an_override_that_goes_again(game):
    scene = game.load()
    after = game.edit(scene, ("Cell/Name", Field.TEXT, ""))
    assert '\n\n[node name="Name" parent="Cell" index="1"]\ntext = ""\n\n[node name="Player"' in after.data.decode()
    assert after.data.endswith(b'\n\n[editable path="Cell"]\n')
    resaved = game.load(after.data.replace(b'index="1"', b'index="1" unique_id=5'))
    assert game.restore(resaved, scene, ("Cell/Name", Field.TEXT)).data == scene.data


def test_the_editors_import_does_not_change_what_a_rerun_writes(game):
    first = game.edit(game.load(), ("Lamp", Field.SPRITE, art := game.art()))
    game.write(f"{art.file}.import", IMPORT.format(uid="uid://new"))
    assert game.edit(game.load(), ("Lamp", Field.SPRITE, game.art())).data == first.data


def test_offsets_come_back_with_all_their_digits(game):
    scene = game.load(MENU_4.replace("offset_top = 100.0", "offset_top = 0.0572796"))
    after = game.edit(scene, ("Twin", Field.POSITION, Shift(0, 6)))
    assert b"offset_top = 6.05728\n" in after.data
    assert game.restore(after, scene, ("Twin", Field.POSITION), ("Twin", Field.SIZE)).data == scene.data


def test_a_buttons_text_keeps_its_new_colour_when_hovered(game):
    after = game.edit(game.load(), ("Row/Buy", Field.COLOR, RED))
    assert b"theme_override_colors/font_hover_color = Color(1, 0, 0, 1)" in after.data


def test_size_is_written_to_what_governs_it(game):
    after = game.edit(game.load(), ("Row/Close", Field.SIZE, Size(12, 90)), ("Frame", Field.SIZE, Size(8, 50)))
    assert (after.nodes["Row/Close"].size, after.nodes["Frame"].size) == ((12, 90), (8, 50))


def test_taking_back_a_size_leaves_the_new_arts_border(game):
    scene = game.load()
    resized = game.edit(scene, ("Frame", Field.SIZE, Size(80, 50)))
    after = game.edit(resized, ("Frame", Field.SPRITE, game.art(border=(1, 2, 3, 4))))
    assert game.restore(after, scene, ("Frame", Field.SIZE)).nodes["Frame"].graphic.sprite.border == (1, 2, 3, 4)


def test_godot_3_is_written_in_its_own_spelling(game3):
    game3.write("font.ttf", b"not a font")
    scene = game3.load()
    edits = [("Buy", Field.SPRITE, game3.art(border=(1, 2, 3, 4))), ("Title", Field.FONT_SIZE, 30.0)]
    after = game3.edit(scene, *edits, ("Plain", Field.TEXT, "[i]Yo[/i]"), ("Title", Field.COLOR, RED))
    text = after.data.decode()
    assert '[ext_resource path="res://new_20x16.png" type="Texture" id=3]' in text
    assert "region_rect = Rect2( 0, 0, 20, 16 )\nmargin_left = 1.0\nmargin_top = 2.0\nmargin_right = 3.0" in text
    assert "custom_colors/font_color = Color( 1, 0, 0, 1 )" in text
    assert 'bbcode_text = "[[u][/u]i]Yo[/i]"\ntext = "[i]Yo[/i]"' in text
    assert (after.nodes["Title"].label.font_size, after.nodes["Buy"].label.font_size) == (30, 18)
    assert "DynamicFont" in scene.nodes["Plain"].limits[Field.FONT_SIZE]


def test_a_field_that_a_node_cannot_express_is_refused_with_a_remedy(game):
    (fault,) = game.load().splice([Edit("Row/Buy", Field.SHADOW, Shadow(RED, 1, 1))]).diagnostics
    assert "Use a Label" in fault.text


def random_value(game, rng, field):
    colour = Color.from_bytes(*(rng.randrange(256) for _ in range(4)))
    if field is Field.SPRITE or field in STATE_FIELDS.values():
        return game.art(rng.choice([8, 20]), 16, [rng.randrange(3) for _ in range(4)])
    return {
        Field.TEXT: "".join(rng.choices('ab "\\\n中', k=5)),
        Field.FONT: "other.ttf",
        Field.FONT_SIZE: float(rng.randrange(8, 40)),
        Field.ALIGN: rng.choice(["left", "center", "right"]),
        Field.OUTLINE: Outline(colour, 2),
        Field.SHADOW: Shadow(colour, 2, 3),
        Field.POSITION: Shift(rng.randrange(-9, 9), 2.5),
        Field.SIZE: Size(rng.randrange(100, 200), rng.randrange(100, 200)),
        Field.PREFAB: "other.tscn",
    }.get(field, colour)


@pytest.mark.parametrize("text", [MENU_4, MENU_3], ids=["4", "3"])
def test_random_edits_take_effect_pass_the_guard_and_can_be_carried_both_ways(game, text):
    game.write("other.ttf", b"not a font")
    rng, scene = random.Random(7), game.load(text)
    looks = sorted(set(Field) - {Field.POSITION, Field.SIZE, Field.PREFAB})
    for _ in range(60):
        fields = rng.choice([looks, looks, [Field.POSITION], [Field.SIZE], [Field.PREFAB] if text is MENU_4 else looks])
        possible = [(node.id, field) for node in scene.root.walk() for field in fields if field in node.writable]
        addresses = rng.sample(possible, 1 if fields == [Field.PREFAB] else min(8, len(possible)))
        edits = [(node, field, random_value(game, rng, field)) for node, field in addresses]
        after = game.edit(scene, *edits)
        for edit in edits:
            assert edit[1] is Field.PREFAB or took_effect(Edit(*edit), after.nodes[edit[0]]), edit
        back, carried = game.restore(after, scene, *addresses), game.restore(scene, after, *addresses)
        for address in addresses:
            assert (back.stored(*address), carried.stored(*address)) == (scene.stored(*address), after.stored(*address))
        assert (node_changes(scene, back), node_changes(after, carried)) == ([], [])


@pytest.mark.parametrize("file", ["old.png", "theme.tres"])
def test_what_is_no_font_is_refused_as_one(game, file):
    assert [fault.code for fault in game.load().splice([Edit("Big", Field.FONT, file)]).diagnostics] == ["font-kind"]


def test_a_dynamic_font_lends_its_data(game3):
    face = '[ext_resource path="res://serif.ttf" type="DynamicFontData" id=1]\n[resource]\nfont_data = ExtResource( 1 )'
    game3.write("serif.ttf", b"not a font")
    game3.write("serif.tres", f'[gd_resource type="DynamicFont" format=2]\n{face}\n')
    assert game3.edit(game3.load(), ("Title", Field.FONT, "serif.tres")).nodes["Title"].label.font == "serif.ttf"
