"""The project's prefabs, by look and structure. An entry is kept until its prefab, or anything in that, changes."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from PIL import Image

from uipatch.engines.protocol import Engine, Project, Viewport
from uipatch.generate.likeness import Thumbnail, visible_edges
from uipatch.model import Affine, Json, Node, Rect, Size, UipatchError
from uipatch.patch.assemble import Progress
from uipatch.preview import Painter, content_box
from uipatch.workspace.state import STATE_FOLDER, state_folder

_CACHE = "components-1.json"
_LONGEST_SIDE = 320
_WORTH_CACHING_SECONDS = 0.3


class Look(NamedTuple):
    """A prefab, or a group of a design."""

    whole: Thumbnail
    art: Thumbnail | None
    """Without its words."""
    labels: int

    def likeness(self, component: Look) -> float:
        """Words may differ, or may be painted into this picture, so the better of two comparisons counts."""
        whole = self.whole.likeness(component.whole)
        art = self.art.likeness(component.art) if self.art and component.art else 0
        structure = (1 + min(self.labels, component.labels)) / (1 + max(self.labels, component.labels))
        return max(whole * (0.9 + 0.1 * structure if self.labels else 1), art * (0.88 + 0.1 * structure))


@dataclass(frozen=True)
class Component:
    file: str
    size: Size
    ink: Rect
    """Round its art, or its words if it has none, from its root's top left."""
    look: Look
    uses: frozenset[str]
    """The prefabs and images in it."""

    def placed(self, ink: Rect) -> Rect:
        """The rectangle of an instance whose art is to lie there."""
        growth = [new - old for new, old in zip(ink.size, self.ink.size, strict=True)]
        dx, dy = (more if abs(more) > 2 and side else 0 for more, side in zip(growth, self.size, strict=True))
        x, y = ink.x - self.ink.x + (growth[0] - dx) // 2, ink.y - self.ink.y + (growth[1] - dy) // 2
        return Rect(round(x), round(y), max(0, round(self.size.width + dx)), max(0, round(self.size.height + dy)))


class Catalog:
    def __init__(self, engine: Engine, project: Project, canvas: Size | None, progress: Progress) -> None:
        self._project, self._suffix, self._canvas, self._progress = project, engine.suffixes[0], canvas, progress
        self._workspace, self._painter = project.workspace, Painter(project)
        self._measured: dict[str, Component | None] = {}
        self._unsaved = 0.0
        """How long the entries that are not in the cache took."""

    def components(self, labels: int | None = None) -> list[Component]:
        """Those on disk that draw something. Asking only for those with so many labels spares drawing the rest."""
        entries, started = self._entries, time.perf_counter()
        files = [file for file in self._workspace.files((self._suffix,)) if file not in self._workspace.pending]
        unknown = [file for file in files if file not in entries or _is_to_draw(entries[file], labels)]
        for done, file in enumerate(unknown, 1):
            self._progress("Indexing prefabs", done, len(unknown))
            entries[file] = self._entry(file, labels, precise=False)
        self._unsaved += time.perf_counter() - started if unknown else 0
        if self._unsaved > _WORTH_CACHING_SECONDS:
            self._save()
        wanted = (file for file in files if labels in (None, entries[file]["labels"]))
        return [component for file in wanted if (component := _component(file, entries[file]))]

    def measure(self, file: str) -> Component | None:
        """One prefab, to the pixel. None if it draws nothing or cannot be read."""
        if file not in self._measured:
            self._measured[file] = _component(file, self._entry(file, None, precise=True))
        return self._measured[file]

    @cached_property
    def _entries(self) -> dict[str, Json]:
        """What earlier runs found out and still holds, to begin with."""
        with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
            cached = json.loads((self._workspace.root / STATE_FOLDER / "index" / _CACHE).read_bytes())
            return {
                file: entry
                for file, entry in cached[repr(self._canvas)].items()
                if all(self._stamp(used) == stamp for used, stamp in entry["stamps"].items())
            }
        return {}

    def _save(self) -> None:
        self._unsaved = 0.0
        with suppress(OSError):  # A read-only checkout only loses speed.
            content = json.dumps({repr(self._canvas): self._entries})
            (state_folder(self._workspace.root, "index") / _CACHE).write_text(content, "ascii")

    def _stamp(self, file: str) -> int:
        try:
            status = self._workspace.path(file).stat()
        except OSError, ValueError:
            return 0
        return status.st_mtime_ns + status.st_size

    def _entry(self, file: str, labels: int | None, precise: bool) -> Json:
        stamps = {file: self._stamp(file)}
        try:
            root = self._project.load(file, self._workspace.read(file), Viewport(self._canvas)).root
            stamps |= {used: self._stamp(used) for used in _files_in(root)}
            entry = {"stamps": stamps, "labels": len(shown_labels(root))}
            return entry | self._drawn(root, precise) if _is_to_draw(entry, labels) else entry
        except UipatchError, OSError:  # A broken prefab is nothing to reuse, and `check` reports it.
            return {"stamps": stamps, "labels": 0, "pictures": None}

    def _drawn(self, root: Node, precise: bool) -> Json:
        area = content_box(root)
        if area.empty or not max(area.size) < 1e5:
            return {"pictures": None}
        scale = 1.0 if precise else min(1.0, _LONGEST_SIDE / max(area.size))
        art = self._painter.draw(root, area, scale=scale, text=False)
        whole = self._painter.draw(root, area, scale=scale) if shown_labels(root) else art
        thumbnails = [Thumbnail.of(picture) for picture in (whole, art)]
        to_root = Affine(1 / scale, 0, 0, 1 / scale, area.x - root.rect.x, area.y - root.rect.y)
        ink = ink_box(art if thumbnails[1] else whole, to_root)
        pictures = [thumbnail and thumbnail.to_text() for thumbnail in thumbnails]
        return {"size": [*root.size], "ink": [*ink], "pictures": pictures if pictures[0] else None}


def _is_to_draw(entry: Json, labels: int | None) -> bool:
    return "pictures" not in entry and labels in (None, entry["labels"])


def _component(file: str, entry: Json) -> Component | None:
    if not entry["pictures"]:
        return None
    whole, art = entry["pictures"]
    look = Look(Thumbnail.from_text(whole), art and Thumbnail.from_text(art), entry["labels"])
    return Component(file, Size(*entry["size"]), Rect(*entry["ink"]), look, frozenset(entry["stamps"]))


def ink_box(image: Image.Image, placing: Affine) -> Rect:
    """Round what shows of a picture, without its faintest edges."""
    return placing.bounds(Rect.from_edges(*(visible_edges(image) or (0, 0, *image.size))))


def shown_labels(root: Node) -> list[Node]:
    own = [root] if root.label and root.label.text.strip() else []
    return own + [*shown_labels(child) for child in root.children if child.shown]


def _files_in(root: Node) -> Iterator[str]:
    for node in root.walk():
        sprites = (graphic.sprite for graphic in (node.graphic, *node.extras) if graphic)
        yield from filter(None, (node.prefab, *(sprite.file for sprite in sprites if sprite)))
