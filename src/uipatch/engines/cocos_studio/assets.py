"""What a .csd refers to: images, sheets, fonts and other .csd files, each read once a run."""

import posixpath
import re
from collections.abc import Callable
from typing import TypeVar, cast

from uipatch.engines.cocos_studio.document import Document
from uipatch.engines.cocos_studio.syntax import Element
from uipatch.engines.fonts import Font, load_font
from uipatch.engines.images import image_size
from uipatch.engines.plist import read_sheet
from uipatch.model import Size, Sprite
from uipatch.workspace import Workspace

T = TypeVar("T")


class Assets:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._sizes: dict[str, Size | None] = {}
        self._parsed: dict[tuple[str, object], tuple[bytes, object]] = {}

    def _cached(self, file: str, data: bytes, read: Callable[[str, bytes], T]) -> T:
        known = self._parsed.get((file, read))
        if known is None or known[0] != data:
            known = self._parsed[file, read] = data, read(file, data)
        return cast(T, known[1])

    def document(self, file: str) -> Document:
        return self._cached(file, self.workspace.read(file), Document)

    def sprite(self, document: Document, reference: Element | None) -> Sprite | None:
        """The image that a `FileData` or its like names."""
        path = reference.get("Path") if reference else None
        if reference is None or not path:
            return None
        file = document.file_of(reference)
        if file and reference.get("Type") == "PlistSubImage":
            frame = self._cached(file, self.workspace.find(file) or b"", read_sheet).get(path)
            return frame if frame and frame.file and self._size(frame.file) else Sprite(None, path)
        if file and ((size := self._size(file)) or self.workspace.exists(file)):
            return Sprite(file, size=size)
        return Sprite(None, path)

    def _size(self, file: str) -> Size | None:
        if not self._sizes.get(file):  # An image that was missing may be pending by now.
            self._sizes[file] = image_size(self.workspace, file)
        return self._sizes[file]

    def font(self, file: str | None) -> Font:
        data = self.workspace.find(file) if file else None
        return self._cached(file, data, _bitmap_font) if file and data and is_bitmap_font(file) else load_font(data)

    def bitmap_font_size(self, file: str | None) -> float | None:
        data = self.workspace.find(file) if file else None
        return _line_height(data) if data else None


def is_bitmap_font(file: str) -> bool:
    return posixpath.splitext(file)[1].lower() == ".fnt"


def _line_height(data: bytes) -> int | None:
    match = re.search(rb"\blineHeight=(\d{1,5})", data)
    return int(match[1]) if match else None


def _bitmap_font(_file: str, data: bytes) -> Font:
    """The metrics of a BMFont in its text form. Its line's height stands for the em."""
    height, base = _line_height(data), re.search(rb"\bbase=(\d{1,5})", data)
    if not height or not base:
        return load_font(None)
    glyphs = re.findall(rb"(?m)^char +id=(\d{1,7}) .*?xadvance=(-?\d{1,5})", data)
    ascent = int(base[1]) / height
    return Font(ascent, 1 - ascent, 1.0, {int(code): int(advance) / height for code, advance in glyphs})
