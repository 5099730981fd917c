"""Makes a seeded reskin of any prefab, as an untidy designer might, and keeps what each layer was meant for.

It shares no code with the matcher. Each screen draws its own manner: how much moves, how layers are grouped, whether
words and shapes are kept, the scale, and whether the screen is a popup in a larger mock-up.
"""

import colorsys
import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image, ImageDraw, ImageEnhance, ImageOps

from sample_projects.maker.psd import Group, Layer, Pixels, Text, draw_text, write_psd
from uipatch.engines.protocol import Viewport
from uipatch.engines.registry import open_file
from uipatch.model import Field, Node, Rect
from uipatch.preview import Painter

WORDS = ("Claim", "Spring sale", "Go!", "Daily rewards", "1,250", "Level 12", "Back", "Limited offer", "x3", "Start")
FEWEST_PARTS, MOST_PARTS, LARGEST_SIDE = 4, 150, 2600

Part = tuple[str, str]
"""A node's path, and `image`, `text` or a state."""


@dataclass
class Truth:
    layers: dict[Part, set[int]] = field(default_factory=dict)
    """The ids of the layers that make each part."""
    moved: set[str] = field(default_factory=set)
    manner: str = ""


def reskin(prefab: Path, design: Path, seed: int) -> Truth | None:
    """Writes the design. None if the prefab shows too little or too much to count as a screen."""
    opened = open_file(prefab)
    root = opened.load(Viewport()).root
    parts = list(_shown_parts(root))
    content = Rect(0, 0, 0, 0)
    for node, _ in parts:
        content = content.union(node.rect)
    screen = root.rect if root.rect.intersection(content).area * 4 > content.area else content
    parts = [(node, role) for node, role in parts if screen.intersection(node.rect.grown(1)).area > 0]
    parts = [(node, role) for node, role in parts if max(node.rect.size) <= 1.5 * max(screen.size)]
    if not FEWEST_PARTS <= len(parts) <= MOST_PARTS or not 32 <= max(screen.size) <= LARGEST_SIDE:
        return None
    designer = _Designer(random.Random(f"{prefab.name} {seed}"), Painter(opened.project), screen)
    write_psd(design, designer.canvas, designer.draw(sorted(parts, key=lambda part: part[0].z)))
    return designer.truth


def _shown_parts(node: Node) -> Iterator[tuple[Node, str]]:
    graphic = node.graphic
    drawn = graphic and not graphic.unseen and graphic.tint.a > 0 and (graphic.sprite or graphic.plate)
    if drawn and Field.SPRITE in node.writable and min(node.rect.size) >= 4:
        yield node, "image"
    if node.label and node.label.text.strip() and Field.TEXT in node.writable and min(node.transform.scale) > 0.01:
        yield node, "text"
    for child in node.children:
        if child.shown and child.modulate.a > 0:
            yield from _shown_parts(child)


class _Designer:
    def __init__(self, dice: random.Random, painter: Painter, screen: Rect) -> None:
        self.dice, self.painter, self.ids = dice, painter, itertools.count(1)
        self.scale = dice.choice([1, 1, 2]) if max(screen.size) <= 1400 else 1
        self.restless = dice.choice([0.2, 0.5, 1.0])
        self.carries = dice.random() < 0.5
        self.grouping = dice.choice(["as the nodes", "flat", "at random"])
        self.keeps_shapes, self.keeps_words = dice.choice([0, 0.5, 1]), dice.choice([0, 0.5, 1])
        self.popup = dice.random() < 0.35
        margins = [round(dice.uniform(40, 400)) * self.popup for _ in range(4)]
        self.screen = Rect(margins[0], margins[1], screen.width * self.scale, screen.height * self.scale)
        self.canvas = round(self.screen.right + margins[2]), round(self.screen.bottom + margins[3])
        self.origin = screen.x, screen.y
        self.shifts: dict[Node, tuple[float, float]] = {}
        self.truth = Truth(manner=f"{self.scale}x, {self.grouping}, {self.restless:.0%} move{', popup' * self.popup}")

    def draw(self, parts: list[tuple[Node, str]]) -> list[Layer]:
        """Top first."""
        stack: list[tuple[Node | None, list[Layer]]] = []
        for node, role in parts:
            if self.dice.random() >= 0.1:
                rect = self._place(node)
                stack.append((node, self._image(node, rect) if role == "image" else [self._label(node, rect)]))
        for _ in range(max(1, round(len(stack) * self.dice.uniform(0.1, 0.3)))):
            stack.insert(self.dice.randint(min(1, len(stack)), len(stack)), (None, [self._decoy(stack)]))
        layers = self._grouped(stack, 1)
        if self.popup or self.dice.random() < 0.3:
            layers.insert(0, self._pixels(Image.new("RGBA", self.canvas, self._colour()), 0, 0))
        return layers[::-1]

    def _place(self, node: Node) -> Rect:
        """Moved and resized by up to a tenth of its size, perhaps on top of what its parent moved."""
        rect = node.rect
        dx, dy = next((self.shifts[above] for above in node.lineage() if above in self.shifts), (0, 0))
        width, height = rect.size
        fills_screen = width * height * self.scale**2 >= 0.95 * self.screen.area
        if not fills_screen and self.dice.random() < self.restless:
            dx, dy = dx + width * self._tenth(), dy + height * self._tenth()
            width, height = width * (1 + self._tenth()), height * (1 + self._tenth())
        if self.carries:
            self.shifts[node] = dx, dy
        if (dx, dy) != (0, 0):
            self.truth.moved.add(node.path)
        x, y = rect.centre[0] + dx - width / 2 - self.origin[0], rect.centre[1] + dy - height / 2 - self.origin[1]
        return Rect(*(value * self.scale for value in (x, y, width, height))).moved(self.screen.x, self.screen.y)

    def _image(self, node: Node, rect: Rect) -> list[Layer]:
        """Bottom first."""
        size = max(2, round(rect.width)), max(2, round(rect.height))
        old = (
            self.painter.art(node, scale=min(1, 256 / max(node.rect.size)))
            if self.dice.random() < self.keeps_shapes
            else None
        )
        art = (
            self._recoloured(old).resize(size)
            if old and old.getchannel("A").getextrema()[1] > 64
            else self._shape(size)
        )
        x, y = round(rect.x), round(rect.y)
        layers: list[Layer] = list(self._pieces(art, x, y))
        self.truth.layers[node.path, "image"] = {layer.id for layer in layers}
        if len(layers) > 1 and self.dice.random() < 0.6:
            layers = [self._group(layers)]
        if node.control and Field.PRESSED in node.control.states and Field.PRESSED in node.control.writable:
            pressed = self._pixels(ImageEnhance.Brightness(art).enhance(0.6), x, y, visible=False)
            self.truth.layers[node.path, "pressed"] = {pressed.id}
            layers.insert(0, pressed)
        return layers

    def _pieces(self, art: Image.Image, x: int, y: int) -> Iterator[Pixels]:
        """A quarter of the sprites come in several layers."""
        left, top, right, bottom = art.getbbox() or (0, 0, *art.size)
        art, x, y = art.crop((left, top, right, bottom)), x + left, y + top
        width, height = art.size
        manner = self.dice.choice(["strips", "gloss", "inset", "shadow"]) if min(art.size) >= 16 else None
        manner = manner if self.dice.random() < 0.25 else None
        if manner == "strips":
            cuts = [0, *sorted(self.dice.sample(range(width // 5, width * 4 // 5), self.dice.randint(1, 2))), width]
            for start, end in itertools.pairwise(cuts):
                if (strip := art.crop((start, 0, end, height))).getbbox():
                    yield self._pixels(strip, x + start, y)
            return
        if manner == "shadow":
            shade = Image.new("RGBA", art.size, "black")
            shade.putalpha(art.getchannel("A").point(lambda alpha: alpha // 2))
            yield self._pixels(shade, x + min(3, width // 16), y + min(4, height // 16))
        yield self._pixels(art, x, y)
        if manner == "gloss":
            gloss = Image.new("RGBA", (width - width // 8 * 2, height // 3), (255, 255, 255, 70))
            yield self._pixels(gloss, x + width // 8, y + height // 10)
        if manner == "inset":
            rim = max(1, round(min(art.size) * self.dice.uniform(0.04, 0.2)))
            yield self._pixels(self._shape((width - 2 * rim, height - 2 * rim)), x + rim, y + rim)

    def _label(self, node: Node, rect: Rect) -> Text:
        label = node.label
        same = (
            self.dice.random() < self.keeps_words
            and label.text.isascii()
            and label.text.replace("\n", "").isprintable()
        )
        words = "\n".join(line[:40] for line in label.text.strip().split("\n")[:3]) if same else self.dice.choice(WORDS)
        size = max(6, min(200, label.font_size * node.transform.scale[1] * self.scale * (1 + self._tenth())))
        align = label.align.replace("justify", "left")
        layer = Text(self._name(), words, 0, 0, size, self._colour()[:3], align, id=next(self.ids))
        ink = draw_text(layer)
        across = {"left": 0, "center": 0.5, "right": 1}[align]
        down = {"top": 0, "middle": 0.5, "bottom": 1}[label.valign]
        layer.x = rect.x + (rect.width - ink.image.width) * across - ink.x
        layer.y = rect.y + (rect.height - ink.image.height) * down - ink.y
        self.truth.layers[node.path, "text"] = {layer.id}
        return layer

    def _decoy(self, stack: list[tuple[Node | None, list[Layer]]]) -> Layer:
        """A new ornament, a note, or a hidden or stray copy of something real."""
        x, y = (round(self.dice.uniform(0, side * 0.9)) for side in self.canvas)
        real = [layer for node, layers in stack for layer in layers if node and isinstance(layer, Pixels)]
        kind = self.dice.choice(["ornament", "ornament", "note", "hidden copy", "stray copy"] if real else ["note"])
        if kind == "note":
            return Text(
                self._name(), self.dice.choice(WORDS), x, y, self.dice.randint(14, 36) * self.scale, id=next(self.ids)
            )
        if kind == "ornament":
            size = [max(4, round(self.dice.uniform(0.03, 0.2) * max(self.screen.size))) for _ in "xy"]
            return self._pixels(self._shape((size[0], size[1])), x, y)
        model = self.dice.choice(real)
        if kind == "hidden copy":
            return self._pixels(self._recoloured(model.image), model.x + 2, model.y + 1, visible=False)
        return self._pixels(self._shape((min(model.image.width, 400), min(model.image.height, 400))), x, y)

    def _grouped(self, stack: list[tuple[Node | None, list[Layer]]], depth: int) -> list[Layer]:
        """Bottom first. Groups never change the order of drawing."""
        if self.grouping == "flat" or depth > (6 if self.grouping == "as the nodes" else 2):
            return [*layers for _, layers in stack]
        keys, key = [], object()
        for node, _ in stack:
            lineage = list(node.lineage())[::-1] if node else []
            if self.grouping == "at random":
                key = object() if self.dice.random() < 0.2 * depth else key
            elif node:
                key = lineage[depth] if depth < len(lineage) else object()
            keys.append(key)
        result: list[Layer] = []
        for _, run in itertools.groupby(zip(keys, stack, strict=True), key=lambda pair: pair[0]):
            members = [member for _, member in run]
            result += [self._group(self._grouped(members, depth + 1))] if len(members) > 1 else members[0][1]
        return result

    def _group(self, layers: list[Layer]) -> Group:
        return Group(f"组 {self.dice.randint(1, 40)}", layers[::-1], id=next(self.ids))

    def _pixels(self, image: Image.Image, x: int, y: int, visible: bool = True) -> Pixels:
        left, top, *_ = box = image.getbbox() or (0, 0, *image.size)
        return Pixels(self._name(), image.crop(box), x + left, y + top, visible=visible, id=next(self.ids))

    def _shape(self, size: tuple[int, int]) -> Image.Image:
        image, (right, bottom) = Image.new("RGBA", size), (size[0] - 1, size[1] - 1)
        pen, corner = ImageDraw.Draw(image), min(size) // self.dice.choice([2, 4, 8, 1000])
        if max(size) < 300 and self.dice.random() < 0.3:
            pen.ellipse((0, 0, right, bottom), self._colour())
        else:
            pen.rounded_rectangle(
                (0, 0, right, bottom), min(corner, 40), self._colour(), self._colour(), min(size) // 24
            )
        return image

    def _recoloured(self, image: Image.Image) -> Image.Image:
        result = ImageOps.colorize(image.convert("L"), "black", "white", self._colour()[:3]).convert("RGBA")
        result.putalpha(image.getchannel("A"))
        return result

    def _colour(self) -> tuple[int, ...]:
        channels = colorsys.hsv_to_rgb(self.dice.random(), self.dice.uniform(0.3, 0.9), self.dice.uniform(0.5, 1))
        return (*(round(channel * 255) for channel in channels), 255)

    def _name(self) -> str:
        return f"图层 {self.dice.randint(1, 30)}" + self.dice.choice(["", " 拷贝", f" 拷贝 {self.dice.randint(2, 5)}"])

    def _tenth(self) -> float:
        return self.dice.uniform(-0.1, 0.1)
