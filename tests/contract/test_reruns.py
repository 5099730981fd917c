"""Second runs, hand edits and undo, on every engine's sample."""

import random
import shutil

import pytest

import uipatch
from tests.support.projects import DESIGNS, Shop, codes, nodes, piece, snapshot
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import open_file
from uipatch.model import Field
from uipatch.model.values import field_value
from uipatch.patch.guard import data_patch

TITLE = piece("text", "Panel/Title", "Window/Title")
RIBBON = piece(["image", "layout"], "Panel/Ribbon", "Window/Ribbon")
BUY = piece("image", "Panel/Buy/normal", "Window/BuyButton", states={"pressed": "Panel/Buy/pressed"})
CELLS = piece("list", "Panel/Goods", "Window/Goods/Content", cell={"Icon": "icon"})
AUTUMN = DESIGNS / "autumn.psd"


def everything(shop):
    sale = shop.typed(shop.prefab("SaleBanner"))
    mounts = [piece("mount", None, target, prefab=sale) for target in ("Window/Banner", "Window/BadgeSlot")]
    return [TITLE, RIBBON, BUY, CELLS, *mounts]


@pytest.fixture(params=["copy", "in place"])
def patched(request, shop):
    if request.param == "in place":
        shop.output = shop.reference
    return shop


def test_a_second_run_writes_nothing(patched):
    first = patched.apply(*everything(patched))
    files = snapshot(patched.folder)
    second = patched.apply(*everything(patched))
    assert (second.files, second.changes) == ((), first.changes)
    assert snapshot(patched.folder) == files


def test_the_same_inputs_give_the_same_bytes_anywhere(shop, tmp_path):
    twin = Shop(tmp_path / "另一个 folder", shop.engine)
    for each in (shop, twin):
        each.apply(*everything(each))
    assert snapshot(shop.root) == snapshot(twin.root)
    assert (shop.folder / "shop.lock").read_bytes() == (twin.folder / "shop.lock").read_bytes()


def test_a_hand_edit_elsewhere_survives_a_new_design_on_another_machine(patched, tmp_path):
    patched.apply(*everything(patched))
    patched.retype(patched.output, nodes(patched.output)["Window/RestockButton"].path.split("/")[1], "RefillButton")
    shutil.rmtree(patched.root / ".uipatch")
    patched.apply(*everything(patched), design=AUTUMN)
    clean = Shop(tmp_path / "clean", patched.engine)
    clean.apply(*everything(clean), design=AUTUMN)
    after, wanted = nodes(patched.output), nodes(clean.output)
    assert "Window/RefillButton" in after
    assert after["Window/Title"].label == wanted["Window/Title"].label
    assert after["Window/Ribbon"].rect == pytest.approx(wanted["Window/Ribbon"].rect)
    for path in ("Window/Ribbon", "Window/BuyButton"):
        assert after[path].graphic.sprite.file.split("/")[-1] == wanted[path].graphic.sprite.file.split("/")[-1]


def test_a_hand_edit_of_a_patched_field_stays_until_the_design_changes_it_too(patched):
    patched.apply(TITLE)
    patched.retype(patched.output, "Spring Festival", "Spring Fair")
    assert "hand-edit-kept" in codes(patched.apply(TITLE, RIBBON), "note")
    assert nodes(patched.output)["Window/Title"].label.text == "Spring Fair"
    conflict = patched.refuse("edit-conflict", TITLE, RIBBON, design=AUTUMN)
    assert "Window/Title" in conflict.message
    assert "Spring Fair" in conflict.message


def test_pieces_taken_out_give_back_the_reference_and_leave_no_sprite(patched):
    original, files = patched.reference.read_bytes(), snapshot(patched.root)
    patched.apply(*everything(patched))
    patched.apply()
    opened = open_file(patched.output)
    now, before = opened.load(Viewport()), opened.project.load(opened.file, original, Viewport())
    assert [op for op in data_patch(before, now) if before.locate(op["path"].split("/")[1:]).node] == []
    assert [file for file in snapshot(patched.root) if file not in files and "_sprites" in file] == []


def test_the_output_follows_a_changed_reference(shop):
    shop.apply(TITLE)
    shop.retype(shop.reference, "RestockButton", "RefillButton")
    shop.apply(TITLE)
    assert "Window/RefillButton" in nodes(shop.output)


def test_a_changed_reference_and_a_hand_edit_together_are_refused(shop):
    shop.apply(TITLE)
    shop.retype(shop.reference, "RestockButton", "RefillButton")
    shop.retype(shop.output, "Spring Festival", "Spring Fair")
    assert "edited by hand" in shop.refuse("edit-conflict", TITLE).message


def test_a_file_that_the_blueprint_did_not_make_is_not_overwritten(shop):
    shutil.copy(shop.prefab("SaleBanner"), shop.output)
    assert shop.output.name in shop.refuse("output-exists", TITLE).message


def test_an_old_sprite_stays_while_another_file_uses_it(shop):
    shop.apply(RIBBON)
    sprite = shop.root / nodes(shop.output)["Window/Ribbon"].graphic.sprite.file
    other = shop.output.with_stem("Borrower")
    shutil.copy(shop.output, other)
    shop.apply(RIBBON, design=AUTUMN)
    assert sprite.exists()
    other.unlink()
    shop.apply(RIBBON, design=AUTUMN)
    assert not sprite.exists()


def test_converted_line_ends_are_not_hand_edits(patched):
    patched.apply(TITLE, RIBBON)
    for path in patched.folder.rglob("*"):
        if path.is_file() and b"\0" not in (data := path.read_bytes()) and ".uipatch" not in path.parts:
            path.write_bytes(data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert uipatch.apply(patched.blueprint).files == ()
    assert uipatch.apply(patched.blueprint, AUTUMN).ok
    data = patched.output.read_bytes()
    assert data.count(b"\n") == data.count(b"\r\n")


def test_undo_steps_back_through_each_apply(patched):
    states = []
    for design in (DESIGNS / "spring.psd", AUTUMN):
        patched.write(*everything(patched))
        states.append(snapshot(patched.folder))
        assert uipatch.apply(patched.blueprint, design).ok
    for state in reversed(states):
        uipatch.undo(patched.blueprint)
        assert snapshot(patched.folder) == state
    assert not list(patched.root.rglob("*_sprites"))


def test_undo_does_not_lose_a_hand_edit(patched):
    patched.apply(TITLE)
    patched.retype(patched.output, "Spring Festival", "Spring Fair")
    files = snapshot(patched.folder)
    with pytest.raises(uipatch.UipatchError, match="has changed since"):
        uipatch.undo(patched.blueprint)
    assert snapshot(patched.folder) == files


def test_layout_can_join_and_leave_a_piece_of_an_edited_output(patched):
    art = RIBBON | {"assembler": "image"}
    patched.apply(art)
    patched.retype(patched.output, "RestockButton", "RefillButton")
    for each, width in ((RIBBON, 550), (art, 460)):
        patched.apply(each)
        ribbon = nodes(patched.output)["Window/Ribbon"]
        assert ribbon.rect.width == pytest.approx(width, abs=1)
        assert "_sprites/" in ribbon.graphic.sprite.file


def test_hand_edits_can_be_discarded(patched):
    patched.apply(TITLE)
    patched.retype(patched.output, "Spring Festival", "Spring Fair")
    assert uipatch.apply(patched.blueprint, discard_edits=True).ok
    assert nodes(patched.output)["Window/Title"].label.text == "Spring Festival"


def test_a_blueprint_for_each_season_takes_turns_in_place(shop):
    seasons = [
        shop.write(TITLE, RIBBON, file=f"{name}.yaml", output=shop.reference, design=DESIGNS / f"{name}.psd")
        for name in ("spring", "autumn")
    ]
    looks = []
    for blueprint in seasons * 2:
        assert uipatch.apply(blueprint).ok
        after = nodes(shop.reference)
        looks.append((after["Window/Title"].label.text, after["Window/Ribbon"].graphic.sprite.file))
    assert looks[:2] == looks[2:]
    assert looks[0] != looks[1]


def random_pieces(shop, rng):
    states = {state: f"Panel/Buy/{state}" for state in rng.sample(["pressed", "disabled"], rng.randrange(3))}
    banners = [shop.typed(shop.prefab(name)) for name in ("SaleBanner", "WinterBanner")]
    inside = piece("image", "Panel/Shelf", "Window/Banner/Poster")
    choices = [
        [BUY | {"states": states}],
        [RIBBON, RIBBON | {"assembler": "image"}, RIBBON | {"assembler": "layout"}],
        [TITLE, TITLE | {"only": ["color"]}, TITLE | {"assembler": ["text", "layout"]}],
        [piece("mount", None, "Window/Banner", prefab=banners[0]), *[inside] * (shop.engine != "cocos_studio")],
        [piece("mount", None, "Window/BadgeSlot", prefab=banner) for banner in banners],
    ]
    return [rng.choice(options) for options in choices if rng.random() < 0.75]


def test_any_history_of_blueprints_in_place_ends_as_a_first_run_would(shop, tmp_path):
    def looks(path):
        return {
            name: [str(field_value(node, field)).rpartition("_")[2] for field in Field]
            for name, node in nodes(path, canvas=(1280, 720)).items()
        }

    rng, clean = random.Random(shop.engine), Shop(tmp_path / "clean", shop.engine)
    for _ in range(5):
        pieces, design = random_pieces(shop, rng), rng.choice([AUTUMN, DESIGNS / "spring.psd"])
        shop.apply(*pieces, design=design, output=shop.reference)
        clean.apply(*pieces, design=design)
        assert looks(shop.reference) == looks(clean.output)
        assert uipatch.apply(shop.blueprint).files == ()
