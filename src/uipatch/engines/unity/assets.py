"""Finds a project's assets by guid, and reads each once."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from uipatch.engines.nesting import NESTING_CODES, require_nestable
from uipatch.engines.unity.documents import Document, UnityFile
from uipatch.engines.unity.graph import Graph
from uipatch.engines.unity.integrity import require_stubs, require_whole
from uipatch.engines.unity.values import Ref, derived_hex
from uipatch.model import UipatchError, refuse
from uipatch.workspace import Workspace

_GUID = re.compile(rb"^guid: *['\"]?(\w+)", re.MULTILINE)


def _guid_in(meta: bytes) -> str:
    found = _GUID.search(meta)
    return found[1].decode() if found else ""


def is_built_in(guid: str) -> bool:
    return guid.startswith("0" * 16)


class Assets:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.unreadable: dict[str, str] = {}
        """By guid, why a prefab that the project has could not be read."""
        self._documents: dict[str, Document] = {}
        self._remembered: dict[tuple[Callable[..., Any], str], tuple[bytes | None, Any]] = {}
        self._prefabs: dict[str, Graph] = {}
        self._prefab_bytes: dict[str, bytes | None] = {}
        self._opening: list[str] = []
        self._exists: set[str] = set()
        self._seen_pending: set[str] = set()

    @cached_property
    def _metas(self) -> dict[str, str]:
        metas: dict[str, str] = {}
        for meta, guid in self.workspace.index("unity-guids", [".meta"], _guid_in).items():
            if guid not in metas or not self.workspace.exists(metas[guid].removesuffix(".meta")):
                metas[guid] = meta
        return metas

    @cached_property
    def editor_version(self) -> tuple[int, int] | None:
        """Such as (2022, 3), or (6000, 0) for Unity 6. A package or a bare Assets folder does not say."""
        found = re.search(rb"(\d{1,4})\.(\d{1,4})", self.workspace.find("ProjectSettings/ProjectVersion.txt") or b"")
        return (int(found[1]), int(found[2])) if found else None

    def named(self, guid: str) -> str | None:
        """The asset whose .meta has this guid, even if the asset itself is absent."""
        if not guid or is_built_in(guid):
            return None
        pending = self.workspace.pending
        if guid not in self._metas and pending.keys() != self._seen_pending:
            for file in pending.keys() - self._seen_pending:
                if file.endswith(".meta"):
                    self._metas[_guid_in(pending[file])] = file
            self._seen_pending = set(pending)
        meta = self._metas.get(guid)
        return meta[: -len(".meta")] if meta else None

    def file(self, guid: str) -> str | None:
        file = self.named(guid)
        if file is None or not (file in self._exists or self.workspace.exists(file)):
            return None
        self._exists.add(file)
        return file

    def guid(self, file: str) -> str:
        """Empty for a file that the editor has not imported."""
        return _guid_in(self.workspace.find(f"{file}.meta") or b"")

    def imported_guid(self, file: str) -> str:
        if guid := self.guid(file):
            return guid
        message = f"{file} has no .meta file, so nothing can refer to it."
        raise refuse("missing-meta", message, "Open the project in Unity once, so that it imports the file.")

    def new_guid(self, file: str) -> str:
        """The same on each run. A file that was made here and then moved has taken its guid along."""
        guid = derived_hex(file)
        while self.named(guid) not in (None, file):
            guid = derived_hex(guid)
        return guid

    def remember[T](self, read: Callable[[Assets, str], T], file: str) -> T:
        """`read(self, file)`, worked out once for each content of the file."""
        data = self.workspace.find(file)
        if (read, file) not in self._remembered or self._remembered[read, file][0] is not data:
            self._remembered[read, file] = data, read(self, file)
        result: T = self._remembered[read, file][1]
        return result

    def parse(self, file: str, data: bytes) -> UnityFile:
        return UnityFile(file, data, self._documents)

    def native(self, file: str | None) -> UnityFile | None:
        """A material, clip or other asset; None unless it is saved as text."""
        return self.remember(_read_native, file) if file else None

    def document(self, ref: Ref) -> Document | None:
        native = self.native(self.file(ref.guid))
        return native.by_id.get(ref.file_id) if native else None

    def graph(self, file: str, data: bytes) -> Graph:
        require_nestable(file, self._opening)
        if not self._opening and any(self.workspace.find(f) is not read for f, read in self._prefab_bytes.items()):
            self._prefabs, self._prefab_bytes = {}, {}
        parsed = self.parse(file, data)
        require_whole(parsed)
        self._opening.append(file)
        try:
            graph = Graph(parsed, self.source)
        finally:
            self._opening.pop()
        require_stubs(graph)
        if not graph.roots and not graph.is_scene:
            raise parsed.damaged("it has no root object", parsed.prologue)
        return graph

    def prefab(self, file: str) -> Graph:
        if file not in self._prefabs or self._prefab_bytes[file] is not self.workspace.find(file):
            data = self.workspace.read(file)
            graph = self.graph(file, data)
            self._prefabs[file], self._prefab_bytes[file] = graph, data
        return self._prefabs[file]

    def source(self, guid: str) -> Graph | None:
        """The prefab behind an instance; None if it is missing, unreadable, or an imported model."""
        file = self.file(guid)
        if file is None or not file.lower().endswith(".prefab"):
            return None
        try:
            return self.prefab(file)
        except UipatchError as error:
            if error.diagnostics[0].code in NESTING_CODES:
                raise
            self.unreadable[guid] = error.diagnostics[0].message
            return None


def _read_native(assets: Assets, file: str) -> UnityFile | None:
    try:
        return assets.parse(file, assets.workspace.find(file) or b"")
    except UipatchError:
        return None
