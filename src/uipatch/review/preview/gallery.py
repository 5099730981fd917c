"""A project's sprites as images."""

import io
import warnings
from functools import lru_cache

from PIL import Image

from uipatch.model import Diagnostic, Sprite
from uipatch.model.paths import listing
from uipatch.workspace import Workspace

_LARGEST_SIDE = 16384


class Gallery:
    """Reads through the workspace, so the sprites that a plan has yet to write are there too."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._unreadable: set[str] = set()
        self.file = lru_cache(maxsize=32)(self._file)
        self.sprite = lru_cache(maxsize=256)(self._sprite)

    def diagnostics(self) -> list[Diagnostic]:
        """For the images that were asked for and could not be drawn."""
        if not self._unreadable:
            return []
        message = f"The preview lacks {listing(sorted(self._unreadable), 5)}: missing, damaged or no bitmap."
        return [Diagnostic("image-not-drawn", message, "warning", "If they are kept in Git LFS, run `git lfs pull`.")]

    def _file(self, file: str) -> Image.Image | None:
        try:
            with (
                warnings.catch_warnings(action="ignore"),
                Image.open(io.BytesIO(self._workspace.find(file) or b"")) as image,
            ):
                if max(image.size) <= _LARGEST_SIDE:
                    return image.convert("RGBA")
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            pass
        self._unreadable.add(file)
        return None

    def _sprite(self, sprite: Sprite) -> Image.Image | None:
        """Upright, with the margins that a packer trimmed."""
        image = self.file(sprite.file) if sprite.file else None
        if image is None or sprite.region is None:
            return image
        if sprite.region.empty or max(*sprite.region.size, *(sprite.size or ())) > _LARGEST_SIDE:
            return None
        image = image.crop(sprite.region.edges)
        if sprite.rotated:
            image = image.transpose(Image.Transpose.ROTATE_90)
        (x, y), (width, height) = map(round, sprite.offset), map(round, sprite.size or image.size)
        image = image.crop((-x, -y, width - x, height - y))
        return image if min(image.size) else None
