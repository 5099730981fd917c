"""Gives finished art its files: one for the same pixels, named after them, so that a file is never rewritten."""

import hashlib
import os
from collections.abc import Sequence
from concurrent.futures import Executor

from uipatch.assembly import Art
from uipatch.model import NewSprite, Size
from uipatch.rules.naming import conforming
from uipatch.workspace import Workspace
lazy from uipatch.design.finishing import bleed, file_stem
lazy from uipatch.design.png import encode_png


class SpriteStore:
    def __init__(self, workspace: Workspace, folder: str, pattern: str | None = None) -> None:
        """`pattern` is the house rule for sprites' names."""
        self._workspace, self._folder, self._pattern = workspace, folder, pattern
        path = workspace.path(folder)
        names = sorted(os.listdir(path)) if path.is_dir() else []  # noqa: PTH208
        names += [file.removeprefix(f"{folder}/") for file in workspace.pending if file.startswith(f"{folder}/")]
        names += [file.removeprefix(f"{folder}/") for file in workspace.moved if file.startswith(f"{folder}/")]
        self._names = {name.rpartition("_")[2]: name for name in names if name.endswith(".png")}

    def store(self, arts: Sequence[Art], pool: Executor) -> list[NewSprite]:
        files = []
        for art, ending in zip(arts, pool.map(_ending, arts), strict=True):
            stem = file_stem(art.name)
            stem = (self._pattern and conforming(stem, self._pattern, f"_{ending.removesuffix('.png')}")) or stem
            name = self._names.setdefault(ending, f"{stem}_{ending}")
            file = f"{self._folder}/{name}".removeprefix("./")
            files.append(self._workspace.moved.get(file, file))
        absent = {file: art for file, art in zip(files, arts, strict=True) if self._workspace.find(file) is None}
        encoding = {file: pool.submit(lambda art: encode_png(bleed(art.image)), art) for file, art in absent.items()}
        for file in files:
            self._workspace.create(file, lambda file=file: encoding[file].result())  # type: ignore[misc]
        return [
            NewSprite(f, Size(*art.image.size), art.border, art.density) for f, art in zip(files, arts, strict=True)
        ]


def _ending(art: Art) -> str:
    """The border is part of it, because most engines keep that with the image."""
    content = hashlib.sha256(repr((art.image.size, tuple(art.border))).encode())
    content.update(art.image.convert("RGBa").tobytes())
    return f"{content.hexdigest()[:10]}.png"
