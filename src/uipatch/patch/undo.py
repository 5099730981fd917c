"""Takes back the last apply, unless that would lose somebody's work."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from uipatch.blueprint.protection import protection
from uipatch.blueprint.settings import load_settings
from uipatch.engines.registry import open_file
from uipatch.model import Diagnostic, Json, UipatchError, refuse
from uipatch.model.paths import listing
from uipatch.patch import transaction
from uipatch.patch.transaction import Record
from uipatch.workspace.confinement import CONFINEMENT
from uipatch.workspace.state import STATE_FOLDER

_SEARCH_DEPTH = 3


@dataclass(frozen=True)
class Undone:
    blueprint: Path
    restored: tuple[Path, ...]
    removed: tuple[Path, ...]
    diagnostics: tuple[Diagnostic, ...] = ()

    def to_json(self) -> dict[str, Json]:
        return {
            "ok": True,
            "diagnostics": [note.to_json() for note in self.diagnostics],
            "blueprint": str(self.blueprint),
            "files": [str(path) for path in self.restored],
            "removed": [str(path) for path in self.removed],
        }


def project_near(folder: Path) -> Path:
    """The project with undo records that holds this folder, or the only one a little below it."""
    for above in (folder, *folder.parents):
        if (above / STATE_FOLDER / "undo").is_dir():
            return above
    below = [
        path.parent.parent
        for depth in range(1, _SEARCH_DEPTH + 1)
        for path in folder.glob("*/" * depth + f"{STATE_FOLDER}/undo")
    ]
    roots = [root for root in below if next(transaction.records(root), None)]
    if len(roots) != 1:
        found = f"Several projects here have an apply to undo: {listing(map(str, roots), 5)}." if roots else None
        remedy = "Name the blueprint, or run this inside the project."
        raise refuse("nothing-to-undo", found or f"No apply is on record in or near {folder}.", remedy)
    return roots[0]


def undo_last(root: Path, blueprint: Path | None) -> Undone:
    nothing = refuse(
        "nothing-to-undo", f"No apply of {blueprint.name if blueprint else 'a blueprint'} is on record in {root}."
    )
    if not (root / STATE_FOLDER / "undo").is_dir():
        raise nothing
    with transaction.locked(root) as notes:
        if notes:
            return Undone(blueprint or root, (), (), tuple(notes))
        record = next((record for record in transaction.records(root) if blueprint in (None, record.blueprint)), None)
        if record is None:
            raise nothing
        if faults := list(_obstacles(record)):
            raise UipatchError(*faults)
        strays = _editor_sidecars(record)
        transaction.take_back(record, strays)
    restored = tuple(entry.path for entry in record.entries if entry.backup)
    return Undone(record.blueprint, restored, tuple(entry.path for entry in record.entries if not entry.backup))


def _editor_sidecars(record: Record) -> list[Path]:
    """What the editor has put beside the new files since, such as its import settings."""
    sidecars = open_file(record.output).engine.sidecars if record.output.exists() else ()
    new = [entry.path for entry in record.entries if entry.backup is None]
    return [path.with_name(path.name + suffix) for path in new for suffix in sidecars]


def _obstacles(record: Record) -> Iterator[Diagnostic]:
    new = {entry.path for entry in record.entries if entry.backup is None}
    for entry in record.entries:
        CONFINEMENT.require(entry.path, writing=True)
        is_sidecar = entry.path.with_suffix("") in (*new, *record.new_folders)
        if not entry.untouched and not (entry.path in new and (is_sidecar or not entry.path.exists())):
            message = f"{entry.path} has changed since the apply, and undoing would lose that."
            remedy = "Undo any later apply first, or revert the edit."
            yield Diagnostic("undo-conflict", message, remedy=remedy, file=str(entry.path))
    if not record.output.exists():
        return
    opened = open_file(record.output)
    workspace = opened.project.workspace
    own = {workspace.relative(entry.path) for entry in record.entries}
    protected = load_settings(workspace).values.protected
    yield from filter(None, (protection(protected, file) for file in sorted(filter(None, own))))
    for file in sorted(filter(None, map(workspace.relative, new))):
        if file.endswith((*opened.engine.sidecars, ".lock")):
            continue
        if users := sorted({user.file for user in opened.project.users(file)} - own):
            message = f"Undoing would remove {file}, which is now used by {listing(users, 5)}."
            yield Diagnostic("undo-conflict", message, remedy="Take those references out first.")
