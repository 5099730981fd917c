"""The patterns that a document carries, tiled over a box."""

import math
from collections.abc import Iterator

import numpy as np
from PIL import Image

from uipatch.design.colors import ColorSpace
from uipatch.design.draw.surface import Surface
from uipatch.design.psd.box import Box
from uipatch.design.psd.channels import Planes
from uipatch.design.psd.cursor import Cursor, Span
from uipatch.design.psd.descriptor import Descriptor
from uipatch.design.psd.file import Mode, PsdFile
from uipatch.design.psd.records import read_box


class Patterns:
    def __init__(self, file: PsdFile, colors: ColorSpace) -> None:
        self._file = file
        self._colors = colors
        self._stored = dict(_index(file))
        self._tiles: dict[str, Image.Image] = {}

    def has(self, paint: Descriptor) -> bool:
        return paint["Ptrn"].get("Idnt") in self._stored

    def draw(self, paint: Descriptor, box: Box, origin: tuple[float, float]) -> Surface:
        if not self.has(paint):
            return Surface.clear(box)
        tile = self._tile(paint["Ptrn"]["Idnt"])
        scale = max(0.01, paint.get("Scl", 100) / 100)
        phase = paint.get("phase", {})
        x = np.arange(box.left, box.right) - round(origin[0] + phase.get("Hrzn", 0))
        y = np.arange(box.top, box.bottom)[:, None] - round(origin[1] + phase.get("Vrtc", 0))
        if scale != 1:
            size = max(1, round(tile.width * scale)), max(1, round(tile.height * scale))
            self._file.check_size(Box(0, 0, *size), "a scaled pattern")
            stretch_x, stretch_y = size[0] / (tile.width * scale), size[1] / (tile.height * scale)
            tile = tile.resize(size, Image.Resampling.BILINEAR)
        else:
            stretch_x = stretch_y = 1
        angle = math.radians(paint.get("Angl", 0))
        if angle:
            x, y = x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)
        columns, rows = np.rint(x * stretch_x).astype(np.intp), np.rint(y * stretch_y).astype(np.intp)
        return Surface(box, Surface.of(Box(0, 0, *tile.size), tile).words[rows % tile.height, columns % tile.width])

    def _tile(self, name: str) -> Image.Image:
        if name not in self._tiles:
            self._tiles[name] = self._decode(*self._stored[name])
        return self._tiles[name]

    def _decode(self, mode: Mode, data: bytes) -> Image.Image:
        cursor = Cursor.over(data)
        palette = cursor.read(772)[:768] if mode == Mode.INDEXED else b""
        cursor.skip(24)
        planes = []
        for _ in range(cursor.uint() + 2):
            if cursor.uint() and (channel := cursor.section()).remaining:
                depth, box = channel.uint(), read_box(channel)
                self._file.check_size(box, "a pattern")
                channel.skip(2)
                # The compression takes one byte here, and two in a layer's channel.
                stored = b"\0" + channel.read(channel.remaining)
                planes.append(Image.fromarray(_planes(stored, box, depth).decode(box)))
        if palette:
            planes[0].putpalette(palette)
            tile = self._colors.merge(list(planes[0].convert("RGB").split()), Mode.RGB)
        else:
            tile = self._colors.merge(planes[: mode.channels], mode)
        tile.putalpha(planes[-1] if len(planes) > mode.channels else 255)
        return tile


def _planes(data: bytes, box: Box, depth: int) -> Planes:
    return Planes(lambda span: data[span.offset : sum(span)], Span(0, len(data)), box, depth, big=False)


def _index(file: PsdFile) -> Iterator[tuple[str, tuple[Mode, bytes]]]:
    for key in ("Patt", "Pat2", "Pat3"):
        cursor = Cursor.over(file.read(file.blocks[key]) if key in file.blocks else b"")
        while cursor.remaining >= 4:
            pattern = cursor.section()
            cursor.align(pattern.remaining, 4)
            mode = Mode(pattern.unpack("4xI4x")[0])
            pattern.unicode()
            yield pattern.code(pattern.uint(1)), (mode, pattern.read(pattern.remaining))
