"""The sections of a PSD or PSB file, and the limits on what is opened."""

import os
import re
import threading
from enum import IntEnum
from functools import cached_property
from pathlib import Path

from uipatch.design.psd.box import Box
from uipatch.design.psd.cursor import Cursor, Span
from uipatch.design.psd.records import Record, read_blocks, read_records
from uipatch.model import refuse

MAX_SIDE = 30_000
MAX_PIXELS = 250_000_000


class Mode(IntEnum):
    BITMAP = 0
    GRAY = 1
    INDEXED = 2
    RGB = 3
    CMYK = 4
    MULTICHANNEL = 7
    DUOTONE = 8
    LAB = 9

    @property
    def channels(self) -> int:
        return {Mode.RGB: 3, Mode.LAB: 3, Mode.CMYK: 4}.get(self, 1)


class Resource(IntEnum):
    RESOLUTION = 1005
    GLOBAL_ANGLE = 1037
    PROFILE = 1039
    TRANSPARENT_INDEX = 1047
    GLOBAL_ALTITUDE = 1049
    VERSION = 1057


class PsdFile:
    """Holds the file open until `close`. Any thread may `read`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stream = path.open("rb")
        self._lock = threading.Lock()
        try:
            cursor = Cursor(self._stream, Span(0, os.fstat(self._stream.fileno()).st_size))
            self._read_header(cursor)
            self.palette = cursor.read(cursor.uint())
            self._resources = _read_resources(cursor.section())
            self._read_layers(cursor.section(8 if self.big else 4))
            self.merged = cursor.skip(cursor.remaining)
            self._check_merged_is_whole()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._stream.close()

    def read(self, span: Span) -> bytes:
        with self._lock:
            self._stream.seek(span.offset)
            return self._stream.read(span.length)

    def resource(self, number: Resource) -> bytes:
        return self.read(self._resources[number]) if number in self._resources else b""

    @cached_property
    def light(self) -> tuple[int, int]:
        """The global light's angle and altitude, in degrees."""
        angle, altitude = self.resource(Resource.GLOBAL_ANGLE), self.resource(Resource.GLOBAL_ALTITUDE)
        return int.from_bytes(angle, signed=True) if angle else 120, int.from_bytes(altitude) if altitude else 30

    @cached_property
    def pixels_per_point(self) -> float:
        return (int.from_bytes(self.resource(Resource.RESOLUTION)[:4]) / 65536 or 72) / 72

    @property
    def merged_by_photoshop(self) -> bool:
        """False for another program's merged image, and for the placeholder saved without compatibility."""
        has_merged, writer, _ = self._version
        return has_merged and writer.startswith("Adobe Photoshop")

    @cached_property
    def type_gamma(self) -> float:
        """Since CS6, Photoshop blends the edges of text in a space between sRGB and light."""
        return 1.0 if self.mode != Mode.RGB or re.search(r" (CS[2-5]?|CS5\.1|[67]\.0)$", self._version[2]) else 1.53

    @cached_property
    def _version(self) -> tuple[bool, str, str]:
        """Whether the merged image is real, the program that wrote the file, and its edition."""
        cursor = Cursor.over(self.resource(Resource.VERSION))
        return (cursor.unpack("4x?")[0], cursor.unicode(), cursor.unicode()) if cursor.remaining else (False, "", "")

    def check_size(self, box: Box, what: str) -> None:
        if max(box.shape) > MAX_SIDE or box.width * box.height > MAX_PIXELS:
            raise refuse(
                "design-too-large",
                f"In {self.path.name}, {what} is {box.width} x {box.height} pixels. "
                f"The limit is {MAX_SIDE} a side and {MAX_PIXELS // 10**6} million in all.",
                "Crop it, or split the design.",
                file=str(self.path),
            )

    def _read_header(self, cursor: Cursor) -> None:
        if cursor.read(min(6, cursor.remaining)) not in (b"8BPS\0\1", b"8BPS\0\2"):
            raise refuse("not-a-design", f"{self.path.name} is not a PSD or PSB file.", file=str(self.path))
        cursor.position = 4
        version, channels, height, width, depth, mode = cursor.unpack("H6xHIIHH")
        self.big: bool = version == 2
        self.channel_count: int = channels
        self.depth: int = depth
        self.mode = Mode(mode)
        self.canvas = Box(0, 0, width, height)
        if self.canvas.empty or depth not in (1, 8, 16, 32) or channels < self.mode.channels:
            raise ValueError("its header is damaged")
        self.check_size(self.canvas, "the canvas")

    def _read_layers(self, cursor: Cursor) -> None:
        self.records: list[Record] = []
        self.blocks: dict[str, Span] = {}
        self.merged_has_alpha = False
        if not cursor.remaining:
            return
        layers = cursor.section(8 if self.big else 4)
        if cursor.remaining >= 4:
            cursor.section()
            self.blocks = read_blocks(cursor, big=self.big, padding=4)
        # Deep documents keep their layers in a block, and leave the usual place empty.
        for key in self.blocks.keys() & {"Lr16", "Lr32"}:
            layers = Cursor(self._stream, self.blocks[key])
        self.records, negative_count = read_records(layers, big=self.big)
        self.merged_has_alpha = negative_count or bool(self.blocks.keys() & {"Mtrn", "Mt16", "Mt32"})
        for record in self.records:
            for box in (record.box, *(mask.box for mask in record.masks[:2] if mask)):
                self.check_size(box, f'the layer "{record.name}"')

    def _check_merged_is_whole(self) -> None:
        """The merged image comes last, so this is where an interrupted copy shows."""
        cursor = Cursor(self._stream, self.merged)
        rows = self.canvas.height * self.channel_count
        compression = cursor.uint(2)
        if compression == 0:
            cursor.skip(rows * ((self.canvas.width * self.depth + 7) // 8))
        elif compression == 1:
            cursor.skip(sum(cursor.unpack(f"{rows}{'I' if self.big else 'H'}")))


def _read_resources(cursor: Cursor) -> dict[int, Span]:
    resources = {}
    while cursor.remaining >= 12:
        number, name_length = cursor.unpack("4xHB")
        cursor.skip(name_length | 1)
        resources[number] = cursor.skip(cursor.uint())
        cursor.align(resources[number].length, 2)
    return resources
