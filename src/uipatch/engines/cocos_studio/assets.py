"""What a .csd refers to: images, sheets, fonts and other .csd files, each read once a run."""

from collections.abc import Callable
from typing import cast

from uipatch.engines.cocos_studio.document import Document
from uipatch.engines.cocos_studio.syntax import Element
from uipatch.engines.fonts import Font, load_font
from uipatch.engines.images import image_size
from uipatch.engines.plist import read_sheet
from uipatch.model import Size, Sprite
from uipatch.workspace import Workspace


class Assets:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._sizes: dict[str, Size | None] = {}
        self._parsed: dict[tuple[str, object], tuple[bytes, object]] = {}

    def _cached[T](self, file: str, data: bytes, read: Callable[[str, bytes], T]) -> T:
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
        return load_font(self.workspace.find(file) if file else None)
