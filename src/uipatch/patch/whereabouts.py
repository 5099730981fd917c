"""Finds the files of a lock record again after people have renamed or moved them.

A file is known by its engine's id. One that has none is known by its content, and a generated one also by its name.
"""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath

from uipatch.blueprint.lock import Address, OutputRecord, SeenFile, Written
from uipatch.engines.protocol import Project, Scene
from uipatch.model import Field, Json
from uipatch.patch.stored_values import respelt, strings_in
from uipatch.workspace import Workspace, digest


def describe(project: Project, file: str) -> SeenFile:
    identity = project.identity(file)
    return SeenFile(identity) if identity else SeenFile(content=_content(project.workspace, file))


def is_same(project: Project, file: str, seen: SeenFile) -> bool:
    return project.identity(file) == seen.id if seen.id else _content(project.workspace, file) == seen.content


def new_places(project: Project, file: str, seen: SeenFile) -> Iterator[str]:
    """Nothing, for a file that is still in its place."""
    workspace, name = project.workspace, PurePosixPath(file)
    if workspace.exists(file) and (not seen.id or project.identity(file) == seen.id):
        return
    if seen.id:
        owner = project.owner(seen.id)
        yield from [owner] if owner and owner != file and workspace.exists(owner) else ()
    elif seen.content:
        size = seen.content.rpartition(" ")[0]
        for other in sorted(workspace.files([name.suffix.lower()]), key=lambda f: not f.endswith(f"/{name.name}")):
            with contextlib.suppress(OSError):
                if size in ("", str(workspace.path(other).stat().st_size)) and is_same(project, other, seen):
                    yield other


def _content(workspace: Workspace, file: str) -> str:
    """A size spares reading most candidates. A text has none, since git may convert its line ends."""
    data = workspace.find(file) or b""
    return f"{len(data)} {digest(data)}" if b"\0" in data[:8000] else digest(data)


class Moves:
    """What has moved since a record was written."""

    def __init__(self, project: Project, scene: Scene, output: str, record: OutputRecord | None) -> None:
        self._project, self._scene, self._output = project, scene, output
        self._files = {file: new for file in record.seen if (new := self._find(file, record))} if record else {}
        self._names = {
            name: scene.relinked(name, new)
            for file, new in self._files.items()
            for name in (record.seen[file].names if record else ())
        }
        self.record = record and self._followed(record)
        """As it would read had the files always been where they are now."""

    def __bool__(self) -> bool:
        return bool(self._files)

    def _find(self, file: str, record: OutputRecord) -> str | None:
        project, seen = self._project, record.seen[file]
        if file == self._output:
            return None
        # A published copy of an image has the same content, but lies where no prefab can name it.
        places = (
            place
            for place in new_places(project, file, seen)
            if seen.id or all(self._scene.linked(self._scene.relinked(name, place)) for name in seen.names)
        )
        if seen.id or file not in record.files or project.workspace.exists(file):
            return next(places, None)
        # Another output may own a sprite with the same pixels, so it counts only if this output was led to it.
        name, own = PurePosixPath(file).name, {self._output, *record.files}
        namesakes = (other for other in project.workspace.files([name.lower()]) if PurePosixPath(other).name == name)
        return next((f for f in (*namesakes, *places) if any(user.file in own for user in project.users(f))), None)

    def follow(self, field: Field, stored: Json) -> Json:
        return respelt(stored, self._names) if self._names and field is not Field.TEXT else stored

    def _followed(self, record: OutputRecord) -> OutputRecord:
        def now(file: str) -> str:
            return self._files.get(file, file)

        fields = {
            (node, name, now(detail)): Written(
                e.path, self.follow(name, e.old), self.follow(name, e.written), e.image and now(e.image)
            )
            for (node, name, detail), e in record.fields.items()
        }
        seen = {}
        for file, each in record.seen.items():
            made_as = (each.made_as or file) if file in record.files else None
            names = [self._names.get(name, name) for name in each.names]
            seen[now(file)] = each._replace(names=names, made_as=None if made_as == now(file) else made_as)
        origins = {now(file): file for file in record.files}
        files = {now(file): self._digest(now(file), value, origins) for file, value in record.files.items()}
        fits = {now(file): fit for file, fit in record.fits.items()}
        return replace(record, fields=fields, files=files, seen=seen, fits=fits)

    def _digest(self, file: str, recorded: str, origins: Mapping[str, str]) -> str:
        """A generated prefab in which the editor has only mended paths is still unedited."""
        data = self._project.workspace.saved(file) if self._files and not file.endswith(".png") else None
        return (
            digest(data) if data and digest(self._project.before_moves(file, data, origins)) == recorded else recorded
        )

    def gone(self, stored: Json) -> list[str]:
        """The files that a value names, which were there at the last run and are nowhere now."""
        named, seen = set(strings_in(stored)), self.record.seen if self.record else {}
        return [f for f, each in seen.items() if any(n in named and not self._scene.linked(n) for n in each.names)]

    def survey(self, fields: Mapping[Address, Written], assets: Mapping[str, str]) -> dict[str, SeenFile]:
        """The next record's `seen`. A file that is gone stays in it, as an old value still names it."""
        last = self.record.seen if self.record else {}
        known = {name: file for file, seen in last.items() for name in seen.names}
        changed = [[e.old, e.written] for a, e in fields.items() if e.old != e.written and a[1] is not Field.TEXT]
        names: dict[str, list[str]] = defaultdict(list, {file: [] for file in (self._output, *assets)})
        for name in sorted(set(strings_in(changed))):
            if file := self._scene.linked(name) or known.get(name):
                names[file].append(name)
        workspace = self._project.workspace
        made_as = {now: first for first, now in workspace.moved.items() if now in assets}
        described = {f: describe(self._project, f) if workspace.exists(f) else last.get(f, SeenFile()) for f in names}
        return {file: seen._replace(names=names[file], made_as=made_as.get(file)) for file, seen in described.items()}
