"""A project's sprites as images."""

import io
import posixpath
import re
import warnings
from collections import defaultdict
from functools import lru_cache

import numpy as np
from PIL import Image

from uipatch.model import Diagnostic, Rect, Sprite
from uipatch.model.node import Gradient
from uipatch.model.paths import listing
from uipatch.workspace import Workspace

Glyphs = dict[int, tuple[Sprite, Rect]]
"""A BMFont's characters by code point, each with its box from the pen and the top of the line."""

_LARGEST_SIDE = 16384
_GRADIENT_SIDE = 128
_FONT_PAGE = re.compile(r'^page\s+id=(\d{1,4})\s+file="([^"]+)"', re.MULTILINE)
_FONT_NUMBER = re.compile(r"(\w+)=(-?\d{1,7})")


class Gallery:
    """Reads through the workspace, so the sprites that a plan has yet to write are there too."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._unreadable: set[str] = set()
        self.file = lru_cache(maxsize=32)(self._file)
        self.sprite = lru_cache(maxsize=256)(self._sprite)
        self.glyphs = lru_cache(maxsize=16)(self._glyphs)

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
        except OSError, SyntaxError, ValueError, Image.DecompressionBombError:
            pass
        self._unreadable.add(file)
        return None

    def _sprite(self, sprite: Sprite) -> Image.Image | None:
        """Upright, with the margins that a packer trimmed."""
        if sprite.gradient and sprite.gradient.stops:
            return _generated(sprite.gradient)
        image = self.file(sprite.file) if sprite.file else None
        if image is None or sprite.region is None:
            return image
        lengths = (*sprite.region, *sprite.offset, *(sprite.size or ()))
        if min(sprite.region.size) < 1 or max(map(abs, lengths)) > _LARGEST_SIDE:
            return None
        image = image.crop(sprite.region.edges)
        if sprite.rotated:
            image = image.transpose(Image.Transpose.ROTATE_90)
        (x, y), (width, height) = map(round, sprite.offset), map(round, sprite.size or image.size)
        image = image.crop((-x, -y, width - x, height - y))
        return image if min(image.size) else None

    def _glyphs(self, font: str) -> Glyphs:
        text = (self._workspace.find(font) or b"").decode(errors="replace")
        pages = {int(page): posixpath.join(posixpath.dirname(font), name) for page, name in _FONT_PAGE.findall(text)}
        glyphs = {}
        for line in text.splitlines():
            char = defaultdict(int, ((name, int(value)) for name, value in _FONT_NUMBER.findall(line)))
            if line.startswith("char ") and (page := pages.get(char["page"])) and self.file(page):
                region = Rect(char["x"], char["y"], char["width"], char["height"])
                glyphs[char["id"]] = Sprite(page, region=region), Rect(char["xoffset"], char["yoffset"], *region.size)
        return glyphs


def _generated(gradient: Gradient) -> Image.Image:
    centres = (np.arange(_GRADIENT_SIDE) + 0.5) / _GRADIENT_SIDE
    x, y = centres - gradient.start[0], centres[:, None] - gradient.start[1]
    dx, dy = np.subtract(gradient.end, gradient.start)
    length = np.hypot(dx, dy) or 1
    along = np.hypot(x, y) / length if gradient.radial else (x * dx + y * dy) / length**2
    places, colors = zip(*sorted(gradient.stops), strict=True)
    channels = [np.interp(along, places, levels) for levels in zip(*(color.rgba8 for color in colors), strict=True)]
    return Image.fromarray(np.dstack(channels).round().astype(np.uint8))
