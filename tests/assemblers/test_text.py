import pytest

from sample_projects.maker.psd import Run, Text
from tests.support.projects import codes, nodes, piece
from uipatch_assemblers.text import is_dynamic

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
