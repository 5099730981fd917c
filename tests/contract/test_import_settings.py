"""What people tune on a generated sprite outlasts a revised design."""

import shutil

import pytest
from PIL import Image

import uipatch
from tests.support.colleagues import WITH_IMPORT_SETTINGS, rewrite, shop_for, sidecar, sprite
from tests.support.projects import DESIGNS, codes, nodes, piece

AUTUMN = DESIGNS / "autumn.psd"
RIBBON = piece("image", "Panel/Ribbon", "Window/Ribbon")
BUY = piece("image", "Panel/Buy/normal", "Window/BuyButton")
TUNINGS = {
    "unity": {"textureCompression: .": "textureCompression: 0", "maxTextureSize: 2048": "maxTextureSize: 32"},
    "godot": {"compress/mode=0": "compress/mode=2", "size_limit=0": "size_limit=32"},
    "cocos_creator": {'"packable": true': '"packable": false', '"clamp-to-edge"': '"repeat"'},
    "cocos_creator2": {'"bilinear"': '"point"', '"clamp"': '"repeat"'},
}
TUNINGS["godot3"] = TUNINGS["godot"]
every_format = pytest.mark.parametrize("engine", WITH_IMPORT_SETTINGS)
with_borders = pytest.mark.parametrize("engine", ["unity", "cocos_creator", "cocos_creator2"])


def tune(shop, image):
    for old, new in TUNINGS[shop.engine].items():
        rewrite(sidecar(image), old, new)


def is_tuned(shop, image):
    return all(value in sidecar(image).read_text() for value in TUNINGS[shop.engine].values())


def set_left_border(shop, image, width):
    rewrite(sidecar(image), r'(spriteBorder: \{x: |"borderLeft": )\d+', rf"\g<1>{width}")


@every_format
@pytest.mark.parametrize("in_place", [False, True])
def test_tuned_settings_pass_to_each_later_sprite(tmp_path, engine, in_place):
    shop = shop_for(tmp_path, engine)
    shop.output = shop.reference if in_place else shop.output
    shop.apply(RIBBON, BUY)
    tune(shop, sprite(shop, "Window/Ribbon"))
    assert shop.apply(RIBBON, BUY).files == ()
    for design in (AUTUMN, DESIGNS / "spring.psd"):
        old = sprite(shop, "Window/Ribbon")
        shop.apply(RIBBON, BUY, design=design)
        assert not old.exists()
        assert is_tuned(shop, sprite(shop, "Window/Ribbon"))
        assert not is_tuned(shop, sprite(shop, "Window/BuyButton"))
        assert shop.apply(RIBBON, BUY, design=design).files == ()


@every_format
def test_so_do_those_in_a_generated_prefab(tmp_path, engine):
    shop, mount = shop_for(tmp_path, engine), piece("mount", "Panel/Ribbon", "Window/BadgeSlot")
    shop.apply(mount)
    (image,) = shop.root.rglob("New_sprites/*.png")
    if sidecar(image) is None:  # Godot's editor writes it.
        shutil.copy(next(shop.root.rglob("ribbon.png.import")), f"{image}.import")
        sidecar(image).write_text(sidecar(image).read_text().replace("uid://b", "uid://c"))
    tune(shop, image)
    shop.apply(mount, design=AUTUMN)
    (new,) = shop.root.rglob("New_sprites/*.png")
    assert new != image
    assert is_tuned(shop, new)
    assert shop.apply(mount, design=AUTUMN).files == ()


@with_borders
def test_a_border_set_by_hand_stays_while_the_art_slices_as_before(tmp_path, engine):
    shop = shop_for(tmp_path, engine)
    shop.apply(BUY)
    set_left_border(shop, sprite(shop, "Window/BuyButton"), 7)
    for design in (AUTUMN, DESIGNS / "spring.psd"):
        shop.apply(BUY, design=design)
        assert nodes(shop.output)["Window/BuyButton"].graphic.sprite.border.left == 7
        assert shop.apply(BUY, design=design).files == ()


@with_borders
def test_for_other_art_it_is_a_conflict_that_a_stated_border_settles(tmp_path, engine):
    shop, other = shop_for(tmp_path, engine), BUY | {"source": "Panel/Shelf"}
    shop.apply(BUY)
    set_left_border(shop, sprite(shop, "Window/BuyButton"), 7)
    assert "set by hand to [7," in shop.refuse("edit-conflict", other).message
    shop.apply(other | {"border": 12})
    assert nodes(shop.output)["Window/BuyButton"].graphic.sprite.border.left >= 12


def test_pixels_per_unit_pass_on_and_the_prefab_allows_for_them(tmp_path):
    shop = shop_for(tmp_path, "unity")
    shop.apply(RIBBON)
    rewrite(sidecar(sprite(shop, "Window/Ribbon")), r"ToUnits: \d+", "ToUnits: 64")
    shop.apply(RIBBON, design=AUTUMN)
    assert "ToUnits: 64" in sidecar(sprite(shop, "Window/Ribbon")).read_text()
    assert shop.apply(RIBBON, design=AUTUMN).files == ()


@every_format
def test_settings_that_have_no_sprite_of_their_own_to_go_to_are_not_deleted(tmp_path, engine):
    shop, cleared = shop_for(tmp_path, engine), piece("image", None, "Window/BuyButton", clear=True)
    shop.apply(RIBBON, cleared)
    tune(shop, old := sprite(shop, "Window/Ribbon"))
    pieces = cleared, cleared | {"target": "Window/Ribbon"}
    result = shop.apply(*pieces)
    assert is_tuned(shop, sprite(shop, "Window/Ribbon")) or "settings-differ" in codes(result, "warning")
    assert shop.apply(*pieces).files == ()
    assert is_tuned(shop, old if old.exists() else sprite(shop, "Window/Ribbon"))


@every_format
def test_tuning_makes_a_saved_plan_stale(tmp_path, engine):
    shop = shop_for(tmp_path, engine)
    shop.apply(RIBBON)
    uipatch.save_plan(shop.plan(RIBBON, design=AUTUMN), tmp_path / "plan.json")
    tune(shop, old := sprite(shop, "Window/Ribbon"))
    (stale,) = [fault for fault in uipatch.apply_plan(tmp_path / "plan.json").diagnostics if fault.severity == "error"]
    assert sidecar(old).name in stale.message


def test_a_retouched_sprite_is_not_replaced_in_silence(shop):
    shop.apply(RIBBON)
    Image.new("RGBA", (460, 96), "red").save(old := sprite(shop, "Window/Ribbon"))
    assert "retouch-replaced" in codes(shop.apply(RIBBON, design=AUTUMN), "warning")
    assert old.exists()


@with_borders
def test_new_passes_settings_on_too(tmp_path, engine):
    shop = shop_for(tmp_path, engine)
    for season in ("spring", "autumn"):
        design = shutil.copy(DESIGNS / f"{season}.psd", tmp_path / "design.psd")
        uipatch.new(design, shop.output, layer="Panel/Ribbon")
        (image,) = shop.root.rglob("New_sprites/*.png")
        if season == "spring":
            tune(shop, image)
    assert is_tuned(shop, image)
