"""Existing prefabs and images are used where they look the same, and only there."""

import pytest
from PIL import Image

import uipatch
from tests.generate.drawing import backdrop, button, card, design, disc, group, of_kind, plate, share_off, words
from tests.support.projects import DESIGNS, ENGINES, Shop, nodes
from uipatch.generate import catalog


def component(game, name, layer):
    return uipatch.new(design(game.parent, layer, name=f"{name}.psd"), game / f"{name}.tscn", layer=layer.name).output


def test_a_button_is_instanced_at_another_width_with_its_own_words(game):
    component(game, "blue", button("Okay", 0, 0, "#1a3355"))
    wide = group(words("Continue", 300, 128), plate(200, 100, 200, 44))
    psd = design(game.parent, wide, button("Quit", 200, 300, color="#aa3333"), backdrop())
    result = uipatch.new(psd, game / "menu.tscn")
    [instance] = of_kind(result, "instance")
    shown = nodes(result.output)[instance["name"]]
    assert (shown.prefab, shown.size, shown.children[0].label.text) == ("blue.tscn", (200, 44), "Continue")
    assert len(of_kind(result, "button")) == 1
    assert share_off(result.output, psd) < 0.001
    assert of_kind(uipatch.new(psd, game / "plain.tscn", reuse=False), "instance") == []


def test_loose_layers_are_instanced_too_unless_their_words_look_different(game):
    component(game, "blue", button("Okay", 0, 0))
    loose = [
        words("Next", 170, 128),
        plate(100, 100, 140, 44),
        words("Stop", 170, 328, color="red"),
        plate(100, 300, 140, 44),
    ]
    result = uipatch.new(design(game.parent, *loose, backdrop()), game / "menu.tscn")
    assert [(part["name"], part["kind"]) for part in result.ir["parts"][1:]] == [
        ("StopButton", "button"),
        ("Blue", "instance"),
    ]


def test_a_lists_cells_are_an_existing_prefab_with_other_icons(game):
    component(game, "card", group(*card(0, 0, "red", "1")))
    cells = [group(*card(100 + n * 100, 80, color, str(n))) for n, color in enumerate(("red", "blue", "green"))]
    psd = design(game.parent, *cells, backdrop())
    result = uipatch.new(psd, game / "shelf.tscn")
    assert [node.prefab for node in nodes(result.output).values() if node.prefab] == ["card.tscn"] * 3
    assert share_off(result.output, psd) < 0.001


def test_a_prefab_never_comes_to_hold_itself(game):
    psd = design(game.parent, button("Okay", 0, 0, name="Okay"), backdrop())
    uipatch.new(psd, game / "okay.tscn", layer="Okay")
    uipatch.new(psd, game / "menu.tscn")
    assert of_kind(uipatch.new(psd, game / "okay.tscn", force=True), "instance") == []


def test_an_image_with_the_same_pixels_is_used_despite_its_margin(game):
    gem = disc(100, 100, 40, name="Gem")
    padded = Image.new("RGBA", (48, 48))
    padded.paste(gem.image, (3, 5))
    padded.save(game / "gem.png")
    (game / "drafts").mkdir()
    gem.image.save(game / "drafts/gem.png")
    disc(0, 0, 40, "#ffcc01").image.save(game / "almost.png")
    made = nodes(uipatch.new(design(game.parent, gem, backdrop()), game / "a.tscn").output, canvas=(640, 480))["Gem"]
    assert (made.graphic.sprite.file, made.rect) == ("gem.png", (97, 95, 48, 48))


@pytest.mark.parametrize("engine", ENGINES)
def test_the_samples_banner_and_coin_are_reused(tmp_path, engine):
    shop = Shop(tmp_path, engine)
    made = nodes(uipatch.new(DESIGNS / "spring.psd", shop.output).output)
    assert shop.root / made["Mockup/Banner"].prefab == shop.prefab("SaleBanner")
    assert any(node.graphic.sprite.file.endswith("/coin.png") for node in made.values() if node.name == "金币")


@pytest.mark.parametrize("engine", ENGINES)
def test_find_knows_last_seasons_cell(tmp_path, engine):
    shop = Shop(tmp_path, engine)
    cell = shop.prefab("SaleBanner" if engine == "cocos_studio" else "ShopCell").relative_to(shop.root).as_posix()
    (shop.root / "uipatch.yaml").write_text(f"components:\n  {cell}: One offer\n")
    layer = "Mockup/banner" if engine == "cocos_studio" else "Panel/Goods/Cell 3"
    first = uipatch.find(DESIGNS / "autumn.psd", layer, project=shop.root).matches[0]
    assert (first.prefab, first.note) == (cell, "One offer")


def test_the_index_is_kept_until_a_sprite_changes(game, monkeypatch):
    monkeypatch.setattr(catalog, "_WORTH_CACHING_SECONDS", -1)
    component(game, "gem", disc(0, 0, 40, name="Gem"))
    first = uipatch.find(game.parent / "gem.psd", "Gem", project=game)
    with monkeypatch.context() as patch:
        patch.delattr(catalog.Catalog, "_entry")
        assert uipatch.find(game.parent / "gem.psd", "Gem", project=game) == first
    Image.new("RGBA", (40, 40), "blue").save(next(game.rglob("*.png")))
    assert (
        uipatch.find(game.parent / "gem.psd", "Gem", project=game).matches[0].likeness < 0.7 < first.matches[0].likeness
    )
