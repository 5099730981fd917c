"""What goes into a sprite."""

import random
import struct
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

from sample_projects.maker.psd import (
    ColorOverlay,
    DropShadow,
    Group,
    InnerShadow,
    Mask,
    OuterGlow,
    Pixels,
    Stroke,
    Text,
)
from tests.design.helpers import BLUE, CLEAR, GREEN, RED, WHITE, at, block, cut, distance, layer, refusal, with_blocks
from uipatch.design import open_design
from uipatch.model import Rect

HARD_SHADOW = DropShadow("blue", opacity=1, distance=5, size=0)


def test_effects_are_not_cropped_at_the_layer_or_the_canvas(design_of):
    sprite = cut(design_of(block("a", "red", 0, 50, effects=[Stroke("lime", 3), HARD_SHADOW])), "a")
    assert sprite.box == Rect(-3, 47, 46, 38)
    assert [at(sprite, 20, y) for y in (47, 50, 79, 82, 84)] == [GREEN, RED, RED, GREEN, BLUE]


def test_a_glow_fades_out_over_its_size(design_of):
    sprite = cut(design_of(block("a", "red", effects=[OuterGlow("white", 1, size=8)])), "a")
    alphas = [at(sprite, x, 35)[3] for x in range(13, 20)]
    assert sprite.box == Rect(13, 13, 54, 44)
    assert alphas == sorted(set(alphas))
    assert alphas[-1] > 200


def test_an_inner_shadow_stays_inside(design_of):
    sprite = cut(design_of(block("a", "red", effects=[InnerShadow("blue", 1, distance=4, size=0)])), "a")
    assert sprite.box == Rect(20, 20, 40, 30)
    assert (at(sprite, 30, 23), at(sprite, 30, 24)) == (BLUE, RED)


def test_a_groups_effects_follow_the_outline_of_its_content(design_of):
    parts = [block("left", "red", width=20), block("right", "blue", 40, width=20)]
    sprite = cut(design_of(Group("g", parts, effects=[Stroke("lime", 2)])), "g")
    assert [at(sprite, x, 30) for x in (18, 39, 40, 61)] == [GREEN, RED, BLUE, GREEN]


def test_fill_fades_the_pixels_and_opacity_the_effects_too(design_of):
    effects = [Stroke("lime", 2), HARD_SHADOW]
    design = design_of(block("fill", "red", fill=0, effects=effects), block("all", "red", opacity=0.2, effects=effects))
    assert [at(cut(design, "fill"), x, 30) for x in (19, 30)] == [GREEN, CLEAR]
    assert [at(cut(design, "all"), x, 30) for x in (19, 30)] == [(0, 255, 0, 51), (255, 0, 0, 51)]


def test_masks_and_opacity_of_ancestors_apply_but_not_their_effects(design_of):
    mask = Mask(Image.new("L", (10, 60), 255), 25, 0)
    design = design_of(Group("g", [block("a", "red")], mask=mask, opacity=0.4, effects=[ColorOverlay("blue")]))
    sprite = cut(design, "g/a")
    assert sprite.box == Rect(25, 20, 10, 30)
    assert at(sprite, 30, 30) == (255, 0, 0, 102)


def test_clipped_layers_belong_to_their_base_and_do_not_inflate_it(design_of):
    design = design_of(Group("g", [block("art", "blue", 40, -100, 300, 300, clipped=True), block("base", "red")]))
    assert layer(design, "g").rect == cut(design, "g").box == Rect(20, 20, 40, 30)
    assert [at(cut(design, "g/base"), x, 30) for x in (39, 40)] == [RED, BLUE]
    assert at(cut(design, "g/base", without=["g/art"]), 40, 30) == RED
    assert cut(design, "g/art").box == Rect(40, 20, 20, 30)


def test_a_layer_clipped_to_a_group_is_cut_to_it(design_of):
    design = design_of(block("art", "blue", 0, 0, 100, 30, clipped=True), Group("g", [block("a", "red")]))
    assert cut(design, "art").box == Rect(20, 20, 40, 10)


def test_a_named_layer_is_drawn_even_if_hidden_whatever_was_cut_before(design_of):
    states = [block("hint", "lime", visible=False), block("pressed", "blue", visible=False), block("normal", "red")]
    design = design_of(Group("button", states, visible=False))
    colors = [at(cut(design, path), 30, 30) for path in ("button/pressed", "button", "button/normal", "button/pressed")]
    assert colors == [BLUE, RED, RED, BLUE]


def test_several_layers_are_drawn_in_the_designs_order(design_of):
    design = design_of(block("top", "blue", 40), block("between", "lime"), block("bottom", "red"))
    assert [at(cut(design, "top", "bottom"), x, 30) for x in (30, 50)] == [RED, BLUE]


def test_labels_and_other_pieces_are_not_baked_in(design_of):
    parts = [Text("label", "OK", 25, 45), Group("icon", [block("dot", "blue", width=4)]), block("plate", "red")]
    design = design_of(Group("button", parts))
    assert cut(design, "button", without=["button/icon"]).image.getcolors() == [(1200, RED)]
    assert WHITE in {color for _, color in cut(design, "button", text=True).image.getcolors()}
    assert cut(design, "button/label").box == layer(design, "button/label").rect


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (Group("a", [Text("label", "OK", 25, 45)]), "bake_text"),
        (Group("a", [block("b", "red", visible=False)]), "hidden"),
        (block("a", (0, 0, 0, 0)), "transparent"),
        (Group("a", []), "empty"),
    ],
)
def test_an_empty_sprite_is_an_error_that_says_why(design_of, content, reason):
    fault = refusal(cut, design_of(content), "a")
    assert fault.code == "empty-sprite"
    assert '"a"' in fault.message
    assert reason in fault.remedy


def test_only_a_background_that_overruns_the_whole_canvas_is_cut_to_it(design_of):
    design = design_of(block("cell", "blue", 90, 70), block("sky", "red", -10, -10, 200, 200))
    assert cut(design, "sky").box == Rect(0, 0, 100, 80)
    assert cut(design, "cell").box == Rect(90, 70, 40, 30)


@pytest.mark.parametrize("blend", ["multiply", "screen", "color_dodge", "overlay", "difference", "hue"])
@pytest.mark.parametrize("group_blend", ["pass_through", "normal"])
def test_a_blend_mode_is_solved_to_look_right_over_the_backdrop(design_of, blend, group_blend):
    paper = Image.fromarray(np.random.default_rng(1).integers(30, 220, (80, 100, 3), np.uint8)).convert("RGBA")
    shine = block("shine", (200, 120, 60), blend=blend, opacity=0.8)
    design = design_of(Group("g", [shine, Pixels("paper", paper)], blend=group_blend))
    sprite = cut(design, "g/shine")
    paper.alpha_composite(sprite.image, sprite.box[:2])
    assert distance(paper, design.render()) <= 1
    assert np.asarray(sprite.image)[..., 3].mean() < 0.8 * 255
    assert [note.code for note in sprite.diagnostics] == ["blend-solved"]


def test_an_isolated_group_keeps_its_layers_from_the_backdrop(design_of):
    design = design_of(Group("g", [block("a", "grey", blend="multiply")], blend="normal"), block("paper", "red"))
    assert at(cut(design, "g/a"), 30, 30) == design.render().getpixel((30, 30)) == (128, 128, 128, 255)


def test_blending_within_the_piece_or_a_black_shadow_needs_no_backdrop(design_of):
    parts = [block("shade", "grey", blend="multiply"), block("plate", "red", effects=[DropShadow(blend="multiply")])]
    sprite = cut(design_of(Group("g", parts), block("paper", "blue", 0, 0, 100, 80)), "g")
    assert not sprite.diagnostics
    assert at(sprite, 30, 30) == (128, 0, 0, 255)
    assert at(sprite, 30, 52)[:3] == (0, 0, 0)


def test_an_adjustment_applies_within_a_piece_and_is_reported_above_one(design_of):
    written = design_of(Group("g", [Pixels("invert", Image.new("RGBA", (0, 0))), block("a", "red")]))
    with open_design(with_blocks(written.path, "invert", nvrt=b"")) as design:
        assert at(cut(design, "g"), 30, 30) == at(cut(design, "g/a", "g/invert"), 30, 30) == (0, 255, 255, 255)
        assert [fault.code for fault in cut(design, "g/a").diagnostics] == ["adjustment-left-out"]
        assert not cut(design, "g/a", without=["g/invert"]).diagnostics


TONES = [(200, 120, 40), (30, 90, 110), (220, 160, 240)]
INKS = [7 * number % 90 - 45 for number in range(36)]


@pytest.mark.parametrize(
    ("key", "numbers", "expected"),
    [
        # From FFmpeg's selectivecolor filter: relative, then absolute.
        ("selc", [0, 0, 0, 0, 0, *INKS], [(219, 159, 88), (74, 136, 140), (224, 167, 241)]),
        ("selc", [1, 0, 0, 0, 0, *INKS], [(248, 194, 98), (82, 160, 165), (228, 177, 221)]),
        (
            "mixr",
            [0, 0, 0, 100, 0, 0, 50, 50, 0, 0, 0, 0, -100, 0, 0, 100],
            [(40, 160, 135), (110, 60, 165), (240, 190, 95)],
        ),
        ("mixr", [1, 40, 40, 20, 0, 0, *[0] * 15], [(136,) * 3, (70,) * 3, (200,) * 3]),
    ],
)
def test_selective_colour_and_the_channel_mixer(design_of, key, numbers, expected):
    patches = [block(str(n), tone, 20 * n, width=20) for n, tone in enumerate(TONES)]
    written = design_of(Group("g", [Pixels("tone", Image.new("RGBA", (0, 0))), *patches]))
    stored = struct.pack(f">{len(numbers) + 1}h", 1, *numbers)
    with open_design(with_blocks(written.path, "tone", **{key: stored})) as design:
        drawn = [at(cut(design, "g"), 20 * n + 10, 30)[:3] for n in range(3)]
    assert np.abs(np.subtract(drawn, expected)).max() <= 1


def test_what_cannot_be_drawn_is_an_error_for_that_piece_alone(design_of):
    written = design_of(block("b", "blue"), Group("g", [Pixels("tone", Image.new("RGBA", (0, 0))), block("a", "red")]))
    with open_design(with_blocks(written.path, "tone", blnc=bytes(20))) as design:
        fault = refusal(cut, design, "g")
        assert fault.code == "undrawable"
        assert all(word in fault.text for word in ('"g/tone"', "Color Balance", "file:"))
        assert at(cut(design, "b"), 30, 30) == BLUE
        assert at(cut(design, "g", check=False), 30, 30) == at(cut(design, "g", without=["g/tone"]), 30, 30) == RED
        assert [(fault.code, fault.severity) for fault in design.omissions()] == [("undrawable", "warning")]


def test_a_knockout_cuts_a_hole_in_its_group(design_of):
    written = design_of(Group("g", [block("hole", "blue", 30, 30, 5, 5, fill=0), block("plate", "red")]))
    with open_design(with_blocks(written.path, "hole", knko=b"\1\0\0\0")) as design:
        assert [at(cut(design, "g"), x, 32) for x in (29, 30)] == [RED, CLEAR]


def test_a_mask_shapes_the_effects_unless_it_is_set_to_hide_them(design_of):
    mask = Mask(Image.new("L", (40, 80), 255))
    written = design_of(block("a", "red", mask=mask, effects=[Stroke("lime", 2, "center")]))
    assert at(cut(written, "a"), 39, 30) == GREEN
    with open_design(with_blocks(written.path, "a", lmgm=b"\1\0\0\0")) as design:
        assert (at(cut(design, "a"), 39, 30), cut(design, "a").box.right) == (RED, 40)


def test_blend_if_hides_a_layer_over_dark_tones(design_of):
    written = design_of(block("a", "red"), block("dark", "black", width=20), block("light", "white"))
    with open_design(with_blocks(written.path, "a", ranges=[(0, 0xFFFF), (0x8080, 0xFFFF)])) as design:
        assert [design.render().getpixel((x, 30)) for x in (39, 40)] == [(0, 0, 0, 255), RED]
        assert cut(design, "a").box == Rect(40, 20, 20, 30)


def test_render_ignores_the_stored_image(design_of):
    design = design_of(block("a", "red"), block("b", "blue", 0), merged=Image.new("RGB", (100, 80), "lime"))
    assert [design.render().getpixel((x, 30)) for x in (10, 30, 90)] == [BLUE, RED, CLEAR]
    assert design.render(frozenset([layer(design, "a")])).getpixel((30, 30)) == BLUE


def random_layers(rng, depth=0):
    for number in range(rng.randint(1, 4)):
        styles = [DropShadow(size=rng.randint(0, 9)), Stroke("red", rng.randint(1, 12)), OuterGlow(), InnerShadow()]
        options = {"opacity": rng.choice([1, 0.6]), "effects": rng.sample(styles, rng.randint(0, 2))}
        if depth < 2 and rng.random() < 0.4:
            yield Group(f"g{number}", list(random_layers(rng, depth + 1)), **options)
        else:
            color = (*rng.choices(range(256), k=3), rng.choice([255, 120]))
            yield block(f"l{number}", color, *rng.choices(range(-20, 90), k=2), clipped=rng.random() < 0.2, **options)


@pytest.mark.parametrize("seed", range(20))
def test_sprites_cut_on_threads_stack_up_to_the_design(design_of, seed):
    design = design_of(*random_layers(random.Random(seed)))
    tops = [top for top in reversed(design.root.children) if not top.clipped]
    with ThreadPoolExecutor(4) as pool:
        sprites = list(pool.map(lambda top: design.cut([top]), tops))
    stacked, whole = (Image.new("RGBA", (100, 80), "grey") for _ in range(2))
    for sprite in sprites:
        stacked.alpha_composite(sprite.image, sprite.box[:2])
    whole.alpha_composite(design.render())
    assert distance(stacked, whole) <= 4
    assert design.cut([tops[0]]) is sprites[0]
