"""Finds the engine and the project that a file belongs to."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path

from uipatch.engines.protocol import Engine, Project, Scene, Viewport
from uipatch.model import refuse
from uipatch.model.collector import seldom_collecting
from uipatch.workspace import Workspace, read_input
from uipatch.workspace.files import real_path
from uipatch.workspace.index import FileIndex

SETTINGS_FILE = "uipatch.yaml"


@cache
def installed_engines() -> tuple[Engine, ...]:
    return tuple(entry.load() for entry in sorted(entry_points(group="uipatch.engines"), key=lambda e: e.name))


def prefab_suffixes() -> list[str]:
    return sorted({*engine.suffixes for engine in installed_engines()})


def engine_for(path: Path) -> Engine:
    head = read_input(path, 4096)
    for engine in installed_engines():
        if path.suffix.lower() in engine.suffixes and engine.claims(head):
            return engine
    known = ", ".join(prefab_suffixes())
    raise refuse("unknown-format", f"{path.name} is no prefab or scene that uipatch reads ({known}).", file=str(path))


def project_root(engine: Engine, path: Path) -> Path:
    """The nearest folder above the file that has uipatch's settings or the engine's marker."""
    marked = engine.find_root(path)
    for folder in path.parents:
        if folder == marked or (folder / SETTINGS_FILE).is_file():
            return folder
    return path.parent


@dataclass(frozen=True)
class OpenFile:
    """A prefab in its project."""

    engine: Engine
    project: Project
    file: str

    @seldom_collecting()
    def load(self, viewport: Viewport) -> Scene:
        return self.project.load(self.file, self.project.workspace.read(self.file), viewport)


def open_file(path: Path, engine: Engine | None = None, indexes: dict[Path, FileIndex] | None = None) -> OpenFile:
    """With `engine` given, the file need not exist. `indexes` keeps each project's index for later calls."""
    engine = engine or engine_for(path)
    real = real_path(path)
    root = project_root(engine, real)
    return OpenFile(engine, open_project(engine, root, indexes), real.relative_to(root).as_posix())


def open_project(engine: Engine, root: Path, indexes: dict[Path, FileIndex] | None = None) -> Project:
    index = FileIndex(root, engine.generated)
    return engine.open(Workspace(root, index if indexes is None else indexes.setdefault(root, index)))
