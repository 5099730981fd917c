import json
import random
import xml.etree.ElementTree as ET

import pytest

from tests.engines.cocos_studio.files import (
    Game,
    by_name,
    changed_paths,
    csd,
    element,
    image,
    node,
    stored,
    texture_track,
)
from uipatch.model import Border, Color, Edit, Field, NewSprite, Outline, Restore, Shadow, Shift, Size
from uipatch.patch.splicer import took_effect

GOLD = Color.from_bytes(255, 200, 0)
CLASSES = (
    "Sprite ImageView Panel ListView Button CheckBox LoadingBar Slider Text TextField TextAtlas ProjectNode Lottery"
)


def refusal(scene, *edit):
    (fault,) = scene.splice([Edit(*edit)]).diagnostics
    assert fault.severity == "error"
    return fault.code


@pytest.mark.parametrize(
    "spell",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: f'<?xml version="1.0" encoding="utf-8"?>\n<!-- 商店 -->\n{text}\n',
        lambda text: text.replace(' Name="标题"', " Name = '标题>'"),
    ],
)
def test_only_the_spliced_bytes_differ(game, spell):
    unknown = node("Wheel", "Lottery", 2, element("Prizes", element("Prize", Odds="0.10")), UserData="a\nb")
    text = csd(node("标题", "Text", 1, FontSize=20, LabelText="旧"), unknown)
    outline = Outline(GOLD, 2)
    after = game.patch(game.load(spell(text)), ("1", Field.TEXT, '新 "春"\n<&>'), ("1", Field.OUTLINE, outline))
    expected = text.replace('"旧"', '"新 &quot;春&quot;&#xA;&lt;&amp;&gt;" OutlineSize="2" OutlineEnabled="True"')
    close = "\n          </AbstractNodeData>"
    expected = expected.replace(close, '\n            <OutlineColor A="255" R="255" G="200" B="0" />' + close, 1)
    assert after.data == spell(expected).encode()


def test_any_words_come_back_from_another_parser(game):
    rng, scene = random.Random(3), game.scene(node("A", "Text", 1, LabelText="x"))
    for _ in range(100):
        words = "".join(rng.choices(" \t\r\n\"'<>&;#\\/a字😀\x85\u2028", k=rng.randrange(12)))
        scene = game.patch(scene, ("1", Field.TEXT, words))
        assert stored(scene, "A").get("LabelText") == words
    assert refusal(scene, "1", Field.TEXT, "bell\a") == "text-unwritable"


@pytest.mark.parametrize("version", ["2.0.0.0", "2.1.0.0", "3.10.0.0"])
@pytest.mark.parametrize("ctype", CLASSES.split())
def test_every_writable_field_takes_repeats_as_nothing_and_is_restored(tmp_path, version, ctype):
    game = Game(tmp_path, version)
    game.write("Badge.csd", csd(kind="Node"))
    game.write("a.ttf", "?")
    art = game.png("新/new.png", 40, 20, (1, 2, 3, 4))
    values = dict.fromkeys((Field.SPRITE, Field.PRESSED, Field.SELECTED, Field.DISABLED), art) | {
        Field.TINT: GOLD,
        Field.COLOR: GOLD,
        Field.TEXT: "12",
        Field.FONT: "cocosstudio/a.ttf",
        Field.FONT_SIZE: 31.4,
        Field.ALIGN: "right",
        Field.OUTLINE: Outline(GOLD, 3),
        Field.SHADOW: Shadow(GOLD, 1.5, 3),
        Field.PREFAB: "cocosstudio/Badge.csd",
        Field.SIZE: Size(50, 60),
        Field.POSITION: Shift(3, 4),
    }
    scene = game.scene(node("A", ctype, 1, rect=(10, 10, 40, 20), LabelText="0"))
    for field in sorted(scene.nodes["1"].writable):
        edit = ("1", field, values[field])
        after = game.patch(scene, edit)
        shown = after.nodes["1"].children[0] if field is Field.PREFAB and ctype != "ProjectNode" else after.nodes["1"]
        assert took_effect(Edit(*edit), shown), field
        assert field is Field.POSITION or game.patch(after, edit).data == after.data
        assert [other for other in Field if after.stored("1", other) != scene.stored("1", other)] == [field]
        old, new = (json.loads(json.dumps(each.stored("1", field))) for each in (scene, after))
        back = game.patch(after, ("1", field, Restore(old)))
        assert back.stored("1", field) == old
        if version != "2.0.0.0":  # Which spells its numbers otherwise than the fixture.
            assert back.data == scene.data
        assert game.patch(scene, ("1", field, Restore(new))).data == after.data


def test_an_uneven_border_is_written_as_edges_and_as_the_centre(game):
    scene = game.scene(node("A", "ImageView", 1, image(), Scale9Width=40, Scale9Height=20))
    after = game.patch(scene, ("1", Field.SPRITE, game.png("new.png", 30, 40, (3, 5, 7, 9))))
    assert (
        'Scale9Enable="True" LeftEage="3" RightEage="7" TopEage="5" BottomEage="9" '
        'Scale9OriginX="3" Scale9OriginY="5" Scale9Width="20" Scale9Height="26" ctype'
    ) in after.data.decode()
    assert by_name(after)["A"].graphic.sprite.border == Border(3, 5, 7, 9)
    assert game.patch(after, ("1", Field.SPRITE, game.png("ui/old.png", 40, 20))).data == scene.data


def test_a_2_2_node_that_names_its_edges_upside_down_goes_on_doing_so(tmp_path):
    game = Game(tmp_path, "2.2.8.0")
    scene = game.scene(node("A", "ImageView", 1, image(), TopEage=1, BottomEage=2, Scale9OriginY=2))
    after = stored(game.patch(scene, ("1", Field.SPRITE, game.png("new.png", 30, 40, (3, 5, 7, 9)))), "A")
    assert [after.get(key) for key in ("Scale9OriginY", "BottomEage", "TopEage")] == ["5", "5", "9"]


def test_a_frame_of_a_sheet_gives_way_to_a_loose_file(game):
    scene = game.scene(node("A", "ImageView", 1, image(path="a.png", kind="PlistSubImage", plist="s.plist")))
    after = game.patch(scene, ("1", Field.SPRITE, game.png("ui/new.png", 40, 20)))
    assert stored(after, "A").find("FileData").attrib == {"Type": "Normal", "Path": "ui/new.png", "Plist": ""}
    assert refusal(scene, "1", Field.SPRITE, NewSprite("art/new.png", Size(4, 4))) == "outside-resources"


def test_a_flat_panel_is_tinted_by_its_fill_and_loses_that_to_an_image(game):
    scene = game.scene(node("A", "Panel", 1, element("SingleColor", A=255, R=1, G=2, B=3), ComboBoxIndex=1))
    smoke = Color.from_bytes(9, 9, 9, 102)
    assert by_name(game.patch(scene, ("1", Field.TINT, smoke)))["A"].graphic.tint == smoke
    after = game.patch(scene, ("1", Field.SPRITE, game.png("new.png", 4, 4)), ("1", Field.TINT, GOLD))
    graphic = by_name(after)["A"].graphic
    assert (graphic.plate, graphic.mode, graphic.tint) == (None, "stretch", GOLD)
    assert stored(after, "A").get("ComboBoxIndex") is None


def test_the_replaced_sprite_is_swapped_in_the_timeline_too(game):
    new, lit, _ = (game.png(f"{name}.png", 40, 20) for name in ("new", "lit", "on"))
    tracks = [texture_track(1, "ui/old.png", "on.png", "ui/old.png"), texture_track(2, "ui/old.png")]
    scene = game.scene(node("A", "Sprite", 1, image()), node("B", "Sprite", 2, image()), timelines=tracks)
    after = game.patch(scene, ("1", Field.SPRITE, new), ("1", Field.SPRITE, lit, "cocosstudio/on.png"))
    paths = [key.get("Path") for key in ET.fromstring(after.data).iter("TextureFile")]
    assert paths == ["new.png", "lit.png", "new.png", "ui/old.png"]
    assert game.patch(after, ("1", Field.SPRITE, Restore(scene.stored("1", Field.SPRITE)))).data == scene.data


def test_side_effects_are_pointed_out(game):
    button = node("A", "Button", 1, image("PressedFileData"), node("Label", "TextAtlas", 2, StartChar="0"))
    art = game.png("new.png", 30, 30, (5, 5, 5, 5))
    game.patch(game.scene(button), ("1", Field.SPRITE, art), ("1", Field.TINT, GOLD), ("2", Field.TEXT, "1元"))
    assert [fault.code for fault in game.diagnostics] == ["state-slices", "tint-cascades", "missing-glyphs"]


def test_what_the_format_cannot_hold_is_refused_or_not_offered(game, tmp_path):
    game.write("Scene.csd", csd(kind="Scene"))
    scene = game.scene(node("A", "Button", 1))
    assert refusal(scene, "1", Field.COLOR, Color(1, 1, 1, 0.5)) == "opaque-color"
    assert refusal(scene, "1", Field.FONT, "cocosstudio/n.fnt") == "font-kind"
    assert refusal(scene, "1", Field.PREFAB, "cocosstudio/Scene.csd") == "mount-scene"
    assert "hover" in scene.nodes["1"].limits[Field.HOVER]
    assert Field.OUTLINE not in Game(tmp_path / "old", "2.1.0.0").scene(node("A", "Text", 1)).nodes["1"].writable


def test_a_mount_appends_one_instance_in_the_middle_and_replaces_it(game):
    game.write("Small.csd", csd(size=(10, 10)))
    game.write("Large.csd", csd(size=(30, 20)))
    scene = game.scene(node("Slot", "Panel", 1, node("Own", "Panel", 2), rect=(0, 200, 100, 100)))
    small = game.patch(scene, ("1", Field.PREFAB, "cocosstudio/Small.csd"))
    large = game.patch(small, ("1", Field.PREFAB, "cocosstudio/Large.csd"))
    assert [(child.name, child.prefab) for child in large.nodes["1"].children[1:]] == [
        ("Large", "cocosstudio/Large.csd")
    ]
    assert by_name(large)["Large"].rect == (35, 40, 30, 20)
    assert large.data == game.patch(scene, ("1", Field.PREFAB, "cocosstudio/Large.csd")).data
    assert game.patch(large, ("1", Field.PREFAB, Restore({}))).data == scene.data
    game.patch(large, (by_name(large)["Large"].id, Field.POSITION, Shift(1, 1)))


def test_a_swap_keeps_the_mount_point_and_its_added_children(game):
    game.write("New.csd", csd(node("Art", "Sprite", 1)))
    scene = game.scene(
        node("Slot", "ProjectNode", 1, image(path="Old.csd"), node("Own", "Panel", 2), rect=(5, 5, 9, 9))
    )
    after = game.patch(scene, ("1", Field.PREFAB, "cocosstudio/New.csd"))
    assert changed_paths(scene, after) == ["/nodes/1/FileData/Path"]
    assert [child.name for child in after.nodes["1"].children] == ["Art", "Own"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('Odds="1"', 'Odds="2"'),
        ('<Prize Odds="3" />', '<Prize Odds="3" /><Prize Odds="3" />'),
        ('<Prize Odds="3" />', '<Prize Odds="3">text</Prize>'),
        ('FrameIndex="5"', 'FrameIndex="6"'),
        ('Duration="10"', 'Duration="11"'),
        ("<Children>", '<Children Locked="True">'),
        ("GameFile", "GameProjectFile"),
        ("AbstractNodeData", "NodeObjectData"),
    ],
)
def test_no_difference_in_data_is_hidden_or_let_through(game, old, new):
    prizes = element("Prizes", element("Prize", Odds=1), element("Prize", Odds=3))
    scene = game.scene(node("A", "Sprite", 1, prizes), timelines=[texture_track(1, "a.png", "b.png")])
    after = game.reload(scene, scene.data.replace(old.encode(), new.encode()))
    assert game.objections(scene, after, *(("1", field) for field in Field)) != []


def test_the_order_of_children_is_data(game):
    a, b = node("A", "Panel", 1), node("B", "Panel", 2)
    assert changed_paths(game.scene(a, b), game.scene(b, a)) == ["/nodes/root/Children"]
