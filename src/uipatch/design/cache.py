"""Drawn pixels, kept between runs under a hash of all that they depend on. Names and neighbours are not in it."""

import contextlib
import hashlib
import json
import os
import tempfile
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from uipatch.design.draw.surface import Leaks, Surface
from uipatch.design.pieces import Piece
from uipatch.design.psd.box import Box
from uipatch.design.psd.cursor import MALFORMED, Span
from uipatch.design.psd.file import PsdFile, Resource
from uipatch.design.sheets import Sheet

MAX_BYTES = 512 << 20
LEAST_PIXELS = 20_000
"""In all of a piece's layers. A smaller one is drawn about as quickly as a file is made for it."""
_PART_BYTES = 1 << 17
_SUFFIX = ".pixels"
_UNDRAWN_BLOCKS = {"luni", "lnsr", "lyid", "lclr", "lspf", "shmd", "lsct"}
"""A layer's name, id, label colour, locks, time of change, and whether it is folded."""


class PixelCache:
    """A cache that cannot be read or written only costs time."""

    def __init__(self, file: PsdFile, folder: Callable[[], Path]) -> None:
        self._file = file
        self._folder = cache(folder)
        self._digest = cache(self._sheet_digest)
        self._grown = False
        patterns = [file.read(file.blocks[key]) for key in ("Patt", "Pat2", "Pat3") if key in file.blocks]
        self._common = _code_digest() + _hash(
            repr((file.canvas, file.mode, file.depth, file.light, file.type_gamma)).encode(),
            file.palette,
            file.resource(Resource.PROFILE),
            b"" if file.records else file.read(file.merged),
            *patterns,
        )

    def fetch(self, piece: Piece, box: Box, purpose: str, draw: Callable[[], Surface]) -> Surface:
        if box.width * box.height * len(piece.drawn) < LEAST_PIXELS:
            return draw()
        sheets = piece.in_order(piece.drawn | piece.framing)
        # A group that is only a clipping base lends the shape of all that is in it.
        lent = [*sheet.walk() for sheet in sheets if sheet in piece.framing and sheet.clipped]
        shown = [sheet.layer.shown for sheet in lent]
        summary = repr((box, purpose, [_role(sheet, piece) for sheet in sheets], shown)).encode()
        name = _hash(self._common, summary, *map(self._digest, sheets + lent)).hex() + _SUFFIX
        with contextlib.suppress(OSError, *MALFORMED):
            return _load(self._folder() / name, box)
        surface = draw()
        with contextlib.suppress(OSError):
            _save(self._folder() / name, surface)
            self._grown = True
        return surface

    def prune(self) -> None:
        """Drop what was used longest ago."""
        if not self._grown:
            return
        with contextlib.suppress(OSError):
            entries = [(path.stat(), path) for path in self._folder().glob(f"*{_SUFFIX}*")]
            total = 0
            for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
                total += status.st_size
                if total > MAX_BYTES:
                    path.unlink()

    def _sheet_digest(self, sheet: Sheet) -> bytes:
        record = sheet.record
        blocks = [key.encode() + data for key, data in record.blocks.items() if key not in _UNDRAWN_BLOCKS]
        settings = record.box, record.blend, record.opacity, bool(sheet.base), record.masks, list(record.channels)
        channels = map(self._span_digest, record.channels.values())
        return _hash(repr(settings).encode(), record.blend_ranges, *blocks, *channels)

    def _span_digest(self, span: Span) -> bytes:
        """Read in parts that stay in the processor's cache."""
        digest = hashlib.sha256()
        for start in range(0, span.length, _PART_BYTES):
            digest.update(self._file.read(Span(span.offset + start, min(_PART_BYTES, span.length - start))))
        return digest.digest()


def _role(sheet: Sheet, piece: Piece) -> tuple[object, ...]:
    """What matters of its place in the tree."""
    drawn = sheet in piece.drawn
    return (
        drawn,
        sheet in piece.unmasked,
        sheet.kind,
        len(sheet.ancestors()),
        sheet.bottom(piece.drawn) in piece.drawn,
        sheet.effects and sheet.bounds,
    )


def _hash(*parts: bytes) -> bytes:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(len(part).to_bytes(8))
        digest.update(part)
    return digest.digest()[:16]


@cache
def _code_digest() -> bytes:
    """Another version of the drawing code may draw other pixels."""
    return _hash(*(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))))


def _load(path: Path, box: Box) -> Surface:
    words = np.empty(box.shape, np.uint32)
    with path.open("rb") as stream:
        checksum, leak_box, modes = json.loads(stream.readline())
        stream.readinto(words.data)
    if zlib.crc32(words.data) != checksum:
        raise ValueError("the entry is damaged")
    os.utime(path)
    return Surface(box, words, Leaks(Box(*leak_box), set(modes)))


def _save(path: Path, surface: Surface) -> None:
    """Uncompressed, since compressing takes longer than drawing."""
    leaks = surface.leaks or Leaks()
    words = np.ascontiguousarray(surface.words).data
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=path.name, delete=False) as stream:
        stream.write(json.dumps([zlib.crc32(words), leaks.box, sorted(leaks.modes)]).encode() + b"\n")
        stream.write(words)
    Path(stream.name).replace(path)
