import pytest

from tests.engines.cocos_creator.kit import SCRIPT, To, at, color, component, instance, node, size, uid, vec
from uipatch.engines.cocos_creator import ENGINE
from uipatch.engines.protocol import User, Viewport
from uipatch.model import Border, Color, Field, Outline, Rect, Size, UipatchError


def test_a_position_is_the_anchor_from_the_parents_anchor_with_y_up(game):
    inner = node("Inner", at=(10, 20), box=(20, 10), anchor=(0, 1))
    scene = game.open(node("Outer", inner, at=(50, 30), box=(100, 60), anchor=(1, 0), scale=(2, 1)))
    assert at(scene, "Outer").rect == (50, 60, 200, 60)
    assert at(scene, "Outer/Inner").rect == (270, 100, 40, 10)


@pytest.mark.parametrize(
    ("version", "keys"),
    [
        ("game3", {"_lrot": {"x": 0, "y": 0, "z": 0.5**0.5, "w": 0.5**0.5}}),
        ("game2", {"_eulerAngles": vec(0, 0, 90)}),
        ("game2", {"_trs": ..., "_position": vec(0, 0), "_rotationX": -90}),
    ],
)
def test_each_version_turns_anticlockwise(request, version, keys):
    scene = request.getfixturevalue(version).open(node("Hand", box=(50, 10), anchor=(0, 0.5), **keys))
    assert at(scene, "Hand").rect == pytest.approx((195, 100, 10, 50))


@pytest.mark.parametrize(
    ("keys", "rect"),
    [
        ({"_alignFlags": 9, "_left": 10, "_top": 20}, (10, 20, 100, 100)),
        ({"_alignFlags": 36, "_right": 0.1, "_isAbsRight": False, "_bottom": 5}, (260, 195, 100, 100)),
        ({"_alignFlags": 18, "_horizontalCenter": 7, "_verticalCenter": 9}, (157, 91, 100, 100)),
        ({"_alignFlags": 45, "_left": 1, "_top": 2, "_right": 3, "_bottom": 4}, (1, 2, 396, 294)),
        ({"_alignFlags": 45, "_enabled": False}, (150, 100, 100, 100)),
    ],
)
def test_a_widget_overrides_the_saved_rectangle(game, keys, rect):
    assert at(game.open(node("A", component("Widget", **keys))), "A").rect == pytest.approx(rect)


def test_a_widget_can_align_to_an_ancestor(game):
    inner = node("Inner", component("Widget", _alignFlags=45, _left=10, _target=To("Panel")))
    scene = game.open(node("Outer", inner, at=(30, -40), scale=(2, 2)))
    assert at(scene, "Outer/Inner").rect == pytest.approx((10, 0, 390, 300))


def layout(game, kind, resize, **settings):
    prefix = "_" if game.modern else "_N$"
    keys = {prefix + key: value for key, value in (settings | {"layoutType": kind}).items()}
    return component("Layout", **keys, **{"_resizeMode" if game.modern else "_resize": resize})


def test_a_row_places_its_active_children_and_wraps_them(game):
    cells = [node("A", box=(30, 10)), node("Off", _active=False), node("B", box=(50, 10), at=(0, 5))]
    scene = game.open(node("Row", layout(game, 1, 1, spacingX=4, paddingLeft=6), *cells))
    assert at(scene, "Row").rect == (155, 100, 90, 100)
    assert [at(scene, f"Row/{name}").rect[:2] for name in "AB"] == [(161, 145), (195, 140)]
    assert 'Layout on "Row"' in at(scene, "Row/A").limits[Field.POSITION]


def test_a_grid_sizes_its_children_and_breaks_lines(game):
    grid = layout(game, 3, 2, cellSize=size(40, 30), spacingX=5, spacingY=2, paddingTop=3)
    scene = game.open(node("Grid", grid, *map(node, "ABC")))
    assert [tuple(cell.rect) for cell in at(scene, "Grid").children] == [
        (150, 103, 40, 30),
        (195, 103, 40, 30),
        (150, 135, 40, 30),
    ]
    assert at(scene, "Grid/A").writable.isdisjoint({Field.POSITION, Field.SIZE})


def test_a_root_that_stretches_takes_the_canvas(game):
    file = game.save(node("Panel", component("Widget", _alignFlags=45), box=(400, 300)))
    viewports = [Viewport(), Viewport(screen=Size(800, 600)), Viewport(screen=Size(9, 5)), Viewport(Size(8, 6))]
    assert [game.load(file, viewport).root.size for viewport in viewports] == [(400, 300), (400, 300), (9, 5), (8, 6)]


def test_a_root_of_no_size_is_centred_in_the_projects_resolution(game2):
    game2.write("settings/project.json", {"design-resolution-width": 640, "design-resolution-height": 1136})
    scene = game2.open(node("A"), box=(0, 0))
    assert scene.stretches
    assert at(scene, "A").rect == (270, 518, 100, 100)


def test_a_scene_is_as_large_as_its_canvas(game):
    canvas = node("Canvas", component("Canvas"), node("A"), box=(720, 1280), at=(1, 1))
    scene = game.load(game.save(node("Main", canvas, box=(0, 0)), scene=True))
    assert at(scene, "Canvas").rect == scene.root.rect == (0, 0, 720, 1280)
    assert at(scene, "Canvas/A").rect == (310, 590, 100, 100)


def test_a_trimmed_frame_fills_its_node_unless_trimming_is_off(game):
    frame = game.image("cut", 30, 10, rawWidth=40, rawHeight=20, trimX=8, trimY=1, offsetX=3, offsetY=4, borderTop=2)
    scene = game.open(
        node("Trimmed", component("Sprite", _spriteFrame=frame, _sizeMode=1)),
        node("Whole", component("Sprite", _spriteFrame=frame, _sizeMode=2, _isTrimmedMode=False)),
    )
    trimmed, whole = (child.graphic.sprite for child in scene.root.children)
    assert (trimmed.size, trimmed.region, trimmed.border) == ((30, 10), (8, 1, 30, 10), Border(top=2))
    assert (whole.size, whole.offset) == ((40, 20), (8, 1))
    # Only Creator 2 applies the size mode on loading.
    assert [child.size for child in scene.root.children] == ([(100, 100)] * 2 if game.modern else [(30, 10), (40, 20)])


def test_an_atlas_frame_lies_in_its_texture(game2):
    game2.image("sheet", 64, 64)
    frame = {"uuid": uid("coin"), "rawTextureUuid": uid("sheet"), "trimX": 4, "width": 9, "height": 5, "rotated": True}
    game2.write("assets/sheet.plist.meta", {"uuid": uid("plist"), "subMetas": {"coin.png": frame}})
    sprite = game2.open(component("Sprite", _spriteFrame={"__uuid__": uid("coin")})).root.graphic.sprite
    assert (sprite.file, sprite.name, sprite.region) == ("assets/sheet.png", "coin.png", (4, 0, 5, 9))


def test_a_button_governs_its_targets_sprite_or_colour(game):
    scene = game.open(
        node("Swap", game.button(2, "Face", normalSprite=game.image("normal")), node("Face", game.sprite())),
        node("Tint", game.button(1, normalColor=color(255, 0, 0)), game.sprite()),
    )
    assert at(scene, "Swap/Face").graphic.sprite.file == "assets/normal.png"
    assert at(scene, "Swap/Face").control is at(scene, "Swap")
    assert at(scene, "Tint").graphic.tint == Color(1, 0, 0)


def test_a_bar_has_its_full_size(game3):
    bar = component("ProgressBar", _barSprite=To("Fill", "Sprite"), _totalLength=200, _progress=0.25)
    fill = at(game3.open(bar, node("Fill", game3.sprite(), box=(50, 10), anchor=(0, 0.5))), "Fill")
    assert (fill.size, fill.graphic.fill) == ((200, 10), Rect(0, 0, 0.25, 1))


def test_a_script_that_extends_a_label_is_one(game3):
    subclass = game3.label("hi", _enableWrapText=True) | {"__type__": SCRIPT}
    scene = game3.patch(game3.open(subclass, component("LabelOutline")), (".", Field.TEXT, "ho"))
    assert (scene.root.label.text, scene.root.label.outline) == ("ho", Outline(Color(0, 0, 0), 2))


def test_a_bitmap_font_takes_no_outline(game3):
    game3.write("assets/n.fnt", "info size=10")
    game3.write("assets/n.fnt.meta", {"uuid": uid("n")})
    root = game3.open(game3.label(_font={"__uuid__": uid("n")}), component("LabelOutline")).root
    assert (root.label.font, root.label.outline) == ("assets/n.fnt", None)
    assert "bitmap" in root.limits[Field.OUTLINE]


def test_pixel_art_is_not_smoothed(game):
    sharp = game.image("pixels", settings={"magfilter": "nearest"} if game.modern else {"filterMode": "point"})
    scene = game.open(node("A", game.sprite(_spriteFrame=sharp)), node("B", game.sprite()))
    assert [child.graphic.sprite.smooth for child in scene.root.children] == [False, True]


def test_overrides_apply_in_order_at_any_depth(game3):
    game3.save(node("Coin", node("Count", game3.label("1"))))
    game3.save(node("Cell", instance("Price", "Coin", (["CountLabel"], "_string", "2"))))
    deep = ["PriceInstance", "CountLabel"]
    overrides = [
        (deep, "_string", "3"),
        (deep, "string", "4"),
        (["gone"], "_name", "x"),
        (["CellUITransform"], "width", 7),
    ]
    scene = game3.open(instance("A", "Cell"), instance("B", "Cell", *overrides))
    assert [at(scene, f"{cell}/Price/Count").label.text for cell in "AB"] == ["2", "4"]
    assert (at(scene, "B").size, at(scene, "B").prefab) == ((7, 100), "assets/Cell.prefab")
    assert len(scene.nodes) == 7


def test_a_missing_prefab_is_a_warning(game3):
    scene = game3.open(instance("Lost", "Nowhere"))
    assert at(scene, "Lost").prefab == ""
    assert [(fault.code, fault.severity) for fault in scene.diagnostics] == [("missing-prefab", "warning")]


def test_a_prefab_that_nests_itself_is_refused(game3):
    game3.save(node("Inner", instance("Back", "Panel")))
    with pytest.raises(UipatchError, match=r"nests itself: assets/Panel\.prefab > assets/Inner"):
        game3.open(instance("Down", "Inner"))


def test_runaway_nesting_is_refused(game3):
    game3.save(node("L0"))
    for level in range(1, 12):
        file = game3.save(node(f"L{level}", *(instance(f"N{n}", f"L{level - 1}") for n in range(10))))
    with pytest.raises(UipatchError, match="200,000 nodes"):
        game3.load(file)
    deep = node("Leaf")
    for level in range(201):
        deep = node(f"N{level}", deep)
    with pytest.raises(UipatchError, match="200 levels"):
        game3.load(game3.save(deep))


@pytest.mark.parametrize(
    "clip",
    [
        {"curveData": {"paths": {"Icon": {"comps": {"cc.Sprite": {"spriteFrame": []}}}}}},
        [{"curves": [{"modifiers": [{"__id__": 1}, {"component": "cc.Sprite"}, "spriteFrame"]}]}, {"path": "Icon"}],
        [{"_paths": [{"__id__": 1}, {"component": "cc.Sprite"}, "spriteFrame"]}, {"path": "Icon"}],
    ],
)
def test_an_animated_field_names_its_clip(game3, clip):
    game3.write("assets/spin.anim", clip)
    game3.write("assets/spin.anim.meta", {"uuid": uid("spin")})
    scene = game3.open(component("Animation", _clips=[{"__uuid__": uid("spin")}]), node("Icon", game3.sprite()))
    assert at(scene, "Icon").animated == {Field.SPRITE: "spin"}


def test_users_are_files_and_scripts(game):
    cell = game.save(node("Cell"), folder="assets/resources/ui")
    scene = game.open(component(SCRIPT, row={"__uuid__": uid("Cell")}))
    game.write("assets/list.ts", "resources.load('ui/Cell', Prefab); load('other/Cell')")
    game.write("assets/idle.js", "load('other/Cell'); load('Panel')")
    assert game.project.users(cell) == [User("assets/Panel.prefab", "row"), User("assets/list.ts", "ui/Cell")]
    assert game.project.users(scene.file) == []


def test_check_tells_missing_sprites_from_built_in_ones(game):
    scene = game.open(
        node("White", component("Sprite", _spriteFrame={"__uuid__": "7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca@f9941"})),
        node("Lost", component("Sprite", _spriteFrame={"__uuid__": uid("lost")}), component(SCRIPT, x={"__id__": 99})),
        node("Stray", _parent=To("White")),
    )
    faults = [(fault.code, fault.node) for fault in scene.check()]
    assert faults == [("broken-reference", None), ("missing-sprite", "Lost"), ("malformed", "Stray")]


def test_the_root_is_the_folder_that_holds_assets(game3):
    game3.write("assets/game/assets.meta", {})
    inner = game3.save(node("A"), folder="assets/game/assets")
    extension = game3.save(node("B"), folder="extensions/kit/assets")
    assert [ENGINE.find_root(game3.root / file) for file in (inner, extension)] == [game3.root] * 2


def test_an_instance_record_on_the_root_is_ignored(game3):
    def mark(objects):
        objects[-1] |= {"asset": {"__uuid__": uid("Panel")}, "instance": {"fileId": "left over"}}

    scene = game3.rewrite(game3.open(node("A")).file, mark)
    assert (scene.root.prefab, [found.path for found in scene.root.walk()]) == (None, [".", "A"])
