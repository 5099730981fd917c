"""Finds assets by uuid, through the .meta beside each file.

A sprite is a sub-asset of its image or atlas. Creator 3 calls it `<file's uuid>@<id>` and keeps its numbers under
`userData`; Creator 2 gives it a uuid of its own.
"""

import json
import re
from functools import cached_property
from typing import NamedTuple

from uipatch.engines.cocos_creator.syntax import Document, Object, as_number, as_object, as_text
from uipatch.model import Border, Json, Rect, Size, Sprite
from uipatch.workspace import Workspace

META = ".meta"
_UUID = re.compile(rb'"uuid"\s*:\s*"([\w-]+)"')
# The editor's own assets have no file in a project. These are the first digits of their uuids, in Creator 3 and 2.
_BUILT_IN = {
    "white": "7d8f9b89 a23235d1",
    "sprite": "57520716 8cdb44ac",
    "button": "20835ba4 f0048c10",
    "pressed button": "544e49d6 e9ec654c",
    "disabled button": "951249e0 29158224",
    "panel": "b730527c 9bbda31e",
    "edit box": "bd1bcaba ff0e91c7",
    "progress bar": "24a704da 9fd900dd 67e68bc9 88e79fd5",
    "scroll bar": "0da256a2 28765e2f afc47931 ffb88a8f 5c3bb932 5fe5dcaa 31d8962d c9fa51ff",
    "radio button": "f12a23c4 45828f25 e7aba14b 1a32fc76",
    "toggle": "11bdc4b0 a04e994f ca7e121b 158e7e52 6827ca32 7d4ffd94 7168db62 90004ad6",
    "particle": "24c419ea b5b27ab1 472df5d3 bb42ed8e 4300f941",
    "font": "87c7bea4 0e4dafe1 92c25386 5716f722 b5475517 b23391b6 0ed97c56 0835f102",
}
_BUILT_IN_NAMES = {start: name for name, starts in _BUILT_IN.items() for start in starts.split()}


def built_in_name(uuid: str) -> str | None:
    return _BUILT_IN_NAMES.get(uuid[:8])


def _uuids(meta: bytes) -> str:
    return b" ".join(_UUID.findall(meta)).decode()


def settings_of(sub_meta: Object) -> Object:
    return as_object(sub_meta.get("userData", sub_meta))


def sub_metas(meta: Object) -> dict[str, Object]:
    return {name: as_object(sub_meta) for name, sub_meta in as_object(meta.get("subMetas")).items()}


def is_frame(sub_meta: Object) -> bool:
    return sub_meta.get("importer") == "sprite-frame" or "rawTextureUuid" in sub_meta


class Frame(NamedTuple):
    """A sprite frame. The editor trims clear margins off an image, so its file's size is not its own."""

    whole: Sprite
    trimmed: Sprite


class Assets:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._pending_seen: set[str] = set()
        self._json: dict[str, tuple[bytes | None, Json]] = {}
        self._documents: dict[str, tuple[bytes, Document]] = {}
        self._frames: dict[str, dict[str, Frame]] = {}

    @cached_property
    def _files(self) -> dict[str, str]:
        metas = reversed(self._metas().items())
        return {uuid: meta.removesuffix(META) for meta, uuids in metas for uuid in uuids.split()}

    def _metas(self) -> dict[str, str]:
        return self.workspace.index("creator-uuids", [META], _uuids)

    def owners(self, uuid: str) -> list[str]:
        """More than one, if a file was copied outside the editor with its .meta."""
        return [meta.removesuffix(META) for meta, uuids in self._metas().items() if uuid in uuids]

    def owner(self, uuid: str) -> str | None:
        """The file whose .meta has this uuid, even if the file itself is gone."""
        uuid = uuid.partition("@")[0]
        if uuid not in self._files:
            for meta in self.workspace.pending.keys() - self._pending_seen:
                self._pending_seen.add(meta)
                if meta.endswith(META):
                    found = _uuids(self.workspace.pending[meta]).split()
                    self._files.update(dict.fromkeys(found, meta.removesuffix(META)))
        return self._files.get(uuid)

    def file(self, uuid: str | None) -> str | None:
        file = self.owner(uuid) if uuid else None
        return file if file and self.workspace.exists(file) else None

    def json(self, file: str) -> Json:
        """None for a file that is missing or damaged: it only fails to explain another."""
        data = self.workspace.find(file)
        if file not in self._json or self._json[file][0] is not data:
            try:
                self._json[file] = data, json.loads(data or b"null")
            except ValueError, RecursionError:
                self._json[file] = data, None
        return self._json[file][1]

    def meta(self, file: str) -> Object:
        return as_object(self.json(file + META))

    def uuids(self, file: str) -> set[str]:
        """Of a file and its sub-assets."""
        return set(_uuids(self.workspace.find(file + META) or b"").split())

    def document(self, file: str, data: bytes) -> Document:
        if file not in self._documents or self._documents[file][0] != data:
            self._documents[file] = data, Document(file, data)
        return self._documents[file][1]

    def prefab(self, uuid: str) -> Document | None:
        """None also for the prefab that the editor makes out of a 3D model."""
        file = self.file(uuid)
        return self.document(file, self.workspace.read(file)) if file and file.lower().endswith(".prefab") else None

    def frame(self, uuid: str) -> Frame | None:
        owner = self.owner(uuid)
        if owner is None:
            return None
        if owner not in self._frames:
            self._frames[owner] = {
                as_text(sub_meta.get("uuid")): self._frame(owner, name, sub_meta)
                for name, sub_meta in sub_metas(self.meta(owner)).items()
                if is_frame(sub_meta)
            }
        return self._frames[owner].get(uuid)

    def forget_frames(self, file: str) -> None:
        self._frames.pop(file, None)

    def sprite(self, uuid: str, trimmed: bool) -> Sprite:
        frame = self.frame(uuid)
        if frame:
            return frame.trimmed if trimmed else frame.whole
        name = built_in_name(uuid)
        return Sprite(None, f"built-in {name}" if name else f"missing {uuid}")

    def _frame(self, owner: str, key: str, sub_meta: Object) -> Frame:
        stored = settings_of(sub_meta)
        if owner.lower().endswith(".plist"):
            texture = as_text(stored.get("imageUuidOrDatabaseUri", stored.get("rawTextureUuid")))
            path = texture.removeprefix("db://").partition("@")[0]
            file = self.file(texture) or (path if path.startswith("assets/") and ".." not in path else None)
            name = as_text(sub_meta.get("name")) or key
        else:
            file, name = self.file(as_text(sub_meta.get("uuid"))), ""
        smooth = self._is_smooth(file)
        x, y, width, height, raw_width, raw_height, right, up = (
            as_number(stored.get(number))
            for number in ("trimX", "trimY", "width", "height", "rawWidth", "rawHeight", "offsetX", "offsetY")
        )
        border = Border(*(round(as_number(stored.get(f"border{edge}"))) for edge in ("Left", "Top", "Right", "Bottom")))
        if width <= 0 or height <= 0:
            unmeasured = Sprite(file, name, border=border, smooth=smooth)
            return Frame(unmeasured, unmeasured)
        rotated, raw = bool(stored.get("rotated")), Size(raw_width or width, raw_height or height)
        region: Rect | None = Rect(x, y, height, width) if rotated else Rect(x, y, width, height)
        if not name and region == (0, 0, *raw):
            region = None
        offset = (raw.width - width) / 2 + right, (raw.height - height) / 2 - up
        return Frame(
            Sprite(file, name, raw, region, rotated, offset, border, smooth),
            Sprite(file, name, Size(width, height), region, rotated, (0, 0), border, smooth),
        )

    def _is_smooth(self, image: str | None) -> bool:
        meta = self.meta(image) if image else {}
        filters = (settings_of(sub_meta).get("magfilter") for sub_meta in sub_metas(meta).values())
        return meta.get("filterMode") != "point" and "nearest" not in filters

    @cached_property
    def resolution(self) -> Size | None:
        """The project's design resolution, unless it is left at the default."""
        general = as_object(as_object(self.json("settings/v2/packages/project.json")).get("general"))
        modern, old = as_object(general.get("designResolution")), as_object(self.json("settings/project.json"))
        width, height = (as_number(modern.get(side, old.get(f"design-resolution-{side}"))) for side in Size._fields)
        return Size(width if width > 0 else 960, height if height > 0 else 640) if max(width, height) > 0 else None
