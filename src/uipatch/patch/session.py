"""What a blueprint shares with those that it mounts, and what the plans of a batch share."""

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from uipatch.blueprint.protection import protection
from uipatch.blueprint.settings import Settings, load_settings
from uipatch.design import Design, open_design
from uipatch.engines.registry import OpenFile, open_file
from uipatch.model import Origin, refuse
from uipatch.model.plan import FileChange, Plan
from uipatch.patch.assemble import Progress
from uipatch.patch.faults import Faults
from uipatch.patch.guard import judge_files
from uipatch.patch.places import existing
from uipatch.workspace import Workspace, digest, read_input
from uipatch.workspace.files import real_path
from uipatch.workspace.index import FileIndex
from uipatch.workspace.state import state_folder

# Each thread holds a piece's pixels, and past this many the interpreter's lock leaves little to gain.
_MOST_THREADS = 4
_KEPT_DESIGNS = 2


class Shared:
    """Project indexes and open designs. It is good for as long as no file changes."""

    def __init__(self) -> None:
        self.indexes: dict[Path, FileIndex] = {}
        self.pool = ThreadPoolExecutor(min(_MOST_THREADS, os.process_cpu_count() or 1))
        self._designs: dict[Path, Design] = {}

    def design(self, path: Path, root: Path) -> Design:
        known = self._designs.pop(path, None)
        self._designs[path] = known or open_design(path, lambda: state_folder(root, "cache"))
        return self._designs[path]

    def release_designs(self, keep: int = _KEPT_DESIGNS) -> None:
        """Close all but those used last."""
        for path in list(self._designs)[: max(0, len(self._designs) - keep)]:
            self._designs.pop(path).close()

    def close(self) -> None:
        self.pool.shutdown(cancel_futures=True)
        self.release_designs(keep=0)


class Session:
    """One transaction's worth of planning, in one project."""

    def __init__(
        self, shared: Shared, progress: Progress, unsaved: Mapping[Path, bytes], discard_edits: bool = False
    ) -> None:
        self.shared, self.progress, self._unsaved = shared, progress, unsaved
        self.discard_edits = discard_edits
        """Whether the design wins over hand edits."""
        self.first: OpenFile | None = None
        self.outputs: dict[str, Path] = {}
        """The blueprint that writes each output."""
        self.planned: dict[Path, Plan] = {}
        self.removed: list[str] = []
        self.lock_files: dict[Path, bytes] = {}
        self.inputs: dict[Path, str | None] = {}
        """The digests of the files that are not read through the project's workspace."""
        self._settings: Settings | None = None

    def read(self, path: Path) -> bytes:
        if path in self._unsaved:
            return self._unsaved[path]
        data = read_input(path)
        self.inputs[path] = digest(data)
        return data

    def read_if_present(self, path: Path) -> bytes | None:
        self.inputs[path] = None
        return self.read(path) if path.exists() else None

    def open(self, folder: Path, typed: str) -> OpenFile:
        """A prefab that a blueprint names: one on disk, or one that this session is about to write."""
        path, first = real_path(folder / typed), self.first
        if first and (file := first.project.workspace.relative(path)) in self.outputs:
            return OpenFile(first.engine, first.project, str(file))
        if not os.path.exists(path):  # noqa: PTH110 - never raises on an odd name
            self.inputs[path] = None
        opened = open_file(existing(folder, typed), indexes=self.shared.indexes)
        self.first = first = first or opened
        if (opened.engine, opened.project.workspace.root) != (first.engine, first.project.workspace.root):
            raise refuse("other-project", f"{path} lies in another project than the prefab that mounts it.")
        return OpenFile(first.engine, first.project, opened.file)

    def settings(self, opened: OpenFile) -> Settings:
        self._settings = self._settings or load_settings(opened.project.workspace)
        return self._settings

    def design(self, path: Path, opened: OpenFile) -> Design:
        self.progress(f"Reading {path.name}", 0, 1)
        return self.shared.design(path, opened.project.workspace.root)

    def conclude(self, plan: Plan) -> Plan:
        """The plan with the session's inputs and, if the guard passes them, its files."""
        if self.first is None:
            return replace(plan, inputs=self.inputs)
        project, table = self.first.project, self.first.engine.table
        workspace, faults = project.workspace, Faults(Origin(str(plan.blueprint)))
        faults.add(plan.diagnostics)
        # What one blueprint let go, a later one may have taken up.
        removed = [file for file in self.removed if workspace.claimed.isdisjoint((file, file.rpartition(".")[0]))]
        if not faults.failed:
            with faults.catching():
                project.register([file for file in workspace.pending if workspace.saved(file) is None], removed)
                protected = self.settings(self.first).values.protected
                faults.add(judge_files(workspace, self.outputs, removed, table, protected))
                locks = filter(None, map(workspace.relative, self.lock_files))
                faults.add(filter(None, (protection(protected, file) for file in locks)))
        files = () if faults.failed else tuple(self._file_changes(workspace, removed))
        inputs = {workspace.path(file): value for file, value in workspace.inputs.items()} | self.inputs
        return replace(plan, diagnostics=faults.sorted(), files=files, inputs=inputs)

    def _file_changes(self, workspace: Workspace, removed: Sequence[str]) -> Iterator[FileChange]:
        """Assets come first and the lock files last, so that an editor never sees a reference to nothing."""
        for file in sorted(workspace.pending, key=lambda file: (file in self.outputs, file)):
            if workspace.pending[file] != (saved := workspace.saved(file)):
                yield FileChange(workspace.path(file), workspace.pending[file], saved is not None)
        for file in removed:
            yield FileChange(workspace.path(file), None, True)
        for path, data in self.lock_files.items():
            yield FileChange(path, data, self.inputs[path] is not None)
