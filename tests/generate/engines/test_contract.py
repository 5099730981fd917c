"""What every engine's builder promises, judged by reading its files back."""

import random

import pytest
from PIL import ImageColor

import uipatch
from tests.generate.engines import kit
from tests.support.projects import ENGINES
from uipatch.engines.building import Anchors, Grid
from uipatch.model import Edit, Field, Rect, Size
from uipatch.preview import draw

PROJECTS = [
    *ENGINES,
    *("unity/starforce", "unity/screennavigator"),  # Before nesting, and with TextMeshPro.
    *("cocos3/backpack", "cocos2/uiframework", "cocos2/so-many-games"),  # 3.7, 2.4 and 2.0.
    "csd/card-game",  # 2.0.
]
everywhere = pytest.mark.parametrize("site", PROJECTS, indirect=True)
WIDE = Size(900, 500)


def by_path(scene):
    return {node.path: node for node in scene.root.walk()}


def assert_placed(site, root, canvas):
    """As an instance of this size. A label may take its size from its words, but keeps its aligned point."""
    is_studio, file = site.beside.suffix == ".csd", site.build(root)
    if is_studio and b'Version="2.0' in site.workspace.read(file):
        canvas = kit.CANVAS  # That version has no anchors.
    guest = kit.part("Guest", "instance", (0, 0, *canvas), prefab=file)
    nodes = by_path(site.load(site.build(kit.part("Host", "panel", (0, 0, *canvas), "center center", guest))))
    for member, rect in zip(root.walk(), kit.expected_rects(root, canvas, is_studio).values(), strict=True):
        found, label = nodes[f"Guest/{member.path}".removesuffix("/.")].rect, member.label
        found, rect = (kit.aligned_point(box, label) if label else tuple(box) for box in (found, rect))
        assert found == pytest.approx(rect, abs=0.1), member.path


@everywhere
def test_a_panel_is_read_back_where_it_belongs_and_passes_check(site):
    for canvas in (kit.CANVAS, WIDE):
        assert_placed(site, kit.panel(site), canvas)
    site.save()
    for name in ("Panel", "Cell", "Host"):
        assert uipatch.check(site.root / site.folder / f"{name}{site.beside.suffix}").diagnostics == ()


@everywhere
def test_any_anchors_hold_at_another_size(site):
    for seed in range(2):
        assert_placed(site, kit.random_tree(site, random.Random(seed)), WIDE)


@everywhere
def test_any_kind_of_part_can_be_the_root(site):
    for root in kit.panel(site).children:
        if root.kind != "instance":
            root.rect, root.anchors = Rect(0, 0, *root.rect.size), Anchors()
            scene = site.load(site.build(root))
            assert (scene.root.rect, scene.check()) == (root.rect, []), root.name
            assert draw(scene, site.project).getbbox(), root.name


@everywhere
def test_each_part_is_read_back_as_what_it_is(site):
    nodes = by_path(site.load(site.build(kit.panel(site))))
    kinds = {"Close": "button", "Buy": "button", "Sound": "toggle", "Shelf": "scroll", "Title": "label"}
    assert {path: nodes[path].kind for path in kinds} == kinds
    assert nodes["Back"].graphic.sprite.border == (3, 5, 7, 9)
    assert site.pictures[nodes["Buy"].states[Field.PRESSED].file] == "maroon"
    assert site.pictures[nodes["Buy"].states[Field.DISABLED].file] == "gray"
    title = nodes["Title"].label
    assert (title.text, title.color.hex, title.align, title.valign) == (kit.WORDS, "#FFCC00", "center", "middle")
    assert not title.markup
    assert nodes["Story"].label.wraps


@everywhere
def test_the_preview_shows_each_part(site):
    picture = draw(site.load(site.build(kit.panel(site))), site.project)
    shown = {point: picture.getpixel(point)[:3] for point in kit.COLORS}
    assert shown == {point: pytest.approx(ImageColor.getrgb(color), abs=2) for point, color in kit.COLORS.items()}


@everywhere
def test_building_again_gives_the_same_bytes(site):
    site.build(kit.panel(site))
    first = dict(site.workspace.pending)
    site.save()
    site.reopen()
    site.build(kit.panel(site))
    assert site.workspace.pending == {file: data for file, data in first.items() if file.endswith(site.beside.suffix)}
    assert site.workspace.claimed >= first.keys() - site.workspace.pending.keys()


@pytest.mark.parametrize(
    "site", [name for name in PROJECTS if name not in ("cocos_studio", "csd/card-game")], indirect=True
)
def test_one_cell_can_differ_from_the_others(site):
    file = site.build(kit.panel(site))
    scene = site.load(file)
    icon, count = (by_path(scene)[f"Rewards/Cell2/{name}"] for name in ("Icon", "Count"))
    art = site.sprite("cyan", 40, 30)
    site.workspace.replace(
        file, scene.splice([Edit(icon.id, Field.SPRITE, art), Edit(count.id, Field.TEXT, "999")]).data
    )
    nodes = by_path(site.load(file))
    cells = [(nodes[f"Rewards/Cell{n}/Icon"], nodes[f"Rewards/Cell{n}/Count"]) for n in (1, 2)]
    seen = [(site.pictures[icon.graphic.sprite.file], count.label.text) for icon, count in cells]
    assert seen == [("orange", "7"), ("cyan", "999")]
    assert cells[1][1].rect.right == pytest.approx(count.rect.right, abs=0.01)


@everywhere
def test_a_prefab_that_the_editor_saved_can_be_an_instance(site):
    prefab = site.workspace.relative(site.beside)
    size = site.load(prefab).root.rect.size
    root = kit.part("New", "panel", (0, 0, *kit.CANVAS), "stretch stretch")
    root.children.append(kit.part("Old", "instance", (30, 50, *size), "end center", prefab=prefab))
    assert_placed(site, root, WIDE)
    inside = [node.name for node in by_path(site.load(site.build(root)))["Old"].walk()]
    assert inside[1:] == [node.name for node in site.load(prefab).root.walk()][1:]


@everywhere
def test_a_list_of_plain_cells_is_laid_out_and_a_hidden_part_stays_hidden(site):
    layout, art = Grid(3, Size(30, 20), Size(5, 0)), site.sprite("red", 30, 20)
    cells = [kit.part(f"Star{n}", "image", layout.place(n), sprite=art) for n in range(3)]
    row = kit.part("Stars", "grid", (9, 7, 100, 20), "end end", *cells, grid=layout)
    spare = kit.part("Spare", "button", (0, 0, 30, 20), shown=False)
    root = kit.part("Rating", "panel", (0, 0, *kit.CANVAS), "stretch stretch", row, spare)
    assert_placed(site, root, WIDE)
    assert [node.name for node in site.load(site.build(root)).root.walk() if not node.shown] == ["Spare"]


@pytest.mark.parametrize(
    ("site", "font"),
    [
        ("unity/piratepanic", "**/*.ttf"),
        ("unity/screennavigator", "**/LiberationSans SDF.asset"),
        ("cocos3/backpack", "**/*.fnt"),
        ("csd/widget-samples/UILabelBMFont_Editor_1", "**/*.fnt"),
    ],
    indirect=["site"],
)
def test_a_label_takes_a_font_of_the_project(site, font):
    file = site.workspace.relative(min(site.root.glob(font)))
    scene = site.load(site.build(kit.panel(site, file)))
    assert (by_path(scene)["Title"].label.font, scene.check()) == (file, [])


@pytest.mark.parametrize(
    "site",
    ["unity", "unity/screennavigator", "godot", "cocos_creator", "cocos2/uiframework", "cocos_studio"],
    indirect=True,
)
def test_a_label_has_its_outline_and_shadow(site):
    title = by_path(site.load(site.build(kit.panel(site))))["Title"].label
    assert (title.outline.color.hex, title.shadow.color.hex) == ("#330000", "#330000")
    assert title.outline.width > 0
    assert title.shadow.dy == pytest.approx(3 * title.shadow.dx, abs=0.01)
    assert title.shadow.dy > 0
