"""A quick seeded fuzz of every format, and a small input for each fault that longer runs have found."""

import json
import plistlib
import random
import struct

import pytest
from PIL import Image, ImageDraw

import uipatch
from sample_projects.maker.psd import Group, Pixels, Stroke, Text, write_psd
from tests.engines.cocos_creator import kit as creator
from tests.reliability import nests, targets
from tests.support.generated import plate
from tests.support.projects import ENGINES, Shop, piece
from uipatch.design.psd.descriptor import read_descriptor
from uipatch.engines.images import image_size
from uipatch.engines.plist import read_sheet
from uipatch.workspace import Workspace


def fuzz(target, trials):
    whole = target.files[0].read_bytes()
    assert not [fault for fault in target.survive(target.files[0], whole) if fault.severity == "error"]
    for seed in range(trials):
        target.trial(random.Random(seed))


@pytest.mark.parametrize("engine", ENGINES)
def test_prefabs_and_their_assets(tmp_path, engine):
    shop = Shop(tmp_path, engine)
    fuzz(targets.prefab(min(shop.root.rglob(f"*{shop.output.suffix}"), key=lambda f: f.stat().st_size), tmp_path), 15)


def test_designs(tmp_path):
    card = Pixels("card", plate(30, 20, "red"), 4, 4, effects=[Stroke(size=2, color="navy")])
    write_psd(tmp_path / "whole.psd", (48, 32), [Group("group", [Text("words", "Hi", 6, 20, 9), card])])
    fuzz(targets.design(tmp_path / "whole.psd", tmp_path), 100)


@pytest.mark.parametrize("make", targets.OWN_FORMATS)
def test_uipatchs_own_files(tmp_path, make):
    fuzz(make(Shop(tmp_path / "work", "cocos_studio")), 12)


def edited(target, change):
    """The codes that the target's JSON gives after `change`."""
    data = json.loads(target.files[0].read_bytes())
    change(data)
    return [fault.code for fault in target.survive(target.files[0], json.dumps(data).encode())]


@pytest.mark.parametrize("engine", ["unity", "godot", "cocos_studio"])
def test_a_lock_file_whose_old_values_have_another_shape(tmp_path, engine):
    def flatten(lock):
        for record in lock["outputs"].values():
            record["fields"] = [entry | {"old": 5} for entry in record["fields"]]

    assert edited(targets.lock(Shop(tmp_path, engine)), flatten) == ["lock-damaged"]


@pytest.mark.parametrize("entry", [{"path": "\ud800"}, {"path": "a\0"}, {"existed": True}])
def test_an_undo_record_that_names_no_file_or_no_backup(tmp_path, entry):
    target = targets.undo_record(Shop(tmp_path / "work", "cocos_studio"))
    assert edited(target, lambda record: record["files"][-1].update(entry)) == ["undo-damaged"]


@pytest.mark.parametrize("damage", [{"stamps": "x"}, {"values": 0.5}, {"values": {}}])
def test_a_damaged_index_cache_is_read_afresh(shop, damage):
    assert edited(targets.index_cache(shop), lambda cache: cache.update(damage)) == []


def test_a_number_that_json_cannot_hold(tmp_path):
    file = nests.cocos_creator(tmp_path, "a")
    file.write_text(file.read_text().replace('"_lpos": {}', '"_lpos": {"x": 1e999}'))
    with pytest.raises(uipatch.UipatchError, match="1e999"):
        uipatch.inspect(file)


@pytest.mark.parametrize("number", [float("nan"), float("inf"), 2**63])
def test_a_sheet_with_an_impossible_frame_has_none(number):
    frame = {"x": 0, "y": 0, "width": 4, "height": 4, "offsetX": number, "offsetY": 0}
    assert read_sheet("a.plist", plistlib.dumps({"frames": {"a.png": frame}})) == {}


def test_a_bitmap_that_claims_billions_of_pixels_has_no_size(tmp_path):
    Image.new("RGB", (3, 3)).save(file := tmp_path / "a.bmp")
    file.write_bytes(file.read_bytes().replace(b"\3\0\0\0", b"\0\0\1\0"))
    assert image_size(Workspace(tmp_path), "a.bmp") is None


@pytest.mark.parametrize("geometry", [{"height": 1e-320}, {"trimX": 9e14}])
def test_a_frame_with_no_whole_pixel_in_its_image_draws_nothing(tmp_path, geometry):
    game = creator.Game(tmp_path, 2)
    sprite = creator.component("Sprite", _spriteFrame=game.image("old"), _sizeMode=0)
    meta = json.loads((file := next(tmp_path.rglob("old.png.meta"))).read_bytes())
    next(iter(meta["subMetas"].values())).update(geometry)
    file.write_text(json.dumps(meta))
    assert uipatch.render(tmp_path / game.open(sprite).file).image.getbbox() is None


def test_a_glyph_that_cannot_be_drawn_is_left_out(shop, monkeypatch):
    def damaged(*_, **__):
        raise OSError("invalid reference")

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", damaged)
    assert uipatch.render(shop.reference, scale=0.5).image.getbbox()


def test_a_design_setting_that_is_no_number_counts_as_zero():
    descriptor = struct.pack(">II4sII4s4sd", 0, 0, b"null", 1, 0, b"Angl", b"doub", float("nan"))
    assert read_descriptor(descriptor) == {"Angl": 0}


@pytest.mark.parametrize("scale", ["0.01", "1e-320"])
def test_a_window_saved_at_almost_no_scale_is_patched_like_one_at_zero(tmp_path, scale):
    def changes(folder, spelt):
        shop = Shop(folder)
        shop.retype(
            shop.reference, "m_LocalScale: {x: 1, y: 1, z: 1}", f"m_LocalScale: {{x: {spelt}, y: {spelt}, z: 1}}"
        )
        plan = shop.plan(piece("text", "Panel/Title", "Window/Title"), piece("image", "Panel/Ribbon", "Window/Ribbon"))
        assert plan.ok
        return plan.changes

    assert changes(tmp_path / "tiny", scale) == changes(tmp_path / "zero", 0)
