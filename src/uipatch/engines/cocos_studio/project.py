"""A Cocos Studio project: a .ccs with a `cocosstudio` folder beside it."""

import html
import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from uipatch.engines.building import Part
from uipatch.engines.cocos_studio.assets import Assets
from uipatch.engines.cocos_studio.document import Document, resolve, resource_folder
from uipatch.engines.cocos_studio.identity import id_of, new_identity, owner_of
from uipatch.engines.cocos_studio.rewrite import Rewriter
from uipatch.engines.cocos_studio.scene import StudioScene
from uipatch.engines.cocos_studio.solution import Entries, with_entries
from uipatch.engines.protocol import Project, Scene, User, Viewport
from uipatch.model import refuse
from uipatch.model.paths import fold
from uipatch.workspace import Workspace
lazy from uipatch.engines.cocos_studio.builder import build

_SCRIPTS = (".lua", ".js", ".ts", ".cpp", ".cc", ".h", ".hpp", ".mm")
# What a .csd is published as, and so what code calls it.
_PUBLISHED = (".csb", ".json", ".lua", ".csd")
_PATH = re.compile(rb"""\b(?:Path|Plist)=(?:"([^"]+)"|'([^']+)')""")
_LITERAL = re.compile(rb"""["']([^"'\n]{1,260}\.(?:csb|json|lua|csd|png))["']""")


class StudioProject(Project):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._assets = Assets(workspace)

    def load(self, file: str, data: bytes, viewport: Viewport) -> Scene:
        return StudioScene(self._assets, Document(file, data), viewport)

    def copy(self, scene: Scene, output: str) -> bytes:
        assert isinstance(scene, StudioScene)
        document = scene.document
        if resource_folder(output) != document.folder:
            message = f"{output} is outside {document.folder or 'the folder'} that its images are found from."
            raise refuse("outside-resources", message, "Give the blueprint an `output` inside that folder.")
        out = Rewriter(scene.data)
        if output != scene.file:
            for key, value in new_identity(self.workspace, document, output).items():
                out.set(document.xml, key, value)
        return out.result()

    def build(self, file: str, root: Part) -> bytes:
        return build(self._assets, file, root)

    def users(self, file: str) -> list[User]:
        # The editor runs on disks that ignore case, so a stored path may be spelt otherwise than its file.
        folded = fold(file)
        users = [
            User(user)
            for user, paths in self.workspace.index("cocos-studio-paths", (".csd", ".csi"), _paths).items()
            if user != file and folded in (resolve(fold(resource_folder(user)), p) for p in fold(paths).splitlines())
        ]
        stem, suffix = posixpath.splitext(file.removeprefix(resource_folder(file)))
        names = tuple(f"/{stem}{ending}" for ending in (_PUBLISHED if suffix.lower() == ".csd" else (suffix,)))
        for script, literals in self.workspace.index("cocos-studio-literals", _SCRIPTS, _literals).items():
            if literal := next((text for text in literals.splitlines() if f"/{text}".endswith(names)), None):
                users.append(User(script, literal))
        return sorted(users, key=lambda user: user.file)

    def identity(self, file: str) -> str | None:
        return id_of(self.workspace, file)

    def owner(self, identity: str) -> str | None:
        return owner_of(self.workspace, identity)

    def before_moves(self, file: str, data: bytes, origins: Mapping[str, str]) -> bytes:
        folder = resource_folder(file)
        for paths in origins.items():
            now, origin = (f'Path="{html.escape(path.removeprefix(folder), quote=False)}"'.encode() for path in paths)
            data = data.replace(now, origin)
        return data

    def register(self, added: Sequence[str], removed: Sequence[str]) -> None:
        by_project: dict[str, Entries] = defaultdict(dict)
        for file, attributes in (dict.fromkeys(removed) | {file: self._attributes(file) for file in added}).items():
            if folder := resource_folder(file):
                by_project[posixpath.dirname(folder[:-1])][file.removeprefix(folder)] = attributes
        for solution in self.workspace.files((".ccs",)):
            if entries := by_project.get(posixpath.dirname(solution)):
                old = self.workspace.read(solution)
                if (new := with_entries(old, solution, entries)) != old:
                    self.workspace.replace(solution, new)

    def _attributes(self, file: str) -> dict[str, str]:
        kind = self._assets.document(file).xml.get("PropertyGroup.Type") if file.lower().endswith(".csd") else None
        return {"Type": kind} if kind else {}


def _paths(data: bytes) -> str:
    paths = {double or single for double, single in _PATH.findall(data)}
    return html.unescape(b"\n".join(sorted(paths)).decode(errors="replace"))


def _literals(data: bytes) -> str:
    return b"\n".join(sorted(set(_LITERAL.findall(data)))).decode(errors="replace")
