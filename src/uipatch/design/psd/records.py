"""Layer records. They are stored bottom first, and a group is a closing marker, its content, then its own record."""

from dataclasses import dataclass, field
from typing import NamedTuple

from uipatch.design.psd.box import Box
from uipatch.design.psd.cursor import Cursor, Span
from uipatch.design.psd.descriptor import Descriptor, read_descriptor

ALPHA, MASK, REAL_MASK = -1, -2, -3
"""Channel ids. The colour channels count from 0."""

_LONG_IN_PSB = {"LMsk", "Lr16", "Lr32", "Layr", "Mt16", "Mt32", "Mtrn", "Alph", "FMsk", "lnk2", "FEid", "FXid", "PxSD"}


class Mask(NamedTuple):
    channel: int
    box: Box
    outside: int
    """Its value beyond the box, 0 or 255."""
    enabled: bool


class MaskSettings(NamedTuple):
    """A layer with both masks stores their product in `MASK`, and the painted one alone in `REAL_MASK`."""

    painted: Mask | None = None
    rendered: Mask | None = None
    """Photoshop's own raster of the vector mask, times the painted mask if there is one."""
    density: float = 1.0
    feather: float = 0.0
    vector_density: float = 1.0
    vector_feather: float = 0.0


@dataclass(eq=False, slots=True)
class Record:
    name: str
    box: Box
    blend: str
    opacity: float
    clipped: bool
    hidden: bool
    masks: MaskSettings
    blend_ranges: bytes
    blocks: dict[str, bytes]
    channels: dict[int, Span] = field(default_factory=dict)

    def descriptor(self, *keys: str, skip: int = 4) -> Descriptor | None:
        """The first of these blocks that the layer has. `skip` passes the version numbers in front."""
        data = next((self.blocks[key] for key in keys if key in self.blocks), None)
        return None if data is None else read_descriptor(data[skip:])

    def byte(self, key: str, default: int) -> int:
        return self.blocks[key][0] if self.blocks.get(key) else default

    @property
    def section(self) -> int:
        """1 or 2 for a group, 3 for the marker that closes one, else 0."""
        return int.from_bytes(self.blocks.get("lsct", self.blocks.get("lsdk", b""))[:4])


def read_records(cursor: Cursor, *, big: bool) -> tuple[list[Record], bool]:
    """The records, and whether the merged image has transparency."""
    count = cursor.unpack("h")[0] if cursor.remaining else 0
    read = [_read_record(cursor, big) for _ in range(abs(count))]
    for record, lengths in read:
        record.channels = {channel: cursor.skip(length) for channel, length in lengths}
    return [record for record, _ in read], count < 0


def read_blocks(cursor: Cursor, *, big: bool, padding: int) -> dict[str, Span]:
    blocks = {}
    while cursor.remaining >= 12:
        signature, code, length = cursor.unpack("4s4sI")
        if signature not in (b"8BIM", b"8B64"):
            break
        key = code.decode("latin-1")
        if big and (signature == b"8B64" or key in _LONG_IN_PSB):
            length = length << 32 | cursor.uint()
        blocks[key] = cursor.skip(length)
        cursor.align(length, padding)
    return blocks


def read_box(cursor: Cursor) -> Box:
    top, left, bottom, right = cursor.unpack("4i")
    return Box(left, top, right, bottom)


def _read_record(cursor: Cursor, big: bool) -> tuple[Record, list[tuple[int, int]]]:
    box = read_box(cursor)
    lengths = [cursor.unpack("hQ" if big else "hI") for _ in range(cursor.uint(2))]
    signature, blend, opacity, clipped, flags = cursor.unpack("4s4sBBBx")
    if signature != b"8BIM":
        raise ValueError("a layer's record is damaged")
    data = cursor.read(cursor.uint())
    extra = Cursor.over(data)
    masks = _read_masks(extra.section(), has_real=any(channel == REAL_MASK for channel, _ in lengths))
    ranges = extra.read(extra.uint())
    short_name = extra.read(extra.uint(1))
    extra.align(len(short_name) + 1, 4)
    blocks = {key: data[at : at + size] for key, (at, size) in read_blocks(extra, big=big, padding=1).items()}
    name = Cursor.over(blocks["luni"]).unicode() if "luni" in blocks else short_name.decode("utf-8", "replace")
    blend = (blocks.get("lsct", b"")[8:12] or blend).decode("latin-1").rstrip()
    return Record(name, box, blend, opacity / 255, bool(clipped), bool(flags & 2), masks, ranges, blocks), lengths


def _read_masks(cursor: Cursor, *, has_real: bool) -> MaskSettings:
    if cursor.remaining < 18:
        return MaskSettings()
    box = read_box(cursor)
    outside, flags = cursor.unpack("BB")
    first = Mask(MASK, box, outside, enabled=not flags & 2)
    painted, rendered = (None, first) if flags & 8 else (first, None)
    if has_real and cursor.remaining >= 18:
        real_flags, outside = cursor.unpack("BB")
        painted, rendered = Mask(REAL_MASK, read_box(cursor), outside, enabled=not real_flags & 2), first
    present = cursor.uint(1) if flags & 16 and cursor.remaining else 0
    return MaskSettings(
        painted,
        rendered,
        density=cursor.uint(1) / 255 if present & 1 else 1.0,
        feather=cursor.unpack("d")[0] if present & 2 else 0.0,
        vector_density=cursor.uint(1) / 255 if present & 4 else 1.0,
        vector_feather=cursor.unpack("d")[0] if present & 8 else 0.0,
    )
