"""The comparison with Photoshop's merged image. Pillow draws the merged images here."""

import pytest
from PIL import Image, ImageDraw

from sample_projects.maker.psd import ColorOverlay, DropShadow, Group, InnerShadow, Stroke, Text, write_psd
from tests.design.helpers import block, cut, refusal
from uipatch.design import open_design


def picture(*rectangles):
    image = Image.new("RGB", (100, 80), "white")
    for color, x, y, width, height in rectangles:
        ImageDraw.Draw(image).rectangle((x, y, x + width - 1, y + height - 1), color)
    return image


PLATE = ("red", 20, 20, 40, 30)


def test_a_right_sprite_passes_in_silence(design_of):
    assert not cut(design_of(block("a", "red"), merged=picture(PLATE)), "a").diagnostics


def test_a_wrong_sprite_is_refused_with_its_layer_and_feature(design_of):
    design = design_of(Group("g", [block("a", "blue", effects=[ColorOverlay("lime")])]), merged=picture(PLATE))
    fault = refusal(cut, design, "g")
    assert fault.code == "self-check"
    assert all(word in fault.text for word in ('"g/a" (color overlay)', "100%", "file:"))
    assert not cut(design, "g", check=False).diagnostics


@pytest.mark.parametrize(
    ("flaw", "severity", "size"),
    [(((235, 0, 0), 20, 20, 20, 30), "note", "50%"), (("blue", 20, 20, 2, 30), "warning", "5%")],
)
def test_a_small_difference_is_reported_with_its_size(design_of, flaw, severity, size):
    (fault,) = cut(design_of(block("a", "red"), merged=picture(PLATE, flaw)), "a").diagnostics
    assert fault.severity == severity
    assert size in fault.message


@pytest.mark.parametrize(
    "cover",
    [
        block("cover", "blue", width=30),
        block("cover", "blue", width=30, clipped=True),
        block("cover", "blue", -10, 20, 30, effects=[DropShadow("blue", 1, distance=30, size=0, angle=180)]),
        Group("cover", [block("b", "blue", -10, 20, 30)], effects=[DropShadow("blue", 1, 30, size=0, angle=180)]),
        Text("cover", "WW", 18, 52, size=48, color="blue", effects=[DropShadow("blue", 1, 0, 12, spread=1)]),
    ],
)
def test_what_covers_a_piece_is_not_held_against_it(design_of, cover):
    design = design_of(Group("g", [cover, block("a", "red")]), merged=picture(PLATE, ("blue", 20, 20, 30, 30)))
    assert not cut(design, "g/a", without=["g/cover"]).diagnostics
    assert not cut(design, "g", without=["g/cover"]).diagnostics


def test_a_layer_left_out_from_under_a_piece_is_not_held_against_it(design_of):
    plate = block("plate", "red", 0, 0, 100, 80)
    outlined = Group("g", [block("a", "red"), plate], effects=[Stroke("blue", 5, "inside")])
    merged = picture(("blue", 0, 0, 100, 80), ("red", 5, 5, 90, 70))
    assert not cut(design_of(outlined, merged=merged), "g", without=["g/plate"]).diagnostics

    shaded = Group("g", [block("a", "grey", blend="multiply"), plate], blend="normal")
    merged = picture(("red", 0, 0, 100, 80), ("#800000", 20, 20, 40, 30))
    sprite = cut(design_of(shaded, merged=merged), "g", without=["g/plate"])
    assert [fault.code for fault in sprite.diagnostics] == ["blend-solved"]


def test_a_partly_covered_piece_is_still_checked_where_it_shows(design_of):
    design = design_of(block("cover", "blue", width=30), block("a", "lime"), merged=picture(PLATE))
    assert "100%" in refusal(cut, design, "a").message


@pytest.mark.parametrize("neighbour", [block("b", "blue", visible=False), block("b", "blue", 60)])
def test_a_hidden_or_distant_layer_is_no_excuse(design_of, neighbour):
    assert refusal(cut, design_of(neighbour, block("a", "lime"), merged=picture(PLATE)), "a").code == "self-check"


@pytest.mark.parametrize(
    "group",
    [
        Group("g", [block("a", "lime", visible=False)]),
        Group("g", [block("a", "lime")], visible=False),
        Group("g", [block("a", "lime")], effects=[ColorOverlay("red")]),
        Group("g", [block("a", "lime", clipped=True), block("base", "blue", effects=[ColorOverlay("red")])]),
    ],
)
def test_a_piece_that_the_design_hides_or_repaints_is_not_checked(design_of, group):
    assert not cut(design_of(group, merged=picture(PLATE)), "g/a").diagnostics


def test_a_flat_missing_or_foreign_merged_image_means_no_check(design_of, tmp_path):
    assert not cut(design_of(block("a", "lime"), merged=picture()), "a").diagnostics
    assert not cut(design_of(block("a", "lime")), "a").diagnostics
    write_psd(tmp_path / "other.psd", (100, 80), [block("a", "lime")], picture(PLATE))
    with open_design(tmp_path / "other.psd") as design:
        assert not cut(design, "a").diagnostics


def test_a_merged_image_that_a_script_redrew_without_inner_effects_refuses_nothing(design_of):
    design = design_of(block("a", "red", effects=[InnerShadow(opacity=1, distance=12)]), merged=picture(PLATE))
    (fault,) = cut(design, "a").diagnostics
    assert (fault.severity, "script" in fault.message) == ("warning", True)
