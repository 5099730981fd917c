"""A type layer as a live label, placed so that its words stand where the design's do."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from uipatch.engines.fonts import STAND_IN, Font
from uipatch.generate.cuts import enclosing
from uipatch.model import Affine, Align, Label, Layer, Outline, Rect, Shadow, TextRun, TypeSetting
from uipatch.model.paths import fold
from uipatch_assemblers.text import ALIGN_SHARE

# In ems, for the fonts that a design names and the project does not have.
_CAP_HEIGHT, _IDEOGRAPH_HEIGHT, _DESCENDER = 0.73, 0.86, 0.21
_WIDER_THAN_DESIGNED = 1.06
_SMALLEST_SHARE = 0.7


def can_be_live(layer: Layer) -> bool:
    """Not if it is a symbol that an engine's font would lack, or is vertical, turned, bent or spaced out."""
    setting = layer.type
    if setting is None or setting.main_run is None or setting.vertical or layer.rect.empty:
        return False
    if not any(c.isalnum() or (c.isascii() and c.isprintable() and c != " ") for c in setting.text):
        return False
    tallest = max(run.size for run in setting.runs)
    if setting.box or "\n" in setting.text.strip():
        return True
    return layer.rect.height <= 1.6 * tallest + 2 and layer.rect.width <= 2 * tallest * STAND_IN.width(setting.text)


@dataclass(frozen=True)
class Words:
    """A type layer, and the map from the design to the prefab."""

    layer: Layer
    frame: Affine
    opacity: float = 1.0
    """The most that its groups let through."""

    @property
    def setting(self) -> TypeSetting:
        assert self.layer.type is not None
        return self.layer.type

    @property
    def ink(self) -> Rect:
        return self.frame.bounds(self.layer.rect)

    @property
    def text(self) -> str:
        return self.setting.text.strip("\n").rstrip()

    @property
    def run(self) -> TextRun:
        return self.setting.main_run or self.setting.runs[0]

    @property
    def size(self) -> float:
        return max(1.0, self.run.size * self.frame.a)

    @property
    def baseline(self) -> float:
        """Of the first line."""
        if self.setting.box is None and not self.setting.text.startswith("\n"):
            stated = self.frame.point(*self.setting.anchor)[1]
            if self.ink.y <= stated <= self.ink.y + 1.3 * self.size:
                return stated
        wide = re.search("[\u2e80-\ud7ff]", self.text.partition("\n")[0])
        return self.ink.y + self.size * (_IDEOGRAPH_HEIGHT if wide else _CAP_HEIGHT)

    @property
    def last_baseline(self) -> float:
        hangs = re.search("[gjpqy,;()\u2e80-\ud7ff]", self.text.rpartition("\n")[2][-40:])
        return self.ink.bottom - (self.size * _DESCENDER if hangs else 0)


class Typesetter:
    def __init__(self, fonts: Mapping[str, str], metrics: Callable[[str | None], Font]) -> None:
        self._fonts, self._metrics = fonts, metrics
        self.unmapped: set[str] = set()
        """The design's fonts that the project's settings do not list."""

    def set(self, variants: Sequence[Words], plate: Rect | None, align: Align | None) -> tuple[Rect, list[Label]]:
        """One rectangle, and a label in it for each cell's layer. `plate` is the art that the words lie on."""
        first = variants[0]
        align = align or _alignment(variants, plate)
        file = self._font_file(first)
        font = self._metrics(file)
        wraps = any(_wraps(words, font) for words in variants)
        shrink = 1.0 if file or wraps else min(_fitting(words, font) for words in variants)
        size = max(1, round(first.size * shrink))
        box = enclosing(words.ink for words in variants)
        if wraps and first.setting.box:
            box = first.frame.bounds(first.setting.box)
        else:
            needed = max(font.width(line) * size for words in variants for line in words.text.split("\n"))
            edge = first.ink.x + first.ink.width * ALIGN_SHARE[align]
            width = max(box.width, needed) + 2
            box = Rect(edge - width * ALIGN_SHARE[align], 0, width, 0)
        lines = max(len(font.wrap(words.text, box.width / size if wraps else None)) for words in variants)
        step = _line_step(first, font, wraps)
        height = (font.ascent + font.descent) * size + (lines - 1) * (step or font.line_height * size)
        rect = Rect(round(box.x), round(first.baseline - font.ascent * size), math.ceil(box.width), math.ceil(height))
        return rect, [
            Label(
                words.text,
                max(1, round(words.size * shrink)),
                words.run.color._replace(a=min(words.run.color.a, words.opacity)),
                file,
                align,
                "top" if lines > 1 or wraps else "middle",
                *_effects(words),
                line_height=step,
                wraps=wraps,
            )
            for words in variants
        ]

    def _font_file(self, words: Words) -> str | None:
        name = words.run.font
        if fold(name) not in self._fonts:
            self.unmapped.add(name)
        return self._fonts.get(fold(name))


def _alignment(variants: Sequence[Words], plate: Rect | None) -> Align:
    """Designers leave one line at left and centre it by eye, so where it sits says more than its setting."""
    first = variants[0]
    stated: Align = "left" if first.setting.align == "justify" else first.setting.align
    if any("\n" in words.text or words.ink.height > 1.6 * words.size for words in variants):
        return stated

    def spread(align: Align) -> float:
        edges = [words.ink.x + words.ink.width * ALIGN_SHARE[align] for words in variants]
        return max(edges) - min(edges)

    choices: tuple[Align, ...] = ("left", "center", "right")
    if spread(steadiest := min(choices, key=spread)) + 2 < spread(stated):
        return steadiest
    centred = plate and abs(first.ink.centre[0] - plate.centre[0]) <= max(2, 0.03 * plate.width)
    return "center" if centred and spread("center") <= spread(stated) + 2 else stated


def _wraps(words: Words, font: Font) -> bool:
    """Whether the design breaks lines of its own."""
    if words.setting.box is None or words.ink.height <= 1.6 * words.size:
        return False
    width = words.setting.box.width * words.frame.a
    return "\n" not in words.text or any(font.width(line) * words.size > width for line in words.text.split("\n"))


def _fitting(words: Words, font: Font) -> float:
    """How much smaller a stand-in font has to be, so as not to run into the neighbours."""
    needed = max(font.width(line) for line in words.text.split("\n")) * words.size
    allowed = words.ink.width * _WIDER_THAN_DESIGNED + 0.4 * words.size
    return max(_SMALLEST_SHARE, min(1.0, allowed / max(1.0, needed)))


def _line_step(words: Words, font: Font, wraps: bool) -> float | None:
    width = words.setting.box.width * words.frame.a / words.size if wraps and words.setting.box else None
    gaps = len(font.wrap(words.text, width)) - 1
    return max(words.size, round((words.last_baseline - words.baseline) / gaps)) if gaps else None


def _effects(words: Words) -> tuple[Outline | None, Shadow | None]:
    outline, shadow, scale = words.setting.outline, words.setting.shadow, words.frame.a
    return (
        outline and Outline(outline.color, round(outline.width * scale, 2)),
        shadow and Shadow(shadow.color, *(round(length * scale, 2) + 0 for length in shadow[1:])),
    )
