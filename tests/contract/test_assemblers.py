"""What each assembler does, on every engine's sample."""

import pytest
from PIL import Image

import uipatch
from tests.support.projects import nodes, piece, snapshot
from uipatch.model import Border, Field

BUY = piece("image", "Panel/Buy/normal", "Window/BuyButton", states={"pressed": "Panel/Buy/pressed"})


def changed(result):
    return {(change.node, change.field) for change in result.changes}


def test_no_pieces_give_a_copy_with_the_same_nodes(shop):
    result = shop.apply()
    assert result.changes == ()
    before, after = nodes(shop.reference), nodes(shop.output)
    assert [(n.path, n.id, n.rect) for n in before.values()] == [(n.path, n.id, n.rect) for n in after.values()]


def test_image_writes_new_files_and_leaves_every_rectangle(shop):
    files = snapshot(shop.root)
    result = shop.apply(BUY, piece("image", "Panel/Background", "Window/Bg"))
    before, after = nodes(shop.reference), nodes(shop.output)
    assert {("Window/BuyButton", "sprite"), ("Window/BuyButton", "sprite.pressed")} <= changed(result)
    assert [node.rect for node in after.values()] == [node.rect for node in before.values()]
    button = after["Window/BuyButton"]
    assert len({button.graphic.sprite.file, button.states[Field.PRESSED].file} - set(files)) == 2
    now = snapshot(shop.root)
    assert [file for file in files if now[file] != files[file] and not file.endswith(".ccs")] == []


def test_an_uneven_border_keeps_its_sides(shop):
    shop.apply(piece("image", "Panel/Shelf", "Window/Goods", border=[21, 22, 23, 24]))
    graphic = nodes(shop.output)["Window/Goods"].graphic
    assert (graphic.mode, graphic.sprite.border) == ("sliced", Border(21, 22, 23, 24))


def test_clear_gives_a_transparent_sprite(shop):
    shop.apply(piece("image", None, "Window/Snowman", clear=True))
    snowman = nodes(shop.output)["Window/Snowman"]
    assert Image.open(shop.root / snowman.graphic.sprite.file).getchannel("A").getextrema() == (0, 0)
    assert snowman.rect == nodes(shop.reference)["Window/Snowman"].rect


def test_a_tint_needs_no_design(shop):
    result = shop.apply(piece("image", None, "Window/Bg", tint="#FF8000"), design=None)
    assert [(c.node, c.field, c.old, c.new) for c in result.changes] == [("Window/Bg", "tint", "#FFFFFF", "#FF8000")]


def test_text_takes_words_size_and_colour(shop):
    shop.apply(piece("text", "Panel/Title", "Window/Title"))
    label = nodes(shop.output)["Window/Title"].label
    design = next(layer for layer in uipatch.inspect(shop.plan().design).root.walk() if layer.path == "Panel/Title")
    assert (label.text, label.font_size, label.color.hex) == ("Spring Festival", 40, design.type.main_run.color.hex)


def test_only_narrows_the_whitelist(shop):
    assert changed(shop.apply(piece("text", "Panel/Title", "Window/Title", only=["text"]))) == {
        ("Window/Title", "text")
    }


def test_layout_puts_a_node_where_the_design_has_it(shop):
    shop.apply(piece("layout", "Panel/Badge/rosette", "Window/Ribbon"))
    assert nodes(shop.output)["Window/Ribbon"].rect == pytest.approx((172, 75, 92, 94), abs=0.51)


def test_a_child_is_placed_against_its_parents_new_rectangle(shop):
    child, parent = piece("layout", "Panel/Ribbon", "Window/Bg"), piece("layout", "Panel/Goods", "Window")
    result = shop.apply(child, parent)
    after = nodes(shop.output)
    assert after["Window"].rect == pytest.approx((498, 168, 540, 396), abs=0.51)
    assert after["Window/Bg"].rect == pytest.approx((370, 26, 540, 108), abs=0.51)
    assert {node for node, _ in changed(result)} == {"Window", "Window/Bg"}
    assert any(note.code == "moved-along" and "Window/Title" in note.message for note in result.diagnostics)


def test_list_gives_each_cell_its_own_art_and_one_file_for_the_same_pixels(shop):
    shop.apply(piece("list", "Panel/Goods", "Window/Goods/Content", cell={"Card": "card", "Icon": "icon"}))
    cells = nodes(shop.output)["Window/Goods/Content"].children
    cards, icons = (
        {n.graphic.sprite.file for c in cells for n in c.children if n.name == name} for name in ("Card", "Icon")
    )
    assert (len(cards), len(icons)) == (1, 6)
    assert all("New_sprites" in file for file in cards | icons)


def test_mount_swaps_an_instance_where_it_stands(shop):
    sale = shop.prefab("SaleBanner")
    shop.apply(piece("mount", None, "Window/Banner", prefab=shop.typed(sale)))
    before, after = nodes(shop.reference)["Window/Banner"], nodes(shop.output)["Window/Banner"]
    assert shop.root / after.prefab == sale
    assert after.transform == pytest.approx(before.transform)


def test_mount_appends_one_instance_however_often_it_runs(shop):
    for name in ("SaleBanner", "WinterBanner"):
        shop.apply(
            piece("mount", None, "Window/BadgeSlot", prefab=shop.typed(shop.prefab(name))), output=shop.reference
        )
        children = nodes(shop.reference)["Window/BadgeSlot"].children
        assert [shop.root / child.prefab for child in children] == [shop.prefab(name)]


def test_a_prefab_cannot_be_mounted_in_itself(shop):
    before = snapshot(shop.root)
    mount = piece("mount", None, "Window/BadgeSlot", prefab=shop.typed(shop.reference))
    assert not uipatch.apply(shop.write(mount, output=shop.reference)).ok
    assert snapshot(shop.root) == before
