"""Writing PNG files.

Pillow's writer tries all five filters on each row, and then searches for repeats. On painted art, which has none,
that takes longer than drawing the sprite did. This one takes half the time there, for files of about the same size.
"""

import struct
import zlib

import numpy as np
from numpy.typing import NDArray
from PIL import Image

_SUB, _UP = 1, 2
_COLOR_TYPES = {"RGB": 2, "RGBA": 6}
_BAND_BYTES = 1 << 18
_SAMPLED_ROWS = 16
_LEVEL = 4


def encode_png(image: Image.Image) -> bytes:
    image = image if image.mode in _COLOR_TYPES else image.convert("RGBA")
    rows = _filtered(np.asarray(image))
    header = struct.pack(">IIBB3x", *image.size, 8, _COLOR_TYPES[image.mode])
    chunks = (b"IHDR", header), (b"IDAT", _deflated(rows, _best_strategy(rows))), (b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(kind, data) for kind, data in chunks)


def _filtered(pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Each row as its filter's number, then its steps from the pixels above or to the left, whichever are smaller."""
    height, width, depth = pixels.shape
    lines = pixels.reshape(height, -1)
    rows = np.empty((height, 1 + width * depth), np.uint8)
    rows[:, 0], rows[0, 1:] = _UP, lines[0]
    np.subtract(lines[1:], lines[:-1], out=rows[1:, 1:])
    count = max(1, _BAND_BYTES // lines.shape[1])
    for top in range(0, height, count):
        band, source = rows[top : top + count], lines[top : top + count]
        across = source.copy()
        across[:, depth:] -= source[:, :-depth]
        better = _magnitudes(across) < _magnitudes(band[:, 1:])
        band[better, 0], band[better, 1:] = _SUB, across[better]
    return rows


def _magnitudes(steps: NDArray[np.uint8]) -> NDArray[np.uint32]:
    return np.asarray(np.minimum(steps, -steps).sum(axis=1, dtype=np.uint32))


def _best_strategy(rows: NDArray[np.uint8]) -> int:
    """Looking only for runs is much faster, unless the art has patterns or text, where a full search pays."""
    if rows.size < _BAND_BYTES:
        return zlib.Z_DEFAULT_STRATEGY
    sample = rows[:: -(-len(rows) // _SAMPLED_ROWS)].copy()
    runs, repeats = (len(_deflated(sample, strategy)) for strategy in (zlib.Z_RLE, zlib.Z_DEFAULT_STRATEGY))
    return zlib.Z_RLE if runs < 1.1 * repeats and repeats > sample.size / 10 else zlib.Z_DEFAULT_STRATEGY


def _deflated(rows: NDArray[np.uint8], strategy: int) -> bytes:
    packer = zlib.compressobj(_LEVEL, memLevel=9, strategy=strategy)
    return packer.compress(rows.data) + packer.flush()


def _chunk(kind: bytes, data: bytes) -> bytes:
    return b"".join([len(data).to_bytes(4), kind, data, zlib.crc32(data, zlib.crc32(kind)).to_bytes(4)])
