"""From cut pixels to a sprite file. Images are RGBA with straight alpha."""

import math
import re
import unicodedata

import numpy as np
from PIL import Image

from uipatch.model import Affine, Rect

# Bilinear filtering reads one pixel out; block compression and the first mip levels read a few more.
_BLEED_PIXELS = 4
_LONGEST_NAME = 40


def reframe(image: Image.Image, box: Rect, frame: Rect) -> Image.Image:
    """The image, which lies at `box`, padded or cropped to `frame`."""
    x, y = round(frame.x - box.x), round(frame.y - box.y)
    return image.crop((x, y, x + max(1, round(frame.width)), y + max(1, round(frame.height))))


def resize(image: Image.Image, width: float, height: float) -> Image.Image:
    size = max(1, round(width)), max(1, round(height))
    # Lanczos rings round hard edges, which would widen a 9-slice's borders and halo flat art.
    shrinks = size[0] < image.width
    return image.resize(size, Image.Resampling.HAMMING if shrinks else Image.Resampling.BICUBIC)


def turn(image: Image.Image, rotation: Affine) -> Image.Image:
    """The image rotated or mirrored about its centre, uncropped."""
    inverse = rotation.inverse() or Affine()
    _, _, width, height = (math.ceil(value - 1e-3) for value in rotation.bounds(Rect(0, 0, *image.size)))
    m = Affine.translation(image.width / 2, image.height / 2) @ inverse @ Affine.translation(-width / 2, -height / 2)
    square = min(abs(m.a), abs(m.b)) < 1e-4
    resample = Image.Resampling.NEAREST if square else Image.Resampling.BICUBIC
    return image.transform((width, height), Image.Transform.AFFINE, (m.a, m.c, m.tx, m.b, m.d, m.ty), resample)


def bleed(image: Image.Image) -> Image.Image:
    """Give transparent pixels near the art their neighbour's colour, so that filtering shows no dark fringe."""
    if image.getchannel("A").getextrema()[0]:
        return image
    pixels = np.array(image)
    packed = pixels.view("<u4")[..., 0]
    known = pixels[..., 3] > 0
    packed[~known] = 0
    everything, head, tail = slice(None), slice(None, -1), slice(1, None)
    neighbours = [
        ((everything, head), (everything, tail)),
        ((everything, tail), (everything, head)),
        ((head, everything), (tail, everything)),
        ((tail, everything), (head, everything)),
    ]
    for here, there in neighbours * _BLEED_PIXELS:
        reached = known[there] > known[here]
        packed[here][reached] = packed[there][reached] & 0x00FFFFFF
        known[here] |= reached
    return Image.fromarray(pixels)


def file_stem(name: str) -> str:
    """Letters and digits of any script, joined by `_`. With a suffix such as `_1a2b`, it is legal everywhere."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name))
    return "_".join(words)[:_LONGEST_NAME].rstrip("_") or "sprite"
