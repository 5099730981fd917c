"""Where a label's words go: its lines, their size and their places. Lengths are in the node's units."""

import re
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from uipatch.engines.fonts import Font
from uipatch.model import Color, Label, Rect

# Each gives unparsed words, a closing slash, a name and a value.
_TAGS = {
    "angle": re.compile(r"(?is)<noparse>(.*?)(?:</noparse>|\Z)|<(/?)([A-Z][\w-]*|(?=#))(?:[ =]?([^<>]*))>"),
    "bracket": re.compile(r"()\[(/?)([a-z_]+)(?:[ =]([^\[\]]*))?\]"),
}
_CHARACTERS = {"br": "\n", "lb": "[", "rb": "]"}
_SHARE = {"left": 0, "justify": 0, "top": 0, "center": 0.5, "middle": 0.5, "right": 1, "bottom": 1}
_FIT_STEP = 0.95
_FIT_TRIES = 40


class Line(NamedTuple):
    text: str
    colors: tuple[Color, ...]
    """One for each character."""
    x: float
    baseline: float
    width: float


@dataclass(frozen=True)
class Block:
    lines: tuple[Line, ...]
    size: float
    """The font size, after best fit."""
    rect: Rect


def typeset(label: Label, node_box: Rect, font: Font) -> Block:
    box, (text, colors) = label.box or node_box, _without_markup(label)
    block = _block(text, colors, label, box, font, 1.0)
    for tries in range(1, _FIT_TRIES) if label.best_fit and not box.empty else ():
        if box.grown(0.5).contains(block.rect):
            break
        block = _block(text, colors, label, box, font, _FIT_STEP**tries)
    return block


def _block(text: str, colors: list[Color], label: Label, box: Rect, font: Font, shrink: float) -> Block:
    size = label.font_size * shrink
    rows = font.wrap(text, box.width / size if label.wraps and size > 0 and box.width > 0 else None)
    step = label.line_height * shrink if label.line_height else font.line_height * size
    height = (font.ascent + font.descent) * size
    top = box.y + (box.height - height - (len(rows) - 1) * step) * _SHARE[label.valign]
    lines, start = [], 0
    for index, row in enumerate(rows):
        start, width = text.index(row, start), font.width(row) * size
        x, baseline = box.x + (box.width - width) * _SHARE[label.align], top + index * step + font.ascent * size
        lines.append(Line(row, tuple(colors[start : start + len(row)]), x, baseline, width))
        start += len(row)
    boxes = (Rect(line.x, line.baseline - font.ascent * size, line.width, height) for line in lines)
    return Block(tuple(lines), size, reduce(Rect.union, boxes))


def shown_words(label: Label) -> str:
    return _without_markup(label)[0]


def _without_markup(label: Label) -> tuple[str, list[Color]]:
    """The words that show, and each character's colour. Of all tags, only colours, breaks and escapes count."""
    source = label.text.replace("\r\n", "\n").replace("\t", " ")
    if label.markup is None:
        return source, [label.color] * len(source)
    parts = _TAGS[label.markup].split(source)
    text, colors, open_colors = [parts[0]], [label.color] * len(parts[0]), [label.color]
    for unparsed, closes, name, value, words in zip(*(parts[index::5] for index in range(1, 6)), strict=True):
        if name is not None and name.lower() in ("color", ""):
            if not closes:
                open_colors.append(_color(value or "", open_colors[-1]))
            elif len(open_colors) > 1:
                open_colors.pop()
        shown = (unparsed if name is None else _CHARACTERS.get(name.lower(), "")) + words
        text.append(shown)
        colors += [open_colors[-1]] * len(shown)
    return "".join(text), colors


def _color(value: str, current: Color) -> Color:
    try:
        color = Color.parse(value.strip("\"' "))
    except ValueError:
        return current
    return color._replace(a=color.a * current.a)
