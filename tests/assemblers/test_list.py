import random

from PIL import Image

from sample_projects.maker.psd import Group, Pixels, Text
from tests.support.generated import plate
from tests.support.projects import codes, nodes, piece

LIST = piece("list", "List", "Window/Goods/Content", cell={"Icon": "icon"})


def cell(number, name="图层 1 拷贝"):
    x, y = 498 + 184 * (number % 3), 168 + 204 * (number // 3)
    icon = Pixels("icon", Image.new("RGBA", (90, 90), (10 * number, 0, 0, 255)), x + 40, y + 45)
    return Group(name, [icon, Pixels("card", plate(172, 192, "blue"), x, y)])


def shades(after, art):
    icons = [node for path, node in after.items() if path.startswith("Window/Goods/Content/") and node.name == "Icon"]
    sprites = [art(icon) if "New_sprites" in icon.graphic.sprite.file else None for icon in icons]
    return [sprite and sprite.getpixel((sprite.width // 2, sprite.height // 2))[0] // 10 for sprite in sprites]


def test_cells_pair_in_reading_order_whatever_their_order_in_the_panel(reskin, art):
    cells = random.Random(1).sample([cell(number) for number in range(6)], 6)
    layers = [
        Group("List", [Text("heading", "Goods", 500, 150), *cells, Pixels("shelf", plate(600, 420, "red"), 480, 160)])
    ]
    assert shades(reskin(layers, LIST), art) == [0, 1, 2, 3, 4, 5]


def test_cells_are_found_in_rows_and_below_the_target(reskin, art):
    rows = [Group(f"row {row}", [cell(3 * row + i, f"item {i}") for i in range(3)]) for row in (1, 0)]
    assert shades(reskin([Group("List", rows)], LIST | {"target": "Window/Goods"}), art) == [0, 1, 2, 3, 4, 5]


def test_too_few_cells_are_reported(reskin, art):
    assert shades(reskin([Group("List", [cell(0), cell(1)])], LIST), art) == [0, 1, None, None, None, None]
    assert "cell-count" in codes(reskin.plan, "warning")


def test_from_names_the_cell_for_a_template_or_for_all(shop, reskin, art):
    layers = [Group("List", [cell(number, f"c{number}") for number in range(3)])]
    template = nodes(shop.reference)["Window/Goods/Content"].children[1].path
    assert shades(reskin(layers, LIST | {"from": "List/c2", "template": template}), art) == [None, 2, *[None] * 4]
    assert shades(reskin(layers, LIST | {"from": "c1"}), art) == [1] * 6


def test_a_kept_cell_is_passed_over(shop, reskin, art):
    kept = nodes(shop.reference)["Window/Goods/Content"].children[0].path
    assert shades(reskin([Group("List", [cell(n) for n in range(6)])], LIST, keep=[kept]), art) == [None, 1, 2, 3, 4, 5]


def test_a_tinted_cell_needs_a_decision(shop):
    shop.apply(
        piece("image", None, "Window/Goods/Content/*/Icon", tint="#808080"), file="dim.yaml", output=shop.reference
    )
    goods = LIST | {"source": "Panel/Goods"}
    assert "tint: keep" in shop.refuse("cell-tinted", goods).remedy
    assert {change.field for change in shop.plan(goods | {"tint": "keep"}).changes} == {"sprite"}
    whole = goods | {"cell": {"Icon": {"source": "icon", "assembler": "image"}}}
    assert {change.field for change in shop.plan(whole).changes} == {"sprite", "tint"}


def test_the_grid_that_places_a_cell_is_named(shop):
    first = nodes(shop.reference)["Window/Goods/Content"].children[0].path
    result = shop.plan(piece("layout", "Panel/Badge", first))
    assert not result.ok
    assert "GridLayoutGroup" in result.diagnostics[0].text


def test_cells_that_draw_nothing_themselves_list_their_images(shop):
    error = shop.refuse("not-accepted", piece("list", "Panel/Goods", "Window/Goods/Content"))
    assert "Card" in error.remedy


def test_a_typo_in_a_cell_is_reported_once(shop):
    result = shop.plan(LIST | {"source": "Panel/Goods", "cell": {"Icon": "icno", "Card": "card"}})
    assert codes(result) == ["layer-not-found"]


def test_duplicated_hidden_and_empty_cells_keep_their_places(reskin, art):
    cells = [cell(number) for number in range(6)]
    cells[1].children[0].name, cells[2].children[0].name = "icon copy", "icon 拷贝 2"
    cells[3].visible, cells[4].children = False, cells[4].children[1:]
    assert shades(reskin([Group("List", cells)], LIST), art) == [0, 1, 2, 3, None, 5]
    assert "cell-part-missing" in codes(reskin.plan, "warning")


def test_the_source_may_be_the_one_cell(shop, reskin, art):
    template = nodes(shop.reference)["Window/Goods/Content"].children[0].path
    assert shades(reskin([cell(4, "List")], LIST | {"from": "."}), art) == [4] * 6
    assert shades(reskin([cell(4, "List")], LIST | {"template": template}), art) == [4, *[None] * 5]
