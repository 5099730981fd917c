"""What the game loads: users of the reference, cells made at run time, and blueprints that mount each other."""

import uipatch
from tests.support.projects import DESIGNS, codes, fault, nodes, piece

CELLS = piece("list", "Panel/Goods", "Window/Goods/Content", cell={"Icon": "icon"})
SLOT = piece("mount", None, ".", slot="offerCell", prefab="cell.yaml")


def cell_blueprint(shop, *pieces):
    pieces = pieces or [piece("image", "Panel/Goods/Cell 1/card", "Card")]
    return shop.write(*pieces, file="cell.yaml", reference=shop.prefab("ShopCell"), output=None)


def test_a_copy_lists_what_still_loads_the_reference(shop):
    result = shop.plan(CELLS)
    assert result.used_by == ("Assets/Scenes/Main.unity",)
    assert "in place" in fault(result, "copy-unused").remedy
    assert shop.plan(CELLS, output=shop.reference).used_by == ()


def test_placeholder_cells_point_to_the_file_that_code_uses(shop):
    warning = fault(shop.plan(CELLS), "runtime-cells")
    assert "offerCell" in warning.message
    assert "ShopCell.prefab" in warning.message
    cell_blueprint(shop)
    assert "runtime-cells" not in codes(shop.plan(CELLS, SLOT), "warning")


def test_a_mounted_blueprint_is_applied_first_with_the_same_design(shop):
    cell_blueprint(shop)
    assert uipatch.apply(shop.write(SLOT), DESIGNS / "autumn.psd").ok
    cell = nodes(shop.output)["."].slots["offerCell"]
    assert cell == "Assets/UI/ShopCell_autumn.prefab"
    assert "ShopCell_autumn_sprites" in nodes(shop.root / cell)["Card"].graphic.sprite.file
    assert uipatch.apply(shop.folder / "cell.yaml", DESIGNS / "autumn.psd").files == ()


def test_a_fault_in_either_blueprint_writes_neither(shop):
    cell_blueprint(shop, piece("image", "Nothing", "Card"))
    assert shop.refuse("layer-not-found", SLOT).file.endswith("cell.yaml")
    cell_blueprint(shop)
    assert shop.refuse("node-not-found", SLOT, piece("image", "Panel/Shelf", "Nothing"))


def test_blueprints_that_mount_each_other_are_refused(shop):
    cell_blueprint(shop, piece("mount", None, "Card", prefab="shop.yaml"))
    assert shop.refuse("blueprint-cycle", SLOT)


def test_a_swap_cannot_take_kept_or_patched_nodes_with_it(shop):
    swap = piece("mount", None, "Window/Banner", prefab=shop.typed(shop.prefab("SaleBanner")))
    inner = next(node for node in nodes(shop.reference)["Window/Banner"].children if node.label)
    assert shop.refuse("target-kept", swap, keep=[inner.path])
    assert shop.refuse("target-swapped", swap, piece("text", "Panel/Title", inner.path))


def test_a_mistyped_slot_offers_the_real_one(shop):
    cell_blueprint(shop)
    assert "offerCell" in shop.refuse("slot-not-found", SLOT | {"slot": "offerCel"}).remedy
