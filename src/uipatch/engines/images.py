"""The size of a project's image, without decoding it."""

import struct

from uipatch.model import Size
from uipatch.workspace import Workspace


def image_size(workspace: Workspace, file: str) -> Size | None:
    """None for a file that is missing or is no image, such as a Git LFS pointer."""
    try:
        head = workspace.pending.get(file) or _head(workspace, file)
        if head.startswith(b"\x89PNG"):
            return Size(*struct.unpack_from(">II", head, 16))
        if head.startswith(b"8BPS"):
            return Size(*reversed(struct.unpack_from(">II", head, 14)))
        from PIL import Image

        with Image.open(workspace.path(file)) as image:
            return Size(*image.size)
    except (OSError, ValueError, struct.error):
        return None


def _head(workspace: Workspace, file: str) -> bytes:
    with workspace.path(file).open("rb") as stream:
        return stream.read(32)
