"""What the blueprints of one run share: the project, its settings and the open designs."""

import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from uipatch.blueprint.settings import Settings, load_settings
from uipatch.design import Design, open_design
from uipatch.engines.registry import OpenFile, open_file
from uipatch.model import refuse
from uipatch.patch.assemble import Progress
from uipatch.workspace import digest, read_input
from uipatch.workspace.state import state_folder

# Each thread holds a piece's pixels, and past this many the interpreter's lock leaves little to gain.
_MOST_THREADS = 4


@dataclass
class Session(ExitStack):
    """Leaving it closes the designs."""

    progress: Progress
    unsaved: Mapping[Path, bytes]
    outputs: dict[str, Path] = field(default_factory=dict)
    """The blueprint that writes each output."""
    removed: list[str] = field(default_factory=list)
    lock_files: dict[Path, bytes] = field(default_factory=dict)
    inputs: dict[Path, str | None] = field(default_factory=dict)
    """The digests of the blueprints and lock files."""

    def __post_init__(self) -> None:
        ExitStack.__init__(self)
        self.pool = self.enter_context(ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1)))
        self.first: OpenFile | None = None
        self._settings: Settings | None = None
        self._designs: dict[Path, Design] = {}

    def read(self, path: Path) -> bytes:
        if path in self.unsaved:
            return self.unsaved[path]
        data = read_input(path)
        self.inputs[path] = digest(data)
        return data

    def read_if_present(self, path: Path) -> bytes | None:
        self.inputs[path] = None
        return self.read(path) if path.exists() else None

    def open(self, reference: Path) -> OpenFile:
        opened = open_file(reference)
        if self.first is None:
            self.first = opened
        if (opened.engine, opened.project.workspace.root) != (self.first.engine, self.first.project.workspace.root):
            raise refuse("other-project", f"{reference} lies in another project than the prefab that mounts it.")
        return OpenFile(opened.engine, self.first.project, opened.file)

    def settings(self, opened: OpenFile) -> Settings:
        self._settings = self._settings or load_settings(opened.project.workspace)
        return self._settings

    def design(self, path: Path, opened: OpenFile) -> Design:
        if path not in self._designs:
            self.progress(f"Reading {path.name}", 0, 1)
            root = opened.project.workspace.root
            self._designs[path] = self.enter_context(open_design(path, lambda: state_folder(root, "cache")))
        return self._designs[path]
