import json
import shutil

import numpy as np
import pytest
from PIL import Image

import uipatch
from benchmarks.previews import compare
from tests.draft.screens import Screen, image
from tests.support.generated import prefabs
from tests.support.projects import DESIGNS, ENGINES, Shop, cli, nodes, piece
from tests.support.sampling import some
from uipatch.engines.godot.launching import find_godot
from uipatch.engines.registry import open_file


def share_off(a, b):
    return (np.abs(np.asarray(a.convert("RGBa"), int) - np.asarray(b.convert("RGBa"), int)).max(axis=2) > 16).mean()


@pytest.mark.parametrize("engine", ENGINES)
def test_the_patched_prefab_looks_like_the_design(tmp_path, engine):
    shop = Shop(tmp_path, engine)
    ribbon = piece(["image", "layout"], "Panel/Ribbon", "Window/Ribbon")
    shop.apply(
        piece("image", "Backdrop", "Backdrop"), piece(["image", "layout"], "Panel/Background", "Window/Bg"), ribbon
    )
    corner = (300, 0, 500, 150)
    old, new, wanted = (
        uipatch.render(file).image.crop(corner) for file in (shop.reference, shop.output, DESIGNS / "spring.psd")
    )
    assert share_off(new, wanted) < 0.03
    assert share_off(old, wanted) > 0.5


def test_the_preview_of_the_sample_is_what_godot_draws(tmp_path):
    try:
        find_godot(None, 4)
    except uipatch.UipatchError:
        pytest.skip("Godot 4 is not on PATH")
    opened = open_file(Shop(tmp_path, "godot").reference)
    (comparison,) = compare(opened.project, [opened.file])
    assert comparison.of_drawn < 0.01


def test_the_command_draws_a_state_on_a_canvas(shop):
    done = cli("render", shop.reference, "-o", shop.folder / "a/b.png", "--state", "pressed", "--scale", "2", "--json")
    assert json.loads(done.stdout)["size"] == [2560, 1440]
    pressed, normal = Image.open(shop.folder / "a/b.png"), uipatch.render(shop.reference, scale=2).image
    ys, xs = np.nonzero((np.asarray(pressed) != np.asarray(normal)).any(axis=2))
    tree = nodes(shop.reference)
    buttons = tree["Window/BuyButton"].rect.union(tree["Window/RestockButton"].rect)
    assert (xs.min() / 2, ys.min() / 2, xs.max() / 2, ys.max() / 2) == pytest.approx(buttons.edges, abs=6)
    assert uipatch.render(shop.reference, canvas=(1500, 700)).image.size == (1500, 700)


def test_a_layer_is_the_sprite_that_a_piece_gets(shop):
    shop.apply(piece(["image", "layout"], "Panel/Badge", "Window/Snowman"))
    written = Image.open(shop.root / nodes(shop.output)["Window/Snowman"].graphic.sprite.file)
    assert share_off(uipatch.render(DESIGNS / "spring.psd", layer="Panel/Badge").image, written) == 0


@pytest.mark.parametrize(
    ("is_design", "options", "said"),
    [
        (True, {"layer": "Panel/Bdage"}, "Panel/Badge"),
        (True, {"state": "pressed"}, "are for prefabs"),
        (False, {"layer": "Panel"}, "has no layers"),
        (False, {"state": "down"}, "pressed"),
        (False, {"scale": float("nan")}, "above 0"),
        (False, {"canvas": (99999, 99999)}, "smaller scale"),
    ],
)
def test_bad_options_are_refused(shop, is_design, options, said):
    with pytest.raises(uipatch.UipatchError, match=said):
        uipatch.render(DESIGNS / "spring.psd" if is_design else shop.reference, **options)


def test_the_output_cannot_be_the_prefab(shop):
    before = shop.reference.read_bytes()
    assert cli("render", shop.reference, "-o", shop.reference).returncode == 2
    assert shop.reference.read_bytes() == before


def test_an_image_that_cannot_be_read_is_named(shop):
    next(shop.root.rglob("snowman.png")).write_text("version https://git-lfs.github.com/spec/v1\n")
    (warning,) = uipatch.render(shop.reference).diagnostics
    assert (warning.code, "snowman.png" in warning.message) == ("image-not-drawn", True)


@pytest.mark.parametrize("engine", ["unity", "godot4", "godot3", "cocos3", "cocos2", "csd"])
def test_corpus_files_render(corpus, engine, tmp_path):
    shutil.copytree(corpus / engine, tmp_path / engine, copy_function=shutil.copyfile)
    files = some(prefabs(tmp_path / engine), 50)
    drawn = [uipatch.render(prefab, scale=0.5).image.getbbox() is not None for prefab in files]
    # Some are saved empty or hidden, for code to fill.
    assert sum(drawn) >= 0.8 * len(drawn) >= 40


def test_a_popup_round_the_corner_of_its_root_is_drawn_whole(tmp_path):
    screen = Screen(tmp_path, [image("Panel", (-200, -150, 400, 300))], "anchor_right = 1.0\nanchor_bottom = 1.0")
    assert uipatch.render(screen.scene).rect[:2] == (-200, -150)
