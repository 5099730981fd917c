"""Real designs, against Photoshop's own pixels and psd-tools' reading of them."""

import math

import pytest
from psd_tools import PSDImage

from benchmarks.fidelity import designs, draw_with_uipatch, generator_cuts, off, passes, stored_image
from uipatch.design import open_design
from uipatch.model import UipatchError

MISSES = {
    "effects.psd": "a noise gradient",
    "effect-stroke-gradient.psd": "a noise gradient",
    "dissolve.psd": "other random grains",
    "4x4_32bit_rgb.psd": "32-bit colour",
    "vector-mask.psd": "edges are not blended in linear light",
    "color-overlay-3.psd": "the inner edge of a shape's outline, under an overlay",
    "drop-shadow-5.psd": "the edge of a shadow with full spread",
}


@pytest.mark.parametrize(("folders", "count"), [(("ui", "pairs"), 43), (("features",), 179)])
def test_designs_look_as_they_do_in_photoshop(corpus, folders, count):
    drawn = {path: draw_with_uipatch(path) for path in designs(corpus, *folders)}
    verdicts = [(path.name, passes(off(drawn[path], stored))) for path in drawn if (stored := stored_image(path))]
    assert len(verdicts) == count
    assert {name for name, passed in verdicts if not passed} <= MISSES.keys()


def test_sprites_match_photoshops_own_cuts(corpus):
    cuts = dict(generator_cuts(corpus))
    assert len(cuts) == 13
    assert [name for name in cuts if not cuts[name]] == []


def test_the_self_check_refuses_no_layer_or_group_of_a_real_design(corpus):
    count, refusals = 0, set()
    for path in designs(corpus, "ui", "pairs"):
        with open_design(path) as design:
            for layer in design.root.walk():
                try:
                    design.cut([layer], without=frozenset(layer.children[1::3]))
                    count += 1
                except UipatchError as error:
                    refusals.add(error.diagnostics[0].code)
    assert count > 1400
    assert refusals == {"empty-sprite"}


def test_type_layers_read_as_psd_tools_reads_them(corpus):
    count = 0
    for path in designs(corpus, "features/psd2svg/texts", "features/photoshopapi", "ui/camera-operator"):
        with open_design(path) as design:
            ours = {layer.id: layer.type for layer in design.root.walk() if layer.kind == "type"}
        for theirs in PSDImage.open(path).descendants() if ours else ():
            if theirs.kind == "type" and theirs.width:
                setting, style = ours[theirs.layer_id], theirs.typesetting.runs[0].style
                assert setting.text.upper() == theirs.text.replace("\r", "\n").replace("\x03", "\n").upper()
                assert setting.runs[0].font == style.font_name
                size = style.font_size * style.vertical_scale * math.hypot(*theirs.transform[2:4])
                assert setting.runs[0].size == pytest.approx(size, abs=0.01)
                count += 1
    assert count >= 40


@pytest.mark.parametrize(
    ("file", "text", "size"),
    [("ui/camera-operator/UI.psd", "テキスト", 25), ("features/webtoon/example.psd", "🤣", 50)],
    ids=["stored in pixels", "left at the default 12 points"],
)
def test_a_font_size_is_in_pixels_at_300_dpi(corpus, file, text, size):
    with open_design(corpus / "psd" / file) as design:
        layer = next(layer for layer in design.root.walk() if layer.type and layer.type.text == text)
    assert layer.type.main_run.size == pytest.approx(size, abs=0.01)
    assert layer.rect.height == pytest.approx(0.9 * size, abs=2)


def test_a_shapes_box_is_that_of_its_pixels(corpus):
    with open_design(corpus / "psd/features/psd-tools/clipping-mask4.psd") as design:
        shape = next(layer for layer in design.root.walk() if layer.name == "Rectangle 1")
        assert shape.rect == (5, 5, 22, 22)
