"""The drawer, on trees built by hand, against pixels worked out by hand."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from uipatch.engines.fonts import STAND_IN
from uipatch.engines.registry import installed_engines
from uipatch.engines.typesetting import typeset
from uipatch.model import (
    Affine,
    Border,
    Color,
    Field,
    Graphic,
    Label,
    Node,
    Outline,
    Plate,
    Rect,
    Size,
    Sprite,
    UipatchError,
)
from uipatch.model.node import Gradient
from uipatch.preview import Painter
from uipatch.workspace import Workspace

RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


@pytest.fixture
def painter(tmp_path):
    halves = Image.new("RGBA", (8, 4), RED)
    halves.paste(BLUE, (4, 0, 8, 4))
    halves.save(tmp_path / "halves.png")
    framed = Image.new("RGBA", (12, 12), RED)
    framed.paste(GREEN, (1, 2, 9, 8))
    framed.save(tmp_path / "framed.png")
    engine = next(engine for engine in installed_engines() if engine.name == "cocos-studio")
    return Painter(engine.open(Workspace(tmp_path)))


def node(x, y, width, height, *children, turn=None, **facts):
    place = Affine.translation(x, y) @ (turn or Affine())
    return Node(id="", name="n", size=Size(width, height), transform=place, children=list(children), **facts)


def flat(color, **plate):
    return Graphic(plate=Plate(**plate), tint=Color.from_bytes(*color))


def halves(**facts):
    return Graphic(Sprite("halves.png", size=Size(8, 4)), **facts)


def draw(painter, *nodes, **options):
    return painter.draw(node(0, 0, 40, 40, *nodes).link(), Rect(0, 0, 40, 40), **options)


def box_of(image, color):
    ys, xs = np.nonzero((np.asarray(image) == color).all(axis=2))
    return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1


@pytest.mark.parametrize(("density", "middle"), [(1, (1, 2, 37, 26)), (0.5, (2, 4, 34, 22))])
def test_each_border_of_a_nine_slice_keeps_its_own_width(painter, density, middle):
    sprite = Sprite("framed.png", size=Size(12, 12), border=Border(1, 2, 3, 4))
    graphic = Graphic(sprite, mode="sliced", density=density)
    assert box_of(draw(painter, node(0, 0, 40, 30, graphic=graphic)), GREEN) == middle
    hollow = draw(painter, node(0, 0, 40, 30, graphic=replace(graphic, draw_centre=False)))
    assert (hollow.getpixel((20, 15)), hollow.getpixel((0, 15))) == (CLEAR, RED)


@pytest.mark.parametrize(
    ("facts", "drawn"),
    [
        ({"mode": "stretch"}, (10, 10, 26, 26)),
        ({"mode": "fit"}, (10, 14, 26, 22)),
        ({"mode": "cover"}, (10, 10, 26, 26)),
        ({"mode": "native"}, (14, 16, 22, 20)),
        ({"mode": "filled", "fill": Rect(0, 0.75, 1, 0.25)}, (10, 22, 26, 26)),
        ({"box": Rect(-2, 0, 4, 4)}, (8, 10, 12, 14)),
        ({"unseen": "it is a mask"}, None),
    ],
)
def test_draw_modes(painter, facts, drawn):
    assert draw(painter, node(10, 10, 16, 16, graphic=halves(**facts))).getbbox() == drawn


def test_tiles_repeat(painter):
    picture = draw(painter, node(0, 0, 40, 40, graphic=halves(mode="tiled")))
    assert [picture.getpixel((x, 33)) for x in (3, 4, 8, 39)] == [RED, BLUE, RED, BLUE]


def test_fitted_tiles_are_whole(painter):
    picture = draw(painter, node(0, 0, 20, 40, graphic=halves(mode="tiled", tiling=("fit", "stretch"))))
    assert [picture.getpixel((x, 33)) for x in (1, 8, 11, 18)] == [RED, BLUE, RED, BLUE]


def test_a_generated_gradient(painter):
    stops = ((0.25, Color(1, 0, 0)), (0.75, Color(0, 0, 1)))
    sprite = Sprite(None, gradient=Gradient(stops, (0.5, 0), (0.5, 1)))
    picture = draw(painter, node(0, 0, 40, 39, graphic=Graphic(sprite)))
    assert (picture.getpixel((30, 5)), picture.getpixel((3, 35))) == (RED, BLUE)
    assert picture.getpixel((9, 19)) == pytest.approx((128, 0, 128, 255), abs=2)


def test_a_turned_and_trimmed_frame_of_a_sheet_is_put_upright(painter):
    # Turned clockwise in the sheet, so what lies at the right there is the sprite's top.
    frame = Sprite("halves.png", "f", Size(10, 10), Rect(2, 0, 4, 3), rotated=True, offset=(5, 1))
    picture = draw(painter, node(0, 0, 10, 10, graphic=Graphic(frame)))
    assert (box_of(picture, BLUE), box_of(picture, RED)) == ((5, 1, 8, 3), (5, 3, 8, 5))


def test_pixel_art_stays_crisp(painter):
    crisp = Graphic(Sprite("halves.png", smooth=False))
    assert len(draw(painter, node(0, 0, 40, 40, graphic=crisp)).getcolors()) == 2
    assert len(draw(painter, node(0, 0, 40, 40, graphic=halves())).getcolors()) > 2


def test_rotation_and_mirroring(painter):
    turned = draw(painter, node(20, 10, 8, 4, turn=Affine.rotation(math.pi / 2), graphic=halves()))
    assert (box_of(turned, RED), box_of(turned, BLUE)) == ((16, 10, 20, 14), (16, 14, 20, 18))
    assert box_of(draw(painter, node(0, 0, 8, 4, graphic=halves(flip=(True, False)))), RED) == (4, 0, 8, 4)


def test_tint_and_the_ancestors_modulate_multiply(painter):
    child = node(0, 0, 8, 4, graphic=halves(tint=Color(0.5, 1, 1)))
    assert draw(painter, node(0, 0, 1, 1, child, modulate=Color(0.5, 1, 1, 0.5))).getpixel((1, 1)) == (64, 0, 0, 128)


def test_hidden_nodes_are_left_out_and_z_reorders(painter):
    top, under = node(0, 0, 9, 9, graphic=flat(RED), z=1), node(0, 0, 9, 9, graphic=flat(BLUE))
    hidden = node(0, 0, 1, 1, node(0, 0, 40, 40, graphic=flat(GREEN), z=2), shown=False)
    assert sorted(draw(painter, top, under, hidden).getcolors()) == [(81, RED), (1519, CLEAR)]


def test_clips_and_masks_nest(painter):
    disc = replace(flat(BLUE, radii=(10,) * 4), unseen="it is a mask")
    mask = node(10, 10, 20, 20, node(0, 0, 40, 40, graphic=flat(RED)), graphic=disc, clips="graphic")
    picture = draw(painter, node(0, 0, 20, 40, mask, clips="box"))
    assert picture.getbbox() == (10, 10, 20, 30)
    assert (picture.getpixel((11, 11))[3], picture.getpixel((19, 20))) == (0, RED)


def test_a_flat_panel_has_its_rim_and_corners(painter):
    panel = flat(RED, radii=(12, 0, 0, 0), edge=Border(1, 2, 3, 4), edge_color=Color(0, 0, 1))
    picture = draw(painter, node(0, 0, 40, 40, graphic=panel))
    assert box_of(picture, RED) == (1, 2, 37, 36)
    assert (picture.getpixel((1, 1))[3], picture.getpixel((39, 0))) == (0, BLUE)


def test_a_state_swaps_the_sprite(painter):
    button = node(0, 0, 12, 12, graphic=halves(), states={Field.PRESSED: Sprite("framed.png")})
    button.control = button
    assert draw(painter, button, state="pressed").getpixel((5, 5)) == GREEN
    assert draw(painter, button, state="hover") == draw(painter, button)


def test_the_art_of_a_hidden_empty_bar_is_drawn_whole(painter):
    bar = node(5, 5, 8, 4, graphic=halves(mode="filled", fill=Rect(0, 0, 0, 1), unseen="it is empty"), shown=False)
    assert box_of(painter.art(bar), BLUE) == (4, 0, 8, 4)
    assert painter.art(node(0, 0, 5, 5)) is None


def test_pending_sprites_show_and_missing_ones_are_named(painter):
    workspace = painter.project.workspace
    workspace.create("new.png", lambda: workspace.read("halves.png"))
    nodes = (node(0, 0, 8, 4, graphic=Graphic(Sprite(file))) for file in ("new.png", "gone.png"))
    assert draw(painter, *nodes).getpixel((0, 0)) == RED
    assert ["gone.png" in fault.message for fault in painter.gallery.diagnostics()] == [True]


def test_text_is_aligned_coloured_and_outlined(painter):
    label = Label("<color=#00FF00>I</color>", 20, Color(1, 0, 0), align="right", valign="bottom", markup="angle")
    plain = draw(painter, node(0, 0, 40, 40, label=label))
    left, top, right, bottom = plain.getbbox()
    assert 34 <= left < right <= 40
    assert (top, bottom) == pytest.approx((22, 36), abs=1.5)
    assert {color[:3] for _, color in plain.getcolors() if color[3]} == {GREEN[:3]}
    outlined = draw(painter, node(0, 0, 40, 40, label=replace(label, outline=Outline(Color(0, 0, 1), 3))))
    assert box_of(outlined, BLUE)[1] == pytest.approx(top - 3, abs=1)
    assert draw(painter, node(0, 0, 40, 40, label=label), text=False).getbbox() is None


def test_what_lies_behind_a_label_leaves_out_what_covers_it(painter):
    label = node(0, 0, 40, 40, label=Label("HHH", 40), modulate=Color(1, 1, 1, 0.5))
    root = node(0, 0, 40, 40, label, node(0, 0, 40, 40, graphic=flat(BLUE)), graphic=flat(RED))
    seen = [(member, color.a, image.getcolors()) for member, color, image in painter.behind_labels(root, root.rect)]
    assert seen == [(label, 0.5, [(1600, RED)])]


def test_chinese_is_drawn_in_a_system_font(painter):
    one, other, lacking = (draw(painter, node(0, 0, 40, 40, label=Label(text, 30))) for text in "一春\U0002a6d6")
    if one == lacking:
        pytest.skip("no Chinese font is installed")
    assert one.getbbox()[3] - one.getbbox()[1] < 8 < 20 < other.getbbox()[3] - other.getbbox()[1]


def test_a_bitmap_font_is_drawn_from_its_page(painter, tmp_path):
    glyph = "char id=55 x=4 y=0 width=4 height=4 xoffset=1 yoffset=2 xadvance=6 page=0"
    (tmp_path / "d.fnt").write_text(f'info size=8\ncommon lineHeight=8 base=6\npage id=0 file="halves.png"\n{glyph}\n')
    assert box_of(draw(painter, node(0, 0, 40, 40, label=Label("77", 16, font="d.fnt"))), BLUE) == (2, 4, 22, 12)


def test_best_fit_shrinks_wrapped_text_into_its_box():
    box, label = Rect(0, 0, 100, 40), Label("one two three four five six", 40, wraps=True, best_fit=True)
    block = typeset(label, box, STAND_IN)
    assert len(block.lines) == 2
    assert box.contains(block.rect)
    assert not box.contains(typeset(replace(label, font_size=block.size * 1.1, best_fit=False), box, STAND_IN).rect)


def test_a_vast_node_costs_only_what_shows_and_a_vast_picture_is_refused(painter):
    for turn in (None, Affine.rotation(0.001)):
        vast = node(-1e6, -1e6, 3e6, 3e6, turn=turn, graphic=halves(mode="tiled"), label=Label("x" * 9000, 1e5))
        assert draw(painter, vast).getbbox() == (0, 0, 40, 40)
    with pytest.raises(UipatchError, match="smaller scale"):
        draw(painter, scale=1000)


@pytest.mark.parametrize("seed", range(40))
def test_any_graphic_covers_its_transformed_box_and_no_more(painter, seed):
    pick = random.Random(seed)
    turn = Affine.rotation(pick.choice([0, pick.uniform(0, 7)]))
    turn @= Affine.scaling(*(pick.choice([-1, 1]) * pick.uniform(0.5, 2) for _ in "xy"))
    sprite = Sprite("framed.png", size=Size(12, 12), border=Border(*(pick.randrange(14) for _ in range(4))))
    graphic = Graphic(sprite, mode=pick.choice(["stretch", "sliced", "tiled", "cover"]), density=pick.uniform(0.3, 3))
    member = node(*(pick.uniform(10, 30) for _ in range(4)), turn=turn, graphic=graphic)
    alpha, to_node = draw(painter, member).getchannel("A"), member.transform.inverse()
    for x in range(40):
        for y in range(40):
            point = Rect(*to_node.point(x + 0.5, y + 0.5), 0, 0)
            if member.box.grown(-3).contains(point):
                assert alpha.getpixel((x, y)) == 255
            elif not member.box.grown(3).contains(point):
                assert alpha.getpixel((x, y)) == 0
