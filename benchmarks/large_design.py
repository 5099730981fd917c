"""A generated design as heavy as a studio's: 2560 x 1440, 356 layers in 17 groups, 184 MB."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.inputs import write_design
from sample_projects.maker.psd import DropShadow, Group, Pixels, Stroke, Text

SIZE = 2560, 1440


def write_large_design(path: Path, revised: bool = False) -> None:
    """The groups are "Panel 16" to "Panel 1", then "Background". The revision repaints one icon."""
    random = np.random.default_rng(1)
    panels = [_panel(number, random) for number in range(16)]
    scenery = [Pixels(f"Scenery {number}", _painted((2560, 720), random, 200), 0, 360 * number) for number in range(3)]
    layers = [*reversed(panels), Group("Background", [*scenery, Pixels("Sky", _painted(SIZE, random, 0))])]
    if revised:
        next(layer for layer in panels[-1].children if layer.name == "Icon 0").image = _painted((120, 120), random, 60)
    write_design(path, SIZE, layers)


def _panel(number: int, random: np.random.Generator) -> Group:
    x, y = 40 + number % 4 * 490, 30 + number // 4 * 200
    layers = [Pixels("Plate", _painted((1000, 760), random, 40), x, y, effects=[DropShadow(), Stroke("#201810", 4)])]
    for card in range(6):
        left, top = x + 30 + card % 3 * 320, y + 50 + card // 3 * 350
        layers += [
            Pixels(f"Card {card}", _painted((300, 330), random, 24), left, top, effects=[DropShadow()]),
            Pixels(f"Art {card}", _painted((560, 460), random, 0), left - 130, top - 65, clipped=True, opacity=0.8),
            Pixels(f"Icon {card}", _painted((120, 120), random, 60), left + 90, top + 60, effects=[Stroke("white", 3)]),
        ]
    layers += [Text(f"Label {line}", f"Reward {line}", x + 40 + 300 * line, y + 40, size=32) for line in range(3)]
    return Group(f"Panel {number + 1}", layers[::-1])


def _painted(size: tuple[int, int], random: np.random.Generator, corner: int) -> Image.Image:
    """Soft colour with a fine grain, which packs as badly as painted art does."""
    wash = Image.fromarray(random.integers(20, 230, (4, 4, 3), np.uint8)).resize(size, Image.Resampling.BICUBIC)
    image = Image.fromarray(np.asarray(wash).clip(0, 250) + random.integers(0, 6, (size[1], size[0], 3), np.uint8))
    shape = Image.new("L", (2 * size[0], 2 * size[1]))
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, shape.width - 1, shape.height - 1), 2 * corner, 255)
    image.putalpha(shape.reduce(2))
    return image
