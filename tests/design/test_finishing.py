import io
import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from uipatch.design.finishing import bleed, file_stem, turn
from uipatch.design.png import encode_png
from uipatch.design.slicing import border_of, find_bands, shrink, stretch
from uipatch.model import Affine


def panel(width, height, rng):
    """Noisy corners, and edges that repeat along their length, with four different sizes."""
    left, top, right, bottom = rng.sample(range(3, 20), 4)
    noise = np.random.default_rng(rng.randrange(99)).integers(0, 256, (top + bottom + 1, left + right + 1, 4), np.uint8)
    noise[..., 3] = 255
    rows = [*range(top), *[top] * (height - top - bottom), *range(top + 1, top + bottom + 1)]
    columns = [*range(left), *[left] * (width - left - right), *range(left + 1, left + right + 1)]
    return Image.fromarray(noise[np.ix_(rows, columns)]), (left, top, right, bottom)


@pytest.mark.parametrize("seed", range(20))
def test_a_found_border_shrinks_the_art_and_rebuilds_it(seed):
    rng = random.Random(seed)
    image, edges = panel(rng.randrange(70, 200), rng.randrange(70, 200), rng)
    border = border_of(*find_bands([image]))
    assert border == tuple(edge + 1 for edge in edges)
    small = shrink(image, border)
    assert max(small.size) < 48
    assert stretch(small, border, image.size).tobytes() == image.tobytes()


def test_a_gradient_can_stretch_but_is_not_shrunk():
    image = Image.linear_gradient("L").resize((120, 200)).convert("RGBA")
    ImageDraw.Draw(image).rectangle((0, 0, 119, 199), outline="red", width=3)
    border = border_of(*find_bands([image]))
    assert border == (4, 4, 4, 4)
    assert shrink(image, border).size == (12, 200)


def test_a_picture_has_no_border():
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (40, 40, 4), np.uint8))
    assert find_bands([noise]) == (None, None)


def test_bleeding_leaves_no_dark_fringe_and_no_visible_change():
    image = Image.new("RGBA", (24, 24))
    ImageDraw.Draw(image).ellipse((6, 6, 17, 17), "white")
    bled = bleed(image)
    assert bled.convert("RGBa").tobytes() == image.convert("RGBa").tobytes()
    # Engines filter each channel on its own, without weighting by alpha.
    red, _, _, alpha = (np.asarray(band.resize((96, 96), Image.Resampling.BILINEAR)) for band in bled.split())
    assert red[alpha > 0].min() == 255


def test_a_quarter_turn_is_exact():
    image, _ = panel(70, 50, random.Random(0))
    assert turn(image, Affine(0, 1, -1, 0)).tobytes() == image.transpose(Image.Transpose.ROTATE_270).tobytes()


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "L"])
@pytest.mark.parametrize("size", [(1, 1), (1, 70), (70, 1), (700, 400)])
def test_pillow_reads_a_png_back_exactly(mode, size):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (size[1], size[0], 4), np.uint8))
    for image in (noise.convert(mode), panel(200, 200, random.Random(0))[0].resize(size).convert(mode)):
        assert Image.open(io.BytesIO(encode_png(image))).convert("RGBA").tobytes() == image.convert("RGBA").tobytes()


def test_a_png_of_tiled_art_stays_small():
    tile = np.random.default_rng(0).integers(0, 256, (32, 32, 4), np.uint8)
    assert len(encode_png(Image.fromarray(np.tile(tile, (20, 20, 1))))) < 640 * 640 * 4 / 10


def test_file_names_stay_readable():
    assert [file_stem(name) for name in ("按钮 拷贝 3", "a/b:c*", "..")] == ["按钮_拷贝_3", "a_b_c", "sprite"]
