"""Decoding channels to 8 bits. Only the rows that are asked for are read, where the compression allows."""

import zlib
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from uipatch.design.psd.box import Box
from uipatch.design.psd.cursor import Span

Bytes = NDArray[np.uint8]

RAW, RLE, ZIP, ZIP_PREDICTED = range(4)


class Planes(NamedTuple):
    """Compressed planes of one size, stored one after the other: a layer's channel, or all of the merged image."""

    read: Callable[[Span], bytes]
    span: Span
    """Starts with the compression's number."""
    box: Box
    depth: int
    big: bool
    total: int = 1

    def decode(self, part: Box, index: int = 0, *, linear: bool = False) -> Bytes:
        """`part` of one plane. `linear` marks colour, which 32-bit files store as light and not as sRGB values."""
        rows, columns = part.within(self.box)
        first = index * self.box.height + rows.start
        stored = self._rows(first, first + part.height)
        if self.depth == 1:
            return np.unpackbits(~stored, axis=1)[:, columns] * np.uint8(255)
        if self.depth == 32:
            values = np.nan_to_num(np.ascontiguousarray(stored).view(">f4")[:, columns]).clip(0, 1)
            if linear:
                values = np.where(values <= 0.0031308, values * 12.92, 1.055 * values ** (1 / 2.4) - 0.055)
            return np.asarray(values * 255 + 0.5, dtype=np.uint8)
        return stored[:, :: self.depth // 8][:, columns]

    def _rows(self, first: int, last: int) -> Bytes:
        stride = (self.box.width * self.depth + 7) // 8
        compression = int.from_bytes(self.read(Span(self.span.offset, 2)))
        if compression == RAW:
            data = self._bytes(first * stride, (last - first) * stride)
        elif compression == RLE:
            data = self._unpack(first, last, stride)
        elif compression in (ZIP, ZIP_PREDICTED):
            data = zlib.decompressobj().decompress(self._bytes(0, self.span.length - 2), last * stride)[
                first * stride :
            ]
        else:
            raise ValueError(f"a channel has the unknown compression {compression}")
        rows = np.frombuffer(data, np.uint8).reshape(last - first, stride)
        return _undo_prediction(rows, self.depth) if compression == ZIP_PREDICTED else rows

    def _bytes(self, start: int, length: int) -> bytes:
        if 2 + start + length > self.span.length:
            raise ValueError("a channel ends too soon")
        return self.read(Span(self.span.offset + 2 + start, length))

    def _unpack(self, first: int, last: int, stride: int) -> bytes:
        size = 4 if self.big else 2
        lengths = np.frombuffer(self._bytes(0, last * size), f">u{size}")
        start = self.box.height * self.total * size + int(lengths[:first].sum())
        packed = self._bytes(start, int(lengths[first:].sum()))
        return Image.frombytes("L", (stride, last - first), packed, "packbits", "L").tobytes()


def _undo_prediction(rows: Bytes, depth: int) -> Bytes:
    if depth == 16:
        return rows.view(">u2").cumsum(axis=1, dtype=np.uint16).astype(">u2").view(np.uint8)
    summed = rows.cumsum(axis=1, dtype=np.uint8)
    # A row of floats is stored as all first bytes, then all second bytes, and so on.
    return summed.reshape(len(rows), 4, -1).transpose(0, 2, 1).reshape(rows.shape) if depth == 32 else summed
