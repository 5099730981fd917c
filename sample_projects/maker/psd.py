"""A small writer of layered 8-bit RGB Photoshop files, for sample designs, tests and benchmarks.

Layers are listed top first, as in Photoshop's panel. Lengths are pixels from the canvas's top left, colours are
whatever Pillow accepts, and opacities run from 0 to 1. The same layers give the same bytes.
"""

import itertools
import struct
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont
from psd_tools.compression import compress
from psd_tools.constants import BlendMode, Compression

from sample_projects.maker.psd_data import (
    Color,
    ColorOverlay,
    DropShadow,
    Effect,
    InnerShadow,
    OuterGlow,
    Run,
    Stroke,
    artboard_block,
    effects_block,
    line_height,
    type_block,
    unicode,
    utf16,
)

__all__ = [
    "ColorOverlay",
    "DropShadow",
    "Group",
    "InnerShadow",
    "Layer",
    "Mask",
    "OuterGlow",
    "Pixels",
    "Run",
    "Stroke",
    "Text",
    "draw_text",
    "write_psd",
]


class Mask(NamedTuple):
    image: Image.Image
    """Greyscale: white shows the layer."""
    x: int = 0
    y: int = 0
    outside: int = 0
    """The mask's value beyond its image: 0 or 255."""


@dataclass
class Layer:
    name: str
    _: KW_ONLY
    visible: bool = True
    opacity: float = 1.0
    fill: float = 1.0
    blend: str = "normal"
    """A name from psd-tools' `BlendMode`, such as "multiply" or "linear_dodge"."""
    clipped: bool = False
    mask: Mask | None = None
    effects: Sequence[Effect] = ()
    id: int | None = None
    """Left out, it is the lowest free number, counting from the bottom layer."""


@dataclass
class Pixels(Layer):
    image: Image.Image
    x: int = 0
    y: int = 0


@dataclass
class Text(Layer):
    """A type layer. Its pixels are drawn with Pillow's built-in font, whatever `font` names."""

    text: str
    x: float = 0
    y: float = 0
    """Where the first baseline meets the alignment edge; with `box`, the box's top left."""
    size: float = 24
    """As stored: the glyphs are `size * scale` high."""
    color: Color = "white"
    align: Literal["left", "center", "right"] = "left"
    font: str = "Aileron-Regular"
    box: tuple[float, float] | None = None
    """A paragraph box's width and height, before `scale`. Lines break only at line feeds."""
    scale: float = 1.0
    runs: Sequence[Run] = ()
    """Parts that spell `text` between them, where its style is mixed."""

    def styled_runs(self) -> list[Run]:
        runs = self.runs or [Run(self.text)]
        return [Run(r.text, r.size or self.size, r.color or self.color, r.font or self.font) for r in runs]


@dataclass
class Group(Layer):
    children: Sequence[Layer]
    _: KW_ONLY
    blend: str = "pass_through"
    artboard: tuple[int, int, int, int] | None = None
    """Its left, top, right and bottom, if it is one."""


def write_psd(
    path: Path,
    size: tuple[int, int],
    layers: Sequence[Layer],
    merged: Image.Image | None = None,
    compression: Compression = Compression.RLE,
) -> None:
    """Without `merged`, the file is as Photoshop saves it with "maximize compatibility" off: a flat white image."""
    entries = list(_bottom_first(layers))
    taken = {layer.id for layer, _ in entries}
    free_ids = (number for number in itertools.count(1) if number not in taken)
    records = [_record(layer, section, layer.id or next(free_ids), compression) for layer, section in entries]

    flat = merged or Image.new("RGB", size, "white")
    has_alpha = flat.mode == "RGBA"
    planes = _on_white(flat).split() + ((flat.getchannel("A"),) if has_alpha else ())
    # A negative count says that the merged image's fourth channel is its transparency.
    count = struct.pack(">h", -len(records) if has_alpha else len(records))
    layer_info = b"".join([count, *(record for record, _ in records), *(pixels for _, pixels in records)])
    version_info = struct.pack(">I?", 1, merged is not None) + unicode("uipatch") * 2 + struct.pack(">I", 1)
    sections = [
        struct.pack(">4sH6xHIIHH", b"8BPS", 1, len(planes), size[1], size[0], 8, 3),
        _sized(b""),
        _sized(struct.pack(">4sHHI", b"8BIM", 1057, 0, len(version_info)) + _padded(version_info, 2)),
        _sized(_sized(_padded(layer_info, 4)) + _sized(b"")),
        _channel(b"".join(plane.tobytes() for plane in planes), (size[0], size[1] * len(planes)), Compression.RLE),
    ]
    Path(path).write_bytes(b"".join(sections))


def draw_text(layer: Text) -> Pixels:
    """The glyphs of a type layer, without its effects."""
    runs = layer.styled_runs()
    lines: list[list[tuple[Run, ImageFont.FreeTypeFont]]] = [[]]
    for run in runs:
        font = ImageFont.load_default(run.size * layer.scale)
        for number, words in enumerate(run.text.split("\n")):
            if number:
                lines.append([])
            lines[-1].append((replace(run, text=words), font))

    step = line_height(runs) * layer.scale
    widths = [sum(font.getlength(run.text) for run, font in line) for line in lines]
    share = {"left": 0, "center": 0.5, "right": 1}[layer.align]
    x, y = layer.x, layer.y
    if layer.box:
        x, y = x + layer.box[0] * layer.scale * share, y + step * 0.65
    left, top = int(x - max(widths) * share - step), int(y - step)
    image = Image.new("RGBA", (int(max(widths) + 2 * step) + 2, int(step * (len(lines) + 1)) + 2))
    for number, (line, width) in enumerate(zip(lines, widths, strict=True)):
        pen = x - width * share - left
        for run, font in line:
            ImageDraw.Draw(image).text((pen, y + number * step - top), run.text, run.color, font, anchor="ls")
            pen += font.getlength(run.text)
    ink = image.getbbox() or (0, 0, 0, 0)
    return Pixels(layer.name, image.crop(ink), left + ink[0], top + ink[1])


_OPEN_GROUP, _GROUP_END = 1, 3


def _bottom_first(layers: Sequence[Layer]) -> Iterator[tuple[Layer, int | None]]:
    """The file's flat order, in which a group is an end marker, its children and then itself."""
    for layer in reversed(layers):
        if isinstance(layer, Group):
            yield Layer("</Layer group>"), _GROUP_END
            yield from _bottom_first(layer.children)
            yield layer, _OPEN_GROUP
        else:
            yield layer, None


def _record(layer: Layer, section: int | None, layer_id: int, compression: Compression) -> tuple[bytes, bytes]:
    """A layer's record, and its channels, which are stored after all the records."""
    drawn = draw_text(layer) if isinstance(layer, Text) else layer
    pixels = drawn if isinstance(drawn, Pixels) else Pixels("", Image.new("RGBA", (0, 0)))
    red, green, blue, alpha = pixels.image.convert("RGBA").split()
    planes = {-1: alpha, 0: red, 1: green, 2: blue}
    mask = b""
    if layer.mask:
        planes[-2] = layer.mask.image.convert("L")
        mask = _bounds(layer.mask) + struct.pack(">B3x", layer.mask.outside)
    channels = {key: _channel(plane.tobytes(), plane.size, compression) for key, plane in planes.items()}

    blend = BlendMode[layer.blend.upper()].value
    blocks = {b"luni": struct.pack(">I", len(utf16(layer.name)) // 2) + utf16(layer.name)}
    blocks[b"lyid"] = struct.pack(">I", layer_id)
    blocks[b"iOpa"] = bytes([round(layer.fill * 255)])
    if section:
        blocks[b"lsct"] = struct.pack(">I4s4s", section, b"8BIM", blend)
    if isinstance(layer, Group) and layer.artboard:
        blocks[b"artb"] = artboard_block(layer.artboard)
    if layer.effects:
        blocks[b"lfx2"] = effects_block(layer.effects)
    if isinstance(layer, Text):
        transform = (layer.scale, 0, 0, layer.scale, layer.x, layer.y)
        blocks[b"TySh"] = type_block(layer.styled_runs(), transform, layer.align, layer.box)

    legacy_name = layer.name.encode("ascii", "replace")[:31]
    extra = [_sized(mask), _sized(b""), _padded(bytes([len(legacy_name)]) + legacy_name, 4)]
    extra += [b"8BIM" + key + _sized(_padded(block, 4)) for key, block in blocks.items()]
    flags = 8 | (16 if section else 0) | (0 if layer.visible else 2)
    record = [
        _bounds(pixels),
        struct.pack(">H", len(channels)),
        *(struct.pack(">hI", key, len(data)) for key, data in channels.items()),
        struct.pack(">4s4sB?Bx", b"8BIM", blend, round(layer.opacity * 255), layer.clipped, flags),
        _sized(b"".join(extra)),
    ]
    return b"".join(record), b"".join(channels.values())


def _bounds(placed: Pixels | Mask) -> bytes:
    return struct.pack(">4i", placed.y, placed.x, placed.y + placed.image.height, placed.x + placed.image.width)


def _channel(data: bytes, size: tuple[int, int], compression: Compression) -> bytes:
    if not data:
        return struct.pack(">H", Compression.RAW)
    return struct.pack(">H", compression) + compress(data, compression, *size, 8)


def _on_white(image: Image.Image) -> Image.Image:
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("RGB")


def _sized(data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + data


def _padded(data: bytes, multiple: int) -> bytes:
    return data + bytes(-len(data) % multiple)
