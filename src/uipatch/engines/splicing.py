"""Replacing spans of a file while every other character stays."""

from collections.abc import Iterable
from typing import NamedTuple

from uipatch.model import refuse


class Span(NamedTuple):
    """Offsets are in characters. An empty range inserts."""

    start: int
    end: int
    text: str


def apply_spans(text: str, spans: Iterable[Span]) -> str:
    """Insertions at one offset keep the order in which they were given."""
    parts, position = [], 0
    for span in sorted(spans, key=lambda span: (span.start, span.end)):
        if span.start < position:
            raise ValueError(f"overlapping splices at offset {span.start}")
        parts += [text[position : span.start], span.text]
        position = span.end
    return "".join([*parts, text[position:]])


def decode(data: bytes, file: str) -> str:
    """The text, with any byte order mark and its line ends kept, so that encoding it gives the same bytes."""
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refuse("not-utf8", f"{file} is not UTF-8 text.", file=file, line=line) from None


def line_end(text: str) -> str:
    """The line end that new lines in this file should have."""
    return "\r\n" if text[: text.find("\n") + 1].endswith("\r\n") else "\n"
