"""Sprites, outputs and old art that were renamed, moved or deleted between runs."""

import shutil

import pytest
from PIL import Image, ImageOps

import uipatch
from tests.support.colleagues import FORMATS, WITH_IMAGE_IDS, delete, move, shop_for, sprite
from tests.support.projects import DESIGNS, codes, nodes, piece, snapshot
from uipatch.engines.registry import open_file

AUTUMN = DESIGNS / "autumn.psd"
RIBBON = piece("image", "Panel/Ribbon", "Window/Ribbon")
BUY = piece("image", "Panel/Buy/normal", "Window/BuyButton")
BADGE = piece("mount", "Panel/Badge", "Window/BadgeSlot")


@pytest.fixture(params=FORMATS)
def shop(request, tmp_path):
    return shop_for(tmp_path, request.param)


@pytest.fixture
def in_place(shop):
    shop.output = shop.reference
    return shop


@pytest.fixture(params=["shop", "in_place"])
def patched(request, shop):
    return request.getfixturevalue(request.param)


def retouch(image):
    ImageOps.flip(Image.open(image)).save(image)


def identity(path):
    opened = open_file(path)
    return opened.project.identity(opened.file)


def test_a_moved_sprite_is_up_to_date_until_the_design_changes_it(patched):
    patched.apply(RIBBON)
    final = move(patched, sprite(patched, "Window/Ribbon"), patched.reference.with_name("final.png"))
    if patched.engine in WITH_IMAGE_IDS:
        retouch(final)
    assert patched.apply(RIBBON).files == ()
    patched.apply(RIBBON, BUY)
    final = move(patched, final, final.with_name("final2.png"))
    assert patched.apply(RIBBON, BUY).files == ()
    assert sprite(patched, "Window/Ribbon") == final
    patched.apply(RIBBON, BUY, design=AUTUMN)
    assert sprite(patched, "Window/Ribbon") != final
    assert final.exists()


def test_a_retouched_sprite_that_keeps_its_name_needs_no_id(patched):
    patched.apply(RIBBON)
    old = sprite(patched, "Window/Ribbon")
    retouch(move(patched, old, patched.reference.parent / "art" / old.name))
    assert patched.apply(RIBBON).files == ()


def test_a_path_that_was_left_stale_is_mended(tmp_path):
    shop = shop_for(tmp_path, "godot")
    shop.output = shop.reference
    shop.apply(RIBBON)
    final = move(shop, sprite(shop, "Window/Ribbon"), shop.root / "final.png", in_editor=False)
    shop.apply(RIBBON)
    assert sprite(shop, "Window/Ribbon") == final
    assert shop.apply(RIBBON).files == ()


def test_a_deleted_sprite_is_made_again_though_another_output_has_its_twin(shop):
    shop.apply(RIBBON, output=shop.output.with_stem("Other"))
    shop.apply(RIBBON)
    delete(own := sprite(shop, "Window/Ribbon"))
    shop.apply(RIBBON)
    assert sprite(shop, "Window/Ribbon") == own


def test_a_moved_sprite_of_a_generated_prefab_stays(shop):
    shop.apply(BADGE)
    (old,) = shop.root.rglob("New_sprites/*.png")
    final = move(shop, old, shop.reference.with_name("final.png"))
    if shop.engine in ("unity", "cocos_creator", "cocos_creator2"):
        retouch(final)
    assert shop.apply(BADGE).files == ()
    if shop.engine == "godot":  # As the editor mends it.
        shop.retype(shop.prefab("NewBadgeSlot"), 'type="Texture2D"', 'type="Texture2D" uid="uid://abc"')
    shop.apply(BADGE, design=AUTUMN)


def test_a_moved_generated_prefab_is_not_generated_twice(shop):
    shop.apply(BADGE)
    child = shop.prefab("NewBadgeSlot")
    final = move(shop, child, child.with_stem("Badge"))
    assert final.name in shop.refuse("output-moved", BADGE).message
    shop.apply(BADGE | {"prefab": shop.typed(final)})
    assert nodes(shop.output)["Window/BadgeSlot"].children[-1].prefab.endswith(final.name)


def test_a_renamed_output_is_refused_until_the_blueprint_names_it(shop):
    shop.apply(RIBBON)
    image, own = sprite(shop, "Window/Ribbon"), identity(shop.output)
    renamed = move(shop, shop.output, shop.output.with_stem("Renamed"))
    assert renamed.name in shop.refuse("output-moved", RIBBON).message
    shop.output = renamed
    shop.apply(RIBBON)
    assert (sprite(shop, "Window/Ribbon"), identity(renamed)) == (image, own)
    assert shop.apply(RIBBON).files == ()
    shop.apply(RIBBON, design=AUTUMN)
    assert (image.exists(), identity(renamed)) == (False, own)


def test_a_new_copy_beside_a_renamed_one_has_an_id_of_its_own(shop):
    shop.apply(RIBBON)
    renamed = move(shop, shop.output, shop.output.with_stem("Renamed"))
    kept = renamed.read_bytes()
    assert uipatch.apply(shop.blueprint, discard_edits=True).ok
    assert identity(renamed) is None or identity(renamed) != identity(shop.output)
    assert renamed.read_bytes() == kept
    assert shop.apply(RIBBON).files == ()


def test_a_deleted_output_is_made_again(shop):
    shop.apply(RIBBON)
    files = snapshot(shop.folder)
    delete(shop.output)
    shop.apply(RIBBON)
    assert snapshot(shop.folder) == files


def test_a_renamed_prefab_that_is_patched_in_place_remembers_its_old_art(in_place):
    old = sprite(in_place, "Window/Ribbon")
    in_place.apply(RIBBON)
    in_place.output = in_place.reference = move(in_place, in_place.output, in_place.output.with_stem("Store"))
    in_place.apply()
    assert sprite(in_place, "Window/Ribbon") == old


def test_old_art_is_found_where_it_has_moved_to(in_place):
    old = sprite(in_place, "Window/Ribbon")
    in_place.apply(RIBBON, BUY)
    if in_place.engine == "cocos_studio":  # Publishing copies the images.
        shutil.copytree(old.parent, in_place.root / "res")
    moved = move(in_place, old, in_place.reference.parent / "winter" / "banner.png")
    assert in_place.apply(RIBBON, BUY).files == ()
    in_place.apply(BUY)
    assert sprite(in_place, "Window/Ribbon") == moved
    assert "missing-sprite" not in [fault.code for fault in uipatch.check(in_place.output).diagnostics]


def test_old_art_that_was_deleted_is_missed_only_when_it_would_come_back(in_place):
    old = sprite(in_place, "Window/Ribbon")
    in_place.apply(RIBBON)
    shutil.copytree(old.parent, in_place.folder / "history")
    delete(old)
    assert in_place.apply(RIBBON).files == ()
    in_place.apply(RIBBON, design=AUTUMN)
    assert old.name in in_place.refuse("original-missing").message
    for file in (in_place.folder / "history").glob(f"{old.name}*"):
        shutil.copy(file, old.parent)
    in_place.apply()
    assert sprite(in_place, "Window/Ribbon") == old


@pytest.mark.parametrize("shop", [name for name in FORMATS if name != "cocos_creator2"], indirect=True)
def test_an_old_prefab_is_followed_or_missed_likewise(in_place):
    swap = piece("mount", None, "Window/Banner", prefab=in_place.typed(in_place.prefab("SaleBanner")))
    in_place.apply(swap)
    winter = in_place.prefab("WinterBanner")
    winter = move(in_place, winter, winter.with_stem("Frost"))
    in_place.apply()
    assert nodes(in_place.output)["Window/Banner"].prefab.endswith(winter.name)
    in_place.apply(swap)
    delete(winter)
    in_place.apply(swap, RIBBON)
    files = snapshot(in_place.root)
    assert codes(uipatch.apply(in_place.write(RIBBON)))
    assert snapshot(in_place.root) == files


def test_a_renamed_output_keeps_its_generated_prefab(shop):
    shop.apply(BADGE)
    shop.output = move(shop, shop.output, shop.output.with_stem("Renamed"))
    shop.apply(BADGE)
    assert "New_BadgeSlot" in nodes(shop.output)["Window/BadgeSlot"].children[-1].prefab
