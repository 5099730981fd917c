"""A Godot project: loading, copying, and who refers to what."""

import posixpath
import re
from collections.abc import Mapping

from uipatch.engines.building import Part
from uipatch.engines.fonts import Font
from uipatch.engines.godot import defaults, imports
from uipatch.engines.godot.library import TEXT_RESOURCES, Library
from uipatch.engines.godot.scene import GodotScene
from uipatch.engines.godot.values import External, parts, quote, string
from uipatch.engines.protocol import Fit, Project, Scene, User, Viewport
from uipatch.engines.running import RunRequest, RunResult
from uipatch.engines.splicing import Span, apply_spans
from uipatch.model import Json, Size, UipatchError
from uipatch.workspace import Workspace
lazy from uipatch.engines.godot.builder import build
lazy from uipatch.engines.godot.runner import run_scenes

_SCRIPTS = (".gd", ".cs")
_MENTION = re.compile(rb"""["']\*?(uid://\w+|[^"'\n]{1,300}\.\w{2,5})["']""")


class GodotProject(Project):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.library = Library(workspace)

    def load(self, file: str, data: bytes, viewport: Viewport) -> GodotScene:
        return GodotScene(self.library, file, data, viewport)

    def resolution(self) -> Size | None:
        if self.library.setting("window/stretch/mode") in (None, "disabled"):
            return None
        return self.library.canvas(self.library.major, None)

    def copy(self, scene: Scene, output: str) -> bytes:
        document = self.library.document(scene.file, scene.data)
        spans = []
        if uid := document.sections[0].attributes.get("uid"):
            spans.append(Span(uid.value_start, uid.end, quote(self.library.new_uid(output, string(uid.value)))))
        for section in document.tagged("ext_resource"):
            path = section.attributes.get("path")
            if path and "://" not in string(path.value) and posixpath.dirname(output) != posixpath.dirname(scene.file):
                file = self.library.locate(posixpath.dirname(scene.file), string(path.value))
                spans.append(Span(path.value_start, path.end, quote(f"res://{file}")))
        return apply_spans(document.text, spans).encode()

    def build(self, file: str, root: Part) -> bytes:
        return build(self.library, file, self.library.new_uid(file, ""), root)

    def identity(self, file: str) -> str | None:
        return self.library.uid(file) or None

    def owner(self, identity: str) -> str | None:
        return self.library.owner_of(identity)

    def before_moves(self, file: str, data: bytes, origins: Mapping[str, str]) -> bytes:
        """The editor also adds the uid of each image, which a new one is written without."""
        for now, origin in origins.items():
            uid = rb'(?: uid="uid://\w+")?' if now.endswith(".png") else b""
            old, new = (f" path={quote(f'res://{each}')}".encode() for each in (origin, now))
            data = old.join(re.split(uid + re.escape(new), data))
        return data

    def tuning(self, image: str) -> Mapping[str, Json]:
        return imports.parameters(self.library, image)

    def inherit(self, image: str, old: str, fit: Fit | None) -> None:
        imports.inherit(self.library, image, old)

    def users(self, file: str) -> list[User]:
        mentions = self.workspace.index("godot-mentions", (*TEXT_RESOURCES, *_SCRIPTS, "project.godot"), _mentions)
        uid, name = self.library.uid(file), posixpath.basename(file)
        found = []
        for user, text in sorted(mentions.items()):
            if user == file or not (name in text or (uid and uid in text)):
                continue
            folder = posixpath.dirname(user)
            named = (m for m in text.split("\n") if m == uid or (name in m and self.library.locate(folder, m) == file))
            if mention := next(named, None):
                found.append(User(user, mention if user.endswith(_SCRIPTS) else self._script_field(user, file)))
        return found

    def _script_field(self, user: str, file: str) -> str | None:
        """The exported variable through which a scene or resource hands the file to its script."""
        try:
            document = self.library.document(user, self.library.find(user) or b"")
        except UipatchError:
            return None
        entries = (*section.props.items() for section in document.sections)
        targets = (External(file), f"res://{file}", self.library.uid(file) or None)
        named = (key for key, value in entries if any(part and part in targets for part in parts(value)))
        return next(named, None) if file.endswith(".tscn") else None

    def run(self, file: str, request: RunRequest) -> RunResult:
        return run_scenes(self.library, [file], request)[file]

    def font(self, file: str | None) -> Font:
        return super().font(file) if file else defaults.FONTS[self.library.major]


def _mentions(data: bytes) -> str:
    """The strings that could name a file."""
    return b"\n".join(dict.fromkeys(_MENTION.findall(data))).decode(errors="replace")
