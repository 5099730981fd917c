"""Makes a design and a blueprint for any prefab, from what `inspect` says of it."""

import json
import random
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image, ImageDraw

import uipatch
from sample_projects.maker.psd import Pixels, Stroke, Text, write_psd
from uipatch.model import Field

PREFAB_SUFFIXES = (".prefab", ".unity", ".tscn", ".scene", ".fire", ".csd")
WORDS = ("新春大礼包", 'Say "hi": 50% #1', "two\nlines", "back\\slash & <tag>", "00", " it's [new] ")
_LARGEST_CANVAS = 4096


@dataclass
class Generated:
    blueprint: Path
    images: list = field(default_factory=list)
    words: dict = field(default_factory=dict)
    moved: dict = field(default_factory=dict)
    """By node path: the rectangle that `layout` should give."""


def prefabs(folder):
    return sorted(path for path in folder.rglob("*") if path.suffix in PREFAB_SUFFIXES and path.is_file())


def plate(width, height, colour):
    """A rounded plate with a rim, which can be 9-sliced."""
    image = Image.new("RGBA", (width, height))
    radius = min(width, height) // 4
    ImageDraw.Draw(image).rounded_rectangle((0, 0, width - 1, height - 1), radius, colour, "white", radius // 4)
    return image


def generate(prefab, folder, seed=0, most=4, layout=True, in_place=False):
    """None if the prefab has neither an image nor a label. Each seed picks the same nodes and draws them anew."""
    root = uipatch.inspect(prefab).root
    pick, paint = random.Random(prefab.name), random.Random(seed)
    images, labels = (
        pick.sample(found, min(most, len(found)))
        for found in ([node for node in root.walk() if name in node.writable] for name in (Field.SPRITE, Field.TEXT))
    )
    if not images and not labels:
        return None
    result, layers, pieces, controls = Generated(folder / "generated.yaml"), [], [], set()

    def layer(node, name, moved=0):
        x, y = (round(max(-8000, min(8000, value))) + moved for value in node.rect[:2])
        width, height = (max(8, min(300, round(side))) + moved for side in node.rect.size)
        colour = tuple(paint.randrange(40, 220) for _ in range(3))
        layers.append(Pixels(name, plate(width, height, colour), x, y, visible=name.startswith("art")))
        return x, y, width, height

    movable = [node for node in images if layout and _moves_freely(node)][:1]
    for index, node in enumerate(images):
        rect = layer(node, f"art {index}", 6 if node in movable else 0)
        piece = {"source": f"art {index}", "target": node.path, "assembler": ["image"]}
        if node in movable:
            piece["assembler"].append("layout")
            result.moved[node.path] = rect
        if node.control and Field.PRESSED in node.control.writable and node.control not in controls:
            controls.add(node.control)
            layer(node, f"pressed {index}", 6 if node in movable else 0)
            piece["states"] = {"pressed": f"pressed {index}"}
        pieces.append(piece)
        result.images.append(node.path)
    for index, node in enumerate(labels):
        words = result.words[node.path] = WORDS[(index + seed + pick.randrange(6)) % len(WORDS)]
        effects = [Stroke(size=2, color="navy")] if index == 0 else []
        layers.append(Text(f"text {index}", words, 20, 40, 18 + seed, (250, 200, 40 + seed), "center", effects=effects))
        pieces.append({"source": f"text {index}", "target": node.path, "assembler": "text", "content": "design"})

    canvas = [max(1, min(_LARGEST_CANVAS, round(side))) for side in root.rect.size]
    write_psd(folder / "generated.psd", canvas, layers)
    # Origin at the root's top left, whatever size the root takes.
    blueprint = {"version": 1, "reference": str(prefab), "design": "generated.psd", "frame": {"scale": 1}}
    blueprint |= {"output": str(prefab)} if in_place else {}
    result.blueprint.write_text(json.dumps(blueprint | {"pieces": pieces}, indent=1, ensure_ascii=False), "utf-8")
    return result


def _moves_freely(node):
    upright = node.transform.a > 0 and node.transform.d > 0 and abs(node.transform.b) < 1e-6
    free = {Field.POSITION, Field.SIZE}
    return node.parent and upright and free <= node.writable and not free & node.limits.keys()
