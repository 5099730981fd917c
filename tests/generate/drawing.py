"""Small designs for generation, with no names that say anything unless a test gives one."""

import itertools

import numpy as np
from PIL import Image, ImageDraw

import uipatch
from sample_projects.maker.psd import Group, Pixels, Text, write_psd
from uipatch.design import open_design

SCREEN = (640, 480)
_numbers = itertools.count(1)


def plate(x, y, width, height, color="#3366aa", name=None, **options):
    image = Image.new("RGBA", (width, height))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, width - 1, height - 1), min(8, height // 3), color, "#101018")
    return Pixels(name or f"Layer {next(_numbers)}", image, x, y, **options)


def disc(x, y, side, color="#ffcc00", name=None, **options):
    image = Image.new("RGBA", (side, side))
    ImageDraw.Draw(image).ellipse((0, 0, side - 1, side - 1), color, "#101018")
    return Pixels(name or f"Layer {next(_numbers)}", image, x, y, **options)


def backdrop():
    return Pixels("Layer 0", Image.new("RGBA", SCREEN, "#202838"))


def words(text, x, y, size=18, align="center", **options):
    return Text(text, text, x, y, size=size, align=align, **options)


def group(*layers, name=None, **options):
    """Top first."""
    return Group(name or f"Group {next(_numbers)}", layers, **options)


def button(text, x, y, *hidden, color="#3366aa", name=None):
    faces = [plate(x, y, 140, 44, other, visible=False) for other in hidden]
    return group(words(text, x + 70, y + 28), *faces, plate(x, y, 140, 44, color), name=name)


def card(x, y, color, price, *extras):
    return [*extras, words(price, x + 45, y + 100), disc(x + 20, y + 14, 50, color), plate(x, y, 90, 110, "#556677")]


def design(folder, *layers, name="design.psd", size=SCREEN):
    write_psd(folder / name, size, layers)
    return folder / name


def flat(parts):
    return [member for part in parts for member in (part, *flat(part.get("parts", [])))]


def of_kind(result, kind):
    return [part for part in flat(result.ir["parts"]) if part["kind"] == kind]


def share_off(prefab, psd):
    """Of the pixels outside text, between the prefab's preview and the design."""
    with open_design(psd) as opened:
        wanted = opened.render()
        boxes = [layer.rect.grown(8) for layer in opened.root.walk() if layer.type and layer.visible]
    shown = uipatch.render(prefab, canvas=wanted.size).image
    a, b = (np.asarray(image.convert("RGBa"), int) for image in (shown, wanted))
    wrong = np.abs(a - b).max(axis=2) > 16
    for left, top, right, bottom in (map(int, box.edges) for box in boxes):
        wrong[max(0, top) : max(0, bottom), max(0, left) : max(0, right)] = False
    return wrong.mean()
