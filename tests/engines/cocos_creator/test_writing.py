import json
import random

import pytest

from tests.engines.cocos_creator.kit import SCRIPT, To, at, color, component, instance, node, saved, uid, vec
from uipatch.engines.cocos_creator import ENGINE
from uipatch.engines.protocol import Viewport
from uipatch.model import WHITE, Border, Color, Edit, Field, Outline, Shadow, Shift, Size, UipatchError
from uipatch.patch.guard import data_patch, grants_on, judge

RED = Color(1, 0, 0)


def new_meta(game, name="new"):
    return json.loads(game.workspace.pending[f"assets/art/{name}.png.meta"])


def test_a_new_sprite_has_its_own_border_and_the_old_import_settings(game):
    settings = {"minfilter": "nearest"} if game.modern else {"filterMode": "point"}
    frame = game.image("old", settings=settings, borderLeft=9)
    scene = game.open(node("Bg", component("Sprite", _spriteFrame=frame, _sizeMode=0, _atlas={"__uuid__": uid("x")})))
    after = game.patch(scene, ("Bg", Field.SPRITE, game.art(border=Border(1, 2, 3, 4))))
    meta, (sprite,) = new_meta(game), saved(after, "Sprite")
    sub_meta = meta["subMetas"]["f9941" if game.modern else "new"]
    numbers = sub_meta.get("userData", sub_meta)
    assert [numbers[f"border{edge}"] for edge in ("Left", "Top", "Right", "Bottom")] == [1, 2, 3, 4]
    assert (numbers["width"], numbers["rawWidth"], numbers["trimType"]) == (30, 30, "custom")
    assert settings.items() <= (meta["subMetas"]["6c48a"]["userData"] if game.modern else meta).items()
    assert sprite["_spriteFrame"]["__uuid__"] == sub_meta["uuid"] != meta["uuid"]
    assert (sprite["_type"], sprite["_atlas"]) == (1, None)
    assert set(game.workspace.pending) == {"assets/art.meta", "assets/art/new.png", "assets/art/new.png.meta"}


def test_a_sprite_of_another_size_does_not_resize_its_node(game):
    scene = game.open(node("Icon", game.sprite(_sizeMode=1), box=(40, 20)))
    after = game.patch(scene, ("Icon", Field.SPRITE, game.art()))
    assert (at(after, "Icon").size, saved(after, "Sprite")[0]["_sizeMode"]) == ((40, 20), 0)


def test_a_new_uuid_avoids_one_that_a_moved_file_took_along(game):
    changes = "Bg", Field.SPRITE
    game.patch(game.open(node("Bg", game.sprite())), (*changes, game.art()))
    first = new_meta(game)
    game.write("assets/moved.png.meta", first)
    game.patch(game.open(node("Bg", game.sprite())), (*changes, game.art()))
    assert new_meta(game)["uuid"] != first["uuid"]


def test_a_button_gets_its_targets_new_sprite(game):
    scene = game.open(node("Buy", game.button(2, "Face", normalSprite=game.image("up")), node("Face", game.sprite())))
    after = game.patch(scene, ("Buy/Face", Field.SPRITE, game.art()))
    assert at(after, "Buy/Face").graphic.sprite.file == "assets/art/new.png"
    assert saved(after, "Sprite")[0]["_spriteFrame"] in saved(after, "Button")[0].values()


def test_a_state_switches_to_sprite_swap_without_waking_old_art(game):
    grey = game.image("grey")
    scene = game.open(
        node("Buy", game.sprite(), game.button(3, normalSprite=None, hoverSprite=grey, pressedSprite=grey))
    )
    after = game.patch(scene, ("Buy", Field.PRESSED, game.art("down")), ("Buy", Field.SPRITE, game.art()))
    assert {state: sprite.file for state, sprite in at(after, "Buy").states.items()} == {
        Field.PRESSED: "assets/art/down.png"
    }
    (button,) = saved(after, "Button")
    assert button["_normalSprite" if game.modern else "_N$normalSprite"] == saved(after, "Sprite")[0]["_spriteFrame"]
    assert game.modern or (button["transition"], button["pressedSprite"]) == (2, button["_N$pressedSprite"])


def test_a_tint_reaches_a_button_in_colour_mode(game):
    scene = game.open(node("Buy", game.button(1, "Face", normalColor=color(9, 9, 9)), node("Face", game.sprite())))
    assert at(game.patch(scene, ("Buy/Face", Field.TINT, RED)), "Buy/Face").graphic.tint == RED


def test_a_white_tint_does_not_reveal_a_node_saved_at_no_opacity(game2):
    scene = game2.open(node("Glow", game2.sprite(), _opacity=0), node("Dim", game2.sprite(), _opacity=100))
    after = game2.patch(scene, ("Glow", Field.TINT, WHITE), ("Dim", Field.TINT, WHITE))
    assert [found["_opacity"] for found in saved(after, "Node")[1:]] == [0, 255]


def test_every_style_of_a_label(game):
    game.write("assets/f.ttf", "no outlines")
    game.write("assets/f.ttf.meta", {"uuid": uid("f")})
    scene = game.open(node("T", game.label(), component("LabelOutline", _enabled=False), component("LabelShadow")))
    values = {
        Field.TEXT: "新",
        Field.FONT: "assets/f.ttf",
        Field.FONT_SIZE: 30.0,
        Field.COLOR: RED,
        Field.ALIGN: "right",
    }
    values |= {Field.OUTLINE: Outline(RED, 3), Field.SHADOW: Shadow(RED, 1, 4, 2)}
    after = game.patch(scene, *(("T", field, value) for field, value in values.items()))
    label = at(after, "T").label
    assert {field: getattr(label, field) for field in values} == values
    assert label.line_height == 36
    assert saved(after, "LabelShadow")[0]["_offset"] == vec(1, -4)
    assert game.modern or saved(after, "Label")[0]["_N$string"] == "新"
    assert after.splice([Edit(at(after, "T").id, *change) for change in values.items()]).data == after.data


def test_from_3_8_2_the_outline_is_on_the_label(game3):
    scene = game3.open(node("New", game3.label(_enableOutline=False)), node("Old", game3.label()))
    assert saved(game3.patch(scene, ("New", Field.OUTLINE, Outline(RED, 3))), "Label")[0]["_outlineWidth"] == 3
    assert "Add one in the editor" in game3.refusal(scene, "Old", Field.OUTLINE, Outline(RED, 3)).text


def test_words_in_rich_text_are_not_tags(game):
    key = "_string" if game.modern else "_N$string"
    after = game.patch(game.open(component("RichText", **{key: "<b>x</b>"})), (".", Field.TEXT, "<b> &lt;"))
    assert (after.root.label.text, after.root.label.markup) == ("<b> &lt;", None)
    assert saved(after, "RichText")[0][key] == "&lt;b&gt; &amp;lt;"


def test_a_label_that_follows_its_text_grows_from_its_anchor(game3):
    scene = game3.open(node("T", game3.label("00", _overflow=0), box=(22.25, 30.24), anchor=(0, 0.5)))
    assert Field.SIZE not in at(scene, "T").writable
    grown = at(game3.patch(scene, ("T", Field.TEXT, "0000")), "T").rect
    assert (grown.x, grown.width) == pytest.approx((200, 44.48))


def test_an_old_creator_2_file_keeps_its_own_keys(game2):
    label = component("Label", _N_string="old")
    scene = game2.open(node("T", label, _trs=..., _position=vec(1, 2), _scaleX=2))
    after = game2.patch(game2.patch(scene, ("T", Field.TEXT, "new")), ("T", Field.POSITION, Shift(3, 4)))
    assert after.data == scene.data.replace(b'"old"', b'"new"').replace(b'1,\n      "y": 2', b'4,\n      "y": -2')


def test_any_widget_lets_a_node_be_moved_and_resized(game):
    rng = random.Random(3)
    for _ in range(25):
        margins = {f"_{side}": rng.random() / 5 for side in ("left", "right", "top", "bottom", "horizontalCenter")}
        margins |= {f"_isAbs{side}": rng.random() < 0.5 for side in ("Left", "Right", "Top", "HorizontalCenter")}
        widget = component("Widget", _alignFlags=rng.randrange(64), _target=rng.choice([None, To("Panel")]), **margins)
        inner = node("A", widget, anchor=(rng.random(), rng.random()), scale=(rng.choice([1, -2]), 0.5))
        scene = game.open(node("Outer", inner, at=(5, 9), scale=(2, 2)))
        sized = game.patch(scene, ("Outer/A", Field.SIZE, Size(33, 44)))
        moved = game.patch(sized, ("Outer/A", Field.POSITION, Shift(7, -3)))
        assert at(moved, "Outer/A").size == pytest.approx((33, 44), abs=0.01)
        assert at(moved, "Outer/A").rect == pytest.approx(at(sized, "Outer/A").rect.moved(14, -6), abs=0.01)


def test_a_node_of_a_nested_prefab_is_patched_by_an_override(game3):
    game3.save(node("Coin", node("Icon", game3.sprite())))
    game3.save(node("Cell", instance("Price", "Coin")))
    moved = (["PriceInstance", "Icon"], "position", vec(1, 2, 3))
    scene = game3.open(instance("A", "Cell"), instance("B", "Cell", moved))
    after = game3.patch(scene, ("B/Price/Icon", Field.SPRITE, game3.art()))
    after = game3.patch(after, ("B/Price/Icon", Field.POSITION, Shift(10, 0)))
    assert [at(after, f"{cell}/Price/Icon").graphic.sprite.file for cell in "AB"] == [
        "assets/old.png",
        "assets/art/new.png",
    ]
    *_, position, sprite = saved(after, "CCPropertyOverrideInfo")
    assert (position["propertyPath"], position["value"]) == (["position"], vec(11, 2, 3))
    assert json.loads(after.data)[sprite["targetInfo"]["__id__"]]["localID"] == ["PriceInstance", "IconSprite"]
    grants = grants_on([(at(scene, "A/Price/Icon"), Field.SPRITE, ""), (at(scene, "B/Price/Icon"), Field.POSITION, "")])
    faults = judge(scene, after, ENGINE.table, grants, frozenset()).faults
    assert {fault.node for fault in faults} == {"B/Price/Icon"}


def test_a_move_cannot_hide_a_change_of_scale(game):
    scene, scaled = game.open(node("A")), game.open(node("A", scale=(2, 1)))
    assert judge(scene, scaled, ENGINE.table, grants_on([(at(scene, "A"), Field.POSITION, "")]), frozenset()).faults


def test_the_order_of_the_array_is_no_difference_but_that_of_children_is(game):
    scene = game.open(node("A", game.sprite()), node("B", component(SCRIPT, other=To("A"))))

    def renumber(objects):
        last = len(objects) + 1
        text = json.dumps(objects[:2] + objects[:1:-1])
        objects[:] = json.loads(
            text, object_hook=lambda o: {"__id__": last - n} if (n := o.get("__id__", 0)) > 1 else o
        )

    assert data_patch(scene, game.rewrite(scene.file, renumber)) == []
    assert data_patch(scene, game.rewrite(scene.file, lambda objects: objects[1]["_children"].reverse()))


@pytest.mark.parametrize("is_scene", [False, True])
def test_a_copy_has_its_own_uuid_everywhere(game2, is_scene):
    def name_itself(objects):
        for found in objects:
            found |= {"asset": {"__uuid__": uid("Main")}} if "asset" in found else {}
        objects[1]["_id"] = uid("Main") if is_scene else ""

    scene = game2.rewrite(game2.save(node("Main", node("A")), scene=is_scene), name_itself)
    output = scene.file.replace("Main", "new/Copy")
    data = game2.project.copy(scene, output)
    own = json.loads(game2.workspace.pending[output + ".meta"])["uuid"]
    assert data == scene.data.replace(uid("Main").encode(), own.encode()) != scene.data
    assert judge(scene, game2.project.load(output, data, Viewport()), ENGINE.table, {}, frozenset()).faults == ()
    with pytest.raises(UipatchError, match="outside `assets`"):
        game2.project.copy(scene, "out/Copy.prefab")


def test_a_sliders_handle_moves_only_across_its_track(game3):
    scene = game3.open(component("Slider", _handle=To("Knob", "Sprite")), node("Knob", game3.sprite()))
    moved = at(game3.patch(scene, ("Knob", Field.POSITION, Shift(5, 7))), "Knob")
    assert moved.rect == at(scene, "Knob").rect.moved(0, 7)
    assert 'the Slider of "Panel"' in moved.limits[Field.POSITION]
