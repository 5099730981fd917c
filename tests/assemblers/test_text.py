import pytest

import uipatch
from sample_projects.maker.psd import Run, Text, write_psd
from tests.support.projects import ENGINES, Shop, codes, fault, nodes, piece
from uipatch.generate.labels import can_be_live
from uipatch_assemblers.keys import is_dynamic

TITLE = piece("text", "t", "Window/Title")


@pytest.mark.parametrize(
    "text",
    [
        "SHOP_TITLE",
        "ui.shop.title",
        "@buy",
        "#10023",
        "[shop_title]",
        "btnBuy",
        "%1 left",
        "{0} coins",
        "Lv {level}",
        "%d left",
        "%1$s",
        "剩余{0}天",
        *("UI/Shop/Title", "Shop/Title", "MainMenu/Play", "UI/商店", "ui/ok", "Shop.Title", "lv.title"),
        *("商店.标题", "商店_标题", "ui.商店.标题1"),
    ],
)
def test_keys_and_templates(text):
    assert is_dynamic(text)


@pytest.mark.parametrize(
    "text",
    ["Buy", "OK", "#1", "[Empty]", "Loading...", "Lv.10", "v1.2", "50% off", "100%", "10/20", "$4.99", "商店", ""],
)
def test_plain_words(text):
    assert not is_dynamic(text)


@pytest.mark.parametrize(
    "text",
    [
        *("Lv.MAX", "LV.MAX", "Mr.Smith", "Vol.II", "Lv.满级", "1.标题", "你好.", "欢迎来到我们的春节商店.请随便看看"),
        *("HP/MP", "On/Off", "on/off", "1/3", "攻击/防御", "攻击/防御/速度", "Easy/Normal/Hard", "PvP/PvE", "UI/UX"),
    ],
)
def test_words_in_the_shape_of_a_key(text):
    assert not is_dynamic(text)


def test_a_key_is_kept_unless_the_piece_says_otherwise(shop, reskin):
    shop.retype(shop.reference, nodes(shop.reference)["Window/Title"].label.text, "shop.title")
    layers = [Text("t", "春节", 640, 90, align="center")]
    assert reskin(layers, TITLE)["Window/Title"].label.text == "shop.title"
    assert "text-kept" in codes(reskin.plan, "note")
    assert reskin(layers, TITLE | {"content": "design"})["Window/Title"].label.text == "春节"


def test_a_label_centred_by_eye_stays_centred(shop, reskin):
    box = nodes(shop.reference)["Window/Title"].rect
    assert reskin([Text("t", "Hi", box.centre[0] - 12, 90)], TITLE)["Window/Title"].label.align == "center"
    assert reskin([Text("t", "Hi", box.x, 90)], TITLE)["Window/Title"].label.align == "left"


def test_layout_places_text_by_its_baseline_not_its_ink(reskin):
    move = TITLE | {"assembler": ["text", "layout"]}
    rects = [
        reskin([Text("t", words, 500, 300, 30, align="center")], move)["Window/Title"].rect for words in ("ace", "Typ")
    ]
    assert rects[0] == rects[1]
    assert rects[0].centre == pytest.approx((500, 300 - 30 * (0.905 - 0.212) / 2), abs=1)


def test_no_stroke_in_the_design_leaves_the_nodes_own(shop, reskin):
    outline = nodes(shop.reference)["Window/Title"].label.outline
    assert outline
    assert reskin([Text("t", "Hi", 9, 90)], TITLE)["Window/Title"].label.outline == outline


def test_mixed_styles_take_the_longest_run_and_say_so(reskin):
    layer = Text("t", "Big sale today", 9, 90, runs=[Run("Big", 50, "red"), Run(" sale today", 20, "blue")])
    label = reskin([layer], TITLE)["Window/Title"].label
    assert (label.font_size, label.color.hex) == (20, "#0000FF")
    assert "mixed-styles" in codes(reskin.plan, "warning")


def test_a_mapped_font_is_written_and_its_missing_glyphs_listed(shop, reskin):
    from PIL import ImageFont

    (shop.root / "Assets/Body.ttf").write_bytes(ImageFont.load_default(10).font_bytes)
    (shop.root / "Assets/Body.ttf.meta").write_text(f"fileFormatVersion: 2\nguid: {'ab' * 16}\nTrueTypeFontImporter:\n")
    layers = [Text("t", "Hi 春节", 9, 90, font="Body-Bold")]
    assert reskin(layers, TITLE)["Window/Title"].label.font is None
    (shop.root / "uipatch.yaml").write_text("fonts: {Body-Bold: Assets/Body.ttf}")
    assert reskin(layers, TITLE)["Window/Title"].label.font == "Assets/Body.ttf"
    assert any(fault.code == "missing-glyphs" and "春节" in fault.message for fault in reskin.plan.diagnostics)


def test_pixels_are_not_text(shop):
    assert shop.refuse("not-text", piece("text", "Panel/Ribbon", "Window/Title"))


def test_a_piece_that_writes_nothing_says_so(shop):
    assert "piece-idle" in codes(shop.plan(piece("text", "Panel/Title", "Window/Title", only=["font"])), "warning")


def test_a_group_gives_layout_its_type_layer(shop):
    rects = []
    for source in ("Panel/Buy", "Panel/Buy/label"):
        shop.apply(piece(["text", "layout"], source, "Window/Title"))
        rects.append(nodes(shop.output)["Window/Title"].rect)
    assert rects[0] == rects[1]


def test_an_alignment_that_would_move_well_placed_words_is_not_taken(shop, reskin):
    box = nodes(shop.reference)["Window/Title"].rect
    for x, align in ((box.centre[0] + 11, "center"), (box.right, "right")):
        assert reskin([Text("t", "Hi", x, 90, align="right")], TITLE)["Window/Title"].label.align == align


def test_vertical_type_gets_a_warning_and_sizes_no_label(shop):
    design = shop.folder / "design.psd"
    write_psd(design, (1280, 720), [Text("t", "Sale", 500, 100, box=(60, 400))])
    assert can_be_live(uipatch.inspect(design).root.children[0])
    design.write_bytes(design.read_bytes().replace(b"Hrzn", b"Vrtc"))
    assert not can_be_live(uipatch.inspect(design).root.children[0])
    for assembler in ("text", "layout"):
        plan = shop.apply(TITLE | {"assembler": assembler}, design=design)
        assert "`image`" in fault(plan, "vertical-text").remedy
    assert nodes(shop.output)["Window/Title"].size == nodes(shop.reference)["Window/Title"].size
    assert "vertical-text" not in codes(shop.plan(TITLE | {"only": ["color"]}, design=design), "warning")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("assembler", ["text", ["text", "layout"]])
def test_a_paragraph_on_a_label_that_does_not_wrap_says_so(tmp_path, engine, assembler):
    shop, design = Shop(tmp_path, engine), tmp_path / "design.psd"
    for words, too_long in (("Many words " * 12, True), ("Few\nwords", False)):
        write_psd(design, (1280, 720), [Text("t", words, 500, 100, 14, box=(200, 200))])
        warnings = codes(shop.apply(TITLE | {"assembler": assembler}, design=design), "warning")
        unwrapped = too_long and not nodes(shop.output)["Window/Title"].label.wraps
        assert ("text-not-wrapped" in warnings) == unwrapped
        assert not (unwrapped and "text-overflow" in warnings)
