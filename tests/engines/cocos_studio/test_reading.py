import plistlib
import random

import pytest

from tests.engines.cocos_studio.files import Game, by_name, csd, element, image, node, random_nodes, texture_track
from uipatch.engines.plist import read_sheet
from uipatch.engines.protocol import Viewport
from uipatch.model import Border, Color, Field, Rect, Size, UipatchError


def nested(name, tag, path, *inside, **options):
    return node(name, "ProjectNode", tag, image(path=path), *inside, **options)


@pytest.mark.parametrize("version", ["2.0.0.0", "2.1.0.0", "3.10.0.0"])
def test_rectangles_are_measured_from_the_top_left(tmp_path, version):
    scale = element("Scale", ScaleX=2.0, ScaleY=2.0)
    child = node("Child", "ImageView", 2, image(), rect=(10, 5, 40, 20), room=(100, 50))
    parent = node("Parent", "Panel", 1, child, scale, rect=(100, 100, 100, 50), anchor=(0.5, 0.5))
    nodes = by_name(Game(tmp_path, version).scene(parent))
    assert nodes["Parent"].rect == (50, 125, 200, 100)
    assert nodes["Child"].rect == (70, 175, 80, 40)
    assert nodes["Child"].graphic.sprite.file == "cocosstudio/ui/old.png"


def test_rotation_is_clockwise_and_a_flip_turns_a_widget_but_only_a_sprites_image(game):
    nodes = by_name(
        game.scene(
            node("Turned", "ImageView", 1, rect=(100, 100, 40, 20), RotationSkewX=90.0, RotationSkewY=90.0),
            node("Widget", "ImageView", 2, rect=(100, 100, 40, 20), FlipX=True),
            node("Sprite", "Sprite", 3, rect=(100, 100, 40, 20), FlipX=True),
        )
    )
    assert nodes["Turned"].rect == pytest.approx((100, 200, 20, 40))
    assert nodes["Widget"].rect == (60, 180, 40, 20)
    assert (nodes["Sprite"].rect, nodes["Sprite"].graphic.flip) == ((100, 180, 40, 20), (True, False))


@pytest.mark.parametrize(
    ("flags", "x", "width"),
    [
        ({}, 20, 100),
        ({"HorizontalEdge": "LeftEdge"}, 20, 100),
        ({"HorizontalEdge": "RightEdge"}, 220, 100),
        ({"HorizontalEdge": "BothEdge"}, 90, 100),
        ({"PositionPercentXEnabled": True}, 90, 100),
        ({"PercentWidthEnable": True}, -30, 200),
        ({"HorizontalEdge": "BothEdge", "StretchWidthEnable": True}, 20, 300),
        ({"HorizontalEdge": "RightEdge", "StretchWidthEnable": True}, 120, 200),
    ],
)
def test_edges_and_percentages_beat_the_stored_position(game, flags, x, width):
    saved_in_a_narrower_parent = node("A", "Panel", 1, rect=(20, 0, 100, 20), anchor=(0.5, 0), room=(200, 300), **flags)
    assert by_name(game.scene(saved_in_a_narrower_parent))["A"].rect == (x, 280, width, 20)


def test_scrolling_views_start_at_their_top_and_lists_arrange_their_items(game):
    items = [node(f"Item{i}", "Panel", 10 + i, rect=(7, 7, 40, 20), anchor=(0.5, 0.5)) for i in range(2)]
    pages = [node(f"Page{i}", "Panel", 20 + i) for i in range(2)]
    inner = element("InnerNodeSize", Width=100, Height=500)
    down = {"DirectionType": "Vertical", "HorizontalType": "Align_Right", "ItemMargin": 4}
    nodes = by_name(
        game.scene(
            node(
                "Scroll", "ScrollView", 1, node("Top", "Panel", 4, rect=(0, 480, 40, 20)), inner, rect=(0, 0, 100, 100)
            ),
            node("List", "ListView", 2, *items, rect=(0, 200, 100, 100), **down),
            node("Pages", "PageView", 3, *pages, rect=(200, 200, 100, 100)),
        )
    )
    assert nodes["Top"].rect == (0, 200, 40, 20)
    assert [nodes[f"Item{i}"].rect for i in range(2)] == [(60, 0, 40, 20), (60, 24, 40, 20)]
    assert nodes["Page1"].rect == (300, 0, 100, 100)
    assert Field.POSITION not in nodes["Item0"].writable
    assert "ListView List" in nodes["Item0"].limits[Field.POSITION]
    assert Field.PREFAB not in nodes["List"].writable


def test_a_node_file_takes_the_canvas_with_its_origin_in_the_middle(game):
    scene = game.load(csd(node("A", "Panel", 1), size=(0, 0), kind="Node"), Viewport(screen=Size(200, 100)))
    assert scene.stretches
    assert by_name(scene)["A"].rect == (100, 30, 40, 20)


def test_colour_cascades_and_the_editors_eye_does_not_hide(game):
    red = element("CColor", A=255, R=255, G=0, B=0)
    child = node("Child", "Sprite", 2, Alpha=51, VisibleForFrame=False)
    nodes = by_name(game.scene(node("Parent", "Sprite", 1, child, red, Visible=False)))
    assert (nodes["Parent"].graphic.tint, nodes["Parent"].visible) == (Color(1, 0, 0), True)
    assert (nodes["Child"].modulate, nodes["Child"].visible) == (Color(1, 0, 0, 0.2), False)


def test_z_order_sorts_only_siblings(game):
    nodes = by_name(
        game.scene(node("A", "Panel", 1, node("A1", "Panel", 2, ZOrder=-1), ZOrder=1), node("B", "Panel", 3))
    )
    assert sorted(nodes, key=lambda name: nodes[name].z) == ["Layer", "B", "A1", "A"]


def test_the_border_comes_from_the_centre_rectangle_as_at_run_time(game):
    slices = {"Scale9Enable": True, "LeftEage": 99, "Scale9OriginX": 3, "Scale9OriginY": 5}
    scene = game.scene(node("A", "ImageView", 1, image(), **slices, Scale9Width=30, Scale9Height=6))
    assert by_name(scene)["A"].graphic.sprite.border == Border(3, 5, 7, 9)


def test_a_label_follows_its_words_unless_its_size_is_custom(game):
    words = {"FontSize": 20, "LabelText": "新春大礼包"}
    nodes = by_name(
        game.scene(
            node("Saved", "Text", 1, rect=(0, 0, 101, 21), **words),
            node("Stale", "Text", 2, rect=(0, 0, 40, 21), **words),
            node("Custom", "Text", 3, rect=(0, 0, 40, 21), IsCustomSize=True, **words),
        )
    )
    assert [nodes[name].size.width for name in ("Saved", "Stale", "Custom")] == [101, 100, 40]
    assert [Field.SIZE in nodes[name].writable for name in ("Saved", "Custom")] == [False, True]


def test_a_bitmap_font_gives_its_label_a_size_and_knows_its_glyphs(game):
    game.write("n.fnt", "info size=30\ncommon lineHeight=30 base=24\nchar id=49 x=0 xadvance=12 page=0\n")
    label = by_name(game.scene(node("A", "TextBMFont", 1, image("LabelBMFontFile_CNB", "n.fnt"), LabelText="11")))["A"]
    assert label.size == pytest.approx((24, 30))
    assert game.project.font(label.label.font).missing("12") == "2"


@pytest.mark.parametrize(
    "frame",
    [
        {"frame": "{{2,4},{10,6}}", "offset": "{1,-2}", "rotated": True, "sourceSize": "{20,12}"},
        {
            "textureRect": "{{2,4},{10,6}}",
            "spriteOffset": "{1,-2}",
            "textureRotated": True,
            "spriteSourceSize": "{20,12}",
        },
    ],
)
def test_a_trimmed_and_rotated_frame_of_a_sheet(game, frame):
    game.write(
        "ui/sheet.plist", plistlib.dumps({"frames": {"a.png": frame}, "metadata": {"textureFileName": "old.png"}})
    )
    scene = game.scene(node("A", "Sprite", 1, image(path="a.png", kind="PlistSubImage", plist="ui/sheet.plist")))
    sprite = by_name(scene)["A"].graphic.sprite
    assert (sprite.file, sprite.name, sprite.size) == ("cocosstudio/ui/old.png", "a.png", (20, 12))
    assert (sprite.region, sprite.rotated, sprite.offset) == (Rect(2, 4, 6, 10), True, (6, 5))


def test_the_oldest_sheets_are_read_and_damaged_ones_have_no_frames():
    frame = {"x": 1, "y": 2, "width": 3, "height": 4, "offsetX": 0, "offsetY": 0, "originalWidth": 5}
    data = plistlib.dumps({"frames": {"a": frame}})
    assert (read_sheet("ui/s.plist", data)["a"].file, read_sheet("s.plist", data)["a"].offset) == ("ui/s.png", (1, 0))
    for damaged in (data[:200], b"", plistlib.dumps([1]), plistlib.dumps({"frames": {"a": {"frame": "{1}"}}})):
        assert read_sheet("s.plist", damaged) == {}


def test_a_nested_file_is_expanded_on_its_first_frame_and_cannot_be_written(game):
    key = element("PointFrame", FrameIndex=0, X=5.0, Y=6.0)
    track = element("Timeline", key, ActionTag=1, Property="Position")
    game.write("ui/Cell.csd", csd(node("Icon", "Sprite", 1, image()), size=(0, 0), kind="Node", timelines=[track]))
    nodes = by_name(game.scene(nested("Cell", 1, "ui/Cell.csd", rect=(100, 100, 0, 0))))
    assert nodes["Cell"].prefab == "cocosstudio/ui/Cell.csd"
    assert (nodes["Icon"].id, nodes["Icon"].rect, nodes["Icon"].writable) == ("1/1", (105, 174, 40, 20), frozenset())
    assert "blueprint of its own" in nodes["Icon"].limits[Field.SPRITE]


def test_timelines_name_their_clip_and_images(game):
    clip = element("AnimationInfo", Name="blink", StartIndex=0, EndIndex=5)
    scene = game.scene(node("A", "Sprite", 7, image()), timelines=[texture_track(7, "ui/old.png")], clips=[clip])
    assert by_name(scene)["A"].animated == {Field.SPRITE: "blink"}
    assert by_name(scene)["A"].frames == ("cocosstudio/ui/old.png",)


def test_check_names_what_dangles_and_passes_over_built_ins(game):
    scene = game.scene(
        node("Gone", "Sprite", 1, image(path="gone.png")),
        node("BuiltIn", "Sprite", 1, image(path="Default/Sprite.png", kind="Default")),
        node("Outside", "Sprite", 3, image(path="../../../x.png")),
        nested("Nest", 2, "Gone.csd"),
        timelines=[texture_track(1, "ui/old.png"), texture_track(9, "ui/old.png")],
    )
    assert [(fault.code, fault.node) for fault in scene.check()] == [
        ("missing-prefab", None),
        ("missing-sprite", "Gone"),
        ("duplicate-id", "BuiltIn"),
        ("missing-sprite", "Outside"),
        ("broken-reference", None),
    ]
    assert game.scene(node("Fine", "Sprite", 1, image())).check() == []


BOMB = "<!DOCTYPE a [<!ENTITY e0 'x'>" + "".join(f"<!ENTITY e{i + 1} '{f'&e{i};' * 10}'>" for i in range(12)) + "]>"


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (BOMB + "<GameFile>&e12;</GameFile>", "xml-dtd"),
        ('<!DOCTYPE GameFile SYSTEM "other.dtd">' + csd(), "xml-dtd"),
        (csd()[:-30], "malformed-xml"),
        ("<GameFile />", "malformed-csd"),
        (csd().encode("utf-16"), "not-utf8"),
        ("<a>" * 100_000, "too-deep"),
        (csd(nested("Self", 1, "Main.csd")), "prefab-cycle"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_bad_file_is_refused_with_its_cause(game, content, code):
    with pytest.raises(UipatchError) as caught:
        game.load(content)
    assert [(fault.code, fault.file) for fault in caught.value.diagnostics] == [(code, "cocosstudio/Main.csd")]


@pytest.mark.parametrize(("files", "copies", "code"), [(7, 10, "too-many-nodes"), (210, 1, "too-deep")])
def test_nesting_without_bound_is_refused_before_it_is_expanded(game, files, copies, code):
    for level in range(files):
        game.write(f"{level}.csd", csd(*(nested("N", tag, f"{level + 1}.csd") for tag in range(copies))))
    with pytest.raises(UipatchError) as caught:
        game.scene(nested("N", 1, "0.csd"))
    assert caught.value.diagnostics[0].code == code


def test_a_mutated_file_is_read_or_refused(game):
    rng = random.Random(1)
    widgets = [node(kind, kind, 900, image(), LabelText="字") for kind in ("Button", "Text", "Slider", "TextAtlas")]
    scene = game.scene(*random_nodes(rng, depth=2), *widgets, timelines=[texture_track(900, "ui/old.png")])
    pieces, outcomes = scene.data.split(b'"'), set()
    for _ in range(300):
        mutated = list(pieces)
        for index in rng.sample(range(1, len(pieces), 2), 12):
            mutated[index] = rng.choice([b"", b"NaN", b"-1e999", b"0", b"True", b"root", rng.choice(pieces[1::2])])
        if rng.random() < 0.3:
            del mutated[rng.randrange(len(mutated))]
        try:
            other = game.reload(scene, b'"'.join(mutated))
            other.check()
            outcomes.add(other.plain(scene) != scene.plain(other))
        except UipatchError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
