"""The only code that changes a project: all of a plan's files or none, and a record to take them back.

Each apply keeps a numbered folder in `.uipatch/undo/` with the old contents and a manifest. The manifest is named
`pending.json` while the files are in between, whether on the way there or back, and `done.json` after. Whoever next
takes the project's lock and finds one pending puts the old contents back.
"""

import contextlib
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

lazy from filelock import FileLock, Timeout

from uipatch.model import Diagnostic, refuse
from uipatch.model.plan import Plan
from uipatch.patch.places import portable
from uipatch.workspace import digest
from uipatch.workspace.atomic import rename, replace_file, temporary_for
from uipatch.workspace.confinement import CONFINEMENT
from uipatch.workspace.state import STATE_FOLDER, state_folder

VERSION = 1
KEPT_RECORDS = 100
_WAIT_SECONDS = 300
_PENDING, _DONE = "pending.json", "done.json"


@dataclass(frozen=True)
class Entry:
    path: Path
    backup: Path | None
    """None if the file was new."""
    written: str | None
    """The digest of what the run left; None if it removed the file."""

    @property
    def untouched(self) -> bool:
        return file_digest(self.path) == self.written


@dataclass(frozen=True)
class Record:
    folder: Path
    blueprint: Path
    output: Path
    entries: Sequence[Entry]
    new_folders: Sequence[Path]


def file_digest(path: Path) -> str | None:
    return digest(path.read_bytes()) if os.path.isfile(path) else None  # noqa: PTH113 - never raises on an odd name


def is_stale(plan: Plan) -> bool:
    return any(file_digest(path) != read for path, read in plan.inputs.items())


def interrupted(root: Path) -> bool:
    return any((root / STATE_FOLDER / "undo").glob(f"*/{_PENDING}"))


@contextlib.contextmanager
def locked(root: Path) -> Iterator[list[Diagnostic]]:
    """Waits for any other run in the project, and mends what a killed one left. Yields a note if it had to."""
    try:
        with FileLock(state_folder(root) / "lock", timeout=_WAIT_SECONDS):
            notes = []
            for manifest in sorted(state_folder(root, "undo").glob(f"*/{_PENDING}"), reverse=True):
                record = _read(root, manifest)
                _roll_back(record)
                message = f"A run of {record.blueprint.name} was interrupted; its files are back as they were."
                notes.append(Diagnostic("recovered", message, "note"))
            yield notes
    except Timeout:
        raise refuse("project-busy", f"Another run has held {root} for {_WAIT_SECONDS} seconds.") from None
    except OSError as error:
        remedy = "Nothing is lost: what this run could not put back, the next one will."
        raise refuse("write-failed", f"Writing {error.filename or root} failed: {error.strerror}.", remedy) from None


def require_writable(path: Path) -> None:
    """Perforce keeps files read-only until they are checked out, and Windows can neither replace nor delete those."""
    if path.is_file() and not path.stat().st_mode & 0o200:
        remedy = "Check it out in your version control, then run this again."
        raise refuse("read-only", f"{path} is read-only.", remedy, file=str(path))


def commit(plan: Plan) -> None:
    """Call it inside `locked`."""
    assert plan.project is not None
    assert plan.output is not None
    root = plan.project
    for file in plan.files:
        CONFINEMENT.require(file.path, writing=True)
        require_writable(file.path)
    earlier = _record_folders(root)
    folder = state_folder(root, "undo", f"{int(earlier[-1].name) + 1 if earlier else 1:06}")
    parents = {*file.path.parents for file in plan.files if file.data is not None}
    manifest = {
        "version": VERSION,
        "blueprint": portable(plan.blueprint, root),
        "output": portable(plan.output, root),
        "folders": sorted(portable(parent, root) for parent in parents if not parent.exists()),
        "files": [
            {
                "path": portable(f.path, root),
                "existed": f.existed,
                "written": None if f.data is None else digest(f.data),
            }
            for f in plan.files
        ],
    }
    try:
        for index, file in enumerate(plan.files):
            if file.existed:
                replace_file(folder / str(index), file.path.read_bytes(), durable=True)
        replace_file(folder / _PENDING, json.dumps(manifest, indent=1).encode(), durable=True)
        for file in plan.files:
            if file.data is None:
                _remove(file.path)
            else:
                replace_file(file.path, file.data, durable=file.existed)
        rename(folder / _PENDING, folder / _DONE)
    except BaseException:
        if (folder / _PENDING).exists():
            _roll_back(_read(root, folder / _PENDING))
        shutil.rmtree(folder, ignore_errors=True)
        raise
    for old in earlier[: max(0, len(earlier) + 1 - KEPT_RECORDS)]:
        shutil.rmtree(old, ignore_errors=True)


def records(root: Path) -> Iterator[Record]:
    """The finished applies, newest first."""
    return (_read(root, folder / _DONE) for folder in reversed(_record_folders(root)) if (folder / _DONE).exists())


def take_back(record: Record, strays: Sequence[Path]) -> None:
    """Call it inside `locked`. `strays` are files that the run did not write, but that go with its new ones."""
    for path in (*(entry.path for entry in record.entries), *strays):
        require_writable(path)
    rename(record.folder / _DONE, record.folder / _PENDING)
    for path in strays:
        path.unlink(missing_ok=True)
    _roll_back(record)


def _record_folders(root: Path) -> list[Path]:
    return sorted((root / STATE_FOLDER / "undo").glob("[0-9]" * 6))


def _read(root: Path, manifest: Path) -> Record:
    def located(relative: str) -> Path:
        if b"\0" in os.fsencode(relative):
            raise ValueError("no file has such a name")
        return Path(os.path.normpath(root / relative))

    try:
        data = json.loads(manifest.read_bytes())
        if data["version"] > VERSION:
            raise refuse("newer-version", f"{manifest} was written by a newer uipatch.", "Upgrade uipatch.")
        entries = [
            Entry(located(file["path"]), manifest.parent / str(index) if file["existed"] else None, file["written"])
            for index, file in enumerate(data["files"])
        ]
        if not all(entry.backup.is_file() for entry in entries if entry.backup):
            raise ValueError("a backup is missing")
        folders = [located(folder) for folder in data["folders"]]
        return Record(manifest.parent, located(data["blueprint"]), located(data["output"]), entries, folders)
    except ValueError, KeyError, TypeError:
        raise refuse("undo-damaged", f"{manifest} is damaged.", "Delete its folder to go on without it.") from None


def _roll_back(record: Record) -> None:
    """A file that holds neither the old nor the written content was edited since, and stays.

    The exception is a new file's sidecar, which the editor rewrites on import and which goes with that file.
    """
    gone = {entry.path for entry in record.entries if entry.backup is None and entry.untouched} | {*record.new_folders}
    for entry in reversed(record.entries):
        temporary_for(entry.path).unlink(missing_ok=True)
        if entry.backup is None:
            if entry.path in gone or entry.path.with_suffix("") in gone:
                entry.path.unlink(missing_ok=True)
        elif entry.untouched:
            replace_file(entry.path, entry.backup.read_bytes(), durable=True)
    for folder in reversed(record.new_folders):
        with contextlib.suppress(OSError):  # Somebody has put something in it.
            folder.rmdir()
    (record.folder / _PENDING).unlink()
    shutil.rmtree(record.folder, ignore_errors=True)


def _remove(path: Path) -> None:
    path.unlink()
    with contextlib.suppress(OSError):  # It goes only with its last file.
        path.parent.rmdir()
