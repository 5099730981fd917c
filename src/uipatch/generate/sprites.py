"""Gives a part's art its borders and its files, and takes an image of the project where one has the same pixels."""

import io
import struct
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np
from PIL import Image

from uipatch.assembly import Art
from uipatch.design.slicing import Band, border_of, find_bands, shrink
from uipatch.engines.building import Part
from uipatch.generate.workshop import Workshop
from uipatch.model import Border, NewSprite, Rect, Size, UipatchError, has_errors, refuse
from uipatch.patch.sprites import SpriteStore

_SHORTEST_BAND, _LEAST_SHARE = 16, 0.35
# An exported image often has a clear margin, which a cut one has not.
_MOST_PADDING = 16


class Sprites:
    def __init__(self, workshop: Workshop, folder: str, reuse: bool) -> None:
        self._workshop, self._folder, self._reuse = workshop, folder, reuse
        self._store = SpriteStore(workshop.workspace, folder)
        self._inks: dict[str, tuple[Rect, int] | None] = {}

    def make(self, images: Sequence[Image.Image], name: str, border: Border | None) -> list[NewSprite]:
        """Same-sized images that share a border, which is found if it is None."""
        width, height = images[0].size
        if border is None:
            border = border_of(*(_worth_slicing(band) for band in find_bands(images)))
        elif border.left + border.right >= width or border.top + border.bottom >= height:
            raise refuse("border-too-wide", f'The border of "{name}" leaves no middle in {width} x {height} pixels.')
        shrunk = [shrink(image, border) for image in images]
        arts = [Art(image, name, border) for image in (shrunk if len({i.size for i in shrunk}) == 1 else images)]
        found = [next((sprite for sprite, at in self._same(art) if at.size == sprite.size), None) for art in arts]
        missing = [art for art, sprite in zip(arts, found, strict=True) if sprite is None]
        stored = iter(self._store.store(missing, self._workshop.session.shared.pool))
        return [sprite or next(stored) for sprite in found]

    def existing(self, image: Image.Image, box: Rect) -> tuple[NewSprite, Rect] | None:
        """A plain image of the project that holds this art, and the box in which it shows the art at `box`."""
        for sprite, at in self._same(Art(image, "")):
            return sprite, Rect(box.x - at.x, box.y - at.y, *sprite.size)
        return None

    def _same(self, art: Art) -> Iterator[tuple[NewSprite, Rect]]:
        """With where the art lies in each. An image of the prefab's own is not given up for somebody else's."""
        width, height = art.image.size
        near = sorted(
            (file, size)
            for padding in range(_MOST_PADDING + 1)
            for file, size in self._by_width.get(width + padding, ())
            if 0 <= size.height - height <= _MOST_PADDING
        )
        wanted = _ink(art.image) if near else None
        same = [
            (file, size, ink[0]) for file, size in near if wanted and (ink := self._ink(file)) and ink[1] == wanted[1]
        ]
        if wanted is None or any(file.startswith(f"{self._folder}/") and file in self._own for file, _, _ in same):
            return
        for file, size, ink_box in same:
            if self._is_asset(file) and self._can_draw(sprite := NewSprite(file, size, art.border)):
                yield sprite, Rect(ink_box.x - wanted[0].x, ink_box.y - wanted[0].y, width, height)

    @property
    def _own(self) -> set[str]:
        return {*self._workshop.tenure.owned, *self._workshop.workspace.pending}

    @cached_property
    def _by_width(self) -> dict[int, list[tuple[str, Size]]]:
        sizes = self._workshop.workspace.index("png-sizes", [".png"], _png_size, head=24) if self._reuse else {}
        found = defaultdict(list)
        for file, size in sizes.items():
            if size:
                width, height = map(int, size.split())
                found[width].append((file, Size(width, height)))
        return found

    def _ink(self, file: str) -> tuple[Rect, int] | None:
        if file not in self._inks:
            self._inks[file] = None
            with suppress(OSError, SyntaxError, ValueError):
                data = self._workshop.scratch.workspace.find(file) or b""
                self._inks[file] = _ink(Image.open(io.BytesIO(data)).convert("RGBA"))
        return self._inks[file]

    def _is_asset(self, file: str) -> bool:
        """Exported art may lie in the project's folder, where the editor does not look."""
        project, target = self._workshop.scratch, self._workshop.target
        imported = any(project.workspace.exists(file + sidecar) for sidecar in target.engine.sidecars)
        beside = PurePosixPath(file).parent.parts[:1] == PurePosixPath(target.file).parent.parts[:1]
        return imported or beside or bool(project.users(file))

    def _can_draw(self, sprite: NewSprite) -> bool:
        """Its import settings are not ours to change, and may make it a sheet, a texture or another 9-slice."""
        part = Part(name="Image", kind="image", rect=Rect(0, 0, *sprite.size), sprite=sprite)
        try:
            scene = self._workshop.trial(part, size=sprite.size)
        except UipatchError:
            return False
        graphic = scene.root.children[0].graphic
        if graphic is None or graphic.sprite is None or has_errors(scene.check()):
            return False
        shown = graphic.sprite
        whole = shown.region is None or (shown.region.size == sprite.size and not shown.rotated)
        return (
            shown.file == sprite.file
            and whole
            and (not any(sprite.border) or (shown.border, graphic.density) == (sprite.border, 1))
        )


def _worth_slicing(band: Band | None) -> Band | None:
    return band if band and band.length >= max(_SHORTEST_BAND, _LEAST_SHARE * sum(band)) else None


def _png_size(data: bytes) -> str:
    return "{} {}".format(*struct.unpack_from(">16xII", data)) if len(data) >= 24 else ""


def _ink(image: Image.Image) -> tuple[Rect, int] | None:
    """The box round what shows, and a hash of that. Colour under no alpha does not count."""
    edges = image.getbbox()
    if edges is None:
        return None
    pixels = np.asarray(image.crop(edges).convert("RGBa"))
    return Rect.from_edges(*edges), hash((pixels.shape, pixels.tobytes()))
