"""A `mount` that generates its prefab."""

import pytest
from PIL import Image

import uipatch
from sample_projects.maker.psd import Group, Pixels, write_psd
from tests.design.helpers import signed_by_photoshop
from tests.support.projects import DESIGNS, ENGINES, Shop, codes, nodes, piece, snapshot

BADGE = piece("mount", "Panel/Badge", "Window/BadgeSlot")
SEASONAL = piece("mount", "Panel/Goods/Cell 1", "Window/BadgeSlot")


def child_of(shop):
    return shop.output.with_stem("New_BadgeSlot")


def rosette(shop, point="Window/BadgeSlot"):
    return next(
        node for node in nodes(shop.output, canvas=(1280, 720))[point].walk() if node.graphic and node.graphic.sprite
    )


@pytest.mark.parametrize("engine", ENGINES)
def test_the_child_shows_where_the_design_has_it(tmp_path, engine):
    shop = Shop(tmp_path, engine)
    shop.write(BADGE)
    before = snapshot(tmp_path)
    plan = shop.apply(BADGE)
    assert [(change.node, change.field) for change in plan.changes] == [("Window/BadgeSlot", "prefab")]
    drawn = uipatch.render(DESIGNS / "spring.psd", layer="Panel/Badge").rect
    assert rosette(shop).rect == pytest.approx(drawn, abs=0.51)
    assert nodes(shop.output)["Window/BadgeSlot"].transform == nodes(shop.reference)["Window/BadgeSlot"].transform
    assert uipatch.check(shop.output).ok
    assert uipatch.check(child_of(shop)).ok
    assert shop.apply(BADGE).files == ()
    uipatch.undo(shop.blueprint)
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("engine", ENGINES)
def test_a_group_from_elsewhere_is_centred_on_a_swapped_instance(tmp_path, engine):
    shop = Shop(tmp_path, engine)
    old = next(node for node in nodes(shop.reference)["Window/Banner"].walk() if node.graphic).rect
    shop.apply(piece("mount", "Panel/Buy", "Window/Banner"))
    shown = rosette(shop, "Window/Banner").rect
    assert shown.size == (220, 66)
    assert shown.centre == pytest.approx(old.centre, abs=1)


def test_a_new_design_regenerates_the_child_and_leaves_no_orphans(shop):
    shop.apply(SEASONAL)
    old = shop.root / rosette(shop).graphic.sprite.file
    shop.apply(SEASONAL, design=DESIGNS / "autumn.psd")
    assert not old.exists()
    shop.apply(piece("image", "Backdrop", "Backdrop"))
    assert [path.name[:4] for path in shop.root.rglob("New_*/*.png")] == ["Back"]
    assert not child_of(shop).exists()


def test_hand_edits_to_the_child_survive_a_rerun_or_stop_it(shop):
    shop.apply(SEASONAL)
    shop.retype(child_of(shop), "Blossom", "Petal")
    again = shop.apply(SEASONAL)
    assert (again.files, "edits-kept" in codes(again, "note")) == ((), True)
    assert shop.refuse("edit-conflict", SEASONAL, design=DESIGNS / "autumn.psd").line == 6
    shop.apply(piece("mount", None, "Window/BadgeSlot", prefab=shop.typed(child_of(shop))))
    assert rosette(shop)
    assert uipatch.check(child_of(shop)).ok


def test_edits_can_be_discarded(shop):
    shop.apply(BADGE)
    generated = child_of(shop).read_bytes()
    shop.retype(child_of(shop), "NEW", "HOT")
    assert uipatch.apply(shop.blueprint, discard_edits=True).ok
    assert child_of(shop).read_bytes() == generated


def test_each_seasons_blueprint_can_mount_in_place(shop):
    for season in ("spring", "autumn", "spring"):
        options = {"file": f"{season}.yaml", "output": shop.reference, "design": DESIGNS / f"{season}.psd"}
        shop.apply(SEASONAL, **options)
        [child] = nodes(shop.reference)["Window/BadgeSlot"].children
        assert child.prefab.endswith(f"Shop_{season}_BadgeSlot.prefab")
        assert shop.apply(SEASONAL, **options).files == ()


def test_a_file_of_the_childs_name_is_not_replaced(shop):
    child_of(shop).write_bytes(shop.prefab("ShopCell").read_bytes())
    shop.refuse("output-exists", BADGE)


@pytest.mark.parametrize("saved", [False, True])
def test_the_child_takes_the_frames_scale(shop, saved):
    uipatch.new(DESIGNS / "spring.psd", layer="Panel/Buy", ir=shop.folder / "buy.yaml")
    mount = piece("mount", "Panel/Buy", "Window/BadgeSlot", **({"ir": "buy.yaml"} if saved else {}))
    shop.apply(mount, frame={"node": ".", "scale": 0.5})
    assert rosette(shop).size == (110, 33)


def test_a_mount_can_name_an_ir(shop):
    ir = shop.folder / "badge.yaml"
    uipatch.new(DESIGNS / "spring.psd", layer="Panel/Badge", ir=ir)
    ir.write_text(ir.read_text().replace("name: Label,", "name: Caption, text: 新品,"), "utf-8")
    mount = piece("mount", None, "Window/BadgeSlot", ir="badge.yaml")
    shop.apply(mount, design=None)
    assert [node.label.text for node in nodes(shop.output).values() if node.name == "Caption"] == ["新品"]
    shop.retype(ir, "kind: label", "kind: lable")
    assert shop.refuse("invalid-value", mount).file == str(ir)


def test_a_scripts_slot_takes_a_generated_cell(tmp_path):
    shop = Shop(tmp_path, "godot")
    shop.apply(piece("mount", "Panel/Goods/Cell 2", ".", slot="offer_cell", exclude="coin"))
    cell = nodes(shop.root / nodes(shop.output)["."].slots["offer_cell"])
    assert sorted(node.name for node in cell.values() if node.parent) == ["Icon", "Name", "Price", "Tag"]


def test_a_mount_needs_something_to_mount(shop):
    assert not shop.plan(piece("mount", None, "Window/BadgeSlot")).ok


def test_art_that_differs_from_photoshops_picture_stops_a_mount(shop):
    stored = Image.new("RGB", (1280, 720), "white")
    stored.paste("blue", (170, 70, 270, 170))
    badge = Group("Badge", [Pixels("plate", Image.new("RGBA", (100, 100), "red"), 170, 70)])
    write_psd(shop.folder / "d.psd", (1280, 720), [badge], merged=stored)
    (shop.folder / "d.psd").write_bytes(signed_by_photoshop((shop.folder / "d.psd").read_bytes()))
    assert shop.refuse("self-check", piece("mount", "Badge", "Window/BadgeSlot"), design="d.psd")
