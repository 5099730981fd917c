"""Big-endian fields, read in order from a part of a stream."""

import io
import struct
import zlib
from typing import Any, BinaryIO, NamedTuple, Self

MALFORMED = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
    struct.error,
    zlib.error,
)
"""What reading a damaged structure raises."""


class Span(NamedTuple):
    """Bytes of the file that have not been read yet."""

    offset: int
    length: int


class Cursor:
    """A length that passes the end is an error before anything is allocated for it."""

    def __init__(self, stream: BinaryIO, span: Span) -> None:
        self._stream = stream
        self.position = span.offset
        self._end = span.offset + span.length

    @classmethod
    def over(cls, data: bytes) -> Self:
        return cls(io.BytesIO(data), Span(0, len(data)))

    @property
    def remaining(self) -> int:
        return self._end - self.position

    def skip(self, length: int) -> Span:
        if not 0 <= length <= self._end - self.position:
            raise ValueError("its data ends too soon")
        self.position += length
        return Span(self.position - length, length)

    def align(self, length: int, multiple: int) -> None:
        """Pass the padding after `length` bytes, which writers leave out at the end of a section."""
        self.position = min(self._end, self.position + -length % multiple)

    def read(self, length: int) -> bytes:
        self._stream.seek(self.skip(length).offset)
        return self._stream.read(length)

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(">" + layout, self.read(struct.calcsize(">" + layout)))

    def uint(self, size: int = 4) -> int:
        return int.from_bytes(self.read(size))

    def code(self, length: int = 4) -> str:
        return self.read(length).decode("latin-1")

    def unicode(self) -> str:
        return self.read(2 * self.uint()).decode("utf-16-be", "replace").rstrip("\0")

    def section(self, length_size: int = 4) -> Cursor:
        """The part that a length introduces."""
        return Cursor(self._stream, self.skip(self.uint(length_size)))
