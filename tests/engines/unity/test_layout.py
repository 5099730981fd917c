"""Expected rectangles are worked out from uGUI's rules, not from uipatch's output."""

import random

import pytest

from tests.engines.unity.kit import To, at, button, element, fitter, image, line, node, rects, text, xy
from uipatch.model import Field, Rect, Shift, Size

STRETCH = (0, 0, 1, 1)


def canvas(*children, **scaler):
    own = {"m_UiScaleMode": 1, "m_ReferenceResolution": xy(800, 600), "m_ScreenMatchMode": 0, "m_MatchWidthOrHeight": 0}
    parts = ("Canvas", {"m_RenderMode": 0}), ("Scaler", own | scaler)
    return node("Canvas", *parts, *children, size=(0, 0), m_LocalScale="{x: 0, y: 0, z: 0}")


def grid(**fields):
    own = {"m_Padding": {"m_Left": 5, "m_Top": 7}, "m_StartCorner": 0, "m_StartAxis": 0, "m_CellSize": xy(40, 30)}
    return "Grid", own | {"m_Spacing": xy(10, 2), "m_Constraint": 0, "m_ConstraintCount": 2} | fields


def test_anchors_pivot_scale_and_rotation(game):
    corner = node("Corner", size=(20, 10), at=(-5, -5), anchors=(1, 1, 1, 1), m_Pivot=xy(1, 1))
    doubled = node("Doubled", node("In", size=(10, 10), at=(10, 10)), size=(40, 40), m_LocalScale="{x: 2, y: 2, z: 1}")
    quarter = "{x: 0, y: 0, z: 0.7071068, w: 0.7071068}"
    turned = node("Turned", size=(40, 10), m_Pivot=xy(0, 0), m_LocalRotation=quarter)
    inset = node("Inset", size=(-20, -10), anchors=STRETCH)
    assert rects(game.scene(node("P", corner, doubled, turned, inset, size=(200, 100), at=(70, 70)))) == {
        ".": (0, 0, 200, 100),
        "Corner": (175, 5, 20, 10),
        "Doubled": (60, 10, 80, 80),
        "Doubled/In": (110, 20, 20, 20),
        "Turned": (90, 10, 10, 40),
        "Inset": (10, 5, 180, 90),
    }


@pytest.mark.parametrize(
    ("root", "viewport", "size"),
    [
        (canvas(), {}, (800, 600)),
        (canvas(), {"screen": Size(1600, 900)}, (800, 450)),
        (canvas(m_MatchWidthOrHeight=1), {"screen": Size(1600, 800)}, (1200, 600)),
        (canvas(m_ScreenMatchMode=1), {"screen": Size(400, 600)}, (800, 1200)),
        (canvas(), {"canvas": Size(10, 20), "screen": Size(1600, 900)}, (10, 20)),
        (node("P", size=(0, 0), anchors=STRETCH), {}, (1920, 1080)),
        (node("P", size=(0, 80), anchors=(0, 1, 1, 1)), {"screen": Size(640, 480)}, (640, 80)),
        (node("P", size=(-20, 0), anchors=(0, 0, 0.25, 1)), {}, (460, 1080)),
        (node("P", size=(-20, 0), anchors=(0, 0, 0.25, 1)), {"screen": Size(460, 1080)}, (460, 1080)),
        (node("P", size=(0, 0)), {"screen": Size(640, 480)}, (640, 480)),
    ],
)
def test_a_root_without_a_size_of_its_own(game, root, viewport, size):
    scene = game.load(game.prefab(root), **viewport)
    assert scene.stretches
    assert scene.root.rect == pytest.approx((0, 0, *size))


def test_a_row_shares_out_surplus_and_shortage(game):
    def row(width):
        a, b = element(MinWidth=10, PreferredWidth=50, FlexibleWidth=1), element(PreferredWidth=30, FlexibleWidth=3)
        group = line("Row", 1, padding=(4, 6, 2, 8), m_Spacing=10, m_ChildForceExpandHeight=1)
        return rects(
            game.scene(node("P", group, node("A", a, size=(0, 0)), node("B", b, size=(0, 0)), size=(width, 50)))
        )

    assert (row(140)["A"], row(140)["B"]) == ((4, 2, 60, 40), (74, 2, 60, 40))
    assert (row(65)["A"], row(65)["B"]) == ((4, 2, 30, 40), (44, 2, 15, 40))


def test_a_column_aligns_reverses_and_skips(game):
    group = line("Column", m_ChildAlignment=8, m_ReverseArrangement=1)
    free, hidden = node("Free", element(IgnoreLayout=1), size=(10, 10)), node("Hidden", size=(10, 10), active=0)
    found = rects(game.scene(node("P", group, node("A", size=(20, 10)), free, node("B", size=(40, 30)), hidden)))
    assert [found[name] for name in ("A", "B", "Free")] == [(80, 90, 20, 10), (60, 60, 40, 30), (45, 45, 10, 10)]
    assert found["Hidden"] == (90, 50, 10, 10)


@pytest.mark.parametrize(
    ("fields", "corners"),
    [
        ({}, [(5, 7), (55, 7), (5, 39)]),
        ({"m_StartCorner": 3}, [(55, 39), (5, 39), (55, 7)]),
        ({"m_StartAxis": 1, "m_Constraint": 2}, [(5, 7), (5, 39), (55, 7)]),
        ({"m_Constraint": 1, "m_ConstraintCount": 1, "m_ChildAlignment": 2}, [(60, 7), (60, 39), (60, 71)]),
    ],
)
def test_a_grid(game, fields, corners):
    scene = game.scene(node("P", grid(**fields), *(node(name, size=(0, 0)) for name in "ABC")))
    assert [rects(scene)[name] for name in "ABC"] == [(*corner, 40, 30) for corner in corners]
    assert not {Field.POSITION, Field.SIZE} & at(scene, "A").writable
    assert 'GridLayoutGroup on "P"' in at(scene, "A").limits[Field.SIZE]


def test_fitters_take_the_sizes_of_sprites_text_and_nested_groups(game):
    icon = node("Icon", image(game.sprite(scale=200)), size=(0, 0))
    label = node("Label", text("iiii"), fitter(2, 2), size=(0, 0))
    inner = node("Inner", line("Row", 1), fitter(2, 2), icon, size=(0, 0))
    scene = game.scene(node("P", line("Row", padding=(1, 1, 1, 1)), fitter(2, 2), inner, label, size=(0, 0)))
    assert not scene.stretches
    assert rects(scene)["Inner/Icon"] == (1, 1, 20, 10)
    assert rects(scene)["Label"] == (21, 1, 17.76, 22.34)  # Arial's i is 0.222 em wide.
    assert rects(scene)["."] == (0, 0, 39.76, 24.34)


@pytest.mark.parametrize(("mode", "size"), [(1, (30, 15)), (2, (80, 40)), (3, (100, 50)), (4, (200, 100))])
def test_an_aspect_ratio_fitter(game, mode, size):
    scene = game.scene(node("P", node("A", ("Aspect", {"m_AspectMode": mode, "m_AspectRatio": 2}), size=(30, 40))))
    assert at(scene, "A").size == size


def test_a_sliders_fill_is_the_full_bar_and_its_handle_is_at_its_value(game):
    links = {"m_FillRect": To("Fill.Transform"), "m_HandleRect": To("Handle.Transform"), "m_Direction": 1}
    slider = (
        "Slider",
        {"m_Transition": 1, "m_SpriteState": "{}", "m_MinValue": 0, "m_MaxValue": 8, "m_Value": 2} | links,
    )
    parts = node("Fill", image(), size=(0, 0), anchors=(0, 0, 0, 0)), node("Handle", size=(10, 0), anchors=(0, 0, 0, 0))
    scene = game.scene(node("P", slider, *parts, size=(200, 20)))
    assert (rects(scene)["Fill"], rects(scene)["Handle"]) == ((0, 0, 200, 20), (145, 0, 10, 20))
    assert at(scene, "Fill").graphic.fill == Rect(0.75, 0, 0.25, 1)


@pytest.mark.parametrize(("content_height", "width"), [(50, 100), (300, 83)])
def test_a_viewport_leaves_room_for_a_scroll_bar_that_is_needed(game, content_height, width):
    links = {"m_Content": To("Content.Transform"), "m_Viewport": To("View.Transform"), "m_MovementType": 1}
    bar = {
        "m_VerticalScrollbar": To("Bar.Transform"),
        "m_VerticalScrollbarVisibility": 2,
        "m_VerticalScrollbarSpacing": -3,
    }
    view = node("View", node("Content", size=(9, content_height)), size=(0, 0), anchors=(0, 0, 0, 0), m_Pivot=xy(0, 1))
    scene = game.scene(node("P", ("Scroll", links | bar), view, node("Bar", size=(20, 0), anchors=(1, 0, 1, 1))))
    assert rects(scene)["View"] == (0, 0, width, 100)


def test_any_free_node_takes_the_size_and_the_shift_that_it_is_given(game):
    rng = random.Random(6)
    for _ in range(25):
        anchors = (*(rng.uniform(0, 0.5) for _ in "xy"), *(rng.uniform(0.5, 1) for _ in "xy"))
        child = node("A", anchors=anchors, at=(rng.randrange(99), -7), m_Pivot=xy(rng.random(), rng.random()))
        size, shift = Size(rng.randrange(1, 300), rng.randrange(1, 300)), Shift(rng.randrange(-50, 50), rng.random())
        resized = game.edit(game.scene(node("P", child)), ("A", Field.SIZE, size))
        moved = game.edit(resized, ("A", Field.POSITION, shift))
        assert at(moved, "A").rect == pytest.approx((*at(resized, "A").rect.moved(*shift)[:2], *size), abs=1e-3)


def test_under_a_group_the_preferred_size_is_written_and_the_position_left(game):
    scene = game.scene(
        node("P", line("Row", 1), node("A", element(PreferredWidth=30, PreferredHeight=20), size=(0, 0)))
    )
    after = game.edit(scene, ("A", Field.SIZE, Size(45, 20)))
    assert after.data == scene.data.replace(b"m_PreferredWidth: 30", b"m_PreferredWidth: 45")
    assert game.splice(scene, ("A", Field.POSITION, Shift(5, 5))).data == scene.data


@pytest.mark.parametrize(
    ("base", "rect"), [("VerticalLayoutGroup", (0, 10, 10, 10)), ("LayoutGroup", (45, 45, 10, 10))]
)
def test_a_scripts_own_group_drives_its_children_too(game, base, rect):
    game.write("Assets/Fancy.cs", f"public class Fancy : UnityEngine.UI.{base} {{}}")
    scene = game.scene(node("P", line("Fancy"), node("A", size=(10, 10)), node("B", size=(10, 10))))
    assert (rects(scene)["B"], Field.POSITION in at(scene, "B").writable) == (rect, False)


@pytest.mark.parametrize(("version", "last"), [("2019.4.1f1", (55, 39)), ("6000.0.23f1", (5, 71))])
def test_later_editors_spread_a_grid_over_its_fixed_rows(game, version, last):
    game.write("ProjectSettings/ProjectVersion.txt", f"m_EditorVersion: {version}\n")
    scene = game.scene(node("P", grid(m_Constraint=2, m_ConstraintCount=3), *map(node, "ABCD")))
    assert [rects(scene)[name][:2] for name in "ABCD"] == [(5, 7), (55, 7), (5, 39), last]


def test_an_input_field_asks_for_its_text_and_margins_and_not_its_image(game):
    links = {"m_TextComponent": To("Words.Text"), "m_TextViewport": To("Area.Transform"), "m_CharacterLimit": 0}
    area = node("Area", node("Words", text("iiii")), anchors=STRETCH, size=(-20, -10))
    scene = game.scene(node("P", node("Input", image(game.sprite()), button("Input", **links), fitter(2), area)))
    assert at(scene, "Input").size.width == pytest.approx(4 * 0.222 * 20 + 20)
