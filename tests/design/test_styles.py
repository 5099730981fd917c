"""Effects and adjustments of which the corpus holds no picture, against their definitions."""

import math

import numpy as np
import pytest
from PIL import Image
from psd_tools import PSDImage

from sample_projects.maker.psd import Pixels
from tests.design.helpers import BLUE, RED, WHITE, at, block, cut, distance, refusal, with_blocks
from uipatch.design import open_design, sheets
from uipatch.design.effects import Effect, Kind

BLACK_INK, WHITE_INK = {"Gry": 100}, {"H": 0, "Strt": 0, "Brgh": 100}
RED_TO_BLUE = {
    "Intr": 0,
    "Clrs": [{"Lctn": 0, "Clr": {"Rd": 255, "Grn": 0, "Bl": 0}}, {"Lctn": 4096, "Clr": {"Rd": 0, "Grn": 0, "Bl": 255}}],
}
BEVEL = {"blur": 6, "hglC": WHITE_INK, "hglM": "Scrn", "hglO": 100, "sdwC": BLACK_INK, "sdwM": "Mltp", "sdwO": 100}


@pytest.fixture
def styled(design_of, monkeypatch):
    """A white block from (20, 20) to (60, 50) with one effect, lit from above."""

    def make(kind, settings, color="white"):
        effect = Effect(kind, settings, math.radians(90), math.radians(30))
        monkeypatch.setattr(sheets, "read_effects", lambda record, light: (effect,) if record.name == "a" else ())
        return cut(design_of(block("a", color)), "a")

    return make


@pytest.mark.parametrize(
    ("style", "start", "end"),
    [
        ("Lnr", (20, 35), (59, 35)),
        ("Rflc", (40, 22), (20, 22)),
        ("Rdl", (40, 35), (24, 23)),
        ("Dmnd", (40, 35), (30, 25)),
        ("Angl", (59, 35), (59, 34)),
    ],
)
def test_each_gradient_style_runs_from_its_start_to_its_end(styled, style, start, end):
    sprite = styled(Kind.GRADIENT_OVERLAY, {"Grad": RED_TO_BLUE, "Type": style, "Angl": 0})
    assert distance([at(sprite, *start), at(sprite, *end)], [RED, BLUE]) <= 8


def test_a_shape_burst_runs_across_the_stroke_on_every_side(styled):
    sprite = styled(Kind.STROKE, {"Grad": RED_TO_BLUE, "PntT": "GrFl", "Type": "shapeburst", "Sz": 10, "Styl": "OutF"})
    assert at(sprite, 10, 35) == at(sprite, 40, 59) == RED
    assert distance(at(sprite, 19, 35), BLUE) < 30


def test_a_gradient_glow_starts_at_the_edge(styled):
    sprite = styled(Kind.OUTER_GLOW, {"Grad": RED_TO_BLUE, "blur": 12})
    near, far = at(sprite, 19, 35), at(sprite, 12, 35)
    assert (near[0] > 200, far[2] > 200, at(sprite, 30, 35)) == (True, True, WHITE)


def test_a_chiselled_bevel_has_flat_faces_lit_from_the_light(styled):
    sprite = styled(Kind.BEVEL, BEVEL | {"bvlT": "PrBL"}, "grey")
    top, middle, bottom = ({at(sprite, 40, y)[0] for y in rows} for rows in (range(21, 25), [35], range(45, 49)))
    assert len(top) == len(bottom) == 1
    assert max(bottom) < max(middle) == 128 < max(top)


@pytest.mark.parametrize(
    ("kind", "settings", "feature"),
    [
        (Kind.BEVEL, BEVEL | {"useTexture": True}, "texture"),
        (Kind.GRADIENT_OVERLAY, {"Grad": {"GrdF": "ClNs"}}, "noise gradient"),
        (Kind.PATTERN_OVERLAY, {"Ptrn": {"Idnt": "lost"}}, "pattern"),
    ],
)
def test_an_effect_that_cannot_be_drawn_is_named(styled, kind, settings, feature):
    assert feature in refusal(styled, kind, settings).message


def adjusted(design_of, source, key):
    """All greys and hues under the adjustment layer of a corpus file."""
    blocks = next(layer for layer in PSDImage.open(source) if key in layer.tagged_blocks).tagged_blocks
    stored = {k.decode(): blocks[k].data.tobytes() for k in (key, b"CgEd") if k in blocks}
    tones = np.random.default_rng(1).integers(0, 256, (80, 100, 3), np.uint8)
    tones[0, :2] = [[0], [255]]
    written = design_of(Pixels("top", Image.new("RGBA", (0, 0))), Pixels("tones", Image.fromarray(tones)))
    return with_blocks(written.path, "top", **stored)


@pytest.mark.parametrize(
    ("name", "key"),
    [("levels", b"levl"), ("curves", b"curv"), ("hue-saturation", b"hue2"), ("brightness-contrast", b"brit")],
)
def test_an_adjustment_reaches_its_formula_with_its_settings(design_of, corpus, name, key):
    path = adjusted(design_of, corpus / f"psd/features/psd-tools/layers/{name}.psd", key)
    with open_design(path) as design:
        assert distance(design.render(), PSDImage.open(path).composite(ignore_preview=True).convert("RGBA")) <= 2


def test_a_gradient_map_sends_black_and_white_to_its_ends(design_of, corpus):
    path = adjusted(design_of, corpus / "psd/features/psd-tools/layers/gradient-map.psd", b"grdm")
    stops = PSDImage.open(path)[1].color_stops
    with open_design(path) as design:
        ends = [design.render().getpixel((x, 0))[:3] for x in (0, 1)]
    assert distance(ends, [np.array(stop.color[:3]) / 257 for stop in (stops[0], stops[-1])]) <= 1
