"""A project's scenes, resources and settings, each parsed once."""

import hashlib
import posixpath
import re
from functools import cached_property, partial

from uipatch.engines.godot.syntax import Document, parse, parse_value
from uipatch.engines.godot.values import External, Resource, Value, number, string
from uipatch.engines.images import image_size
from uipatch.model import Size, UipatchError
from uipatch.workspace import Workspace

_UID = re.compile(rb'\A(?:\xef\xbb\xbf)?\[gd_[^\]]*?"(uid://\w+)"|^(?:uid=")?(uid://\w+)', re.MULTILINE)
_UID_DIGITS = "abcdefghijklmnopqrstuvwxy012345678"
_SETTING = re.compile(r"^([\w/]+)=(.+)$", re.MULTILINE)
TEXT_RESOURCES = (".tscn", ".tres")


def _own_uid(data: bytes) -> str:
    match = _UID.search(data[:1000])
    return (match[1] or match[2]).decode() if match else ""


class Library:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._documents: dict[tuple[str, bytes], Document] = {}
        self._resources: dict[str, Resource | None] = {}
        self._sizes: dict[str, Size | None] = {}

    def document(self, file: str, data: bytes) -> Document:
        if (file, data) not in self._documents:
            self._documents[file, data] = parse(data, file, partial(self.locate, posixpath.dirname(file)))
        return self._documents[file, data]

    def locate(self, folder: str, path: str, uid: str = "") -> str:
        """The file that Godot would load: a uid that it knows wins over the path."""
        if path.startswith("uid://"):
            return self._files_by_uid.get(path, path)
        inside = path.removeprefix("res://") if path.startswith("res://") else posixpath.join(folder, path)
        file = posixpath.normpath(inside)
        return self._files_by_uid.get(uid, file) if uid and uid != self.uid(file) else file

    def find(self, file: str) -> bytes | None:
        """None also for a path that leaves the project, which no exported game could load."""
        return self.workspace.find(file) if self.has(file) else None

    def has(self, file: str) -> bool:
        return not (file.startswith(("../", "/")) or ":" in file) and self.workspace.exists(file)

    def uid(self, file: str) -> str:
        keepers = [file] if file.endswith(TEXT_RESOURCES) else [f"{file}.import", f"{file}.uid"]
        return next((_own_uid(data) for keeper in keepers if (data := self.find(keeper))), "")

    @cached_property
    def _files_by_uid(self) -> dict[str, str]:
        uids = self.workspace.index("godot-uids", (*TEXT_RESOURCES, ".import", ".uid"), _own_uid)
        return {uid: re.sub(r"\.(import|uid)$", "", file) for file, uid in uids.items() if uid}

    def owner_of(self, uid: str) -> str | None:
        return self._files_by_uid.get(uid)

    def new_uid(self, file: str, seed: str) -> str:
        """A 63-bit number in base 34, from the path. A file that was renamed keeps its own, and may hold this one."""
        if (own := self.uid(file)) and own != seed:
            return own
        while True:
            value, digits = int.from_bytes(hashlib.sha256(f"{seed}{file}".encode()).digest()[:8]) >> 1, ""
            while value:
                value, digit = divmod(value, len(_UID_DIGITS))
                digits = _UID_DIGITS[digit] + digits
            seed = f"uid://{digits}"
            if self.owner_of(seed) in (None, file):
                return seed

    def open(self, value: Value) -> Resource | None:
        """A resource, from the scene or from a .tres. None for one that is binary, missing or unreadable."""
        if not isinstance(value, External):
            return value if isinstance(value, Resource) else None
        if value.file not in self._resources:
            self._resources[value.file] = self._read_resource(value.file)
        return self._resources[value.file]

    def is_opaque(self, value: Value) -> bool:
        """A resource file that exists, but is not text."""
        return isinstance(value, External) and not self.open(value) and self.has(value.file)

    def _read_resource(self, file: str) -> Resource | None:
        data = self.find(file) if file.endswith(".tres") else None
        try:
            document = self.document(file, data) if data else None
        except UipatchError:
            return None
        if not document or not (body := document.tagged("resource")):
            return None
        return Resource(string(document.sections[0].attribute("type")), body[0].props)

    def script(self, value: Value) -> str:
        """The source of a node's `script`."""
        if isinstance(value, Resource):
            return string(value.props.get("script/source"))
        return (self.find(value.file) or b"").decode(errors="replace") if isinstance(value, External) else ""

    def image_size(self, file: str) -> Size | None:
        if self._sizes.get(file) is None and self.has(file):
            is_svg = file.lower().endswith(".svg")
            self._sizes[file] = self._svg_size(file) if is_svg else image_size(self.workspace, file)
        return self._sizes.get(file)

    def _svg_size(self, file: str) -> Size | None:
        tag = re.search(rb"<svg\s[^>]*", self.find(file) or b"")
        attributes = dict(re.findall(rb"""\s(\w++)=["']([^"']*+)""", tag[0])) if tag else {}
        lengths = [attributes.get(name, b"").removesuffix(b"px") for name in (b"width", b"height")]
        scale = re.search(rb"^svg/scale=([\d.]+)", self.find(f"{file}.import") or b"", re.MULTILINE)
        for pair in (lengths, attributes.get(b"viewBox", b"").split()[2:]):
            try:
                width, height = (round(float(length) * (float(scale[1]) if scale else 1)) for length in pair)
            except ValueError, OverflowError:
                continue
            return Size(width, height)
        return None

    @cached_property
    def _settings(self) -> dict[str, str]:
        return dict(_SETTING.findall((self.find("project.godot") or b"").decode(errors="replace")))

    def setting(self, key: str) -> Value:
        """A one-line value of project.godot, by its name within its section."""
        try:
            return parse_value(self._settings.get(key, "null"))
        except UipatchError:
            return None

    @property
    def major(self) -> int:
        """Of the Godot that saved project.godot."""
        return 3 if self.setting("config_version") in (3, 4) else 4

    def setting_file(self, key: str) -> External | None:
        path = string(self.setting(key))
        return External(self.locate("", path)) if path else None

    def canvas(self, major: int, screen: Size | None) -> Size:
        """What the project's stretch settings make of a screen; with none, its window."""
        prefix, default = ("viewport_", (1152, 648)) if major == 4 else ("", (1024, 600))
        sides = zip(("width", "height"), default, strict=True)
        window = Size(*(max(1, number(self.setting(f"window/size/{prefix}{side}"), length)) for side, length in sides))
        if screen is None or self.setting("window/stretch/mode") in (None, "disabled"):
            return screen or window
        aspect, scale = self.setting("window/stretch/aspect"), min(s / w for s, w in zip(screen, window, strict=True))
        return Size(
            screen.width / scale if aspect in ("expand", "keep_height") else window.width,
            screen.height / scale if aspect in ("expand", "keep_width") else window.height,
        )
