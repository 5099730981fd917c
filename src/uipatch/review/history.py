"""Compares a git repository's prefabs, and the images that they wear, with HEAD."""

import io
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

lazy from PIL import Image

from uipatch.blueprint.settings import load_settings
from uipatch.engines.protocol import Engine, Project, Viewport
from uipatch.engines.registry import installed_engines, project_root
from uipatch.model import Field, Node, Origin, Sprite
from uipatch.patch.faults import Faults
from uipatch.review.diff import Diff, Difference, FileDiff, Version, compare, pair_nodes
from uipatch.review.git import Repository
from uipatch.workspace import Workspace, digest
from uipatch.workspace.confinement import CONFINEMENT
from uipatch.workspace.index import FileIndex

_IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".tga", ".psd")
# Besides prefabs and images: what engines keep borders, frames and styles in.
_RESOURCES = (".tres", ".plist", ".mat")


def diff_with_head(folder: Path, staged: bool) -> Diff:
    repository, faults = Repository.holding(folder), Faults()
    changed: dict[tuple[str, Path], list[Path]] = defaultdict(list)
    engines = {engine.name: engine for engine in installed_engines()}
    for path in filter(CONFINEMENT.allows, repository.changed(staged)):
        for engine in engines.values():
            is_prefab = path.suffix.lower() in engine.suffixes
            is_asset = path.suffix.lower() in (*_IMAGES, *_RESOURCES, *engine.sidecars)
            if is_prefab or (is_asset and engine.find_root(path)):
                changed[engine.name, project_root(engine, path)].append(path)
    files: list[FileDiff] = []
    for (name, root), paths in changed.items():
        contents = {
            path.relative_to(root).as_posix(): (
                repository.content(path, "HEAD"),
                repository.content(path, "") if staged else path.read_bytes() if path.is_file() else None,
            )
            for path in paths
        }
        files += _Changes(engines[name], root, contents, repository.root, faults).diffs()
    return Diff(tuple(sorted(files, key=lambda file: file.file)), faults.sorted())


class _Changes:
    """One project, seen twice: with the old contents of the changed files laid over it, and with the new."""

    def __init__(
        self,
        engine: Engine,
        root: Path,
        contents: Mapping[str, tuple[bytes | None, bytes | None]],
        top: Path,
        faults: Faults,
    ) -> None:
        self.engine, self.root, self.contents, self.top, self.faults = engine, root, contents, top, faults
        self.projects = [self._project(side) for side in (0, 1)]
        self.viewport = Viewport(load_settings(self.projects[1].workspace).canvas)
        self.repainted = {
            file: (_describe(old), _describe(new))
            for file, (old, new) in contents.items()
            if old and new and file.lower().endswith(_IMAGES) and _describe(old) != _describe(new)
        }

    def _project(self, side: int) -> Project:
        workspace = Workspace(self.root, FileIndex(self.root, self.engine.generated))
        for file, versions in self.contents.items():
            if (data := versions[side]) is not None:
                workspace.replace(file, data)
        return self.engine.open(workspace)

    def diffs(self) -> Iterator[FileDiff]:
        edited = [file for file, (old, new) in self.contents.items() if old and new]
        sidecars = [file.rpartition(".")[0] for file in edited if file.endswith(self.engine.sidecars)]
        assets = {*self.repainted, *sidecars, *(file for file in edited if file.lower().endswith(_RESOURCES))}
        wearers = {user.file for asset in assets for user in self.projects[1].users(asset)}
        worn: set[str] = set()
        for file in sorted({*self.contents, *wearers}):
            with self.faults.catching(Origin(str(self.root / file))):
                before, after = (self._version(file, side) for side in (0, 1))
                if changes := self._compare(before, after, worn):
                    yield FileDiff(self._name(file), before, after, tuple(changes))
        for file in self.repainted.keys() - worn:
            if self.projects[1].users(file):
                yield FileDiff(self._name(file), None, None, (Difference(None, "pixels", *self.repainted[file]),))

    def _name(self, file: str) -> str:
        return (self.root / file).relative_to(self.top).as_posix()

    def _version(self, file: str, side: int) -> Version | None:
        project = self.projects[side]
        if not file.lower().endswith(self.engine.suffixes):
            return None
        data = self.contents[file][side] if file in self.contents else project.workspace.find(file)
        if data is None or not self.engine.claims(data[:4096]):
            return None
        return Version(project, project.load(file, data, self.viewport))

    def _compare(self, before: Version | None, after: Version | None, worn: set[str]) -> list[Difference]:
        if before is None or after is None:
            return whole_file(before, after)
        changes = compare(before.scene, after.scene, self.engine.table)
        told = {(change.node, change.field) for change in changes}
        for old, new in pair_nodes(before.scene.root, after.scene.root).items():
            olds = dict(_sprites(old))
            for field, sprite in _sprites(new):
                if sprite.file in self.repainted:
                    worn.add(sprite.file)
                    was, now = (f"{sprite.file} ({version})" for version in self.repainted[sprite.file])
                    changes.append(Difference(new.path, f"{field}.pixels", was, now))
                if field in olds and (new.path, field) not in told and olds[field].border != sprite.border:
                    changes.append(
                        Difference(new.path, f"{field}.border", list(olds[field].border), list(sprite.border))
                    )
        return changes


def whole_file(before: Version | None, after: Version | None) -> list[Difference]:
    if after:
        return [Difference(".", "added", None, after.scene.root.kind)]
    return [Difference(".", "removed", before.scene.root.kind, None)] if before else []


def _sprites(node: Node) -> Sequence[tuple[Field, Sprite]]:
    own = [(Field.SPRITE, node.graphic.sprite)] if node.graphic and node.graphic.sprite else []
    return [*own, *node.states.items()]


def _describe(data: bytes) -> str:
    """An image's size and a hash of its pixels, which recompressing it does not change."""
    try:
        with Image.open(io.BytesIO(data)) as image:
            return f"{image.width}x{image.height} {digest(image.convert('RGBA').convert('RGBa').tobytes())[:8]}"
    except OSError, SyntaxError, ValueError, Image.DecompressionBombError:
        return digest(data)[:8]
