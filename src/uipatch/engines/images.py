"""The images that a prefab uses, and their sizes without decoding them."""

import struct
import warnings

lazy from PIL import Image

from uipatch.model import Node, Size
from uipatch.workspace import Workspace


def image_size(workspace: Workspace, file: str) -> Size | None:
    """None for a file that is missing or is no image, such as a Git LFS pointer."""
    try:
        head = workspace.pending.get(file) or _head(workspace, file)
        if head.startswith(b"\x89PNG"):
            return Size(*struct.unpack_from(">II", head, 16))
        if head.startswith(b"8BPS"):
            return Size(*reversed(struct.unpack_from(">II", head, 14)))
        return _other_size(workspace, file)
    except OSError, ValueError, struct.error:
        return None


def _other_size(workspace: Workspace, file: str) -> Size | None:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(workspace.path(file)) as image:
            return Size(*image.size)
    except Image.DecompressionBombError:
        return None


def _head(workspace: Workspace, file: str) -> bytes:
    with workspace.path(file).open("rb") as stream:
        return stream.read(32)


def images_of(node: Node) -> list[str]:
    """The files that a node can show: at rest, in its states and in its animations."""
    sprites = [*(graphic.sprite for graphic in (node.graphic, *node.extras) if graphic), *node.states.values()]
    return [*(sprite.file for sprite in sprites if sprite and sprite.file), *node.frames]


def textures(root: Node, workspace: Workspace) -> dict[str, Size]:
    """Every image that a tree loads. A sheet counts whole, since it is loaded whole."""
    files = dict.fromkeys(*images_of(node) for node in root.walk())
    return {file: size for file in files if (size := image_size(workspace, file))}
