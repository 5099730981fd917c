"""Opening a design: its tree, its type layers, and files that are damaged or too large."""

import contextlib
import random
import struct
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from psd_tools.constants import Compression

from sample_projects.maker.psd import ColorOverlay, DropShadow, Group, Mask, Pixels, Run, Stroke, Text
from tests.design.helpers import block, cut, layer, refusal
from uipatch.design import open_design
from uipatch.model import Color, Outline, Rect, Shadow, UipatchError


def test_the_tree_is_top_first_with_unicode_names(design_of):
    design = design_of(
        Group("商店/🎁", [block("ボタン", "red", id=7, visible=False), block("底", "red")]), block("bg", "red")
    )
    assert [member.path for member in design.root.walk()] == [
        ".",
        r"商店\/🎁",
        r"商店\/🎁/ボタン",
        r"商店\/🎁/底",
        "bg",
    ]
    button = design.root.children[0].children[0]
    assert (button.id, button.shown, button.kind, button.rect) == (7, False, "pixel", Rect(20, 20, 40, 30))
    assert (design.root.kind, design.size) == ("document", (100, 80))


def test_a_group_is_styled_if_it_adds_anything_to_its_content(design_of):
    looks = [{}, {"blend": "normal"}, {"effects": [Stroke()]}, {"opacity": 0.5}, {"blend": "screen"}]
    design = design_of(*(Group("g", [block("a", "red", effects=[Stroke()])], **look) for look in looks))
    assert list(map(design.is_styled, design.root.children)) == [False, False, True, True, True]


@pytest.mark.parametrize("compression", list(Compression))
def test_pixels_survive_each_compression(design_of, compression):
    pixels = np.random.default_rng(1).choice(np.array([1, 1, 1, 90, 255], np.uint8), (90, 300, 4))
    design = design_of(Pixels("a", Image.fromarray(pixels), 5, -7), compression=compression)
    assert np.array_equal(cut(design, "a").image, pixels)
    assert np.array_equal(np.asarray(design.render())[:, 5:], pixels[7:87, :95])


def test_a_font_size_is_the_stored_size_times_the_scale(design_of):
    assert layer(design_of(Text("t", "Hi", 10, 40, size=1.5, scale=14.667)), "t").type.main_run.size == pytest.approx(
        22, abs=0.01
    )


def test_text_is_placed_by_baseline_or_box_and_not_by_ink(design_of):
    design = design_of(Text("point", "ace", 50, 40, align="center"), Text("box", "a\nb", 5, 6, box=(30, 20), scale=2))
    point, box = layer(design, "point").type, layer(design, "box").type
    assert (point.align, point.anchor, point.box) == ("center", (50, 40), None)
    assert (box.text, box.anchor, box.box) == ("a\nb", (5, 6), Rect(5, 6, 60, 40))


def rewritten(design, old, new):
    """The type layer "t", after these bytes of its file are replaced."""
    data = design.path.read_bytes()
    assert old in data
    path = design.path.with_stem("rewritten")
    path.write_bytes(data.replace(old, new))
    with open_design(path) as opened:
        return layer(opened, "t").type


@pytest.mark.parametrize("origin", [(0, 0), (41, 23)])
def test_text_whose_transform_is_not_on_its_baseline_is_placed_by_its_pixels(design_of, origin):
    design = design_of(Text("t", "HH", 50, 40, align="center"))
    setting = rewritten(design, struct.pack(">2d", 50, 40), struct.pack(">2d", *origin))
    assert setting.anchor == pytest.approx((50, 40), abs=1.5)


def test_a_type_layer_that_a_script_wrote_in_part_gives_what_it_has(design_of):
    design = design_of(Text("t", "Hi", 5, 40, size=30, color="red"))
    run = rewritten(design, b"/ResourceDict", b"/SomethingOdd").main_run
    assert (run.text, run.font, run.size, run.color.hex) == ("Hi", "", 30, "#FF0000")
    bare = rewritten(design, b"EngineData", b"OtherStuff")
    assert (bare.text, bare.runs) == ("Hi", ())


def test_runs_are_counted_in_utf16_and_keep_awkward_characters(design_of):
    # In UTF-16, these Chinese characters hold the bytes of a bracket and a backslash.
    runs = [Run("🎁(天)尩\\", color="red"), Run(" x", size=40, font="ArialMT")]
    setting = layer(design_of(Text("t", "".join(run.text for run in runs), 5, 40, runs=runs)), "t").type
    assert [(run.text, run.size, run.color.hex) for run in setting.runs] == [
        ("🎁(天)尩\\", 24, "#FF0000"),
        (" x", 40, "#FFFFFF"),
    ]
    assert setting.runs[1].font == "ArialMT"


def test_text_takes_its_look_from_its_effects(design_of):
    effects = [ColorOverlay("blue"), Stroke("black", 4, "center"), DropShadow("red", 0.5, distance=3, size=2, angle=90)]
    setting = layer(design_of(Text("t", "Hi", 5, 40, color="lime", opacity=0.4, effects=effects)), "t").type
    assert setting.main_run.color == Color(0, 0, 1, 0.4)
    assert setting.outline == Outline(Color(0, 0, 0, 0.4), 2)
    assert setting.shadow == Shadow(Color(1, 0, 0, 0.2), 0, 3, 2)


def test_text_fades_with_its_group(design_of):
    design = design_of(Group("g", [Text("t", "Hi", 5, 40, color="blue")], opacity=0.4))
    assert layer(design, "g/t").type.main_run.color == Color(0, 0, 1, 0.4)


def test_an_overlay_on_text_keeps_its_blend_mode(design_of):
    design = design_of(Text("t", "Hi", 5, 40, color="yellow", effects=[ColorOverlay("cyan", blend="multiply")]))
    assert layer(design, "t").type.main_run.color.hex == "#00FF00"


def test_opening_imports_no_drawing_library_and_cutting_no_heavy_one(design_of):
    script = """
import pathlib, sys
from uipatch.design import open_design
design = open_design(pathlib.Path(sys.argv[1]))
assert not {"numpy", "PIL", "psd_tools"} & sys.modules.keys()
design.cut(design.root.children)
assert not {"scipy", "psd_tools"} & sys.modules.keys()
"""
    design = design_of(Text("t", "Hi", 5, 40, effects=[Stroke(), DropShadow()]))
    subprocess.run([sys.executable, "-c", script, design.path], check=True)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (None, "file-not-found"),
        (b"", "file-empty"),
        (b"version https://git-lfs.github.com/spec/v1\n", "lfs-pointer"),
        (b"\x89PNG\r\n\x1a\n", "not-a-design"),
        (b"8BPS\0\1", "design-broken"),
        (struct.pack(">4sH6xHIIHH", b"8BPS", 2, 3, 200_000, 10, 8, 3), "design-too-large"),
        (struct.pack(">4sH6xHIIHH", b"8BPS", 1, 3, 20_000, 20_000, 8, 3), "design-too-large"),
    ],
)
def test_a_file_that_is_no_design_is_refused_by_cause(tmp_path, content, code):
    if content is not None:
        (tmp_path / "x.psd").write_bytes(content)
    assert refusal(open_design, tmp_path / "x.psd").code == code


def test_a_huge_layer_is_refused_by_name_when_the_file_is_opened(design_of, tmp_path):
    data = design_of(block("vast", "red")).path.read_bytes()
    (tmp_path / "x.psd").write_bytes(
        data.replace(struct.pack(">4i", 20, 20, 50, 60), struct.pack(">4i", 0, 0, 10**5, 10**5))
    )
    fault = refusal(open_design, tmp_path / "x.psd")
    assert (fault.code, '"vast"' in fault.message) == ("design-too-large", True)


def test_layers_too_far_apart_for_one_sprite_are_refused(design_of):
    design = design_of(Group("g", [block("a", "red"), block("b", "red", 10**6, 10**6)]))
    assert refusal(cut, design, "g").code == "design-too-large"


def test_nesting_is_drawn_up_to_the_limit_and_refused_past_it(design_of):
    content = block("a", "red")
    for _ in range(100):
        content = Group("g", [content], blend="normal", effects=[ColorOverlay("blue")])
    assert cut(design_of(content), "g").box == Rect(20, 20, 40, 30)
    assert refusal(design_of, Group("g", [content])).code == "design-too-deep"


@pytest.fixture
def sample(design_of):
    styled = block("a", "red", effects=[Stroke(), DropShadow()], mask=Mask(Image.new("L", (30, 30), 200), 25, 25))
    return design_of(Group("g", [Text("t", "Hi", 5, 40), styled]), merged=Image.new("RGB", (100, 80))).path.read_bytes()


def test_a_truncated_file_is_refused_wherever_it_ends(sample, tmp_path):
    for length in range(6, len(sample), 37):
        (tmp_path / "x.psd").write_bytes(sample[:length])
        assert refusal(open_design, tmp_path / "x.psd").code == "design-broken"


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_damaged_file_is_drawn_or_refused_but_never_crashes(sample, tmp_path):
    rng, drawn = random.Random(1), 0
    for _ in range(400):
        data = bytearray(sample)
        for _ in range(3):
            data[rng.randrange(26, len(data))] = rng.choice([0, 1, 127, 255])
        (tmp_path / "x.psd").write_bytes(data)
        with contextlib.suppress(UipatchError), open_design(tmp_path / "x.psd") as design:
            design.render()
            design.cut(design.root.children)
            drawn += 1
    assert 50 < drawn < 400
