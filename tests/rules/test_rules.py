import json

import pytest
from PIL import Image

import uipatch
from sample_projects.maker.psd import Pixels, write_psd
from tests.support.projects import ENGINES, Shop, cli, codes, fault, nodes, piece

TITLE = piece("text", "Panel/Title", "Window/Title")


def set_rules(shop, **rules):
    (shop.root / "uipatch.yaml").write_text(json.dumps({"canvas": "1280x720", "rules": rules}))


def check(shop, prefab="ShopCell", **rules):
    set_rules(shop, **rules)
    return uipatch.check(shop.prefab(prefab))


@pytest.mark.parametrize(
    ("rule", "prefab", "passing", "failing", "said"),
    [
        ("palette", "ShopCell", ["#353C67", "#D9F3FF"], ["#353C67", "#E0F0FF", "#FF0000"], ('"Price"', "#E0F0FF")),
        ("type_scale", "ShopCell", [20], [12, 22], ('"Name"', "is 22")),
        ("fonts", "ShopCell", ["default"], ["Assets/Body.ttf"], ('"Name"', "Assets/Body.ttf")),
        ("grid", "ShopCell", 1, 50, ('"Card"', "(150, 200)")),
        ("contrast", "ShopCell", True, 15, ('"Name"', "15:1")),
        ("max_sprite_size", "Shop", 2048, 640, ('"Backdrop"', "(640, 360)")),
        ("texture_budget_mb", "Shop", 16, 1, ('"Backdrop"', "1 MB")),
        ("min_touch_target", "Shop", 44, 67, ('"Window/RestockButton"', "(200, 67)")),
        ("names", "Shop", {"any": "[A-Z]\\w+"}, {"button": "btn_[a-z_]+"}, ("RestockButton", '"btn_restock_button"')),
    ],
)
def test_each_rule_passes_and_fails(shop, rule, prefab, passing, failing, said):
    assert check(shop, prefab, **{rule: passing}).diagnostics == ()
    breach = fault(check(shop, prefab, **{rule: failing}), "rule-" + rule.replace("_", "-"))
    assert all(words in breach.message for words in said), breach.message


def test_a_patch_answers_only_for_what_it_changes(shop):
    set_rules(shop, palette=["#FFFBE6", "#83345F"], type_scale=[36], grid=7, min_touch_target=99, texture_budget_mb=1)
    result = shop.plan(TITLE)
    assert [(f.code, f.node, f.line) for f in result.diagnostics if f.severity == "error"] == [
        ("rule-type-scale", "Window/Title", 6)
    ]
    assert shop.refuse("rule-type-scale", TITLE)
    assert shop.apply(TITLE | {"only": ["text", "color"]})


def test_contrast_is_against_the_new_art_and_its_advice_holds(shop):
    set_rules(shop, contrast=True)
    wallet = nodes(shop.reference)["Window/Wallet"].rect
    write_psd(
        shop.folder / "d.psd",
        (1280, 720),
        [Pixels("pale", Image.new("RGBA", (228, 44), "#E8E8E8"), int(wallet.x), int(wallet.y))],
    )
    breach = shop.refuse("rule-contrast", piece("image", "pale", "Window/Wallet"), design="d.psd")
    assert breach.node == "Window/Wallet/Amount"
    advised = uipatch.model.Color.parse(breach.message[-8:-1])
    linear = [((c + 0.055) / 1.055) ** 2.4 for c in (*advised[:3], 0xE8 / 255)]
    ink = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    assert 4.5 <= (linear[3] + 0.05) / (ink + 0.05) < 5


def test_new_sprites_are_named_to_fit(shop):
    set_rules(shop, names={"sprite": "ui_[a-z0-9_]+"})
    shop.apply(piece("image", "Panel/货币栏/底板", "Window/Wallet"))
    assert "/ui_wallet_" in nodes(shop.output)["Window/Wallet"].graphic.sprite.file


def test_design_tokens_give_the_palette_and_the_scale(shop):
    tokens = {
        "color": {"$type": "color", "ink": {"$value": "#353c67"}, "text": {"$value": "{color.ink}"}},
        "ice": {"$type": "color", "$value": {"colorSpace": "srgb", "components": [0.851, 0.953, 1]}},
        "space": {"$type": "dimension", "m": {"$value": "20px"}},
        "font": {"size": {"$type": "dimension", "body": {"$value": {"value": 1.25, "unit": "rem"}}}},
    }
    (shop.root / "tokens.json").write_text(json.dumps(tokens))
    assert check(shop, tokens="tokens.json").ok
    tokens["font"]["size"]["body"]["$value"]["value"] = 1
    tokens["ice"]["$value"] = "#FF0000"
    (shop.root / "tokens.json").write_text(json.dumps(tokens))
    assert set(codes(check(shop, tokens="tokens.json"))) == {"rule-palette", "rule-type-scale"}
    (shop.root / "tokens.json").write_text('{"a": {"$type": "color", "$value": "{a}"}}')
    assert "circle" in fault(check(shop, tokens="tokens.json"), "tokens-invalid").message


@pytest.mark.parametrize("engine", ENGINES)
def test_init_writes_rules_that_the_project_passes_and_a_stranger_fails(tmp_path, engine):
    shop = Shop(tmp_path, engine)
    (shop.root / "uipatch.yaml").unlink(missing_ok=True)
    assert uipatch.init(shop.reference.parent) == shop.root / "uipatch.yaml"
    assert all(result.ok for result in uipatch.check_many([shop.root], jobs=1))
    assert shop.refuse("rule-palette", TITLE)
    with pytest.raises(uipatch.UipatchError, match="already exists"):
        uipatch.init(shop.root)


def test_a_baseline_fails_past_its_tolerance_until_it_is_updated(shop):
    def run(*options):
        return cli("check", shop.reference, "--baseline", shop.folder / "shots", *options).returncode

    marked = shop.folder / "shots/Assets/UI/Shop.prefab.diff.png"
    assert [run(), run("--update"), run()] == [1, 0, 0]
    shop.apply(piece("image", None, "Window/Close/RedDot", clear=True), output=shop.reference)
    assert [run(), run("--tolerance", "0.01")] == [0, 1]
    shop.apply(piece("image", None, "Window/Snowman", clear=True), output=shop.reference)
    assert run() == 1
    assert Image.open(marked).getpixel((130, 650)) == (230, 0, 40, 255)
    assert [run("--update"), run(), marked.exists()] == [0, 0, False]
