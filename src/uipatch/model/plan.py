"""A `Plan` is everything that one blueprint would do, as a value. Showing it and writing it need nothing else."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from uipatch.model.diagnostics import Diagnostic, has_errors
from uipatch.model.edit import Json


@dataclass(frozen=True, slots=True)
class Change:
    """One field of one node, against the reference."""

    node: str
    assembler: str
    field: str
    old: Json
    new: Json
    source: str | None = None
    detail: str = ""
    """The script field of a `slot`, or the old image of a `frames` entry."""
    line: int | None = None
    """Of the piece, in the blueprint."""


@dataclass(frozen=True, slots=True)
class FileChange:
    path: Path
    data: bytes | None = field(repr=False)
    """None removes the file."""
    existed: bool


@dataclass(frozen=True)
class Plan:
    """Paths are absolute; files named by a string are relative to `project`. A refused plan has no `files`."""

    blueprint: Path
    diagnostics: tuple[Diagnostic, ...] = ()
    engine: str | None = None
    project: Path | None = None
    design: Path | None = None
    reference: Path | None = None
    output: Path | None = None
    changes: tuple[Change, ...] = ()
    files: tuple[FileChange, ...] = ()
    """What is still pending, for this blueprint and those in `chained`."""
    used_by: tuple[str, ...] = ()
    """What loads the reference, and so will not see a copy."""
    patch: tuple[Json, ...] = field(default=(), repr=False)
    """The RFC 6902 operations that the guard passed, from the reference's stored data to the patched."""
    chained: tuple[Plan, ...] = ()
    """The blueprints that this one's mounts name."""
    inputs: Mapping[Path, str | None] = field(default_factory=dict, repr=False)
    """The digest of each project file, blueprint and lock file that was read; None for one that was absent."""

    page: str | None = field(default=None, repr=False)
    """The review page, if it was asked for."""

    def walk(self) -> Iterator[Plan]:
        """The chained plans, in the order that they are applied, and then this one."""
        for plan in self.chained:
            yield from plan.walk()
        yield self

    @property
    def ok(self) -> bool:
        return not has_errors(self.diagnostics)

    def to_json(self) -> dict[str, Json]:
        paths = {name: getattr(self, name) for name in ("blueprint", "design", "project", "reference", "output")}
        return {
            "ok": self.ok,
            "diagnostics": [fault.to_json() for fault in self.diagnostics],
            "engine": self.engine,
            **{name: path and str(path) for name, path in paths.items()},
            "files": [str(file.path) for file in self.files if file.data is not None],
            "removed": [str(file.path) for file in self.files if file.data is None],
            "changes": [asdict(change) for change in self.changes],
            "used_by": list(self.used_by),
            "chained": [plan.to_json() for plan in self.chained],
        }
